//! `startrace solve`: one request, and its stream to the end.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::connection::{Connection, ConnectionFlags};
use super::exit::{Exit, Failure};
use super::flags::{LimitFlags, ProblemFlags, StrategyFlags, TraceFlags};
use super::input;
use super::output::{JsonLines, Report, Screen, View};
use crate::proto::search_service_client::SearchServiceClient;
use crate::proto::solve_response::Update;
use crate::proto::{Outcome, SolveRequest};

const AFTER_HELP: &str = "\
Examples:
  startrace solve 283164705 --goal snail
  startrace solve 1 5 2 4 0 8 7 6 3 --heuristic index-distance --detail full
  startrace solve --request graph.json --algorithm greedy

Exit codes: 0 solved, 1 no path, 2 bad input, 3 limit reached, 4 server or connection failure";

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = AFTER_HELP)]
#[command(group(ArgGroup::new("source").args(["board", "file", "start"])))]
pub struct Solve {
    #[command(flatten)]
    problem: ProblemFlags,

    /// A whole SolveRequest in JSON, such as a graph ("-" is standard input). Other flags override
    /// its fields
    #[arg(long, value_name = "FILE", help_heading = "Problem")]
    request: Option<PathBuf>,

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
        let mut view: Box<dyn View> = if self.json {
            Box::new(JsonLines)
        } else {
            Box::new(Report::new(&request, Screen::detect(self.all)))
        };
        stream(&connection, request, view.as_mut()).await
    }

    fn request(&self) -> Result<SolveRequest, Failure> {
        let mut request: SolveRequest = match &self.request {
            Some(path) if input::is_standard_input(path) && self.problem.reads_standard_input() => {
                return Err(Failure::bad_input(
                    "--file and --request cannot both read standard input",
                ));
            }
            Some(path) => input::read_json(path)?,
            None => SolveRequest::default(),
        };
        request.problem = Some(self.problem.apply(request.problem.take())?);
        self.strategy.apply(&mut request.strategy);
        self.limits.apply(&mut request.limits);
        self.trace.apply(&mut request);
        input::check_size(&request)?;
        Ok(request)
    }
}

async fn stream(
    connection: &Connection,
    request: SolveRequest,
    view: &mut dyn View,
) -> Result<Exit, Failure> {
    let refusal = |status| connection.refusal(&status);
    let mut client = SearchServiceClient::new(connection.channel.clone());
    let mut responses = client.solve(request).await.map_err(refusal)?.into_inner();
    while let Some(response) = responses.message().await.map_err(refusal)? {
        view.show(&response).map_err(Failure::writing)?;
        if let Some(Update::Result(result)) = response.update {
            return match result.outcome() {
                Outcome::Solved => Ok(Exit::Solved),
                Outcome::Unsolvable => Ok(Exit::NoPath),
                Outcome::LimitReached => Ok(Exit::LimitReached),
                Outcome::Unspecified => Err(connection.fault("sent an unknown outcome")),
            };
        }
    }
    Err(connection.fault("ended the stream without a result"))
}
