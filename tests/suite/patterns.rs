//! The values of the pattern databases, and the searches that use them.

use std::collections::HashSet;

use fastrand::Rng;
use serde_json::{Value, json};
use startrace::proto::{Algorithm, Heuristic, Puzzle, SolveRequest};

use crate::support::{Service, hard_puzzle, puzzle_request};
use crate::{naive, random, replay};

fn with(puzzle: &Puzzle, heuristic: Heuristic, fields: Value) -> SolveRequest {
    puzzle_request(&Puzzle { heuristic: heuristic.into(), ..puzzle.clone() }, fields)
}

fn unwatched(algorithm: &str) -> Value {
    json!({"strategy": {"algorithm": algorithm}, "detail": "DETAIL_PROGRESS"})
}

/// As many puzzles for each of the 16 places of the goal's blank.
fn for_every_blank(count: usize, mut draw: impl FnMut() -> Puzzle) -> Vec<Puzzle> {
    let blank = |it: &Puzzle| it.goal.split([' ', '/']).position(|tile| tile == "0").unwrap();
    let places = (0..16).cycle().take(16 * count);
    places
        .map(|place| std::iter::repeat_with(&mut draw).find(|it| blank(it) == place).unwrap())
        .collect()
}

#[tokio::test]
async fn no_board_is_overestimated_and_all_searches_agree() {
    let client = Service::with_tables().client();
    let mut random = Rng::with_seed(1);
    for puzzle in for_every_blank(4, || random::plain_puzzle(&mut random, (4, 4), 44)) {
        let manhattan = with(&puzzle, Heuristic::Manhattan, unwatched("ALGORITHM_IDA_STAR"));
        let shortest = client.solve(&manhattan).await.result;
        let length = replay::proven(&puzzle, &shortest);

        // Each board on a shortest path has a known distance.
        for (step, distance) in shortest.path.unwrap().steps.into_iter().rev().zip(0..) {
            let board = Puzzle { start: step.state, ..puzzle.clone() };
            let once = json!({"limits": {"maxExpansions": 0}, "detail": "DETAIL_FULL"});
            let found = client.solve(&with(&board, Heuristic::PatternDatabase, once)).await;
            assert!(found.events[0].node.as_ref().unwrap().h() <= f64::from(distance), "{board:?}");
        }
        for algorithm in ["ALGORITHM_A_STAR", "ALGORITHM_IDA_STAR", "ALGORITHM_FASTEST"] {
            let request = with(&puzzle, Heuristic::PatternDatabase, unwatched(algorithm));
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
        let found = client.solve(&with(&puzzle, Heuristic::PatternDatabase, trace(200))).await;
        let nodes: Vec<_> = found.events.into_iter().map(|event| event.node.unwrap()).collect();
        for node in &nodes[1..] {
            let gain = node.h() - naive::manhattan(&node.state, &puzzle.goal);
            assert!(gain >= 0.0, "{node:?} for {puzzle:?}");
            gains.insert(gain as u32);
            if let Some(parent) = nodes.iter().find(|parent| parent.state == node.parent) {
                assert_eq!((node.h() - parent.h()).abs(), 1.0, "{node:?} for {puzzle:?}");
            }
        }

        // A value that was kept up move by move is the one that a fresh start gets.
        let last = nodes.last().unwrap();
        let board = Puzzle { start: last.state.clone(), ..puzzle.clone() };
        let afresh = client.solve(&with(&board, Heuristic::PatternDatabase, trace(0))).await;
        assert_eq!(afresh.events[0].node.as_ref().unwrap().h, last.h, "{board:?}");
    }
    assert!(gains.contains(&10), "the tables should be well above Manhattan: {gains:?}");
}

#[tokio::test]
async fn searches_agree_on_shuffled_boards() {
    let client = Service::with_tables().client();
    let mut random = Rng::with_seed(3);
    for puzzle in for_every_blank(1, || random::shuffled_puzzle(&mut random, (4, 4))) {
        let request = with(&puzzle, Heuristic::PatternDatabase, unwatched("ALGORITHM_IDA_STAR"));
        let length = replay::proven(&puzzle, &client.solve(&request).await.result);
        assert_eq!(replay::proven(&puzzle, &client.find_path(&request).await), length);
    }
}

#[tokio::test]
async fn only_a_scrambled_large_board_with_nothing_chosen_gets_another_default() {
    use Algorithm::{AStar, Fastest};
    use Heuristic::{Manhattan, PatternDatabase, Unspecified};
    let client = Service::with_tables().client();
    let mut random = Rng::with_seed(4);
    let mut at_distance = |shape, distance| loop {
        let puzzle = random::plain_puzzle(&mut random, shape, 200 + distance as usize);
        if naive::manhattan(&puzzle.start, &puzzle.goal) == f64::from(distance) {
            break puzzle;
        }
    };
    let a_star = json!({"algorithm": "ALGORITHM_A_STAR"});
    for (puzzle, named, strategy, expected) in [
        (at_distance((4, 4), 21), Unspecified, Value::Null, (AStar, Some(PatternDatabase))),
        (at_distance((4, 4), 20), Unspecified, Value::Null, (AStar, Some(Manhattan))),
        (at_distance((2, 5), 21), Unspecified, Value::Null, (Fastest, None)),
        (at_distance((2, 5), 20), Unspecified, Value::Null, (AStar, Some(Manhattan))),
        (at_distance((3, 3), 21), Unspecified, Value::Null, (AStar, Some(Manhattan))),
        (hard_puzzle(), Manhattan, Value::Null, (AStar, Some(Manhattan))),
        (hard_puzzle(), Unspecified, a_star, (AStar, Some(Manhattan))),
    ] {
        let fields = json!({"strategy": strategy, "limits": {"maxExpansions": 0}});
        let started = client.solve(&with(&puzzle, named, fields)).await.started;
        let algorithm = started.strategy.unwrap().algorithm();
        let heuristic = (algorithm != Fastest).then(|| started.puzzle.unwrap().heuristic());
        assert_eq!((algorithm, heuristic), expected, "{puzzle:?}");
    }
}
