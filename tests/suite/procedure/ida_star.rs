//! IDA* gives exactly the events of the naive procedure.

use std::collections::HashSet;

use fastrand::Rng;
use serde_json::json;
use startrace::proto::solve_request::Problem;
use startrace::proto::{EventKind, Heuristic, Puzzle, SolveRequest};
use startrace::puzzle::board::Shape;

use super::{check_against_naive, random_request};
use crate::random;
use crate::support::{self, Service, puzzle_request, untimed};

fn random_ida_star_request(random: &mut Rng, problem: Problem, max: i64) -> SolveRequest {
    let limit = random.i64(0..=4 * max).min(max);
    SolveRequest {
        strategy: Some(random::ida_star(random)),
        ..random_request(random, problem, Some(limit))
    }
}

#[tokio::test]
async fn boards_give_the_naive_trace() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(6);
    let shapes = [(2, 2), (2, 3), (3, 3), (3, 3), (4, 4), (4, 4), (8, 2), (5, 5), (17, 16)];
    for _ in 0..250 {
        let (height, width) = random::pick(&mut random, &shapes);
        let walk = random.usize(..=16);
        let problem = Problem::Puzzle(random::puzzle(&mut random, Shape { width, height }, walk));
        check_against_naive(
            &client,
            random_ida_star_request(&mut random, problem, if width > 8 { 20 } else { 150 }),
        )
        .await;
    }
}

/// Once no more events are sent, subtrees are counted in batches. A batch must still stop exactly
/// at the goal or the limit.
#[tokio::test]
async fn packed_boards_end_at_the_same_node_without_a_trace() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(7);
    for _ in 0..80 {
        let walk = random.usize(..=26);
        let puzzle = consistent_puzzle(&mut random, walk);
        let within = |max: usize| {
            let strategy = json!({"algorithm": "ALGORITHM_IDA_STAR"});
            puzzle_request(&puzzle, json!({"strategy": strategy, "limits": {"maxExpansions": max}}))
        };
        let kinds = check_against_naive(&client, within(1000)).await;
        let needed = kinds.iter().filter(|&&kind| kind == EventKind::Expanded).count();
        for max in [needed, needed.saturating_sub(1), random.usize(..=needed)] {
            check_against_naive(&client, within(max)).await;
        }
    }
}

#[tokio::test]
async fn packed_boards_have_the_same_counts_without_a_trace_over_many_passes() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(9);
    for _ in 0..40 {
        let puzzle = consistent_puzzle(&mut random, 90);
        let limits = json!({"maxExpansions": random.u32(..40_000)});
        let result_at = async |detail| {
            let strategy = json!({"algorithm": "ALGORITHM_IDA_STAR"});
            let fields = json!({
                "strategy": strategy, "limits": limits, "detail": detail, "maxEvents": 50_000,
            });
            untimed(client.solve(&puzzle_request(&puzzle, fields)).await.result)
        };
        assert_eq!(
            result_at("DETAIL_PROGRESS").await,
            result_at("DETAIL_EXPANSIONS").await,
            "{puzzle:?}"
        );
    }
}

/// A puzzle of up to 25 cells with a consistent heuristic, which IDA* can count in batches.
fn consistent_puzzle(random: &mut Rng, walk: usize) -> Puzzle {
    let shapes = [(2, 2), (3, 3), (4, 4), (4, 4), (3, 5), (5, 2), (5, 5), (5, 4), (2, 12), (6, 4)];
    let (height, width) = random::pick(random, &shapes);
    let heuristics = [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict];
    let heuristic = random::pick(random, &heuristics).into();
    Puzzle {
        heuristic,
        count_blank: false,
        ..random::puzzle(random, Shape { width, height }, walk)
    }
}

#[tokio::test]
async fn graphs_give_the_naive_trace() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(8);
    let (mut kinds, mut without_path) = (HashSet::new(), 0);
    for _ in 0..800 {
        let problem = Problem::Graph(random::graph(&mut random));
        let found =
            check_against_naive(&client, random_ida_star_request(&mut random, problem, 60)).await;
        without_path += usize::from(found.is_empty());
        kinds.extend(found);
    }
    assert_eq!(kinds.len(), 6, "the graphs should give every kind of event");
    assert!(without_path > 10, "{without_path}");
}

#[tokio::test]
async fn a_cycle_that_costs_nothing_ends_with_or_without_a_path() {
    let client = Service::start().client();
    let edge = |source, target, cost| json!({"source": source, "target": target, "cost": cost});
    for (last, is_solved) in [(edge("B", "G", 1), true), (edge("G", "B", 1), false)] {
        let edges =
            [edge("S", "A", 0), edge("A", "B", 0), edge("B", "S", 0), edge("B", "B", 0), last];
        let request = support::request(json!({
            "graph": {"start": "S", "goals": ["G"], "edges": edges},
            "strategy": {"algorithm": "ALGORITHM_IDA_STAR"},
        }));
        assert_eq!(
            check_against_naive(&client, request).await.contains(&EventKind::GoalReached),
            is_solved
        );
    }
}
