//! The tuned tables of graph search, for states that fit in a word, under any f and any tie-break
//! but the alphabetical one.
//!
//! There are no node objects: OPEN holds states, and the store holds g and the last move.
//! An entry whose state has since been given a lower g stays on OPEN, and is skipped when it comes up.

use bytemuck::Pod;

use super::bucket_queue::BucketQueue;
use super::packed_store::{Key, PackedStore, Slot};
use super::{Known, Tables};
use crate::search::decimal::Decimal;
use crate::search::observer::{Limit, Stop};
use crate::search::priority::{Formula, Priority};
use crate::search::problem::{Linked, Move, Node, NodeOf, Problem};

/// What these tables rely on: moves are numbered 0 to 3, cost 1 and can be undone, and h and
/// the shortest path are each below 480.
pub trait PackedProblem: Problem<State: Key, Cost = u32> {
    /// The state from which `via` led to `state`. It spares the store a parent.
    fn undo(&self, state: Self::State, via: Move) -> Self::State;
    /// The states one move away, padded with repeats. They are only prefetched.
    fn neighbours(&self, state: Self::State) -> [Self::State; 4];
}

/// A note is g, then a bit for CLOSED, then two for the move. Only the start has g = 0.
const CLOSED: u32 = 4;
const G_SHIFT: u32 = 3;

/// How large a search's g gets.
pub trait Range {
    type Note: Pod + Into<u32>;
    /// What an entry on OPEN has of its g.
    type Mark: Copy + PartialEq;

    fn note(bits: u32) -> Self::Note;
    fn mark(g: u32) -> Self::Mark;
}

/// g is below 8,192, and a lower g gives a lower f. So a stale entry comes up after the live one.
pub struct Shallow;

impl Shallow {
    /// With reopening, no f that is taken is above the shortest path plus the weight times the largest h.
    pub fn suits(Formula { g_weight, h_weight }: Formula, reopens: bool) -> bool {
        let max_weight = Decimal::whole(if reopens { 16 } else { 0 });
        g_weight == Decimal::ONE && h_weight <= max_weight
    }
}

impl Range for Shallow {
    type Note = u16;
    type Mark = ();

    #[inline(always)]
    fn note(bits: u32) -> u16 {
        bits as u16
    }

    #[inline(always)]
    fn mark(_g: u32) {}
}

/// Any search, in a fifth more memory.
pub struct Deep;

impl Range for Deep {
    type Note = u32;
    type Mark = u32;

    #[inline(always)]
    fn note(bits: u32) -> u32 {
        bits
    }

    #[inline(always)]
    fn mark(g: u32) -> u32 {
        g
    }
}

/// Only a depth-first search of over 10 GB gets so deep.
const MAX_G: u32 = u32::MAX >> G_SHIFT;

/// g and the last move.
#[inline(always)]
fn read(note: u32) -> (u32, Option<Move>) {
    let g = note >> G_SHIFT;
    (g, (g > 0).then_some(note & 3))
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Entry<S, M>(S, M);

pub struct BucketTables<'a, P: PackedProblem, R: Range> {
    problem: &'a P,
    store: PackedStore<P::State, R::Note>,
    queue: BucketQueue<Entry<P::State, R::Mark>>,
}

impl<'a, P: PackedProblem, R: Range> BucketTables<'a, P, R> {
    pub fn new(problem: &'a P, priority: Priority) -> Self {
        Self { problem, store: PackedStore::new(), queue: BucketQueue::new(priority) }
    }

    #[inline(always)]
    fn look_up(&self, state: P::State) -> (Slot, u32) {
        let (slot, note) = self.store.find(state);
        (slot, note.expect("the state is known").into())
    }

    /// Nothing for an entry that is plainly stale.
    #[inline(always)]
    fn node(
        &self,
        Entry(state, mark): Entry<P::State, R::Mark>,
        h: Option<u32>,
        note: u32,
    ) -> Option<NodeOf<P>> {
        let (g, via) = read(note);
        let h = || h.unwrap_or_else(|| self.problem.estimate(&state));
        (note & CLOSED == 0 && mark == R::mark(g)).then(|| Node { state, g, h: h(), via })
    }

    /// OPEN, best first.
    fn nodes(&self) -> impl Iterator<Item = NodeOf<P>> {
        self.queue.entries().filter_map(|(entry, h, f)| {
            let node = self.node(entry, h, self.look_up(entry.0).1)?;
            (self.formula().f(node.g, node.h) == f).then_some(node)
        })
    }

    fn link(&self, node: NodeOf<P>) -> Linked<P> {
        let parent = node.via.map(|via| self.problem.undo(node.state, via));
        Linked::new(node, parent)
    }

    #[inline(always)]
    fn prefetch_neighbours(&self, state: P::State) {
        for neighbour in self.problem.neighbours(state) {
            self.store.prefetch(neighbour);
        }
    }
}

impl<P: PackedProblem, R: Range> Tables<P> for BucketTables<'_, P, R> {
    type Slot = Slot;

    fn formula(&self) -> Formula {
        self.queue.priority.formula
    }

    #[inline(always)]
    fn find(&self, state: &P::State) -> (Slot, Option<Known<u32>>) {
        let (slot, note) = self.store.find(*state);
        (
            slot,
            note.map(Into::into).map(|note| Known { g: read(note).0, closed: note & CLOSED != 0 }),
        )
    }

    fn known(&self, _slot: &Slot, repeat: &NodeOf<P>) -> Linked<P> {
        let (g, via) = read(self.look_up(repeat.state).1);
        self.link(Node { g, via, ..*repeat })
    }

    #[inline(always)]
    fn open(&mut self, slot: Slot, &Node { state, g, h, via }: &NodeOf<P>) {
        if self.queue.push(Entry(state, R::mark(g)), g, h) {
            self.prefetch_neighbours(state);
        }
        self.store.set(slot, state, R::note(g << G_SHIFT | via.unwrap_or(0)));
    }

    #[inline(always)]
    fn take_best(&mut self) -> Result<Option<NodeOf<P>>, Stop> {
        while let Some((entry, h, later)) = self.queue.pop() {
            if let Some(Entry(later, _)) = later {
                self.store.prefetch(later);
                self.prefetch_neighbours(later);
            }
            let (slot, note) = self.look_up(entry.0);
            if let Some(node) = self.node(entry, h, note) {
                self.store.set(slot, node.state, R::note(note | CLOSED));
                return if node.g < MAX_G {
                    Ok(Some(node))
                } else {
                    Err(Stop::Limit(Limit::Memory))
                };
            }
        }
        Ok(None)
    }

    fn taken(&self, last: &NodeOf<P>) -> Linked<P> {
        self.link(last.clone())
    }

    fn moves_back(&self, last: &NodeOf<P>) -> Vec<Move> {
        let mut state = last.state;
        Vec::from_iter(std::iter::from_fn(|| {
            let via = read(self.look_up(state).1).1?;
            state = self.problem.undo(state, via);
            Some(via)
        }))
    }

    fn best(&mut self, count: usize) -> Vec<Linked<P>> {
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
