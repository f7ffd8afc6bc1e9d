//! The general representation of a board of any size: an array with one integer for each cell.

use std::cmp::Ordering;
use std::hash::Hash;

use super::board::{Board, Direction, Shape, Tile};
use super::heuristic::Estimator;
use super::{Puzzle, alphabetical};
use crate::search::problem::{CycleCheck, Move, Node, NodeOf, Problem};

/// The integer that holds a tile or a cell's number: `u8` for boards of up to 256 cells, and `u16`
/// for any board.
pub trait Cell:
    Copy + Ord + Hash + Send + 'static + Into<Tile> + Into<usize> + TryFrom<usize>
{
}

impl Cell for u8 {}
impl Cell for u16 {}

pub(crate) fn cell<C: Cell>(number: usize) -> C {
    C::try_from(number).ok().expect("the cell type was chosen for the board's size")
}

/// A board as a state: its tiles, followed by the blank's cell.
pub fn widen<C: Cell>(board: &Board) -> Box<[C]> {
    board.tiles.iter().map(|&tile| tile.into()).chain([board.blank()]).map(cell).collect()
}

/// What a tile's slide changes in a board's hash, which is the exclusive or of a number for each
/// tile on its cell (Zobrist hashing).
#[inline]
pub(crate) fn hash_change(tile: Tile, from: usize, to: usize) -> u64 {
    let number = |cell: usize| {
        let spread = (u64::from(tile) << 10 | cell as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let product = u128::from(spread ^ spread >> 29) * 0xBF58_476D_1CE4_E5B9;
        product as u64 ^ (product >> 64) as u64
    };
    number(from) ^ number(to)
}

/// The representation that fits every puzzle, on which `Domain` is implemented.
pub type PuzzleDomain = WidePuzzle<u16>;

pub struct WidePuzzle<C> {
    pub(crate) puzzle: Puzzle,
    shape: Shape,
    start: Box<[C]>,
    goal: Box<[C]>,
    estimator: Estimator,
}

impl<C: Cell> WidePuzzle<C> {
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            shape: puzzle.start.shape,
            start: widen(&puzzle.start),
            goal: widen(&puzzle.goal),
            estimator: puzzle.estimator(),
            puzzle,
        }
    }

    pub(crate) fn board(&self, state: &[C]) -> Board {
        Board { shape: self.shape, tiles: self.tiles(state).collect() }
    }

    /// The cell of the blank, and the one beside it in `direction`.
    #[inline]
    pub(super) fn move_cells(&self, state: &[C], direction: Direction) -> Option<(usize, usize)> {
        let blank = state[self.shape.cells()].into();
        Some((blank, self.shape.neighbour(blank, direction)?))
    }

    #[inline]
    pub(super) fn slide(&self, state: &mut [C], (blank, target): (usize, usize)) {
        state.swap(blank, target);
        state[self.shape.cells()] = cell(target);
    }

    fn tiles(&self, state: &[C]) -> impl Iterator<Item = Tile> {
        state[..self.shape.cells()].iter().map(|&tile| tile.into())
    }
}

impl<C: Cell> Problem for WidePuzzle<C> {
    type State = Box<[C]>;
    type Cost = u32;

    const CYCLE_CHECK: CycleCheck = super::CYCLE_CHECK;

    fn start(&self) -> Box<[C]> {
        self.start.clone()
    }

    fn estimate(&self, state: &Box<[C]>) -> u32 {
        self.estimator.estimate(&**state)
    }

    fn is_goal(&self, state: &Box<[C]>) -> bool {
        *state == self.goal
    }

    fn successors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        self.puzzle.move_order.into_iter().filter_map(move |direction| {
            let (blank, target) = self.move_cells(&node.state, direction)?;
            let mut state = node.state.clone();
            self.slide(&mut state, (blank, target));
            let change = self.estimator.term_change(state[blank].into(), target, blank)
                + self.estimator.interaction_change((&*node.state, &*state), target, blank);
            let h = node.h.wrapping_add_signed(change);
            Some(Node { state, g: node.g + 1, h, via: Some(direction as Move) })
        })
    }

    fn reverse(&self, via: Move) -> Option<Move> {
        Some(Direction::from_number(via).opposite() as Move)
    }

    fn write_state(&self, state: &Box<[C]>, text: &mut String) {
        self.shape.write(self.tiles(state), text);
    }

    fn move_name(&self, via: Move) -> &str {
        Direction::from_number(via).letter()
    }

    fn alphabetical(&self, left: &[C], right: &[C]) -> Ordering {
        alphabetical(self.tiles(left).zip(self.tiles(right)))
    }
}
