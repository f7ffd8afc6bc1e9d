//! The one place that lists the domains. Each has an adapter, between it and its messages.

mod all_goals;
mod distance;
mod graph;
mod grid;
mod puzzle;
mod query;
pub(crate) mod size;
mod split;

pub(crate) use puzzle::all_boards::{read_comparison, read_listing};
pub(crate) use puzzle::list_options as list_heuristic_options;
pub(crate) use query::AnySeries;
pub(crate) use split::Split;

use super::bulk::Bulk;
use super::failure::Failure;
use crate::graph::Graph;
use crate::grid::Grid;
use crate::proto::solve_request::Problem;
use crate::proto::{self, generate_exercise_request::Kind};
use crate::puzzle::PuzzleDomain;
use crate::solve::all_goals::AllGoals;
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::solve::strategy::Strategy;
use crate::text::message;
use crate::tutor::exercise::{AnswerKey, Conditions};

const MAX_SUMMARY_GOALS: usize = 100;

#[allow(clippy::large_enum_variant, reason = "a call has only one")]
pub(crate) enum AnyDomain {
    Puzzle(PuzzleDomain),
    Graph(Graph),
    Grid(Grid),
    GraphWithAllGoals(AllGoals<Graph>),
    GridWithAllGoals(AllGoals<Grid>),
}

/// Evaluates generic code on the domain's own type.
macro_rules! with_domain {
    ($any:expr, |$domain:ident| $body:expr) => {
        match $any {
            $crate::service::domain::AnyDomain::Puzzle($domain) => $body,
            $crate::service::domain::AnyDomain::Graph($domain) => $body,
            $crate::service::domain::AnyDomain::Grid($domain) => $body,
            $crate::service::domain::AnyDomain::GraphWithAllGoals($domain) => $body,
            $crate::service::domain::AnyDomain::GridWithAllGoals($domain) => $body,
        }
    };
}
pub(super) use with_domain;

/// What the service needs of a domain, beside searching it.
pub(crate) trait Adapter {
    /// The problem's message, with its text read and every default filled in.
    fn write(&self) -> Problem;
    /// A few words for the log. They hold none of the caller's text.
    fn summary(&self) -> String;
    /// Adds the problem to the first message of a stream.
    fn add_to_started(&self, started: &mut proto::Started);

    fn has_heuristic(&self) -> bool {
        true
    }

    /// The first goal that the user has given an h above 0.
    fn goal_estimate(&self) -> Option<proto::GoalEstimate> {
        None
    }

    /// The strategy that the problem's text names.
    fn saved_strategy(&self) -> Result<Option<proto::Strategy>, Failure> {
        Ok(None)
    }

    /// See [`merged_strategy`].
    fn strategy(&self, asked: Option<proto::Strategy>) -> Result<proto::Strategy, Failure> {
        // A saved strategy that will be replaced need not be readable.
        let is_replaced = asked.is_some_and(|asked| asked.algorithm != 0);
        Ok(merged_strategy(if is_replaced { None } else { self.saved_strategy()? }, asked))
    }

    /// Chooses the method for a request that leaves both the heuristic and the strategy to the server.
    fn choose_method(&mut self, _strategy: &mut Strategy) {}

    /// Whether the default search may be too large, so that FASTEST should take over from it.
    fn may_fall_back(&self) -> bool {
        false
    }

    fn default_max_events(&self) -> i32 {
        1_000_000
    }

    /// About the most bytes in one `better_path`.
    fn better_path_bytes(&self) -> usize {
        0
    }
}

/// A request's own algorithm replaces the saved strategy. Its other options are added to it.
pub(crate) fn merged_strategy(
    saved: Option<proto::Strategy>,
    asked: Option<proto::Strategy>,
) -> proto::Strategy {
    let asked = asked.unwrap_or_default();
    saved.filter(|_| asked.algorithm == 0).unwrap_or_default().overridden_by(asked)
}

pub(crate) fn read(
    problem: Option<impl Into<Problem>>,
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<AnyDomain, Failure> {
    match problem.map(Into::into) {
        Some(Problem::Puzzle(message)) => puzzle::read(&message, bulk, host).map(AnyDomain::Puzzle),
        Some(Problem::Graph(message)) => graph::read(&message, bulk, host),
        Some(Problem::Grid(message)) => grid::read(&message, bulk, host),
        None => Err(no_problem()),
    }
}

/// A problem as Describe has read it. It may lack a start or goals, so it cannot be searched.
pub(crate) struct Description {
    /// As [`Adapter::summary`].
    pub summary: String,
    /// The response under `summary_only`.
    pub brief: proto::DescribeResponse,
    /// About the memory that `write` takes.
    pub written_bytes: usize,
    /// As [`Adapter::write`].
    pub write: Box<dyn Fn() -> Problem + Send>,
}

pub(crate) fn describe(
    problem: Option<impl Into<Problem>>,
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<Description, Failure> {
    match problem.ok_or_else(no_problem)?.into() {
        Problem::Puzzle(message) => puzzle::describe(&message, bulk, host),
        Problem::Graph(message) => graph::describe(&message, bulk, host),
        Problem::Grid(message) => grid::describe(&message, bulk, host),
    }
}

/// A problem with its queries, and whether it names a heuristic or gives estimates.
pub(crate) fn read_series(
    problem: Option<impl Into<Problem>>,
    queries: &[proto::Query],
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<(Box<dyn AnySeries>, bool), Failure> {
    let problem = problem.ok_or_else(no_problem)?.into();
    query::check_count(queries.len())?;
    Ok(match problem {
        Problem::Puzzle(message) => {
            let names_heuristic = message.names_heuristic() || bulk.is_left_out();
            (Box::new(puzzle::series::read(&message, queries, bulk, host)?), names_heuristic)
        }
        Problem::Graph(message) => graph::read_series(&message, queries, bulk, host)?,
        Problem::Grid(message) => {
            (grid::read_series(&message, queries, bulk, host)?, message.heuristic != 0)
        }
    })
}

pub(crate) fn no_problem() -> Failure {
    Failure::missing("problem", message!("missing-problem"))
}

/// A problem that goes with a written answer, from which it may take its start.
pub(crate) fn read_for_answer(
    problem: Option<impl Into<Problem>>,
    answer: &str,
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<AnyDomain, Failure> {
    let mut problem = problem.map(Into::into);
    if let Some(Problem::Puzzle(message)) = &mut problem {
        puzzle::default_start(message, answer, host)?;
    }
    read(problem, bulk, host)
}

/// Makes an exercise of the kind that was asked for.
pub(crate) type Generator =
    Box<dyn Fn(&Conditions, &mut dyn Host) -> Result<(AnyDomain, AnswerKey), SolveError> + Send>;

/// Returns a summary for the log, as [`Adapter::summary`] does, and the generator.
pub(crate) fn read_exercise(kind: Option<&Kind>) -> Result<(String, Generator), Failure> {
    match kind {
        Some(Kind::Puzzle(message)) => puzzle::read_exercise(message),
        Some(Kind::Graph(message)) => graph::read_exercise(message),
        Some(Kind::Grid(message)) => grid::read_exercise(message),
        None => Err(Failure::missing("kind", message!("missing-problem"))),
    }
}

impl AnyDomain {
    pub(crate) fn adapter(&self) -> &dyn Adapter {
        with_domain!(self, |domain| domain)
    }
}
