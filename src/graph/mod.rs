//! Weighted graphs with named nodes.

mod builder;
mod distances;
mod problem;

pub use builder::GraphBuilder;
pub use problem::GraphProblem;

use std::ops::Range;

use crate::search::decimal::Decimal;
use crate::search::problem::Move;

/// Nodes are numbered in the order in which the edges name them.
pub type NodeId = u32;

/// One direction of an edge. Its number is the move along it.
#[derive(Clone, Copy)]
pub struct Arc {
    pub source: NodeId,
    pub target: NodeId,
    pub cost: Decimal,
    edge: u32,
}

pub struct Graph {
    names: Vec<Box<str>>,
    /// By edge.
    labels: Vec<Box<str>>,
    /// By source, and for each source in the order of the edges.
    arcs: Vec<Arc>,
    /// Where each node's arcs begin, and then where the last one's end.
    first_arcs: Vec<Move>,
    pub start: NodeId,
    pub is_goal: Vec<bool>,
    pub estimates: Vec<Decimal>,
}

impl Graph {
    pub fn nodes(&self) -> Range<NodeId> {
        0..self.names.len() as NodeId
    }

    pub fn name(&self, node: NodeId) -> &str {
        &self.names[node as usize]
    }

    pub fn moves_from(&self, node: NodeId) -> Range<Move> {
        self.first_arcs[node as usize]..self.first_arcs[node as usize + 1]
    }

    pub fn arc(&self, via: Move) -> &Arc {
        &self.arcs[via as usize]
    }

    /// The edge's label, or else the node that it leads to.
    pub fn move_name(&self, via: Move) -> &str {
        let arc = self.arc(via);
        match &*self.labels[arc.edge as usize] {
            "" => self.name(arc.target),
            label => label,
        }
    }

    /// The most bytes in any name or label.
    pub fn longest_text(&self) -> usize {
        self.names.iter().chain(&self.labels).map(|text| text.len()).max().unwrap_or(0)
    }
}

/// Sorts `0..count` by a node that each belongs to, keeping their order otherwise. Returns them,
/// and where each node's share begins.
fn group_by_node(
    count: usize,
    node_count: usize,
    node_of: impl Fn(usize) -> NodeId,
) -> (Vec<u32>, Vec<u32>) {
    let mut firsts = vec![0; node_count + 1];
    (0..count).for_each(|item| firsts[node_of(item) as usize] += 1);
    (0..node_count).for_each(|node| firsts[node + 1] += firsts[node]);
    let mut items = vec![0; count];
    for item in (0..count).rev() {
        let first = &mut firsts[node_of(item) as usize];
        *first -= 1;
        items[*first as usize] = item as u32;
    }
    (items, firsts)
}
