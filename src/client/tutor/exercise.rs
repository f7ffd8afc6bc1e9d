//! `startrace exercise`: a random problem that meets given conditions.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::rules;
use crate::client::connection::ConnectionFlags;
use crate::client::domain::{self, Domain};
use crate::client::exit::{Exit, Failure};
use crate::client::flags::{ExerciseFlags, FormatFlags, StrategyFlags};
use crate::client::output::table::{self, Left, Right, cell};
use crate::client::output::text::sections;
use crate::client::output::{Screen, warn};
use crate::client::{call, input, overwrite, report, strategy};
use crate::proto::{GenerateExerciseRequest, GenerateExerciseResponse, ListOptionsResponse};
use crate::proto::{SolveRequest, Started, Strategy, solve_request::Problem};

const AFTER_HELP: &str = "\
Examples:
  startrace exercise --depth 6 --goal snail --save exercise.json
  startrace exercise graph --require-reopening --forbid-ties --save exercise.dot
  startrace exercise graph --require-reopening --forbid-ties --seed 7 --key
  startrace exercise graph --algorithm depth-first --repeat-check closed --successor-order reversed

Exit codes: 0 made, 2 bad input, 3 no such exercise exists or was found, 4 server or connection
failure, or a file that cannot be written";

/// Short enough to copy by hand.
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

    #[command(flatten, next_help_heading = "Exercise")]
    reader: input::Reader,

    #[command(flatten)]
    strategy: StrategyFlags,

    /// Print the answer key too
    #[arg(long, help_heading = "Output")]
    key: bool,

    /// Save the problem and the strategy, without the key: as DOT for --graph if the name ends in .dot or .gv, and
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
        let mut exercise = call::unary(&connection, &request, async |server, it| {
            server.tutor().generate_exercise(it).await
        })
        .await?;
        if !self.key {
            exercise = GenerateExerciseResponse { problem: exercise.problem, ..Default::default() };
        }
        let problem =
            exercise.problem.clone().ok_or_else(|| connection.fault("sent no problem"))?;
        let problem = problem.into();
        if let Some(path) = &self.save {
            save(path, &problem, request.strategy)?;
        }
        let options = match self.format.json {
            true => ListOptionsResponse::default(),
            false => call::list_options(&connection).await?,
        };
        self.format.print(&exercise, connection.language, |exercise, screen| {
            let domain = domain::of(&problem);
            let heading = heading(domain, request.strategy.unwrap_or_default(), &options, screen);
            let sheet = format!("Seed    {}\n{heading}{}", request.seed, domain.sheet(screen));
            let has_passes =
                options.of(request.strategy.unwrap_or_default().algorithm()).has_passes;
            sections([sheet, key(domain, exercise, has_passes, screen)])
        })?;
        Ok(Exit::Solved)
    }

    fn request(&self) -> Result<GenerateExerciseRequest, Failure> {
        let (mut request, has_seed): (GenerateExerciseRequest, _) =
            self.reader.json(self.request.as_deref(), |it| Ok((it.message()?, it.has("seed"))))?;
        request.kind = Some(domain::exercise(&self.exercise, request.kind)?);
        self.exercise.apply(&mut request);
        self.strategy.apply(&mut request.strategy);
        // The message itself cannot tell a seed of 0 from none.
        if self.exercise.seed.is_none() && !has_seed {
            request.seed = fastrand::i64(PICKED_SEEDS);
            if self.format.json {
                warn(&format!("Seed {}", request.seed));
            }
        }
        Ok(request)
    }
}

fn save(path: &Path, problem: &Problem, strategy: Option<Strategy>) -> Result<(), Failure> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let text = if input::is_standard_input(path) {
        return Err(Failure::bad_input("--save needs a file; --json prints the problem"));
    } else if extension == "dot" || extension == "gv" {
        domain::of(problem).to_dot(strategy.unwrap_or_default())?
    } else {
        let request =
            SolveRequest { problem: Some(problem.clone()), strategy, ..Default::default() };
        serde_json::to_string_pretty(&request).expect("a message has a JSON form") + "\n"
    };
    let failure =
        |error| Failure::new(Exit::Failed, format!("cannot write {}: {error}", path.display()));
    fs::write(path, text).map_err(failure)
}

fn heading(
    domain: &dyn Domain,
    asked: Strategy,
    options: &ListOptionsResponse,
    screen: Screen,
) -> String {
    let strategy = strategy::completed(asked, options);
    let started = Started { strategy: Some(strategy), ..Default::default() };
    let mut text = report::heading(domain, &started, options, screen);
    let algorithm = options.of(strategy.algorithm());
    // Graph search by f is the same in every course, up to what the heading says.
    if !algorithm.has_f
        || algorithm.has_passes
        || asked.repeat_check != 0
        || asked.successor_order != 0
    {
        let labels = std::iter::once("Rules").chain(std::iter::repeat(""));
        let rules = rules::all(domain, strategy, &algorithm);
        text.extend(labels.zip(rules).map(|(label, rule)| screen.labelled_paragraph(label, &rule)));
    }
    text
}

fn key(
    domain: &dyn Domain,
    exercise: &GenerateExerciseResponse,
    has_passes: bool,
    screen: Screen,
) -> String {
    let Some(result) = &exercise.result else { return String::new() };
    let mut passes = 1..;
    let rows = exercise.expansions.iter().zip(1..).map(|(node, step)| {
        let pass = (has_passes && node.parent.is_empty()).then(|| passes.next()).flatten();
        let [g, h, f] = [node.g, node.h, node.f].map(cell);
        [cell(pass), format!("{step}"), node.state.clone(), g, h, f, super::parent(node)]
    });
    let titles = [
        ("pass", Right),
        ("step", Right),
        ("expanded", Left),
        ("g", Right),
        ("h", Right),
        ("f", Right),
        ("from", Left),
    ];
    let expansions = match exercise.expansions_omitted {
        true => screen.paragraph("The expansions were too many to send; `solve` lists them."),
        false => table::whole(titles, rows),
    };
    format!("Answer key\n{expansions}\n{}", report::summary(domain, result, screen))
}
