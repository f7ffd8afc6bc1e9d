//! OPEN for any priority, as a binary heap of node numbers. Deletion is lazy: an entry goes stale
//! when its node gets a cheaper path or is taken, and is skipped when it reaches the top.

use std::cmp::Ordering;

use crate::search::priority::{Priority, Score, TieBreak};
use crate::search::problem::Cost;

/// An entry of the heap. It is packed, since the alignment of `Score` would add a fifth to its
/// size.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(crate) struct Entry {
    f: Score,
    /// The first key of the tie-break. The lower value goes first.
    tie: u64,
    /// Numbers the entries from 1, in the order in which they were added.
    pub stamp: u64,
    pub number: u32,
}

/// What the queue must know of the nodes that it orders.
pub(crate) trait QueuedNodes {
    /// False if the entry is stale.
    fn is_live(&self, entry: Entry) -> bool;
    fn alphabetical(&self, left: u32, right: u32) -> Ordering;
}

pub(crate) struct Queue {
    pub priority: Priority,
    heap: Vec<Entry>,
    peak_length: usize,
    last_stamp: u64,
    /// How many nodes have been taken.
    pub taken: u64,
}

impl Queue {
    pub(crate) fn new(priority: Priority) -> Self {
        Self { priority, heap: Vec::new(), peak_length: 0, last_stamp: 0, taken: 0 }
    }

    pub(crate) fn next_stamp(&self) -> u64 {
        self.last_stamp + 1
    }

    pub(crate) fn add<C: Cost>(&mut self, nodes: &impl QueuedNodes, number: u32, g: C, h: C) {
        self.last_stamp += 1;
        let tie = match self.priority.tie_break {
            // A finite estimate is at most 10^18 billionths, and an infinite one is all ones.
            TieBreak::LowestH => h.decimal().0 as u64,
            TieBreak::LatestSiblings => u64::MAX - self.taken,
            TieBreak::Oldest | TieBreak::Newest | TieBreak::Alphabetical => 0,
        };
        let f = self.priority.formula.f(g, h);
        self.push(nodes, Entry { f, tie, stamp: self.last_stamp, number });
    }

    /// The best entry that is not stale.
    pub(crate) fn peek(&mut self, nodes: &impl QueuedNodes) -> Option<Entry> {
        while !nodes.is_live(*self.heap.first()?) {
            self.remove_top(nodes);
        }
        self.heap.first().copied()
    }

    pub(crate) fn pop(&mut self, nodes: &impl QueuedNodes) -> Option<Entry> {
        self.peek(nodes).inspect(|_| self.remove_top(nodes))
    }

    /// The numbers of the first `count` nodes, best first.
    pub(crate) fn best(&mut self, nodes: &impl QueuedNodes, count: usize) -> Vec<u32> {
        let entries = Vec::from_iter(std::iter::from_fn(|| self.pop(nodes)).take(count));
        entries.iter().for_each(|&entry| self.push(nodes, entry));
        entries.iter().map(|entry| entry.number).collect()
    }

    /// The position, counted from 1, of the node that was added last.
    pub(crate) fn position(&self, nodes: &impl QueuedNodes) -> usize {
        let newest = *self
            .heap
            .iter()
            .rfind(|entry| entry.stamp == self.last_stamp)
            .expect("the newest node is on OPEN");
        let is_ahead =
            |&&entry: &&Entry| self.precedes(nodes, entry, newest) && nodes.is_live(entry);
        1 + self.heap.iter().filter(is_ahead).count()
    }

    /// Counts only the part of the heap that has been written, since untouched capacity takes no
    /// memory.
    pub(crate) fn bytes(&self) -> usize {
        self.peak_length * size_of::<Entry>()
    }

    /// It has no closures, since the compiler does not always inline them into the heap's loops.
    #[inline(always)]
    fn precedes(&self, nodes: &impl QueuedNodes, left: Entry, right: Entry) -> bool {
        let by_key = (left.f, left.tie).cmp(&(right.f, right.tie));
        if by_key != Ordering::Equal {
            return by_key == Ordering::Less;
        }
        let by_age = { left.stamp }.cmp(&{ right.stamp });
        let order = match self.priority.tie_break {
            TieBreak::LowestH | TieBreak::Newest => by_age.reverse(),
            TieBreak::Oldest | TieBreak::LatestSiblings => by_age,
            TieBreak::Alphabetical => nodes.alphabetical(left.number, right.number).then(by_age),
        };
        order == Ordering::Less
    }

    /// Inserts `entry` at the hole at `place`, moving the hole up past the entries that it
    /// precedes.
    fn sift_up(&mut self, nodes: &impl QueuedNodes, mut place: usize, entry: Entry) {
        while place > 0 && self.precedes(nodes, entry, self.heap[(place - 1) / 2]) {
            self.heap[place] = self.heap[(place - 1) / 2];
            place = (place - 1) / 2;
        }
        self.heap[place] = entry;
    }

    fn push(&mut self, nodes: &impl QueuedNodes, entry: Entry) {
        self.heap.push(entry);
        self.peak_length = self.peak_length.max(self.heap.len());
        self.sift_up(nodes, self.heap.len() - 1, entry);
    }

    fn remove_top(&mut self, nodes: &impl QueuedNodes) {
        let Some(last) = self.heap.pop().filter(|_| !self.heap.is_empty()) else { return };
        // The last entry belongs near the bottom, so the hole goes all the way down first.
        let mut hole = 0;
        while let Some(&left) = self.heap.get(2 * hole + 1) {
            let right = self.heap.get(2 * hole + 2);
            let is_right = right.is_some_and(|&right| self.precedes(nodes, right, left));
            let child = 2 * hole + 1 + usize::from(is_right);
            self.heap[hole] = self.heap[child];
            hole = child;
        }
        self.sift_up(nodes, hole, last);
    }
}
