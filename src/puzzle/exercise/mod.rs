//! Draws candidate boards for an exercise, either at an exact depth or at whatever depth suits the
//! conditions.

mod exact_depth;
mod feasibility;
mod peers;
mod scrambles;

use fastrand::Rng;

use super::board::Board;
use super::distances::{self, DistanceTable};
use super::heuristic::Heuristic;
use super::wide::PuzzleDomain;
use super::{Puzzle, fifteen, packed};
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::text::message;
use crate::tutor::exercise::{Candidates, Conditions, Mismatch, impossible};
pub(super) use exact_depth::at_depth;
use peers::PeerBoards;
use scrambles::Scrambles;

/// From this depth on, most boards need a long search. Of many walks, the one with the highest
/// Manhattan distance needs the shortest, and walks cost far less than searches.
const DEEP: usize = 40;
const DEEP_WALKS: usize = 500;
/// Larger boards need no choice among walks, since any walk has room to keep raising the Manhattan
/// distance.
const MAX_DEEP_CELLS: usize = 36;

/// The candidate boards of one exercise.
pub(crate) struct Boards {
    seed: u64,
    random: Rng,
    goal: Board,
    heuristic: Heuristic,
    source: BoardSource,
    /// The number of walks from which the last board was chosen.
    walk_count: usize,
}

enum BoardSource {
    /// Every board of the depth, in seeded order. The first `tried` have been used.
    Listed {
        boards: Vec<u64>,
        tried: usize,
    },
    ExactDepth(usize),
    AnyDepth(Scrambles),
}

impl Boards {
    pub(crate) fn new(
        goal: Board,
        heuristic: Heuristic,
        depth: Option<usize>,
        conditions: &Conditions,
    ) -> Result<Self, SolveError> {
        feasibility::check(heuristic, depth, conditions).map_err(impossible)?;
        let too_deep = |count: usize| impossible(message!("exercise-too-deep", count));
        let mut random = Rng::with_seed(conditions.seed);
        let source = match depth {
            None => BoardSource::AnyDepth(Scrambles::new(conditions)),
            Some(depth) if goal.shape.cells() <= distances::MAX_CELLS => {
                let mut layers: Vec<_> =
                    DistanceTable::to(&goal).layers(&goal).take(depth + 1).collect();
                if layers.len() <= depth {
                    return Err(too_deep(layers.len() - 1));
                }
                let mut boards = layers.swap_remove(depth);
                random.shuffle(&mut boards);
                BoardSource::Listed { boards, tried: 0 }
            }
            Some(depth)
                if goal.shape == fifteen::SHAPE && depth > fifteen::max_distance(goal.blank()) =>
            {
                return Err(too_deep(fifteen::max_distance(goal.blank())));
            }
            Some(depth) => BoardSource::ExactDepth(depth),
        };
        Ok(Self { seed: conditions.seed, random, goal, heuristic, source, walk_count: 1 })
    }
}

impl Candidates for Boards {
    type Domain = PuzzleDomain;
    type Peers = PeerBoards;

    fn next(
        &mut self,
        last: Option<Mismatch>,
        host: &mut dyn Host,
    ) -> Result<PuzzleDomain, SolveError> {
        let Self { random, goal, .. } = self;
        let board = match &mut self.source {
            BoardSource::Listed { boards, tried } => {
                let none_left = || impossible(message!("exercise-all-tried"));
                let &board = boards.get(*tried).ok_or_else(none_left)?;
                *tried += 1;
                packed::unpack(board, goal.shape)
            }
            &mut BoardSource::ExactDepth(depth) => {
                let is_hard = depth >= DEEP && goal.shape.cells() <= MAX_DEEP_CELLS;
                let wants_more =
                    matches!(last, Some(Mismatch::TooShort | Mismatch::MissingFeature));
                self.walk_count = if is_hard && !wants_more { DEEP_WALKS } else { 1 };
                at_depth(goal, depth, self.walk_count, random, host)?
            }
            BoardSource::AnyDepth(scrambles) => scrambles.next(goal, last, random),
        };
        Ok(PuzzleDomain::new(Puzzle::new(board, goal.clone(), self.heuristic)))
    }

    fn work(&self) -> u64 {
        4 * self.goal.shape.cells() as u64
    }

    fn peers(self, first: &PuzzleDomain, host: &mut dyn Host) -> Result<PeerBoards, SolveError> {
        PeerBoards::new(first.puzzle.clone(), self.seed, self.can_shrink(), self.walk_count, host)
    }

    fn can_shrink(&self) -> bool {
        matches!(self.source, BoardSource::AnyDepth(_))
    }

    fn are_costly(&self) -> bool {
        matches!(self.source, BoardSource::ExactDepth(DEEP..))
    }

    fn offer_last_again(&mut self) {
        if let BoardSource::Listed { boards, tried } = &mut self.source {
            boards.push(boards[*tried - 1]);
        }
    }
}
