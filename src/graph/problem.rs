//! A graph as a search sees it.

use std::cmp::Ordering;

use super::{Graph, NodeId};
use crate::search::decimal::Decimal;
use crate::search::problem::{Move, Node, Problem};

pub struct GraphProblem<'a> {
    pub graph: &'a Graph,
    /// If not, h is 0.
    pub use_estimates: bool,
    /// Every move adds 1 to g.
    pub depth_as_cost: bool,
}

impl GraphProblem<'_> {
    fn estimate(&self, node: NodeId) -> Decimal {
        if self.use_estimates { self.graph.estimates[node as usize] } else { Decimal::ZERO }
    }
}

impl Problem for GraphProblem<'_> {
    /// A node's number.
    type State = u64;
    type Cost = Decimal;

    fn start(&self) -> Node<Self> {
        Node::start(self.graph.start.into(), self.estimate(self.graph.start))
    }

    fn is_goal(&self, &state: &u64) -> bool {
        self.graph.is_goal[state as usize]
    }

    fn successors(&self, node: &Node<Self>) -> impl Iterator<Item = Node<Self>> {
        self.graph.moves_from(node.state as NodeId).map(move |via| {
            let arc = self.graph.arc(via);
            let g = node.g + if self.depth_as_cost { Decimal::ONE } else { arc.cost };
            Node { state: arc.target.into(), g, h: self.estimate(arc.target), via: Some(via) }
        })
    }

    fn parent(&self, _state: &u64, via: Move) -> u64 {
        self.graph.arc(via).source.into()
    }

    fn reverse(&self, _via: Move) -> Option<Move> {
        None
    }

    fn write_state(&self, &state: &u64, text: &mut String) {
        text.push_str(self.graph.name(state as NodeId));
    }

    fn move_name(&self, via: Move) -> &str {
        self.graph.move_name(via)
    }

    fn alphabetical(&self, left: &[u64], right: &[u64]) -> Ordering {
        self.graph.name(left[0] as NodeId).cmp(self.graph.name(right[0] as NodeId))
    }
}
