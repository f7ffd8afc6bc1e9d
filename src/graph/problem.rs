//! A graph as a search sees it.

use std::cmp::Ordering;

use super::{Graph, NodeId};
use crate::search::decimal::Decimal;
use crate::search::problem::{Move, Node, NodeOf, Problem};

impl Problem for Graph {
    type State = NodeId;
    type Cost = Decimal;

    fn start(&self) -> NodeId {
        self.start
    }

    fn is_goal(&self, &node: &NodeId) -> bool {
        self.is_goal[node as usize]
    }

    fn estimate(&self, &node: &NodeId) -> Decimal {
        self.estimates[node as usize]
    }

    fn successors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        self.moves_from(node.state).map(move |via| {
            let arc = self.arc(via);
            Node {
                state: arc.target,
                g: node.g + arc.cost(),
                h: self.estimate(&arc.target),
                via: Some(via),
            }
        })
    }

    /// The edge's label, or else the node that it leads to.
    fn move_name(&self, via: Move) -> &str {
        let arc = self.arc(via);
        match self.labels.get(arc.edge) {
            "" => self.name(arc.target),
            label => label,
        }
    }

    fn write_state(&self, &node: &NodeId, text: &mut String) {
        text.push_str(self.name(node));
    }

    fn alphabetical(&self, left: &[NodeId], right: &[NodeId]) -> Ordering {
        self.name(left[0]).cmp(self.name(right[0]))
    }
}
