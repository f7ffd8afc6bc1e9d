//! Which searches are compared.

use clap::Args;

use crate::client::exit::Failure;
use crate::client::flags::choice::Choice;
use crate::client::flags::{ProblemFlags, StrategyFlags, refuse};
use crate::proto::solve_request::Problem;
use crate::proto::{Algorithm, Heuristic, Puzzle, Strategy};

#[derive(Args)]
#[command(next_help_heading = "Rows")]
pub struct PlanFlags {
    /// Algorithms, between commas [default: breadth-first, greedy, a-star, ida-star, and for a graph
    /// depth-first and uniform-cost; a-star alone with --heuristics or --weights]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', conflicts_with_all = ["algorithm", "fastest"])]
    #[arg(value_parser = Choice::<Algorithm>::default())]
    algorithms: Vec<Algorithm>,

    /// A board's heuristics, between commas [default: misplaced, manhattan, linear-conflict]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', conflicts_with = "heuristic")]
    #[arg(value_parser = Choice::<Heuristic>::default())]
    heuristics: Vec<Heuristic>,

    /// Weights for a-star and ida-star, between commas
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',', conflicts_with = "weight")]
    weights: Vec<f64>,
}

#[derive(Clone, Copy)]
pub struct Entrant {
    pub strategy: Strategy,
    /// Absent for a graph, and for an algorithm that has no use for one.
    pub heuristic: Option<Heuristic>,
}

impl PlanFlags {
    /// Every combination that means something. Each takes those of the `common` options that apply.
    pub fn entrants(&self, problem: &Problem, common: Strategy) -> Result<Vec<Entrant>, Failure> {
        let heuristics = match problem {
            Problem::Puzzle(puzzle) => self.heuristics(puzzle).into_iter().map(Some).collect(),
            Problem::Graph(_) => {
                refuse("a graph", &[("--heuristics", !self.heuristics.is_empty())])?;
                vec![None]
            }
        };
        let weights = match self.weights.as_slice() {
            [] => vec![common.weight],
            weights => weights.iter().copied().map(Some).collect(),
        };
        let mut entrants = Vec::new();
        for algorithm in self.algorithms(problem, common) {
            for &heuristic in if algorithm.uses_estimates() { &heuristics[..] } else { &[None] } {
                for &weight in if algorithm.takes_weight() { &weights[..] } else { &[None] } {
                    let strategy = Strategy { weight, ..applicable(common, algorithm) };
                    entrants.push(Entrant { strategy, heuristic });
                }
            }
        }
        Ok(entrants)
    }

    /// Refuses a flag that no row takes. What a saved request holds may go unused.
    pub fn check_use(
        &self,
        entrants: &[Entrant],
        problem: &ProblemFlags,
        flags: &StrategyFlags,
    ) -> Result<(), Failure> {
        let mut given = None;
        flags.apply(&mut given);
        let given = given.unwrap_or_default();
        let none = |takes: fn(&Strategy) -> bool| !entrants.iter().any(|it| takes(&it.strategy));
        let rows = "any of the algorithms compared";
        if none(|it| it.algorithm().uses_estimates()) {
            refuse(rows, &[("--heuristics", !self.heuristics.is_empty())])?;
            refuse(rows, &problem.estimate_flags())?;
        }
        refuse(
            rows,
            &[
                ("--weights", !self.weights.is_empty() && none(|it| it.weight.is_some())),
                ("--weight", given.weight.is_some() && none(|it| it.weight.is_some())),
                ("--tie-break", given.tie_break != 0 && none(|it| it.tie_break != 0)),
                ("--skip-reopening", given.skip_reopening && none(|it| it.skip_reopening)),
                ("--depth-as-cost", given.depth_as_cost && none(|it| it.depth_as_cost)),
                ("--early-goal-test", given.early_goal_test && none(|it| it.early_goal_test)),
            ],
        )
    }

    fn algorithms(&self, problem: &Problem, common: Strategy) -> Vec<Algorithm> {
        use Algorithm::{AStar, BreadthFirst, DepthFirst, Greedy, IdaStar, UniformCost};
        match problem {
            _ if !self.algorithms.is_empty() => self.algorithms.clone(),
            _ if common.algorithm() != Algorithm::Unspecified => vec![common.algorithm()],
            _ if !self.heuristics.is_empty() || !self.weights.is_empty() => vec![AStar],
            Problem::Puzzle(_) => vec![BreadthFirst, Greedy, AStar, IdaStar],
            Problem::Graph(_) => {
                vec![BreadthFirst, DepthFirst, UniformCost, Greedy, AStar, IdaStar]
            }
        }
    }

    fn heuristics(&self, puzzle: &Puzzle) -> Vec<Heuristic> {
        match puzzle.heuristic() {
            _ if !self.heuristics.is_empty() => self.heuristics.clone(),
            Heuristic::Unspecified if puzzle.count_blank => {
                vec![Heuristic::Misplaced, Heuristic::Manhattan]
            }
            Heuristic::Unspecified => {
                vec![Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict]
            }
            named => vec![named],
        }
    }
}

/// The server refuses an option that an algorithm cannot use.
fn applicable(common: Strategy, algorithm: Algorithm) -> Strategy {
    Strategy {
        algorithm: algorithm.into(),
        weight: None,
        tie_break: if algorithm.has_ties() { common.tie_break } else { 0 },
        skip_reopening: common.skip_reopening && algorithm.has_ties(),
        depth_as_cost: common.depth_as_cost && algorithm != Algorithm::Fastest,
        early_goal_test: common.early_goal_test && algorithm.has_open(),
    }
}
