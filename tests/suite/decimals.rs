//! Costs and estimates are decimals, exact to nine places.

use serde_json::{Value, json};

use crate::support::{Client, Service, Transcript, request};

/// Solves a graph with the edges S to A, A to G, and S to G, which have these costs.
async fn solve_triangle(
    client: &Client,
    [first, second, direct]: [f64; 3],
    heuristic: Value,
) -> Transcript {
    let edges = [("S", "A", first), ("A", "G", second), ("S", "G", direct)]
        .map(|(source, target, cost)| json!({"source": source, "target": target, "cost": cost}));
    let graph = json!({"edges": edges, "start": "S", "goals": ["G"], "heuristic": heuristic});
    client.solve(&request(json!({"graph": graph}))).await
}

#[tokio::test]
async fn sums_are_compared_exactly() {
    let client = Service::start().client();
    for (costs, moves) in [
        ([0.100000001, 0.2, 0.300000001], 1),
        ([0.100000001, 0.2, 0.300000002], 2),
        ([999_999_999.0, 0.999999999, 1e9], 2),
        // The floating-point error in 0.30000000000000004 is dropped, not rounded up.
        ([0.1, 0.2, 0.1 + 0.2], 1),
    ] {
        let path = solve_triangle(&client, costs, json!({})).await.result.path.unwrap();
        assert_eq!(path.moves.len(), moves, "{costs:?}");
    }
}

#[tokio::test]
async fn beyond_nine_places_costs_round_up_and_estimates_down() {
    let root = 3_f64.sqrt();
    let found =
        solve_triangle(&Service::start().client(), [5.0, 5.0, root], json!({"S": root})).await;
    assert_eq!(found.events[0].node.as_ref().unwrap().h, Some(1.732050807));
    assert_eq!(found.result.path.unwrap().cost, Some(1.732050808));
}
