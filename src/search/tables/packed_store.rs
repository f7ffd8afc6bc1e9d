//! A hash table from a state of one word to a small value.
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

/// A state packed into one word. No state may be 0, which marks an empty slot.
pub trait Key: Scalar + Pod {
    const MAX_LOAD_PERCENT: usize;

    /// The low half of the hash picks the line, and the high half the segment.
    fn hash(self) -> u64;
}

impl Key for u64 {
    const MAX_LOAD_PERCENT: usize = 75;

    #[inline(always)]
    fn hash(self) -> u64 {
        let product = u128::from(self) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    }
}

impl Key for u128 {
    /// 16-byte keys: a higher load factor saves memory, at the price of longer probes.
    const MAX_LOAD_PERCENT: usize = 90;

    #[inline(always)]
    fn hash(self) -> u64 {
        Key::hash(self as u64 ^ Key::hash((self >> 64) as u64))
    }
}

const LINE_BYTES: usize = 60;

/// One cache line: an array of states, an array of their values, and the number of slots in use. A
/// full line overflows into the next.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line {
    bytes: [u8; LINE_BYTES],
    used: u32,
}

struct Segment {
    lines: Pages<Line>,
    /// How many more states fit before the segment must grow.
    room: usize,
}

/// Where a state is stored, or would be inserted.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    segment: usize,
    line: usize,
    /// The slot within the line, or `None` if the state is not stored.
    place: Option<usize>,
}

pub(crate) struct PackedStore<K, V> {
    /// Divides the hashes into equal ranges, and gives the segment of each. A segment's ranges are
    /// adjacent.
    directory: Vec<u32>,
    segments: Vec<Segment>,
    /// The pages that the last split emptied, kept for the next split.
    spare: Option<Pages<Line>>,
    types: PhantomData<(K, V)>,
}

#[inline(always)]
fn directory_index(hash: u64, count: usize) -> usize {
    (((hash >> 32) * count as u64) >> 32) as usize
}

impl<K: Key, V: Pod> PackedStore<K, V> {
    /// The number of states in a line.
    const SLOTS: usize = LINE_BYTES / (size_of::<K>() + size_of::<V>());

    pub(crate) fn new() -> Self {
        let segments = vec![Self::segment(Pages::zeroed(INITIAL_LINES))];
        Self { directory: vec![0], segments, spare: None, types: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, state: K) {
        let hash = Key::hash(state);
        let lines = &*self.segments[self.segment_of(hash)].lines;
        prefetch(&lines[hash as usize & (lines.len() - 1)]);
    }

    #[inline(always)]
    pub(crate) fn find(&self, state: K) -> (Slot, Option<V>) {
        let hash = Key::hash(state);
        let segment = self.segment_of(hash);
        let lines = &*self.segments[segment].lines;
        let mut index = hash as usize;
        loop {
            index &= lines.len() - 1;
            let (states, values) = Self::slots(&lines[index]);
            // Every slot is compared, since stopping at the match would mispredict a branch.
            let mut matches = 0u32;
            for (place, &held) in states.iter().enumerate() {
                matches |= u32::from(held == state) << place;
            }
            let place = (matches != 0).then(|| matches.trailing_zeros() as usize);
            if place.is_some() || (lines[index].used as usize) < Self::SLOTS {
                return (Slot { segment, line: index, place }, place.map(|place| values[place]));
            }
            index += 1;
        }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, slot: Slot, state: K, value: V) {
        let segment = &mut self.segments[slot.segment];
        let line = &mut segment.lines[slot.line];
        if let Some(place) = slot.place {
            let (_, values) = Self::slots_mut(line);
            values[place] = value;
            return;
        }
        Self::push(line, state, value);
        segment.room -= 1;
        if segment.room == 0 {
            self.grow(slot.segment);
        }
    }

    /// Includes the spare pages and the next segment.
    pub(crate) fn bytes(&self) -> usize {
        let segment = size_of_val(&*self.segments[0].lines);
        self.segments.len() * segment + 2 * (2 * segment).min(HUGE_PAGE)
    }

    fn segment(lines: Pages<Line>) -> Segment {
        Segment { room: lines.len() * Self::SLOTS * K::MAX_LOAD_PERCENT / 100, lines }
    }

    #[inline(always)]
    fn segment_of(&self, hash: u64) -> usize {
        self.directory[directory_index(hash, self.directory.len())] as usize
    }

    #[inline(always)]
    fn slots(line: &Line) -> (&[K], &[V]) {
        let (states, values) = line.bytes.split_at(Self::SLOTS * size_of::<K>());
        (bytemuck::cast_slice(states), bytemuck::cast_slice(values))
    }

    #[inline(always)]
    fn slots_mut(line: &mut Line) -> (&mut [K], &mut [V]) {
        let (states, values) = line.bytes.split_at_mut(Self::SLOTS * size_of::<K>());
        (bytemuck::cast_slice_mut(states), bytemuck::cast_slice_mut(values))
    }

    #[inline(always)]
    fn push(line: &mut Line, state: K, value: V) {
        let place = line.used as usize;
        let (states, values) = Self::slots_mut(line);
        states[place] = state;
        values[place] = value;
        line.used += 1;
    }

    /// Enlarges a full segment or, once it has the size of a huge page, splits it in two.
    #[cold]
    fn grow(&mut self, index: usize) {
        let length = self.segments[index].lines.len();
        if length < SEGMENT_LINES {
            let larger = Self::segment(Pages::zeroed(length * 4));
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
        let mut high = Self::segment(Pages::zeroed(SEGMENT_LINES));
        let old = std::mem::replace(&mut self.segments[index], Self::segment(reused));
        let halves = [&mut self.segments[index], &mut high];
        Self::rehash(&old.lines, halves, |hash| {
            usize::from(directory_index(hash, directory_size) >= middle)
        });
        self.segments.push(high);
        self.spare = Some(old.lines);
    }

    /// Copies each state of `old` to the segment that `choose` picks by its hash.
    fn rehash<const COUNT: usize>(
        old: &[Line],
        segments: [&mut Segment; COUNT],
        choose: impl Fn(u64) -> usize,
    ) {
        let mut targets = segments.map(|segment| (&mut *segment.lines, &mut segment.room));
        for line in old {
            let (states, values) = Self::slots(line);
            for (&state, &value) in states.iter().zip(values).take(line.used as usize) {
                let hash = Key::hash(state);
                let (lines, room) = &mut targets[choose(hash)];
                let mut index = hash as usize & (lines.len() - 1);
                while lines[index].used as usize == Self::SLOTS {
                    index = (index + 1) & (lines.len() - 1);
                }
                Self::push(&mut lines[index], state, value);
                **room -= 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Key, PackedStore};

    fn fill<K: Key>(state: impl Fn(u32) -> K) {
        let mut store = PackedStore::new();
        for number in 0..700_000 {
            let (slot, value) = store.find(state(number));
            assert_eq!(value, None);
            store.set(slot, state(number), number);
        }
        assert!(store.segments.len() > 4);
        for number in 0..700_000 {
            let (_, value) = store.find(state(number));
            assert_eq!(value, Some(number));
        }
    }

    #[test]
    fn every_value_survives_growth_and_splits() {
        fill(|number| u64::from(number) * 0x0101_0101 + 1);
        fill(|number| u128::from(number) << 54 | 1);
    }
}
