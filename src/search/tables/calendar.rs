//! OPEN for costs that fit in 64 bits: a calendar queue (Brown 1988).
//!
//! A ring of buckets covers the values of f just above the lowest, a narrow range each. A bucket is
//! sorted only when its turn comes, so most entries are added and taken in constant time. An entry
//! that fits in no bucket goes to a binary heap, so the order is exact for any costs and any h.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use crate::search::priority::{Formula, Priority, TieBreak};

const ITEM_BITS: u32 = 27;

/// An entry is inserted into the sorted bucket if at most this many entries must move for it.
const MAX_SHIFTED: usize = 16;

/// The empty buckets together keep room for at most this many entries.
const KEPT_ENTRIES: usize = 32_768;

/// Entries are ordered by their fields, and the lowest is taken first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Entry {
    pub f: u64,
    /// The first key of the tie-break.
    tie: u64,
    /// The last key, which is the entry's age or its complement, and below that the item.
    age_and_item: u64,
}

impl Entry {
    #[inline(always)]
    pub(crate) fn item(self) -> u32 {
        self.age_and_item as u32 % (1 << ITEM_BITS)
    }

    /// A subtraction with borrow compares all three fields without a branch.
    #[inline(always)]
    fn precedes(&self, other: &Self) -> bool {
        let borrow = self.age_and_item < other.age_and_item;
        let (_, borrow) = self.tie.borrowing_sub(other.tie, borrow);
        let (_, borrow) = self.f.borrowing_sub(other.f, borrow);
        borrow
    }
}

impl Ord for Entry {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        match self.precedes(other) {
            true => Ordering::Less,
            false if self == other => Ordering::Equal,
            false => Ordering::Greater,
        }
    }
}

impl PartialOrd for Entry {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// An item is a number below 2^27 that has the state, and `BUCKETS` is a multiple of 64, up to 1,024.
///
/// Deletion is lazy: a state that gets a cheaper path is pushed again. The newer entry has the lower
/// f, so the older one comes up only when the state is no longer on OPEN.
pub(crate) struct CalendarQueue<const BUCKETS: usize> {
    priority: Priority,
    /// All ones if f includes h, and otherwise 0.
    h_mask: u64,
    /// Likewise if h breaks ties.
    tie_mask: u64,
    /// The age of the next entry, and what is added to it for each entry. Both are shifted past
    /// the item.
    age: u64,
    age_step: u64,
    /// An entry's bucket is `f >> shift`, modulo the number of buckets.
    shift: u32,
    /// `f >> shift` for the bucket whose turn it is.
    turn: u64,
    /// The entries of that bucket, sorted with the best last.
    current: Vec<Entry>,
    buckets: Box<[Vec<Entry>; BUCKETS]>,
    /// A bit for each bucket that has entries.
    occupied: [u64; 16],
    others: BinaryHeap<Reverse<Entry>>,
    /// The number of entries, stale ones included.
    length: usize,
    /// The entries that were pushed before the last reset.
    earlier_pushes: usize,
}

impl<const BUCKETS: usize> Default for CalendarQueue<BUCKETS> {
    fn default() -> Self {
        Self {
            priority: Priority::PLAIN_A_STAR,
            h_mask: 0,
            tie_mask: 0,
            age: 0,
            age_step: 1 << ITEM_BITS,
            earlier_pushes: 0,
            shift: 0,
            turn: 0,
            current: Vec::new(),
            buckets: Box::new([const { Vec::new() }; _]),
            occupied: [0; _],
            others: BinaryHeap::new(),
            length: 0,
        }
    }
}

impl<const BUCKETS: usize> CalendarQueue<BUCKETS> {
    pub(crate) fn suits(priority: Priority) -> bool {
        matches!(priority.formula, Formula::A_STAR | Formula::G_ALONE)
    }

    /// Empties the queue for a search in which few moves raise f by more than `rise`.
    pub(crate) fn reset(&mut self, priority: Priority, rise: u64) {
        self.earlier_pushes += self.push_count();
        while let Some(turn) = self.next_turn() {
            self.begin_turn(turn);
        }
        self.current.clear();
        self.others = BinaryHeap::new();
        self.priority = priority;
        self.h_mask = if priority.formula == Formula::A_STAR { u64::MAX } else { 0 };
        self.tie_mask = if priority.tie_break == TieBreak::LowestH { u64::MAX } else { 0 };
        (self.age, self.age_step) = match priority.tie_break {
            TieBreak::LowestH | TieBreak::Newest => (!0 << ITEM_BITS, !0 << ITEM_BITS),
            _ => (0, 1 << ITEM_BITS),
        };
        self.shift = rise.div_ceil(BUCKETS as u64 - 2).next_power_of_two().ilog2();
        self.length = 0;
        self.turn = 0;
    }

    pub(crate) fn priority(&self) -> Priority {
        self.priority
    }

    /// Numbers the entries from 1, in the order of their pushes.
    #[inline(always)]
    pub(crate) fn number_of(&self, entry: Entry) -> u32 {
        let age = (entry.age_and_item >> ITEM_BITS) as u32;
        if self.is_newest_first() { age.wrapping_neg() } else { age.wrapping_add(1) }
    }

    /// Whether f includes h.
    #[inline(always)]
    pub(crate) fn has_h(&self) -> bool {
        self.h_mask != 0
    }

    /// `alphabetical_key` must differ from state to state. It is called only for that tie-break.
    #[inline(always)]
    pub(crate) fn push(&mut self, item: u32, g: u64, h: u64, alphabetical_key: impl Fn() -> u64) {
        let is_alphabetical = self.priority.tie_break == TieBreak::Alphabetical;
        let tie = if is_alphabetical { alphabetical_key() } else { h & self.tie_mask };
        let entry =
            Entry { f: g + (h & self.h_mask), tie, age_and_item: self.age | u64::from(item) };
        self.age = self.age.wrapping_add(self.age_step);
        self.insert(entry);
    }

    /// Adds an entry, or puts one back that was taken.
    #[inline(always)]
    pub(crate) fn insert(&mut self, entry: Entry) {
        self.length += 1;
        let turn = entry.f >> self.shift;
        if turn.wrapping_sub(self.turn + 1) < BUCKETS as u64 - 1 {
            let place = turn as usize % BUCKETS;
            self.occupied[place / 64] |= 1 << (place % 64);
            self.buckets[place].push(entry);
        } else if turn <= self.turn && self.current.last().is_none_or(|best| entry.precedes(best)) {
            self.current.push(entry);
        } else {
            self.insert_out_of_order(entry);
        }
    }

    /// Takes the best entry whose item `is_open`, and drops the stale ones before it.
    #[inline(always)]
    pub(crate) fn pop(&mut self, is_open: impl Fn(u32) -> bool) -> Option<Entry> {
        loop {
            let entry = match (self.current.last(), self.others.peek()) {
                (Some(best), Some(Reverse(other))) if other.precedes(best) => self.pop_other()?,
                (Some(_), _) => self.current.pop()?,
                (None, _) => {
                    self.advance(&is_open)?;
                    continue;
                }
            };
            self.length -= 1;
            if is_open(entry.item()) {
                return Some(entry);
            }
        }
    }

    /// The first `count` entries that are live, best first.
    pub(crate) fn best(&mut self, count: usize, is_live: impl Fn(&Entry) -> bool) -> Vec<Entry> {
        let mut best =
            Vec::from_iter(self.current.iter().rev().copied().filter(&is_live).take(count));
        // Each bucket's entries all precede those of the next, so the later ones need no look.
        for bucket in self.buckets_in_order() {
            if best.len() >= count {
                break;
            }
            best.extend(bucket.iter().copied().filter(&is_live));
        }
        let heap_length = self.others.len();
        let others = std::iter::from_fn(|| self.pop_other()).filter(&is_live);
        let others = Vec::from_iter(others.take(count));
        self.others.extend(others.iter().copied().map(Reverse));
        self.length -= heap_length - self.others.len();
        best.extend(others);
        if best.len() > count {
            best.select_nth_unstable(count);
            best.truncate(count);
        }
        best.sort_unstable();
        best
    }

    /// The position among the live entries, counted from 1, of the one that was pushed last.
    pub(crate) fn position_of_newest(&self, is_live: impl Fn(&Entry) -> bool) -> usize {
        let entries = || {
            let others = self.others.iter().map(|Reverse(entry)| entry);
            self.current.iter().chain(self.buckets_in_order().flatten()).chain(others)
        };
        let age = self.age.wrapping_sub(self.age_step) >> ITEM_BITS;
        let own = entries().find(|entry| entry.age_and_item >> ITEM_BITS == age);
        let own = own.expect("the newest entry is on OPEN");
        1 + entries().filter(|entry| entry.precedes(own) && is_live(entry)).count()
    }

    /// The number of entries, stale ones included.
    pub(crate) fn len(&self) -> usize {
        self.length
    }

    /// The memory that this search needs. It does not depend on what earlier ones have left.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.buckets) + 3 * self.length * size_of::<Entry>()
    }

    /// About the memory that the queue holds now, with the room that its empty buckets keep.
    pub(crate) fn held_bytes(&self) -> usize {
        let kept = (4 * (self.earlier_pushes + self.push_count())).min(KEPT_ENTRIES);
        self.bytes()
            + (kept + self.current.capacity() + self.others.capacity()) * size_of::<Entry>()
    }

    fn push_count(&self) -> usize {
        let age = if self.is_newest_first() { !self.age } else { self.age };
        (age >> ITEM_BITS) as usize
    }

    #[inline(always)]
    fn is_newest_first(&self) -> bool {
        self.age_step != 1 << ITEM_BITS
    }

    fn buckets_in_order(&self) -> impl Iterator<Item = &Vec<Entry>> {
        let turns = std::iter::successors(self.next_turn(), |&turn| self.turn_after(turn));
        turns.map(|turn| &self.buckets[turn as usize % BUCKETS])
    }

    #[inline(never)]
    fn pop_other(&mut self) -> Option<Entry> {
        self.others.pop().map(|Reverse(entry)| entry)
    }

    #[inline(never)]
    fn insert_out_of_order(&mut self, entry: Entry) {
        let deepest = self.current.len().checked_sub(MAX_SHIFTED + 1);
        if entry.f >> self.shift > self.turn
            || deepest.is_some_and(|deepest| self.current[deepest].precedes(&entry))
        {
            return self.others.push(Reverse(entry));
        }
        self.current.push(entry);
        move_last_into_order(&mut self.current);
    }

    /// Refills `current` from the next bucket or from the heap, whichever comes first. Returns
    /// `None` if the queue is empty.
    #[inline(always)]
    fn advance(&mut self, is_open: &impl Fn(u32) -> bool) -> Option<()> {
        let other_turn = self.others.peek().map(|Reverse(other)| other.f >> self.shift);
        let Some(turn) =
            self.next_turn().filter(|&turn| other_turn.is_none_or(|other| turn <= other))
        else {
            self.turn = self.turn.max(other_turn?);
            let other = self.pop_other()?;
            self.current.push(other);
            return Some(());
        };
        self.begin_turn(turn);
        if self.current.len() > 1 {
            let is_newest_first = self.is_newest_first();
            self.length -= drop_stale_and_sort(&mut self.current, is_newest_first, is_open);
        }
        Some(())
    }

    #[inline(always)]
    fn next_turn(&self) -> Option<u64> {
        self.turn_after(self.turn)
    }

    /// The first turn after this one whose bucket has entries.
    #[inline(always)]
    fn turn_after(&self, earlier: u64) -> Option<u64> {
        let (mut turn, end) = (earlier + 1, self.turn + BUCKETS as u64);
        while turn < end {
            match self.occupied[turn as usize % BUCKETS / 64] >> (turn % 64) {
                0 => turn += 64 - turn % 64,
                bits => {
                    return Some(turn + u64::from(bits.trailing_zeros()))
                        .filter(|&turn| turn < end);
                }
            }
        }
        None
    }

    /// Replaces the entries of `current` with those of a bucket.
    #[inline(always)]
    fn begin_turn(&mut self, turn: u64) {
        let place = turn as usize % BUCKETS;
        self.turn = turn;
        self.occupied[place / 64] &= !(1 << (place % 64));
        self.current.clear();
        if self.current.capacity() > KEPT_ENTRIES / BUCKETS {
            self.current = Vec::new();
        }
        std::mem::swap(&mut self.current, &mut self.buckets[place]);
    }
}

/// Drops the stale entries, and sorts the rest with the best last. Returns how many it dropped.
#[inline(never)]
fn drop_stale_and_sort(
    entries: &mut Vec<Entry>,
    is_newest_first: bool,
    is_open: &impl Fn(u32) -> bool,
) -> usize {
    let (count, mut kept) = (entries.len(), 0);
    // Many entries are stale, in no pattern, so a branch would be mispredicted.
    for index in 0..count {
        let entry = entries[index];
        entries[kept] = entry;
        kept += usize::from(is_open(entry.item()));
    }
    entries.truncate(kept);
    if !is_newest_first {
        entries.reverse();
    }
    // The entries were in the order of their age, and a stable sort keeps that among equals.
    entries.sort_by_key(|entry| Reverse(u128::from(entry.f) << 64 | u128::from(entry.tie)));
    count - kept
}

/// One step of insertion sort.
fn move_last_into_order(entries: &mut [Entry]) {
    let (mut index, entry) = (entries.len() - 1, entries[entries.len() - 1]);
    while index > 0 && entries[index - 1].precedes(&entry) {
        entries[index] = entries[index - 1];
        index -= 1;
    }
    entries[index] = entry;
}
