//! A hash table from a 64-bit state to a 16-bit note, at 11 bytes a slot.
//!
//! It grows by splitting one segment of 2 MiB at a time (extendible hashing). Doubling one large
//! table would hold both copies at once, and keep the search from its checkpoints for seconds.

use bytemuck::{Pod, Zeroable};

use crate::search::hardware::{HUGE_PAGE, Pages, prefetch};

const LINE_SLOTS: usize = 6;
const FIRST_LINES: usize = 128;
const SEGMENT_LINES: usize = HUGE_PAGE / size_of::<Line>();

/// One cache line. A full line overflows into the next.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line {
    /// 0, which is no state, in the slots past `used`.
    states: [u64; LINE_SLOTS],
    notes: [u16; LINE_SLOTS],
    used: u32,
}

impl Line {
    /// Compares every slot, since stopping at the match would be a branch that cannot be predicted.
    #[inline(always)]
    fn position(&self, state: u64) -> Option<usize> {
        let mut matches = 0u32;
        for (place, &held) in self.states.iter().enumerate() {
            matches |= u32::from(held == state) << place;
        }
        (matches != 0).then(|| matches.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn push(&mut self, state: u64, note: u16) {
        self.states[self.used as usize] = state;
        self.notes[self.used as usize] = note;
        self.used += 1;
    }
}

struct Segment {
    lines: Pages<Line>,
    /// How many more states it takes before it is three quarters full.
    room: usize,
    /// How many bits of the prefix all its states share.
    depth: u32,
}

impl Segment {
    fn new(lines: Pages<Line>, depth: u32) -> Self {
        Self { room: lines.len() * LINE_SLOTS * 3 / 4, lines, depth }
    }
}

#[derive(Clone, Copy)]
pub struct Slot {
    segment: usize,
    line: usize,
    place: Option<usize>,
}

pub struct PackedStore {
    /// The segment for each prefix. Its length is a power of two.
    directory: Vec<u32>,
    segments: Vec<Segment>,
    /// The pages that the last split emptied.
    spare: Option<Pages<Line>>,
}

/// The low half picks the line, and the high half, the prefix, picks the segment.
#[inline(always)]
fn hash(state: u64) -> u64 {
    let product = u128::from(state) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
fn prefix(hash: u64) -> usize {
    (hash >> 32) as usize
}

impl PackedStore {
    pub fn new() -> Self {
        let first = Segment::new(Pages::zeroed(FIRST_LINES), 0);
        Self { directory: vec![0], segments: vec![first], spare: None }
    }

    #[inline(always)]
    fn segment_of(&self, hash: u64) -> usize {
        self.directory[prefix(hash) & (self.directory.len() - 1)] as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, state: u64) {
        let hash = hash(state);
        let lines = &*self.segments[self.segment_of(hash)].lines;
        prefetch(&lines[hash as usize & (lines.len() - 1)]);
    }

    #[inline(always)]
    pub fn find(&self, state: u64) -> (Slot, Option<u16>) {
        let hash = hash(state);
        let segment = self.segment_of(hash);
        let lines = &*self.segments[segment].lines;
        let mut index = hash as usize;
        loop {
            index &= lines.len() - 1;
            let line = &lines[index];
            let place = line.position(state);
            if place.is_some() || (line.used as usize) < LINE_SLOTS {
                return (
                    Slot { segment, line: index, place },
                    place.map(|place| line.notes[place]),
                );
            }
            index += 1;
        }
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, state: u64, note: u16) {
        let segment = &mut self.segments[slot.segment];
        let line = &mut segment.lines[slot.line];
        if let Some(place) = slot.place {
            line.notes[place] = note;
            return;
        }
        line.push(state, note);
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

    #[cold]
    fn grow(&mut self, index: usize) {
        let Segment { ref lines, depth, .. } = self.segments[index];
        if lines.len() < SEGMENT_LINES {
            let larger = Segment::new(Pages::zeroed(lines.len() * 4), depth);
            let old = std::mem::replace(&mut self.segments[index], larger);
            return share_out(&old.lines, [&mut self.segments[index]], |_| 0);
        }

        if self.directory.len() == 1 << depth {
            self.directory.extend_from_within(..);
        }
        for (prefix, segment) in self.directory.iter_mut().enumerate() {
            if *segment as usize == index && prefix >> depth & 1 == 1 {
                *segment = self.segments.len() as u32;
            }
        }
        let mut reused = self.spare.take().unwrap_or_else(|| Pages::zeroed(SEGMENT_LINES));
        reused.fill(Line::zeroed());
        let mut high = Segment::new(Pages::zeroed(SEGMENT_LINES), depth + 1);
        let old = std::mem::replace(&mut self.segments[index], Segment::new(reused, depth + 1));
        share_out(&old.lines, [&mut self.segments[index], &mut high], |hash| {
            prefix(hash) >> depth & 1
        });
        self.segments.push(high);
        self.spare = Some(old.lines);
    }
}

/// Copies each state of `old` to the segment that `choose` picks by its hash.
fn share_out<const N: usize>(
    old: &[Line],
    segments: [&mut Segment; N],
    choose: impl Fn(u64) -> usize,
) {
    let mut targets = segments.map(|segment| (&mut *segment.lines, &mut segment.room));
    for line in old {
        for (&state, &note) in line.states.iter().zip(&line.notes).take(line.used as usize) {
            let hash = hash(state);
            let (lines, room) = &mut targets[choose(hash)];
            let mut index = hash as usize & (lines.len() - 1);
            while lines[index].used as usize == LINE_SLOTS {
                index = (index + 1) & (lines.len() - 1);
            }
            lines[index].push(state, note);
            **room -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PackedStore;

    #[test]
    fn every_note_survives_growth_and_splits() {
        let state = |number: u64| number * 0x0101_0101 + 1;
        let mut store = PackedStore::new();
        for number in 0..700_000 {
            let (slot, note) = store.find(state(number));
            assert_eq!(note, None);
            store.set(slot, state(number), number as u16);
        }
        assert!(store.segments.len() > 4);
        assert!((0..700_000).all(|number| store.find(state(number)).1 == Some(number as u16)));
    }
}
