//! Candidate boards: of an exact depth, or of whatever depth suits the conditions.

mod scrambles;

use fastrand::Rng;

use super::board::Board;
use super::distances::{self, Distances};
use super::heuristic::Heuristic;
use super::walk::Walk;
use super::wide::PuzzleDomain;
use super::{Puzzle, fifteen, oracle, packed};
use crate::search::decimal::Decimal;
use crate::solve::host::Host;
use crate::solve::job::Unanswered;
use crate::solve::strategy::{Algorithm, Strategy};
use crate::text::Count;
use crate::tutor::exercise::{Candidates, Conditions, Mismatch, impossible};
use scrambles::Scrambles;

/// How many distances one walk may ask for on its way to an exact depth, and how many walks may fail.
const MAX_STAGES: usize = 200;
const MAX_FAILED_WALKS: usize = 10;

/// From this depth on, most boards need a long search. Of many walks, the one with the highest
/// Manhattan distance needs the shortest, and walks cost far less than searches.
const DEEP: usize = 40;
const DEEP_WALKS: usize = 500;
/// On a larger board there is room for any walk to keep going uphill.
const MAX_DEEP_CELLS: usize = 36;

pub struct Boards {
    random: Rng,
    goal: Board,
    heuristic: Heuristic,
    source: Source,
}

enum Source {
    /// Every board of the depth, in seeded order. Those before `tried` are done with.
    Listed {
        boards: Vec<u64>,
        tried: usize,
    },
    Exact(usize),
    Free(Scrambles),
}

impl Boards {
    pub fn new(
        goal: Board,
        heuristic: Heuristic,
        depth: Option<usize>,
        conditions: &Conditions,
    ) -> Result<Self, Unanswered> {
        let Strategy { algorithm, weight, .. } = conditions.strategy;
        let is_plain = algorithm == Algorithm::AStar && weight <= Decimal::ONE;
        if conditions.require_reopening && is_plain && heuristic.is_consistent(false) {
            return Err(impossible(
                "the heuristic is consistent, so A* never reopens a node; try INDEX_DISTANCE or a weight above 1",
            ));
        }
        if let Some(depth) =
            depth.filter(|&depth| conditions.max_expansions.is_some_and(|max| max < depth as u64))
        {
            return Err(impossible(format!(
                "a path of {depth} moves takes at least {depth} expansions"
            )));
        }
        let too_deep = |deepest| {
            impossible(format!("no board is more than {} from this goal", Count(deepest, "move")))
        };
        let mut random = Rng::with_seed(conditions.seed);
        let source = match depth {
            None => Source::Free(Scrambles::new(conditions, &mut random)),
            Some(depth) if goal.shape.cells() <= distances::MAX_CELLS => {
                let mut layers: Vec<_> =
                    Distances::to(&goal).layers(&goal).take(depth + 1).collect();
                if layers.len() <= depth {
                    return Err(too_deep(layers.len() - 1));
                }
                let mut boards = layers.swap_remove(depth);
                random.shuffle(&mut boards);
                Source::Listed { boards, tried: 0 }
            }
            Some(depth)
                if goal.shape == fifteen::SHAPE && depth > fifteen::max_distance(goal.blank()) =>
            {
                return Err(too_deep(fifteen::max_distance(goal.blank())));
            }
            Some(depth) => Source::Exact(depth),
        };
        Ok(Self { random, goal, heuristic, source })
    }
}

impl Candidates for Boards {
    type Domain = PuzzleDomain;

    fn next(
        &mut self,
        last: Option<Mismatch>,
        host: &mut dyn Host,
    ) -> Result<PuzzleDomain, Unanswered> {
        let random = &mut self.random;
        let board = match &mut self.source {
            Source::Listed { boards, tried } => {
                let &board = boards
                    .get(*tried)
                    .ok_or_else(|| impossible("every board of that depth was tried"))?;
                *tried += 1;
                packed::unpack(board, self.goal.shape)
            }
            Source::Exact(depth) => {
                let is_hard = *depth >= DEEP && self.goal.shape.cells() <= MAX_DEEP_CELLS;
                let wants_more = matches!(last, Some(Mismatch::TooShort | Mismatch::NoReopening));
                let walk_count = if is_hard && !wants_more { DEEP_WALKS } else { 1 };
                at_depth(&self.goal, *depth, walk_count, random, host)?
            }
            Source::Free(scrambles) => scrambles.next(&self.goal, last, random),
        };
        Ok(PuzzleDomain::new(Puzzle::new(board, self.goal.clone(), self.heuristic)))
    }

    fn work(&self) -> u64 {
        4 * self.goal.shape.cells() as u64
    }

    fn can_shrink(&self) -> bool {
        matches!(self.source, Source::Free(_))
    }

    fn keep_last(&mut self) {
        if let Source::Listed { boards, tried } = &mut self.source {
            boards.push(boards[*tried - 1]);
        }
    }
}

/// A walk goes on by as many moves as its board is still too near, so it cannot overshoot.
pub(super) fn at_depth(
    goal: &Board,
    depth: usize,
    walk_count: usize,
    random: &mut Rng,
    host: &mut dyn Host,
) -> Result<Board, Unanswered> {
    for _ in 0..MAX_FAILED_WALKS {
        // The deeper the board, the more it must lean uphill for a search of it to be short.
        let least_uphill = (depth as f64 / 50.0).min(0.95);
        let uphill = least_uphill + random.f64() * (1.0 - least_uphill);
        let walks = (0..walk_count).map(|_| {
            let mut walk = Walk::new(goal, uphill);
            walk.advance(depth, random);
            walk
        });
        let mut walk = walks.max_by_key(Walk::manhattan).expect("there is a walk");
        for _ in 0..MAX_STAGES {
            match depth - oracle::distance(&walk.board, goal, host)? as usize {
                0 => return Ok(walk.board),
                missing => walk.advance(missing, random),
            }
        }
    }
    let cause =
        format!("no board {} from this goal was found; ask for less depth", Count(depth, "move"));
    Err(Unanswered::OutOfReach(cause))
}
