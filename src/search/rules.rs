//! The conventions of best-first search on which textbooks differ.

use super::problem::{NodeOf, Problem, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    /// A cheaper path to a node on OPEN replaces the known one.
    pub improve: bool,
    /// A cheaper path to a node in CLOSED moves it back to OPEN.
    pub reopen: bool,
    /// The search ends when a goal is generated, not when it is taken.
    pub early_goal_test: bool,
    /// The search must be given tables that implement this check.
    pub repeat_check: RepeatCheck,
    pub successor_order: SuccessorOrder,
    /// Any value but `Unlimited` requires OPEN to be a stack.
    pub depth: Depth,
}

/// Where the search looks for an earlier node with the same state as a successor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepeatCheck {
    OpenAndClosed,
    Closed,
    Path,
    None,
}

impl RepeatCheck {
    /// Whether every acyclic path is tried, so that a search with a depth limit finds any path
    /// within that limit.
    pub(crate) fn tries_every_path(self) -> bool {
        matches!(self, Self::Path | Self::None)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    Unlimited,
    /// A node this many moves from the start gets no successors.
    Limit(u32),
    /// Iterative deepening: passes with the limits 0, 1, 2 and so on.
    Rising,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SuccessorOrder {
    /// Sort successors by their states' texts. If false, they keep the problem's order.
    pub is_alphabetical: bool,
    pub is_reversed: bool,
}

impl SuccessorOrder {
    pub(crate) const LISTED: Self = Self { is_alphabetical: false, is_reversed: false };

    pub(crate) fn reversed(self) -> Self {
        Self { is_reversed: !self.is_reversed, ..self }
    }

    /// Reorders `successors`, which must be in the problem's order.
    pub(crate) fn arrange<P: Problem>(self, problem: &P, successors: &mut [NodeOf<P>]) {
        if self.is_alphabetical {
            successors.sort_by(|left, right| {
                problem.alphabetical(left.state.words(), right.state.words())
            });
        }
        if self.is_reversed {
            successors.reverse();
        }
    }
}
