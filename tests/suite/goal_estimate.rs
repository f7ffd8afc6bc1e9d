//! A goal whose h is above 0: the result's warning, and the truth of its claims.

use fastrand::Rng;
use serde_json::{Value, json};
use startrace::proto::{Algorithm, GoalEstimate, Outcome, SearchResult};

use crate::solve_many;
use crate::support::{Service, merged, request};

/// Its h is for the goal G.
fn graph(goals: &[&str]) -> Value {
    let heuristic = json!({"S": 3, "A": 2.5, "B": "Infinity"});
    json!({"text": "S A 1\nA G 3\nS B 1", "heuristic": heuristic, "start": "S", "goals": goals})
}

fn warned_goal(result: &SearchResult) -> Option<(&str, f64)> {
    assert_eq!(result.warning.is_empty(), result.goal_estimate.is_none());
    result.goal_estimate.as_ref().map(|GoalEstimate { goal, h }| (goal.as_str(), *h))
}

#[tokio::test]
async fn only_a_search_that_uses_h_is_warned() {
    let client = Service::start().client();
    for (algorithm, uses_h) in [
        ("A_STAR", true),
        ("GREEDY", true),
        ("IDA_STAR", true),
        ("UNIFORM_COST", false),
        ("BREADTH_FIRST", false),
        ("FASTEST", false),
    ] {
        let strategy = json!({"algorithm": format!("ALGORITHM_{algorithm}")});
        for (goals, expected) in [
            (&["G"][..], None),
            (&["G", "A"], Some(("A", 2.5))),
            (&["B"], Some(("B", f64::INFINITY))),
        ] {
            let request = request(json!({"graph": graph(goals), "strategy": strategy}));
            let result = client.solve(&request).await.result;
            assert_eq!(warned_goal(&result), expected.filter(|_| uses_h), "{algorithm} {goals:?}");
        }
    }
    let request = request(json!({"graph": graph(&["A"])}));
    assert!(client.solve(&request).await.result.warning.contains(r#""A" has h = 2.5"#));
    assert_eq!(warned_goal(&client.find_path(&request).await), None);
}

#[tokio::test]
async fn each_query_is_warned_of_its_own_goal() {
    let client = Service::start().client();
    let queries = json!([{}, {"goals": ["A"]}, {"goals": ["G"]}]);
    let stream = solve_many::open(&client, json!({"graph": graph(&["G"]), "queries": queries}));
    let results = solve_many::read(stream.await.unwrap()).await;
    assert_eq!(Vec::from_iter(results.iter().map(warned_goal)), [None, Some(("A", 2.5)), None]);

    let ring = [
        "1230", "1203", "0213", "2013", "2310", "2301", "0321", "3021", "3120", "3102", "0132",
        "1032",
    ];
    let estimates = Value::from_iter(ring.map(|board| (board, u8::from(board != "1230"))));
    let puzzle = json!({"start": "0213", "estimates": estimates});
    let queries = json!([{}, {"goals": ["1203"]}]);
    let stream = solve_many::open(&client, json!({"puzzle": puzzle, "queries": queries}));
    let results = solve_many::read(stream.await.unwrap()).await;
    assert_eq!(Vec::from_iter(results.iter().map(warned_goal)), [None, Some(("1 2/0 3", 1.0))]);
}

#[tokio::test]
async fn the_claims_are_true_under_the_exact_h_of_another_goal() {
    const NODE_COUNT: usize = 6;
    let client = Service::start().client();
    let random = &mut Rng::with_seed(22);
    let mut unproven_count = 0;
    for _ in 0..150 {
        let (edges, distances) = random_graph(NODE_COUNT, random);
        let (other, goals) =
            (random.usize(..NODE_COUNT), [(); 2].map(|()| random.usize(1..NODE_COUNT)));
        let h = |node: usize| distances[node][other].to_string().replace("inf", "Infinity");
        let names = Vec::from_iter((0..NODE_COUNT).map(|node| json!({"name": node.to_string()})));
        let graph = json!({"graph": {
            "edges": edges,
            "nodes": names,
            "heuristic": Value::from_iter((0..NODE_COUNT).map(|node| (node.to_string(), h(node)))),
            "start": "0",
            "goals": goals.map(|goal| goal.to_string()),
        }});
        let shortest = distances[0][goals[0]].min(distances[0][goals[1]]);
        for algorithm in [Algorithm::AStar, Algorithm::Greedy, Algorithm::IdaStar] {
            let request =
                request(merged(graph.clone(), &json!({"strategy": {"algorithm": algorithm}})));
            let transcript = client.solve(&request).await;
            let result = transcript.result;
            let bounds = transcript.progress.iter().map(|progress| progress.lower_bound());
            assert!(bounds.chain(result.lower_bound).all(|bound| bound <= shortest), "{request:?}");
            assert_eq!(result.outcome() == Outcome::Solved, shortest.is_finite(), "{request:?}");
            if let Some(path) = &result.path {
                assert_eq!(result.proven_optimal(), path.cost() == shortest, "{request:?}");
                unproven_count += usize::from(!result.proven_optimal());
            }
        }
    }
    assert!(unproven_count > 0, "no h misled a search");
}

/// Directed edges between numbered nodes, and the distances between all of those.
fn random_graph(node_count: usize, random: &mut Rng) -> (Vec<Value>, Vec<Vec<f64>>) {
    let mut distances = vec![vec![f64::INFINITY; node_count]; node_count];
    let mut edges = Vec::new();
    for _ in 0..2 * node_count {
        let (source, target) = (random.usize(..node_count), random.usize(..node_count));
        let cost = f64::from(random.u8(1..10));
        distances[source][target] = distances[source][target].min(cost);
        edges.push(
            json!({"source": source.to_string(), "target": target.to_string(), "cost": cost}),
        );
    }
    for via in 0..node_count {
        distances[via][via] = 0.0;
        let onwards = distances[via].clone();
        for row in &mut distances {
            let to_via = row[via];
            for (distance, onward) in row.iter_mut().zip(&onwards) {
                *distance = distance.min(to_via + onward);
            }
        }
    }
    (edges, distances)
}
