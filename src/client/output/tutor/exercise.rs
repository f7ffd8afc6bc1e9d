//! An exercise as a student gets it, and its key if the response has one.

use crate::client::output::boards::{Picture, gallery};
use crate::client::output::table::{self, Align::Left, Align::Right, cell};
use crate::client::output::text::{escape, sections};
use crate::client::output::{Screen, heading, path, summary};
use crate::proto::generate_exercise_response::Problem;
use crate::proto::{
    Algorithm, GenerateExerciseRequest, GenerateExerciseResponse, Graph, Puzzle, Started,
};

pub fn exercise(
    request: &GenerateExerciseRequest,
    exercise: &GenerateExerciseResponse,
    screen: Screen,
) -> String {
    let mut strategy = request.strategy.unwrap_or_default();
    if strategy.algorithm() == Algorithm::Unspecified {
        strategy.set_algorithm(Algorithm::AStar);
    }
    let search = |puzzle: Option<&Puzzle>| {
        let started =
            Started { puzzle: puzzle.cloned(), strategy: Some(strategy), ..Default::default() };
        heading::started(&started, screen)
    };
    let problem = match &exercise.problem {
        Some(Problem::Puzzle(puzzle)) => search(Some(puzzle)) + &boards(puzzle, screen),
        Some(Problem::Graph(graph)) => sections([
            heading::graph(graph, screen) + &search(None),
            edges(graph),
            estimates(graph),
        ]),
        None => String::new(),
    };
    sections([format!("Seed    {}\n{problem}", request.seed), key(exercise, screen)])
}

fn boards(puzzle: &Puzzle, screen: Screen) -> String {
    let picture = |title: &str, state| Picture::new([title.into(), String::new()], state);
    gallery(&[picture("start", &puzzle.start), picture("goal", &puzzle.goal)], screen.width)
}

/// One line for each run of edges from a node, which keeps their order.
fn edges(graph: &Graph) -> String {
    let rows = graph.edges.chunk_by(|first, second| first.source == second.source).map(|run| {
        let targets =
            run.iter().map(|it| format!("{} ({})", escape(&it.target), it.cost.unwrap_or(1.0)));
        [escape(&run[0].source).into(), targets.collect::<Vec<_>>().join(", ")]
    });
    table::whole([("from", Left), ("to (cost)", Left)], rows)
}

fn estimates(graph: &Graph) -> String {
    let rows = graph.heuristic.iter().map(|(name, h)| [escape(name).into(), h.to_string()]);
    table::whole([("node", Left), ("h", Right)], rows)
}

fn key(exercise: &GenerateExerciseResponse, screen: Screen) -> String {
    let Some(result) = &exercise.result else { return String::new() };
    let is_puzzle = matches!(exercise.problem, Some(Problem::Puzzle(_)));
    let rows = exercise.expansions.iter().zip(1..).map(|(node, step)| {
        [format!("{step}"), escape(&node.state).into(), cell(node.g), cell(node.h), cell(node.f)]
    });
    let titles = [("step", Right), ("expanded", Left), ("g", Right), ("h", Right), ("f", Right)];
    let expansions = match exercise.expansions_omitted {
        true => screen.paragraph("The expansions were too many to send; `solve` lists them."),
        false => table::whole(titles, rows),
    };
    let draw = if is_puzzle { path::puzzle } else { path::graph };
    sections([
        format!("Answer key\n{expansions}"),
        result.path.as_ref().map(|path| draw(path, screen)).unwrap_or_default(),
        summary::summary(result, is_puzzle, screen),
    ])
}
