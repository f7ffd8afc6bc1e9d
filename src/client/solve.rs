//! `startrace solve`: one request, and its stream to the end.

use clap::Args;

use super::batch::BatchFlags;
use super::connection::ConnectionFlags;
use super::exit::{Exit, Failure};
use super::export::ExportFlags;
use super::flags::{LimitFlags, ProblemFlags, StrategyFlags, TraceFlags, ask_for_tables, refuse};
use super::output::{JsonLines, Report, Screen, View};
use super::{call, estimates, input};
use crate::proto::solve_request::Problem;
use crate::proto::{Puzzle, SolveRequest};

const AFTER_HELP: &str = "\
Examples:
  startrace solve 283164705 --goal snail
  startrace solve 1 5 2 4 0 8 7 6 3 --heuristic index-distance --detail full
  startrace solve --graph romania.dot --algorithm greedy --tables
  startrace solve '15 2 12 11/14 13 9 5/1 3 8 7/0 10 6 4' --goal blank-first --fastest
  startrace solve --batch boards.txt

Exit codes: 0 solved, 1 no path, 2 bad input, 3 limit reached, 4 server or connection failure";

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = AFTER_HELP)]
pub struct Solve {
    #[command(flatten)]
    problem: ProblemFlags,

    #[command(flatten)]
    batch: BatchFlags,

    #[command(flatten)]
    strategy: StrategyFlags,

    #[command(flatten)]
    limits: LimitFlags,

    #[command(flatten)]
    trace: TraceFlags,

    /// Print each response as one line of canonical proto JSON
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Show the search as a table of steps, with OPEN and CLOSED
    #[arg(long, help_heading = "Output", conflicts_with_all = ["json", "batch"])]
    tables: bool,

    /// Show every event and every board of the path, however many
    #[arg(long, help_heading = "Output")]
    all: bool,

    #[command(flatten)]
    exports: ExportFlags,

    #[command(flatten)]
    connection: ConnectionFlags,
}

impl Solve {
    pub async fn run(self) -> Result<Exit, Failure> {
        let request = self.request()?;
        let connection = self.connection.connect().await?;
        if self.batch.is_given() {
            let screen = Screen::detect(self.all);
            return self.batch.run(&connection, &request, self.json, screen).await;
        }
        if request.strategy.unwrap_or_default().algorithm().uses_estimates() {
            estimates::warn_if_absent(request.problem.as_ref());
        }
        let view: Box<dyn View> = if self.json {
            Box::new(JsonLines::default())
        } else {
            Box::new(Report::new(&request, self.tables, Screen::detect(self.all)))
        };
        let mut view = self.exports.beside(view, &request);
        let result = call::solve(&connection, request, view.as_mut()).await?;
        connection.exit(&result)
    }

    fn request(&self) -> Result<SolveRequest, Failure> {
        self.problem.check_standard_input(("--batch", self.batch.reads_standard_input()))?;
        let inputs = [&self.problem.files()[..], &self.connection.files()].concat();
        self.exports.check_destinations(&inputs)?;
        let mut request = self.problem.saved_request()?;
        if self.batch.is_given() {
            request.problem.get_or_insert(Problem::Puzzle(Puzzle::default()));
        }
        request.problem = Some(self.problem.apply(request.problem.take())?);
        self.strategy.apply(&mut request.strategy);
        self.limits.apply(&mut request.limits);
        self.trace.apply(&mut request);
        if self.tables {
            ask_for_tables(&mut request, self.all)?;
        }
        if self.exports.takes_standard_output() {
            refuse(
                "an export to standard output",
                &[("--json", self.json), ("--tables", self.tables)],
            )?;
        }
        self.exports.apply(&mut request)?;
        input::check_size(&request)?;
        Ok(request)
    }
}
