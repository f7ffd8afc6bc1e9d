//! GetHint, checked against brute force, and what the tutor does when a problem is too hard.

use fastrand::Rng;
use serde_json::json;
use startrace::proto::Verdict;
use startrace::proto::solve_request::Problem;
use tonic::Code;

use super::{Tutor, problem, small_problem};
use crate::naive::brute_force::{BruteForce, Successor, add};
use crate::random::{plain_puzzle, shuffled_puzzle};
use crate::support::{Server, Service, hard_puzzle};

#[derive(Debug, PartialEq, PartialOrd)]
struct Rating {
    name: String,
    state: String,
    total_cost: Option<f64>,
    optimal: Option<bool>,
}

/// Checks the distance, and the rating and order of every move, against brute force.
async fn check(tutor: &Tutor, problem: &Problem) {
    let hint = tutor.hint(problem).await.unwrap();
    let brute_force = BruteForce::new(problem);
    let distance = brute_force.distance(&brute_force.start());
    assert_eq!(hint.distance, distance, "{problem:?}");

    let successors = brute_force.moves(&brute_force.start());
    let has_free_move = successors.iter().any(|successor| successor.cost == 0.0);
    let mut expected =
        Vec::from_iter(successors.into_iter().map(|Successor { name, state, cost }| {
            let total_cost = brute_force.distance(&state).map(|rest| add(cost, rest));
            let optimal = Some(total_cost.is_some() && total_cost == distance);
            Rating { name, state, total_cost, optimal }
        }));
    let sort_key = |rating: &Rating| rating.total_cost.unwrap_or(f64::MAX);
    expected.sort_by(|left, right| sort_key(left).total_cmp(&sort_key(right)));
    let mut found = Vec::from_iter(hint.moves.into_iter().map(|rated| Rating {
        name: rated.r#move,
        state: rated.state,
        total_cost: rated.total_cost,
        optimal: rated.optimal,
    }));
    let total_cost = |rating: &Rating| rating.total_cost;
    assert!(found.iter().map(total_cost).eq(expected.iter().map(total_cost)), "{problem:?}");
    // Among moves of equal total cost, the order of a free move depends on where it leads. The next
    // test covers that.
    if has_free_move {
        for ratings in [&mut found, &mut expected] {
            ratings.sort_by(|left, right| left.partial_cmp(right).unwrap());
        }
    }
    assert_eq!(found, expected, "{problem:?}");
}

#[tokio::test]
async fn following_hints_reaches_the_goal_past_free_moves() {
    let tutor = Service::start().tutor();
    let edges = [("S", "S", 0), ("S", "A", 0), ("A", "B", 0), ("S", "G", 1)]
        .map(|(source, target, cost)| json!({"source": source, "target": target, "cost": cost}));
    for (start, next) in [("B", "A"), ("A", "S"), ("S", "G")] {
        let graph = json!({"edges": edges, "start": start, "goals": ["G"], "undirected": true});
        let hint = tutor.hint(&problem(json!({"graph": graph}))).await.unwrap();
        assert_eq!(hint.moves[0].state, next);
    }
}

#[tokio::test]
async fn every_move_is_rated_as_brute_force_rates_it() {
    let tutor = Service::with_tables().tutor();
    let mut random = Rng::with_seed(1);
    for _ in 0..400 {
        check(&tutor, &small_problem(&mut random)).await;
    }
    for (size, walk) in [((3, 3), 24), ((4, 4), 20), ((5, 5), 16), ((2, 8), 14), ((9, 9), 8)] {
        for _ in 0..3 {
            check(&tutor, &Problem::Puzzle(plain_puzzle(&mut random, size, walk))).await;
        }
    }
    check(&tutor, &problem(json!({"puzzle": {"start": "2 1 3/4 5 0", "goal": "1 2 3/4 5 0"}})))
        .await;
}

#[tokio::test]
async fn a_hint_says_which_of_two_parallel_edges_to_take() {
    let tutor = Service::start().tutor();
    let edges = [("bus", 3), ("tram", 2)]
        .map(|(label, cost)| json!({"source": "S", "target": "G", "cost": cost, "label": label}));
    let graph = problem(json!({"graph": {"edges": edges, "start": "S", "goals": ["G"]}}));
    let hint = tutor.hint(&graph).await.unwrap();
    assert_eq!(hint.explanation, "A shortest path costs 2. Go to G by tram.");
}

#[tokio::test]
async fn hints_on_a_scrambled_4x4_agree_with_find_path() {
    let service = Service::with_tables();
    let client = service.client();
    let tutor = service.tutor();
    let mut puzzle = hard_puzzle();
    // Korf's board 12, which takes 45 moves.
    puzzle.start = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15".into();
    let search = crate::support::puzzle_request(&puzzle, json!({}));
    let mut moves = client.find_path(&search).await.path.unwrap().moves;
    let puzzle = Problem::Puzzle(puzzle);
    let hint = tutor.hint(&puzzle).await.unwrap();
    assert_eq!(hint.distance, Some(45.0));
    assert!(hint.moves.iter().any(|rated| rated.r#move == moves[0] && rated.optimal()), "{hint:?}");
    assert_eq!(tutor.grade_path(&puzzle, &moves).await.unwrap().verdict(), Verdict::Optimal);

    // Undo the tenth move, and make it again.
    let back = match moves[9].as_str() {
        "U" => "D",
        "D" => "U",
        "L" => "R",
        _ => "L",
    };
    moves.splice(10..10, [back.to_owned(), moves[9].clone()]);
    let grade = tutor.grade_path(&puzzle, &moves).await.unwrap();
    assert_eq!((grade.verdict(), grade.first_wrong_move()), (Verdict::Suboptimal, 11));
}

#[tokio::test]
async fn a_distance_that_is_not_found_within_max_time_is_not_guessed() {
    let server = Server::with_flags(&["--max-time", "100ms"]);
    let tutor = Tutor::of(&server).await;
    let puzzle = Problem::Puzzle(shuffled_puzzle(&mut Rng::with_seed(1), (5, 5)));
    assert_eq!(tutor.hint(&puzzle).await.unwrap_err().code(), Code::FailedPrecondition);
    assert_eq!(
        tutor.grade_path(&puzzle, &[""; 0]).await.unwrap_err().code(),
        Code::FailedPrecondition
    );
    let grade = tutor.grade_path(&puzzle, &["uuuuu"]).await.unwrap();
    assert_eq!((grade.verdict(), grade.optimal_cost), (Verdict::IllegalMove, None));
}
