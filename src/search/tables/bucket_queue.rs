//! OPEN for small integer costs: one bucket for each priority. Within a bucket, entries are ordered
//! by age or, under the alphabetical tie-break, by their own order.

use std::collections::BTreeMap;

use super::quickheap::Chunks;
use crate::search::decimal::Decimal;
use crate::search::priority::{Priority, Score, TieBreak};

/// How far ahead in a bucket [`BucketQueue::pop`] looks for an entry to prefetch.
const LOOKAHEAD: usize = 2;
/// A bucket with more capacity than this is freed when it runs empty. Smaller ones are kept, since
/// they are refilled constantly.
const MAX_IDLE_CAPACITY: usize = 1024;
const NO_BUCKET: u32 = u32::MAX;

/// A bucket's priority. The lowest goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    f: Score,
    /// h under [`TieBreak::LowestH`], and otherwise 0.
    tie: u32,
}

struct Bucket<T> {
    rank: Rank,
    /// The h that all entries share, or `None` if they can differ.
    h: Option<u32>,
    entries: Vec<T>,
    /// Under [`TieBreak::Oldest`] the bucket is a FIFO queue, and this is the index of its front.
    head: usize,
    /// Under [`TieBreak::Alphabetical`], `entries` has only the best few, and these are the rest.
    chunks: Chunks<T>,
}

pub(crate) struct BucketQueue<T> {
    pub priority: Priority,
    buckets: Vec<Bucket<T>>,
    by_rank: BTreeMap<Rank, u32>,
    /// Caches the bucket for each g and h, so that a rank is computed only once.
    by_g_and_h: Vec<Vec<u32>>,
    /// 0 if f does not depend on g, so that all g share one row of the cache. Otherwise all ones.
    g_mask: u32,
    /// The buckets that hold entries, sorted with the best last.
    non_empty: Vec<u32>,
    /// How many entries have been added since one was taken.
    sibling_count: usize,
    bytes: usize,
}

impl<T: Copy + Ord> BucketQueue<T> {
    pub(crate) fn new(priority: Priority) -> Self {
        Self {
            priority,
            buckets: Vec::new(),
            by_rank: BTreeMap::new(),
            by_g_and_h: Vec::new(),
            g_mask: if priority.formula.g_weight == Decimal::ZERO { 0 } else { u32::MAX },
            non_empty: Vec::new(),
            sibling_count: 0,
            bytes: 0,
        }
    }

    /// Adds an entry, and returns whether it is now the best.
    #[inline(always)]
    pub(crate) fn push(&mut self, entry: T, g: u32, h: u32) -> bool {
        let number = self.bucket_for(g, h);
        if self.buckets[number as usize].entries.is_empty() {
            self.insert_in_order(number);
        }
        let Bucket { entries, chunks, .. } = &mut self.buckets[number as usize];
        if entries.len() == entries.capacity() {
            self.bytes += grow(entries);
        }
        let is_first = match self.priority.tie_break {
            TieBreak::LowestH | TieBreak::Newest => {
                entries.push(entry);
                true
            }
            TieBreak::Oldest => {
                entries.push(entry);
                entries.len() == 1
            }
            TieBreak::LatestSiblings => {
                // With no f there is one bucket, and the new entry's siblings are at its end.
                entries.push(entry);
                let last = entries.len() - 1;
                (0..self.sibling_count).for_each(|back| entries.swap(last - back, last - back - 1));
                self.sibling_count += 1;
                self.sibling_count == 1
            }
            TieBreak::Alphabetical => chunks.push(entries, entry),
        };
        is_first && self.non_empty.last() == Some(&number)
    }

    /// Adds an entry that goes before all the others.
    pub(crate) fn put_back(&mut self, entry: T, g: u32, h: u32) {
        self.push(entry, g, h);
        if self.priority.tie_break == TieBreak::Oldest {
            let number = self.bucket_for(g, h);
            let Bucket { entries, head, .. } = &mut self.buckets[number as usize];
            entries[*head..].rotate_right(1);
        }
    }

    #[inline(always)]
    pub(crate) fn peek(&self) -> Option<T> {
        let Bucket { entries, head, .. } = &self.buckets[*self.non_empty.last()? as usize];
        let is_queue = self.priority.tie_break == TieBreak::Oldest;
        Some(entries[if is_queue { *head } else { entries.len() - 1 }])
    }

    /// Removes the best entry. Returns it, its h if known, and an entry that will be popped soon.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(T, Option<u32>, Option<T>)> {
        let Bucket { entries, head, h, chunks, .. } =
            &mut self.buckets[*self.non_empty.last()? as usize];
        let (entry, upcoming) = if self.priority.tie_break == TieBreak::Oldest {
            *head += 1;
            (entries[*head - 1], entries.get(*head + 2 * LOOKAHEAD))
        } else if self.priority.tie_break == TieBreak::LatestSiblings {
            // The search goes on to the entry's successors, and seldom comes back.
            (entries.pop()?, None)
        } else {
            (entries.pop()?, entries.get(entries.len().wrapping_sub(LOOKAHEAD)))
        };
        let upcoming = upcoming.copied();
        self.sibling_count = 0;
        if entries.is_empty() && self.priority.tie_break == TieBreak::Alphabetical {
            chunks.refill(entries);
        }
        if *head == entries.len() {
            *head = 0;
            entries.clear();
            if entries.capacity() > MAX_IDLE_CAPACITY {
                self.bytes -= std::mem::take(entries).capacity() * size_of::<T>();
            }
            self.non_empty.pop();
        }
        Some((entry, *h, upcoming))
    }

    #[inline(always)]
    pub(crate) fn lowest_f(&self) -> Option<Score> {
        Some(self.buckets[*self.non_empty.last()? as usize].rank.f)
    }

    /// All entries, best first, each with its h if known and its f.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (T, Option<u32>, Score)> {
        let is_queue = self.priority.tie_break == TieBreak::Oldest;
        self.non_empty.iter().rev().flat_map(move |&number| {
            let Bucket { entries, head, h, rank, chunks } = &self.buckets[number as usize];
            let last = entries.len() - 1;
            let front = (*head..=last)
                .map(move |index| entries[if is_queue { index } else { last - index }]);
            front.chain(chunks.in_order()).map(|entry| (entry, *h, rank.f))
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        let chunk_bytes = |&number: &u32| self.buckets[number as usize].chunks.bytes();
        self.bytes + self.non_empty.iter().map(chunk_bytes).sum::<usize>()
    }

    #[inline(always)]
    fn bucket_for(&mut self, g: u32, h: u32) -> u32 {
        let g = g & self.g_mask;
        match self.by_g_and_h.get(g as usize).and_then(|row| row.get(h as usize)) {
            Some(&number) if number != NO_BUCKET => number,
            _ => self.assign_bucket(g, h),
        }
    }

    #[inline(always)]
    fn insert_in_order(&mut self, number: u32) {
        let rank = |number: u32| self.buckets[number as usize].rank;
        let is_worse = |&other: &u32| rank(other) > rank(number);
        if self.non_empty.last().is_none_or(is_worse) {
            self.non_empty.push(number);
        } else {
            self.non_empty.insert(self.non_empty.partition_point(is_worse), number);
        }
    }

    /// Finds or creates the bucket for `g` and `h`, and caches its number.
    #[cold]
    fn assign_bucket(&mut self, g: u32, h: u32) -> u32 {
        let tie = if self.priority.tie_break == TieBreak::LowestH { h } else { 0 };
        let rank = Rank { f: self.priority.formula.f(g, h), tie };
        let number = *self.by_rank.entry(rank).or_insert_with(|| {
            self.bytes += 2 * size_of::<(Bucket<T>, Rank)>();
            self.buckets.push(Bucket {
                rank,
                h: Some(h),
                entries: Vec::new(),
                head: 0,
                chunks: Chunks::new(),
            });
            self.buckets.len() as u32 - 1
        });
        self.buckets[number as usize].h.take_if(|known| *known != h);

        let (g, h) = (g as usize, h as usize);
        self.by_g_and_h.resize(self.by_g_and_h.len().max(g + 1), Vec::new());
        let row = &mut self.by_g_and_h[g];
        let before = row.capacity();
        row.resize(row.len().max(h + 1), NO_BUCKET);
        self.bytes += (row.capacity() - before) * size_of::<u32>();
        row[h] = number;
        number
    }
}

/// Reserves more capacity, and returns the number of bytes added.
#[cold]
fn grow<T>(items: &mut Vec<T>) -> usize {
    let before = items.capacity();
    items.reserve_exact(before / 2 + 16);
    (items.capacity() - before) * size_of::<T>()
}
