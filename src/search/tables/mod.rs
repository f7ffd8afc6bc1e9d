//! OPEN and CLOSED. Graph search keeps a node for each state, and the other repeat checks one for
//! each path. Each has a general form, and a tuned one that gives the same answers.

mod ancestors;
mod bucket;
mod bucket_queue;
mod heap;
mod node_store;
mod packed_store;
mod queue;
mod stack;
mod tree;

pub use bucket::{BucketTables, Deep, PackedProblem, Shallow};
pub use heap::HeapTables;
pub use packed_store::Key;
pub use queue::{Entry, Nodes, Queue};
pub use stack::StackTables;
pub use tree::TreeTables;

use super::observer::{Statistics, Stop};
use super::priority::Formula;
use super::problem::{Linked, Move, NodeOf, Problem};

/// The node that a state repeats.
#[derive(Clone, Copy)]
pub struct Known<C> {
    pub g: C,
    pub closed: bool,
}

pub trait Tables<P: Problem> {
    /// Where a state is, or would go. It is good until the tables next change.
    type Slot;

    /// Whether OPEN can hold a state twice, so that nodes have ids.
    const HAS_IDS: bool = false;

    fn formula(&self) -> Formula;
    /// Makes the repeat check, for the start or a successor of the node taken last.
    fn find(&self, state: &P::State) -> (Self::Slot, Option<Known<P::Cost>>);
    /// The node that `find` found for the state of `repeat`.
    fn known(&self, slot: &Self::Slot, repeat: &NodeOf<P>) -> Linked<P>;
    /// Puts `node` on OPEN as its newest member, in place of the node that `find` found.
    fn open(&mut self, slot: Self::Slot, node: &NodeOf<P>);
    /// Moves the best node from OPEN to CLOSED. Only a student's tables stop the search.
    fn take_best(&mut self) -> Result<Option<NodeOf<P>>, Stop>;
    /// `last` is the node taken last.
    fn taken(&self, last: &NodeOf<P>) -> Linked<P>;
    /// The moves from the start to the node taken last, from the last to the first.
    fn moves_back(&self, last: &NodeOf<P>) -> Vec<Move>;
    /// The first `count` nodes of OPEN, best first.
    fn best(&mut self, count: usize) -> Vec<Linked<P>>;
    /// The place on OPEN, from 1, of the node that was put there last.
    fn position(&self, newest: &NodeOf<P>) -> usize;
    /// Empties the tables for another pass. Ids go on counting.
    fn clear(&mut self);
    /// The memory held, with room for the next step of growth.
    fn bytes(&self) -> usize;

    /// The depth of the node taken last, from tables that may hand out a node that is not the best.
    #[inline(always)]
    fn depth(&self) -> Option<u32> {
        None
    }

    /// Tables of graph search that have a tuned loop take and expand up to `count` nodes, as the default
    /// rules would, and stop short of a goal. f must never fall in them. Returns what that adds.
    #[inline(always)]
    fn expand_unwatched(&mut self, _count: u64, _open_size: u64) -> Option<Statistics> {
        None
    }

    /// Drops the best node if its state was closed while it waited, and returns it and the closed one.
    #[inline(always)]
    fn discard_best(&mut self) -> Option<[Linked<P>; 2]> {
        None
    }
}

/// Tables from which any node can be taken. A node is known by a number, which counts from 0 in each pass.
pub trait Numbered<P: Problem> {
    /// The best node on OPEN.
    fn first(&mut self) -> Option<u32>;
    /// The first `count` nodes of OPEN, best first.
    fn best_numbers(&mut self, count: usize) -> Vec<u32>;
    fn node(&self, number: u32) -> NodeOf<P>;
    fn link(&self, number: u32) -> Linked<P>;
    fn parent(&self, number: u32) -> Option<u32>;
    fn is_open(&self, number: u32) -> bool;
    /// The one node of `state` or, where there can be several, the one taken last; and whether it is in CLOSED.
    fn get(&self, state: &P::State) -> Option<(u32, bool)>;
    /// Moves a node from OPEN to CLOSED, whether or not it is the best.
    fn take(&mut self, number: u32);
    /// Takes a node off OPEN, and does not close it.
    fn remove(&mut self, number: u32);
    /// Puts a node that is not in CLOSED on OPEN anew, with these values.
    fn requeue(&mut self, number: u32, g: P::Cost, h: P::Cost);
}
