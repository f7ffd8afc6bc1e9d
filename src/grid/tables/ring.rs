//! OPEN for plain A* with a consistent h, as a ring of buckets that each hold a narrow range of f.
//! Only the lowest bucket is sorted, so the order is exact and most pushes take constant time.

use std::cmp::Reverse;

use crate::grid::cell::Cell;

const BUCKETS: usize = u64::BITS as usize;
/// A bucket keeps room for this many entries from one search to the next.
const KEPT_ENTRIES: usize = 1024;

#[derive(Clone, Copy)]
pub struct Entry {
    pub f: u64,
    pub h: u64,
    pub cell: Cell,
    /// The cell's, in the map's arrays.
    pub index: u32,
}

impl Entry {
    /// The lower goes first.
    #[inline(always)]
    fn key(&self) -> u128 {
        u128::from(self.f) << 64 | u128::from(self.h)
    }
}

pub struct Ring {
    /// The best entry of the lowest is its last. In the others the newest is.
    buckets: Box<[Vec<Entry>; BUCKETS]>,
    /// A bit for each bucket that may have entries.
    occupied: u64,
    lowest: usize,
    /// The bits of f that are the same throughout a bucket begin here.
    shift: u32,
}

impl Ring {
    /// No move raises f by more than `rise`.
    pub fn new(rise: u64) -> Self {
        let shift = rise.div_ceil(BUCKETS as u64 - 2).next_power_of_two().ilog2();
        Self { buckets: Box::new([const { Vec::new() }; _]), occupied: 0, lowest: 0, shift }
    }

    /// Empties it for a search whose first node has this f.
    pub fn begin(&mut self, f: u64) {
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.occupied, self.lowest) = (0, (f >> self.shift) as usize % BUCKETS);
    }

    pub fn shrunk(mut self) -> Self {
        for bucket in self.buckets.iter_mut().filter(|it| it.capacity() > KEPT_ENTRIES) {
            *bucket = Vec::new();
        }
        self
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        let place = (entry.f >> self.shift) as usize % BUCKETS;
        self.occupied |= 1 << place;
        let bucket = &mut self.buckets[place];
        let is_misplaced =
            place == self.lowest && bucket.last().is_some_and(|it| it.key() < entry.key());
        bucket.push(entry);
        if is_misplaced {
            move_last_into_order(bucket);
        }
    }

    /// An entry is stale once its cell has a cheaper path.
    #[inline(always)]
    pub fn pop(&mut self, is_live: impl Fn(&Entry) -> bool) -> Option<Entry> {
        loop {
            match self.buckets[self.lowest % BUCKETS].pop() {
                Some(entry) if is_live(&entry) => return Some(entry),
                Some(_) => {}
                None => self.advance(&is_live)?,
            }
        }
    }

    /// All of OPEN, best first.
    pub fn in_order(&self, is_live: impl Fn(&Entry) -> bool) -> impl Iterator<Item = Entry> {
        let buckets = (self.lowest..self.lowest + BUCKETS).flat_map(|place| {
            let mut bucket = self.buckets[place % BUCKETS].clone();
            bucket.sort_by_key(|it| Reverse(it.key()));
            bucket.into_iter().rev()
        });
        buckets.filter(is_live)
    }

    pub fn bytes(&self) -> usize {
        self.buckets.iter().map(Vec::capacity).sum::<usize>() * size_of::<Entry>()
    }

    /// To the next bucket that has entries, if there is one.
    #[inline(never)]
    fn advance(&mut self, is_live: &impl Fn(&Entry) -> bool) -> Option<()> {
        self.occupied &= !(1 << self.lowest);
        let ahead = std::num::NonZero::new(self.occupied.rotate_right(self.lowest as u32))?;
        self.lowest = (self.lowest + ahead.trailing_zeros() as usize) % BUCKETS;
        let (bucket, mut kept) = (&mut self.buckets[self.lowest], 0);
        // Many are stale, in no pattern, so a branch would be mispredicted.
        for at in 0..bucket.len() {
            let entry = bucket[at];
            bucket[kept] = entry;
            kept += usize::from(is_live(&entry));
        }
        bucket.truncate(kept);
        bucket.sort_by_key(|it| Reverse(it.key()));
        Some(())
    }
}

#[inline(never)]
fn move_last_into_order(bucket: &mut [Entry]) {
    let (mut at, entry) = (bucket.len() - 1, bucket[bucket.len() - 1]);
    while at > 0 && bucket[at - 1].key() < entry.key() {
        bucket[at] = bucket[at - 1];
        at -= 1;
    }
    bucket[at] = entry;
}
