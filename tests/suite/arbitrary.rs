//! Whatever a request holds, it gets a result or a refusal.

use fastrand::Rng;
use pbjson_types::Duration;
use startrace::proto::solve_request::Problem;
use startrace::proto::{Graph, Grid, Limits, Outcome, Puzzle, SolveRequest};
use startrace::puzzle::board::Shape;
use tonic::Code;
use tonic_types::StatusExt;

use crate::random::{self, pick};
use crate::support::Server;

fn integer(random: &mut Rng) -> i32 {
    pick(random, &[i32::MIN, -1, 0, 1, 2, 3, 4, 5, 6, 7, 32, 100, 101, i32::MAX])
}

fn number(random: &mut Rng) -> f64 {
    let odd = [f64::NAN, f64::INFINITY, f64::MAX, -1.0, -0.0, 5e-324, 1e-10, 1.0 / 3.0];
    if random.bool() { pick(random, &odd) } else { pick(random, &[999_999_999.9, 1e9]) }
}

fn garble(random: &mut Rng, text: &mut String) {
    let at = text.floor_char_boundary(random.usize(..=text.len()));
    match random.u8(..4) {
        0 => text.truncate(at),
        1 => text.insert(at, random.char(..)),
        2 => text.insert(at, random.char('\0'..='~')),
        _ => *text = text.repeat(2),
    }
}

fn spoil_puzzle(random: &mut Rng, puzzle: &mut Puzzle) {
    match random.u8(..7) {
        0 => garble(random, &mut puzzle.start),
        1 => garble(random, &mut puzzle.goal),
        2 => garble(random, &mut puzzle.move_order),
        3 => puzzle.goal = pick(random, &["", "snail", "blank-first"]).into(),
        4 => puzzle.width = integer(random),
        5 => puzzle.heuristic = integer(random),
        _ => puzzle.count_blank = true,
    }
}

fn spoil_graph(random: &mut Rng, graph: &mut Graph) {
    let edge = random.usize(..graph.edges.len());
    match random.u8(..6) {
        0 => garble(random, &mut graph.start),
        1 => garble(random, &mut graph.edges[edge].target),
        2 => graph.edges[edge].cost = Some(number(random)),
        3 => graph.edges.iter_mut().for_each(|edge| edge.cost = Some(1e9)),
        4 => graph.heuristic.values_mut().for_each(|estimate| *estimate = 1e9),
        _ => graph.heuristic.extend([(graph.edges[edge].source.clone(), number(random))]),
    }
}

fn spoil_grid(random: &mut Rng, grid: &mut Grid) {
    match random.u8(..10) {
        0..3 => garble(random, &mut grid.map),
        3 => garble(random, &mut grid.start),
        4 => garble(random, &mut grid.move_order),
        5 => garble(random, &mut grid.walls),
        6 => grid.terrain.extend([(".".into(), number(random))]),
        7 => grid.diagonal_cost = Some(number(random)),
        8 => grid.coordinates = integer(random),
        _ => grid.diagonals = integer(random),
    }
}

fn spoil(random: &mut Rng, request: &mut SolveRequest) {
    let (strategy, limits) = (request.strategy.as_mut().unwrap(), request.limits.as_mut().unwrap());
    match (random.u8(..16), request.problem.as_mut().unwrap()) {
        (0, _) => strategy.algorithm = integer(random),
        (1, _) => strategy.tie_break = integer(random),
        (2 | 3, _) => strategy.weight = Some(number(random)),
        (4, _) => request.detail = integer(random),
        (5, _) => request.max_events = Some(integer(random)),
        (6, _) => request.resume_after = integer(random),
        (7, _) => request.open_rows = integer(random),
        (8, _) => limits.max_expansions = Some(pick(random, &[i64::MIN, -1, 0, 1])),
        (9, _) => {
            let seconds = pick(random, &[i64::MIN, -1, 0, 1, i64::MAX]);
            limits.max_time = Some(Duration { seconds, nanos: integer(random) });
        }
        (_, Problem::Puzzle(puzzle)) => spoil_puzzle(random, puzzle),
        (_, Problem::Graph(graph)) => spoil_graph(random, graph),
        (_, Problem::Grid(grid)) => spoil_grid(random, grid),
    }
}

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
            spoil(&mut random, &mut request);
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
