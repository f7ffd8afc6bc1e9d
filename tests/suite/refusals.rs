//! Bad input is INVALID_ARGUMENT, with the field and the cause in the message and the details.

use serde_json::{Value, json};
use startrace::proto::solve_request::Problem;
use startrace::proto::{Edge, Graph, Outcome, Puzzle, SolveRequest, Strategy};
use tonic::Code;
use tonic_types::StatusExt;

use crate::support::{Service, request};

/// A request, the field to blame, and words of the cause.
type Case = (SolveRequest, &'static str, &'static str);

async fn assert_refused(cases: impl IntoIterator<Item = Case>) {
    let client = Service::start().client();
    let mut faults = Vec::new();
    for (request, field, cause) in cases {
        let Err(status) = client.open(&request).await else {
            faults.push(format!("{field}, {cause:?}: accepted"));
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
            faults.push(format!("{field}, {cause:?}: {:?} {}", status.code(), status.message()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// A valid request for a puzzle, with these fields set.
fn with(mut fields: Value) -> SolveRequest {
    fields["puzzle"] = json!({"start": "123405786"});
    request(fields)
}

fn puzzle(change: impl FnOnce(&mut Puzzle)) -> SolveRequest {
    let mut puzzle = Puzzle { start: "123405786".into(), ..Puzzle::default() };
    change(&mut puzzle);
    SolveRequest { problem: Some(Problem::Puzzle(puzzle)), ..SolveRequest::default() }
}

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
    SolveRequest { strategy: Some(strategy), ..with(json!({})) }
}

#[tokio::test]
async fn bad_puzzles() {
    let sequence = |start: &str| {
        request(json!({"puzzle": {"start": start, "heuristic": "HEURISTIC_SEQUENCE"}}))
    };
    let counting_the_blank = request(json!({
        "puzzle": {"start": "1230", "heuristic": "HEURISTIC_LINEAR_CONFLICT", "countBlank": true},
    }));
    assert_refused([
        (SolveRequest::default(), "problem", "puzzle"),
        (puzzle(|it| it.start = "283164708".into()), "puzzle.start", "8 appears twice, and 5 is"),
        (puzzle(|it| it.start = "1 ".repeat(33 * 33)), "puzzle.start", "32"),
        (puzzle(|it| it.start = "1".repeat(1 << 20)), "puzzle.start", "64 KiB"),
        (puzzle(|it| it.goal = "snale".into()), "puzzle.goal", "snail"),
        (puzzle(|it| it.goal = "1 2/3 0".into()), "puzzle.goal", "3 rows of 3"),
        (puzzle(|it| it.width = 4), "puzzle.start", "width"),
        (puzzle(|it| it.width = -3), "puzzle.width", ""),
        (puzzle(|it| it.width = 1), "puzzle.width", "2"),
        (puzzle(|it| it.width = 33), "puzzle.width", "32"),
        (puzzle(|it| it.move_order = "UDL".into()), "puzzle.move_order", "R"),
        (puzzle(|it| it.move_order = "UDLL".into()), "puzzle.move_order", "R"),
        (puzzle(|it| it.move_order = "NSWE".repeat(999)), "puzzle.move_order", "R"),
        (sequence("1 2/3 0"), "puzzle.heuristic", "3x3"),
        (sequence("123405786"), "puzzle.heuristic", "centre"),
        (counting_the_blank, "puzzle.count_blank", ""),
    ])
    .await;
}

#[tokio::test]
async fn bad_graphs() {
    assert_refused([
        (graph(|it| it.edges.clear()), "graph.edges", ""),
        (graph(|it| it.edges[1].source.clear()), "graph.edges[1].source", ""),
        (graph(|it| it.edges[1].target.clear()), "graph.edges[1].target", ""),
        (graph(|it| it.edges.resize(2_000_001, it.edges[0].clone())), "graph.edges", "2000000"),
        (graph(|it| it.start.clear()), "graph.start", ""),
        (graph(|it| it.start = "Arda".into()), "graph.start", "Arda"),
        (graph(|it| it.start = "Arda".repeat(9999)), "graph.start", "Arda"),
        (graph(|it| it.goals.clear()), "graph.goals", ""),
        (graph(|it| it.goals.push("Arda".into())), "graph.goals[1]", "Arda"),
        (graph(|it| it.heuristic.extend([("Arda".into(), 1.0)])), "graph.heuristic", "Arda"),
    ])
    .await;
}

#[tokio::test]
async fn the_largest_graph_is_accepted() {
    let chain = graph(|it| {
        let edge = |node: u32| Edge {
            source: format!("node {node}"),
            target: format!("node {}", node + 1),
            ..Edge::default()
        };
        it.edges = (0..2_000_000).map(edge).collect();
        (it.start, it.goals) = ("node 0".into(), vec!["node 200000".into()]);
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
async fn numbers_that_are_negative_not_finite_or_too_large() {
    let numbers = [(-1.0, "negative"), (f64::NAN, "finite"), (f64::INFINITY, "finite"), (2e9, "")];
    let decimals = numbers.into_iter().flat_map(|(number, cause)| {
        // A dead end may have an infinite h.
        let h = if number == f64::INFINITY { -number } else { number };
        [
            (graph(|it| it.edges[1].cost = Some(number)), "graph.edges[1].cost", cause),
            (graph(|it| it.heuristic.extend([("S".into(), h)])), "graph.heuristic", cause),
            (
                strategy(Strategy { weight: Some(number), ..Strategy::default() }),
                "strategy.weight",
                cause,
            ),
        ]
    });
    assert_refused(decimals.chain([
        (with(json!({"limits": {"maxExpansions": -1}})), "limits.max_expansions", "negative"),
        (with(json!({"limits": {"maxTime": "-1s"}})), "limits.max_time", ""),
        (with(json!({"maxEvents": -1})), "max_events", "negative"),
        (with(json!({"resumeAfter": -1})), "resume_after", "negative"),
        (with(json!({"openRows": -1})), "open_rows", ""),
        (with(json!({"openRows": 101})), "open_rows", "100"),
    ]))
    .await;
}

#[tokio::test]
async fn unknown_enum_numbers() {
    assert_refused([
        (puzzle(|it| it.heuristic = 99), "puzzle.heuristic", "99"),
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
        (SolveRequest { detail: 99, ..with(json!({})) }, "detail", "99"),
    ])
    .await;
}

#[tokio::test]
async fn strategy_fields_that_cannot_apply() {
    let case = |algorithm: &'static str, field: &'static str, value: Value| {
        let name = field.trim_start_matches("strategy.");
        let strategy = json!({"algorithm": format!("ALGORITHM_{algorithm}"), name: value});
        (with(json!({"strategy": strategy})), field, algorithm)
    };
    let of_open = ["IDA_STAR", "FASTEST"].into_iter().flat_map(|name| {
        [
            case(name, "strategy.tie_break", json!("TIE_BREAK_OLDEST")),
            case(name, "strategy.skip_reopening", json!(true)),
            case(name, "strategy.early_goal_test", json!(true)),
        ]
    });
    let blind = ["BREADTH_FIRST", "DEPTH_FIRST"];
    let weighted = ["GREEDY", "UNIFORM_COST", "FASTEST"].into_iter().chain(blind);
    assert_refused(
        weighted
            .map(|algorithm| case(algorithm, "strategy.weight", json!(2)))
            .chain(of_open)
            .chain([case("FASTEST", "strategy.depth_as_cost", json!(true))])
            .chain(blind.map(|name| case(name, "strategy.tie_break", json!("TIE_BREAK_OLDEST"))))
            .chain(blind.map(|name| case(name, "strategy.skip_reopening", json!(true)))),
    )
    .await;
}

#[tokio::test]
async fn conventions_that_cannot_apply() {
    let case = |strategy: Value, field, cause| (with(json!({"strategy": strategy})), field, cause);
    let named = |algorithm: &str, field: &'static str, value: i32, cause| {
        let name = field.trim_start_matches("strategy.");
        case(json!({"algorithm": format!("ALGORITHM_{algorithm}"), name: value}), field, cause)
    };
    let unlimited = ["A_STAR", "GREEDY", "UNIFORM_COST", "BREADTH_FIRST", "IDA_STAR", "FASTEST"]
        .map(|name| named(name, "strategy.depth_limit", 0, "only ALGORITHM_DEPTH_FIRST"));
    let never_reopening =
        ["REPEAT_CHECK_CLOSED", "REPEAT_CHECK_PATH", "REPEAT_CHECK_NONE"].map(|it| {
            case(json!({"repeatCheck": it, "skipReopening": true}), "strategy.skip_reopening", it)
        });
    let deepening = json!({"algorithm": "ALGORITHM_ITERATIVE_DEEPENING", "skipReopening": true});
    assert_refused(unlimited.into_iter().chain(never_reopening).chain([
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
