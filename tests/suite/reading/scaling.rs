//! The h of positions that are not in the unit of the costs.

use fastrand::Rng;
use serde_json::{Value, json};
use startrace::proto::Graph;

use super::Reader;
use crate::random::pick;

const DISTANCES: [&str; 4] = ["EUCLIDEAN", "MANHATTAN", "OCTILE", "CHEBYSHEV"];

/// A DIMACS graph whose goal is node 1. An arc is its source, its target and its cost.
fn request(arcs: &[(usize, usize, f64)], positions: &[[i64; 2]], distance: &str) -> Value {
    let mut text = format!("p sp {} {}\n", positions.len(), arcs.len());
    text.extend(arcs.iter().map(|(source, target, cost)| format!("a {source} {target} {cost}\n")));
    let mut node_text = format!("p aux sp co {}\n", positions.len());
    node_text.extend((1..).zip(positions).map(|(node, [x, y])| format!("v {node} {x} {y}\n")));
    let distance = format!("DISTANCE_{distance}");
    json!({"text": text, "nodeText": node_text, "goals": ["1"], "distance": distance})
}

fn billionths(number: f64) -> i64 {
    (number * 1e9).round() as i64
}

#[tokio::test]
async fn an_exact_factor_gives_an_exact_h() {
    let reader = Reader::start();
    for (scale, distance, cost, expected) in [
        (1000, "EUCLIDEAN", 5.0, 10.0),
        (1000, "MANHATTAN", 7.0, 14.0),
        (3, "CHEBYSHEV", 4.0, 8.0),
        (70, "EUCLIDEAN", 0.5, 1.0),
        (1, "EUCLIDEAN", 5000.0, 10000.0),
    ] {
        let positions =
            [0, 1, 2].map(|step| [-73_530_767 + 3 * step * scale, 41_085_396 + 4 * step * scale]);
        let graph =
            reader.describe(request(&[(3, 2, 9999.0), (2, 1, cost)], &positions, distance)).await;
        assert_eq!([graph.heuristic["2"], graph.heuristic["3"]], [cost, expected], "{distance}");
    }
}

#[tokio::test]
async fn an_edge_of_cost_zero_does_not_flatten_h() {
    let graph = request(&[(2, 3, 0.0), (3, 1, 6.0)], &[[0, 0], [3, 0], [3, 1]], "EUCLIDEAN");
    let graph = Reader::start().describe(graph).await;
    assert_eq!([graph.heuristic["2"], graph.heuristic["3"]], [6.0, 6.0]);
}

#[tokio::test]
async fn h_is_consistent_and_survives_describe() {
    let (reader, mut random) = (Reader::start(), Rng::with_seed(21));
    for _ in 0..300 {
        let (count, extent) = (random.usize(2..8), pick(&mut random, &[2, 1000, 100_000_000]));
        let unit = pick(&mut random, &[1e-9, 0.001, 1.0, 37.0]);
        let positions =
            Vec::from_iter((0..count).map(|_| [(); 2].map(|()| random.i64(-extent..extent))));
        let arcs = Vec::from_iter((1..=2 * count).map(|arc| {
            (arc.div_ceil(2), random.usize(1..=count), f64::from(random.u8(..30)) * unit)
        }));
        let sent = request(&arcs, &positions, pick(&mut random, &DISTANCES));
        let graph = reader.describe(sent.clone()).await;
        let h = |name: &str| billionths(graph.heuristic[name]);
        for edge in &graph.edges {
            assert!(
                h(&edge.source).abs_diff(h(&edge.target)) <= billionths(edge.cost()) as u64,
                "{sent}"
            );
        }
        let from_positions = Graph { heuristic: Default::default(), ..graph.clone() };
        assert_eq!(reader.describe(json!(from_positions)).await, graph, "{sent}");
    }
}
