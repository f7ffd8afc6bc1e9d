//! Turns a list of edges between names into a [`Graph`].

use super::estimates::Estimates;
use super::positions::to_point;
use super::{
    Edge, Graph, Network, NodeId, NodeNames, Origin, PositionScale, check_length, check_name,
    scaling,
};
use crate::search::decimal::Decimal;
use crate::solve::distance::Distance;
use crate::text::{Excerpt, Message, Strings, message};

pub(crate) const MAX_EDGES: usize = 2_000_000;
const MAX_NODES: usize = 2 * MAX_EDGES;
/// The limit on all labels together. A default label in DOT is copied to every edge, so a short
/// text can exceed it.
const MAX_LABELS_BYTES: usize = 128 << 20;

/// The memory for each edge and each node: first in the builder, then in the graph and its table of
/// distances.
const EDGE_BYTES: usize = 88;
const NODE_BYTES: usize = 128;

pub fn check_edge_count(count: usize) -> Result<(), Message> {
    match count {
        ..=MAX_EDGES => Ok(()),
        _ => Err(message!("edge-count-too-high", count, limit = MAX_EDGES)),
    }
}

pub fn check_node_count(count: usize) -> Result<(), Message> {
    match count {
        ..=MAX_NODES => Ok(()),
        _ => Err(message!("too-many-nodes", limit = MAX_NODES)),
    }
}

#[derive(Default)]
pub struct GraphBuilder {
    /// A reader may change this after it has added the edges.
    pub(crate) undirected: bool,
    pub(crate) names: NodeNames,
    edges: Vec<Edge>,
    labels: Strings,
    positions: Vec<Option<[f64; 2]>>,
    pub(crate) position_scale: PositionScale,
}

impl GraphBuilder {
    pub fn new(undirected: bool) -> Self {
        Self { undirected, ..Self::default() }
    }

    pub fn add_edge(&mut self, source: &str, target: &str, cost: Decimal, label: &str) {
        let [source, target] = [source, target].map(|name| self.names.find_or_add(name));
        self.edges.push(Edge { source, target, cost: cost.0 as u64 });
        self.labels.push(label);
    }

    /// Like [`Self::add_edge`], but checks the limits on sizes.
    pub(crate) fn try_add_edge(
        &mut self,
        source: &str,
        target: &str,
        cost: Decimal,
        label: &str,
    ) -> Result<(), Message> {
        if self.edges.len() == MAX_EDGES {
            return Err(message!("too-many-edges", limit = MAX_EDGES));
        }
        if self.labels.text_bytes() > MAX_LABELS_BYTES {
            return Err(message!("labels-too-long", limit = "128 MiB"));
        }
        check_name(source).and(check_name(target)).and(check_length(label))?;
        self.add_edge(source, target, cost, label);
        Ok(())
    }

    /// Declares a node, which may be on an edge already.
    pub(crate) fn add_node(
        &mut self,
        name: &str,
        position: Option<[f64; 2]>,
    ) -> Result<NodeId, Message> {
        check_name(name)?;
        let node = self.names.find_or_add(name);
        check_node_count(self.names.count())?;
        let Some(position) = position else { return Ok(node) };
        self.positions.resize(self.names.count(), None);
        if !position.iter().all(|coordinate| coordinate.abs() <= Decimal::LARGEST_INPUT) {
            Err(message!("position-too-far", name = Excerpt::of(name)))
        } else if self.positions[node as usize].replace(position).is_some() {
            Err(message!("position-twice", name = Excerpt::of(name)))
        } else {
            Ok(node)
        }
    }

    pub(crate) fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub(crate) fn has_positions(&self) -> bool {
        !self.positions.is_empty()
    }

    /// The memory that the graph will take.
    pub(crate) fn bytes(&self) -> usize {
        self.edges.len() * EDGE_BYTES
            + self.names.count() * NODE_BYTES
            + self.names.bytes()
            + self.labels.text_bytes()
    }

    pub fn node(&self, name: &str) -> Option<NodeId> {
        self.names.find(name)
    }

    /// The graph with these ends, and no h but the `given` ones.
    pub fn finish(self, start: NodeId, goals: &[NodeId], given: &[(NodeId, Decimal)]) -> Graph {
        let estimates = Estimates::new(self.names.count(), given);
        Graph::new(self.into_network(Origin::default()), estimates).with_ends(start, goals)
    }

    /// The graph with no goals yet, in which positions give an h to each node that has none. With no
    /// `distance`, they do so only if every node has a position and none has an h, and the distance
    /// is Euclidean.
    pub(crate) fn finish_with_distance(
        mut self,
        given: &[(NodeId, Decimal)],
        distance: Option<Distance>,
        origin: Origin,
    ) -> Result<Graph, Message> {
        let mut nodes = 0..self.names.count();
        let unplaced = nodes.find(|&node| self.positions.get(node).is_none_or(Option::is_none));
        let distance = match (distance, unplaced) {
            (None, None) if given.is_empty() => Some(Distance::Euclidean),
            (Some(_), Some(node)) => {
                let name = Excerpt::of(self.names.get(node as NodeId));
                return Err(message!("position-needed", name));
            }
            (distance, _) => distance,
        };
        let mut estimates = Estimates::new(self.names.count(), given);
        if let Some(distance) = distance {
            scaling::scale(&mut self.positions, self.position_scale, &self.edges, distance);
            let points = self.positions.iter().flatten().copied().map(to_point);
            estimates = estimates.with_points(distance, points.collect());
        }
        Ok(Graph::new(self.into_network(origin), estimates))
    }

    fn into_network(mut self, origin: Origin) -> Network {
        if !self.positions.is_empty() {
            self.positions.resize(self.names.count(), None);
        }
        Network::new(
            (self.names, self.positions),
            (self.edges, self.labels),
            self.undirected,
            origin,
        )
    }
}
