//! Turns a list of edges between names into a [`Graph`].

use super::{Arc, Graph, Names, NodeId, group_by_node};
use crate::search::decimal::Decimal;

#[derive(Default)]
pub struct GraphBuilder {
    undirected: bool,
    names: Names,
    labels: Vec<Box<str>>,
    arcs: Vec<Arc>,
}

impl GraphBuilder {
    pub fn new(undirected: bool) -> Self {
        Self { undirected, ..Self::default() }
    }

    pub fn add_edge(&mut self, source: &str, target: &str, cost: Decimal, label: &str) {
        let [source, target] = [source, target].map(|name| self.names.find_or_add(name));
        let edge = self.labels.len() as u32;
        self.labels.push(label.into());
        self.arcs.push(Arc { source, target, cost, edge });
        if self.undirected && source != target {
            self.arcs.push(Arc { source: target, target: source, cost, edge });
        }
    }

    pub fn node(&self, name: &str) -> Option<NodeId> {
        self.names.find(name)
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn finish(self, start: NodeId, goals: &[NodeId], estimates: &[(NodeId, Decimal)]) -> Graph {
        let node_count = self.names.count();
        let (arcs, first_arcs) = group_by_node(&self.arcs, node_count, |arc| (arc.source, *arc));
        let mut graph = Graph {
            names: self.names,
            labels: self.labels,
            arcs,
            first_arcs,
            start,
            is_goal: vec![false; node_count],
            estimates: vec![Decimal::ZERO; node_count],
        };
        goals.iter().for_each(|&goal| graph.is_goal[goal as usize] = true);
        estimates.iter().for_each(|&(node, h)| graph.estimates[node as usize] = h);
        graph
    }
}
