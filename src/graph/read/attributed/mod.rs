//! A graph whose nodes and edges have named attributes, as DOT, GraphML and node-link JSON write it.
//!
//! Each of those parsers only fills an [`AttributedGraph`]. This module decides what the attributes
//! mean: costs, directions, estimates, positions and names.

mod attributes;
mod cost;
mod edges;
mod label;
mod nodes;

pub(super) use attributes::{Attribute, Attributes, Key};

use super::Draft;
use super::source::{Fault, Location};
use crate::graph::{Names, NodeId, check_edge_count, check_node_count};
use crate::text::{Excerpt, message};

/// Defaults and DOT's groups let a short text stand for a large graph. This limits that graph.
const MAX_EXPANDED_BYTES: usize = 256 << 20;
/// What an edge counts for in that limit, besides its names and values.
const EXPANDED_EDGE_BYTES: usize = 24;
/// The memory of a node besides its name and values, with what is noted while it is added.
const NODE_BYTES: usize = 128;

#[derive(Default)]
pub(super) struct AttributedGraph<'a> {
    /// The attributes of the graph itself.
    pub attributes: Attributes<'a>,
    pub names: Names,
    pub nodes: Vec<Node<'a>>,
    pub edges: Vec<Edge<'a>>,
    pub size: ExpandedSize,
}

/// The bytes of a graph with its defaults and groups written out.
#[derive(Default)]
pub(super) struct ExpandedSize(usize);

impl ExpandedSize {
    pub(super) fn add(&mut self, bytes: usize, location: Location) -> Result<(), Fault> {
        self.0 = self.0.saturating_add(bytes);
        if self.0 > MAX_EXPANDED_BYTES {
            return Err(Fault::At(location, message!("graph-expands-too-far", limit = "256 MiB")));
        }
        Ok(())
    }
}

pub(super) struct Node<'a> {
    pub attributes: Attributes<'a>,
    /// Where the node is first named.
    pub location: Location,
}

pub(super) struct Edge<'a> {
    pub ends: [NodeId; 2],
    pub attributes: Attributes<'a>,
    /// Whether it leads one way, unless its attributes say otherwise.
    pub is_directed: bool,
    pub location: Location,
}

impl<'a> AttributedGraph<'a> {
    /// Adds a node, whose ID must be new.
    pub(super) fn declare_node(
        &mut self,
        id: &str,
        attributes: &Attributes<'a>,
        location: Location,
        draft: &mut Draft<'_>,
    ) -> Result<NodeId, Fault> {
        let node = self.names.find_or_add(id);
        if (node as usize) < self.nodes.len() {
            return Err(Fault::At(location, message!("node-twice", name = Excerpt::of(id))));
        }
        check_node_count(self.names.count()).map_err(Fault::at(location))?;
        self.nodes.push(Node { attributes: attributes.clone(), location });
        self.count_copy(attributes, location, draft)?;
        draft.hold(NODE_BYTES + id.len())?;
        Ok(node)
    }

    pub(super) fn declared_node(&self, id: &str, location: Location) -> Result<NodeId, Fault> {
        let undeclared = || message!("node-undeclared", name = Excerpt::of(id));
        self.names.find(id).ok_or_else(undeclared).map_err(Fault::at(location))
    }

    pub(super) fn add_edge(&mut self, edge: Edge<'a>, draft: &mut Draft<'_>) -> Result<(), Fault> {
        check_edge_count(self.edges.len() + 1).map_err(Fault::at(edge.location))?;
        self.count_edge(&edge, draft)?;
        self.edges.push(edge);
        Ok(draft.hold(size_of::<Edge<'_>>())?)
    }

    pub(super) fn count_edge(
        &mut self,
        edge: &Edge<'_>,
        draft: &mut Draft<'_>,
    ) -> Result<(), Fault> {
        let [source, target] = edge.ends.map(|node| self.names.get(node).len());
        self.size.add(EXPANDED_EDGE_BYTES + source + target, edge.location)?;
        self.count_copy(&edge.attributes, edge.location, draft)
    }

    /// Counts a copy of some attributes towards the memory and the expanded size.
    pub(super) fn count_copy(
        &mut self,
        attributes: &Attributes<'_>,
        location: Location,
        draft: &mut Draft<'_>,
    ) -> Result<(), Fault> {
        self.size.add(attributes.text_bytes(), location)?;
        Ok(draft.hold(attributes.heap_bytes())?)
    }

    /// Adds all that the graph says to the draft. `undirected` is what the request says.
    pub(super) fn add_to(
        &self,
        draft: &mut Draft<'_>,
        undirected: Option<bool>,
        line_of: &dyn Fn(Location) -> usize,
    ) -> Result<(), Fault> {
        edges::add(self, undirected, draft)?;
        nodes::add(self, draft)?;
        let with_line = |key| {
            let value = self.attributes.get(key)?;
            Some((line_of(value.location), value.text.to_owned()))
        };
        draft.origin.start = with_line(Key::Start);
        draft.origin.goals = with_line(Key::Goal);
        draft.origin.strategy = with_line(Key::Strategy);
        let all_goals = self.attributes.get(Key::AllGoals);
        draft.origin.has_all_goals = all_goals.map_or(Ok(false), edges::boolean)?;
        Ok(())
    }
}
