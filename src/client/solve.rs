//! `startrace solve`: one request, and its stream to the end.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::batch::BatchFlags;
use super::connection::ConnectionFlags;
use super::exit::{Exit, Failure};
use super::flags::{LimitFlags, ProblemFlags, StrategyFlags, TraceFlags};
use super::output::{JsonLines, Report, Screen, View};
use super::{call, input};
use crate::proto::solve_request::Problem;
use crate::proto::{Puzzle, SolveRequest};

const AFTER_HELP: &str = "\
Examples:
  startrace solve 283164705 --goal snail
  startrace solve 1 5 2 4 0 8 7 6 3 --heuristic index-distance --detail full
  startrace solve --request graph.json --algorithm greedy
  startrace solve '15 2 12 11/14 13 9 5/1 3 8 7/0 10 6 4' --goal blank-first --fastest
  startrace solve --batch boards.txt

Exit codes: 0 solved, 1 no path, 2 bad input, 3 limit reached, 4 server or connection failure";

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = AFTER_HELP)]
#[command(group(ArgGroup::new("source").args(["board", "file", "start", "batch"])))]
pub struct Solve {
    #[command(flatten)]
    problem: ProblemFlags,

    /// A whole SolveRequest in JSON, such as a graph ("-" is standard input). Other flags override
    /// its fields
    #[arg(long, value_name = "FILE", help_heading = "Problem")]
    request: Option<PathBuf>,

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

    /// Show every event and every board of the path, however many
    #[arg(long, help_heading = "Output")]
    all: bool,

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
        let mut view: Box<dyn View> = if self.json {
            Box::new(JsonLines::default())
        } else {
            Box::new(Report::new(&request, Screen::detect(self.all)))
        };
        let result = call::solve(&connection, request, view.as_mut()).await?;
        connection.exit(&result)
    }

    fn request(&self) -> Result<SolveRequest, Failure> {
        let mut request: SolveRequest = match &self.request {
            Some(path) if input::is_standard_input(path) && self.problem.reads_standard_input() => {
                return Err(Failure::bad_input(
                    "--file and --request cannot both read standard input",
                ));
            }
            Some(path) if input::is_standard_input(path) && self.batch.reads_standard_input() => {
                return Err(Failure::bad_input(
                    "--batch and --request cannot both read standard input",
                ));
            }
            Some(path) => input::read_json(path)?,
            None => SolveRequest::default(),
        };
        if self.batch.is_given() {
            request.problem.get_or_insert(Problem::Puzzle(Puzzle::default()));
        }
        request.problem = Some(self.problem.apply(request.problem.take())?);
        self.strategy.apply(&mut request.strategy);
        self.limits.apply(&mut request.limits);
        self.trace.apply(&mut request);
        input::check_size(&request)?;
        Ok(request)
    }
}
