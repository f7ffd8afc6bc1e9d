//! The data structures for OPEN and CLOSED.
//!
//! Graph search keeps one node for each state, in [`HeapTables`] or the faster [`BucketTables`] and
//! [`DenseTables`]. The other repeat checks keep one node for each path, in [`TreeTables`] or the
//! faster [`StackTables`], [`BeamTables`] and [`ClosedTables`]. The faster tables give the same
//! results as the general ones.
//! Only the general ones can be one of the [`Sides`] of a bidirectional search.

mod ancestors;
mod beam;
mod bucket;
mod bucket_queue;
pub(crate) mod calendar;
mod closed;
mod dense;
mod heap;
mod node_store;
mod packed;
mod packed_store;
mod queue;
mod quickheap;
mod sides;
mod stack;
mod tree;

pub(crate) use beam::BeamTables;
pub(crate) use bucket::{BucketTables, LargeG, SmallG};
pub(crate) use closed::ClosedTables;
pub(crate) use dense::{DenseArrays, DenseProblem, DenseTables};
pub(crate) use heap::HeapTables;
pub(crate) use packed::PackedProblem;
pub(crate) use packed_store::Key;
pub(crate) use queue::{Entry, Queue, QueuedNodes};
pub(crate) use sides::{BACKWARD, FORWARD, Sides};
pub(crate) use stack::StackTables;
pub(crate) use tree::TreeTables;

use super::observer::{Statistics, Stop};
use super::priority::{Formula, Score};
use super::problem::{LinkedNode, Move, NodeOf, Problem};
use super::rules::Rules;

/// What the tables know of an earlier node with the same state as a successor.
#[derive(Clone, Copy)]
pub struct Known<C> {
    pub(crate) g: C,
    pub(crate) closed: bool,
}

/// A run of expansions that the loop leaves to the tables.
#[derive(Clone, Copy)]
pub struct Batch {
    /// The most nodes to expand.
    pub(crate) count: u64,
    pub(crate) open_size: u64,
    /// The goal test comes when a node is taken, and there is no depth limit.
    pub(crate) rules: Rules,
}

pub struct BatchOutcome {
    /// The counts to add, and the peak of OPEN.
    pub(crate) statistics: Statistics,
    pub(crate) open_size: u64,
}

/// OPEN and CLOSED, as the best-first loop uses them.
///
/// Tables that end searches for a reason of their own name their error type as `E`.
pub trait Tables<P: Problem, E = Stop> {
    /// Where a state is stored, or would be inserted. It is valid until the tables next change.
    type Slot;

    /// Whether OPEN can hold a state twice, so that nodes have ids.
    const HAS_IDS: bool = false;

    fn formula(&self) -> Formula;
    /// Runs the repeat check on the start, or on a successor of the node taken last.
    fn find(&self, state: &P::State) -> (Self::Slot, Option<Known<P::Cost>>);
    /// The earlier node that `find` found for the state of `repeat`.
    fn known(&self, slot: &Self::Slot, repeat: &NodeOf<P>) -> LinkedNode<P>;
    /// Puts `node` on OPEN as its newest member, replacing any node that `find` found.
    fn open(&mut self, slot: Self::Slot, node: &NodeOf<P>);
    /// Moves the best node from OPEN to CLOSED and returns it, or `None` if OPEN is empty.
    fn take_best(&mut self) -> Result<Option<NodeOf<P>>, E>;
    /// Adds the parent and the ids to `last`, which must be the node taken last.
    fn taken(&self, last: &NodeOf<P>) -> LinkedNode<P>;
    /// The moves of the path to `last`, the node taken last, in reverse order.
    fn moves_back(&self, last: &NodeOf<P>) -> Vec<Move>;
    /// The first `count` nodes of OPEN, best first.
    fn best(&mut self, count: usize) -> Vec<LinkedNode<P>>;
    /// The position on OPEN, counted from 1, of the node that was added last.
    fn position(&self, newest: &NodeOf<P>) -> usize;
    /// Empties the tables for another pass. Ids are not reused.
    fn clear(&mut self);
    /// The memory held, with room for the next step of growth.
    fn bytes(&self) -> usize;

    /// The depth of the node taken last. Only tables that may take a node other than the best need
    /// to supply it, since the loop otherwise derives it from the size of OPEN.
    #[inline(always)]
    fn depth(&self) -> Option<u32> {
        None
    }

    /// An optional fast path for expansions that need no events. It stops before any goal, and
    /// returns `None` if it does not suit the search.
    #[inline(always)]
    fn expand_unwatched(&mut self, _batch: Batch) -> Option<BatchOutcome> {
        None
    }

    /// Drops the best node if its state was closed while it waited, and returns whether it did.
    #[inline(always)]
    fn discard_best(&mut self) -> bool {
        false
    }

    /// The node that [`Self::discard_best`] has just dropped, and the closed one.
    fn discarded(&self) -> [LinkedNode<P>; 2] {
        unreachable!("these tables drop no node")
    }

    /// Drops and returns the best node, if its g + h is at least `bound`.
    #[inline(always)]
    fn prune_best(&mut self, _bound: P::Cost) -> Option<LinkedNode<P>> {
        None
    }

    /// Drops and returns a node for which the beam has no room, if there is one.
    #[inline(always)]
    fn prune_level(&mut self) -> Option<LinkedNode<P>> {
        None
    }

    /// Whether the node taken last has the state of one of its ancestors.
    #[inline(always)]
    fn repeats_ancestor(&self) -> bool {
        false
    }

    /// Whether the node taken last, and so its successors, belong to a search from the goals.
    #[inline(always)]
    fn is_backward(&self) -> bool {
        false
    }
}

/// Tables whose nodes can be read, changed and taken in any order, as grading needs. Nodes are
/// numbered from 0 in each pass.
pub(crate) trait RandomAccess<P: Problem> {
    /// The best node on OPEN.
    fn first(&mut self) -> Option<u32>;
    /// The first `count` nodes of OPEN, best first.
    fn best_numbers(&mut self, count: usize) -> Vec<u32>;
    fn node(&self, number: u32) -> NodeOf<P>;
    fn link(&self, number: u32) -> LinkedNode<P>;
    fn parent(&self, number: u32) -> Option<u32>;
    fn is_open(&self, number: u32) -> bool;
    /// The node of `state`, and whether it is in CLOSED. If a state can have several nodes, this is
    /// the one taken last.
    fn get(&self, state: &P::State) -> Option<(u32, bool)>;
    /// The cheapest node of `state`. It is known only under a repeat check that compares costs.
    fn cheapest(&self, state: &P::State) -> Option<u32>;
    fn queue(&self) -> &Queue;
    /// Whether a node on OPEN waits for the beam's current level to end.
    fn is_in_next_level(&self, number: u32) -> bool;
    /// The number of nodes on OPEN whose f is one that `accepts` accepts.
    fn count_open(&self, accepts: &dyn Fn(Score) -> bool) -> usize;
    /// Like [`Tables::prune_level`], but returns the node's number.
    fn prune_surplus(&mut self) -> Option<u32>;
    /// Moves a node from OPEN to CLOSED, whether or not it is the best.
    fn take(&mut self, number: u32);
    /// Removes a node from OPEN without closing it.
    fn remove(&mut self, number: u32);
    /// Gives a node that is not in CLOSED new values, and puts it on OPEN as the newest member.
    fn requeue(&mut self, number: u32, g: P::Cost, h: P::Cost);

    /// Takes a node, and returns it.
    #[inline(always)]
    fn take_node(&mut self, number: u32) -> NodeOf<P> {
        self.take(number);
        self.node(number)
    }

    /// Like [`Tables::prune_best`], but returns the node's number.
    fn prune_first(&mut self, bound: P::Cost) -> Option<u32> {
        let first = self.first()?;
        let node = self.node(first);
        (node.g + node.h >= bound).then(|| self.prune(first))
    }

    /// Removes a node from OPEN, so that its state is in neither list. Returns its number.
    fn prune(&mut self, number: u32) -> u32 {
        self.remove(number);
        number
    }

    /// The first `count` nodes of OPEN, best first, with their parents.
    fn best_linked(&mut self, count: usize) -> Vec<LinkedNode<P>> {
        self.best_numbers(count).into_iter().map(|number| self.link(number)).collect()
    }

    /// The moves of the path to a node, in reverse order.
    fn moves_back_from(&self, number: u32) -> Vec<Move> {
        let path = std::iter::successors(Some(number), |&child| self.parent(child));
        path.filter_map(|number| self.node(number).via).collect()
    }
}
