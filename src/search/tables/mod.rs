//! OPEN and CLOSED. Two forms give the same answers: one general, and one tuned for plain A*.

mod bucket;
mod heap;
mod node_store;
mod packed_store;

pub use bucket::{BucketTables, PackedProblem};
pub use heap::HeapTables;

use super::priority::Formula;
use super::problem::{Move, Node, Problem};

/// What the tables hold for a state.
#[derive(Clone, Copy)]
pub struct Known<C> {
    pub g: C,
    pub via: Option<Move>,
    pub closed: bool,
}

pub trait Tables<P: Problem> {
    /// Where a state is, or would go. It is good until the tables next change.
    type Slot;

    fn formula(&self) -> Formula;
    fn find(&mut self, state: &P::State) -> (Self::Slot, Option<Known<P::Cost>>);
    /// Puts `node` on OPEN as its newest member, in place of what was known of its state.
    fn open(&mut self, slot: Self::Slot, node: &Node<P>);
    /// Moves the best node from OPEN to CLOSED.
    fn take_best(&mut self) -> Option<Node<P>>;
    /// The first `count` nodes of OPEN, best first.
    fn best(&mut self, count: usize) -> Vec<Node<P>>;
    /// The memory held, with room for the next step of growth.
    fn bytes(&self) -> usize;
}
