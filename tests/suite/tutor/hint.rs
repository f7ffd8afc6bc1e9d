//! GetHint against brute force, and how far exact answers reach.

use fastrand::Rng;
use serde_json::json;
use startrace::proto::Verdict;
use startrace::proto::solve_request::Problem;
use tonic::Code;

use super::{Tutor, problem, small_problem};
use crate::naive::survey::{Survey, add};
use crate::random::{plain_puzzle, shuffled_puzzle};
use crate::support::{Server, Service, hard_puzzle};

async fn check(tutor: &Tutor, problem: &Problem) {
    let (hint, survey) = (tutor.hint(problem).await.unwrap(), Survey::new(problem));
    let distance = survey.distance(&survey.start());
    assert_eq!(hint.distance, distance, "{problem:?}");
    let (mut moves, mut has_free_move) = (Vec::new(), false);
    for (name, state, cost) in survey.moves(&survey.start()) {
        let total = survey.distance(&state).map(|rest| add(cost, rest));
        has_free_move |= cost == 0.0;
        moves.push((name, state, total, Some(total.is_some() && total == distance)));
    }
    moves.sort_by(|left, right| left.2.unwrap_or(f64::MAX).total_cmp(&right.2.unwrap_or(f64::MAX)));
    let rated = hint.moves.into_iter().map(|it| (it.r#move, it.state, it.total_cost, it.optimal));
    let mut rated: Vec<_> = rated.collect();
    assert!(rated.iter().map(|it| it.2).eq(moves.iter().map(|it| it.2)), "{problem:?}");
    // Among equals, a free move's place depends on where it leads; the next test has that.
    if has_free_move {
        for list in [&mut rated, &mut moves] {
            list.sort_by(|left, right| left.partial_cmp(right).unwrap());
        }
    }
    assert_eq!(rated, moves, "{problem:?}");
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
    assert!(hint.moves.iter().any(|it| it.r#move == moves[0] && it.optimal()), "{hint:?}");
    assert_eq!(tutor.path(&puzzle, &moves).await.unwrap().verdict(), Verdict::Optimal);

    let back = ["U", "D", "L", "R"]["DURL".find(&moves[9]).unwrap()];
    moves.splice(10..10, [back.to_owned(), moves[9].clone()]);
    let grade = tutor.path(&puzzle, &moves).await.unwrap();
    assert_eq!((grade.verdict(), grade.first_wrong_move()), (Verdict::Suboptimal, 11));
}

#[tokio::test]
async fn an_answer_that_is_out_of_reach_is_not_guessed() {
    let server = Server::with_flags(&["--max-time", "100ms"]);
    let tutor = Tutor::of(&server).await;
    let puzzle = Problem::Puzzle(shuffled_puzzle(&mut Rng::with_seed(1), (5, 5)));
    assert_eq!(tutor.hint(&puzzle).await.unwrap_err().code(), Code::FailedPrecondition);
    assert_eq!(tutor.path(&puzzle, &[""; 0]).await.unwrap_err().code(), Code::FailedPrecondition);
    let grade = tutor.path(&puzzle, &["uuuuu"]).await.unwrap();
    assert_eq!((grade.verdict(), grade.optimal_cost), (Verdict::IllegalMove, None));
}
