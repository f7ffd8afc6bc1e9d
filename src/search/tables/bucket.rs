//! Fast tables of graph search for states that fit in a word. They support any f, and any tie-break
//! but the alphabetical one.
//!
//! There are no node objects: OPEN holds states, and the store holds g and the last move. When a
//! state gets a lower g, its old entry stays on OPEN and is skipped when it is popped.

use bytemuck::Pod;

use super::bucket_queue::BucketQueue;
use super::packed_store::{Key, PackedStore, Slot};
use super::{Known, Tables};
use crate::search::decimal::Decimal;
use crate::search::observer::{Limit, Stop};
use crate::search::priority::{Formula, Priority};
use crate::search::problem::{LinkedNode, Move, Node, NodeOf, Problem};

/// A problem that suits [`BucketTables`]. Its moves are numbered 0 to 3, cost 1 and can be undone.
/// Its h and its shortest path are each below 480.
pub trait PackedProblem: Problem<State: Key, Cost = u32> {
    /// The state from which `via` led to `state`. With this, the store need not keep parents.
    fn undo(&self, state: Self::State, via: Move) -> Self::State;
    /// The states one move away, padded with repeats. They are used only for prefetching.
    fn neighbours(&self, state: Self::State) -> [Self::State; 4];
}

/// A value in the store packs, from high bits to low: g, this flag, and two bits for the last move.
/// Only the start has g = 0.
const CLOSED: u32 = 4;
const G_SHIFT: u32 = 3;

/// Chooses the integer types of the tables by how large g can get.
pub(crate) trait GRange {
    /// The type of a value in the store.
    type PackedValue: Pod + Into<u32>;
    /// The copy of g that an entry on OPEN keeps, so that it can be recognised as stale.
    type StoredG: Copy + PartialEq;

    fn packed_value(bits: u32) -> Self::PackedValue;
    fn stored_g(g: u32) -> Self::StoredG;
}

/// For searches in which g stays below 8,192 and a lower g gives a lower f. A stale entry is then
/// popped after the live one, when its state is closed, so entries need not store g.
pub(crate) struct SmallG;

impl SmallG {
    /// Whether a search fits this range. With reopening, the f of a node that is taken never
    /// exceeds the shortest path plus the weight times the largest h.
    pub(crate) fn suits(Formula { g_weight, h_weight }: Formula, reopens: bool) -> bool {
        let max_weight = Decimal::whole(if reopens { 16 } else { 0 });
        g_weight == Decimal::ONE && h_weight <= max_weight
    }
}

impl GRange for SmallG {
    type PackedValue = u16;
    type StoredG = ();

    #[inline(always)]
    fn packed_value(bits: u32) -> u16 {
        bits as u16
    }

    #[inline(always)]
    fn stored_g(_g: u32) {}
}

/// For any search. It takes a fifth more memory than [`SmallG`].
pub(crate) struct LargeG;

impl GRange for LargeG {
    type PackedValue = u32;
    type StoredG = u32;

    #[inline(always)]
    fn packed_value(bits: u32) -> u32 {
        bits
    }

    #[inline(always)]
    fn stored_g(g: u32) -> u32 {
        g
    }
}

/// The largest g that a packed value holds. Only a depth-first search of over 10 GB reaches it.
const MAX_G: u32 = u32::MAX >> G_SHIFT;

/// The g and the last move in a packed value.
#[inline(always)]
fn unpack(value: u32) -> (u32, Option<Move>) {
    let g = value >> G_SHIFT;
    (g, (g > 0).then_some(value & 3))
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Entry<S, G> {
    state: S,
    stored_g: G,
}

pub(crate) struct BucketTables<'a, P: PackedProblem, R: GRange> {
    problem: &'a P,
    store: PackedStore<P::State, R::PackedValue>,
    queue: BucketQueue<Entry<P::State, R::StoredG>>,
}

impl<'a, P: PackedProblem, R: GRange> BucketTables<'a, P, R> {
    pub(crate) fn new(problem: &'a P, priority: Priority) -> Self {
        Self { problem, store: PackedStore::new(), queue: BucketQueue::new(priority) }
    }

    #[inline(always)]
    fn look_up(&self, state: P::State) -> (Slot, u32) {
        let (slot, value) = self.store.find(state);
        (slot, value.expect("the state is known").into())
    }

    /// The node of an entry, or `None` if its state is closed or its stored g is out of date.
    #[inline(always)]
    fn node(
        &self,
        Entry { state, stored_g }: Entry<P::State, R::StoredG>,
        h: Option<u32>,
        value: u32,
    ) -> Option<NodeOf<P>> {
        let (g, via) = unpack(value);
        let h = || h.unwrap_or_else(|| self.problem.estimate(&state));
        (value & CLOSED == 0 && stored_g == R::stored_g(g)).then(|| Node { state, g, h: h(), via })
    }

    /// The nodes on OPEN, best first.
    fn nodes(&self) -> impl Iterator<Item = NodeOf<P>> {
        self.queue.entries().filter_map(|(entry, h, f)| {
            let (_, value) = self.look_up(entry.state);
            let node = self.node(entry, h, value)?;
            (self.formula().f(node.g, node.h) == f).then_some(node)
        })
    }

    fn link(&self, node: NodeOf<P>) -> LinkedNode<P> {
        let parent = node.via.map(|via| self.problem.undo(node.state, via));
        LinkedNode::new(node, parent)
    }

    #[inline(always)]
    fn prefetch_neighbours(&self, state: P::State) {
        for neighbour in self.problem.neighbours(state) {
            self.store.prefetch(neighbour);
        }
    }
}

impl<P: PackedProblem, R: GRange> Tables<P> for BucketTables<'_, P, R> {
    type Slot = Slot;

    fn formula(&self) -> Formula {
        self.queue.priority.formula
    }

    #[inline(always)]
    fn find(&self, state: &P::State) -> (Slot, Option<Known<u32>>) {
        let (slot, value) = self.store.find(*state);
        let known = value.map(Into::into).map(|value| {
            let (g, _) = unpack(value);
            Known { g, closed: value & CLOSED != 0 }
        });
        (slot, known)
    }

    fn known(&self, _slot: &Slot, repeat: &NodeOf<P>) -> LinkedNode<P> {
        let (_, value) = self.look_up(repeat.state);
        let (g, via) = unpack(value);
        self.link(Node { g, via, ..*repeat })
    }

    #[inline(always)]
    fn open(&mut self, slot: Slot, &Node { state, g, h, via }: &NodeOf<P>) {
        if self.queue.push(Entry { state, stored_g: R::stored_g(g) }, g, h) {
            self.prefetch_neighbours(state);
        }
        self.store.set(slot, state, R::packed_value(g << G_SHIFT | via.unwrap_or(0)));
    }

    #[inline(always)]
    fn take_best(&mut self) -> Result<Option<NodeOf<P>>, Stop> {
        while let Some((entry, h, upcoming)) = self.queue.pop() {
            if let Some(Entry { state: upcoming, .. }) = upcoming {
                self.store.prefetch(upcoming);
                self.prefetch_neighbours(upcoming);
            }
            let (slot, value) = self.look_up(entry.state);
            if let Some(node) = self.node(entry, h, value) {
                self.store.set(slot, node.state, R::packed_value(value | CLOSED));
                return if node.g < MAX_G {
                    Ok(Some(node))
                } else {
                    Err(Stop::Limit(Limit::Memory))
                };
            }
        }
        Ok(None)
    }

    fn taken(&self, last: &NodeOf<P>) -> LinkedNode<P> {
        self.link(last.clone())
    }

    fn moves_back(&self, last: &NodeOf<P>) -> Vec<Move> {
        let mut state = last.state;
        Vec::from_iter(std::iter::from_fn(|| {
            let (_, value) = self.look_up(state);
            let (_, via) = unpack(value);
            let via = via?;
            state = self.problem.undo(state, via);
            Some(via)
        }))
    }

    fn best(&mut self, count: usize) -> Vec<LinkedNode<P>> {
        self.nodes().take(count).map(|node| self.link(node)).collect()
    }

    fn clear(&mut self) {
        *self = Self::new(self.problem, self.queue.priority);
    }

    fn position(&self, newest: &NodeOf<P>) -> usize {
        1 + self.nodes().take_while(|node| node.state != newest.state).count()
    }

    fn bytes(&self) -> usize {
        self.store.bytes() + self.queue.bytes()
    }
}
