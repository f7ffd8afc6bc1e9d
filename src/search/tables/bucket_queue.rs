//! OPEN for small whole values: a bucket for each priority, in which only age orders the nodes.

use std::collections::BTreeMap;

use crate::search::decimal::Decimal;
use crate::search::priority::{Priority, Score, TieBreak};

/// How far ahead in a bucket [`BucketQueue::pop`] looks.
const LOOKAHEAD: usize = 2;
/// A bucket of more entries is freed when it runs empty. Smaller ones are refilled all the time.
const MAX_IDLE_CAPACITY: usize = 1024;
const NO_BUCKET: u32 = u32::MAX;

/// f, and h where that breaks ties.
type Rank = (Score, u32);

struct Bucket<T> {
    rank: Rank,
    /// That of every entry, unless they differ.
    h: Option<u32>,
    entries: Vec<T>,
    /// The entries before this one have been taken, where the oldest goes first.
    head: usize,
}

pub struct BucketQueue<T> {
    pub priority: Priority,
    buckets: Vec<Bucket<T>>,
    by_rank: BTreeMap<Rank, u32>,
    /// By g and h, so that a rank is worked out once.
    by_values: Vec<Vec<u32>>,
    /// 0 if g has no part in f.
    g_mask: u32,
    /// The buckets that hold something, the best last.
    order: Vec<u32>,
    /// How many entries have been added since one was taken.
    family_size: usize,
    bytes: usize,
}

impl<T: Copy> BucketQueue<T> {
    /// The tie-break must not be the alphabetical one.
    pub fn new(priority: Priority) -> Self {
        Self {
            priority,
            buckets: Vec::new(),
            by_rank: BTreeMap::new(),
            by_values: Vec::new(),
            g_mask: if priority.formula.g_weight == Decimal::ZERO { 0 } else { u32::MAX },
            order: Vec::new(),
            family_size: 0,
            bytes: 0,
        }
    }

    /// Returns whether it is now the best.
    #[inline(always)]
    pub fn push(&mut self, entry: T, g: u32, h: u32) -> bool {
        let g = g & self.g_mask;
        let number = match self.by_values.get(g as usize).and_then(|row| row.get(h as usize)) {
            Some(&number) if number != NO_BUCKET => number,
            _ => self.assign(g, h),
        };
        if self.buckets[number as usize].entries.is_empty() {
            self.enlist(number);
        }
        let entries = &mut self.buckets[number as usize].entries;
        if entries.len() == entries.capacity() {
            self.bytes += grow(entries);
        }
        entries.push(entry);
        let is_first = match self.priority.tie_break {
            TieBreak::Oldest => entries.len() == 1,
            TieBreak::LatestFamily => {
                // With no f there is one bucket, and the family is at its end.
                let family = entries.len() - 1 - self.family_size;
                entries[family..].rotate_right(1);
                self.family_size += 1;
                self.family_size == 1
            }
            _ => true,
        };
        is_first && self.order.last() == Some(&number)
    }

    /// The best entry with its h if that is known, and one that will soon follow.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(T, Option<u32>, Option<T>)> {
        let Bucket { entries, head, h, .. } = &mut self.buckets[*self.order.last()? as usize];
        let (entry, later) = if self.priority.tie_break == TieBreak::Oldest {
            *head += 1;
            (entries[*head - 1], entries.get(*head + 2 * LOOKAHEAD))
        } else {
            (entries.pop()?, entries.get(entries.len().wrapping_sub(LOOKAHEAD)))
        };
        let later = later.copied();
        self.family_size = 0;
        if *head == entries.len() {
            *head = 0;
            entries.clear();
            if entries.capacity() > MAX_IDLE_CAPACITY {
                self.bytes -= std::mem::take(entries).capacity() * size_of::<T>();
            }
            self.order.pop();
        }
        Some((entry, *h, later))
    }

    /// Best first, each with its h if that is known, and its f.
    pub fn entries(&self) -> impl Iterator<Item = (T, Option<u32>, Score)> {
        let is_queue = self.priority.tie_break == TieBreak::Oldest;
        self.order.iter().rev().flat_map(move |&number| {
            let Bucket { entries, head, h, rank } = &self.buckets[number as usize];
            let last = entries.len() - 1;
            (*head..=last)
                .map(move |at| (entries[if is_queue { at } else { last - at }], *h, rank.0))
        })
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline(always)]
    fn enlist(&mut self, number: u32) {
        let rank = |number: u32| self.buckets[number as usize].rank;
        let is_worse = |&other: &u32| rank(other) > rank(number);
        if self.order.last().is_none_or(is_worse) {
            self.order.push(number);
        } else {
            self.order.insert(self.order.partition_point(is_worse), number);
        }
    }

    #[cold]
    fn assign(&mut self, g: u32, h: u32) -> u32 {
        let tie = if self.priority.tie_break == TieBreak::LowestH { h } else { 0 };
        let rank = (self.priority.formula.f(g, h), tie);
        let number = *self.by_rank.entry(rank).or_insert_with(|| {
            self.bytes += 2 * size_of::<(Bucket<T>, Rank)>();
            self.buckets.push(Bucket { rank, h: Some(h), entries: Vec::new(), head: 0 });
            self.buckets.len() as u32 - 1
        });
        self.buckets[number as usize].h.take_if(|known| *known != h);

        let (g, h) = (g as usize, h as usize);
        self.by_values.resize(self.by_values.len().max(g + 1), Vec::new());
        let row = &mut self.by_values[g];
        let before = row.capacity();
        row.resize(row.len().max(h + 1), NO_BUCKET);
        self.bytes += (row.capacity() - before) * size_of::<u32>();
        row[h] = number;
        number
    }
}

/// Returns the bytes added.
#[cold]
fn grow<T>(items: &mut Vec<T>) -> usize {
    let before = items.capacity();
    items.reserve_exact(before / 2 + 16);
    (items.capacity() - before) * size_of::<T>()
}
