//! Any problem, as a strategy that ignores its estimates or its costs sees it.

use std::cmp::Ordering;

use super::strategy::Measures;
use crate::search::problem::{Cost, CycleCheck, Move, Node, NodeOf, Problem, Words};

pub struct Adjusted<'a, P>(pub &'a P, pub Measures);

impl<P: Problem> Problem for Adjusted<'_, P> {
    type State = P::State;
    type Cost = P::Cost;

    const CYCLE_CHECK: CycleCheck = P::CYCLE_CHECK;
    const HAS_ROOTS: bool = P::HAS_ROOTS;

    fn estimate(&self, state: &P::State) -> P::Cost {
        if self.1.uses_estimates { self.0.estimate(state) } else { P::Cost::default() }
    }

    fn successors(&self, node: &NodeOf<P>) -> impl Iterator<Item = NodeOf<P>> {
        let Measures { uses_estimates, depth_as_cost } = self.1;
        self.0.successors(node).map(move |next| Node {
            g: if depth_as_cost { node.g + P::Cost::ONE } else { next.g },
            h: if uses_estimates { next.h } else { P::Cost::default() },
            ..next
        })
    }

    fn start(&self) -> P::State {
        self.0.start()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn reverse(&self, via: Move) -> Option<Move> {
        self.0.reverse(via)
    }

    fn move_name(&self, via: Move) -> &str {
        self.0.move_name(via)
    }

    fn write_state(&self, state: &P::State, text: &mut String) {
        self.0.write_state(state, text);
    }

    fn alphabetical(&self, left: &Words<P>, right: &Words<P>) -> Ordering {
        self.0.alphabetical(left, right)
    }
}
