//! Solves the routes of a map or a graph, many to a call.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::report::{Answer, BatchReport};
use crate::client::call;
use crate::client::connection::Connection;
use crate::client::exit::{Failure, FieldError};
use crate::proto::solve_request::Problem;
use crate::proto::{Query, SolveManyRequest, SolveRequest};
use crate::text::message;

/// The most routes in one call. This bounds what a refusal makes the client send again, and the
/// results that wait to be printed. It does not follow `--jobs`, so that no answer does.
const MAX_QUERIES: usize = 256;

pub(super) struct Routes<'a> {
    pub connection: &'a Connection,
    /// Has what the routes have in common.
    pub request: &'a SolveRequest,
    pub report: &'a BatchReport,
}

impl Routes<'_> {
    /// Gives `on_answer` one answer for each query, in order. `jobs` calls are under way at once.
    pub(super) async fn solve(
        &self,
        queries: &[Query],
        jobs: usize,
        on_answer: impl FnMut(Answer) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (on_answer, waiting) = (RefCell::new(on_answer), RefCell::new(BTreeMap::new()));
        let next = Cell::new(0);
        let put_in_order = |index: usize, answer: Answer| {
            self.report.bar.inc(1);
            let mut waiting = waiting.borrow_mut();
            waiting.insert(index, answer);
            while let Some(answer) = waiting.remove(&next.get()) {
                next.set(next.get() + 1);
                on_answer.borrow_mut()(answer)?;
            }
            Ok(())
        };
        let alike = queries.chunk_by(|one, other| self.can_share_call(one, other));
        let mut count = 0;
        let calls = alike.flat_map(|alike| alike.chunks(MAX_QUERIES)).map(|part| {
            let mut indexes = count..;
            count += part.len();
            self.solve_part(part, move |answer| {
                put_in_order(indexes.next().expect("the range has no end"), answer)
            })
        });
        stream::iter(calls).buffered(jobs).try_collect().await
    }

    /// The server reads a problem once for a call, and in two cases the goals affect that.
    fn can_share_call(&self, one: &Query, other: &Query) -> bool {
        match &self.request.problem {
            // A Pacman layout's dots must all be eaten only if no query names a goal.
            Some(Problem::Grid(_)) => one.goals.is_empty() == other.goals.is_empty(),
            // Estimates may be a table of distances, which gives the h for the first query's goals.
            Some(Problem::Graph(graph)) if !graph.node_text.is_empty() && graph.distance == 0 => {
                one.goals == other.goals
            }
            _ => true,
        }
    }

    /// One bad query makes the server refuse a whole call. The queries before it then go by
    /// themselves, and it goes first in the next call, since that query may decide how a map is read.
    async fn solve_part(
        &self,
        mut queries: &[Query],
        mut on_answer: impl FnMut(Answer) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut count = queries.len();
        while !queries.is_empty() {
            let SolveRequest { ref problem, strategy, limits, .. } = *self.request;
            let request = SolveManyRequest {
                problem: problem.clone().map(Into::into),
                strategy,
                limits,
                queries: queries[..count].to_vec(),
                costs_only: false,
            };
            let on_result =
                |result| self.connection.exit(&result).and_then(|_| on_answer(Ok(result)));
            let note = |note: &str| self.report.warn(note);
            if let Err(failure) = call::solve_many(self.connection, request, on_result, note).await
            {
                match failure.field_error().and_then(refused_query) {
                    Some((0, _)) => on_answer(Err(self.refusal(failure)?))?,
                    Some((index, _)) if index < count => {
                        count = index;
                        continue;
                    }
                    _ => return Err(failure),
                }
                count = 1;
            }
            queries = &queries[count..];
            count = queries.len();
        }
        Ok(())
    }

    /// The message of a refusal, which names the field as if the route had been sent alone.
    fn refusal(&self, failure: Failure) -> Result<String, Failure> {
        let kind = if let Some(Problem::Grid(_)) = self.request.problem { "grid" } else { "graph" };
        let reworded = failure.reword_any(|error| {
            let (_, field) = refused_query(error)?;
            Some(message!("at-flag", flag = format!("{kind}.{field}"), cause = error.description()))
        });
        reworded.into_refusal()
    }
}

/// The index of the query that a refusal is about, and the field at fault.
fn refused_query(error: &FieldError) -> Option<(usize, &str)> {
    // The first query's cells may be what makes a map unclear.
    if error.field == "grid.map" {
        return Some((0, "map"));
    }
    let (index, field) = error.field.strip_prefix("queries[")?.split_once("].")?;
    Some((index.parse().ok()?, field))
}
