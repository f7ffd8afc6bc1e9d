//! The true distance from a board to the goal, found by the solver that FindPath uses.

use super::Puzzle;
use super::board::Board;
use super::fastest::{self, Wanted};
use super::heuristic::Heuristic;
use super::wide::PuzzleDomain;
use crate::search::decimal::Decimal;
use crate::solve::domain::Distances;
use crate::solve::host::Host;
use crate::solve::job::{SolveError, resource};
use crate::text::message;

pub(crate) struct Oracle<'a>(pub &'a PuzzleDomain);

impl Distances<Box<[u16]>> for Oracle<'_> {
    fn of(&self, state: &Box<[u16]>, host: &mut dyn Host) -> Result<Option<Decimal>, SolveError> {
        let (board, goal) = (self.0.board(state), &self.0.puzzle.goal);
        board.can_reach(goal).then(|| distance(&board, goal, host).map(Decimal::whole)).transpose()
    }

    /// Showing that a board is further than `cost` is much cheaper than finding its distance.
    fn is_within(
        &self,
        state: &Box<[u16]>,
        cost: Decimal,
        host: &mut dyn Host,
    ) -> Result<bool, SolveError> {
        let moves = cost.to_whole();
        let (board, goal) = (self.0.board(state), &self.0.puzzle.goal);
        Ok(path_length(&board, goal, Wanted::DistanceEquals(moves), host)? == moves)
    }

    /// Every move changes the distance by exactly 1.
    fn after_move(
        &self,
        state: &Box<[u16]>,
        before: Option<Decimal>,
        host: &mut dyn Host,
    ) -> Result<Option<Decimal>, SolveError> {
        let Some(before) = before else { return Ok(None) };
        let is_nearer =
            before > Decimal::ZERO && self.is_within(state, before - Decimal::ONE, host)?;
        Ok(Some(if is_nearer { before - Decimal::ONE } else { before + Decimal::ONE }))
    }
}

/// The distance of a board that can reach the goal.
pub(crate) fn distance(
    board: &Board,
    goal: &Board,
    host: &mut dyn Host,
) -> Result<u32, SolveError> {
    path_length(board, goal, Wanted::Distance, host)
}

/// The length of a shortest path, or of any path if [`Wanted::DistanceEquals`] turns out false.
fn path_length(
    board: &Board,
    goal: &Board,
    wanted: Wanted,
    host: &mut dyn Host,
) -> Result<u32, SolveError> {
    // Many short searches in a row would otherwise never reach a checkpoint.
    host.poll()?;
    let puzzle = Puzzle::new(board.clone(), goal.clone(), Heuristic::Manhattan);
    let report = fastest::solve(&puzzle, u64::MAX, wanted, host)?;
    let length = report.path.expect("the board can reach the goal").len() as u32;
    let Some((limit, bound)) = report.limit.zip(report.lower_bound) else { return Ok(length) };
    let resource = resource(limit);
    Err(SolveError::OutOfReach(message!("distance-out-of-reach", resource, bound, length)))
}
