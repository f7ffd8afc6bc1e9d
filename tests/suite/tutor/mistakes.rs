//! What a student is told, for each kind of mistake.

use serde_json::{Value, json};
use startrace::proto::{MistakeKind, SolveRequest, TraceStep};

use super::bare_steps;
use crate::support::{Service, request};

/// After S, OPEN holds A and B with f = 6, and C with f = 8. G comes from B, with f = 7.
fn lecture_graph(strategy: Value) -> SolveRequest {
    let edges = [("S", "A", 1), ("S", "B", 2), ("S", "C", 5), ("B", "G", 5), ("C", "G", 4)]
        .map(|(source, target, cost)| json!({"source": source, "target": target, "cost": cost}));
    let heuristic = json!({"A": 5, "B": 4, "C": 3});
    let graph = json!({"edges": edges, "start": "S", "goals": ["G"], "heuristic": heuristic});
    request(json!({"graph": graph, "strategy": strategy}))
}

#[tokio::test]
async fn each_kind_of_mistake_has_its_expected_nodes_and_explanation() {
    use MistakeKind::*;
    let tutor = Service::start().tutor();
    let (plain, oldest) = (json!({}), json!({"tieBreak": "TIE_BREAK_OLDEST"}));
    let breadth_first = json!({"algorithm": "ALGORITHM_BREADTH_FIRST"});
    let (depth_as_cost, early) = (json!({"depthAsCost": true}), json!({"earlyGoalTest": true}));
    for (strategy, trace, step, kind, expected, words) in [
        (&plain, "S C", 2, NotLowestF, "A B", &["C with f = 8", "f = 6"][..]),
        (&oldest, "S B", 2, WrongTie, "A", &["A", "B", "f = 6"]),
        (&plain, "S G", 2, NotGenerated, "A B", &["G", "OPEN"]),
        (&plain, "A", 1, NotGenerated, "S", &["start"]),
        (&plain, "S A A", 3, AlreadyClosed, "B", &["A", "CLOSED"]),
        (&plain, "S B", 3, StoppedEarly, "A", &["A", "f = 6"]),
        (&plain, "S B A G C", 5, WentPastGoal, "", &["C", "goal at step 4"]),
        (&breadth_first, "S B", 2, WrongTie, "A", &["A", "B", "order"]),
        (
            &breadth_first,
            "S A B G",
            4,
            NotLowestF,
            "C",
            &["G with g = 7", "C with g = 5", "longest"],
        ),
        (&depth_as_cost, "S A", 2, NotLowestF, "C", &["f = 6", "f = 4"]),
        (&early, "S B A", 3, WentPastGoal, "G", &["G", "generated"]),
    ] {
        let steps = bare_steps(&trace.split(' ').collect::<Vec<_>>());
        let mistake = tutor
            .grade_steps(&lecture_graph(strategy.clone()), steps)
            .await
            .unwrap()
            .mistake
            .unwrap();
        let mut states: Vec<_> = mistake.expected.iter().map(|node| &*node.state).collect();
        states.sort();
        assert_eq!((mistake.step, mistake.kind(), &*states.join(" ")), (step, kind, expected));
        assert!(words.iter().all(|word| mistake.explanation.contains(word)), "{mistake:?}");
    }
}

#[tokio::test]
async fn each_value_that_is_given_is_graded() {
    let tutor = Service::start().tutor();
    let right = TraceStep {
        state: "B".into(),
        g: Some(2.0),
        h: Some(4.0),
        f: Some(6.0),
        ..Default::default()
    };
    for (wrong, words) in [
        (TraceStep { g: Some(2.5), ..right.clone() }, ["g = 2.5", "2"]),
        (TraceStep { h: Some(9.0), ..right.clone() }, ["h = 9", "4"]),
        (TraceStep { f: Some(0.0), ..right.clone() }, ["f = 0", "6"]),
    ] {
        let mut steps = bare_steps(&["S", "B", "A", "G"]);
        steps[1] = wrong;
        let mistake =
            tutor.grade_steps(&lecture_graph(json!({})), steps).await.unwrap().mistake.unwrap();
        assert_eq!((mistake.step, mistake.kind()), (2, MistakeKind::WrongValue));
        assert!(mistake.expected.iter().any(|node| node.state == "B" && node.g == right.g));
        assert!(words.iter().all(|word| mistake.explanation.contains(word)), "{mistake:?}");
    }
}

#[tokio::test]
async fn no_more_than_100_nodes_are_expected() {
    let tutor = Service::start().tutor();
    let edges: Vec<_> =
        (0..300).map(|leaf| json!({"source": "S", "target": leaf.to_string()})).collect();
    let star = request(json!({"graph": {"edges": edges, "start": "S", "goals": ["299"]}}));
    let grade = tutor.grade_steps(&star, bare_steps(&["S", "S"])).await.unwrap();
    assert_eq!(grade.mistake.unwrap().expected.len(), 100);
    // A tied node that is not among the 100 listed is still right.
    assert!(
        tutor.grade_steps(&star, bare_steps(&["S", "0", "150", "298"])).await.unwrap().correct()
    );
}

#[tokio::test]
async fn a_value_copied_with_all_its_places_is_right() {
    let tutor = Service::start().tutor();
    let (edges, h) = ([json!({"source": "S", "target": "G"})], 0.001_414_213_562_37);
    let graph = json!({"edges": edges, "start": "S", "goals": ["G"], "heuristic": {"S": h}});
    for (given, is_right) in [(h, true), (0.001_414_213, true), (0.001_414_215, false)] {
        let step = TraceStep { state: "S".into(), h: Some(given), ..Default::default() };
        let grade = tutor.grade_steps(&request(json!({"graph": graph})), vec![step]).await.unwrap();
        assert_eq!(grade.correct(), is_right, "{given}");
    }
}
