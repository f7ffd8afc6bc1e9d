//! Turns a list of edges between names into a [`Graph`].

use std::collections::HashMap;

use super::{Arc, Graph, NodeId, group_by_node};
use crate::search::decimal::Decimal;

pub struct GraphBuilder<'a> {
    undirected: bool,
    numbers: HashMap<&'a str, NodeId>,
    names: Vec<&'a str>,
    labels: Vec<Box<str>>,
    arcs: Vec<Arc>,
}

impl<'a> GraphBuilder<'a> {
    pub fn new(undirected: bool) -> Self {
        let (names, labels, arcs) = Default::default();
        Self { undirected, numbers: HashMap::new(), names, labels, arcs }
    }

    pub fn add_edge(&mut self, source: &'a str, target: &'a str, cost: Decimal, label: &str) {
        let [source, target] = [source, target].map(|name| {
            *self.numbers.entry(name).or_insert_with(|| {
                self.names.push(name);
                self.names.len() as NodeId - 1
            })
        });
        let edge = self.labels.len() as u32;
        self.labels.push(label.into());
        self.arcs.push(Arc { source, target, cost, edge });
        if self.undirected && source != target {
            self.arcs.push(Arc { source: target, target: source, cost, edge });
        }
    }

    pub fn node(&self, name: &str) -> Option<NodeId> {
        self.numbers.get(name).copied()
    }

    pub fn names(&self) -> &[&'a str] {
        &self.names
    }

    pub fn finish(self, start: NodeId, goals: &[NodeId], estimates: &[(NodeId, Decimal)]) -> Graph {
        let node_count = self.names.len();
        let (order, first_arcs) =
            group_by_node(self.arcs.len(), node_count, |arc| self.arcs[arc].source);
        let mut graph = Graph {
            names: self.names.into_iter().map(Box::from).collect(),
            labels: self.labels,
            arcs: order.into_iter().map(|arc| self.arcs[arc as usize]).collect(),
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
