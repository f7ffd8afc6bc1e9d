//! A hash table from a key of one word to a small value. An absent key has a value of all zeros.
//!
//! It grows by splitting one segment of 2 MiB at a time (extendible hashing). Doubling one large
//! table would hold both copies at once, and delay the search's checkpoints for seconds.

use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use crate::search::hardware::{HUGE_PAGE, Pages, prefetch};
use crate::search::problem::Scalar;

const INITIAL_LINES: usize = 128;
const SEGMENT_LINES: usize = HUGE_PAGE / size_of::<Line>();
/// Before a segment is split, the directory is doubled until the segment has this many entries.
const MIN_DIRECTORY_ENTRIES: usize = 16;

/// No key may be 0, which marks an empty slot.
pub trait Key: Scalar + Pod {
    /// The low half of the hash picks the line, and the high half the segment.
    fn hash(self) -> u64;
}

impl Key for u64 {
    #[inline(always)]
    fn hash(self) -> u64 {
        let product = u128::from(self) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    }
}

impl Key for u128 {
    #[inline(always)]
    fn hash(self) -> u64 {
        Key::hash(self as u64 ^ Key::hash((self >> 64) as u64))
    }
}

const LINE_BYTES: usize = 64;

/// One cache line: an array of keys, and then an array of their values. The slots are filled in
/// order, and a full line overflows into the next.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u8; LINE_BYTES]);

struct Segment {
    lines: Pages<Line>,
    /// How many more keys fit before the segment must grow.
    room: usize,
}

/// Where a key is stored, or would be inserted.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    segment: usize,
    line: usize,
    place: usize,
}

pub(crate) struct PackedStore<K, V> {
    /// Divides the hashes into equal ranges, and gives the segment of each. A segment's ranges are
    /// adjacent.
    directory: Vec<u32>,
    segments: Vec<Segment>,
    /// The pages that the last split emptied, kept for the next split.
    spare: Option<Pages<Line>>,
    max_load_percent: usize,
    types: PhantomData<(K, V)>,
}

#[inline(always)]
fn directory_index(hash: u64, count: usize) -> usize {
    (((hash >> 32) * count as u64) >> 32) as usize
}

impl<K: Key, V: Pod> PackedStore<K, V> {
    /// The number of keys in a line.
    const SLOTS: usize = LINE_BYTES / (size_of::<K>() + size_of::<V>());

    /// A higher load saves memory, at the price of longer probes.
    pub(crate) fn new(max_load_percent: usize) -> Self {
        let (directory, segments) = (vec![0], Vec::new());
        let mut store =
            Self { directory, segments, spare: None, max_load_percent, types: PhantomData };
        store.segments.push(store.segment(Pages::zeroed(INITIAL_LINES)));
        store
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: K) {
        let hash = Key::hash(key);
        let lines = &*self.segments[self.segment_of(hash)].lines;
        prefetch(&lines[hash as usize & (lines.len() - 1)]);
    }

    #[inline(always)]
    pub(crate) fn find(&self, key: K) -> (Slot, &V) {
        let hash = Key::hash(key);
        let segment = self.segment_of(hash);
        let lines = &*self.segments[segment].lines;
        let (line, place) = Self::probe(lines, key, hash);
        let (_, values) = Self::slots(&lines[line]);
        (Slot { segment, line, place }, &values[place])
    }

    /// Changes the value of `key`, which is inserted if it is absent.
    #[inline(always)]
    pub(crate) fn update(&mut self, slot: Slot, key: K, change: impl FnOnce(&mut V)) {
        let segment = &mut self.segments[slot.segment];
        let (keys, values) = Self::slots_mut(&mut segment.lines[slot.line]);
        change(&mut values[slot.place]);
        segment.room -= usize::from(std::mem::replace(&mut keys[slot.place], key) != key);
        if segment.room == 0 {
            self.grow(slot.segment);
        }
    }

    /// Includes the spare pages and the next segment.
    pub(crate) fn bytes(&self) -> usize {
        let segment = size_of_val(&*self.segments[0].lines);
        self.segments.len() * segment + 2 * (2 * segment).min(HUGE_PAGE)
    }

    fn segment(&self, lines: Pages<Line>) -> Segment {
        Segment { room: lines.len() * Self::SLOTS * self.max_load_percent / 100, lines }
    }

    #[inline(always)]
    fn segment_of(&self, hash: u64) -> usize {
        self.directory[directory_index(hash, self.directory.len())] as usize
    }

    /// The line and the place that have `key`, or else those of the first empty slot.
    #[inline(always)]
    fn probe(lines: &[Line], key: K, hash: u64) -> (usize, usize) {
        let mut index = hash as usize;
        loop {
            index &= lines.len() - 1;
            let (keys, _) = Self::slots(&lines[index]);
            // Every slot is compared, since stopping at the match would mispredict a branch.
            let mut matches = 0u32;
            for (place, &held) in keys.iter().enumerate() {
                matches |= u32::from((held == key) | (held == K::zeroed())) << place;
            }
            if matches != 0 {
                return (index, matches.trailing_zeros() as usize);
            }
            index += 1;
        }
    }

    /// Inserts a key that is known to be absent.
    #[inline(always)]
    fn append(lines: &mut [Line], entry: (K, V), hash: u64) {
        for index in hash as u32 as usize.. {
            let (keys, values) = Self::slots_mut(&mut lines[index & (lines.len() - 1)]);
            let place = Self::used(keys);
            if place < Self::SLOTS {
                return (keys[place], values[place]) = entry;
            }
        }
    }

    #[inline(always)]
    fn used(keys: &[K]) -> usize {
        keys.iter().map(|&key| usize::from(key != K::zeroed())).sum()
    }

    #[inline(always)]
    fn slots(line: &Line) -> (&[K], &[V]) {
        let (keys, values) = line.0.split_at(Self::SLOTS * size_of::<K>());
        (bytemuck::cast_slice(keys), bytemuck::cast_slice(&values[..Self::SLOTS * size_of::<V>()]))
    }

    #[inline(always)]
    fn slots_mut(line: &mut Line) -> (&mut [K], &mut [V]) {
        let (keys, values) = line.0.split_at_mut(Self::SLOTS * size_of::<K>());
        let values = &mut values[..Self::SLOTS * size_of::<V>()];
        (bytemuck::cast_slice_mut(keys), bytemuck::cast_slice_mut(values))
    }

    /// Enlarges a full segment or, once it has the size of a huge page, splits it in two.
    #[cold]
    fn grow(&mut self, index: usize) {
        let length = self.segments[index].lines.len();
        if length < SEGMENT_LINES {
            let larger = self.segment(Pages::zeroed(length * 4));
            let old = std::mem::replace(&mut self.segments[index], larger);
            return Self::rehash(&old.lines, [&mut self.segments[index]], |_| 0);
        }

        let is_own = |segment: &&u32| **segment as usize == index;
        while self.directory.iter().filter(is_own).count() < MIN_DIRECTORY_ENTRIES {
            self.directory = self.directory.iter().flat_map(|&segment| [segment; 2]).collect();
        }
        let directory_size = self.directory.len();
        let first = self.directory.iter().take_while(|segment| !is_own(segment)).count();
        let end = first + self.directory[first..].iter().take_while(is_own).count();
        // Later segments get up to twice the share of earlier ones, so they split in turn, as in
        // spiral hashing. If all split together, the table would be over half empty afterwards.
        let middle = (((directory_size + first) * (directory_size + end)) as f64).sqrt().round()
            as usize
            - directory_size;
        self.directory[middle..end].fill(self.segments.len() as u32);

        let mut reused = self.spare.take().unwrap_or_else(|| Pages::zeroed(SEGMENT_LINES));
        reused.fill(Line::zeroed());
        let (low, mut high) = (self.segment(reused), self.segment(Pages::zeroed(SEGMENT_LINES)));
        let old = std::mem::replace(&mut self.segments[index], low);
        let halves = [&mut self.segments[index], &mut high];
        Self::rehash(&old.lines, halves, |hash| {
            usize::from(directory_index(hash, directory_size) >= middle)
        });
        self.segments.push(high);
        self.spare = Some(old.lines);
    }

    /// Copies each key of `old` to the segment that `choose` picks by its hash.
    fn rehash<const COUNT: usize>(
        old: &[Line],
        segments: [&mut Segment; COUNT],
        choose: impl Fn(u64) -> usize,
    ) {
        let mut targets = segments.map(|segment| (&mut *segment.lines, &mut segment.room));
        for line in old {
            let (keys, values) = Self::slots(line);
            for (&key, &value) in keys.iter().zip(values).take(Self::used(keys)) {
                let hash = Key::hash(key);
                let (lines, room) = &mut targets[choose(hash)];
                Self::append(lines, (key, value), hash);
                **room -= 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Key, PackedStore};

    fn fill<K: Key>(state: impl Fn(u32) -> K) {
        let mut store = PackedStore::new(75);
        for number in 0..700_000 {
            let (slot, value) = store.find(state(number));
            assert_eq!(*value, 0);
            store.update(slot, state(number), |value: &mut u32| *value = number);
        }
        assert!(store.segments.len() > 4);
        for number in 0..700_000 {
            let (_, value) = store.find(state(number));
            assert_eq!(*value, number);
        }
    }

    #[test]
    fn every_value_survives_growth_and_splits() {
        fill(|number| u64::from(number) * 0x0101_0101 + 1);
        fill(|number| u128::from(number) << 54 | 1);
    }
}
