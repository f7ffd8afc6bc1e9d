//! A hash table from a state of one word to a small note.
//!
//! It grows by splitting one segment of 2 MiB at a time (extendible hashing). Doubling one large
//! table would hold both copies at once, and keep the search from its checkpoints for seconds.

use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use crate::search::hardware::{HUGE_PAGE, Pages, prefetch};
use crate::search::problem::Scalar;

const FIRST_LINES: usize = 128;
const SEGMENT_LINES: usize = HUGE_PAGE / size_of::<Line>();
/// Of a segment that is split.
const MIN_PARTS: usize = 16;

/// A packed state. None is 0.
pub trait Key: Scalar + Pod {
    const MAX_LOAD_PERCENT: usize;

    /// The low half picks the line, and the high half the segment.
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
    /// Its slots are dear, so longer probes are the better price.
    const MAX_LOAD_PERCENT: usize = 90;

    #[inline(always)]
    fn hash(self) -> u64 {
        Key::hash(self as u64 ^ Key::hash((self >> 64) as u64))
    }
}

const LINE_BYTES: usize = 60;

/// One cache line: the states, which are 0 where unused, their notes, and how many there are. A full
/// line overflows into the next.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line {
    bytes: [u8; LINE_BYTES],
    used: u32,
}

struct Segment {
    lines: Pages<Line>,
    /// How many more states it takes before it must grow.
    room: usize,
}

#[derive(Clone, Copy)]
pub struct Slot {
    segment: usize,
    line: usize,
    place: Option<usize>,
}

pub struct PackedStore<K, N> {
    /// The segment for each of some equal parts of the hashes. A segment's parts are adjacent.
    directory: Vec<u32>,
    segments: Vec<Segment>,
    /// The pages that the last split emptied.
    spare: Option<Pages<Line>>,
    types: PhantomData<(K, N)>,
}

#[inline(always)]
fn part(hash: u64, count: usize) -> usize {
    (((hash >> 32) * count as u64) >> 32) as usize
}

impl<K: Key, N: Pod> PackedStore<K, N> {
    /// In a line.
    const SLOTS: usize = LINE_BYTES / (size_of::<K>() + size_of::<N>());

    pub fn new() -> Self {
        let segments = vec![Self::segment(Pages::zeroed(FIRST_LINES))];
        Self { directory: vec![0], segments, spare: None, types: PhantomData }
    }

    #[inline(always)]
    pub fn prefetch(&self, state: K) {
        let hash = Key::hash(state);
        let lines = &*self.segments[self.segment_of(hash)].lines;
        prefetch(&lines[hash as usize & (lines.len() - 1)]);
    }

    #[inline(always)]
    pub fn find(&self, state: K) -> (Slot, Option<N>) {
        let hash = Key::hash(state);
        let segment = self.segment_of(hash);
        let lines = &*self.segments[segment].lines;
        let mut index = hash as usize;
        loop {
            index &= lines.len() - 1;
            let (states, notes) = Self::slots(&lines[index]);
            // Every slot is compared, since stopping at the match is a branch that cannot be predicted.
            let mut matches = 0u32;
            for (place, &held) in states.iter().enumerate() {
                matches |= u32::from(held == state) << place;
            }
            let place = (matches != 0).then(|| matches.trailing_zeros() as usize);
            if place.is_some() || (lines[index].used as usize) < Self::SLOTS {
                return (Slot { segment, line: index, place }, place.map(|place| notes[place]));
            }
            index += 1;
        }
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, state: K, note: N) {
        let segment = &mut self.segments[slot.segment];
        let line = &mut segment.lines[slot.line];
        if let Some(place) = slot.place {
            Self::slots_mut(line).1[place] = note;
            return;
        }
        Self::push(line, state, note);
        segment.room -= 1;
        if segment.room == 0 {
            self.grow(slot.segment);
        }
    }

    /// Includes the spare pages and the next segment.
    pub fn bytes(&self) -> usize {
        let segment = size_of_val(&*self.segments[0].lines);
        self.segments.len() * segment + 2 * (2 * segment).min(HUGE_PAGE)
    }

    fn segment(lines: Pages<Line>) -> Segment {
        Segment { room: lines.len() * Self::SLOTS * K::MAX_LOAD_PERCENT / 100, lines }
    }

    #[inline(always)]
    fn segment_of(&self, hash: u64) -> usize {
        self.directory[part(hash, self.directory.len())] as usize
    }

    #[inline(always)]
    fn slots(line: &Line) -> (&[K], &[N]) {
        let (states, notes) = line.bytes.split_at(Self::SLOTS * size_of::<K>());
        (bytemuck::cast_slice(states), bytemuck::cast_slice(notes))
    }

    #[inline(always)]
    fn slots_mut(line: &mut Line) -> (&mut [K], &mut [N]) {
        let (states, notes) = line.bytes.split_at_mut(Self::SLOTS * size_of::<K>());
        (bytemuck::cast_slice_mut(states), bytemuck::cast_slice_mut(notes))
    }

    #[inline(always)]
    fn push(line: &mut Line, state: K, note: N) {
        let place = line.used as usize;
        let (states, notes) = Self::slots_mut(line);
        (states[place], notes[place]) = (state, note);
        line.used += 1;
    }

    #[cold]
    fn grow(&mut self, index: usize) {
        let length = self.segments[index].lines.len();
        if length < SEGMENT_LINES {
            let larger = Self::segment(Pages::zeroed(length * 4));
            let old = std::mem::replace(&mut self.segments[index], larger);
            return Self::share_out(&old.lines, [&mut self.segments[index]], |_| 0);
        }

        let is_own = |segment: &&u32| **segment as usize == index;
        while self.directory.iter().filter(is_own).count() < MIN_PARTS {
            self.directory = self.directory.iter().flat_map(|&segment| [segment; 2]).collect();
        }
        let parts = self.directory.len();
        let first = self.directory.iter().take_while(|it| !is_own(it)).count();
        let end = first + self.directory[first..].iter().take_while(is_own).count();
        // Later segments get up to twice the share of earlier ones, so they split in turn, as in
        // spiral hashing. If all split together, the table would be over half empty afterwards.
        let middle = (((parts + first) * (parts + end)) as f64).sqrt().round() as usize - parts;
        self.directory[middle..end].fill(self.segments.len() as u32);

        let mut reused = self.spare.take().unwrap_or_else(|| Pages::zeroed(SEGMENT_LINES));
        reused.fill(Line::zeroed());
        let mut high = Self::segment(Pages::zeroed(SEGMENT_LINES));
        let old = std::mem::replace(&mut self.segments[index], Self::segment(reused));
        let halves = [&mut self.segments[index], &mut high];
        Self::share_out(&old.lines, halves, |hash| usize::from(part(hash, parts) >= middle));
        self.segments.push(high);
        self.spare = Some(old.lines);
    }

    /// Copies each state of `old` to the segment that `choose` picks by its hash.
    fn share_out<const COUNT: usize>(
        old: &[Line],
        segments: [&mut Segment; COUNT],
        choose: impl Fn(u64) -> usize,
    ) {
        let mut targets = segments.map(|segment| (&mut *segment.lines, &mut segment.room));
        for line in old {
            let (states, notes) = Self::slots(line);
            for (&state, &note) in states.iter().zip(notes).take(line.used as usize) {
                let hash = Key::hash(state);
                let (lines, room) = &mut targets[choose(hash)];
                let mut index = hash as usize & (lines.len() - 1);
                while lines[index].used as usize == Self::SLOTS {
                    index = (index + 1) & (lines.len() - 1);
                }
                Self::push(&mut lines[index], state, note);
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
            let (slot, note) = store.find(state(number));
            assert_eq!(note, None);
            store.set(slot, state(number), number);
        }
        assert!(store.segments.len() > 4);
        assert!((0..700_000).all(|number| store.find(state(number)).1 == Some(number)));
    }

    #[test]
    fn every_note_survives_growth_and_splits() {
        fill(|number| u64::from(number) * 0x0101_0101 + 1);
        fill(|number| u128::from(number) << 54 | 1);
    }
}
