//! GradePath, against distances found by brute force.

use std::collections::HashSet;

use fastrand::Rng;
use serde_json::json;
use startrace::proto::Verdict;
use startrace::proto::solve_request::Problem;

use super::{problem, small_problem};
use crate::naive::survey::{Survey, add};
use crate::random::pick;
use crate::support::Service;

#[tokio::test]
async fn random_walks_get_the_verdict_of_brute_force() {
    let tutor = Service::start().tutor();
    let (mut random, mut verdicts) = (Rng::with_seed(1), HashSet::new());
    for _ in 0..600 {
        let problem = small_problem(&mut random);
        let survey = Survey::new(&problem);
        let (mut state, mut cost, mut moves) = (survey.start(), 0.0, Vec::new());
        let (best, mut first_wrong) = (survey.distance(&state), None);
        let is_best = |cost, state: &str| {
            best.is_some() && survey.distance(state).map(|rest| add(cost, rest)) == best
        };
        for step in 1..=random.i32(0..12) {
            let mut choices = survey.moves(&state);
            if choices.is_empty() || survey.is_goal(&state) && random.u8(..4) > 0 {
                break;
            }
            // Of edges with one name, the cheapest is meant.
            choices.sort_by(|left, right| left.2.total_cmp(&right.2));
            let good = choices.iter().find(|it| is_best(add(cost, it.2), &it.1));
            let name = good.filter(|_| random.u8(..4) > 0).cloned();
            let name = name.unwrap_or_else(|| pick(&mut random, &choices)).0;
            let (_, target, move_cost) = choices.into_iter().find(|it| it.0 == name).unwrap();
            (state, cost) = (target, add(cost, move_cost));
            moves.push(name);
            first_wrong = first_wrong.or((!is_best(cost, &state)).then_some(step));
        }
        let mut verdict = match (survey.is_goal(&state), Some(cost) == best) {
            (true, true) => Verdict::Optimal,
            (true, false) => Verdict::Suboptimal,
            (false, _) => Verdict::GoalNotReached,
        };
        let is_illegal = |name: &&str| survey.moves(&state).iter().all(|it| it.0 != *name);
        if let Some(name) = ["U", "D", "L"].into_iter().find(is_illegal)
            && random.u8(..5) == 0
        {
            moves.push(name.into());
            (verdict, first_wrong) = (Verdict::IllegalMove, Some(moves.len() as i32));
        }
        let grade = tutor.path(&problem, &moves).await.unwrap();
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
        let grade = tutor.path(&puzzle, moves).await.unwrap();
        assert_eq!((grade.verdict(), grade.cost()), (Verdict::Optimal, 5.0), "{moves:?}");
    }
    for moves in [&["uuu"][..], &["6", "8", "5"]] {
        let grade = tutor.path(&puzzle, moves).await.unwrap();
        assert_eq!((grade.verdict(), grade.first_wrong_move()), (Verdict::IllegalMove, 3));
    }
}

#[tokio::test]
async fn of_edges_with_one_label_the_cheapest_is_meant() {
    let tutor = Service::start().tutor();
    let edges = [("S", "G", 9), ("S", "A", 0), ("A", "G", 3), ("A", "G", 2)].map(
        |(source, target, cost)| json!({"source": source, "target": target, "cost": cost, "label": "bus"}),
    );
    let graph = problem(json!({"graph": {"edges": edges, "start": "S", "goals": ["G"]}}));
    let grade = tutor.path(&graph, &["bus", "bus"]).await.unwrap();
    assert_eq!((grade.verdict(), grade.cost()), (Verdict::Optimal, 2.0));
}

#[tokio::test]
async fn an_unsolvable_board_has_no_optimal_cost() {
    let tutor = Service::start().tutor();
    let puzzle = problem(json!({"puzzle": {"start": "283164705"}}));
    let grade = tutor.path(&puzzle, &["uuldr"]).await.unwrap();
    assert_eq!((grade.verdict(), grade.optimal_cost), (Verdict::GoalNotReached, None));
    assert!(grade.explanation.contains("snail"), "{grade:?}");
}

#[tokio::test]
async fn case_is_passed_over_in_any_script_and_a_huge_entry_is_refused() {
    let tutor = Service::start().tutor();
    let edges = [json!({"source": "S", "target": "Évry"})];
    let graph = problem(json!({"graph": {"edges": edges, "start": "S", "goals": ["Évry"]}}));
    assert_eq!(tutor.path(&graph, &[" évry"]).await.unwrap().verdict(), Verdict::Optimal);
    let board = problem(json!({"puzzle": {"start": "1203"}}));
    let status = tutor.path(&board, &["U".repeat(2 << 20)]).await.unwrap_err();
    assert_eq!(status.message(), "moves[0]: too long; the limit is 1 MiB");
}
