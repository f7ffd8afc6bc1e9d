//! The change that a move makes in a packed board's linear-conflict heuristic, by table look-up and
//! without branches.
//!
//! A line (a row or a column) is encoded as a number with one digit for each cell: 0 for a tile
//! that belongs in another line, or else one more than the tile's goal position in this line. That
//! number indexes a table of what the line adds to h.

use std::array::from_fn;
use std::sync::LazyLock;

use super::board::Board;
use super::heuristic::tiles_out_of_order;
use super::packed::{SLOTS, Word, tile_at};

const MAX_SIDE: usize = 5;
const BASE: usize = MAX_SIDE + 1;
/// A power of two above every line's number.
const NUMBERS: usize = BASE.pow(MAX_SIDE as u32).next_power_of_two();

/// What each line adds to h.
static COSTS: LazyLock<[u8; NUMBERS]> = LazyLock::new(|| {
    from_fn(|number| {
        let digits = (0..MAX_SIDE as u32).map(|place| number / BASE.pow(place) % BASE);
        2 * tiles_out_of_order(digits.map(|digit| 1 << digit >> 1)) as u8
    })
});

/// A cell of a line: the bit at which it begins, and what each tile on it adds to the line's number.
#[derive(Clone, Copy, Default)]
struct Digit {
    bit: u8,
    values: [i16; SLOTS],
}

/// Where a cell lies in its row or in its column.
#[derive(Clone, Copy)]
struct Place {
    /// An index into [`Conflicts::lines`].
    line: usize,
    position: usize,
}

/// The tables for one goal.
pub(crate) struct Conflicts {
    /// The rows, then from index [`MAX_SIDE`] on the columns.
    lines: [[Digit; MAX_SIDE]; 16],
    /// Each cell's place in its row, and in its column.
    places: Vec<[Place; 2]>,
    side: usize,
    costs: &'static [u8; NUMBERS],
}

/// The only line whose conflicts a slide can change, and what the slide adds to that line's number.
#[derive(Clone, Copy, Default)]
struct LineChange {
    line: u8,
    gain: i16,
}

/// The effect of one move of the blank, indexed by the tile that slides.
#[derive(Default)]
pub(crate) struct ConflictChanges([LineChange; SLOTS]);

impl Conflicts {
    /// Returns `None` if the board has a side longer than [`MAX_SIDE`].
    pub(crate) fn new<W: Word>(goal: &Board) -> Option<Self> {
        let shape = goal.shape;
        let side = Some(shape.width.max(shape.height)).filter(|&side| side <= MAX_SIDE)?;
        let places = Vec::from_iter((0..shape.cells()).map(|cell| {
            let (row, column) = (shape.row(cell), shape.column(cell));
            [
                Place { line: row, position: column },
                Place { line: MAX_SIDE + column, position: row },
            ]
        }));
        let mut lines = [[Digit::default(); MAX_SIDE]; 16];
        for (cell, &cell_places) in places.iter().enumerate() {
            for Place { line, position } in cell_places {
                let digit = &mut lines[line][position];
                digit.bit = (W::CELL_BITS * cell) as u8;
                for (&tile, homes) in goal.tiles.iter().zip(&places).filter(|&(&tile, _)| tile != 0)
                {
                    if let Some(home) = homes.iter().find(|home| home.line == line) {
                        let value = (home.position + 1) * BASE.pow(position as u32);
                        digit.values[usize::from(tile)] = value as i16;
                    }
                }
            }
        }
        Some(Self { lines, places, side, costs: &COSTS })
    }

    /// The effect of a slide between these cells. The tile passes no other in the line that it
    /// moves along, so only the lines that it leaves and enters matter.
    pub(crate) fn changes(&self, from: usize, to: usize) -> ConflictChanges {
        let axis = usize::from(self.places[from][0].line == self.places[to][0].line);
        let (left, entered) = (self.places[from][axis], self.places[to][axis]);
        let values = |place: Place| &self.lines[place.line][place.position].values;
        ConflictChanges(from_fn(|tile| match values(left)[tile] {
            0 => LineChange { line: entered.line as u8, gain: values(entered)[tile] },
            value => LineChange { line: left.line as u8, gain: -value },
        }))
    }

    /// What the slide of `tile` from the board `before` adds to the conflict part of h.
    #[inline(always)]
    pub(crate) fn h_change<W: Word>(
        &self,
        before: W,
        changes: &ConflictChanges,
        tile: usize,
    ) -> i32 {
        let LineChange { line, gain } = changes.0[tile];
        let value = |digit: &Digit| digit.values[usize::from(tile_at(before, digit.bit.into()))];
        let line = &self.lines[usize::from(line) % 16];
        let mut number: i16 = line[..4].iter().map(value).sum();
        if self.side == MAX_SIDE {
            number += value(&line[4]);
        }
        let cost = |number: i16| i32::from(self.costs[number as usize % NUMBERS]);
        cost(number + gain) - cost(number)
    }
}
