//! Weighted graphs with named nodes.

mod builder;
mod distances;
mod domain;
pub mod exercise;
mod names;
mod notation;
mod positions;
mod problem;
mod query;
pub mod read;

pub use builder::{GraphBuilder, check_edge_count, check_length, check_name, check_node_count};
pub use names::Names;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

use crate::search::decimal::Decimal;
use crate::search::problem::Move;
use crate::solve::distance::Distance;
use crate::text::Strings;
use positions::Measured;

/// Nodes are numbered in the order in which the edges name them. Those on no edge come last.
pub type NodeId = u32;

#[derive(Clone, Copy)]
pub struct Edge {
    pub source: NodeId,
    pub target: NodeId,
    /// In billionths, of which a cost has at most 10^18.
    cost: u64,
}

impl Edge {
    pub fn cost(&self) -> Decimal {
        Decimal(self.cost.into())
    }
}

/// One direction of an edge, seen from one of its ends. Its number is the move along it.
#[derive(Clone, Copy, Default)]
pub struct Arc {
    /// The other end.
    pub target: NodeId,
    edge: u32,
    cost: u64,
}

impl Arc {
    pub fn cost(&self) -> Decimal {
        Decimal(self.cost.into())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    EdgeList,
    AdjacencyList,
    Matrix,
    Json,
    Dot,
}

/// How a graph was given. None of it bears on a search.
#[derive(Default)]
pub struct Origin {
    /// `None` for a list of edges that was no text.
    pub format: Option<Format>,
    /// Its sender may then not know what it holds.
    pub has_text: bool,
    /// Nothing said whether the edges lead both ways.
    pub is_direction_unstated: bool,
    /// What gave h to the nodes that had none.
    pub distance: Option<Distance>,
    /// The strategy that the text names, with its line.
    pub strategy: Option<(usize, String)>,
}

pub struct Graph {
    pub names: Names,
    /// By the name trimmed and in lower case; `None` where that is more than one node.
    folded_names: OnceLock<HashMap<String, Option<NodeId>>>,
    /// As they were given.
    pub edges: Vec<Edge>,
    /// By edge.
    pub labels: Strings,
    /// By source, and for each source in the order of the edges.
    arcs: Vec<Arc>,
    /// Where each node's arcs begin, and then where the last one's end.
    first_arcs: Vec<Move>,
    pub start: NodeId,
    /// In the order in which they were given, each once.
    pub goals: Vec<NodeId>,
    pub is_goal: Vec<bool>,
    pub estimates: Vec<Decimal>,
    /// Whether the node's h was given, and is not 0 by default.
    pub has_estimate: Vec<bool>,
    /// Whether no arc lowers h by more than it costs, once that has been checked.
    is_monotone: OnceLock<bool>,
    measured: Measured,
    /// By node, but empty if no node has one.
    pub positions: Vec<Option<[f64; 2]>>,
    pub undirected: bool,
    pub origin: Origin,
}

impl Graph {
    pub fn nodes(&self) -> Range<NodeId> {
        0..self.names.count() as NodeId
    }

    pub fn name(&self, node: NodeId) -> &str {
        self.names.get(node)
    }

    pub fn moves_from(&self, node: NodeId) -> Range<Move> {
        self.first_arcs[node as usize]..self.first_arcs[node as usize + 1]
    }

    pub fn arc(&self, via: Move) -> &Arc {
        &self.arcs[via as usize]
    }

    /// The most bytes in any name or label.
    pub fn longest_text(&self) -> usize {
        self.names.iter().chain(self.labels.iter()).map(str::len).max().unwrap_or(0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ways {
    Forwards,
    Backwards,
    Both,
}

/// The arcs from each node, in the order of the edges, and where each node's arcs begin.
fn arcs_by_node(edges: &[Edge], node_count: usize, ways: Ways) -> (Vec<Arc>, Vec<u32>) {
    let arcs = (0..edges.len() as u32).flat_map(|edge| {
        let Edge { source, target, cost } = edges[edge as usize];
        let (forth, back) =
            ((source, Arc { target, edge, cost }), (target, Arc { target: source, edge, cost }));
        let both = (ways == Ways::Both && source != target).then_some(back);
        std::iter::once(if ways == Ways::Backwards { back } else { forth }).chain(both)
    });
    let mut firsts = vec![0; node_count + 1];
    arcs.clone().for_each(|(node, _)| firsts[node as usize] += 1);
    (0..node_count).for_each(|node| firsts[node + 1] += firsts[node]);
    let mut sorted = vec![Arc::default(); firsts[node_count] as usize];
    arcs.rev().for_each(|(node, arc)| {
        firsts[node as usize] -= 1;
        sorted[firsts[node as usize] as usize] = arc;
    });
    (sorted, firsts)
}
