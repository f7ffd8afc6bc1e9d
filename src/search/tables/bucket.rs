//! Fast tables of graph search for states that fit in a word. They support any f and any tie-break.
//!
//! There are no node objects: OPEN holds states, and the store holds g and the last move. When a
//! state gets a lower g, its old entry stays on OPEN and is skipped when it is popped.

mod unwatched;

use bytemuck::Pod;

use super::bucket_queue::BucketQueue;
use super::packed::{CLOSED, MAX_G, PackedProblem, from_queued, pack, to_queued, unpack};
use super::packed_store::{Key, PackedStore, Slot};
use super::{Batch, BatchOutcome, Known, Tables};
use crate::search::decimal::Decimal;
use crate::search::observer::{Limit, Stop};
use crate::search::priority::{Formula, Priority};
use crate::search::problem::{LinkedNode, Move, Node, NodeOf};
use crate::search::rules::SuccessorOrder;

/// Chooses the integer types of the tables by how large g can get.
pub(crate) trait GRange {
    /// Whether the store has an entry for each [group](PackedProblem::group), or for each state.
    const HAS_GROUPS: bool;
    /// The store's load for keys of 8 and of 16 bytes.
    const MAX_LOAD_PERCENTS: [usize; 2];

    /// An entry's values.
    type Values<K: Key>: Pod;
    /// The copy of g that an entry on OPEN keeps, so that it can be recognised as stale.
    type StoredG: Copy + Ord;

    fn get<K: Key>(values: &Self::Values<K>, member: usize) -> u32;
    fn set<K: Key>(values: &mut Self::Values<K>, member: usize, value: u32);
    fn stored_g(g: u32) -> Self::StoredG;
}

/// For searches in which g stays below 8,191 and a lower g gives a lower f. A stale entry is then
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
    const HAS_GROUPS: bool = true;
    const MAX_LOAD_PERCENTS: [usize; 2] = [55, 70];

    /// As many values of 16 bits as fit in a key.
    type Values<K: Key> = K;
    type StoredG = ();

    #[inline(always)]
    fn get<K: Key>(values: &K, member: usize) -> u32 {
        let values: &[u16] = bytemuck::cast_slice(std::slice::from_ref(values));
        values[member % values.len()].into()
    }

    #[inline(always)]
    fn set<K: Key>(values: &mut K, member: usize, value: u32) {
        let values: &mut [u16] = bytemuck::cast_slice_mut(std::slice::from_mut(values));
        values[member % values.len()] = value as u16;
    }

    #[inline(always)]
    fn stored_g(_g: u32) {}
}

/// For any search. It takes more memory than [`SmallG`].
pub(crate) struct LargeG;

impl GRange for LargeG {
    const HAS_GROUPS: bool = false;
    const MAX_LOAD_PERCENTS: [usize; 2] = [75, 90];

    type Values<K: Key> = u32;
    type StoredG = u32;

    #[inline(always)]
    fn get<K: Key>(&value: &u32, _member: usize) -> u32 {
        value
    }

    #[inline(always)]
    fn set<K: Key>(values: &mut u32, _member: usize, value: u32) {
        *values = value;
    }

    #[inline(always)]
    fn stored_g(g: u32) -> u32 {
        g
    }
}

/// Where a state's value is stored, or would be inserted.
#[derive(Clone, Copy)]
pub(crate) struct Place<K> {
    slot: Slot,
    key: K,
    member: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(4))]
struct Entry<S, G> {
    /// The state, in its [queued form](to_queued).
    queued: S,
    stored_g: G,
}

pub(crate) struct BucketTables<'a, P: PackedProblem, R: GRange> {
    problem: &'a P,
    store: PackedStore<P::State, R::Values<P::State>>,
    queue: BucketQueue<Entry<P::State, R::StoredG>>,
    /// Whether f never decreases along a path.
    is_monotone: bool,
}

impl<'a, P: PackedProblem, R: GRange> BucketTables<'a, P, R> {
    /// `is_consistent` says whether the problem's h is.
    pub(crate) fn new(problem: &'a P, priority: Priority, is_consistent: bool) -> Self {
        let is_monotone = priority.formula == Formula::G_ALONE
            || priority.formula == Formula::A_STAR && is_consistent;
        let store = PackedStore::new(R::MAX_LOAD_PERCENTS[size_of::<P::State>() / 16]);
        Self { problem, store, queue: BucketQueue::new(priority), is_monotone }
    }

    #[inline(always)]
    fn entry(&self, node: &NodeOf<P>) -> Entry<P::State, R::StoredG> {
        let queued = to_queued(self.problem, self.queue.priority, node.state);
        Entry { queued, stored_g: R::stored_g(node.g) }
    }

    #[inline(always)]
    fn state(&self, entry: Entry<P::State, R::StoredG>) -> P::State {
        from_queued(self.problem, self.queue.priority, entry.queued)
    }

    /// Adds an entry to OPEN, and returns whether it is now the best.
    #[inline(always)]
    fn push(&mut self, node: &NodeOf<P>) -> bool {
        self.queue.push(self.entry(node), node.g, node.h)
    }

    /// Removes the first entry of OPEN, and closes its node. `None` if it is stale, or there is none.
    #[inline(always)]
    fn take_first(&mut self) -> Option<NodeOf<P>> {
        let (entry, h, upcoming) = self.queue.pop()?;
        if let Some(upcoming) = upcoming.map(|upcoming| self.state(upcoming)) {
            self.prefetch(upcoming);
            self.prefetch_neighbours(upcoming);
        }
        let state = self.state(entry);
        let (place, value) = self.look_up(state);
        let node = self.node((state, entry.stored_g), h, value)?;
        self.set(place, value | CLOSED);
        Some(node)
    }

    /// Returns a node that was taken, but not expanded, to the front of OPEN.
    fn put_back(&mut self, node: &NodeOf<P>) {
        let (place, value) = self.look_up(node.state);
        self.set(place, value & !CLOSED);
        self.queue.put_back(self.entry(node), node.g, node.h);
    }

    #[inline(always)]
    fn key_of(&self, state: P::State) -> (P::State, usize) {
        if R::HAS_GROUPS { self.problem.group(state) } else { (state, 0) }
    }

    #[inline(always)]
    fn look_up(&self, state: P::State) -> (Place<P::State>, u32) {
        let (key, member) = self.key_of(state);
        let (slot, values) = self.store.find(key);
        (Place { slot, key, member }, R::get(values, member))
    }

    #[inline(always)]
    fn set(&mut self, Place { slot, key, member }: Place<P::State>, value: u32) {
        self.store.update(slot, key, |values| R::set(values, member, value));
    }

    #[inline(always)]
    fn prefetch(&self, state: P::State) {
        let (key, _) = self.key_of(state);
        self.store.prefetch(key);
    }

    /// The node of an entry, or `None` if its state is closed or its stored g is out of date.
    #[inline(always)]
    fn node(
        &self,
        (state, stored_g): (P::State, R::StoredG),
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
            let state = self.state(entry);
            let (_, value) = self.look_up(state);
            let node = self.node((state, entry.stored_g), h, value)?;
            (self.formula().f(node.g, node.h) == f).then_some(node)
        })
    }

    fn link(&self, node: NodeOf<P>) -> LinkedNode<P> {
        let parent = node.via.map(|via| self.problem.undo(node.state, via));
        LinkedNode::new(node, parent)
    }

    #[inline(always)]
    fn prefetch_neighbours(&self, state: P::State) {
        let keys = match R::HAS_GROUPS {
            true => &self.problem.neighbouring_groups(state)[..],
            false => &self.problem.neighbours(state)[..],
        };
        for &key in keys {
            self.store.prefetch(key);
        }
    }
}

impl<P: PackedProblem, R: GRange> Tables<P> for BucketTables<'_, P, R> {
    type Slot = Place<P::State>;

    fn formula(&self) -> Formula {
        self.queue.priority.formula
    }

    #[inline(always)]
    fn find(&self, &state: &P::State) -> (Self::Slot, Option<Known<u32>>) {
        let (place, value) = self.look_up(state);
        let (g, _) = unpack(value);
        (place, (value != 0).then_some(Known { g, closed: value & CLOSED != 0 }))
    }

    fn known(&self, _place: &Self::Slot, repeat: &NodeOf<P>) -> LinkedNode<P> {
        let (_, value) = self.look_up(repeat.state);
        let (g, via) = unpack(value);
        self.link(Node { g, via, ..*repeat })
    }

    #[inline(always)]
    fn open(&mut self, place: Self::Slot, node: &NodeOf<P>) {
        if self.push(node) {
            self.prefetch_neighbours(node.state);
        }
        self.set(place, pack(node.g, node.via));
    }

    #[inline(always)]
    fn take_best(&mut self) -> Result<Option<NodeOf<P>>, Stop> {
        while self.queue.peek().is_some() {
            match self.take_first() {
                Some(node) if node.g >= MAX_G => return Err(Stop::Limit(Limit::Memory)),
                Some(node) => return Ok(Some(node)),
                None => {}
            }
        }
        Ok(None)
    }

    fn expand_unwatched(
        &mut self,
        Batch { count, open_size, rules }: Batch,
    ) -> Option<BatchOutcome> {
        let is_suited =
            self.is_monotone && rules.improve && rules.successor_order == SuccessorOrder::LISTED;
        let statistics =
            is_suited.then(|| unwatched::Search::new(self, open_size).expand(count))?;
        Some(BatchOutcome {
            statistics,
            open_size: open_size + statistics.generated - statistics.expanded,
        })
    }

    fn taken(&self, last: &NodeOf<P>) -> LinkedNode<P> {
        self.link(last.clone())
    }

    fn moves_back(&self, last: &NodeOf<P>) -> Vec<Move> {
        self.problem.moves_back(last.state, |state| {
            let (_, value) = self.look_up(state);
            value
        })
    }

    fn best(&mut self, count: usize) -> Vec<LinkedNode<P>> {
        self.nodes().take(count).map(|node| self.link(node)).collect()
    }

    fn clear(&mut self) {
        *self = Self::new(self.problem, self.queue.priority, self.is_monotone);
    }

    fn position(&self, newest: &NodeOf<P>) -> usize {
        1 + self.nodes().take_while(|node| node.state != newest.state).count()
    }

    fn bytes(&self) -> usize {
        self.store.bytes() + self.queue.bytes()
    }
}
