//! Seeded scrambles.

use fastrand::Rng;
use smallvec::SmallVec;

use crate::puzzle::board::{Board, Direction};
use crate::puzzle::heuristic::{Estimator, Heuristic};

/// A random walk from the goal that never undoes its last move.
pub struct Walk {
    pub board: Board,
    manhattan: Estimator,
    back: Option<Direction>,
    /// How often it takes a tile further from home, if it can. Boards from such walks are deep for
    /// the search that they need.
    uphill: f64,
}

impl Walk {
    pub fn new(goal: &Board, uphill: f64) -> Self {
        let manhattan = Estimator::new(goal, Heuristic::Manhattan, false);
        Self { board: goal.clone(), manhattan, back: None, uphill }
    }

    /// Of `count` walks, the one that ends at the highest Manhattan distance.
    pub fn furthest(
        count: usize,
        goal: &Board,
        uphill: f64,
        steps: usize,
        random: &mut Rng,
    ) -> Self {
        let walks = (0..count).map(|_| {
            let mut walk = Self::new(goal, uphill);
            walk.advance(steps, random);
            walk
        });
        walks.max_by_key(Self::manhattan).expect("there is a walk")
    }

    fn manhattan(&self) -> u32 {
        self.manhattan.estimate(&self.board.tiles[..])
    }

    pub fn advance(&mut self, steps: usize, random: &mut Rng) {
        for _ in 0..steps {
            let (Board { shape, tiles }, blank) = (&self.board, self.board.blank());
            let ways = Direction::ALL.into_iter().filter(|&direction| Some(direction) != self.back);
            let mut ways: SmallVec<[_; 4]> =
                ways.filter_map(|it| Some((it, shape.neighbour(blank, it)?))).collect();
            let rises = |cell: usize| self.manhattan.term_change(tiles[cell], cell, blank) > 0;
            if random.f64() < self.uphill && ways.iter().any(|&(_, cell)| rises(cell)) {
                ways.retain(|&mut (_, cell)| rises(cell));
            }
            let (direction, _) = ways[random.u32(..ways.len() as u32) as usize];
            self.board.slide(direction);
            self.back = Some(direction.opposite());
        }
    }
}
