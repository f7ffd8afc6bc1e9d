//! One board of a batch.

use super::Answer;
use crate::client::call;
use crate::client::connection::Connection;
use crate::client::exit::Failure;
use crate::client::output::BatchReport;
use crate::proto::solve_request::Problem;
use crate::proto::{Algorithm, Detail, Heuristic, Puzzle, SolveRequest};

pub struct Solver<'a> {
    pub connection: &'a Connection,
    pub request: &'a SolveRequest,
    /// All but the start.
    pub puzzle: &'a Puzzle,
    pub report: &'a BatchReport,
}

impl Solver<'_> {
    pub async fn answer(&self, board: &str) -> Result<Answer, Failure> {
        let request = self.request_for(board);
        match call::solve(self.connection, request, &mut self.report.listener()).await {
            Ok(result) => self.connection.exit(&result).map(|_| Ok(result)),
            Err(failure) => failure.into_refusal().map(Err),
        }
    }

    fn request_for(&self, board: &str) -> SolveRequest {
        let puzzle = Puzzle { start: board.to_owned(), ..self.puzzle.clone() };
        let mut strategy = self.request.strategy.unwrap_or_default();
        let is_open_choice = strategy == Default::default()
            && puzzle.heuristic() == Heuristic::Unspecified
            && !puzzle.count_blank;
        if is_open_choice {
            strategy.set_algorithm(Algorithm::Fastest);
        }
        SolveRequest {
            problem: Some(Problem::Puzzle(puzzle)),
            strategy: Some(strategy),
            limits: self.request.limits,
            detail: Detail::Progress.into(),
            ..Default::default()
        }
    }
}
