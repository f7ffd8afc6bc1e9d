//! A graph as a search problem whose costs fit in 64 bits, as the tuned tables need.

use super::{Graph, NodeId};
use crate::search::hardware::prefetch;
use crate::search::problem::{Billionths, Move, Node, NodeOf, Problem};
use crate::search::tables::{DenseArrays, DenseProblem};
use crate::solve::cache::{Cache, Lease, Scratch};

/// If no path without a cycle costs more than this, then no g + h overflows.
const MAX_PATH_COST: u64 = u64::MAX / 2;
/// All smaller graphs share arrays of this size.
const MIN_ARRAY_SIZE: u32 = 128;

/// `h` takes a node and its g. It gives the node's h, or `None` to leave the node out.
pub(super) struct NarrowGraph<'a, H> {
    pub graph: &'a Graph,
    pub h: H,
}

impl Graph {
    /// Whether a graph search of a [`NarrowGraph`] is exact, given a finite h.
    pub(super) fn is_narrow(&self) -> bool {
        self.adjacency.max_path_cost <= MAX_PATH_COST
    }

    pub(super) fn lease_arrays(&self, cache: &Cache) -> Lease<DenseArrays> {
        cache.lease(self.nodes().end.max(MIN_ARRAY_SIZE))
    }
}

impl Scratch for DenseArrays {
    type Size = u32;

    fn new(node_count: u32) -> Self {
        Self::new(node_count as usize)
    }

    fn bytes(&self) -> usize {
        self.held_bytes()
    }
}

impl<H: Fn(NodeId, u64) -> Option<u64>> Problem for NarrowGraph<'_, H> {
    type State = NodeId;
    type Cost = Billionths;

    fn start(&self) -> NodeId {
        self.graph.start
    }

    #[inline(always)]
    fn is_goal(&self, node: &NodeId) -> bool {
        self.graph.is_goal(node)
    }

    #[inline(always)]
    fn estimate(&self, &node: &NodeId) -> Billionths {
        Billionths((self.h)(node, 0).unwrap_or(0))
    }

    #[inline(always)]
    fn successors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        let Billionths(g) = node.g;
        self.moves(node.state).filter_map(move |(via, state, cost)| {
            let h = Billionths((self.h)(state, g + cost)?);
            Some(Node { state, g: Billionths(g + cost), h, via: Some(via) })
        })
    }

    fn move_name(&self, via: Move) -> &str {
        self.graph.move_name(via)
    }

    fn write_state(&self, node: &NodeId, text: &mut String) {
        self.graph.write_state(node, text);
    }

    fn alphabetical(&self, left: &[NodeId], right: &[NodeId]) -> std::cmp::Ordering {
        self.graph.alphabetical(left, right)
    }
}

impl<H: Fn(NodeId, u64) -> Option<u64>> DenseProblem for NarrowGraph<'_, H> {
    fn undo(&self, node: NodeId, via: Move) -> NodeId {
        let edge = self.graph.edges[self.graph.arc(via).edge as usize];
        if edge.target == node { edge.source } else { edge.target }
    }

    #[inline(always)]
    fn moves(&self, node: NodeId) -> impl Iterator<Item = (Move, NodeId, u64)> {
        let adjacency = &self.graph.adjacency;
        let arcs = adjacency.moves_from(node).zip(adjacency.arcs_from(node));
        arcs.map(|(via, arc)| (via, arc.target, arc.billionths))
    }

    #[inline(always)]
    fn estimate_if_kept(&self, node: NodeId, g: u64) -> Option<u64> {
        (self.h)(node, g)
    }

    fn typical_cost(&self) -> u64 {
        self.graph.adjacency.typical_cost
    }

    #[inline(always)]
    fn prefetch(&self, node: NodeId) {
        self.graph.adjacency.first_arc_from(node).into_iter().for_each(prefetch);
    }
}
