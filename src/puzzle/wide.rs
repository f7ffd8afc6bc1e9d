//! Boards of any size, at one word a cell.

use std::cmp::Ordering;
use std::hash::Hash;

use super::board::{Board, Direction, Shape, Tile};
use super::heuristic::Estimator;
use super::{Puzzle, alphabetical};
use crate::search::problem::{Move, Node, Problem};

/// `u8` serves boards of up to 256 cells, and `u16` all of them.
pub trait Cell: Copy + Eq + Hash + Into<Tile> + Into<usize> + TryFrom<usize> {}

impl Cell for u8 {}
impl Cell for u16 {}

pub fn cell<C: Cell>(number: usize) -> C {
    C::try_from(number).ok().expect("the cell type was chosen for the board's size")
}

/// The tiles, then the blank's cell.
pub fn widen<C: Cell>(board: &Board) -> Box<[C]> {
    board.tiles.iter().map(|&tile| tile.into()).chain([board.blank()]).map(cell).collect()
}

/// What a tile's slide changes in a board's hash, which is the exclusive or of a number for each
/// tile on its cell (Zobrist hashing).
#[inline]
pub fn hash_change(tile: Tile, from: usize, to: usize) -> u64 {
    let number = |cell: usize| {
        let spread = (u64::from(tile) << 10 | cell as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let product = u128::from(spread ^ spread >> 29) * 0xBF58_476D_1CE4_E5B9;
        product as u64 ^ (product >> 64) as u64
    };
    number(from) ^ number(to)
}

pub struct WidePuzzle<C> {
    shape: Shape,
    start: Box<[C]>,
    goal: Box<[C]>,
    estimator: Estimator,
    move_order: [Direction; 4],
}

impl<C: Cell> WidePuzzle<C> {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            shape: puzzle.start.shape,
            start: widen(&puzzle.start),
            goal: widen(&puzzle.goal),
            estimator: puzzle.estimator(),
            move_order: puzzle.move_order,
        }
    }

    /// The state after the blank moves, with the cells that the blank left and entered.
    #[inline]
    fn slide(&self, state: &[C], direction: Direction) -> Option<(Box<[C]>, usize, usize)> {
        let blank = state[self.shape.cells()].into();
        let target = self.shape.neighbour(blank, direction)?;
        let mut after: Box<[C]> = state.into();
        after.swap(blank, target);
        after[self.shape.cells()] = cell(target);
        Some((after, blank, target))
    }

    fn tiles(&self, state: &[C]) -> impl Iterator<Item = Tile> {
        state[..self.shape.cells()].iter().map(|&tile| tile.into())
    }
}

impl<C: Cell> Problem for WidePuzzle<C> {
    type State = Box<[C]>;
    type Cost = u32;

    fn start(&self) -> Node<Self> {
        Node::start(self.start.clone(), self.estimator.estimate(&*self.start))
    }

    fn is_goal(&self, state: &Box<[C]>) -> bool {
        *state == self.goal
    }

    fn successors(&self, node: &Node<Self>) -> impl Iterator<Item = Node<Self>> {
        self.move_order.into_iter().filter_map(move |direction| {
            let (state, blank, target) = self.slide(&node.state, direction)?;
            let change = self.estimator.term_change(state[blank].into(), target, blank)
                + self.estimator.interaction_change((&*node.state, &*state), target, blank);
            let h = node.h.wrapping_add_signed(change);
            Some(Node { state, g: node.g + 1, h, via: Some(direction as Move) })
        })
    }

    fn parent(&self, state: &Box<[C]>, via: Move) -> Box<[C]> {
        self.slide(state, Direction::from_number(via).opposite()).expect("a move can be undone").0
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
