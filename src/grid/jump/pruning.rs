//! Which move may follow which. Among the shortest paths between two cells, take those that are
//! shortest on paper, and of them the one that makes its diagonal moves first, then its vertical
//! ones. No two of its moves can be replaced by better ones, so any pair that can is pruned.

use std::sync::OnceLock;

use crate::grid::cell::Direction;
use crate::grid::map::{Diagonals, is_open_among};

pub struct Pruning {
    /// By the move that entered a cell, and the cell's open neighbours: the moves that may follow.
    following: [[u8; 256]; 8],
}

impl Pruning {
    pub fn of(diagonals: Diagonals) -> &'static Self {
        static ALL: [OnceLock<Pruning>; 4] = [const { OnceLock::new() }; 4];
        ALL[diagonals as usize].get_or_init(|| {
            let row = |first| std::array::from_fn(|it| following(diagonals, first, it as u8));
            Self { following: Direction::ALL.map(row) }
        })
    }

    #[inline(always)]
    pub fn following(&self, entering: Direction, neighbours: u8) -> u8 {
        self.following[entering.index()][usize::from(neighbours)]
    }

    /// The other moves that follow this one on an empty map. They have none of their own.
    #[inline(always)]
    pub fn sides(&self, entering: Direction) -> u8 {
        self.following(entering, u8::MAX) & !entering.bit()
    }

    /// Whether a wall beside the cell forces a move that an empty map would not need.
    #[inline(always)]
    pub fn is_jump_point(&self, entering: Direction, neighbours: u8) -> bool {
        self.following(entering, neighbours) & !self.following(entering, u8::MAX) != 0
    }
}

fn following(diagonals: Diagonals, first: Direction, neighbours: u8) -> u8 {
    // Cells are offsets from the one between the two moves.
    let step = |(x, y): (isize, isize), direction: Direction| {
        let is_open = |across, down| is_open_among(neighbours, x + across, y + down);
        let (across, down) = direction.offset();
        diagonals.allow(direction, is_open).then_some((x + across, y + down))
    };
    // Any diagonal cost from 1 to 2 agrees with these lengths, or ties.
    let rank = |moves: [Direction; 2]| {
        (
            moves.iter().filter(|it| it.is_diagonal()).count(),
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
