//! AuditHeuristic, checked against known counts and brute force.

use fastrand::Rng;
use serde_json::json;
use startrace::proto::AuditHeuristicResponse;
use startrace::proto::solve_request::Problem;

use super::problem;
use crate::naive::brute_force::{BruteForce, add};
use crate::support::{HARD_BOARD, Service};
use crate::{naive, random};

fn assert_examples_hold(audit: &AuditHeuristicResponse, brute_force: &BruteForce) {
    assert_eq!(audit.overestimates.is_empty(), audit.overestimate_count() == 0);
    assert!(audit.overestimates.is_sorted_by_key(|example| example.true_cost()), "{audit:?}");
    for example in &audit.overestimates {
        assert_eq!(example.h(), brute_force.estimate(&example.state));
        assert_eq!(example.true_cost, brute_force.distance(&example.state));
        assert!(example.h > example.true_cost, "{example:?}");
    }
    for example in &audit.inconsistencies {
        assert_eq!(example.source_h(), brute_force.estimate(&example.source));
        assert_eq!(example.target_h(), brute_force.estimate(&example.target));
        assert!(example.source_h() > add(example.target_h(), example.cost()), "{example:?}");
        let moves = brute_force.moves(&example.source);
        assert!(
            moves.iter().any(|next| next.state == example.target && next.cost == example.cost())
        );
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
        assert_examples_hold(&audit, &BruteForce::new(&puzzle));
    }
}

#[tokio::test]
async fn audits_of_graphs_agree_with_brute_force() {
    let tutor = Service::start().tutor();
    let mut random = Rng::with_seed(1);
    for _ in 0..400 {
        let graph = random::graph(&mut random);
        let nodes = naive::node_names(&graph);
        let graph = Problem::Graph(graph);
        let (audit, brute_force) = (tutor.audit(&graph).await.unwrap(), BruteForce::new(&graph));
        let h = |node: &str| brute_force.estimate(node);
        let too_high = nodes
            .iter()
            .filter(|node| brute_force.distance(node).is_some_and(|cost| h(node) > cost));
        let count = too_high.count() as i32;
        let is_consistent = nodes.iter().all(|node| {
            (h(node) == 0.0 || !brute_force.is_goal(node))
                && brute_force
                    .moves(node)
                    .iter()
                    .all(|next| h(node) <= add(h(&next.state), next.cost))
        });
        assert_eq!(
            (audit.checked_count(), audit.overestimate_count, audit.admissible, audit.consistent),
            (nodes.len() as i32, Some(count), Some(count == 0), Some(is_consistent)),
            "{graph:?}"
        );
        assert_examples_hold(&audit, &brute_force);
    }
}

#[tokio::test]
async fn an_audit_of_a_sample_can_refute_a_heuristic_but_not_prove_it() {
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
        assert_examples_hold(&audit, &BruteForce::new(&puzzle));
        assert_eq!(tutor.audit(&puzzle).await.unwrap(), audit);
    }
    let patterns = json!({"start": HARD_BOARD, "heuristic": "HEURISTIC_PATTERN_DATABASE"});
    let audit = tutor.audit(&problem(json!({"puzzle": patterns}))).await.unwrap();
    assert_eq!((audit.admissible, audit.overestimate_count), (None, Some(0)));
}
