//! OPEN for plain A* with a consistent h: a circular bucket queue, as in Dial's algorithm.
//!
//! f never falls and one move raises it by little, so all of OPEN fits in 64 buckets that each hold
//! a narrow range of f. A bucket is sorted only when it becomes the lowest, so the order is exact
//! and most pushes take constant time.

use std::cmp::Reverse;

use crate::grid::cell::Cell;

const BUCKETS: usize = u64::BITS as usize;
/// A bucket keeps room for this many entries from one search to the next.
const KEPT_ENTRIES: usize = 1024;

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub f: u64,
    pub h: u64,
    pub cell: Cell,
    /// The cell's index in the map's arrays.
    pub index: u32,
}

impl Entry {
    /// Orders entries by f and then by h. The lowest key is taken first.
    #[inline(always)]
    fn key(&self) -> u128 {
        u128::from(self.f) << 64 | u128::from(self.h)
    }
}

pub(crate) struct BucketRing {
    /// The lowest bucket is sorted with its best entry last. The others are in the order of their
    /// pushes.
    buckets: Box<[Vec<Entry>; BUCKETS]>,
    /// A bit for each bucket that may have entries.
    occupied: u64,
    lowest: usize,
    /// An entry's bucket is `f >> shift`, modulo the number of buckets.
    shift: u32,
}

impl BucketRing {
    /// No move may raise f by more than `max_rise`.
    pub(crate) fn new(max_rise: u64) -> Self {
        let shift = max_rise.div_ceil(BUCKETS as u64 - 2).next_power_of_two().ilog2();
        Self { buckets: Box::new([const { Vec::new() }; _]), occupied: 0, lowest: 0, shift }
    }

    /// Empties the ring for a search whose first node has this f.
    pub(crate) fn reset(&mut self, f: u64) {
        self.buckets.iter_mut().for_each(Vec::clear);
        self.occupied = 0;
        self.lowest = (f >> self.shift) as usize % BUCKETS;
    }

    /// Frees the large buckets, before the ring is kept for another search.
    pub(crate) fn shrunk(mut self) -> Self {
        for bucket in self.buckets.iter_mut().filter(|bucket| bucket.capacity() > KEPT_ENTRIES) {
            *bucket = Vec::new();
        }
        self
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, entry: Entry) {
        let place = (entry.f >> self.shift) as usize % BUCKETS;
        self.occupied |= 1 << place;
        let bucket = &mut self.buckets[place];
        let is_misplaced =
            place == self.lowest && bucket.last().is_some_and(|last| last.key() < entry.key());
        bucket.push(entry);
        if is_misplaced {
            move_last_into_order(bucket);
        }
    }

    /// Takes the best live entry, and drops the stale ones before it. An entry is stale once its
    /// cell has a cheaper path.
    #[inline(always)]
    pub(crate) fn pop(&mut self, is_live: impl Fn(&Entry) -> bool) -> Option<Entry> {
        loop {
            match self.buckets[self.lowest % BUCKETS].pop() {
                Some(entry) if is_live(&entry) => return Some(entry),
                Some(_) => {}
                None => self.advance(&is_live)?,
            }
        }
    }

    /// All of OPEN, best first.
    pub(crate) fn in_order(&self, is_live: impl Fn(&Entry) -> bool) -> impl Iterator<Item = Entry> {
        let buckets = (self.lowest..self.lowest + BUCKETS).flat_map(|place| {
            let mut bucket = self.buckets[place % BUCKETS].clone();
            bucket.sort_by_key(|entry| Reverse(entry.key()));
            bucket.into_iter().rev()
        });
        buckets.filter(is_live)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.buckets.iter().map(Vec::capacity).sum::<usize>() * size_of::<Entry>()
    }

    /// Moves on to the next bucket that has entries, drops its stale ones and sorts it. Returns
    /// `None` if the ring is empty.
    #[inline(never)]
    fn advance(&mut self, is_live: &impl Fn(&Entry) -> bool) -> Option<()> {
        self.occupied &= !(1 << self.lowest);
        let ahead = std::num::NonZero::new(self.occupied.rotate_right(self.lowest as u32))?;
        self.lowest = (self.lowest + ahead.trailing_zeros() as usize) % BUCKETS;
        let (bucket, mut kept) = (&mut self.buckets[self.lowest], 0);
        // Branchless filter: many entries are stale, in no pattern, so a branch would be
        // mispredicted.
        for index in 0..bucket.len() {
            let entry = bucket[index];
            bucket[kept] = entry;
            kept += usize::from(is_live(&entry));
        }
        bucket.truncate(kept);
        bucket.sort_by_key(|entry| Reverse(entry.key()));
        Some(())
    }
}

/// One step of insertion sort.
#[inline(never)]
fn move_last_into_order(bucket: &mut [Entry]) {
    let (mut index, entry) = (bucket.len() - 1, bucket[bucket.len() - 1]);
    while index > 0 && bucket[index - 1].key() < entry.key() {
        bucket[index] = bucket[index - 1];
        index -= 1;
    }
    bucket[index] = entry;
}
