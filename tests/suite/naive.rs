//! The procedure as a textbook gives it, with lists and strings and no thought for speed. It
//! shares no code with the engine, so that the two cannot be wrong in the same way.

mod best_first;
mod graph;
mod grid;
mod ida_star;
mod puzzle;
pub mod student;
pub mod survey;

use std::rc::Rc;

use startrace::proto::solve_request::Problem;
use startrace::proto::{
    Algorithm, Event, EventKind, Heuristic, Limit, Node, Outcome, Path, PathStep, Puzzle,
    RepeatCheck, SolveRequest, Statistics, Strategy, SuccessorOrder,
};

use best_first::Search;

/// A decimal in billionths.
type Exact = i128;
const ONE: Exact = 1_000_000_000;

fn exact(number: f64) -> Exact {
    format!("{number:.9}").replace('.', "").parse().unwrap()
}

fn float(number: Exact) -> f64 {
    format!("{number}e-9").parse().unwrap()
}

trait Domain {
    fn start(&self) -> String;
    fn is_goal(&self, state: &str) -> bool;
    fn estimate(&self, state: &str) -> Exact;
    fn moves(&self, state: &str) -> Vec<Move>;
    /// An estimate that is sure not to be too high.
    fn safe_estimate(&self, state: &str) -> Exact;
}

#[derive(Clone, Default)]
struct Move {
    name: String,
    target: String,
    cost: Exact,
    tile: i32,
}

fn domain(request: &SolveRequest) -> Rc<dyn Domain> {
    match request.problem.clone().unwrap() {
        Problem::Puzzle(puzzle) => Rc::new(puzzle),
        Problem::Graph(graph) => Rc::new(graph),
        Problem::Grid(grid) => Rc::new(grid),
    }
}

/// The cost of the cheapest path, by another library's A*.
pub fn true_cost(request: &SolveRequest) -> Option<f64> {
    let domain = domain(request);
    let (_, cost) = pathfinding::prelude::astar(
        &domain.start(),
        |state| domain.moves(state).into_iter().map(|step| (step.target, step.cost)),
        |state| domain.safe_estimate(state),
        |state| domain.is_goal(state),
    )?;
    Some(float(cost))
}

/// Whether the path's steps follow moves that exist, from the start to a goal.
pub fn is_walk(request: &SolveRequest, path: &Path) -> bool {
    let domain = domain(request);
    let is_move = |[from, to]: &[PathStep; 2]| {
        let step = (&to.r#move, &to.state, exact(to.g()) - exact(from.g()));
        domain.moves(&from.state).iter().any(|it| (&it.name, &it.target, it.cost) == step)
    };
    path.steps[0].state == domain.start()
        && path.steps.array_windows().all(is_move)
        && domain.is_goal(&path.steps.last().unwrap().state)
}

pub fn manhattan(state: &str, goal: &str) -> f64 {
    float(Puzzle { goal: goal.to_owned(), ..Puzzle::default() }.safe_estimate(state))
}

pub struct Run {
    /// Every event, not yet numbered.
    pub events: Vec<Event>,
    pub outcome: Outcome,
    pub limit: Limit,
    pub path: Option<Path>,
}

impl Run {
    /// The nodes that were expanded, and the goal.
    pub fn taken(&self) -> Vec<Node> {
        let is_taken =
            |it: &&Event| matches!(it.kind(), EventKind::Expanded | EventKind::GoalReached);
        self.events.iter().filter(is_taken).flat_map(|event| event.node.clone()).collect()
    }

    pub fn statistics(&self) -> Statistics {
        let count =
            |kind| Some(self.events.iter().filter(|event| event.kind() == kind).count() as i64);
        Statistics {
            expanded_count: count(EventKind::Expanded),
            generated_count: count(EventKind::Generated),
            improved_count: count(EventKind::Improved),
            reopened_count: count(EventKind::Reopened),
            discarded_count: count(EventKind::Discarded),
            pruned_count: count(EventKind::Pruned).filter(|&count| count > 0),
            peak_open_size: self
                .events
                .iter()
                .map(|event| event.open_size().into())
                .max()
                .or(Some(0)),
            elapsed: None,
        }
    }
}

/// A puzzle's start and goal must both be written as the API writes boards.
pub fn solve(request: &SolveRequest) -> Run {
    let puzzle = match &request.problem {
        Some(Problem::Puzzle(puzzle)) => Some(puzzle),
        _ => None,
    };
    solve_with(request, puzzle.is_some(), puzzle.is_some_and(is_consistent))
}

pub fn is_consistent(puzzle: &Puzzle) -> bool {
    !puzzle.count_blank
        && !matches!(puzzle.heuristic(), Heuristic::IndexDistance | Heuristic::Sequence)
}

/// For a graph that may stand for a puzzle, where IDA* can do with discarding only the way back.
pub fn solve_with(request: &SolveRequest, is_puzzle: bool, is_consistent: bool) -> Run {
    let mut search = Search::new(request);
    let max_expansions = request.limits.and_then(|limits| limits.max_expansions);
    let end = if search.strategy.algorithm() != Algorithm::IdaStar {
        search.run(max_expansions)
    } else if is_puzzle || true_cost(request).is_some() {
        let weight = search.strategy.weight.unwrap_or(1.0);
        let looks_only_back = is_puzzle && (weight == 0.0 || is_consistent && weight <= 1.0);
        ida_star::run(&mut search, !looks_only_back, max_expansions)
    } else {
        End::NoPath
    };
    let (outcome, limit, path) = match end {
        End::Path(path) => (Outcome::Solved, Limit::Unspecified, Some(path)),
        End::NoPath => (Outcome::Unsolvable, Limit::Unspecified, None),
        End::Limit(limit) => (Outcome::LimitReached, limit, None),
    };
    Run { events: search.events, outcome, limit, path }
}

/// With its default filled in.
pub fn repeat_check(strategy: &Strategy) -> RepeatCheck {
    match (strategy.repeat_check(), strategy.algorithm(), strategy.depth_limit) {
        (RepeatCheck::Unspecified, Algorithm::IdaStar, _) => RepeatCheck::Unspecified,
        (RepeatCheck::Unspecified, Algorithm::IterativeDeepening, _)
        | (RepeatCheck::Unspecified, _, Some(_)) => RepeatCheck::Path,
        (RepeatCheck::Unspecified, ..) => RepeatCheck::OpenAndClosed,
        (named, ..) => named,
    }
}

fn successors(domain: &dyn Domain, strategy: &Strategy, state: &str) -> Vec<Move> {
    let mut moves = domain.moves(state);
    match strategy.successor_order() {
        SuccessorOrder::Unspecified | SuccessorOrder::Listed => {}
        SuccessorOrder::Reversed => moves.reverse(),
        SuccessorOrder::Alphabetical => moves.sort_by_key(|it| it.target.clone()),
    }
    moves
}

enum End {
    Path(Path),
    NoPath,
    Limit(Limit),
}

#[derive(Clone)]
struct Entry {
    /// The parent as it was when it was expanded.
    parent: Option<Rc<Entry>>,
    /// Its target is this entry's state.
    arrival: Move,
    g: Exact,
    h: Exact,
    id: i32,
    /// When the entry was made: the step, and the number of events before it.
    step: i32,
    time: Exact,
}

impl Entry {
    fn state(&self) -> &str {
        &self.arrival.target
    }

    /// Its parent first, and the start last.
    fn ancestors(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(self.parent.as_deref(), |it| it.parent.as_deref())
    }
}

/// From the goal back to the start.
fn path_of<'a>(entries: impl Iterator<Item = &'a Entry>) -> Path {
    let mut arrivals = Vec::from_iter(entries.map(|entry| entry.arrival.clone()));
    arrivals.reverse();
    let moves = arrivals[1..].iter().map(|arrival| arrival.name.clone()).collect();
    let (mut cost, mut steps) = (0, Vec::new());
    for Move { name, target, cost: move_cost, tile } in arrivals {
        cost += move_cost;
        steps.push(PathStep { state: target, r#move: name, tile, g: Some(float(cost)) });
    }
    Path { cost: Some(float(cost)), moves, steps, steps_omitted: false }
}
