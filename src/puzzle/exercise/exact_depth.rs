//! Draws a board at an exact depth, for puzzles that have too many boards to list.

use fastrand::Rng;

use crate::puzzle::board::Board;
use crate::puzzle::oracle;
use crate::puzzle::walk::RandomWalk;
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::text::message;

/// How many times one walk may be measured and extended, and how many walks may fail.
const MAX_STAGES: usize = 200;
const MAX_FAILED_WALKS: usize = 10;

/// Scrambles the goal, then extends the walk by as many moves as its board is still too near, until
/// the depth is right. A move changes the distance by 1, so this cannot overshoot. The first
/// scramble is the furthest of `walk_count`.
pub(crate) fn at_depth(
    goal: &Board,
    depth: usize,
    walk_count: usize,
    random: &mut Rng,
    host: &mut dyn Host,
) -> Result<Board, SolveError> {
    for _ in 0..MAX_FAILED_WALKS {
        // The deeper the board, the more its walk must raise the Manhattan distance for its search
        // to be short.
        let min_uphill_chance = (depth as f64 / 50.0).min(0.95);
        let uphill_chance = min_uphill_chance + random.f64() * (1.0 - min_uphill_chance);
        let mut walk = RandomWalk::furthest(walk_count, goal, uphill_chance, depth, random);
        for _ in 0..MAX_STAGES {
            match depth - oracle::distance(&walk.board, goal, host)? as usize {
                0 => return Ok(walk.board),
                missing => walk.advance(missing, random),
            }
        }
    }
    Err(SolveError::OutOfReach(message!("no-board-found", count = depth)))
}
