//! `startrace compare`: several searches of one problem, side by side.

mod branching;
mod plan;

use std::time::Duration;

use clap::Args;

use super::connection::ConnectionFlags;
use super::exit::{Exit, Failure};
use super::flags::{LimitFlags, ProblemFlags, StrategyFlags};
use super::output::{Comparison, Screen};
use super::{call, estimates};
use crate::proto::solve_request::Problem;
use crate::proto::{Detail, SearchResult, SolveRequest};
use plan::{Entrant, PlanFlags};

const AFTER_HELP: &str = "\
Examples:
  startrace compare 724506831 --goal blank-first
  startrace compare 724506831 --goal blank-first --heuristics misplaced,manhattan --weights 1,2
  startrace compare --graph romania.dot --algorithms uniform-cost,greedy,a-star

b* is the effective branching factor: generated = 1 + b* + b*^2 + ... + b*^length.

Exit codes: 0 a row found a path, 1 no path, 2 bad input, 3 every row reached a limit, 4 server or
connection failure";

const TIME_FOR_A_ROW: Duration = Duration::from_secs(2);

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = AFTER_HELP)]
#[command(mut_arg("max_time", |time| time.help("Stop each row after this long: 500ms, 2m, or plain seconds [default: 2s]")))]
#[command(mut_arg("algorithm", |it| it.hide(true)), mut_arg("heuristic", |it| it.hide(true)))]
pub struct Compare {
    #[command(flatten)]
    problem: ProblemFlags,

    #[command(flatten)]
    plan: PlanFlags,

    #[command(flatten)]
    strategy: StrategyFlags,

    #[command(flatten)]
    limits: LimitFlags,

    /// Print each row as one line of JSON
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    connection: ConnectionFlags,
}

pub struct Row {
    pub entrant: Entrant,
    pub result: SearchResult,
}

impl Row {
    pub fn branching_factor(&self) -> Option<f64> {
        let (statistics, path) = (self.result.statistics?, self.result.path.as_ref()?);
        branching::effective_branching_factor(statistics.generated_count(), path.moves.len())
    }
}

impl Compare {
    pub async fn run(self) -> Result<Exit, Failure> {
        let SolveRequest { problem, mut strategy, mut limits, .. } = self.problem.request()?;
        let problem = problem.expect("the flags insist on a problem");
        self.strategy.apply(&mut strategy);
        self.limits.apply(&mut limits);
        limits.get_or_insert_default().max_time.get_or_insert(TIME_FOR_A_ROW.into());
        let entrants = self.plan.entrants(&problem, strategy.unwrap_or_default())?;
        self.plan.check_use(&entrants, &self.problem, &self.strategy)?;
        if entrants.iter().any(|entrant| entrant.strategy.algorithm().uses_estimates()) {
            estimates::warn_if_absent(Some(&problem));
        }

        let connection = self.connection.connect().await?;
        let is_graph = matches!(problem, Problem::Graph(_));
        let mut comparison = Comparison::new(is_graph, self.json, Screen::detect(false));
        let mut best = Exit::LimitReached;
        // One at a time, so that the rows do not slow each other.
        for entrant in entrants {
            let mut problem = problem.clone();
            if let (Problem::Puzzle(puzzle), Some(heuristic)) = (&mut problem, entrant.heuristic) {
                puzzle.set_heuristic(heuristic);
            }
            let request = SolveRequest {
                problem: Some(problem),
                strategy: Some(entrant.strategy),
                limits,
                detail: Detail::Progress.into(),
                ..Default::default()
            };
            let result = call::solve(&connection, request, &mut comparison).await?;
            best = std::cmp::min_by_key(best, connection.exit(&result)?, |&exit| exit as u8);
            comparison.add(&Row { entrant, result }).map_err(Failure::writing)?;
        }
        comparison.finish().map_err(Failure::writing)?;
        Ok(best)
    }
}
