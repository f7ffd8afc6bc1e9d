//! Randomly corrupted requests get a result or a refusal, and never cause a panic.

use fastrand::Rng;
use pbjson_types::Duration;
use startrace::proto::solve_request::Problem;
use startrace::proto::{Graph, Grid, Limits, Outcome, Puzzle, SolveRequest};
use startrace::puzzle::board::Shape;
use tonic::Code;
use tonic_types::StatusExt;

use crate::random::{self, pick};
use crate::support::Server;

fn extreme_integer(random: &mut Rng) -> i32 {
    pick(random, &[i32::MIN, -1, 0, 1, 2, 3, 4, 5, 6, 7, 32, 100, 101, i32::MAX])
}

fn extreme_number(random: &mut Rng) -> f64 {
    let unusual = [f64::NAN, f64::INFINITY, f64::MAX, -1.0, -0.0, 5e-324, 1e-10, 1.0 / 3.0];
    if random.bool() { pick(random, &unusual) } else { pick(random, &[999_999_999.9, 1e9]) }
}

fn corrupt_text(random: &mut Rng, text: &mut String) {
    let at = text.floor_char_boundary(random.usize(..=text.len()));
    match random.u8(..4) {
        0 => text.truncate(at),
        1 => text.insert(at, random.char(..)),
        2 => text.insert(at, random.char('\0'..='~')),
        _ => *text = text.repeat(2),
    }
}

fn corrupt_puzzle(random: &mut Rng, puzzle: &mut Puzzle) {
    match random.u8(..7) {
        0 => corrupt_text(random, &mut puzzle.start),
        1 => corrupt_text(random, &mut puzzle.goal),
        2 => corrupt_text(random, &mut puzzle.move_order),
        3 => puzzle.goal = pick(random, &["", "snail", "blank-first"]).into(),
        4 => puzzle.width = extreme_integer(random),
        5 => puzzle.heuristic = extreme_integer(random),
        _ => puzzle.count_blank = true,
    }
}

fn corrupt_graph(random: &mut Rng, graph: &mut Graph) {
    let edge = random.usize(..graph.edges.len());
    match random.u8(..6) {
        0 => corrupt_text(random, &mut graph.start),
        1 => corrupt_text(random, &mut graph.edges[edge].target),
        2 => graph.edges[edge].cost = Some(extreme_number(random)),
        3 => graph.edges.iter_mut().for_each(|edge| edge.cost = Some(1e9)),
        4 => graph.heuristic.values_mut().for_each(|estimate| *estimate = 1e9),
        _ => graph.heuristic.extend([(graph.edges[edge].source.clone(), extreme_number(random))]),
    }
}

fn corrupt_grid(random: &mut Rng, grid: &mut Grid) {
    match random.u8(..10) {
        0..3 => corrupt_text(random, &mut grid.map),
        3 => corrupt_text(random, &mut grid.start),
        4 => corrupt_text(random, &mut grid.move_order),
        5 => corrupt_text(random, &mut grid.walls),
        6 => grid.terrain.extend([(".".into(), extreme_number(random))]),
        7 => grid.diagonal_cost = Some(extreme_number(random)),
        8 => grid.coordinates = extreme_integer(random),
        _ => grid.diagonals = extreme_integer(random),
    }
}

fn corrupt_request(random: &mut Rng, request: &mut SolveRequest) {
    let (strategy, limits) = (request.strategy.as_mut().unwrap(), request.limits.as_mut().unwrap());
    match (random.u8(..16), request.problem.as_mut().unwrap()) {
        (0, _) => strategy.algorithm = extreme_integer(random),
        (1, _) => strategy.tie_break = extreme_integer(random),
        (2 | 3, _) => strategy.weight = Some(extreme_number(random)),
        (4, _) => request.detail = extreme_integer(random),
        (5, _) => request.max_events = Some(extreme_integer(random)),
        (6, _) => request.resume_after = extreme_integer(random),
        (7, _) => request.open_rows = extreme_integer(random),
        (8, _) => limits.max_expansions = Some(pick(random, &[i64::MIN, -1, 0, 1])),
        (9, _) => {
            let seconds = pick(random, &[i64::MIN, -1, 0, 1, i64::MAX]);
            limits.max_time = Some(Duration { seconds, nanos: extreme_integer(random) });
        }
        (_, Problem::Puzzle(puzzle)) => corrupt_puzzle(random, puzzle),
        (_, Problem::Graph(graph)) => corrupt_graph(random, graph),
        (_, Problem::Grid(grid)) => corrupt_grid(random, grid),
    }
}

/// This runs the server program, whose log also shows a panic that no call reports.
#[tokio::test]
async fn no_request_gives_an_internal_error_or_a_stream_without_a_result() {
    let server = Server::with_tables();
    let client = server.client().await;
    let mut random = Rng::with_seed(1);
    let (mut results, mut refusals) = (0, 0);
    for _ in 0..3000 {
        let shape = Shape { width: random.usize(2..=5), height: random.usize(2..=5) };
        let problem = match random.u8(..3) {
            0 => Problem::Grid(random::grid(&mut random)),
            1 => Problem::Puzzle(random::puzzle(&mut random, shape, 30)),
            _ => Problem::Graph(random::graph(&mut random)),
        };
        let mut request = SolveRequest {
            problem: Some(problem),
            strategy: Some(random::strategy(&mut random)),
            limits: Some(Limits { max_expansions: Some(100), max_time: None }),
            ..SolveRequest::default()
        };
        for _ in 0..random.usize(1..=3) {
            corrupt_request(&mut random, &mut request);
        }
        match client.try_solve(&request).await {
            Ok(found) => {
                results += 1;
                assert_ne!(found.result.outcome(), Outcome::Unspecified, "{request:?}");
            }
            Err(status) if status.code() == Code::Aborted && request.resume_after > 0 => {}
            Err(status) => {
                refusals += 1;
                assert_eq!(status.code(), Code::InvalidArgument, "{status} for {request:?}");
                assert!(status.get_details_bad_request().is_some(), "{status}");
            }
        }
    }
    assert!(results > 500 && refusals > 500, "{results} results, {refusals} refusals");
    assert_eq!(server.log("panicked"), [""; 0]);
}
