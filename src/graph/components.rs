//! The groups of nodes that edges join, whichever way they lead.

use super::{Edge, Graph, NodeId};

/// For each node, one node of its group, which is the same for the whole group.
pub(super) fn find<'a>(node_count: usize, edges: impl Iterator<Item = &'a Edge>) -> Vec<NodeId> {
    // A union-find structure, with path halving.
    let mut parents = Vec::from_iter(0..node_count as NodeId);
    let root = |parents: &mut [NodeId], mut node: NodeId| {
        while parents[node as usize] != node {
            parents[node as usize] = parents[parents[node as usize] as usize];
            node = parents[node as usize];
        }
        node
    };
    for edge in edges {
        let [source, target] = [edge.source, edge.target].map(|end| root(&mut parents, end));
        parents[target as usize] = source;
    }
    (0..node_count as NodeId).map(|node| root(&mut parents, node)).collect()
}

impl Graph {
    /// Whether a goal could be reached if every edge led both ways.
    pub(super) fn is_connected_to_goal(&self) -> bool {
        let components = &self.derived.components;
        let components = components.get_or_init(|| find(self.nodes().len(), self.edges.iter()));
        self.goals.iter().any(|&goal| components[goal as usize] == components[self.start as usize])
    }
}
