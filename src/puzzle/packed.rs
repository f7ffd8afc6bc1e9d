//! Boards in one word: up to 16 cells at four bits each, or up to 25 at five.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::board::{Board, Direction, Shape, Tile};
use super::heuristic::{Cells, Estimator};
use super::{Puzzle, alphabetical};
use crate::search::problem::{CycleCheck, Move, Node, NodeOf, Problem};
use crate::search::tables::{Key, PackedProblem};

/// The length of a table by cell or by tile. As a power of two it spares bounds checks.
pub const SLOTS: usize = 32;

pub trait Word:
    Key
    + From<Tile>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const CELL_BITS: usize;
    const MAX_CELLS: usize = 8 * size_of::<Self>() / Self::CELL_BITS;
    /// A 1 in every cell.
    const ONES: Self;

    fn low_byte(self) -> u8;
    fn wrapping_sub(self, other: Self) -> Self;
    fn wrapping_mul(self, other: Self) -> Self;
    fn trailing_zeros(self) -> u32;
}

macro_rules! word {
    ($word:ty, $bits:literal) => {
        impl Word for $word {
            const CELL_BITS: usize = $bits;
            const ONES: Self = (Self::MAX >> (Self::BITS % $bits)) / ((1 << $bits) - 1);

            #[inline(always)]
            fn low_byte(self) -> u8 {
                self as u8
            }

            #[inline(always)]
            fn wrapping_sub(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn wrapping_mul(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn trailing_zeros(self) -> u32 {
                self.trailing_zeros()
            }
        }
    };
}

word!(u64, 4);
word!(u128, 5);

impl<W: Word> Cells for W {
    #[inline(always)]
    fn tile(&self, cell: usize) -> Tile {
        tile_at(*self, W::CELL_BITS * cell).into()
    }
}

/// The tile in the cell that begins at this bit.
#[inline(always)]
pub fn tile_at<W: Word>(state: W, bit: usize) -> u8 {
    (state >> (bit % (8 * size_of::<W>()))).low_byte() % (1 << W::CELL_BITS)
}

#[inline(always)]
fn place<W: Word>(tile: Tile, cell: usize) -> W {
    W::from(tile) << (W::CELL_BITS * cell % (8 * size_of::<W>()))
}

pub fn pack<W: Word>(board: &Board) -> W {
    board.tiles.iter().rev().fold(W::from(0), |word, &tile| word << W::CELL_BITS | W::from(tile))
}

pub fn unpack(state: u64, shape: Shape) -> Board {
    Board { shape, tiles: (0..shape.cells()).map(|cell| state.tile(cell)).collect() }
}

/// The first cell that holds 0. Cells past the board do too, but come later.
#[inline(always)]
pub fn blank<W: Word>(state: W) -> usize {
    let zeros = state.wrapping_sub(W::ONES) & !state & (W::ONES << (W::CELL_BITS - 1));
    zeros.trailing_zeros() as usize / W::CELL_BITS % SLOTS
}

/// Slides the tile at `from` to the blank at `to`.
#[inline(always)]
pub fn slide<W: Word>(state: W, from: usize, to: usize) -> W {
    let tile = state.tile(from);
    state ^ place(tile, from) ^ place(tile, to)
}

/// One move of the blank from one cell.
#[derive(Clone, Copy)]
pub struct Exit<W> {
    /// A 1 in each of the two cells.
    cells: W,
    pub via: u8,
    pub target: u8,
    /// Where that cell begins.
    target_bit: u8,
    /// In the sum over tiles, by the tile that slides.
    pub h_change: [i8; SLOTS],
}

impl<W: Word> Exit<W> {
    /// The tile that slides, and the state after.
    #[inline(always)]
    pub fn make(&self, state: W) -> (usize, W) {
        let tile = tile_at(state, self.target_bit.into());
        (tile.into(), state ^ self.cells.wrapping_mul(Tile::from(tile).into()))
    }
}

pub struct PackedPuzzle<W = u64> {
    /// What follows each cell in the board's text.
    separators: Vec<u8>,
    start: W,
    goal: W,
    pub estimator: Estimator,
    /// By cell and tile.
    terms: Vec<[u8; SLOTS]>,
    /// By the blank's cell, in the move order; `exit_counts` says how many are real.
    exits: [[Exit<W>; 4]; SLOTS],
    exit_counts: [u8; SLOTS],
}

impl<W: Word> PackedPuzzle<W> {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (shape, estimator) = (puzzle.start.shape, puzzle.estimator());
        let mut terms = vec![[0; SLOTS]; shape.cells()];
        for (cell, terms) in terms.iter_mut().enumerate() {
            (0..shape.cells())
                .for_each(|tile| terms[tile] = estimator.term(tile as Tile, cell) as u8);
        }
        let exit = |cell: usize, via: u8, target: usize| {
            let change = |tile: usize| terms[cell][tile] as i8 - terms[target][tile] as i8;
            Exit {
                cells: place::<W>(1, cell) | place(1, target),
                via,
                target: target as u8,
                target_bit: (W::CELL_BITS * target) as u8,
                h_change: std::array::from_fn(|tile| change(tile) - change(0)),
            }
        };
        let (mut exits, mut exit_counts) = ([[exit(0, 0, 0); 4]; SLOTS], [0; SLOTS]);
        for cell in 0..shape.cells() {
            for direction in puzzle.move_order {
                let Some(target) = shape.neighbour(cell, direction) else { continue };
                exits[cell][usize::from(exit_counts[cell])..].fill(exit(
                    cell,
                    direction as u8,
                    target,
                ));
                exit_counts[cell] += 1;
            }
        }
        let (start, goal) = (pack(&puzzle.start), pack(&puzzle.goal));
        let separator = |cell| if shape.column(cell + 1) == 0 { b'/' } else { b' ' };
        let separators = (0..shape.cells()).map(separator).collect();
        Self { separators, start, goal, estimator, terms, exits, exit_counts }
    }

    /// In the move order.
    #[inline(always)]
    pub fn exits(&self, blank: usize) -> &[Exit<W>] {
        &self.exits[blank][..usize::from(self.exit_counts[blank])]
    }

    /// Each move from `state` with the state that it leads to, in the move order.
    #[inline(always)]
    pub fn moves(&self, state: W) -> impl Iterator<Item = (Move, W)> {
        self.exits(blank(state)).iter().map(move |exit| (exit.via.into(), exit.make(state).1))
    }
}

impl<W: Word> Problem for PackedPuzzle<W> {
    type State = W;
    type Cost = u32;

    const CYCLE_CHECK: CycleCheck = super::CYCLE_CHECK;

    fn start(&self) -> W {
        self.start
    }

    #[inline]
    fn estimate(&self, state: &W) -> u32 {
        let (mut rest, mut sum) = (*state, 0);
        for terms in &self.terms {
            sum += u32::from(terms[usize::from(rest.tile(0))]);
            rest = rest >> W::CELL_BITS;
        }
        sum + self.estimator.interactions(state)
    }

    #[inline(always)]
    fn is_goal(&self, state: &W) -> bool {
        *state == self.goal
    }

    #[inline(always)]
    fn successors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        let Node { state: before, g, h, .. } = *node;
        let blank = blank(before);
        self.exits(blank).iter().map(move |exit| {
            let (tile, state) = exit.make(before);
            let mut change = i32::from(exit.h_change[tile]);
            if self.estimator.has_interactions() {
                change +=
                    self.estimator.interaction_change((&before, &state), exit.target.into(), blank);
            }
            Node { state, g: g + 1, h: h.wrapping_add_signed(change), via: Some(exit.via.into()) }
        })
    }

    #[inline(always)]
    fn reverse(&self, via: Move) -> Option<Move> {
        Some(Direction::from_number(via).opposite() as Move)
    }

    fn write_state(&self, state: &W, text: &mut String) {
        // The text of `Shape::write`, with no branch on a tile: that was a quarter of a full trace's time.
        let (mut bytes, mut length) = ([0; 128], 0);
        for (cell, &separator) in self.separators.iter().enumerate() {
            let tile = state.tile(cell) as u8;
            bytes[length % 128] = b'0' + tile / 10;
            length += usize::from(tile >= 10);
            (bytes[length % 128], bytes[(length + 1) % 128]) = (b'0' + tile % 10, separator);
            length += 2;
        }
        text.push_str(str::from_utf8(&bytes[..length - 1]).expect("it is ASCII"));
    }

    fn move_name(&self, via: Move) -> &str {
        Direction::from_number(via).letter()
    }

    fn alphabetical(&self, left: &[W], right: &[W]) -> Ordering {
        alphabetical((0..W::MAX_CELLS).map(|cell| (left[0].tile(cell), right[0].tile(cell))))
    }
}

impl<W: Word> PackedProblem for PackedPuzzle<W> {
    fn undo(&self, state: W, via: Move) -> W {
        let back = self.moves(state).find(|&(back, _)| Some(back) == self.reverse(via));
        back.expect("a move can be undone").1
    }

    #[inline(always)]
    fn neighbours(&self, state: W) -> [W; 4] {
        let exits = &self.exits[blank(state)];
        std::array::from_fn(|exit| exits[exit].make(state).1)
    }
}
