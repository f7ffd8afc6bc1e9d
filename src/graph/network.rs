//! The part of a graph that is the same for every start, goal and heuristic.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

use super::adjacency::{Adjacency, Arc, Orientation};
use super::{Edge, NodeId, NodeNames};
use crate::search::problem::Move;
use crate::solve::cache;
use crate::text::{Strings, usual_width};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    EdgeList,
    AdjacencyList,
    Matrix,
    Json,
    Dot,
    Dimacs,
    GraphMl,
}

/// How a graph was given. None of this affects a search.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    /// `None` if the edges were given as data, not as text.
    pub format: Option<Format>,
    /// True if the graph was read from text, so that its sender may not know what it holds.
    pub has_text: bool,
    /// True if nothing said whether the edges lead both ways.
    pub is_direction_unstated: bool,
    /// The start, the goals and the strategy that the text names, each with its line. They are not
    /// checked yet, since a request may override them.
    pub start: Option<(usize, String)>,
    pub goals: Option<(usize, String)>,
    pub strategy: Option<(usize, String)>,
    /// True if the text says that every goal must be visited.
    pub has_all_goals: bool,
}

pub struct Network {
    pub(crate) names: NodeNames,
    /// The edges, as they were given.
    pub edges: Vec<Edge>,
    /// Each edge's label, which may be empty.
    pub(crate) labels: Strings,
    /// Each node's position. This is empty if no node has one.
    pub positions: Vec<Option<[f64; 2]>>,
    pub undirected: bool,
    pub(crate) origin: Origin,
    pub(super) adjacency: Adjacency,
    /// The key in the cache of what is derived from this network.
    pub(super) number: u64,
    pub(super) derived: Derived,
}

/// What is worked out when it is first needed.
#[derive(Default)]
pub(super) struct Derived {
    /// The nodes, indexed by their trimmed, lower-case names. `None` marks a name that several
    /// share.
    pub folded_names: OnceLock<HashMap<String, Option<NodeId>>>,
    /// For each node, a number that it shares with those that edges join it to, either way.
    pub components: OnceLock<Vec<NodeId>>,
    /// [`Adjacency::by_target`], once a search has gone backwards.
    incoming: OnceLock<Vec<(NodeId, Move)>>,
    longest_text: OnceLock<usize>,
    name_width: OnceLock<usize>,
}

impl Network {
    pub(super) fn new(
        (names, positions): (NodeNames, Vec<Option<[f64; 2]>>),
        (edges, labels): (Vec<Edge>, Strings),
        undirected: bool,
        origin: Origin,
    ) -> Self {
        let orientation = if undirected { Orientation::Both } else { Orientation::Forwards };
        let adjacency = Adjacency::new(&edges, names.count(), orientation);
        let (number, derived) = (cache::unique_number(), Derived::default());
        Self { names, edges, labels, positions, undirected, origin, adjacency, number, derived }
    }

    pub fn nodes(&self) -> Range<NodeId> {
        0..self.names.count() as NodeId
    }

    pub fn name(&self, node: NodeId) -> &str {
        self.names.get(node)
    }

    #[inline(always)]
    pub(super) fn moves_from(&self, node: NodeId) -> Range<Move> {
        self.adjacency.moves_from(node)
    }

    /// The moves that lead to `node`, each with the node that it leaves.
    pub(super) fn moves_into(&self, node: NodeId) -> impl Iterator<Item = (NodeId, Move)> {
        let incoming = self.derived.incoming.get_or_init(|| self.adjacency.by_target());
        let first = incoming.partition_point(|&(_, via)| self.arc(via).target < node);
        incoming[first..].iter().copied().take_while(move |&(_, via)| self.arc(via).target == node)
    }

    #[inline(always)]
    pub(super) fn arc(&self, via: Move) -> &Arc {
        self.adjacency.arc(via)
    }

    /// The most bytes in any name or label.
    pub(crate) fn longest_text(&self) -> usize {
        let texts = self.names.iter().chain(self.labels.iter());
        *self.derived.longest_text.get_or_init(|| texts.map(str::len).max().unwrap_or(0))
    }

    /// The columns that most names fit in.
    pub(crate) fn name_width(&self) -> usize {
        *self.derived.name_width.get_or_init(|| usual_width(self.names.iter()))
    }
}
