//! The textbook's table: each search on many boards, with its means by depth.

mod boards;
mod table;

pub(crate) use boards::{BoardFlags, Boards};
pub(crate) use table::Table;

use super::plan::Search;
use crate::client::call;
use crate::client::connection::Connection;
use crate::client::exit::{Exit, Failure};
use crate::client::language::tr;
use crate::client::output::{progress, warn};
use crate::proto::{Limits, Query, SolveManyRequest};

/// Runs each search on every board. Returns the means, and the best exit code of any search.
pub(crate) async fn measure<'a>(
    connection: &Connection,
    searches: &'a [Search<'a>],
    boards: &Boards,
    limits: Option<Limits>,
) -> Result<(Table<'a>, Exit), Failure> {
    let query = |(board, _): &(String, u32)| Query { start: board.clone(), goals: Vec::new() };
    let queries = Vec::from_iter(boards.solvable.iter().map(query));
    let bar = progress::bar(searches.len() * queries.len(), &tr!("progress-searches"));
    let mut table = Table::new(searches);
    let mut best = Exit::LimitReached;
    for (column, search) in searches.iter().enumerate() {
        let request = SolveManyRequest {
            problem: Some(search.problem.clone().into()),
            strategy: Some(search.strategy),
            limits,
            queries: queries.clone(),
            costs_only: true,
        };
        let mut depths = boards.solvable.iter().map(|&(_, depth)| depth);
        let add = |result| {
            best = best.better(connection.exit(&result)?);
            table.add(depths.next().expect("each result has a query"), column, &result);
            bar.inc(1);
            Ok(())
        };
        call::solve_many(connection, request, add, |note| bar.suspend(|| warn(note))).await?;
    }
    Ok((table, best))
}
