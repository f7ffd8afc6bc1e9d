//! The change that a move makes in a packed board's linear conflicts, by table and with no branch.
//!
//! A row or a column is a number with a digit for each cell: 0 for a tile that belongs in another
//! line, or else one more than its place in this one.

use std::array::from_fn;
use std::sync::LazyLock;

use super::board::Board;
use super::heuristic::surplus;
use super::packed::{SLOTS, Word, tile_at};

const MAX_SIDE: usize = 5;
const BASE: usize = MAX_SIDE + 1;
/// A power of two above every line's number.
const NUMBERS: usize = BASE.pow(MAX_SIDE as u32).next_power_of_two();

/// What each line adds to h.
static COSTS: LazyLock<[u8; NUMBERS]> = LazyLock::new(|| {
    from_fn(|number| {
        let digits = (0..MAX_SIDE as u32).map(|place| number / BASE.pow(place) % BASE);
        2 * surplus(digits.map(|digit| 1 << digit >> 1)) as u8
    })
});

/// A cell of a line: the bit at which it begins, and what each tile on it adds to the line's number.
#[derive(Clone, Copy, Default)]
struct Digit {
    bit: u8,
    values: [i16; SLOTS],
}

pub struct Conflicts {
    /// The rows, then from [`MAX_SIDE`] on the columns.
    lines: [[Digit; MAX_SIDE]; 16],
    /// By cell: its two lines, and its place in each.
    places: Vec<[(usize, usize); 2]>,
    side: usize,
    costs: &'static [u8; NUMBERS],
}

/// Of one move, by the tile that slides: the one line that can change, and what its number gains.
#[derive(Default)]
pub struct ConflictChanges([(u8, i16); SLOTS]);

impl Conflicts {
    /// Nothing if the board has a line that is too long.
    pub fn new<W: Word>(goal: &Board) -> Option<Self> {
        let shape = goal.shape;
        let side = Some(shape.width.max(shape.height)).filter(|&side| side <= MAX_SIDE)?;
        let places = Vec::from_iter((0..shape.cells()).map(|cell| {
            let (row, column) = (shape.row(cell), shape.column(cell));
            [(row, column), (MAX_SIDE + column, row)]
        }));
        let mut lines = [[Digit::default(); MAX_SIDE]; 16];
        for (cell, &(line, place)) in
            places.iter().enumerate().flat_map(|(cell, it)| [cell; 2].into_iter().zip(it))
        {
            let digit = &mut lines[line][place];
            digit.bit = (W::CELL_BITS * cell) as u8;
            for (&tile, homes) in goal.tiles.iter().zip(&places).filter(|it| *it.0 != 0) {
                if let Some((_, home)) = homes.iter().find(|home| home.0 == line) {
                    digit.values[usize::from(tile)] = ((home + 1) * BASE.pow(place as u32)) as i16;
                }
            }
        }
        Some(Self { lines, places, side, costs: &COSTS })
    }

    /// For a tile that slides between these cells. Along its own line it passes no other.
    pub fn changes(&self, from: usize, to: usize) -> ConflictChanges {
        let axis = usize::from(self.places[from][0].0 == self.places[to][0].0);
        let (left, entered) = (self.places[from][axis], self.places[to][axis]);
        ConflictChanges(from_fn(|tile| match self.lines[left.0][left.1].values[tile] {
            0 => (entered.0 as u8, self.lines[entered.0][entered.1].values[tile]),
            value => (left.0 as u8, -value),
        }))
    }

    #[inline(always)]
    pub fn h_change<W: Word>(&self, before: W, changes: &ConflictChanges, tile: usize) -> i32 {
        let (line, gain) = changes.0[tile];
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
