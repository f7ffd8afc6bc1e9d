//! GradePath, checked against distances found by brute force.

use std::collections::HashSet;

use fastrand::Rng;
use serde_json::json;
use startrace::proto::Verdict;
use startrace::proto::solve_request::Problem;

use super::{problem, small_problem};
use crate::naive::brute_force::{BruteForce, add};
use crate::random::pick;
use crate::support::Service;

#[tokio::test]
async fn random_walks_get_the_verdict_of_brute_force() {
    let tutor = Service::start().tutor();
    let (mut random, mut verdicts) = (Rng::with_seed(1), HashSet::new());
    for _ in 0..600 {
        let problem = small_problem(&mut random);
        let brute_force = BruteForce::new(&problem);
        let (mut state, mut cost, mut moves) = (brute_force.start(), 0.0, Vec::new());
        let (best, mut first_wrong) = (brute_force.distance(&state), None);
        let is_best = |cost, state: &str| {
            best.is_some() && brute_force.distance(state).map(|rest| add(cost, rest)) == best
        };
        for step in 1..=random.i32(0..12) {
            let mut choices = brute_force.moves(&state);
            if choices.is_empty() || brute_force.is_goal(&state) && random.u8(..4) > 0 {
                break;
            }
            // If several edges have the same name, the cheapest is meant.
            choices.sort_by(|left, right| left.cost.total_cmp(&right.cost));
            let optimal = choices.iter().find(|next| is_best(add(cost, next.cost), &next.state));
            let optimal = optimal.filter(|_| random.u8(..4) > 0).cloned();
            let name = optimal.unwrap_or_else(|| pick(&mut random, &choices)).name;
            let next = choices.into_iter().find(|next| next.name == name).unwrap();
            state = next.state;
            cost = add(cost, next.cost);
            moves.push(name);
            first_wrong = first_wrong.or((!is_best(cost, &state)).then_some(step));
        }
        let mut verdict = match (brute_force.is_goal(&state), Some(cost) == best) {
            (true, true) => Verdict::Optimal,
            (true, false) => Verdict::Suboptimal,
            (false, _) => Verdict::GoalNotReached,
        };
        let is_illegal =
            |name: &&str| brute_force.moves(&state).iter().all(|next| next.name != *name);
        if let Some(name) = ["U", "D", "L"].into_iter().find(is_illegal)
            && random.u8(..5) == 0
        {
            moves.push(name.into());
            verdict = Verdict::IllegalMove;
            first_wrong = Some(moves.len() as i32);
        }
        let grade = tutor.grade_path(&problem, &moves).await.unwrap();
        assert_eq!(
            (grade.verdict(), grade.cost, grade.optimal_cost, grade.first_wrong_move),
            (verdict, Some(cost), best, first_wrong),
            "{grade:?} for {moves:?} in {problem:?}"
        );
        verdicts.insert((verdict, matches!(problem, Problem::Graph(_))));
    }
    assert_eq!(verdicts.len(), 8);
}

#[tokio::test]
async fn moves_may_be_written_in_any_way() {
    let tutor = Service::start().tutor();
    let puzzle = problem(json!({"puzzle": {"start": "283164705", "goal": "snail"}}));
    for moves in [
        &["U", "U", "L", "D", "R"][..],
        &["u", "u", "l", "d", "r"],
        &["up", "Up", "LEFT", "down", "right"],
        &["uuldr"],
        &["UU", "LDR"],
        &["U, U, L, D, R"],
        &["6", "8", "2", "1", "8"],
        &["6 8 2 1 8"],
    ] {
        let grade = tutor.grade_path(&puzzle, moves).await.unwrap();
        assert_eq!((grade.verdict(), grade.cost()), (Verdict::Optimal, 5.0), "{moves:?}");
    }
    for moves in [&["uuu"][..], &["6", "8", "5"]] {
        let grade = tutor.grade_path(&puzzle, moves).await.unwrap();
        assert_eq!((grade.verdict(), grade.first_wrong_move()), (Verdict::IllegalMove, 3));
    }
}

#[tokio::test]
async fn a_label_that_several_edges_share_means_the_cheapest() {
    let tutor = Service::start().tutor();
    let edges = [("S", "G", 9), ("S", "A", 0), ("A", "G", 3), ("A", "G", 2)].map(
        |(source, target, cost)| json!({"source": source, "target": target, "cost": cost, "label": "bus"}),
    );
    let graph = problem(json!({"graph": {"edges": edges, "start": "S", "goals": ["G"]}}));
    let grade = tutor.grade_path(&graph, &["bus", "bus"]).await.unwrap();
    assert_eq!((grade.verdict(), grade.cost()), (Verdict::Optimal, 2.0));
}

#[tokio::test]
async fn an_unsolvable_board_has_no_optimal_cost() {
    let tutor = Service::start().tutor();
    let puzzle = problem(json!({"puzzle": {"start": "283164705"}}));
    let grade = tutor.grade_path(&puzzle, &["uuldr"]).await.unwrap();
    assert_eq!((grade.verdict(), grade.optimal_cost), (Verdict::GoalNotReached, None));
    assert!(grade.explanation.contains("snail"), "{grade:?}");
}

#[tokio::test]
async fn letter_case_is_ignored_in_any_script() {
    let tutor = Service::start().tutor();
    let edges = [json!({"source": "S", "target": "Évry"})];
    let graph = problem(json!({"graph": {"edges": edges, "start": "S", "goals": ["Évry"]}}));
    assert_eq!(tutor.grade_path(&graph, &[" évry"]).await.unwrap().verdict(), Verdict::Optimal);
}

#[tokio::test]
async fn a_huge_entry_is_refused() {
    let tutor = Service::start().tutor();
    let board = problem(json!({"puzzle": {"start": "1203"}}));
    let status = tutor.grade_path(&board, &["U".repeat(2 << 20)]).await.unwrap_err();
    assert_eq!(status.message(), "moves[0]: too long; the limit is 1 MiB");
}
