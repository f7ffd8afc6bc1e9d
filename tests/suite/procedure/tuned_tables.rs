//! The tuned tables have parts that only a long search uses. They too give the naive events.

use fastrand::Rng;
use startrace::proto::solve_request::Problem;
use startrace::proto::{
    Algorithm, Detail, Edge, Graph, Heuristic, Limits, RepeatCheck, SolveRequest, Strategy,
    SuccessorOrder, TieBreak,
};

use super::check_against_naive;
use crate::random;
use crate::support::{Client, Service, untimed};

/// A* or uniform cost, under any tie-break, and some other orders of successors.
fn strategy(random: &mut Rng, repeat_checks: &[RepeatCheck]) -> Strategy {
    use TieBreak::{Alphabetical, LowestH, Newest, Oldest};
    let algorithm =
        random::pick(random, &[Algorithm::AStar, Algorithm::AStar, Algorithm::UniformCost]);
    let tie_break = random::pick(random, &[LowestH, Oldest, Newest, Alphabetical]);
    let order = match random.u8(..3) {
        0 => SuccessorOrder::Alphabetical,
        _ => SuccessorOrder::Unspecified,
    };
    Strategy {
        algorithm: algorithm.into(),
        tie_break: if algorithm == Algorithm::AStar || tie_break != LowestH {
            tie_break.into()
        } else {
            0
        },
        repeat_check: random::pick(random, repeat_checks).into(),
        successor_order: order.into(),
        ..Strategy::default()
    }
}

fn request(problem: Problem, strategy: Strategy, max_expansions: i64) -> SolveRequest {
    SolveRequest {
        problem: Some(problem),
        strategy: Some(strategy),
        limits: Some(Limits { max_expansions: Some(max_expansions), max_time: None }),
        ..SolveRequest::default()
    }
}

#[tokio::test]
async fn long_searches_of_boards_give_the_naive_trace() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(1);
    for _ in 0..30 {
        let shape = random::pick(&mut random, &[(3, 3), (4, 4), (2, 6), (3, 6)]);
        let puzzle = random::plain_puzzle(&mut random, shape, 24);
        let strategy = strategy(&mut random, &[RepeatCheck::OpenAndClosed, RepeatCheck::Closed]);
        let request = request(Problem::Puzzle(puzzle), strategy, 400);
        let open_rows = random::pick(&mut random, &[0, 0, 60]);
        check_against_naive(&client, SolveRequest { open_rows, ..request }).await;
    }
}

/// A search whose events are skipped still runs the textbook's loop.
async fn check_against_textbook_loop(client: &Client, mut request: SolveRequest) {
    request.set_detail(Detail::Progress);
    let unwatched = untimed(client.solve(&request).await.result);
    request.set_detail(Detail::Expansions);
    (request.max_events, request.resume_after) = (Some(1_000_000), 1_000_000);
    let watched = untimed(client.solve(&request).await.result);
    assert_eq!(unwatched, watched, "{:?}", request.strategy);
}

#[tokio::test]
async fn a_large_search_of_a_board_is_the_same_when_nobody_watches() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(2);
    for _ in 0..60 {
        let shape = random::pick(&mut random, &[(3, 3), (3, 3), (4, 4), (2, 5), (5, 5)]);
        let mut puzzle = random::plain_puzzle(&mut random, shape, 60);
        let heuristics = [Heuristic::Manhattan, Heuristic::Misplaced, Heuristic::LinearConflict];
        puzzle.set_heuristic(random::pick(&mut random, &heuristics));
        let strategy = strategy(&mut random, &[RepeatCheck::OpenAndClosed]);
        let request = request(Problem::Puzzle(puzzle), strategy, random.i64(10_000..60_000));
        check_against_textbook_loop(&client, request).await;
    }
}

#[tokio::test]
async fn maps_whose_names_have_one_and_two_digits_give_the_naive_trace() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(3);
    for _ in 0..120 {
        let grid = Problem::Grid(random::grid_of(&mut random, 13, 12));
        let strategy = strategy(&mut random, &[RepeatCheck::OpenAndClosed, RepeatCheck::Closed]);
        let open_rows = random::pick(&mut random, &[0, 0, 30]);
        check_against_naive(&client, SolveRequest { open_rows, ..request(grid, strategy, 120) })
            .await;
    }
}

#[tokio::test]
async fn a_large_search_of_a_map_is_the_same_when_nobody_watches() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(4);
    for _ in 0..60 {
        let grid = Problem::Grid(random::grid_of(&mut random, 120, 105));
        let strategy = strategy(&mut random, &[RepeatCheck::OpenAndClosed, RepeatCheck::Closed]);
        check_against_textbook_loop(&client, request(grid, strategy, 100_000)).await;
    }
}

/// Its costs tie often, or span many powers of ten, so that OPEN needs its heap beside its buckets.
fn graph(random: &mut Rng, node_count: u32) -> Graph {
    let (digits, top) = (random.u32(1..=8), random::pick(random, &[2, 10]));
    let number =
        |random: &mut Rng| f64::from(random.u32(..top) * 10u32.pow(random.u32(..digits))) / 100.0;
    let name = |node: u32| node.to_string();
    let edge = |index| Edge {
        source: name(index % node_count),
        target: name(random.u32(..node_count)),
        cost: Some(number(random)),
        ..Edge::default()
    };
    let edges = (0..4 * node_count).map(edge).collect();
    let estimated = 1..random::pick(random, &[1, node_count]);
    Graph {
        edges,
        start: name(1),
        goals: vec![name(0)],
        heuristic: estimated.map(|node| (name(node), number(random))).collect(),
        undirected: random.bool(),
        ..Graph::default()
    }
}

#[tokio::test]
async fn graphs_with_costs_of_all_sizes_give_the_naive_trace() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(5);
    for _ in 0..80 {
        let graph = Problem::Graph(graph(&mut random, 100));
        let strategy = strategy(&mut random, &[RepeatCheck::OpenAndClosed]);
        let open_rows = random::pick(&mut random, &[0, 0, 30]);
        check_against_naive(&client, SolveRequest { open_rows, ..request(graph, strategy, 300) })
            .await;
    }
}

#[tokio::test]
async fn a_large_search_of_a_graph_is_the_same_when_nobody_watches() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(6);
    for _ in 0..16 {
        let graph = Problem::Graph(graph(&mut random, 12_000));
        let strategy = strategy(&mut random, &[RepeatCheck::OpenAndClosed]);
        check_against_textbook_loop(&client, request(graph, strategy, 100_000)).await;
    }
}

#[tokio::test]
async fn a_path_whose_cost_passes_64_bits_is_exact() {
    let edge = |node: u32| Edge {
        source: node.to_string(),
        target: (node + 1).to_string(),
        cost: Some(1e9),
        ..Edge::default()
    };
    let (start, goals) = ("0".into(), vec!["30".into()]);
    let graph = Graph { edges: (0..30).map(edge).collect(), start, goals, ..Graph::default() };
    let request = request(Problem::Graph(graph), Strategy::default(), 100);
    check_against_naive(&Service::start().client(), request).await;
}
