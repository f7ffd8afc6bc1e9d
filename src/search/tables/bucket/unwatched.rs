//! The expansions that need no events, in a search whose f never decreases. They are of the same
//! nodes in the same order as in the textbook's loop, with the same counts. Two things save time:
//!
//! - A successor with a higher f cannot be taken next, so it waits in a short queue while its part
//!   of the store is fetched.
//! - Under most tie-breaks a successor with the same f goes before all of OPEN. It is then kept on
//!   a stack, and the store counts it as closed from the start.

use super::{BucketTables, CLOSED, GRange, PackedProblem, pack, unpack};
use crate::search::observer::Statistics;
use crate::search::priority::{Formula, TieBreak};
use crate::search::problem::{Node, NodeOf};
use crate::search::tables::Key;

/// The length of the queue.
const MAX_WAITING: usize = 8;

struct Waiting<P: PackedProblem> {
    node: NodeOf<P>,
    /// The peak of [`Search::open_size`] between the previous waiting successor and this one.
    peak_before: i64,
}

pub(super) struct Search<'t, 'a, P: PackedProblem, R: GRange> {
    tables: &'t mut BucketTables<'a, P, R>,
    statistics: Statistics,
    /// The best nodes of OPEN, with the best last.
    stack: Vec<NodeOf<P>>,
    /// A ring, whose entries are those numbered `first..end`.
    waiting: [Waiting<P>; MAX_WAITING],
    /// Part of the hash of each waiting state.
    hashes: [u32; MAX_WAITING],
    first: usize,
    end: usize,
    /// The size of OPEN is the sum of these. The second counts the new nodes that have waited.
    open_size: i64,
    late_count: i64,
    /// The peak of `open_size` since the newest waiting successor.
    peak: i64,
}

impl<'t, 'a, P: PackedProblem, R: GRange> Search<'t, 'a, P, R> {
    pub(super) fn new(tables: &'t mut BucketTables<'a, P, R>, open_size: u64) -> Self {
        let unused = Node { state: tables.problem.start(), g: 0, h: 0, via: None };
        Self {
            tables,
            statistics: Statistics::default(),
            stack: Vec::new(),
            waiting: std::array::from_fn(|_| Waiting { node: unused.clone(), peak_before: 0 }),
            hashes: [0; _],
            first: 0,
            end: 0,
            open_size: open_size as i64,
            late_count: 0,
            peak: 0,
        }
    }

    /// Expands up to `count` nodes that have the lowest f, and stops before a goal.
    #[inline(never)]
    pub(super) fn expand(mut self, count: u64) -> Statistics {
        let (problem, priority) = (self.tables.problem, self.tables.queue.priority);
        let has_h = priority.formula == Formula::A_STAR;
        let uses_stack = matches!(priority.tie_break, TieBreak::LowestH | TieBreak::Newest);
        let f = self.tables.queue.lowest_f();
        while self.statistics.expanded < count {
            let node = match self.stack.pop() {
                Some(node) => node,
                None if f.is_none() || self.tables.queue.lowest_f() != f => break,
                None => match self.tables.take_first() {
                    Some(node) => node,
                    None => continue,
                },
            };
            if problem.is_goal(&node.state) {
                self.stack.push(node);
                break;
            }
            self.statistics.expanded += 1;
            self.open_size -= 1;
            let back = node.via.and_then(|via| problem.reverse(via));
            for next in problem.successors(&node) {
                if next.via == back {
                    self.statistics.discarded += 1;
                } else if has_h && next.h < node.h {
                    self.consider_now(next, uses_stack);
                } else {
                    self.consider_later(next);
                }
            }
        }
        self.finish()
    }

    #[inline(always)]
    fn consider_now(&mut self, node: NodeOf<P>, uses_stack: bool) {
        if uses_stack {
            self.tables.prefetch_neighbours(node.state);
        }
        // The textbook would have met a waiting node of the same state first.
        let hash = Key::hash(node.state) as u32;
        if self.hashes.iter().fold(false, |has_match, &other| has_match | (other == hash)) {
            self.release_all();
        }
        let generated = self.statistics.generated;
        if self.record_if_cheaper(&node, if uses_stack { CLOSED } else { 0 }) {
            if uses_stack {
                self.stack.push(node);
            } else if self.tables.push(&node) {
                self.tables.prefetch_neighbours(node.state);
            }
        }
        self.open_size += (self.statistics.generated - generated) as i64;
        self.peak = self.peak.max(self.open_size);
    }

    #[inline(always)]
    fn consider_later(&mut self, node: NodeOf<P>) {
        if self.end - self.first == MAX_WAITING {
            self.release_oldest();
        }
        self.hashes[self.end % MAX_WAITING] = Key::hash(node.state) as u32;
        self.waiting[self.end % MAX_WAITING] = Waiting { node, peak_before: self.peak };
        self.end += 1;
        self.peak = self.open_size;
    }

    #[inline(always)]
    fn release_oldest(&mut self) {
        let Waiting { ref node, peak_before } = self.waiting[self.first % MAX_WAITING];
        let (node, generated) = (node.clone(), self.statistics.generated);
        self.first += 1;
        self.count_peak(peak_before);
        if self.record_if_cheaper(&node, 0) {
            self.tables.push(&node);
        }
        self.late_count += (self.statistics.generated - generated) as i64;
    }

    #[cold]
    fn release_all(&mut self) {
        while self.first < self.end {
            self.release_oldest();
        }
    }

    #[inline(always)]
    fn count_peak(&mut self, peak: i64) {
        self.statistics.peak_open = self.statistics.peak_open.max((peak + self.late_count) as u64);
    }

    /// Counts a successor. If it is new or cheaper, stores it with `flag` and returns true.
    #[inline(always)]
    fn record_if_cheaper(&mut self, node: &NodeOf<P>, flag: u32) -> bool {
        let (place, value) = self.tables.look_up(node.state);
        // An unseen state has the largest g.
        let (known_g, _) = unpack(value);
        if node.g >= known_g {
            self.statistics.discarded += 1;
            return false;
        }
        self.statistics.generated += u64::from(value == 0);
        self.statistics.improved += u64::from(value != 0);
        self.tables.set(place, pack(node.g, node.via) | flag);
        true
    }

    /// Leaves the tables as the textbook's loop would have.
    fn finish(mut self) -> Statistics {
        self.release_all();
        self.count_peak(self.peak);
        self.stack.iter().for_each(|node| self.tables.put_back(node));
        self.statistics
    }
}
