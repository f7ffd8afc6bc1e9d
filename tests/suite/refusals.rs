//! Bad input is INVALID_ARGUMENT, with the field and the cause in the message and the details.

use serde_json::{Value, json};
use startrace::proto::solve_request::Problem;
use startrace::proto::{Edge, Graph, Outcome, Puzzle, SolveRequest, Strategy};
use tonic::Code;
use tonic_types::StatusExt;

use crate::support::{Service, request};

/// A request, the field that the refusal must name, and text that its cause must contain.
type Case = (SolveRequest, &'static str, &'static str);

async fn assert_refused(cases: impl IntoIterator<Item = Case>) {
    let client = Service::start().client();
    let mut failures = Vec::new();
    for (request, field, cause) in cases {
        let Err(status) = client.open(&request).await else {
            failures.push(format!("{field}, {cause:?}: accepted"));
            continue;
        };
        let details = status.get_details_bad_request().map(|details| details.field_violations);
        let is_right = status.code() == Code::InvalidArgument
            && status.message().len() < 500
            && details.unwrap_or_default().iter().any(|violation| {
                violation.field.starts_with(field)
                    && violation.description.contains(cause)
                    && status.message().starts_with(&format!("{}: ", violation.field))
                    && status.message().contains(cause)
            });
        if !is_right {
            failures.push(format!("{field}, {cause:?}: {:?} {}", status.code(), status.message()));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

/// A valid request for a puzzle, with these fields set.
fn request_with(mut fields: Value) -> SolveRequest {
    fields["puzzle"] = json!({"start": "123405786"});
    request(fields)
}

/// A request for a valid puzzle, after `change`.
fn puzzle(change: impl FnOnce(&mut Puzzle)) -> SolveRequest {
    let mut puzzle = Puzzle { start: "123405786".into(), ..Puzzle::default() };
    change(&mut puzzle);
    SolveRequest { problem: Some(Problem::Puzzle(puzzle)), ..SolveRequest::default() }
}

/// A request for a valid graph with two edges, after `change`.
fn graph(change: impl FnOnce(&mut Graph)) -> SolveRequest {
    let edge = Edge { source: "S".into(), target: "G".into(), ..Edge::default() };
    let mut graph = Graph {
        edges: vec![edge; 2],
        start: "S".into(),
        goals: vec!["G".into()],
        ..Graph::default()
    };
    change(&mut graph);
    SolveRequest { problem: Some(Problem::Graph(graph)), ..SolveRequest::default() }
}

fn strategy(strategy: Strategy) -> SolveRequest {
    SolveRequest { strategy: Some(strategy), ..request_with(json!({})) }
}

#[tokio::test]
async fn bad_puzzles_are_refused() {
    let sequence = |start: &str| {
        request(json!({"puzzle": {"start": start, "heuristic": "HEURISTIC_SEQUENCE"}}))
    };
    let counting_the_blank = request(json!({
        "puzzle": {"start": "1230", "heuristic": "HEURISTIC_LINEAR_CONFLICT", "countBlank": true},
    }));
    assert_refused([
        (SolveRequest::default(), "problem", "puzzle"),
        (
            puzzle(|puzzle| puzzle.start = "283164708".into()),
            "puzzle.start",
            "8 appears twice, and 5 is",
        ),
        (puzzle(|puzzle| puzzle.start = "1 ".repeat(33 * 33)), "puzzle.start", "32"),
        (puzzle(|puzzle| puzzle.start = "1".repeat(1 << 20)), "puzzle.start", "64 KiB"),
        (puzzle(|puzzle| puzzle.goal = "snale".into()), "puzzle.goal", "snail"),
        (puzzle(|puzzle| puzzle.goal = "1 2/3 0".into()), "puzzle.goal", "3 rows of 3"),
        (puzzle(|puzzle| puzzle.width = 4), "puzzle.start", "width"),
        (puzzle(|puzzle| puzzle.width = -3), "puzzle.width", ""),
        (puzzle(|puzzle| puzzle.width = 1), "puzzle.width", "2"),
        (puzzle(|puzzle| puzzle.width = 33), "puzzle.width", "32"),
        (puzzle(|puzzle| puzzle.move_order = "UDL".into()), "puzzle.move_order", "R"),
        (puzzle(|puzzle| puzzle.move_order = "UDLL".into()), "puzzle.move_order", "R"),
        (puzzle(|puzzle| puzzle.move_order = "NSWE".repeat(999)), "puzzle.move_order", "R"),
        (sequence("1 2/3 0"), "puzzle.heuristic", "3x3"),
        (sequence("123405786"), "puzzle.heuristic", "centre"),
        (counting_the_blank, "puzzle.count_blank", ""),
    ])
    .await;
}

#[tokio::test]
async fn bad_graphs_are_refused() {
    assert_refused([
        (graph(|graph| graph.edges.clear()), "graph.edges", ""),
        (graph(|graph| graph.edges[1].source.clear()), "graph.edges[1].source", ""),
        (graph(|graph| graph.edges[1].target.clear()), "graph.edges[1].target", ""),
        (
            graph(|graph| graph.edges.resize(2_000_001, graph.edges[0].clone())),
            "graph.edges",
            "2000000",
        ),
        (graph(|graph| graph.start.clear()), "graph.start", ""),
        (graph(|graph| graph.start = "Arda".into()), "graph.start", "Arda"),
        (graph(|graph| graph.start = "Arda".repeat(9999)), "graph.start", "Arda"),
        (graph(|graph| graph.goals.clear()), "graph.goals", ""),
        (graph(|graph| graph.goals.push("Arda".into())), "graph.goals[1]", "Arda"),
        (graph(|graph| graph.heuristic.extend([("Arda".into(), 1.0)])), "graph.heuristic", "Arda"),
    ])
    .await;
}

#[tokio::test]
async fn the_largest_graph_is_accepted() {
    let chain = graph(|graph| {
        let edge = |node: u32| Edge {
            source: format!("node {node}"),
            target: format!("node {}", node + 1),
            ..Edge::default()
        };
        graph.edges = (0..2_000_000).map(edge).collect();
        graph.start = "node 0".into();
        graph.goals = vec!["node 200000".into()];
    });
    let client = Service::start().client();
    let chain = SolveRequest { max_events: Some(0), ..chain };
    let result = client.solve(&chain).await.result;
    assert_eq!(result.outcome(), Outcome::Solved);
    // The steps would not fit in the 4 MiB that this client accepts.
    let path = result.path.unwrap();
    assert_eq!((path.moves.len(), path.steps.len(), path.steps_omitted), (200_000, 0, true));
}

#[tokio::test]
async fn numbers_that_are_negative_not_finite_or_too_large_are_refused() {
    let numbers = [(-1.0, "negative"), (f64::NAN, "finite"), (f64::INFINITY, "finite"), (2e9, "")];
    let decimals = numbers.into_iter().flat_map(|(number, cause)| {
        // A dead end may have an infinite h.
        let h = if number == f64::INFINITY { -number } else { number };
        [
            (graph(|graph| graph.edges[1].cost = Some(number)), "graph.edges[1].cost", cause),
            (graph(|graph| graph.heuristic.extend([("S".into(), h)])), "graph.heuristic", cause),
            (
                strategy(Strategy { weight: Some(number), ..Strategy::default() }),
                "strategy.weight",
                cause,
            ),
        ]
    });
    assert_refused(decimals.chain([
        (
            request_with(json!({"limits": {"maxExpansions": -1}})),
            "limits.max_expansions",
            "negative",
        ),
        (request_with(json!({"limits": {"maxTime": "-1s"}})), "limits.max_time", ""),
        (request_with(json!({"maxEvents": -1})), "max_events", "negative"),
        (request_with(json!({"resumeAfter": -1})), "resume_after", "negative"),
        (request_with(json!({"openRows": -1})), "open_rows", ""),
        (request_with(json!({"openRows": 101})), "open_rows", "100"),
    ]))
    .await;
}

#[tokio::test]
async fn unknown_enum_numbers_are_refused() {
    assert_refused([
        (puzzle(|puzzle| puzzle.heuristic = 99), "puzzle.heuristic", "99"),
        (strategy(Strategy { algorithm: 99, ..Strategy::default() }), "strategy.algorithm", "99"),
        (strategy(Strategy { tie_break: -1, ..Strategy::default() }), "strategy.tie_break", "-1"),
        (
            strategy(Strategy { repeat_check: 99, ..Strategy::default() }),
            "strategy.repeat_check",
            "99",
        ),
        (
            strategy(Strategy { successor_order: 99, ..Strategy::default() }),
            "strategy.successor_order",
            "99",
        ),
        (SolveRequest { detail: 99, ..request_with(json!({})) }, "detail", "99"),
    ])
    .await;
}

#[tokio::test]
async fn strategy_fields_that_the_algorithm_does_not_use_are_refused() {
    let case = |algorithm: &'static str, field: &'static str, value: Value| {
        let name = field.trim_start_matches("strategy.");
        let strategy = json!({"algorithm": format!("ALGORITHM_{algorithm}"), name: value});
        (request_with(json!({"strategy": strategy})), field, algorithm)
    };
    let needing_open = ["IDA_STAR", "FASTEST"].into_iter().flat_map(|name| {
        [
            case(name, "strategy.tie_break", json!("TIE_BREAK_OLDEST")),
            case(name, "strategy.skip_reopening", json!(true)),
            case(name, "strategy.early_goal_test", json!(true)),
        ]
    });
    let uninformed = ["BREADTH_FIRST", "DEPTH_FIRST"];
    let without_weight = ["GREEDY", "UNIFORM_COST", "FASTEST"].into_iter().chain(uninformed);
    assert_refused(
        without_weight
            .map(|algorithm| case(algorithm, "strategy.weight", json!(2)))
            .chain(needing_open)
            .chain([case("FASTEST", "strategy.depth_as_cost", json!(true))])
            .chain(
                uninformed.map(|name| case(name, "strategy.tie_break", json!("TIE_BREAK_OLDEST"))),
            )
            .chain(uninformed.map(|name| case(name, "strategy.skip_reopening", json!(true)))),
    )
    .await;
}

#[tokio::test]
async fn conventions_that_the_algorithm_cannot_follow_are_refused() {
    let case =
        |strategy: Value, field, cause| (request_with(json!({"strategy": strategy})), field, cause);
    let named = |algorithm: &str, field: &'static str, value: i32, cause| {
        let name = field.trim_start_matches("strategy.");
        case(json!({"algorithm": format!("ALGORITHM_{algorithm}"), name: value}), field, cause)
    };
    let without_depth_limit =
        ["A_STAR", "GREEDY", "UNIFORM_COST", "BREADTH_FIRST", "IDA_STAR", "FASTEST"]
            .map(|name| named(name, "strategy.depth_limit", 0, "only ALGORITHM_DEPTH_FIRST"));
    let never_reopening =
        ["REPEAT_CHECK_CLOSED", "REPEAT_CHECK_PATH", "REPEAT_CHECK_NONE"].map(|check| {
            case(
                json!({"repeatCheck": check, "skipReopening": true}),
                "strategy.skip_reopening",
                check,
            )
        });
    let deepening = json!({"algorithm": "ALGORITHM_ITERATIVE_DEEPENING", "skipReopening": true});
    assert_refused(without_depth_limit.into_iter().chain(never_reopening).chain([
        named("ITERATIVE_DEEPENING", "strategy.depth_limit", 3, "its own limits"),
        named("ITERATIVE_DEEPENING", "strategy.weight", 2, "ITERATIVE_DEEPENING"),
        named("ITERATIVE_DEEPENING", "strategy.tie_break", 2, "ITERATIVE_DEEPENING"),
        case(deepening, "strategy.skip_reopening", "ITERATIVE_DEEPENING"),
        named("IDA_STAR", "strategy.repeat_check", 3, "only its current path"),
        named("FASTEST", "strategy.repeat_check", 1, "FASTEST"),
        named("FASTEST", "strategy.successor_order", 1, "FASTEST"),
        named("DEPTH_FIRST", "strategy.depth_limit", -1, "negative"),
    ]))
    .await;
}
