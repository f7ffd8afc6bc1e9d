//! Solve with no options always ends with a path: if A* cannot finish, FASTEST takes over.

use std::time::Duration;

use bytesize::ByteSize;
use fastrand::Rng;
use serde_json::json;
use startrace::proto::{Algorithm, Limit, Outcome, Puzzle};
use startrace::puzzle::board::{Board, Shape};

use crate::support::{Server, Service, Transcript, hard_puzzle, puzzle_request};
use crate::{random, replay};

/// The ordered board, with the tile in each of these cells swapped with its right neighbour. Its
/// Manhattan distance is small, and its true distance is not.
fn swapped_puzzle(side: usize, cells: &[usize]) -> Puzzle {
    let shape = Shape { width: side, height: side };
    let goal = Board { shape, tiles: (1..shape.cells() as u16).chain([0]).collect() };
    let mut start = goal.clone();
    cells.iter().for_each(|&cell| start.tiles.swap(cell, cell + 1));
    Puzzle { start: start.to_string(), goal: goal.to_string(), ..Puzzle::default() }
}

#[tokio::test]
async fn a_nearly_solved_board_gets_the_trace_of_a_star_and_the_path_of_find_path() {
    let puzzle = swapped_puzzle(5, &[0, 3]);
    let request = puzzle_request(&puzzle, json!({"limits": {"maxTime": "300s"}}));
    let a_star = json!({
        "strategy": {"algorithm": "ALGORITHM_A_STAR"}, "limits": {"maxExpansions": 20_000},
    });
    for (memory, cause) in [(ByteSize::gib(2), "too long"), (ByteSize::mib(16), "memory")] {
        let client = Service::with_memory(memory).client();
        let found = client.solve(&request).await;
        replay::proven(&puzzle, &found.result);
        assert_eq!(found.result.path, client.find_path(&request).await.path);
        assert!(
            found.result.fell_back && found.result.reason.contains(cause),
            "{:?}",
            found.result
        );
        assert_eq!(found.result.limit(), Limit::Unspecified);

        assert_eq!(found.started.strategy.unwrap().algorithm(), Algorithm::AStar);
        assert!(
            found.events == client.solve(&puzzle_request(&puzzle, a_star.clone())).await.events
        );
        assert!(found.result.trace_truncated && found.better_paths.is_empty());
        let counts = found
            .progress
            .iter()
            .map(|progress| progress.statistics)
            .chain([found.result.statistics]);
        assert!(counts.map(|statistics| statistics.unwrap().expanded_count()).is_sorted());
        let bounds = found.progress.iter().map(|progress| progress.lower_bound);
        assert!(bounds.chain([found.result.lower_bound]).is_sorted());
    }
}

#[tokio::test]
async fn a_board_that_is_too_hard_to_prove_ends_after_a_fixed_amount_of_work() {
    let client = Service::with_memory(ByteSize::gib(2)).client();
    let puzzle = swapped_puzzle(17, &[0, 4, 100, 200]);
    let result = client.solve(&puzzle_request(&puzzle, json!({}))).await.result;
    replay::solved(&puzzle, &result);
    assert_eq!((result.proven_optimal(), result.limit()), (false, Limit::Expansions));
}

#[tokio::test]
async fn every_size_gets_a_path_under_tight_server_limits() {
    let server = Server::with_flags(&["--memory", "16MiB", "--max-time", "300ms"]);
    let (client, mut random) = (server.client().await, Rng::with_seed(1));
    let mut puzzles = vec![hard_puzzle()];
    for side in [3, 4, 6, 17, 32] {
        puzzles.extend([
            swapped_puzzle(side, &[0, side]),
            random::shuffled_puzzle(&mut random, (side, side)),
        ]);
    }
    for puzzle in puzzles {
        for fields in [json!({}), json!({"limits": {"maxTime": "0s"}})] {
            replay::solved(&puzzle, &client.solve(&puzzle_request(&puzzle, fields)).await.result);
        }
    }
}

#[tokio::test]
async fn the_path_comes_inside_the_deadline() {
    let mut client = Service::start().client();
    let puzzle = swapped_puzzle(6, &[0, 4, 14, 30]);
    let mut call =
        tonic::Request::new(puzzle_request(&puzzle, json!({"limits": {"maxTime": "60s"}})));
    call.set_timeout(Duration::from_secs(4));
    let stream = client.0.solve(call).await.unwrap().into_inner();
    let result = Transcript::read(stream).await.unwrap().result;
    replay::solved(&puzzle, &result);
    assert_eq!(result.limit(), Limit::Time);
}

#[tokio::test]
async fn a_star_goes_on_until_the_requested_events_are_sent() {
    let client = Service::with_memory(ByteSize::gib(2)).client();
    let puzzle = swapped_puzzle(32, &[0, 32]);
    // On this size A* would be given up after about 47,000 expansions.
    let fields = json!({"maxEvents": 50_000, "resumeAfter": 49_990, "limits": {"maxTime": "5s"}});
    let found = client.solve(&puzzle_request(&puzzle, fields)).await;
    assert_eq!((found.events.len(), found.result.fell_back), (10, true));
}

#[tokio::test]
async fn a_search_with_options_ends_at_its_limit_and_does_not_fall_back() {
    let client = Service::with_memory(ByteSize::mib(16)).client();
    for (fields, limit) in [
        (json!({"strategy": {"algorithm": "ALGORITHM_A_STAR"}}), Limit::Memory),
        (json!({"limits": {"maxExpansions": 10}}), Limit::Expansions),
    ] {
        let result =
            client.solve(&puzzle_request(&swapped_puzzle(5, &[0, 3]), fields)).await.result;
        assert_eq!((result.outcome(), result.limit()), (Outcome::LimitReached, limit));
    }
}
