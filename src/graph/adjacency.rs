//! A graph's adjacency lists, all in one array (compressed sparse row form).

use std::ops::Range;

use super::{Edge, NodeId};
use crate::search::decimal::Decimal;
use crate::search::problem::Move;

/// One direction of an edge, seen from one of its ends. Its index is the move along it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Arc {
    /// The other end.
    pub target: NodeId,
    pub(super) edge: u32,
    /// The edge's cost.
    pub(super) billionths: u64,
}

impl Arc {
    pub(crate) fn cost(&self) -> Decimal {
        Decimal(self.billionths.into())
    }
}

/// Which way the arcs follow the edges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Orientation {
    Forwards,
    Backwards,
    Both,
}

pub(crate) struct Adjacency {
    /// Sorted by source, and for each source in the order of the edges.
    arcs: Vec<Arc>,
    /// Where each node's arcs begin, and then where the last node's end.
    first_arcs: Vec<Move>,
    /// In billionths. No path without a cycle costs more, even with one more arc from its end.
    pub max_path_cost: u64,
    /// About the geometric mean of the costs above 0, in billionths.
    pub typical_cost: u64,
}

impl Adjacency {
    pub(crate) fn new(edges: &[Edge], node_count: usize, orientation: Orientation) -> Self {
        let unsorted = (0..edges.len() as u32).flat_map(|edge| {
            let Edge { source, target, cost: billionths } = edges[edge as usize];
            let forward = (source, Arc { target, edge, billionths });
            let backward = (target, Arc { target: source, edge, billionths });
            let first = if orientation == Orientation::Backwards { backward } else { forward };
            let second = (orientation == Orientation::Both && source != target).then_some(backward);
            std::iter::once(first).chain(second)
        });
        // A stable counting sort by source.
        let mut first_arcs = vec![0; node_count + 1];
        unsorted.clone().for_each(|(node, _)| first_arcs[node as usize] += 1);
        (0..node_count).for_each(|node| first_arcs[node + 1] += first_arcs[node]);
        let mut arcs = vec![Arc::default(); first_arcs[node_count] as usize];
        unsorted.rev().for_each(|(node, arc)| {
            first_arcs[node as usize] -= 1;
            arcs[first_arcs[node as usize] as usize] = arc;
        });
        let costliest = |&[first, end]: &[Move; 2]| {
            arcs[first as usize..end as usize].iter().map(|arc| arc.billionths).max()
        };
        let max_path_cost =
            first_arcs.array_windows().filter_map(costliest).fold(0, u64::saturating_add);
        let logarithms = || edges.iter().filter_map(|edge| edge.cost.checked_ilog2());
        let typical_cost = 1 << (logarithms().sum::<u32>() / logarithms().count().max(1) as u32);
        Self { arcs, first_arcs, max_path_cost, typical_cost }
    }

    /// Every arc with its source, sorted by its target and then in the order of the edges.
    pub(crate) fn by_target(&self) -> Vec<(NodeId, Move)> {
        let nodes = 0..self.first_arcs.len() as NodeId - 1;
        let moves = nodes.flat_map(|node| self.moves_from(node).map(move |via| (node, via)));
        let mut moves = Vec::from_iter(moves);
        moves.sort_unstable_by_key(|&(_, via)| (self.arc(via).target, self.arc(via).edge));
        moves
    }

    #[inline]
    pub(crate) fn moves_from(&self, node: NodeId) -> Range<Move> {
        self.first_arcs[node as usize]..self.first_arcs[node as usize + 1]
    }

    #[inline]
    pub(crate) fn arc(&self, via: Move) -> &Arc {
        &self.arcs[via as usize]
    }

    /// The node's first arc or, if it has none, a later node's.
    #[inline]
    pub(crate) fn first_arc_from(&self, node: NodeId) -> Option<&Arc> {
        self.arcs.get(*self.first_arcs.get(node as usize)? as usize)
    }

    #[inline]
    pub(crate) fn arcs_from(&self, node: NodeId) -> &[Arc] {
        let Range { start, end } = self.moves_from(node);
        &self.arcs[start as usize..end as usize]
    }
}
