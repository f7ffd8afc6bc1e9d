//! `startrace exercise`: a problem made to order.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::Value;

use super::exercise_flags::ExerciseFlags;
use crate::client::connection::ConnectionFlags;
use crate::client::exit::{Exit, Failure};
use crate::client::flags::{FormatFlags, StrategyFlags};
use crate::client::input::{self, Json};
use crate::client::output::{tutor, warn};
use crate::client::{call, dot, overwrite};
use crate::proto::solve_request::Problem;
use crate::proto::{GenerateExerciseRequest, GenerateExerciseResponse, SolveRequest};

const AFTER_HELP: &str = "\
Examples:
  startrace exercise --depth 6 --goal snail --save exercise.json
  startrace exercise graph --require-reopening --forbid-ties --save exercise.dot
  startrace exercise graph --require-reopening --forbid-ties --seed 7 --key

Exit codes: 0 made, 2 bad input, 3 no such exercise exists or was found, 4 server or connection
failure, or a file that cannot be written";

/// Short enough to copy from a blackboard.
const PICKED_SEEDS: std::ops::Range<i64> = 1..1_000_000;

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = AFTER_HELP)]
pub struct Exercise {
    #[command(flatten)]
    exercise: ExerciseFlags,

    /// A whole GenerateExerciseRequest in JSON ("-" is standard input). Other flags override its
    /// fields
    #[arg(long, value_name = "FILE", help_heading = "Exercise")]
    request: Option<PathBuf>,

    #[command(flatten)]
    strategy: StrategyFlags,

    /// Print the answer key too
    #[arg(long, help_heading = "Output")]
    key: bool,

    /// Save the problem, without its key: as DOT for --graph if the name ends in .dot or .gv, and
    /// otherwise as JSON for --request
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    save: Option<PathBuf>,

    #[command(flatten)]
    format: FormatFlags,

    #[command(flatten)]
    connection: ConnectionFlags,
}

impl Exercise {
    pub async fn run(self) -> Result<Exit, Failure> {
        let inputs =
            [&[("--request", self.request.as_deref())][..], &self.connection.files()].concat();
        overwrite::check(("--save", self.save.as_deref()), &inputs)?;
        let request = self.request()?;
        let connection = self.connection.connect().await?;
        let mut exercise = call::ask(&connection, &request, async |mut tutor, it| {
            tutor.generate_exercise(it).await
        })
        .await?;
        if !self.key {
            exercise = GenerateExerciseResponse { problem: exercise.problem, ..Default::default() };
        }
        if let Some(path) = &self.save {
            let problem = exercise.problem.clone().map(Into::into);
            save(
                path,
                &SolveRequest { problem, strategy: request.strategy, ..Default::default() },
            )?;
        }
        self.format
            .print(&exercise, |exercise, screen| tutor::exercise(&request, exercise, screen))?;
        Ok(Exit::Solved)
    }

    fn request(&self) -> Result<GenerateExerciseRequest, Failure> {
        let json = self.request.as_deref().map(Json::read).transpose()?;
        let (mut request, fields): (GenerateExerciseRequest, Value) = match json {
            Some(json) => (json.parse()?, json.parse()?),
            None => Default::default(),
        };
        self.exercise.apply(&mut request)?;
        self.strategy.apply(&mut request.strategy);
        // The message itself cannot tell a seed of 0 from none.
        if !self.exercise.has_seed() && fields.get("seed").is_none() {
            request.seed = fastrand::i64(PICKED_SEEDS);
            if self.format.json {
                warn(&format!("Seed {}", request.seed));
            }
        }
        Ok(request)
    }
}

fn save(path: &Path, request: &SolveRequest) -> Result<(), Failure> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let text = match (&request.problem, extension == "dot" || extension == "gv") {
        _ if input::is_standard_input(path) => {
            return Err(Failure::bad_input("--save needs a file; --json prints the problem"));
        }
        (Some(Problem::Graph(graph)), true) => {
            if request.strategy.is_some() {
                warn("DOT holds no strategy: give `solve` and `grade` the same strategy flags.");
            }
            dot::problem(graph)
        }
        (_, true) => return Err(Failure::bad_input("a puzzle is saved as JSON, not as DOT")),
        (_, false) => {
            serde_json::to_string_pretty(request).expect("a message has a JSON form") + "\n"
        }
    };
    fs::write(path, text).map_err(|error| Failure::saving(path, &error))
}
