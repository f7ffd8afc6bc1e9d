//! Boards of up to 16 cells, at four bits a cell in one word.

use std::cmp::Ordering;

use super::board::{Board, Direction, Shape, Tile};
use super::heuristic::{Cells, Estimator};
use super::{Puzzle, alphabetical};
use crate::search::problem::{CycleCheck, Move, Node, NodeOf, Problem};
use crate::search::tables::PackedProblem;

pub const MAX_CELLS: usize = 16;

impl Cells for u64 {
    #[inline(always)]
    fn tile(&self, cell: usize) -> Tile {
        (self >> (4 * (cell % MAX_CELLS)) & 15) as Tile
    }
}

pub fn pack(board: &Board) -> u64 {
    board.tiles.iter().rev().fold(0, |word, &tile| word << 4 | u64::from(tile))
}

pub fn unpack(state: u64, shape: Shape) -> Board {
    Board { shape, tiles: (0..shape.cells()).map(|cell| state.tile(cell)).collect() }
}

/// The first cell that holds 0. Cells past the board do too, but come later.
#[inline(always)]
pub fn blank(state: u64) -> usize {
    const ONES: u64 = 0x1111_1111_1111_1111;
    let zeros = state.wrapping_sub(ONES) & !state & (ONES << 3);
    zeros.trailing_zeros() as usize / 4 % MAX_CELLS
}

/// Slides the tile at `from` to the blank at `to`.
#[inline(always)]
pub fn slide(state: u64, from: usize, to: usize) -> u64 {
    let tile = u64::from(state.tile(from));
    state ^ tile << (4 * (from % MAX_CELLS)) ^ tile << (4 * (to % MAX_CELLS))
}

/// One move of the blank from one cell.
#[derive(Clone, Copy, Default)]
struct Exit {
    via: u8,
    target: u8,
    /// By the tile that slides.
    h_change: [i8; MAX_CELLS],
}

pub struct PackedPuzzle {
    /// What follows each cell in the board's text.
    separators: Vec<u8>,
    start: u64,
    goal: u64,
    estimator: Estimator,
    /// By the blank's cell, in the move order; `exit_counts` says how many are real.
    exits: [[Exit; 4]; MAX_CELLS],
    exit_counts: [u8; MAX_CELLS],
}

impl PackedPuzzle {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (shape, estimator) = (puzzle.start.shape, puzzle.estimator());
        let mut exits = [[Exit::default(); 4]; MAX_CELLS];
        let mut exit_counts = [0; MAX_CELLS];
        for cell in 0..shape.cells() {
            for direction in puzzle.move_order {
                let Some(target) = shape.neighbour(cell, direction) else { continue };
                let mut exit =
                    Exit { via: direction as u8, target: target as u8, ..Exit::default() };
                for tile in 1..shape.cells() {
                    exit.h_change[tile] = estimator.term_change(tile as Tile, target, cell) as i8;
                }
                exits[cell][usize::from(exit_counts[cell])..].fill(exit);
                exit_counts[cell] += 1;
            }
        }
        let (start, goal) = (pack(&puzzle.start), pack(&puzzle.goal));
        let separator = |cell| if shape.column(cell + 1) == 0 { b'/' } else { b' ' };
        let separators = (0..shape.cells()).map(separator).collect();
        Self { separators, start, goal, estimator, exits, exit_counts }
    }

    /// Each move from `state` with the state that it leads to, in the move order.
    #[inline(always)]
    pub fn moves(&self, state: u64) -> impl Iterator<Item = (Move, u64)> {
        let blank = blank(state);
        let exits = &self.exits[blank][..usize::from(self.exit_counts[blank])];
        exits.iter().map(move |exit| (exit.via.into(), slide(state, exit.target.into(), blank)))
    }
}

impl Problem for PackedPuzzle {
    type State = u64;
    type Cost = u32;

    const CYCLE_CHECK: CycleCheck = super::CYCLE_CHECK;

    fn start(&self) -> u64 {
        self.start
    }

    #[inline]
    fn estimate(&self, state: &u64) -> u32 {
        self.estimator.estimate(state)
    }

    #[inline(always)]
    fn is_goal(&self, state: &u64) -> bool {
        *state == self.goal
    }

    #[inline(always)]
    fn successors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        let Node { state: before, g, h, .. } = *node;
        let blank = blank(before);
        self.exits[blank][..usize::from(self.exit_counts[blank])].iter().map(move |exit| {
            let target = usize::from(exit.target);
            let state = slide(before, target, blank);
            let mut change = i32::from(exit.h_change[usize::from(before.tile(target))]);
            if self.estimator.has_interactions() {
                change += self.estimator.interaction_change((&before, &state), target, blank);
            }
            Node { state, g: g + 1, h: h.wrapping_add_signed(change), via: Some(exit.via.into()) }
        })
    }

    #[inline(always)]
    fn reverse(&self, via: Move) -> Option<Move> {
        Some(Direction::from_number(via).opposite() as Move)
    }

    fn write_state(&self, state: &u64, text: &mut String) {
        // The text of `Shape::write`, with no branch on a tile: that was a quarter of a full trace's time.
        let (mut bytes, mut length) = ([b'1'; 64], 0);
        for (cell, &separator) in self.separators.iter().enumerate() {
            let tile = state.tile(cell) as u8;
            length += usize::from(tile >= 10);
            (bytes[length % 64], bytes[(length + 1) % 64]) = (b'0' + tile % 10, separator);
            length += 2;
        }
        text.push_str(str::from_utf8(&bytes[..length - 1]).expect("it is ASCII"));
    }

    fn move_name(&self, via: Move) -> &str {
        Direction::from_number(via).letter()
    }

    fn alphabetical(&self, left: &[u64], right: &[u64]) -> Ordering {
        alphabetical((0..MAX_CELLS).map(|cell| (left[0].tile(cell), right[0].tile(cell))))
    }
}

impl PackedProblem for PackedPuzzle {
    fn undo(&self, state: u64, via: Move) -> u64 {
        let blank = blank(state);
        let back = self.exits[blank].iter().find(|exit| Some(exit.via.into()) == self.reverse(via));
        slide(state, back.expect("a move can be undone").target.into(), blank)
    }

    #[inline(always)]
    fn neighbours(&self, state: u64) -> [u64; 4] {
        let blank = blank(state);
        std::array::from_fn(|exit| slide(state, self.exits[blank][exit].target.into(), blank))
    }
}
