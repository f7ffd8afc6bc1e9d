//! The values of the pattern databases, and the searches that use them.

use std::collections::HashSet;

use fastrand::Rng;
use serde_json::{Value, json};
use startrace::proto::{Algorithm, Heuristic, Puzzle, SolveRequest};

use crate::support::{Service, hard_puzzle, puzzle_request};
use crate::{naive, random, replay};

fn request_with(puzzle: &Puzzle, heuristic: Heuristic, fields: Value) -> SolveRequest {
    puzzle_request(&Puzzle { heuristic: heuristic.into(), ..puzzle.clone() }, fields)
}

fn without_trace(algorithm: &str) -> Value {
    json!({"strategy": {"algorithm": algorithm}, "detail": "DETAIL_PROGRESS"})
}

/// Draws `count` puzzles for each of the 16 cells in which the goal can have its blank.
fn for_every_blank(count: usize, mut draw: impl FnMut() -> Puzzle) -> Vec<Puzzle> {
    let blank =
        |puzzle: &Puzzle| puzzle.goal.split([' ', '/']).position(|tile| tile == "0").unwrap();
    let places = (0..16).cycle().take(16 * count);
    places
        .map(|place| {
            std::iter::repeat_with(&mut draw).find(|puzzle| blank(puzzle) == place).unwrap()
        })
        .collect()
}

#[tokio::test]
async fn no_board_is_overestimated_and_all_searches_agree() {
    let client = Service::with_tables().client();
    let mut random = Rng::with_seed(1);
    for puzzle in for_every_blank(4, || random::plain_puzzle(&mut random, (4, 4), 44)) {
        let manhattan =
            request_with(&puzzle, Heuristic::Manhattan, without_trace("ALGORITHM_IDA_STAR"));
        let shortest = client.solve(&manhattan).await.result;
        let length = replay::proven(&puzzle, &shortest);

        // Each board on a shortest path has a known distance.
        for (step, distance) in shortest.path.unwrap().steps.into_iter().rev().zip(0..) {
            let board = Puzzle { start: step.state, ..puzzle.clone() };
            let start_only = json!({"limits": {"maxExpansions": 0}, "detail": "DETAIL_FULL"});
            let found =
                client.solve(&request_with(&board, Heuristic::PatternDatabase, start_only)).await;
            assert!(found.events[0].node.as_ref().unwrap().h() <= f64::from(distance), "{board:?}");
        }
        for algorithm in ["ALGORITHM_A_STAR", "ALGORITHM_IDA_STAR", "ALGORITHM_FASTEST"] {
            let request =
                request_with(&puzzle, Heuristic::PatternDatabase, without_trace(algorithm));
            assert_eq!(replay::proven(&puzzle, &client.solve(&request).await.result), length);
        }
        assert_eq!(replay::proven(&puzzle, &client.find_path(&manhattan).await), length);
    }
}

#[tokio::test]
async fn values_are_at_least_manhattan_and_change_by_one_a_move() {
    let client = Service::with_tables().client();
    let mut random = Rng::with_seed(2);
    let mut gains = HashSet::new();
    for puzzle in for_every_blank(3, || random::shuffled_puzzle(&mut random, (4, 4))) {
        let trace = |max| {
            json!({
                "strategy": {"algorithm": "ALGORITHM_GREEDY"},
                "limits": {"maxExpansions": max}, "detail": "DETAIL_FULL",
            })
        };
        let found =
            client.solve(&request_with(&puzzle, Heuristic::PatternDatabase, trace(200))).await;
        let nodes: Vec<_> = found.events.into_iter().map(|event| event.node.unwrap()).collect();
        for node in &nodes[1..] {
            let gain = node.h() - naive::manhattan(&node.state, &puzzle.goal);
            assert!(gain >= 0.0, "{node:?} for {puzzle:?}");
            gains.insert(gain as u32);
            if let Some(parent) = nodes.iter().find(|parent| parent.state == node.parent) {
                assert_eq!((node.h() - parent.h()).abs(), 1.0, "{node:?} for {puzzle:?}");
            }
        }

        // A value that was updated move by move equals one that is computed from scratch.
        let last = nodes.last().unwrap();
        let board = Puzzle { start: last.state.clone(), ..puzzle.clone() };
        let from_scratch =
            client.solve(&request_with(&board, Heuristic::PatternDatabase, trace(0))).await;
        assert_eq!(from_scratch.events[0].node.as_ref().unwrap().h, last.h, "{board:?}");
    }
    assert!(gains.contains(&10), "the tables should be well above Manhattan: {gains:?}");
}

#[tokio::test]
async fn searches_agree_on_shuffled_boards() {
    let client = Service::with_tables().client();
    let mut random = Rng::with_seed(3);
    for puzzle in for_every_blank(1, || random::shuffled_puzzle(&mut random, (4, 4))) {
        let request =
            request_with(&puzzle, Heuristic::PatternDatabase, without_trace("ALGORITHM_IDA_STAR"));
        let length = replay::proven(&puzzle, &client.solve(&request).await.result);
        assert_eq!(replay::proven(&puzzle, &client.find_path(&request).await), length);
    }
}

#[tokio::test]
async fn the_default_is_a_star_with_manhattan_unless_a_large_board_is_far_from_its_goal() {
    use Algorithm::{AStar, Fastest};
    use Heuristic::{Manhattan, PatternDatabase, Unspecified};
    let client = Service::with_tables().client();
    let mut random = Rng::with_seed(4);
    let mut with_manhattan_distance = |shape, distance| loop {
        let puzzle = random::plain_puzzle(&mut random, shape, 200 + distance as usize);
        if naive::manhattan(&puzzle.start, &puzzle.goal) == f64::from(distance) {
            break puzzle;
        }
    };
    let a_star = json!({"algorithm": "ALGORITHM_A_STAR"});
    for (puzzle, named, strategy, expected) in [
        (
            with_manhattan_distance((4, 4), 21),
            Unspecified,
            Value::Null,
            (AStar, Some(PatternDatabase)),
        ),
        (with_manhattan_distance((4, 4), 20), Unspecified, Value::Null, (AStar, Some(Manhattan))),
        (with_manhattan_distance((2, 5), 21), Unspecified, Value::Null, (Fastest, None)),
        (with_manhattan_distance((2, 5), 20), Unspecified, Value::Null, (AStar, Some(Manhattan))),
        (with_manhattan_distance((3, 3), 21), Unspecified, Value::Null, (AStar, Some(Manhattan))),
        (hard_puzzle(), Manhattan, Value::Null, (AStar, Some(Manhattan))),
        (hard_puzzle(), Unspecified, a_star, (AStar, Some(Manhattan))),
    ] {
        let fields = json!({"strategy": strategy, "limits": {"maxExpansions": 0}});
        let started = client.solve(&request_with(&puzzle, named, fields)).await.started;
        let algorithm = started.strategy.unwrap().algorithm();
        let heuristic = (algorithm != Fastest).then(|| started.puzzle.unwrap().heuristic());
        assert_eq!((algorithm, heuristic), expected, "{puzzle:?}");
    }
}
