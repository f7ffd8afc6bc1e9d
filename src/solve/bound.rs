//! What a search has proven about the cost of a shortest path.

use crate::puzzle::Puzzle;
use crate::puzzle::heuristic::Heuristic;
use crate::search::decimal::Decimal;
use crate::search::priority::{Formula, Score};

#[derive(Clone, Copy)]
pub enum Bound {
    /// Known before the search; `None` where there is no path.
    Fixed(Option<Decimal>),
    /// The lowest f on OPEN itself, as in uniform cost.
    F,
    /// A puzzle's, which rises with f.
    Rising {
        moves: u32,
        /// The lowest f on OPEN is at most this many times the true distance.
        slack: Decimal,
    },
}

impl Bound {
    /// `formula` orders OPEN.
    pub fn of_puzzle(puzzle: &Puzzle, formula: Formula) -> Self {
        let moves = puzzle.estimate(Heuristic::LinearConflict);
        // A consistent h keeps f within the weight of the truth, with or without reopening.
        let trusted =
            puzzle.heuristic.is_consistent(puzzle.count_blank) || formula.h_weight == Decimal::ZERO;
        if trusted && formula.g_weight == Decimal::ONE {
            Self::Rising { moves, slack: formula.h_weight.max(Decimal::ONE) }
        } else {
            Self::Fixed(Some(Decimal::whole(moves)))
        }
    }

    /// A puzzle's bound so far.
    pub fn moves(mut self) -> u32 {
        self.after(Score::default()).map_or(0, |bound| (bound.0 / Decimal::ONE.0) as u32)
    }

    /// The bound, given that `f` was at some time the lowest on OPEN.
    pub fn after(&mut self, f: Score) -> Option<Decimal> {
        match self {
            Self::Fixed(bound) => *bound,
            Self::F => Some(f.over(Decimal::ONE)),
            Self::Rising { moves, slack } => {
                let proven = f.over(*slack).0.div_ceil(Decimal::ONE.0) as u32;
                // All paths between two boards have lengths of one parity.
                *moves += proven.saturating_sub(*moves).next_multiple_of(2);
                Some(Decimal::whole(*moves))
            }
        }
    }
}
