//! Candidate graphs, small enough to search by hand: whole costs, and an admissible heuristic.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::graph::{Graph, GraphBuilder};
use crate::search::decimal::Decimal;

pub const NODE_COUNTS: RangeInclusive<usize> = 2..=100;

/// An edge joins nodes at most this far apart in the list, which keeps a drawing readable.
const REACH: usize = 3;

/// The first node is the start, and the last the goal.
pub struct Sketch {
    pub names: Vec<String>,
    pub edges: Vec<(usize, usize, u32)>,
    pub undirected: bool,
    pub estimates: Vec<u32>,
}

impl Sketch {
    /// The heuristic is consistent too, unless it should be `erratic` enough to cause reopenings.
    pub fn draw(node_count: usize, erratic: bool, random: &mut Rng) -> Self {
        let goal = node_count - 1;
        let dearest = if node_count <= 12 { 9 } else { 20 };
        let mut edges = Vec::new();
        for target in 1..node_count {
            // Every node can be reached, and the start is not beside the goal where that can be helped.
            let first = target.saturating_sub(REACH).max(usize::from(target == goal && goal > 1));
            let certain = first + random.u32(..(target - first) as u32) as usize;
            for source in first..target {
                if source == certain || random.f64() < 0.35 {
                    edges.push((source, target, random.u32(1..=dearest)));
                }
            }
        }
        edges.sort_unstable();
        let names = names(node_count);
        let mut sketch =
            Self { names, edges, undirected: random.bool(), estimates: vec![0; node_count] };

        // True distances over cheaper edges are a consistent estimate.
        let (true_edges, strength) = (sketch.edges.clone(), 0.3 + 0.7 * random.f64());
        for (_, _, cost) in sketch.edges.iter_mut().filter(|_| !erratic) {
            *cost =
                (f64::from(*cost) * (strength + (1.0 - strength) * random.f64())).round() as u32;
        }
        let distances = sketch.distances();
        // A dead end may have any estimate. One no lower than its neighbours' stays consistent.
        let highest = distances.iter().flatten().copied().max().unwrap_or(0);
        let estimate = |distance: Option<u32>| match distance.unwrap_or(highest) {
            distance if erratic && random.bool() => random.u32(..=distance / 2),
            distance => distance,
        };
        sketch.estimates = distances.into_iter().map(estimate).collect();
        sketch.edges = true_edges;
        sketch
    }

    pub fn graph(&self) -> Graph {
        let mut builder = GraphBuilder::new(self.undirected);
        for &(source, target, cost) in &self.edges {
            builder.add_edge(&self.names[source], &self.names[target], Decimal::whole(cost), "");
        }
        let nodes: Vec<_> =
            self.names.iter().map(|name| builder.node(name).expect("each is on an edge")).collect();
        let estimates: Vec<_> = nodes
            .iter()
            .zip(&self.estimates)
            .map(|(&node, &h)| (node, Decimal::whole(h)))
            .collect();
        builder.finish(nodes[0], &nodes[nodes.len() - 1..], &estimates)
    }

    /// In the order of `names`.
    fn distances(&self) -> Vec<Option<u32>> {
        let graph = self.graph();
        let distances = graph.distances(|| Ok(())).expect("nothing stops it");
        let of = |name: &String| distances[graph.names.find(name)? as usize];
        self.names.iter().map(|name| of(name).map(|it| (it.0 / Decimal::ONE.0) as u32)).collect()
    }
}

/// S, then A, B, C ... and A2, B2 ..., then G.
fn names(count: usize) -> Vec<String> {
    let letters = ('A'..='Z').filter(|letter| !matches!(letter, 'G' | 'S'));
    let rounds = (1..).flat_map(|round: u32| {
        letters
            .clone()
            .map(move |it| if round == 1 { it.to_string() } else { format!("{it}{round}") })
    });
    std::iter::once("S".to_owned()).chain(rounds.take(count - 2)).chain(["G".to_owned()]).collect()
}
