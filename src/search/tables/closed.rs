//! Fast tables for [`RepeatCheck::Closed`](crate::search::rules::RepeatCheck::Closed), for states
//! that fit in a word.
//!
//! OPEN holds whole nodes, and the store holds the closed ones. A state is closed only once, so a
//! node's parent is found by undoing its move.

use bytemuck::{Pod, Zeroable};

use super::bucket_queue::BucketQueue;
use super::packed::{MAX_G, PackedProblem, from_queued, pack, to_queued, unpack};
use super::packed_store::{PackedStore, Slot};
use super::{Known, Tables};
use crate::search::observer::{Limit, Stop};
use crate::search::priority::{Formula, Priority};
use crate::search::problem::{LinkedNode, Move, Node, NodeOf};

const MAX_LOAD_PERCENT: usize = 60;

/// A node without its state. In the store, that of a state which is not closed is all zeros.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
struct Record {
    id: u32,
    /// The [packed](pack) g and last move.
    value: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(4))]
struct Entry<S> {
    /// The state, in its [queued form](to_queued).
    queued: S,
    record: Record,
}

pub(crate) struct ClosedTables<'a, P: PackedProblem> {
    problem: &'a P,
    store: PackedStore<P::State, Record>,
    queue: BucketQueue<Entry<P::State>>,
    last_id: u32,
    /// The entry that left OPEN last.
    last_removed: Entry<P::State>,
}

impl<'a, P: PackedProblem> ClosedTables<'a, P> {
    pub(crate) fn new(problem: &'a P, priority: Priority) -> Self {
        Self {
            problem,
            store: PackedStore::new(MAX_LOAD_PERCENT),
            queue: BucketQueue::new(priority),
            last_id: 0,
            last_removed: Entry { queued: problem.start(), record: Record::zeroed() },
        }
    }

    #[inline(always)]
    fn state(&self, entry: Entry<P::State>) -> P::State {
        from_queued(self.problem, self.queue.priority, entry.queued)
    }

    #[inline(always)]
    fn look_up(&self, state: P::State) -> (Slot, Option<Record>) {
        let (slot, &record) = self.store.find(state);
        (slot, (record.value != 0).then_some(record))
    }

    fn closed(&self, state: P::State) -> Record {
        let (_, record) = self.look_up(state);
        record.expect("the state is closed")
    }

    fn link(&self, state: P::State, Record { id, value }: Record) -> LinkedNode<P> {
        let (g, via) = unpack(value);
        let node = Node { state, g, h: self.problem.estimate(&state), via };
        let parent = via.map(|via| self.problem.undo(state, via));
        let parent_id = parent.map_or(0, |parent| self.closed(parent).id);
        LinkedNode { id, parent_id, ..LinkedNode::new(node, parent) }
    }

    /// Removes the first entry of OPEN, and returns its h if that is known.
    #[inline(always)]
    fn remove_first(&mut self) -> Option<Option<u32>> {
        let (entry, h, upcoming) = self.queue.pop()?;
        if let Some(upcoming) = upcoming.map(|upcoming| self.state(upcoming)) {
            self.store.prefetch(upcoming);
            self.prefetch_neighbours(upcoming);
        }
        self.last_removed = entry;
        Some(h)
    }

    #[inline(always)]
    fn prefetch_neighbours(&self, state: P::State) {
        for neighbour in self.problem.neighbours(state) {
            self.store.prefetch(neighbour);
        }
    }
}

impl<P: PackedProblem> Tables<P> for ClosedTables<'_, P> {
    type Slot = ();

    const HAS_IDS: bool = true;

    fn formula(&self) -> Formula {
        self.queue.priority.formula
    }

    #[inline(always)]
    fn find(&self, &state: &P::State) -> ((), Option<Known<u32>>) {
        let (_, record) = self.look_up(state);
        let known = |Record { value, .. }| {
            let (g, _) = unpack(value);
            Known { g, closed: true }
        };
        ((), record.map(known))
    }

    fn known(&self, (): &(), repeat: &NodeOf<P>) -> LinkedNode<P> {
        self.link(repeat.state, self.closed(repeat.state))
    }

    #[inline(always)]
    fn open(&mut self, (): (), &Node { state, g, h, via }: &NodeOf<P>) {
        self.last_id = self.last_id.wrapping_add(1);
        let queued = to_queued(self.problem, self.queue.priority, state);
        let record = Record { id: self.last_id, value: pack(g, via) };
        if self.queue.push(Entry { queued, record }, g, h) {
            self.prefetch_neighbours(state);
        }
    }

    #[inline(always)]
    fn discard_best(&mut self) -> bool {
        let Some(first) = self.queue.peek() else { return false };
        let (_, closed) = self.look_up(self.state(first));
        closed.is_some() && self.remove_first().is_some()
    }

    fn discarded(&self) -> [LinkedNode<P>; 2] {
        let state = self.state(self.last_removed);
        [self.last_removed.record, self.closed(state)].map(|record| self.link(state, record))
    }

    #[inline(always)]
    fn take_best(&mut self) -> Result<Option<NodeOf<P>>, Stop> {
        let Some(h) = self.remove_first() else { return Ok(None) };
        let (state, record) = (self.state(self.last_removed), self.last_removed.record);
        let (slot, _) = self.look_up(state);
        self.store.update(slot, state, |closed| *closed = record);
        let (g, via) = unpack(record.value);
        if g >= MAX_G {
            return Err(Stop::Limit(Limit::Memory));
        }
        Ok(Some(Node { state, g, h: h.unwrap_or_else(|| self.problem.estimate(&state)), via }))
    }

    fn taken(&self, last: &NodeOf<P>) -> LinkedNode<P> {
        self.link(last.state, self.last_removed.record)
    }

    fn moves_back(&self, last: &NodeOf<P>) -> Vec<Move> {
        self.problem.moves_back(last.state, |state| self.closed(state).value)
    }

    fn best(&mut self, count: usize) -> Vec<LinkedNode<P>> {
        let entries = self.queue.entries().take(count);
        entries.map(|(entry, ..)| self.link(self.state(entry), entry.record)).collect()
    }

    fn position(&self, _newest: &NodeOf<P>) -> usize {
        1 + self.queue.entries().take_while(|(entry, ..)| entry.record.id != self.last_id).count()
    }

    fn clear(&mut self) {
        *self = Self { last_id: self.last_id, ..Self::new(self.problem, self.queue.priority) };
    }

    fn bytes(&self) -> usize {
        self.store.bytes() + self.queue.bytes()
    }
}
