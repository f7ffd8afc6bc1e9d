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

pub(super) use attributes::{Attribute, Attributes, Key};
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
pub(super) struct AttributedGraph<'a> {
    /// Whether an edge leads one way, unless it says otherwise.
    pub is_directed: bool,
    /// The attributes of the graph itself.
    pub attributes: Attributes<'a>,

    /// The nodes' IDs, until [`Self::name_nodes_by_label`] replaces them.
    pub names: Names,
    /// The IDs that labels have replaced.
    replaced_ids: Option<Names>,
    pub nodes: Vec<Node<'a>>,
    pub edges: Vec<Edge<'a>>,
    /// The memory that the attributes take outside `nodes` and `edges`.
    pub attribute_bytes: usize,
    expanded_bytes: usize,
}

pub(super) struct Node<'a> {
    pub attributes: Attributes<'a>,
    /// Where the node is first named.
    pub location: Location,
}

pub(super) struct Edge<'a> {
    pub ends: [NodeId; 2],
    pub attributes: Attributes<'a>,
    /// Where its arrowheads point, if the file sets them.
    pub arrows: Option<Direction>,
    pub location: Location,
}

impl<'a> AttributedGraph<'a> {
    /// Finds the node with this ID, or adds it with the default attributes.
    pub(super) fn node(
        &mut self,
        id: &str,
        defaults: &Attributes<'a>,
        location: Location,
    ) -> Result<NodeId, Fault> {
        let node = self.names.find_or_add(id);
        if node as usize == self.nodes.len() {
            check_node_count(self.names.count()).map_err(Fault::at(location))?;
            self.count_copy(defaults, location)?;
            self.nodes.push(Node { attributes: defaults.clone(), location });
        }
        Ok(node)
    }

    pub(super) fn update_node(
        &mut self,
        node: NodeId,
        later: &Attributes<'a>,
    ) -> Result<(), Fault> {
        self.nodes[node as usize].attributes.update(later);
        self.count_copy(later, self.nodes[node as usize].location)
    }

    pub(super) fn add_edge(&mut self, edge: Edge<'a>) -> Result<(), Fault> {
        check_edge_count(self.edges.len() + 1).map_err(Fault::at(edge.location))?;
        self.count_edge(&edge)?;
        self.edges.push(edge);
        Ok(())
    }

    pub(super) fn count_edge(&mut self, edge: &Edge<'_>) -> Result<(), Fault> {
        let [source, target] = edge.ends.map(|node| self.names.get(node).len());
        self.expand(EXPANDED_EDGE_BYTES + source + target, edge.location)?;
        self.count_copy(&edge.attributes, edge.location)
    }

    /// Counts a copy of some attributes towards the graph's memory and its expanded size.
    pub(super) fn count_copy(
        &mut self,
        attributes: &Attributes<'_>,
        location: Location,
    ) -> Result<(), Fault> {
        self.attribute_bytes += attributes.heap_bytes();
        self.expand(attributes.text_bytes(), location)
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
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..]) + names + self.attribute_bytes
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
            let value = self.attributes.get(key)?;
            Some((line_of(value.location), value.text.to_owned()))
        };
        draft.start = with_line(Key::Start);
        draft.goals = with_line(Key::Goal);
        draft.strategy = with_line(Key::Strategy);
        Ok(())
    }
}
