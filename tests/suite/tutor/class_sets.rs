//! GenerateExercise for a whole class: `index`, `must_expose`, `edge_count` and `undirected`.

use std::collections::HashSet;

use futures_util::future::join_all;
use serde_json::{Value, from_value, json};
use startrace::proto::solve_request::Problem;
use startrace::proto::{GenerateExerciseRequest, Misconception, SolveRequest};
use tonic::Code;

use super::bare_steps;
use super::exercise::check;
use crate::naive::{self, student::Student};
use crate::support::Service;

fn at(wish: &Value, index: usize) -> Value {
    let mut wish = wish.clone();
    wish["index"] = json!(index);
    wish
}

/// Without a graph's h, which alone does not make another problem.
fn identity(problem: &Problem) -> String {
    match problem {
        Problem::Puzzle(puzzle) => puzzle.start.clone(),
        Problem::Graph(graph) => format!("{:?}", graph.edges),
        Problem::Grid(grid) => format!("{grid:?}"),
    }
}

fn search(problem: Problem, wish: &Value) -> SolveRequest {
    let strategy = from_value::<GenerateExerciseRequest>(wish.clone()).unwrap().strategy;
    SolveRequest { problem: Some(problem), strategy, ..Default::default() }
}

#[tokio::test]
async fn a_class_gets_different_problems_of_one_difficulty() {
    let tutor = Service::start().tutor();
    for (seed, mut wish) in (1..).zip([
        json!({"graph": {}}),
        json!({"graph": {"nodeCount": 4}}),
        json!({"graph": {"nodeCount": 6}, "requireReopening": true, "forbidTies": true}),
        json!({"graph": {}, "strategy": {"algorithm": "ALGORITHM_DEPTH_FIRST"}, "minExpansions": 4}),
        json!({"puzzle": {}}),
        json!({"puzzle": {"depth": 12}}),
        json!({"puzzle": {"width": 4, "depth": 10}}),
        json!({"puzzle": {"width": 4}}),
    ]) {
        wish["seed"] = json!(seed);
        let (mut problems, mut sizes, mut lengths) = (HashSet::new(), HashSet::new(), Vec::new());
        for index in 0..30 {
            let problem = check(&tutor, &at(&wish, index)).await;
            assert!(problems.insert(identity(&problem)), "{index} is a repeat for {wish}");
            let search = search(problem.clone(), &wish);
            lengths.push(naive::solve(&search).statistics().expanded_count());
            sizes.insert(match problem {
                Problem::Puzzle(_) => (naive::true_cost(&search).unwrap() as usize, false),
                Problem::Graph(graph) => (graph.edges.len(), graph.undirected),
Problem::Grid(grid) => (grid.map.len(), false),
            });
        }
        assert_eq!(sizes.len(), 1, "{sizes:?} for {wish}");
        let is_near = |&it: &i64| 10 * it.max(lengths[0]) <= 11 * it.min(lengths[0]);
        assert!(lengths.iter().all(is_near), "{lengths:?} for {wish}");
    }
}

#[tokio::test]
async fn every_problem_is_given_once_before_there_are_no_more() {
    let tutor = Service::start().tutor();
    let breadth_first = json!({"algorithm": "ALGORITHM_BREADTH_FIRST"});
    for (wish, count) in [
        (json!({"puzzle": {"depth": 0}}), 1),
        (json!({"puzzle": {"width": 2, "depth": 3}}), 2),
        (json!({"puzzle": {"depth": 4}, "strategy": breadth_first}), 16),
        (json!({"puzzle": {"depth": 8}, "seed": 5}), 116),
        // One edge, with a cost from 1 to 9.
        (json!({"graph": {"nodeCount": 2}}), 9),
    ] {
        let mut problems = HashSet::new();
        for index in 0..count {
            problems.insert(identity(&check(&tutor, &at(&wish, index)).await));
        }
        assert_eq!(problems.len(), count, "{wish}");
        for index in [count, count + 7] {
            let status = tutor.exercise(&at(&wish, index)).await.unwrap_err();
            assert_eq!(status.code(), Code::FailedPrecondition, "{status} for {wish}");
            assert!(status.message().contains(&format!("only {count} ")), "{status} for {wish}");
        }
    }
}

#[tokio::test]
async fn an_index_has_one_problem_whatever_was_asked_before() {
    let (in_order, at_once) = (Service::start().tutor(), Service::start().tutor());
    for wish in
        [json!({"graph": {"nodeCount": 4}, "forbidTies": true}), json!({"puzzle": {"depth": 7}})]
    {
        let wishes = Vec::from_iter((0..40).rev().map(|index| at(&wish, index)));
        let made = join_all(wishes.iter().map(|it| at_once.exercise(it))).await;
        for (wish, made) in wishes.iter().zip(made).rev() {
            assert_eq!(in_order.exercise(wish).await.unwrap(), made.unwrap(), "{wish}");
        }
        // More sets than the server remembers.
        let before = at_once.exercise(&wishes[0]).await.unwrap();
        for seed in 1..20 {
            at_once.exercise(&json!({"graph": {}, "seed": seed, "index": 1})).await.unwrap();
        }
        assert_eq!(at_once.exercise(&wishes[0]).await.unwrap(), before);
    }
}

#[tokio::test]
async fn a_graph_has_the_edges_that_were_asked_for() {
    let tutor = Service::start().tutor();
    for nodes in [2, 3, 6] {
        for (undirected, most) in [(json!(true), 1), (json!(false), 2), (json!(null), 2)] {
            for edges in nodes - 1..=most * nodes * (nodes - 1) / 2 {
                let graph =
                    json!({"nodeCount": nodes, "edgeCount": edges, "undirected": undirected});
                check(&tutor, &json!({"graph": graph, "seed": edges, "index": edges % 2})).await;
            }
        }
    }
    for undirected in [false, true] {
        check(&tutor, &json!({"graph": {"undirected": undirected}, "seed": 1})).await;
    }
}

#[tokio::test]
async fn a_bad_number_is_refused_by_its_field() {
    let tutor = Service::start().tutor();
    for (wish, message) in [
        (json!({"graph": {}, "index": -1}), "index: -1 is negative"),
        (json!({"graph": {"edgeCount": 5}}), "graph.edge_count: 5 is not between 6 and 42"),
        (json!({"graph": {"edgeCount": 22, "undirected": true}}), "22 is not between 6 and 21"),
        (json!({"graph": {}, "mustExpose": [3, 0]}), "must_expose[1]"),
    ] {
        let status = tutor.exercise(&wish).await.unwrap_err();
        assert_eq!(status.code(), Code::InvalidArgument, "{status} for {wish}");
        assert!(status.message().contains(message), "{status} for {wish}");
    }
}

/// Whether some way of breaking ties takes `wrong` through an order that is right for `right`.
fn can_be_lucky(wrong: Student, right: &Student, order: &[String], goal: &str) -> bool {
    let choices = wrong.choices();
    let may_end = choices.is_empty() || choices.iter().any(|node| node.state == goal);
    let slip = right.clone().follow(&bare_steps(order));
    if slip.as_ref().is_some_and(|slip| slip.step as usize <= order.len()) {
        return false;
    }
    may_end && slip.is_none()
        || choices.iter().filter(|node| node.state != goal).any(|node| {
            let mut wrong = wrong.clone();
            wrong.take(node);
            can_be_lucky(wrong, right, &[order, std::slice::from_ref(&node.state)].concat(), goal)
        })
}

/// Whether some right order goes from each node to one of its children.
fn can_be_a_path(right: Student, last: &str, goal: &str) -> bool {
    right.choices().iter().filter(|node| node.parent == last).any(|node| {
        let mut right = right.clone();
        right.take(node);
        node.state == goal || can_be_a_path(right, &node.state, goal)
    })
}

fn is_exposed(search: &SolveRequest, misconception: Misconception) -> bool {
    let goal = match search.problem.as_ref().unwrap() {
        Problem::Puzzle(puzzle) => &puzzle.goal,
        Problem::Graph(graph) => &graph.goals[0],
        Problem::Grid(grid) => &grid.goals[0],
    };
    let right = Student::new(search, Misconception::Unspecified);
    match misconception {
        Misconception::GivesPath => !can_be_a_path(right, "", goal),
        _ => !can_be_lucky(Student::new(search, misconception), &right, &[], goal),
    }
}

#[tokio::test]
async fn no_student_with_an_exposed_misconception_is_right_by_luck() {
    use Misconception::*;
    let tutor = Service::start().tutor();
    let (graph, puzzle) = (json!({"graph": {}}), json!({"puzzle": {}, "maxExpansions": 30}));
    let with = |algorithm: &str| json!({"graph": {}, "strategy": {"algorithm": algorithm}});
    for (wish, misconceptions) in [
        (&graph, &[NeverReopens][..]),
        (&graph, &[NeverImproves]),
        (&graph, &[EarlyGoalTest]),
        (&graph, &[IgnoresClosed]),
        (&graph, &[LastCostAsG]),
        (&graph, &[GivesPath]),
        (&graph, &[OrdersByG, OrdersByH, EarlyGoalTest]),
        (&with("ALGORITHM_UNIFORM_COST"), &[NeverImproves, EarlyGoalTest]),
        (&with("ALGORITHM_BREADTH_FIRST"), &[ReversesSuccessors, OrdersByG]),
        (&puzzle, &[CountsBlank]),
        (&puzzle, &[OrdersByH, GivesPath]),
    ] {
        let (mut wish, mut has_lucky_student) = (wish.clone(), false);
        for (seed, index) in (0..4).flat_map(|seed| [(seed, 0), (seed, 1), (seed, 2)]) {
            (wish["seed"], wish["index"], wish["mustExpose"]) =
                (json!(seed), json!(index), json!([]));
            let any = search(check(&tutor, &wish).await, &wish);
            has_lucky_student |= !misconceptions.iter().all(|&it| is_exposed(&any, it));
            wish["mustExpose"] = json!(misconceptions);
            let exposing = search(check(&tutor, &wish).await, &wish);
            assert!(misconceptions.iter().all(|&it| is_exposed(&exposing, it)), "{wish}");
        }
        assert!(has_lucky_student, "the condition changes nothing in {wish}");
    }
}

#[tokio::test]
async fn a_condition_that_cannot_be_met_is_refused_with_the_reason() {
    use Misconception::*;
    let tutor = Service::start().tutor();
    let with = |algorithm: &str| json!({"algorithm": format!("ALGORITHM_{algorithm}")});
    let conflict = json!({"heuristic": "HEURISTIC_LINEAR_CONFLICT"});
    let oldest = json!({"tieBreak": "TIE_BREAK_OLDEST"});
    for (mut wish, misconception, reason) in [
        (json!({"graph": {}}), CountsBlank, "COUNTS_BLANK cannot be exposed: a graph has no blank"),
        (json!({"puzzle": conflict}), CountsBlank, "only MISPLACED"),
        (json!({"puzzle": {}}), NeverImproves, "name a tie-break"),
        (json!({"puzzle": {}}), NeverReopens, "consistent"),
        (json!({"puzzle": {}}), EarlyGoalTest, "as soon as it is generated"),
        (json!({"graph": {}, "strategy": with("GREEDY")}), EarlyGoalTest, "as soon as"),
        (json!({"graph": {}, "strategy": with("GREEDY")}), OrdersByH, "ORDERS_BY_H cannot"),
        (json!({"graph": {}, "strategy": with("UNIFORM_COST")}), NeverReopens, "by g alone"),
        (json!({"puzzle": {}, "strategy": with("BREADTH_FIRST")}), OrdersByG, "costs 1"),
        (json!({"graph": {}}), ReversesSuccessors, "under this strategy"),
        (json!({"graph": {}, "strategy": oldest, "forbidTies": true}), ReversesSuccessors, "tie"),
        (json!({"graph": {"edgeCount": 6}}), NeverImproves, "only one path"),
        (json!({"graph": {}, "index": 10_000}), GivesPath, "last index"),
    ] {
        wish["mustExpose"] = json!([misconception]);
        let status = tutor.exercise(&wish).await.unwrap_err();
        assert_eq!(status.code(), Code::FailedPrecondition, "{status} for {wish}");
        assert!(status.message().contains(reason), "{status} for {wish}");
    }
}
