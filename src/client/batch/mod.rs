//! `--batch`: a file of boards, solved side by side and reported in order.

mod lines;
mod solver;
mod verdict;

use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use clap::Args;
use futures_util::{StreamExt, stream};
use tokio::sync::Semaphore;

pub use lines::Line;
pub use verdict::{Answer, Verdict};

use super::connection::Connection;
use super::exit::{Exit, Failure};
use super::input;
use super::output::{BatchReport, Screen};
use crate::proto::SolveRequest;
use crate::proto::solve_request::Problem;
use solver::Solver;

/// How far the work may run ahead of a slow board, which bounds the results held back.
const WINDOW: usize = 256;

#[derive(Args)]
#[command(next_help_heading = "Batch")]
pub struct BatchFlags {
    /// Solve one board a line ("-" is standard input), and print for each: the line's number, a
    /// verdict, the length and the moves. Without a heuristic or strategy it is like --fastest
    #[arg(long, value_name = "FILE", conflicts_with_all = ["TraceFlags", "board", "file", "start", "graph"])]
    batch: Option<PathBuf>,

    /// How many boards are solved at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=WINDOW as i64))]
    #[arg(requires = "batch", conflicts_with_all = ["board", "file", "start"])]
    jobs: Option<u16>,
}

impl BatchFlags {
    pub fn is_given(&self) -> bool {
        self.batch.is_some()
    }

    pub fn reads_standard_input(&self) -> bool {
        self.batch.as_deref().is_some_and(input::is_standard_input)
    }

    /// `request` holds what the boards have in common.
    pub async fn run(
        &self,
        connection: &Connection,
        request: &SolveRequest,
        json: bool,
        screen: Screen,
    ) -> Result<Exit, Failure> {
        let (Some(path), Some(Problem::Puzzle(puzzle))) = (&self.batch, &request.problem) else {
            return Err(Failure::bad_input("--batch does not apply to a graph"));
        };
        let text = input::read_text(path)?;
        let lines = lines::boards(&text);
        if lines.is_empty() {
            return Err(Failure::bad_input(format!("{} has no boards", input::name(path))));
        }

        let report = BatchReport::new(lines.len(), json, screen);
        let solver = Solver { connection, request, puzzle, report: &report };
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = Semaphore::new(self.jobs.map_or_else(cores, usize::from));
        let answers = stream::iter(&lines).map(|line| async {
            let _job = jobs.acquire().await;
            let answer = solver.answer(line.board).await;
            report.count_finished();
            answer
        });

        let mut answers = answers.buffered(WINDOW).zip(stream::iter(&lines));
        let mut verdicts = Vec::new();
        while let Some((answer, line)) = answers.next().await {
            let answer = answer?;
            report.show(line, &answer).map_err(Failure::writing)?;
            verdicts.push(Verdict::of(&answer));
        }
        verdicts.sort();
        report.finish(&verdicts);
        Ok(verdicts.last().map_or(Exit::Solved, |worst| worst.exit()))
    }
}
