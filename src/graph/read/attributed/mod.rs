//! A graph whose nodes and edges have named attributes, as DOT, GraphML and node-link JSON write it.
//!
//! Each of those parsers only fills an [`AttributedGraph`]. This module decides what the attributes
//! mean: costs, directions, estimates, positions and names.

mod attributes;
mod cost;
mod direction;
mod edges;
mod label;
mod nodes;

pub(super) use attributes::{Attribute, Attributes, Key, ListId, Store};
pub(super) use direction::Direction;

use super::Draft;
use super::source::{Fault, Location};
use crate::graph::{Names, NodeId, check_edge_count, check_node_count};
use crate::text::message;

/// Defaults and DOT's groups let a short text stand for a large graph. This limits that graph.
const MAX_EXPANDED_BYTES: usize = 256 << 20;
/// What an edge counts for in that limit, besides its names and values.
const EXPANDED_EDGE_BYTES: usize = 24;

#[derive(Default)]
pub(super) struct AttributedGraph {
    /// Whether an edge leads one way, unless it says otherwise.
    pub is_directed: bool,
    /// The attributes of the graph itself.
    pub attributes: ListId,
    pub store: Store,
    /// The nodes' IDs, until [`Self::name_nodes_by_label`] replaces them.
    pub names: Names,
    /// The IDs that labels have replaced.
    replaced_ids: Option<Names>,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    expanded_bytes: usize,
}

pub(super) struct Node {
    pub attributes: ListId,
    /// Where the node is first named.
    pub location: Location,
}

pub(super) struct Edge {
    pub ends: [NodeId; 2],
    pub attributes: ListId,
    /// Where its arrowheads point, if the file sets them.
    pub arrows: Option<Direction>,
    pub location: Location,
}

impl AttributedGraph {
    /// Finds the node with this ID, or adds it with the default attributes.
    pub(super) fn node(
        &mut self,
        id: &str,
        defaults: ListId,
        location: Location,
    ) -> Result<NodeId, Fault> {
        let node = self.names.find_or_add(id);
        if node as usize == self.nodes.len() {
            check_node_count(self.names.count()).map_err(Fault::at(location))?;
            self.expand(self.store.get(defaults).text_bytes(), location)?;
            self.nodes.push(Node { attributes: defaults, location });
        }
        Ok(node)
    }

    /// Gives a node more attributes, which replace those of the same names.
    pub(super) fn update_node(&mut self, node: NodeId, list: ListId) -> Result<(), Fault> {
        let Node { attributes, location } = self.nodes[node as usize];
        self.nodes[node as usize].attributes = self.store.overlay(attributes, list);
        self.expand(self.store.get(list).text_bytes(), location)
    }

    pub(super) fn add_edge(&mut self, edge: Edge) -> Result<(), Fault> {
        check_edge_count(self.edges.len() + 1).map_err(Fault::at(edge.location))?;
        self.expand_edge(&edge)?;
        self.edges.push(edge);
        Ok(())
    }

    pub(super) fn expand_edge(&mut self, edge: &Edge) -> Result<(), Fault> {
        let [source, target] = edge.ends.map(|node| self.names.get(node).len());
        let values = self.store.get(edge.attributes).text_bytes();
        self.expand(EXPANDED_EDGE_BYTES + source + target + values, edge.location)
    }

    /// Counts bytes towards the size of the graph with its defaults and groups written out.
    pub(super) fn expand(&mut self, bytes: usize, location: Location) -> Result<(), Fault> {
        self.expanded_bytes = self.expanded_bytes.saturating_add(bytes);
        if self.expanded_bytes > MAX_EXPANDED_BYTES {
            return Err(Fault::At(location, message!("graph-expands-too-far", limit = "256 MiB")));
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        let names = self.names.bytes() + self.replaced_ids.as_ref().map_or(0, Names::bytes);
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..]) + names + self.store.bytes()
    }

    /// Adds all that the graph says to the draft. `undirected` is what the request says.
    pub(super) fn add_to(
        &self,
        draft: &mut Draft<'_>,
        undirected: Option<bool>,
        line_of: impl Fn(Location) -> usize,
    ) -> Result<(), Fault> {
        edges::add(self, undirected, draft)?;
        nodes::add(self, draft)?;
        let with_line = |key| {
            let value = self.store.get(self.attributes).get(key)?;
            Some((line_of(value.location), value.text.to_owned()))
        };
        draft.start = with_line(Key::Start);
        draft.goals = with_line(Key::Goal);
        draft.strategy = with_line(Key::Strategy);
        Ok(())
    }
}
