//! A board at an exact depth, where there are too many to list.

use fastrand::Rng;

use crate::puzzle::board::Board;
use crate::puzzle::oracle;
use crate::puzzle::walk::Walk;
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::text::message;

/// How many distances one walk may ask for on its way to an exact depth, and how many walks may fail.
const MAX_STAGES: usize = 200;
const MAX_FAILED_WALKS: usize = 10;

/// A walk goes on by as many moves as its board is still too near, so it cannot overshoot.
pub fn at_depth(
    goal: &Board,
    depth: usize,
    walk_count: usize,
    random: &mut Rng,
    host: &mut dyn Host,
) -> Result<Board, SolveError> {
    for _ in 0..MAX_FAILED_WALKS {
        // The deeper the board, the more it must lean uphill for a search of it to be short.
        let least_uphill = (depth as f64 / 50.0).min(0.95);
        let uphill = least_uphill + random.f64() * (1.0 - least_uphill);
        let mut walk = Walk::furthest(walk_count, goal, uphill, depth, random);
        for _ in 0..MAX_STAGES {
            match depth - oracle::distance(&walk.board, goal, host)? as usize {
                0 => return Ok(walk.board),
                missing => walk.advance(missing, random),
            }
        }
    }
    Err(SolveError::OutOfReach(message!("no-board-found", count = depth)))
}
