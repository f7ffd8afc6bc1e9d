//! Repeat checks and depth limits: where such searches end, and how they cope with large problems.

use std::collections::HashSet;

use bytesize::ByteSize;
use serde_json::{Value, json};
use startrace::proto::solve_request::Problem;
use startrace::proto::{Edge, Graph, Limit, Outcome, SolveRequest};

use crate::support::{HARD_BOARD, Service, Transcript, request};

/// A graph on which depth-first and greedy tree search go back and forth between S and A.
fn graph_with_cycle(strategy: Value) -> SolveRequest {
    let edges = [("S", "A"), ("A", "S"), ("A", "B"), ("B", "G")]
        .map(|(source, target)| json!({"source": source, "target": target}));
    let graph = json!({"edges": edges, "start": "S", "goals": ["G"], "heuristic": {"B": 1}});
    request(json!({"graph": graph, "strategy": strategy, "detail": "DETAIL_PROGRESS"}))
}

#[tokio::test]
async fn a_search_that_loops_ends_and_names_the_repeat_check() {
    let client = Service::start().client();
    for algorithm in ["ALGORITHM_DEPTH_FIRST", "ALGORITHM_GREEDY"] {
        let search =
            graph_with_cycle(json!({"algorithm": algorithm, "repeatCheck": "REPEAT_CHECK_NONE"}));
        let Transcript { started, result, .. } = client.solve(&search).await;
        assert_eq!(started.limits.unwrap().max_expansions, Some(1_000_000));
        assert_eq!(result.statistics.unwrap().expanded_count, Some(1_000_000));
        assert_eq!((result.limit(), result.lower_bound), (Limit::Expansions, Some(3.0)));
        assert!(result.reason.contains("REPEAT_CHECK_NONE"), "{}", result.reason);
    }
    for strategy in [
        json!({
            "algorithm": "ALGORITHM_DEPTH_FIRST", "repeatCheck": "REPEAT_CHECK_NONE",
            "depthLimit": 9,
        }),
        json!({"algorithm": "ALGORITHM_BREADTH_FIRST", "repeatCheck": "REPEAT_CHECK_NONE"}),
        json!({"algorithm": "ALGORITHM_DEPTH_FIRST", "repeatCheck": "REPEAT_CHECK_PATH"}),
    ] {
        let Transcript { started, result, .. } = client.solve(&graph_with_cycle(strategy)).await;
        assert_eq!(
            (started.limits.unwrap().max_expansions, result.outcome()),
            (None, Outcome::Solved)
        );
    }
}

#[tokio::test]
async fn the_reason_says_whether_a_path_within_the_depth_limit_may_have_been_missed() {
    let client = Service::start().client();
    for (check, words) in [
        ("REPEAT_CHECK_OPEN_AND_CLOSED", "can miss"),
        ("REPEAT_CHECK_CLOSED", "can miss"),
        ("REPEAT_CHECK_PATH", "No path is within"),
        ("REPEAT_CHECK_NONE", "No path is within"),
    ] {
        let within = |limit| {
            graph_with_cycle(json!({
                "algorithm": "ALGORITHM_DEPTH_FIRST", "repeatCheck": check, "depthLimit": limit,
            }))
        };
        let result = client.solve(&within(2)).await.result;
        assert_eq!((result.outcome(), result.limit()), (Outcome::LimitReached, Limit::Depth));
        assert!(result.reason.contains(words), "{}", result.reason);
        assert!(client.solve(&within(3)).await.result.proven_optimal());
    }
}

#[tokio::test]
async fn the_path_of_heavily_weighted_ida_star_has_no_state_twice() {
    let client = Service::start().client();
    let search = request(json!({
        "puzzle": {"start": "867254301"},
        "strategy": {"algorithm": "ALGORITHM_IDA_STAR", "weight": 100},
        "detail": "DETAIL_PROGRESS",
    }));
    let steps = client.solve(&search).await.result.path.unwrap().steps;
    let states = HashSet::<_>::from_iter(steps.iter().map(|step| &step.state));
    assert!(steps.len() > 31 && states.len() == steps.len(), "{} of {}", states.len(), steps.len());
}

#[tokio::test]
async fn iterative_deepening_needs_memory_only_for_its_path() {
    let client = Service::with_memory(ByteSize::mib(16)).client();
    for check in ["REPEAT_CHECK_UNSPECIFIED", "REPEAT_CHECK_NONE"] {
        let search = request(json!({
            "puzzle": {"start": HARD_BOARD, "goal": "blank-first"},
            "strategy": {"algorithm": "ALGORITHM_ITERATIVE_DEEPENING", "repeatCheck": check},
            "limits": {"maxExpansions": 3_000_000},
            "detail": "DETAIL_PROGRESS",
        }));
        let result = client.solve(&search).await.result;
        assert_eq!(result.limit(), Limit::Expansions, "{}", result.reason);
        assert_eq!(result.statistics.unwrap().expanded_count, Some(3_000_000));
    }
}

#[tokio::test]
async fn progress_gives_the_depth_limit_as_f() {
    let search = request(json!({
        "puzzle": {"start": HARD_BOARD, "goal": "blank-first"},
        "strategy": {"algorithm": "ALGORITHM_ITERATIVE_DEEPENING"},
        "limits": {"maxTime": "0.3s"},
        "detail": "DETAIL_PROGRESS",
    }));
    let client = Service::start().client();
    let found = client.solve(&search).await;
    assert!((5.0..65.0).contains(&found.progress.last().unwrap().f()), "{:?}", found.progress);
}

const LENGTH: i64 = 100_000;

/// A chain of nodes from 0 to [`LENGTH`]. Each has the successors that `others` gives, and then the
/// next node of the chain.
fn chain(others: fn(i64) -> Vec<String>, fields: Value) -> SolveRequest {
    let edges = (0..LENGTH).flat_map(|node| {
        let targets = others(node).into_iter().chain([(node + 1).to_string()]);
        targets.map(move |target| Edge { source: node.to_string(), target, ..Edge::default() })
    });
    let (start, goals) = ("0".into(), vec![LENGTH.to_string()]);
    let graph = Graph { edges: edges.collect(), start, goals, ..Graph::default() };
    SolveRequest { problem: Some(Problem::Graph(graph)), ..request(fields) }
}

#[tokio::test]
async fn a_deep_chain_with_back_edges_has_the_right_counts_under_each_repeat_check() {
    let client = Service::start().client();
    // The dead end is taken at every depth, and is never an ancestor.
    let others = |node: i64| vec!["dead end".into(), "0".into(), (node / 2).to_string()];
    let mut search = chain(others, json!({"detail": "DETAIL_PROGRESS"}));
    for algorithm in ["ALGORITHM_DEPTH_FIRST", "ALGORITHM_BREADTH_FIRST"] {
        for (check, dead_ends) in [("OPEN_AND_CLOSED", 1), ("CLOSED", 1), ("PATH", LENGTH)] {
            let strategy =
                json!({"algorithm": algorithm, "repeatCheck": format!("REPEAT_CHECK_{check}")});
            search.strategy = request(json!({"strategy": strategy})).strategy;
            let result = client.solve(&search).await.result;
            assert_eq!(
                result.statistics.unwrap().expanded_count(),
                LENGTH + dead_ends,
                "{strategy}"
            );
            assert_eq!(result.path.unwrap().cost(), LENGTH as f64, "{strategy}");
        }
    }
    let strategy = json!({"algorithm": "ALGORITHM_DEPTH_FIRST", "repeatCheck": "REPEAT_CHECK_NONE",
                          "successorOrder": "SUCCESSOR_ORDER_REVERSED"});
    search.strategy = request(json!({"strategy": strategy})).strategy;
    let statistics = client.solve(&search).await.result.statistics.unwrap();
    assert_eq!(
        (statistics.expanded_count(), statistics.peak_open_size()),
        (LENGTH, 3 * LENGTH + 1)
    );
}

#[tokio::test]
async fn open_rows_include_a_node_that_waits_at_the_start_of_a_deep_path() {
    let client = Service::start().client();
    let strategy = json!({"algorithm": "ALGORITHM_DEPTH_FIRST", "repeatCheck": "REPEAT_CHECK_PATH",
                          "successorOrder": "SUCCESSOR_ORDER_REVERSED"});
    let others = |node| Vec::from_iter((node == 0).then(|| "waiting".into()));
    let search = chain(others, json!({"strategy": strategy, "openRows": 3}));
    let events = client.solve(&search).await.events;
    assert_eq!(events.len() as i64, LENGTH + 1);
    assert!(
        events[1..].iter().all(|event| event.open.len() == 2 && event.open[1].state == "waiting")
    );
}
