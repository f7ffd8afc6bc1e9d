//! SolveMany gives what Solve gives for each query alone, but for the counts that landmarks save.

use fastrand::Rng;
use serde_json::{Value, from_value, json};
use startrace::proto::solve_request::Problem;
use startrace::proto::{
    Algorithm, DescribeRequest, Distance, Edge, Graph, GraphNode, Limits, Query, SearchResult,
    SolveManyRequest, SolveManyResponse, SolveRequest, Strategy,
};
use startrace::puzzle::board::Shape;
use tonic::{Code, Status, Streaming};

use crate::own_heuristic::puzzle_with_estimates;
use crate::support::{Client, Service, untimed};
use crate::{naive, random};

pub async fn open(client: &Client, request: Value) -> Result<Streaming<SolveManyResponse>, Status> {
    let request: SolveManyRequest = from_value(request).unwrap();
    Ok(client.0.clone().solve_many(request).await?.into_inner())
}

/// All the results of a stream, without their elapsed times.
pub async fn read(mut stream: Streaming<SolveManyResponse>) -> Vec<SearchResult> {
    let mut results = Vec::new();
    while let Some(response) = stream.message().await.unwrap() {
        assert_ne!(response.results, []);
        results.extend(response.results.into_iter().map(untimed));
    }
    results
}

/// The problem that a query stands for.
fn with_query(mut problem: Problem, Query { start, goals }: Query) -> Problem {
    match &mut problem {
        Problem::Puzzle(puzzle) => {
            puzzle.start = start;
            puzzle.goal = goals.into_iter().next().unwrap_or(puzzle.goal.clone());
        }
        Problem::Graph(graph) if goals.is_empty() => graph.start = start,
        Problem::Graph(graph) => (graph.start, graph.goals) = (start, goals),
        Problem::Grid(grid) if goals.is_empty() => grid.start = start,
        Problem::Grid(grid) => (grid.start, grid.goals) = (start, goals),
    }
    problem
}

async fn check_against_solve(
    client: &Client,
    problem: Problem,
    queries: Vec<Query>,
    random: &mut Rng,
) {
    let mut strategy = match random.u8(..5) {
        0 => random::ida_star(random),
        1 => Strategy { algorithm: Algorithm::Fastest.into(), ..Strategy::default() },
        _ => random::strategy(random),
    };
    strategy.algorithm = strategy.algorithm.max(Algorithm::AStar.into());
    let limits = Some(Limits { max_expansions: Some(random.i64(0..300)), max_time: None });
    let strategy = Some(strategy);
    let costs_only = random.u8(..4) == 0;
    let request = SolveManyRequest {
        problem: Some(problem.clone().into()),
        strategy,
        limits,
        queries: queries.clone(),
        costs_only,
    };
    let results = read(open(client, json!(request)).await.unwrap()).await;
    assert_eq!(results.len(), queries.len());
    for (result, query) in results.into_iter().zip(queries) {
        let problem = Some(with_query(problem.clone(), query));
        let request = SolveRequest { problem, strategy, limits, ..SolveRequest::default() };
        let mut expected = untimed(client.solve(&request).await.result);
        if let Some(path) = expected.path.as_mut().filter(|_| costs_only) {
            path.moves.clear();
            path.steps.clear();
        }
        assert_eq!(result, expected, "{request:?}");
    }
}

#[tokio::test]
async fn graph_queries_match_solve() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(1);
    for _ in 0..150 {
        let mut graph = random::graph(&mut random);
        let names = Vec::from_iter(naive::node_names(&graph));
        if random.bool() {
            let mut coordinate = || Some(f64::from(random.u8(..4)));
            let node = |name| GraphNode { name, x: coordinate(), y: coordinate() };
            graph.nodes = names.iter().cloned().map(node).collect();
            graph.heuristic.retain(|_, _| random.u8(..4) == 0);
            graph.set_distance(Distance::Manhattan);
        }
        let query = |_| Query {
            start: random::pick(&mut random, &names),
            goals: (0..random.usize(..3)).map(|_| random::pick(&mut random, &names)).collect(),
        };
        let queries = (0..6).map(query).collect();
        check_against_solve(&client, Problem::Graph(graph), queries, &mut random).await;
    }
}

/// A square of streets between nodes "0" and up, which have positions. Some streets lead one way or
/// are missing, and many paths tie.
pub fn roads(random: &mut Rng, side: u32) -> Graph {
    let (scale, top) = random::pick(random, &[(1.0, 1), (1.0, 3), (1.000_000_001, 1000)]);
    let mut edges = Vec::new();
    for node in 0..side * side {
        let right = (node % side + 1 < side).then_some(node + 1);
        for other in right.into_iter().chain(node.checked_sub(side)) {
            let cost = match random.u8(..50) {
                0 => 0.0,
                1 => 0.123_456_789,
                _ => scale * f64::from(random.u32(1..=top)),
            };
            let ends = [[node, other], [other, node]].map(|ends| ends.map(|end| end.to_string()));
            let kept = ends.into_iter().filter(|_| random.u8(..5) > 0);
            edges.extend(kept.map(|[source, target]| Edge {
                source,
                target,
                cost: Some(cost),
                ..Edge::default()
            }));
        }
    }
    let node = |node: u32| GraphNode {
        name: node.to_string(),
        x: Some((node % side).into()),
        y: Some((node / side).into()),
    };
    let (start, goals) = ("0".into(), vec![(side * side - 1).to_string()]);
    Graph { edges, nodes: (0..side * side).map(node).collect(), start, goals, ..Graph::default() }
}

fn random_queries(random: &mut Rng, node_count: u32, count: usize) -> Vec<Query> {
    let query = |_| {
        let goal_count = random::pick(random, &[1, 1, 1, 1, 2, 20]);
        let mut node = || random.u32(..node_count).to_string();
        Query { start: node(), goals: (0..goal_count).map(|_| node()).collect() }
    };
    (0..count).map(query).collect()
}

#[tokio::test]
async fn landmarks_change_only_the_counts_of_a_long_series() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(4);
    for round in 0..8 {
        let graph = Graph { undirected: round % 4 == 3, ..roads(&mut random, 36) };
        let queries = random_queries(&mut random, 36 * 36, 400);
        let solve = async |algorithm: &str| {
            let request =
                json!({"graph": graph, "queries": queries, "strategy": {"algorithm": algorithm}});
            read(open(&client, request).await.unwrap()).await
        };
        let (mut plain, mut fastest) =
            (solve("ALGORITHM_UNIFORM_COST").await, solve("ALGORITHM_FASTEST").await);
        assert_eq!(
            solve("ALGORITHM_FASTEST").await,
            fastest,
            "the cached landmarks changed an answer"
        );
        let take_counts = |results: &mut [SearchResult]| -> i64 {
            results
                .iter_mut()
                .map(|result| result.statistics.take().unwrap().expanded_count())
                .sum()
        };
        assert!(2 * take_counts(&mut fastest) < take_counts(&mut plain));
        for ((fastest, plain), query) in fastest.iter().zip(&plain).zip(&queries) {
            assert_eq!(fastest, plain, "{query:?} in round {round}");
        }
    }
}

#[tokio::test]
async fn an_h_from_positions_is_the_one_that_describe_gives_as_numbers() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(5);
    for _ in 0..30 {
        let [query] = random_queries(&mut random, 64, 1).try_into().unwrap();
        let graph = Graph { distance: random.i32(1..=4), ..roads(&mut random, 8) };
        let problem = with_query(Problem::Graph(graph), query);
        let request =
            DescribeRequest { problem: Some(problem.clone().into()), ..Default::default() };
        let described = client.0.clone().describe(request).await.unwrap().into_inner().problem;
        let solve = async |problem| {
            let found = client.solve(&SolveRequest { problem, ..SolveRequest::default() }).await;
            (found.events, untimed(found.result))
        };
        assert_eq!(solve(Some(problem)).await, solve(described.map(Into::into)).await);
    }
}

#[tokio::test]
async fn grid_queries_match_solve() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(3);
    for _ in 0..150 {
        let grid = random::grid(&mut random);
        let cells = random::open_cells(&grid);
        let query = |_| Query {
            start: random::pick(&mut random, &cells),
            goals: (0..random.usize(..3)).map(|_| random::pick(&mut random, &cells)).collect(),
        };
        let queries = (0..6).map(query).collect();
        check_against_solve(&client, Problem::Grid(grid), queries, &mut random).await;
    }
}

#[tokio::test]
async fn puzzle_queries_match_solve() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(2);
    for _ in 0..40 {
        let shape = Shape { width: random.usize(2..=5), height: 2 };
        let puzzle = random::puzzle(&mut random, shape, 8);
        let query = |_| match random::puzzle(&mut random, shape, 8) {
            other if random.bool() => Query { start: other.start, goals: vec![other.goal] },
            other => Query { start: other.start, goals: Vec::new() },
        };
        let queries = (0..5).map(query).collect();
        check_against_solve(&client, Problem::Puzzle(puzzle), queries, &mut random).await;
    }
    for _ in 0..20 {
        let puzzle = puzzle_with_estimates(&client, "1 2 3/4 5 0", |_| random.u8(..9).into()).await;
        let boards = Vec::from_iter(puzzle.estimates.keys().cloned());
        let query = |_| Query {
            start: random::pick(&mut random, &boards),
            goals: Vec::from_iter(random.bool().then(|| random::pick(&mut random, &boards))),
        };
        let queries = (0..5).map(query).collect();
        check_against_solve(&client, Problem::Puzzle(puzzle), queries, &mut random).await;
    }
}

#[tokio::test]
async fn the_default_is_fastest_unless_the_problem_has_a_heuristic() {
    let client = Service::start().client();
    let solve_one = async |mut request: Value, query: Value| {
        request["queries"] = json!([query]);
        read(open(&client, request).await.unwrap()).await.remove(0)
    };
    for (puzzle, expanded) in [(json!({}), 0), (json!({"heuristic": "HEURISTIC_MANHATTAN"}), 2)] {
        let result = solve_one(json!({"puzzle": puzzle}), json!({"start": "123456078"})).await;
        assert_eq!(result.statistics.unwrap().expanded_count(), expanded);
    }
    let text = "S A 1\nA G 1\nS G 5";
    for (graph, cost) in [
        (json!({"text": text, "heuristic": {"A": 9}}), 5.0),
        (json!({"text": text, "nodeText": "S 0 0\nA 9 0\nG 0 0"}), 2.0),
    ] {
        let result =
            solve_one(json!({"graph": graph}), json!({"start": "S", "goals": ["G"]})).await;
        assert_eq!(result.path.unwrap().cost(), cost);
    }
}

#[tokio::test]
async fn a_refusal_names_the_query() {
    let client = Service::start().client();
    let (board, edge) = (json!({"start": "1203"}), json!({"start": "S", "goals": ["G"]}));
    let puzzle = |query| json!({"puzzle": {}, "queries": [board, query]});
    let graph = |query| json!({"graph": {"text": "S G 2"}, "queries": [edge, query]});
    for (request, message) in [
        (json!({"queries": [board]}), "problem: missing"),
        (json!({"puzzle": board}), "queries: missing"),
        (json!({"puzzle": {}, "queries": [{"start": "1223"}]}), "queries[0].start: tile 2"),
        (puzzle(json!({})), "queries[1].start: missing"),
        (puzzle(json!({"start": "1 2 3/4 5 0"})), "queries[1].start: has 2 rows of 3"),
        (puzzle(json!({"start": "1203", "goals": ["spiral"]})), "queries[1].goals[0]: \"spiral\""),
        (puzzle(json!({"start": "1203", "goals": ["1230", "1203"]})), "queries[1].goals: a puzzle"),
        (
            graph(json!({"start": "X", "goals": ["G"]})),
            "queries[1].start: \"X\" is not a node of this graph",
        ),
        (graph(json!({"start": "S", "goals": ["G", "X"]})), "queries[1].goals[1]: \"X\""),
        (graph(json!({"start": "S"})), "queries[1].goals: missing"),
    ] {
        let status = open(&client, request).await.unwrap_err();
        assert_eq!(status.code(), Code::InvalidArgument);
        assert!(status.message().starts_with(message), "{status}");
    }
    let request =
        SolveManyRequest { queries: vec![Query::default(); 1_000_001], ..Default::default() };
    let status = client.0.clone().solve_many(request).await.unwrap_err();
    assert!(status.message().contains("the limit is 1000000"), "{status}");
}

/// Together the results exceed the client's default limit of 4 MiB for one message.
#[tokio::test]
async fn long_paths_come_in_messages_of_their_own() {
    let client = Service::start().client();
    let request = json!({
        "puzzle": {"start": "724506831", "goal": "blank-first"},
        "strategy": {"algorithm": "ALGORITHM_DEPTH_FIRST"},
        "queries": [{}, {"start": "102345678"}, {}, {}, {}],
    });
    let results = read(open(&client, request).await.unwrap()).await;
    assert!(results.iter().map(prost::Message::encoded_len).sum::<usize>() > 4 << 20);
    assert_eq!(results.len(), 5);
}
