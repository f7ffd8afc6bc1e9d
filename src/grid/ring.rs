//! OPEN for plain A* with a consistent h, as a ring of buckets that each hold a narrow range of f.
//! Only the lowest bucket is sorted, so the order is exact and a push takes constant time.

use std::cmp::Reverse;

use super::cell::Cell;

const BUCKETS: usize = 512;
/// A bucket keeps room for this many entries from one search to the next.
const KEPT_ENTRIES: usize = 256;

/// From the top: the part of f that the bucket does not give, h in 64 bits, and the cell.
#[derive(Clone, Copy)]
struct Entry(u128);

impl Entry {
    /// The lower goes first.
    #[inline(always)]
    fn key(self) -> u128 {
        self.0 >> Cell::BITS
    }
}

#[derive(Clone, Copy)]
pub struct Item {
    pub cell: Cell,
    pub g: u64,
    pub h: u64,
}

pub struct Ring {
    /// The best entry of the lowest is its last. In the others the newest is.
    buckets: Box<[Vec<Entry>; BUCKETS]>,
    occupied: [u64; BUCKETS / 64],
    /// The f of the lowest bucket, without its last `shift` bits.
    level: u64,
    shift: u32,
}

impl Ring {
    /// No move raises f by more than `rise`, which is below 2^48.
    pub fn new(rise: u64) -> Self {
        let width = rise.div_ceil(BUCKETS as u64 - 2).next_power_of_two();
        let buckets = Box::new([const { Vec::new() }; BUCKETS]);
        Self { buckets, occupied: [0; _], level: 0, shift: width.ilog2() }
    }

    /// Empties it for a search whose first node has this f.
    pub fn begin(&mut self, f: u64) {
        while let Some(place) = self.next_occupied(0) {
            self.buckets[place].clear();
            self.occupied[place / 64] &= !(1 << (place % 64));
        }
        self.level = f >> self.shift;
    }

    pub fn shrink(&mut self) {
        for bucket in self.buckets.iter_mut().filter(|it| it.capacity() > KEPT_ENTRIES) {
            *bucket = Vec::new();
        }
    }

    #[inline(always)]
    pub fn push(&mut self, Item { cell, g, h }: Item) {
        let (level, rest) = ((g + h) >> self.shift, (g + h) & ((1 << self.shift) - 1));
        let entry =
            Entry((u128::from(rest) << 64 | u128::from(h)) << Cell::BITS | u128::from(cell.0));
        let place = level as usize % BUCKETS;
        self.occupied[place / 64] |= 1 << (place % 64);
        let bucket = &mut self.buckets[place];
        bucket.push(entry);
        if level == self.level {
            let mut at = bucket.len() - 1;
            while at > 0 && bucket[at - 1].key() < entry.key() {
                bucket.swap(at - 1, at);
                at -= 1;
            }
        }
    }

    /// An item is stale once its cell has a cheaper path.
    #[inline(always)]
    pub fn pop(&mut self, is_live: impl Fn(Item) -> bool) -> Option<Item> {
        loop {
            match self.buckets[self.level as usize % BUCKETS].pop() {
                Some(entry) => {
                    let item = unpack(entry, self.level << self.shift);
                    if is_live(item) {
                        return Some(item);
                    }
                }
                None => self.advance(&is_live)?,
            }
        }
    }

    /// All of OPEN, best first.
    pub fn in_order(&self, is_live: impl Fn(Item) -> bool) -> impl Iterator<Item = Item> {
        let buckets = (self.level..self.level + BUCKETS as u64).flat_map(|level| {
            let mut bucket = self.buckets[level as usize % BUCKETS].clone();
            bucket.sort_by_key(|it| Reverse(it.key()));
            let base = level << self.shift;
            bucket.into_iter().rev().map(move |entry| unpack(entry, base))
        });
        buckets.filter(move |&item| is_live(item))
    }

    pub fn bytes(&self) -> usize {
        self.buckets.iter().map(Vec::capacity).sum::<usize>() * size_of::<Entry>()
    }

    /// To the next bucket that has entries, if there is one.
    #[inline(never)]
    fn advance(&mut self, is_live: &impl Fn(Item) -> bool) -> Option<()> {
        let from = self.level as usize % BUCKETS;
        self.occupied[from / 64] &= !(1 << (from % 64));
        let place = self.next_occupied(from).or_else(|| self.next_occupied(0))?;
        self.level += (place.wrapping_sub(from) % BUCKETS) as u64;
        let (bucket, base, mut kept) = (&mut self.buckets[place], self.level << self.shift, 0);
        // Half are stale, in no pattern, so a branch would be mispredicted.
        for at in 0..bucket.len() {
            bucket[kept] = bucket[at];
            kept += usize::from(is_live(unpack(bucket[at], base)));
        }
        bucket.truncate(kept);
        bucket.sort_by_key(|it| Reverse(it.key()));
        Some(())
    }

    #[inline(always)]
    fn next_occupied(&self, from: usize) -> Option<usize> {
        (from / 64..BUCKETS / 64).find_map(|word| {
            let bits = self.occupied[word] & (u64::MAX << from.saturating_sub(64 * word));
            (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize)
        })
    }
}

/// `base` is the lowest f of its bucket.
#[inline(always)]
fn unpack(entry: Entry, base: u64) -> Item {
    let (f, h) = (base + (entry.key() >> 64) as u64, entry.key() as u64);
    Item { cell: Cell(entry.0 as u32 & ((1 << Cell::BITS) - 1)), g: f - h, h }
}
