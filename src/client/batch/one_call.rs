//! Solves a whole batch in one call. That is for the user's own estimates, which are too large to
//! send with each board.

use futures_util::{StreamExt, TryStreamExt, stream};

use super::report::{Answer, BatchReport};
use crate::client::connection::Connection;
use crate::client::exit::Failure;
use crate::client::flags::ProblemFlags;
use crate::client::language::tr;
use crate::client::{call, own_heuristic};
use crate::proto::solve_request::Problem;
use crate::proto::{Puzzle, Query, SolveManyRequest, SolveRequest};
use crate::text::lines::Line;
use crate::text::message;

/// How many Describe calls are under way at once.
const MAX_CALLS: usize = 32;

/// Gives `on_answer` one answer for each line, in order.
pub(crate) async fn solve(
    connection: &Connection,
    flags: &ProblemFlags,
    puzzle: &Puzzle,
    common: &SolveRequest,
    lines: &[Line<'_>],
    report: &BatchReport,
    mut on_answer: impl FnMut(Answer) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let boards = read_boards(connection, puzzle, lines).await?;
    let queries =
        boards.iter().flatten().map(|board| Query { start: board.clone(), goals: Vec::new() });
    let queries: Vec<_> = queries.collect();
    let mut boards = boards.into_iter();
    if let Some(first) = queries.first() {
        let mut problem = Problem::Puzzle(Puzzle { start: first.start.clone(), ..puzzle.clone() });
        own_heuristic::apply(&mut problem, flags, connection).await?;
        let SolveRequest { strategy, limits, .. } = *common;
        let problem = Some(problem.into());
        let request = SolveManyRequest { problem, strategy, limits, queries, costs_only: false };
        let on_result = |result| {
            let mut refused = boards.by_ref().map_while(Result::err);
            refused.try_for_each(|cause| on_answer(Err(cause)))?;
            connection.exit(&result).and_then(|_| on_answer(Ok(result)))
        };
        call::solve_many(connection, request, on_result, |note| report.warn(note)).await?;
    }
    boards.filter_map(Result::err).try_for_each(|cause| on_answer(Err(cause)))
}

/// Each line's board as the server reads it, or why it is refused. One bad board would otherwise
/// fail the call for all.
async fn read_boards(
    connection: &Connection,
    puzzle: &Puzzle,
    lines: &[Line<'_>],
) -> Result<Vec<Result<String, String>>, Failure> {
    let plain = puzzle.without_heuristic();
    let describe = async |line: &Line<'_>| {
        let problem = Problem::Puzzle(Puzzle { start: line.text.into(), ..plain.clone() });
        match call::describe(connection, problem)
            .await
            .map(|response| response.problem.map(Problem::from))
        {
            Ok(Some(Problem::Puzzle(puzzle))) => Ok(Ok(puzzle)),
            Ok(_) => Err(connection.fault(message!("fault-not-a-puzzle"))),
            Err(failure) => failure.into_refusal().map(Err),
        }
    };
    let described: Vec<_> =
        stream::iter(lines).map(describe).buffered(MAX_CALLS).try_collect().await?;
    let goal = described.iter().flatten().next().map(|puzzle| puzzle.goal.clone());
    let board = |puzzle: Puzzle| match Some(&puzzle.goal) == goal.as_ref() {
        true => Ok(puzzle.start),
        false => Err(tr!("batch-other-size")),
    };
    Ok(described.into_iter().map(|answer| answer.and_then(board)).collect())
}
