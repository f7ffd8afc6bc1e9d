//! Scrambles a board by a seeded random walk.

use fastrand::Rng;
use smallvec::SmallVec;

use crate::puzzle::board::{Board, Direction};
use crate::puzzle::heuristic::{Estimator, Heuristic};

/// A random walk from the goal that never undoes its last move.
pub(crate) struct RandomWalk {
    pub board: Board,
    manhattan: Estimator,
    back: Option<Direction>,
    /// The probability that a step takes a tile further from home, if it can. A high one gives
    /// boards that are deep but need only a short search.
    uphill_chance: f64,
}

impl RandomWalk {
    pub(crate) fn new(goal: &Board, uphill_chance: f64) -> Self {
        let manhattan = Estimator::new(goal, Heuristic::Manhattan, false);
        Self { board: goal.clone(), manhattan, back: None, uphill_chance }
    }

    /// Makes `count` walks, and returns the one that ends at the highest Manhattan distance.
    pub(crate) fn furthest(
        count: usize,
        goal: &Board,
        uphill_chance: f64,
        steps: usize,
        random: &mut Rng,
    ) -> Self {
        let walks = (0..count).map(|_| {
            let mut walk = Self::new(goal, uphill_chance);
            walk.advance(steps, random);
            walk
        });
        walks.max_by_key(Self::manhattan).expect("there is a walk")
    }

    fn manhattan(&self) -> u32 {
        self.manhattan.estimate(&self.board.tiles[..])
    }

    pub(crate) fn advance(&mut self, steps: usize, random: &mut Rng) {
        for _ in 0..steps {
            let (Board { shape, tiles }, blank) = (&self.board, self.board.blank());
            let moves =
                Direction::ALL.into_iter().filter(|&direction| Some(direction) != self.back);
            let mut moves: SmallVec<[_; 4]> = moves
                .filter_map(|direction| Some((direction, shape.neighbour(blank, direction)?)))
                .collect();
            let rises = |cell: usize| self.manhattan.term_change(tiles[cell], cell, blank) > 0;
            if random.f64() < self.uphill_chance && moves.iter().any(|&(_, cell)| rises(cell)) {
                moves.retain(|&mut (_, cell)| rises(cell));
            }
            let (direction, _) = moves[random.u32(..moves.len() as u32) as usize];
            self.board.slide(direction);
            self.back = Some(direction.opposite());
        }
    }
}
