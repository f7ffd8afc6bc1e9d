//! AuditHeuristic, against known counts and brute force.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::json;
use startrace::proto::AuditHeuristicResponse;
use startrace::proto::solve_request::Problem;

use super::problem;
use crate::naive::survey::{Survey, add};
use crate::random;
use crate::support::{HARD_BOARD, Service};

fn assert_examples_hold(audit: &AuditHeuristicResponse, survey: &Survey) {
    assert_eq!(audit.overestimates.is_empty(), audit.overestimate_count() == 0);
    assert!(audit.overestimates.is_sorted_by_key(|it| it.true_cost()), "{audit:?}");
    for example in &audit.overestimates {
        assert_eq!(example.h(), survey.estimate(&example.state));
        assert_eq!(example.true_cost, survey.distance(&example.state));
        assert!(example.h > example.true_cost, "{example:?}");
    }
    for example in &audit.inconsistencies {
        assert_eq!(example.source_h(), survey.estimate(&example.source));
        assert_eq!(example.target_h(), survey.estimate(&example.target));
        assert!(example.source_h() > add(example.target_h(), example.cost()), "{example:?}");
        let moves = survey.moves(&example.source);
        assert!(moves.iter().any(|it| it.1 == example.target && it.2 == example.cost()));
    }
}

#[tokio::test]
async fn the_8_puzzle_has_its_known_counts() {
    let tutor = Service::start().tutor();
    for (heuristic, count_blank, count) in [
        ("INDEX_DISTANCE", false, 91_300),
        ("MANHATTAN", true, 4_650),
        ("MISPLACED", true, 78),
        ("MANHATTAN", false, 0),
        ("LINEAR_CONFLICT", false, 0),
    ] {
        let puzzle = problem(json!({"puzzle": {
            "start": "1 2 3/4 0 5/7 8 6", "goal": "1 2 3/4 5 6/7 8 0",
            "heuristic": format!("HEURISTIC_{heuristic}"), "countBlank": count_blank,
        }}));
        let audit = tutor.audit(&puzzle).await.unwrap();
        assert_eq!((audit.checked_count(), audit.overestimate_count), (181_440, Some(count)));
        assert_eq!([audit.admissible, audit.consistent], [Some(count == 0); 2]);
        assert!(audit.exhaustive());
        assert_examples_hold(&audit, &Survey::new(&puzzle));
    }
}

#[tokio::test]
async fn graphs_are_audited_as_brute_force_audits_them() {
    let tutor = Service::start().tutor();
    let mut random = Rng::with_seed(1);
    for _ in 0..400 {
        let graph = random::graph(&mut random);
        let ends = graph.edges.iter().flat_map(|edge| [edge.source.clone(), edge.target.clone()]);
        let (nodes, graph) = (ends.collect::<BTreeSet<_>>(), Problem::Graph(graph));
        let (audit, survey) = (tutor.audit(&graph).await.unwrap(), Survey::new(&graph));
        let h = |node: &str| survey.estimate(node);
        let too_high =
            nodes.iter().filter(|it| survey.distance(it).is_some_and(|cost| h(it) > cost));
        let count = too_high.count() as i32;
        let is_consistent = nodes.iter().all(|node| {
            (h(node) == 0.0 || !survey.is_goal(node))
                && survey.moves(node).iter().all(|it| h(node) <= add(h(&it.1), it.2))
        });
        assert_eq!(
            (audit.checked_count(), audit.overestimate_count, audit.admissible, audit.consistent),
            (nodes.len() as i32, Some(count), Some(count == 0), Some(is_consistent)),
            "{graph:?}"
        );
        assert_examples_hold(&audit, &survey);
    }
}

#[tokio::test]
async fn a_sample_can_refute_but_not_prove() {
    let tutor = Service::with_tables().tutor();
    let mut random = Rng::with_seed(1);
    for (width, height) in [(4, 4), (5, 2), (7, 6)] {
        let mut puzzle = random::plain_puzzle(&mut random, (height, width), 5);
        let audit = tutor.audit(&Problem::Puzzle(puzzle.clone())).await.unwrap();
        assert_eq!(
            (audit.exhaustive, audit.admissible, audit.consistent),
            (Some(false), None, None)
        );
        assert!(audit.checked_count() > 300, "{audit:?}");

        puzzle.set_heuristic(startrace::proto::Heuristic::IndexDistance);
        let puzzle = Problem::Puzzle(puzzle);
        let audit = tutor.audit(&puzzle).await.unwrap();
        assert_eq!([audit.exhaustive, audit.admissible, audit.consistent], [Some(false); 3]);
        assert_examples_hold(&audit, &Survey::new(&puzzle));
        assert_eq!(tutor.audit(&puzzle).await.unwrap(), audit);
    }
    let patterns = json!({"start": HARD_BOARD, "heuristic": "HEURISTIC_PATTERN_DATABASE"});
    let audit = tutor.audit(&problem(json!({"puzzle": patterns}))).await.unwrap();
    assert_eq!((audit.admissible, audit.overestimate_count), (None, Some(0)));
}
