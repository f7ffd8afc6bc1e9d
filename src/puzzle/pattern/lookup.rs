//! Reads h from the pattern databases for one goal.
//!
//! A table holds only one bit of each value. So the start's values are found by walking down to the
//! goal, and every later board's follow from its parent's. A move has two halves,
//! [`Lookup::begin_move`] and [`PendingPosition::finish`], so that other work can be done while its
//! table entries are prefetched.

use std::array::from_fn;

use super::index::{self, CellSet, FACTORIALS, Group, INDEX, Index};
use super::{Patterns, QUARTER, groups};
use crate::puzzle::board::{Board, Direction};
use crate::puzzle::fifteen::SHAPE;
use crate::puzzle::heuristic::Cells;
use crate::puzzle::packed::{pack, slide};
use crate::search::hardware::prefetch;

/// A board with the state of its four table look-ups: the bottom and top groups of the board
/// itself, then those of its reflection. Each look-up has a 16-bit lane in `occupied`, `ranks` and
/// `values`.
#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(C)]
pub(crate) struct Position {
    pub tiles: u64,
    occupied: u64,
    ranks: u64,
    values: u64,
}

impl Position {
    /// The larger of the two views' sums.
    #[inline(always)]
    pub(crate) fn h(&self) -> u32 {
        let sums = self.values + (self.values >> 16);
        (sums as u16).max((sums >> 32) as u16).into()
    }
}

/// A table entry that has been prefetched but not read.
#[derive(Clone, Copy)]
struct Entry<'a> {
    word: &'a u64,
    bit: u8,
    /// The first bit of the group's lane in a [`Position`].
    shift: u8,
}

/// A position after a move, whose two changed values have yet to be read from the tables.
#[derive(Clone, Copy)]
pub(crate) struct PendingPosition<'a> {
    position: Position,
    entries: [Entry<'a>; 2],
}

impl PendingPosition<'_> {
    /// A filler for arrays.
    pub(crate) const NONE: Self = Self {
        position: Position { tiles: 0, occupied: 0, ranks: 0, values: 0 },
        entries: [Entry { word: &0, bit: 0, shift: 0 }; 2],
    };

    #[inline(always)]
    pub(crate) fn finish(&self) -> Position {
        let mut position = self.position;
        for &Entry { word, bit, shift } in &self.entries {
            // The value has risen or fallen by 1, and those two results differ in the stored bit.
            let higher = (position.values >> shift) + 1;
            let is_lower = (higher >> 1 ^ word >> bit) & 1;
            position.values = position.values + (1 << shift) - ((2 * is_lower) << shift);
        }
        position
    }
}

/// Maps the real board to the flipped, and perhaps reflected, board that the tables are built for.
struct View {
    /// Indexed by the real cell: the cell in this view.
    cells: [u8; 16],
    /// Indexed by the real tile: its group (0 for the bottom, 1 for the top), and its number in the
    /// group.
    members: [(u8, u8); 16],
    /// Indexed by two real tiles: what the rank gains when the first moves from before the second
    /// to after it.
    rank_changes: [[i32; 16]; 16],
    /// Indexed by the blank's cell and the direction: the real cells that the sliding tile passes
    /// in this view's row-by-row order, and 1 if it moves forwards or -1 if back. A move along a
    /// row passes no tile, so its three cells are all the blank's.
    crossings: [[([u8; 3], i8); 4]; 16],
}

impl View {
    fn new(goal: &Board, reflected: bool) -> Self {
        let blank = goal.blank();
        let flip = |line: usize, blank_line: usize| if blank_line >= 2 { 3 - line } else { line };
        let cells: [usize; 16] = from_fn(|cell| {
            let (row, column) = (flip(cell / 4, blank / 4), flip(cell % 4, blank % 4));
            if reflected { 4 * column + row } else { 4 * row + column }
        });
        let homes = goal.places();
        let members: [(u8, u8); 16] = from_fn(|tile| match cells[homes[tile]] {
            home @ 8.. => (0, home as u8 - 8),
            home => (1, home as u8 - u8::from(home > cells[blank])),
        });
        let rank_change = |tile: usize, other: usize| {
            let ((group, number), (other_group, other_number)) = (members[tile], members[other]);
            let term = FACTORIALS[usize::from(number.max(other_number))] as i32;
            let counts = other != 0 && group == other_group;
            i32::from(counts) * term * other_number.cmp(&number) as i32
        };
        let real =
            |seen| cells.iter().position(|&cell| cell == seen).expect("a view has every cell");
        let crossing = |blank: usize, direction: usize| {
            let from = SHAPE.neighbour(blank, Direction::ALL[direction]).unwrap_or(blank);
            let (from, to) = (cells[from], cells[blank]);
            let passed =
                |step| if from.abs_diff(to) == 4 { real(from.min(to) + 1 + step) } else { blank };
            (from_fn(|step| passed(step) as u8), to.cmp(&from) as i8)
        };
        Self {
            cells: cells.map(|cell| cell as u8),
            members,
            rank_changes: from_fn(|tile| from_fn(|other| rank_change(tile, other))),
            crossings: from_fn(|blank| from_fn(|direction| crossing(blank, direction))),
        }
    }
}

#[derive(Clone, Copy)]
struct Table<'a> {
    group: Group,
    bits: &'a [u64],
    block_words: usize,
}

impl Table<'_> {
    /// The full value of an entry. The table holds only one bit of it, so this counts the steps
    /// down to the goal.
    fn value(&self, mut occupied: CellSet, mut blank: usize, mut order: Vec<u8>) -> u64 {
        let modulo_four = |occupied, blank, order: &[u8]| {
            let bit = INDEX.block(occupied, blank) * self.block_words * 64 + index::rank(order);
            let parity = index::parity(occupied) ^ index::parity(self.group.home);
            2 * (self.bits[bit / 64] >> (bit % 64) & 1) as usize + parity
        };
        for value in 0.. {
            let lower = (modulo_four(occupied, blank, &order) + 3) % 4;
            let step_down =
                self.group.blocks()[INDEX.block(occupied, blank)].slides().find(|slide| {
                    index::shift(&mut order, slide.place_before, slide.place_after);
                    let is_down = modulo_four(slide.occupied, slide.from, &order) == lower;
                    if !is_down {
                        index::shift(&mut order, slide.place_after, slide.place_before);
                    }
                    is_down
                });
            let Some(slide) = step_down else { return value };
            (occupied, blank) = (slide.occupied, slide.from);
        }
        unreachable!("every entry leads to the goal")
    }
}

/// The pattern databases, prepared for one goal.
pub(crate) struct Lookup<'a> {
    views: [View; 2],
    tables: [Table<'a>; 4],
    index: &'static Index,
}

impl<'a> Lookup<'a> {
    pub(crate) fn new(patterns: &'a Patterns, goal: &Board) -> Self {
        let views = [false, true].map(|reflected| View::new(goal, reflected));
        let tables = from_fn(|lane| {
            let blank = usize::from(views[lane / 2].cells[goal.blank()]);
            let top = QUARTER
                .iter()
                .position(|&cell| cell == blank)
                .expect("a view has the goal's blank in the top left quarter");
            let table = if lane % 2 == 0 { 0 } else { 1 + top };
            let group = groups()[table];
            Table { group, bits: &patterns.tables[table], block_words: group.block_words() }
        });
        Self { views, tables, index: &INDEX }
    }

    /// Looks a board up from scratch, which is far slower than following a move.
    pub(crate) fn position(&self, board: &Board) -> Position {
        let mut position = Position { tiles: pack(board), ..Position::default() };
        for (lane, table) in self.tables.iter().enumerate() {
            let view = &self.views[lane / 2];
            let mut tiles = Vec::new();
            for (&cell, &tile) in view.cells.iter().zip(&board.tiles) {
                let (group, number) = view.members[usize::from(tile)];
                if tile != 0 && usize::from(group) == lane % 2 {
                    tiles.push((cell, number));
                }
            }
            tiles.sort_unstable();
            let occupied = tiles.iter().fold(0, |cells: CellSet, (cell, _)| cells | 1 << cell);
            let order: Vec<u8> = tiles.iter().map(|&(_, number)| number).collect();
            position.occupied |= u64::from(occupied) << (16 * lane);
            position.ranks |= (index::rank(&order) as u64) << (16 * lane);
            let blank = view.cells[board.blank()].into();
            position.values |= table.value(occupied, blank, order) << (16 * lane);
        }
        position
    }

    /// Moves the blank from `blank` to `target`, and prefetches the two entries that change.
    #[inline(always)]
    pub(crate) fn begin_move(
        &self,
        before: &Position,
        (blank, target): (usize, usize),
        direction: Direction,
    ) -> PendingPosition<'a> {
        let (blank, target) = (blank % 16, target % 16);
        let tile = usize::from(before.tiles.tile(target));
        let mut position = Position { tiles: slide(before.tiles, target, blank), ..*before };
        let mut entries = PendingPosition::NONE.entries;
        for (number, view) in self.views.iter().enumerate() {
            let (group, _) = view.members[tile];
            let lane = 2 * number + usize::from(group & 1);
            let shift = 16 * lane;
            let (passed, sign) = view.crossings[blank][direction as usize];
            let gain =
                |cell: u8| view.rank_changes[tile][usize::from(before.tiles.tile(cell.into()))];
            let change = (gain(passed[0]) + gain(passed[1]) + gain(passed[2])) * i32::from(sign);
            position.ranks = position.ranks.wrapping_add_signed(i64::from(change) << shift);
            position.occupied ^= (1 << view.cells[blank] | 1 << view.cells[target]) << shift;

            let table = &self.tables[lane];
            let block =
                self.index.block((position.occupied >> shift) as u16, view.cells[target].into());
            let rank = usize::from((position.ranks >> shift) as u16);
            let word = &table.bits[block * table.block_words + rank / 64];
            prefetch(word);
            entries[number] = Entry { word, bit: (rank % 64) as u8, shift: shift as u8 };
        }
        PendingPosition { position, entries }
    }
}
