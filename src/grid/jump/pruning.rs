//! The pruning rules of jump point search, derived from the map's diagonal rule.
//!
//! A map has many equally short paths between two cells, and only a canonical one need be searched:
//! the one that is geometrically shortest, and makes its diagonal moves first and then its vertical
//! ones. A canonical path has no two consecutive moves that could be replaced by better ones, so
//! every pair that could is pruned.

use std::sync::OnceLock;

use crate::grid::cell::Direction;
use crate::grid::map::{Diagonals, is_open_among};

pub(crate) struct Pruning {
    /// The set of moves that may follow, indexed by the move that entered a cell and by the cell's
    /// set of open neighbours.
    following: [[u8; 256]; 8],
}

impl Pruning {
    pub(crate) fn of(diagonals: Diagonals) -> &'static Self {
        static ALL: [OnceLock<Pruning>; 4] = [const { OnceLock::new() }; 4];
        ALL[diagonals as usize].get_or_init(|| {
            let row = |first| {
                std::array::from_fn(|neighbours| following(diagonals, first, neighbours as u8))
            };
            Self { following: Direction::ALL.map(row) }
        })
    }

    #[inline(always)]
    pub(crate) fn following(&self, entering: Direction, neighbours: u8) -> u8 {
        self.following[entering.index()][usize::from(neighbours)]
    }

    /// The directions of a ray's side rays: the other moves that may follow this one on an empty
    /// map. Side rays have none of their own.
    #[inline(always)]
    pub(crate) fn sides(&self, entering: Direction) -> u8 {
        self.following(entering, u8::MAX) & !entering.bit()
    }

    /// Whether the cell has a forced neighbour: a wall beside it makes a move necessary that would
    /// be pruned on an empty map.
    #[inline(always)]
    pub(crate) fn is_jump_point(&self, entering: Direction, neighbours: u8) -> bool {
        self.following(entering, neighbours) & !self.following(entering, u8::MAX) != 0
    }
}

/// The set of moves that are not pruned after `first`, in a cell with these open neighbours.
fn following(diagonals: Diagonals, first: Direction, neighbours: u8) -> u8 {
    // Cells are offsets from the one between the two moves.
    let step = |(x, y): (isize, isize), direction: Direction| {
        let is_open = |across, down| is_open_among(neighbours, x + across, y + down);
        let (across, down) = direction.offset();
        diagonals.allow(direction, is_open).then_some((x + across, y + down))
    };
    // A pair of moves with a lower rank is better. Counting diagonals orders the pairs by cost, or
    // ties them, for any diagonal cost from 1 to 2.
    let rank = |moves: [Direction; 2]| {
        (
            moves.iter().filter(|direction| direction.is_diagonal()).count(),
            !moves[0].is_diagonal(),
            moves[0].index(),
        )
    };
    let parent = first.opposite().offset();
    let has_better = |second: Direction| {
        let end = second.offset();
        let is_better_by = |one: Direction| {
            let leads_on = |middle, other| {
                rank([one, other]) < rank([first, second]) && step(middle, other) == Some(end)
            };
            step(parent, one).is_some_and(|middle| {
                middle == end || Direction::ALL.into_iter().any(|other| leads_on(middle, other))
            })
        };
        end == parent || Direction::ALL.into_iter().any(is_better_by)
    };
    let legal = Direction::among(diagonals.legal(neighbours));
    legal.filter(|&second| !has_better(second)).map(Direction::bit).sum()
}
