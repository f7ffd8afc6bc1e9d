//! `--batch`: a file of boards, solved side by side and reported in order.

pub(crate) mod lines;
mod one_call;
mod report;

use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use clap::Args;
use futures_util::{StreamExt, stream};
use tokio::sync::Semaphore;

use super::call;
use super::connection::Connection;
use super::domain::{self, Domain};
use super::exit::{Exit, Failure};
use super::flags::ProblemFlags;
use super::input::FileFlag;
use super::output::Screen;
use crate::proto::solve_request::Problem;
use crate::proto::{Algorithm, Detail, SolveRequest, Strategy};
use crate::text::lines::{Line, Lines};
use report::{Answer, BatchReport, Verdict};

/// How many lines may be solved ahead of a slow one. This bounds the results that wait to be
/// printed.
const MAX_LINES_AHEAD: usize = 256;

#[derive(Args)]
#[command(next_help_heading = "Batch")]
pub(crate) struct BatchFlags {
    /// Solve one board a line ("-" is standard input), and print for each: the line's number, a
    /// verdict, the length and the moves. With --grid a line is a start and any goals.
    /// Without a heuristic or strategy it is like --fastest
    #[arg(long, value_name = "FILE", conflicts_with_all = ["TraceFlags", "board", "file", "start", "graph"])]
    batch: Option<PathBuf>,

    /// How many boards are solved at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_LINES_AHEAD as i64))]
    #[arg(requires = "batch", conflicts_with_all = ["board", "file", "start"])]
    jobs: Option<u16>,
}

impl BatchFlags {
    pub(crate) fn is_given(&self) -> bool {
        self.batch.is_some()
    }

    pub(crate) fn file(&self) -> FileFlag<'_> {
        ("--batch", self.batch.as_deref())
    }

    /// `domain` and `request` hold what the boards have in common.
    pub(crate) async fn run(
        &self,
        connection: &Connection,
        flags: &ProblemFlags,
        domain: &dyn Domain,
        request: &SolveRequest,
        json: bool,
        screen: Screen,
    ) -> Result<Exit, Failure> {
        let path = self.batch.as_ref().expect("the flag was given");
        let text = flags.reader.text(path)?;
        let text = crate::text::normalise(&text);
        let lines = match request.problem {
            Some(Problem::Grid(_)) => Lines::new(&text),
            _ => lines::of_boards(&text),
        };
        let lines = lines::problems(lines, path, domain.batch_noun())?;

        let report = BatchReport::new(domain, lines.len(), json, screen);
        let mut verdicts = Vec::new();
        let mut print = |answer: Answer| {
            report.print(&lines[verdicts.len()], &answer).map_err(Failure::writing)?;
            verdicts.push(Verdict::of(&answer));
            Ok(())
        };
        match &request.problem {
            Some(Problem::Puzzle(puzzle))
                if !puzzle.estimates.is_empty() || !flags.heuristic_command.is_empty() =>
            {
                let print = |answer| print(answer).inspect(|()| report.bar.inc(1));
                one_call::solve(connection, flags, puzzle, request, &lines, &report, print).await?;
            }
            _ => self.solve_each(connection, domain, request, &lines, &report, print).await?,
        }
        verdicts.sort_by_key(|verdict| verdict.rank);
        report.finish(&verdicts);
        Ok(verdicts.last().map_or(Exit::Solved, |worst| worst.exit))
    }

    /// Gives `on_answer` one answer for each line, in order.
    async fn solve_each(
        &self,
        connection: &Connection,
        domain: &dyn Domain,
        request: &SolveRequest,
        lines: &[Line<'_>],
        report: &BatchReport,
        mut on_answer: impl FnMut(Answer) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = Semaphore::new(self.jobs.map_or_else(cores, usize::from));
        let answers = stream::iter(lines).map(|line| async {
            let _job = jobs.acquire().await;
            let request = request_for(domain.for_batch(line.text)?, request);
            let answer = match call::solve(connection, &request, |_| Ok(()), &mut &*report).await {
                Ok(result) => connection.exit(&result).map(|_| Ok(result)),
                Err(failure) => failure.into_refusal().map(Err),
            };
            report.bar.inc(1);
            answer
        });

        let mut answers = answers.buffered(MAX_LINES_AHEAD);
        while let Some(answer) = answers.next().await {
            on_answer(answer?)?;
        }
        Ok(())
    }
}

/// The request for one line. With no strategy and no heuristic, it asks for the fastest algorithm.
fn request_for(problem: Problem, common: &SolveRequest) -> SolveRequest {
    let SolveRequest { strategy, limits, .. } = *common;
    let leaves_method_open = strategy.unwrap_or_default() == Strategy::default()
        && !domain::of(&problem).chooses_heuristic();
    let mut request =
        SolveRequest { problem: Some(problem), strategy, limits, ..Default::default() };
    request.set_detail(Detail::Progress);
    if leaves_method_open {
        request.strategy.get_or_insert_default().set_algorithm(Algorithm::Fastest);
    }
    request
}
