//! A graph's heuristic: h from node positions, an infinite h, and the bounds that results claim.

use serde_json::{Value, json};

use startrace::proto::{DescribeRequest, Distance, describe_response};

use crate::support::{Service, merged, request};

/// A request for a graph with two paths, of cost 7 through A and 11 through B. `fields` are added
/// to the graph.
fn graph(fields: Value) -> Value {
    let graph = json!({"text": "S A 3\nA G 4\nS B 1\nB C 1\nC G 9", "start": "S", "goals": ["G"]});
    json!({"graph": merged(graph, &fields)})
}

const POSITIONS: &str = "S 0.1 0\nA 3.1 0\nG 3.1 4\nB 0.1 1\nC -0.9 1";

#[tokio::test]
async fn positions_give_the_distance_to_the_nearest_goal() {
    let mut client = Service::start().client().0;
    let mut h_of_start = async |fields: Value| {
        let request: DescribeRequest = serde_json::from_value(graph(fields)).unwrap();
        let problem = client
            .describe(request)
            .await
            .map_err(|status| status.message().to_owned())?
            .into_inner()
            .problem;
        let Some(describe_response::Problem::Graph(graph)) = problem else { panic!("no graph") };
        Ok::<_, String>(graph.heuristic.get("S").copied())
    };
    for (distance, expected) in [
        (Distance::Unspecified, 5.0),
        (Distance::Manhattan, 7.0),
        (Distance::Euclidean, 5.0),
        (Distance::Octile, 5.242640689),
        (Distance::Chebyshev, 4.0),
    ] {
        assert_eq!(
            h_of_start(json!({"nodeText": POSITIONS, "distance": distance})).await,
            Ok(Some(expected))
        );
    }
    assert_eq!(
        h_of_start(
            json!({"nodeText": POSITIONS, "goals": ["G", "C"], "distance": Distance::Manhattan})
        )
        .await,
        Ok(Some(2.0))
    );
    let with_h = format!("{POSITIONS}\nA 2");
    assert_eq!(h_of_start(json!({"nodeText": with_h})).await, Ok(None));
    assert_eq!(
        h_of_start(json!({"nodeText": with_h, "distance": Distance::Manhattan})).await,
        Ok(Some(7.0))
    );
    assert_eq!(h_of_start(json!({"nodeText": "S 0 0\nG 3 4"})).await, Ok(None));
    let refusal = h_of_start(json!({"nodeText": "S 0 0\nG 3 4", "distance": Distance::Euclidean}))
        .await
        .unwrap_err();
    assert_eq!(refusal, "graph.distance: needs a position for every node, and \"A\" has none");
}

#[tokio::test]
async fn a_node_with_an_infinite_h_is_taken_last() {
    let client = Service::start().client();
    for strategy in [
        json!({}),
        json!({"weight": 0.001}),
        json!({"algorithm": "ALGORITHM_GREEDY"}),
        json!({"algorithm": "ALGORITHM_IDA_STAR"}),
    ] {
        for (heuristic, cost) in [
            (json!({"B": "Infinity"}), 7.0),
            (json!({"A": "Infinity"}), 11.0),
            (json!({"S": "Infinity", "B": 99999}), 7.0),
        ] {
            let mut search = graph(json!({"heuristic": heuristic}));
            search["strategy"] = strategy.clone();
            let result = client.solve(&request(search.clone())).await.result;
            let found = (
                result.path.as_ref().unwrap().cost(),
                result.proven_optimal(),
                result.lower_bound(),
            );
            assert_eq!(found, (cost, cost == 7.0, 7.0), "{search}");
        }
    }
    let found = client.solve(&request(graph(json!({"heuristic": {"S": "Infinity"}})))).await;
    let json = startrace::proto::json::write(&found.events[0].node);
    assert_eq!(json, r#"{"state":"S","g":0.0,"h":"Infinity","f":"Infinity"}"#);
}

/// A second search finds the bound, and its expansions are left out of the statistics.
#[tokio::test]
async fn the_lower_bound_is_the_true_cost_whatever_the_strategy_and_limits() {
    let client = Service::start().client();
    for (fields, expanded) in [
        (json!({"limits": {"maxExpansions": 1}}), 1),
        (json!({"strategy": {"algorithm": "ALGORITHM_BREADTH_FIRST"}}), 3),
        (json!({"strategy": {"depthAsCost": true, "tieBreak": "TIE_BREAK_OLDEST"}}), 3),
        (json!({}), 4),
    ] {
        let search = merged(graph(json!({})), &fields);
        let result = client.solve(&request(search)).await.result;
        assert_eq!(
            (result.lower_bound(), result.statistics.unwrap().expanded_count()),
            (7.0, expanded),
            "{fields}"
        );
    }
}

#[tokio::test]
async fn the_reason_suggests_undirected_only_if_that_would_give_a_path() {
    let client = Service::start().client();
    for (fields, is_suggested) in [
        (json!({"start": "G", "goals": ["S"]}), true),
        (json!({"text": "S A 1\nB G 1"}), false),
        (json!({"text": "digraph { G -> S }"}), false),
    ] {
        let reason = client.solve(&request(graph(fields))).await.result.reason;
        assert!(reason.starts_with("No edges lead"), "{reason}");
        assert_eq!(reason.contains("`undirected`"), is_suggested, "{reason}");
    }
}
