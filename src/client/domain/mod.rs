//! All that the client does differently for each kind of problem.

mod graph;
mod grid;
mod puzzle;

use std::sync::LazyLock;

use super::exit::Failure;
use super::flags::{ExerciseFlags, HeuristicName, KindName, ProblemFlags};
use super::language::tr;
use super::{input, output::Screen};
use crate::proto::generate_exercise_request::Kind;
use crate::proto::solve_request::Problem;
use crate::proto::{Algorithm, DescribeResponse, Event, Graph, Grid, HeuristicOptions};
use crate::proto::{SearchResult, Started, describe_response};
use crate::render;
use crate::text::message;

/// Implemented by the message of each kind of problem.
pub(crate) trait Domain: render::domain::Domain {
    /// The first lines of a report. What `started` says of the problem overrules the message.
    fn heading(&self, started: &Started, screen: Screen) -> String;
    /// The lines of the heading that say how the problem was read, for a report that has no other.
    fn reading(&self, _started: &Started, _screen: Screen) -> String {
        String::new()
    }
    /// False if the problem's text cannot name a strategy, which saves asking the server for it.
    fn may_name_strategy(&self) -> bool {
        false
    }
    /// The heuristic in words, where the problem has a choice of them.
    fn heuristic(&self, started: &Started) -> Option<String>;
    /// Whether a search is drawn, which takes a call to have the problem described.
    fn has_drawing(&self) -> bool {
        false
    }
    /// An empty picture of a search. The problem must be in the form that Describe gives.
    fn drawing(&self) -> Option<Box<dyn Drawing + '_>> {
        None
    }
    /// Whether a path's cost can differ from its length.
    fn has_costs(&self) -> bool;
    /// The initial width of the column of states, which grows to fit longer ones.
    fn state_width(&self, started: &Started) -> usize;
    /// The initial width of the columns of g, h and f.
    fn number_width(&self, _started: &Started) -> usize {
        if self.has_costs() { 6 } else { 3 }
    }
    /// True if an event names the move that led to a node, in place of the node's parent.
    fn shows_move_for_parent(&self) -> bool {
        false
    }
    /// How a state is written in a cell of CSV.
    fn csv_format(&self) -> fn(&str) -> String;
    /// The algorithms that `compare` runs by default.
    fn algorithms(&self) -> &'static [Algorithm];
    /// The problem under each heuristic that `compare` runs, if it has a choice of them.
    fn variants(
        &self,
        asked: &[HeuristicName],
        options: &[HeuristicOptions],
    ) -> Result<Vec<Variant>, Failure>;
    /// What a line of `--batch` holds.
    fn batch_noun(&self) -> &'static str {
        "route"
    }
}

/// A picture of a whole search.
pub(crate) trait Drawing {
    fn add(&mut self, event: &Event);
    fn finish(&mut self, result: &SearchResult, screen: Screen) -> String;
}

/// A problem under one of the heuristics that are compared.
pub(crate) struct Variant {
    pub name: String,
    /// The heuristic's name in the API. `None` for the user's own.
    pub heuristic: Option<&'static str>,
    pub problem: Problem,
}

impl Variant {
    pub(crate) fn json_name(&self) -> &str {
        self.heuristic.unwrap_or(&self.name)
    }
}

pub(crate) fn of(problem: &Problem) -> &dyn Domain {
    match problem {
        Problem::Puzzle(puzzle) => puzzle,
        Problem::Graph(graph) => graph,
        Problem::Grid(grid) => grid,
    }
}

/// The problem in a response, and what a search of it would begin by saying. Under `summary_only`,
/// an empty graph or grid stands for the problem, since a heading needs only the summary.
pub(crate) fn described(response: &DescribeResponse) -> Option<(&dyn Domain, Started)> {
    static EMPTY_GRAPH: LazyLock<Graph> = LazyLock::new(Graph::default);
    static EMPTY_GRID: LazyLock<Grid> = LazyLock::new(Grid::default);
    let DescribeResponse { problem, graph_summary, grid_summary, .. } = response;
    let domain: &dyn Domain = match problem {
        Some(describe_response::Problem::Puzzle(puzzle)) => puzzle,
        Some(describe_response::Problem::Graph(graph)) => graph,
        Some(describe_response::Problem::Grid(grid)) => grid,
        None if graph_summary.is_some() => &*EMPTY_GRAPH,
        None if grid_summary.is_some() => &*EMPTY_GRID,
        None => return None,
    };
    let (graph_summary, grid_summary) = (graph_summary.clone(), grid_summary.clone());
    Some((domain, Started { graph_summary, grid_summary, ..Default::default() }))
}

/// Names the file that a refusal is about.
pub(crate) fn locate(failure: Failure, flags: &ProblemFlags) -> Failure {
    let failure = input::locate(failure, "puzzle.start", flags.file.as_deref());
    grid::locate(graph::locate(failure, flags), flags)
}

/// The value of a heading's line of goals. `total` also counts those that the server left out.
fn goal_list(goals: &[String], total: i32, has_all_goals: bool) -> String {
    let separator = if has_all_goals { "; ".to_owned() } else { tr!("goal-separator") };
    let listed = goals.join(&separator);
    let goals = match total - goals.len() as i32 {
        ..=0 => listed,
        others => tr!("goals-and-more", listed, others),
    };
    tr!("goals-to-reach", goals, all = has_all_goals)
}

/// An empty puzzle, for a command that gets the start from a batch or an answer.
pub(crate) fn default_problem() -> Problem {
    Problem::Puzzle(Default::default())
}

/// The problem that the flags give, or the saved one with the flags applied.
pub(crate) fn problem(flags: &ProblemFlags, saved: Option<Problem>) -> Result<Problem, Failure> {
    match saved {
        _ if flags.graph.is_some() => graph::apply(flags, Default::default()),
        _ if flags.grid.map.is_some() => grid::apply(flags, Default::default()),
        Some(Problem::Grid(grid)) => grid::apply(flags, grid),
        Some(Problem::Graph(graph)) => graph::apply(flags, graph),
        Some(Problem::Puzzle(puzzle)) => puzzle::apply(flags, puzzle),
        None if flags.board.is_empty() && flags.file.is_none() && flags.start.is_none() => {
            Err(Failure::bad_input(message!("nothing-to-search")))
        }
        None => puzzle::apply(flags, Default::default()),
    }
}

/// The kind of exercise that the flags ask for, or the saved one with the flags applied.
pub(crate) fn exercise(flags: &ExerciseFlags, saved: Option<Kind>) -> Result<Kind, Failure> {
    match (flags.kind, saved) {
        (None | Some(KindName::Puzzle), Some(Kind::Puzzle(saved))) => {
            puzzle::exercise(flags, saved)
        }
        (None | Some(KindName::Graph), Some(Kind::Graph(saved))) => graph::exercise(flags, saved),
        (None | Some(KindName::Grid), Some(Kind::Grid(saved))) => grid::exercise(flags, saved),
        (Some(KindName::Grid), _) => grid::exercise(flags, Default::default()),
        (Some(KindName::Graph), _) => graph::exercise(flags, Default::default()),
        (None, None) if flags.names_graph() => graph::exercise(flags, Default::default()),
        (None, None) if flags.diagonals.is_some() => grid::exercise(flags, Default::default()),
        _ => puzzle::exercise(flags, Default::default()),
    }
}
