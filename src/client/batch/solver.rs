//! One board of a batch, by the call that suits the flags.

use std::future;
use std::time::Duration;

use super::Answer;
use crate::client::call;
use crate::client::connection::Connection;
use crate::client::exit::Failure;
use crate::client::output::BatchReport;
use crate::proto::solve_request::Problem;
use crate::proto::{
    Detail, FindPathRequest, Heuristic, Limits, Puzzle, SearchResult, SolveRequest,
    find_path_request,
};

/// A board that takes this long is not an easy one, so on 4x4 it has asked for the tables.
const SLOW: Duration = Duration::from_secs(1);

pub struct Solver<'a> {
    pub connection: &'a Connection,
    pub request: &'a SolveRequest,
    /// All but the start.
    pub puzzle: &'a Puzzle,
    pub report: &'a BatchReport,
}

impl Solver<'_> {
    pub async fn answer(&self, board: &str) -> Result<Answer, Failure> {
        let puzzle = Puzzle { start: board.to_owned(), ..self.puzzle.clone() };
        let SolveRequest { strategy, limits, .. } = *self.request;
        let is_open_choice = strategy.unwrap_or_default() == Default::default()
            && puzzle.heuristic() == Heuristic::Unspecified
            && !puzzle.count_blank;
        let result = if is_open_choice {
            self.find_path(puzzle).await
        } else {
            self.solve(puzzle, SolveRequest { strategy, limits, ..Default::default() }).await
        };
        match result {
            Ok(result) => self.connection.exit(&result).map(|_| Ok(result)),
            Err(failure) => failure.into_refusal().map(Err),
        }
    }

    async fn solve(
        &self,
        puzzle: Puzzle,
        mut request: SolveRequest,
    ) -> Result<SearchResult, Failure> {
        request.problem = Some(Problem::Puzzle(puzzle));
        request.set_detail(Detail::Progress);
        let mut listen = self.report.listener();
        call::solve(self.connection, request, |response| {
            listen(response);
            Ok(())
        })
        .await
    }

    async fn find_path(&self, puzzle: Puzzle) -> Result<SearchResult, Failure> {
        let problem = Some(find_path_request::Problem::Puzzle(puzzle.clone()));
        let request = FindPathRequest { problem, limits: self.request.limits };
        tokio::select! {
            result = call::find_path(self.connection, request) => result,
            never = self.watch_tables(puzzle) => never,
        }
    }

    /// FindPath sends no progress, so a search of no expansions waits beside a slow call to hear of
    /// a build. The server refuses that search for a board that has no tables.
    async fn watch_tables<Never>(&self, mut puzzle: Puzzle) -> Never {
        tokio::time::sleep(SLOW).await;
        puzzle.set_heuristic(Heuristic::PatternDatabase);
        let limits = Some(Limits { max_expansions: Some(0), max_time: None });
        let _ = self.solve(puzzle, SolveRequest { limits, ..Default::default() }).await;
        future::pending().await
    }
}
