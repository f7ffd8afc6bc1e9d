//! `--batch`: a file of boards or routes, solved side by side and reported in order.

pub(crate) mod lines;
mod one_call;
mod report;
mod routes;

use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use clap::Args;
use futures_util::{StreamExt, stream};
use tokio::sync::Semaphore;

use super::call;
use super::connection::Connection;
use super::domain::Domain;
use super::exit::{Exit, Failure};
use super::flags::ProblemFlags;
use super::input::FileFlag;
use super::output::Screen;
use crate::proto::solve_request::Problem;
use crate::proto::{Algorithm, Detail, Puzzle, Query, SolveRequest};
use crate::text::lines::Lines;
use report::{Answer, BatchReport, Verdict};
use routes::Routes;

/// How many lines may be solved ahead of a slow one. This bounds the results that wait to be
/// printed.
const MAX_LINES_AHEAD: usize = 256;

#[derive(Args)]
#[command(next_help_heading = "Batch")]
pub(crate) struct BatchFlags {
    /// Solve one board a line ("-" is standard input), and print for each: the line's number, a
    /// verdict, the length and the moves. With --grid or --graph a line is a start and any goals.
    /// Without a heuristic or strategy it is like --fastest
    #[arg(long, value_name = "FILE", conflicts_with_all = ["TraceFlags", "board", "file", "start"])]
    batch: Option<PathBuf>,

    /// How many lines are solved at once [default: one for each core]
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
        let problem = request.problem.as_ref().expect("the flags give a problem");
        let lines = match problem {
            Problem::Puzzle(_) => lines::of_boards(&text),
            Problem::Graph(_) | Problem::Grid(_) => Lines::new(&text),
        };
        let lines = lines::problems(lines, path, domain.batch_noun())?;
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = self.jobs.map_or_else(cores, usize::from);

        let report = BatchReport::new(domain, lines.len(), json, screen);
        let mut verdicts = Vec::new();
        let mut print = |answer: Answer| {
            report.print(&lines[verdicts.len()], &answer).map_err(Failure::writing)?;
            verdicts.push(Verdict::of(&answer));
            Ok(())
        };
        let routes = Routes { connection, request, report: &report };
        let queries =
            |read: fn(&str) -> Query| Vec::from_iter(lines.iter().map(|line| read(line.text)));
        match problem {
            Problem::Grid(_) => routes.solve(&queries(lines::route_on_map), jobs, print).await?,
            Problem::Graph(_) => routes.solve(&queries(lines::route_in_graph), jobs, print).await?,
            Problem::Puzzle(puzzle)
                if !puzzle.estimates.is_empty() || !flags.heuristic_command.is_empty() =>
            {
                let print = |answer| print(answer).inspect(|()| report.bar.inc(1));
                one_call::solve(connection, flags, puzzle, request, &lines, &report, print).await?;
            }
            Problem::Puzzle(puzzle) => {
                let requests = lines.iter().map(|line| request_for(line.text, puzzle, request));
                solve_each(connection, requests, jobs, &report, print).await?;
            }
        }
        verdicts.sort_by_key(|verdict| verdict.rank);
        report.finish(&verdicts);
        Ok(verdicts.last().map_or(Exit::Solved, |worst| worst.exit))
    }
}

/// Gives `on_answer` one answer for each request, in order. `jobs` are under way at once.
async fn solve_each(
    connection: &Connection,
    requests: impl Iterator<Item = SolveRequest>,
    jobs: usize,
    report: &BatchReport,
    mut on_answer: impl FnMut(Answer) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let jobs = &Semaphore::new(jobs);
    let answers = stream::iter(requests).map(|request| async move {
        let _job = jobs.acquire().await;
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

/// The request for one board. With no strategy and no heuristic, it asks for the fastest algorithm.
fn request_for(board: &str, puzzle: &Puzzle, common: &SolveRequest) -> SolveRequest {
    let SolveRequest { strategy, limits, .. } = *common;
    let problem = Some(Problem::Puzzle(Puzzle { start: board.into(), ..puzzle.clone() }));
    let mut request = SolveRequest { problem, strategy, limits, ..Default::default() };
    request.set_detail(Detail::Progress);
    if request.leaves_method_open() {
        request.strategy.get_or_insert_default().set_algorithm(Algorithm::Fastest);
    }
    request
}
