//! An algorithm with its options, and their translation into the settings of the search loops.

use crate::search::decimal::Decimal;
use crate::search::ida_star;
use crate::search::priority::{Formula, Priority, TieBreak};
use crate::search::rules::{Depth, RepeatCheck, Rules, SuccessorOrder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    AStar,
    Greedy,
    UniformCost,
    BreadthFirst,
    DepthFirst,
    IterativeDeepening,
    IdaStar,
    Fastest,
}

impl Algorithm {
    pub(crate) fn uses_estimates(self) -> bool {
        matches!(self, Self::AStar | Self::Greedy | Self::IdaStar)
    }

    pub(crate) fn has_trace(self) -> bool {
        self != Self::Fastest
    }

    /// Whether it is the best-first procedure, with an OPEN that callers see.
    pub(crate) fn has_open(self) -> bool {
        !matches!(self, Self::IdaStar | Self::Fastest)
    }

    /// Whether it orders nodes by f, rather than by when they were found.
    pub(crate) fn uses_f(self) -> bool {
        !matches!(self, Self::BreadthFirst | Self::DepthFirst | Self::IterativeDeepening)
    }

    /// `None` for an algorithm that has no ties.
    pub(crate) fn default_tie_break(self) -> Option<TieBreak> {
        match self {
            Self::AStar => Some(TieBreak::LowestH),
            Self::Greedy | Self::UniformCost => Some(TieBreak::Oldest),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub algorithm: Algorithm,
    /// The weight of h in f.
    pub weight: Decimal,
    /// `None` if the caller left it to the algorithm's default.
    pub tie_break: Option<TieBreak>,
    pub skip_reopening: bool,
    pub depth_as_cost: bool,
    pub early_goal_test: bool,
    /// `None` if the caller left it to the algorithm's default.
    pub repeat_check: Option<RepeatCheck>,
    pub successor_order: SuccessorOrder,
    pub depth_limit: Option<u32>,
}

/// How a strategy computes g and h.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Measures {
    /// If false, h is 0.
    pub(crate) uses_estimates: bool,
    /// Every move adds 1 to g.
    pub(crate) depth_as_cost: bool,
}

impl Strategy {
    /// The algorithm with every option at its default.
    pub const fn plain(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            weight: Decimal::ONE,
            tie_break: None,
            skip_reopening: false,
            depth_as_cost: false,
            early_goal_test: false,
            repeat_check: None,
            successor_order: SuccessorOrder::LISTED,
            depth_limit: None,
        }
    }

    pub(crate) fn priority(&self) -> Priority {
        let formula = match self.algorithm {
            Algorithm::AStar | Algorithm::IdaStar => Formula::weighted(self.weight),
            Algorithm::Greedy => Formula::H_ALONE,
            Algorithm::UniformCost | Algorithm::Fastest => Formula::G_ALONE,
            Algorithm::BreadthFirst | Algorithm::DepthFirst | Algorithm::IterativeDeepening => {
                Formula::NONE
            }
        };
        let tie_break = match self.algorithm {
            Algorithm::DepthFirst | Algorithm::IterativeDeepening => TieBreak::LatestSiblings,
            other => self.tie_break.or(other.default_tie_break()).unwrap_or(TieBreak::Oldest),
        };
        Priority { formula, tie_break }
    }

    pub(crate) fn measures(&self) -> Measures {
        Measures {
            uses_estimates: self.algorithm.uses_estimates(),
            depth_as_cost: self.depth_as_cost,
        }
    }

    pub(crate) fn rules(&self) -> Rules {
        let depth = match self.algorithm {
            Algorithm::IterativeDeepening => Depth::Rising,
            _ => self.depth_limit.map_or(Depth::Unlimited, Depth::Limit),
        };
        // With a CLOSED list, a depth limit can hide a path that is within it.
        let is_bounded = depth != Depth::Unlimited || self.algorithm == Algorithm::IdaStar;
        let default = if is_bounded { RepeatCheck::Path } else { RepeatCheck::OpenAndClosed };
        let repeat_check = self.repeat_check.unwrap_or(default);
        let improve = self.algorithm.uses_f() && repeat_check == RepeatCheck::OpenAndClosed;
        Rules {
            improve,
            reopen: improve && !self.skip_reopening,
            early_goal_test: self.early_goal_test,
            repeat_check,
            successor_order: self.successor_order,
            depth,
        }
    }

    /// The settings for IDA*. `is_consistent` says whether the problem's h is consistent.
    pub(crate) fn ida_star(&self, is_consistent: bool) -> ida_star::Settings {
        let is_admissible =
            self.weight == Decimal::ZERO || is_consistent && self.weight <= Decimal::ONE;
        let (formula, successor_order) = (self.priority().formula, self.successor_order);
        ida_star::Settings { formula, successor_order, is_admissible }
    }

    /// A second strategy that grading accepts. Courses differ on depth-first search, so if no
    /// repeat check is named, the order of the recursive version is also correct.
    pub(crate) fn accepted_alternative(&self) -> Option<Self> {
        let is_unspecified = self.algorithm == Algorithm::DepthFirst
            && (self.repeat_check, self.depth_limit) == (None, None);
        is_unspecified.then_some(Self { repeat_check: Some(RepeatCheck::Closed), ..*self })
    }

    /// Whether the search can follow a cycle for ever, even if there is a path.
    pub(crate) fn can_loop_forever(&self) -> bool {
        matches!(self.algorithm, Algorithm::DepthFirst | Algorithm::Greedy)
            && (self.repeat_check, self.depth_limit) == (Some(RepeatCheck::None), None)
    }
}
