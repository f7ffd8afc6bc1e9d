//! ALGORITHM_FASTEST and FindPath prove a path shortest where that is feasible, and otherwise give
//! the best path that they found.

use std::time::Duration;

use fastrand::Rng;
use serde_json::json;
use startrace::proto::solve_request::Problem;
use startrace::proto::{Heuristic, Limit, Outcome, Puzzle, SolveRequest};

use crate::support::{Service, puzzle_request};
use crate::{naive, random, replay};

#[tokio::test]
async fn boards_of_up_to_10_cells_are_proven() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(1);
    for shape in [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (2, 5), (5, 2)].repeat(4) {
        let puzzle = random::shuffled_puzzle(&mut random, shape);
        let request = puzzle_request(
            &puzzle,
            json!({"strategy": {"algorithm": "ALGORITHM_A_STAR"}, "maxEvents": 0}),
        );
        let length = replay::proven(&puzzle, &client.solve(&request).await.result);
        // The second call finds the table of distances already built, and runs different code.
        for _ in 0..2 {
            assert_eq!(replay::proven(&puzzle, &client.find_path(&request).await), length);
        }
    }
}

#[tokio::test]
async fn graphs_are_proven_whatever_their_estimates() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(2);
    for _ in 0..500 {
        let graph = random::graph(&mut random);
        let request = SolveRequest {
            problem: Some(Problem::Graph(graph.clone())),
            ..SolveRequest::default()
        };
        let result = client.find_path(&request).await;
        let Some(cost) = naive::true_cost(&request) else {
            assert_eq!(result.outcome(), Outcome::Unsolvable, "{graph:?}");
            continue;
        };
        assert!(result.proven_optimal(), "{graph:?}");
        let path = result.path.unwrap();
        assert_eq!(path.cost, Some(cost), "{graph:?}");
        assert!(naive::is_legal_path(&request, &path), "{path:?} in {graph:?}");
    }
}

#[tokio::test]
async fn a_board_that_a_star_with_linear_conflict_solves_is_proven() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(3);
    let mut proofs = 0;
    for (shape, walk) in
        [((5, 5), 45), ((5, 5), 45), ((10, 10), 16), ((3, 4), 60), ((2, 7), 40)].repeat(3)
    {
        let puzzle = Puzzle {
            heuristic: Heuristic::LinearConflict.into(),
            ..random::plain_puzzle(&mut random, shape, walk)
        };
        let limits = json!({"maxExpansions": 1_000_000, "maxTime": "300s"});
        let request = puzzle_request(&puzzle, json!({"limits": limits, "maxEvents": 0}));
        let expected = client.solve(&request).await.result;
        if expected.outcome() == Outcome::Solved {
            let request = puzzle_request(&puzzle, json!({"limits": {"maxTime": "300s"}}));
            let result = client.find_path(&request).await;
            assert_eq!(replay::proven(&puzzle, &result), replay::proven(&puzzle, &expected));
            proofs += 1;
        }
    }
    assert!(proofs >= 13, "{proofs}");
}

#[tokio::test]
async fn every_shape_gets_a_path_in_a_short_time() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(4);
    let mut shapes = vec![(2, 6), (6, 2), (3, 4), (2, 32), (32, 2), (32, 3), (16, 17), (32, 32)];
    shapes.extend((0..24).map(|_| (random.usize(2..=14), random.usize(5..=14))));
    for shape in shapes {
        let puzzle = random::shuffled_puzzle(&mut random, shape);
        let time = random::pick(&mut random, &["0.001s", "0.05s"]);
        let result =
            client.find_path(&puzzle_request(&puzzle, json!({"limits": {"maxTime": time}}))).await;
        replay::solved(&puzzle, &result);
        assert_eq!(result.limit() == Limit::Time, !result.proven_optimal(), "{puzzle:?}");
    }
}

#[tokio::test]
async fn a_path_comes_inside_the_deadline() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(5);
    for shape in [(6, 6), (32, 32)] {
        let puzzle = random::shuffled_puzzle(&mut random, shape);
        let request = puzzle_request(&puzzle, json!({}));
        let result = client.find_path_within(&request, Duration::from_secs(4)).await;
        replay::solved(&puzzle, &result);
        assert_eq!(result.limit(), Limit::Time);
    }
}

#[tokio::test]
async fn paths_get_shorter_and_the_bound_never_falls() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(6);
    let mut improvements = 0;
    for shape in [(5, 5), (3, 7), (9, 9)] {
        let puzzle = random::shuffled_puzzle(&mut random, shape);
        let found =
            client.solve(&puzzle_request(&puzzle, json!({"limits": {"maxTime": "1s"}}))).await;
        let lengths: Vec<_> =
            found.better_paths.iter().map(|path| replay::path(&puzzle, path)).collect();
        assert!(lengths.is_sorted_by(|earlier, later| earlier > later), "{lengths:?}");
        assert!(replay::solved(&puzzle, &found.result) <= *lengths.last().unwrap());
        improvements += lengths.len() - 1;

        let bounds = found.progress.iter().filter_map(|progress| progress.lower_bound);
        let bounds: Vec<_> = bounds.chain(found.result.lower_bound).collect();
        assert!(bounds.len() > 1 && bounds.is_sorted(), "{bounds:?}");
        assert_eq!(found.events, []);
    }
    assert!(improvements > 0);
}
