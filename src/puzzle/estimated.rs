//! Packed boards whose h is looked up in a caller's table.

use std::cmp::Ordering;

use super::Puzzle;
use super::estimates::Estimates;
use super::packed::PackedPuzzle;
use crate::search::decimal::Decimal;
use crate::search::problem::{Cost, CycleCheck, Move, Node, NodeOf, Problem};
use crate::search::tables::PackedProblem;

pub struct EstimatedPuzzle<'a, F> {
    plain: PackedPuzzle,
    estimates: &'a Estimates,
    /// From a decimal to the search's type of cost.
    convert: F,
}

pub fn exact<'a>(puzzle: &Puzzle, estimates: &'a Estimates) -> impl Problem<State = u64> + use<'a> {
    EstimatedPuzzle { plain: PackedPuzzle::new(puzzle), estimates, convert: |h: Decimal| h }
}

/// For estimates that are small and whole, which suit the tuned tables.
pub fn whole<'a>(
    puzzle: &Puzzle,
    estimates: &'a Estimates,
) -> impl PackedProblem<State = u64> + use<'a> {
    // Dividing 64 bits by a constant is a multiplication; dividing 128 is a call.
    let convert = |h: Decimal| (h.0 as u64 / Decimal::ONE.0 as u64) as u32;
    EstimatedPuzzle { plain: PackedPuzzle::new(puzzle), estimates, convert }
}

impl<C: Cost, F: Fn(Decimal) -> C> Problem for EstimatedPuzzle<'_, F> {
    type State = u64;
    type Cost = C;

    const CYCLE_CHECK: CycleCheck = super::CYCLE_CHECK;

    #[inline]
    fn estimate(&self, &state: &u64) -> C {
        (self.convert)(self.estimates.of(state))
    }

    #[inline]
    fn successors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        self.plain.moves(node.state).map(move |(via, state)| Node {
            state,
            g: node.g + C::ONE,
            h: self.estimate(&state),
            via: Some(via),
        })
    }

    fn start(&self) -> u64 {
        self.plain.start()
    }

    #[inline]
    fn is_goal(&self, state: &u64) -> bool {
        self.plain.is_goal(state)
    }

    fn move_name(&self, via: Move) -> &str {
        self.plain.move_name(via)
    }

    fn reverse(&self, via: Move) -> Option<Move> {
        self.plain.reverse(via)
    }

    fn alphabetical(&self, left: &[u64], right: &[u64]) -> Ordering {
        self.plain.alphabetical(left, right)
    }

    fn write_state(&self, state: &u64, text: &mut String) {
        self.plain.write_state(state, text);
    }
}

impl<F: Fn(Decimal) -> u32> PackedProblem for EstimatedPuzzle<'_, F> {
    fn undo(&self, state: u64, via: Move) -> u64 {
        self.plain.undo(state, via)
    }

    #[inline(always)]
    fn neighbours(&self, state: u64) -> [u64; 4] {
        self.plain.neighbours(state)
    }
}
