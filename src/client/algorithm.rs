//! What each algorithm has, and so which options and displays apply to it.

use crate::proto::Algorithm;

impl Algorithm {
    /// With none named, a graph is searched by A*.
    pub(super) fn uses_estimates(self) -> bool {
        self.takes_weight() || matches!(self, Self::Greedy | Self::Unspecified)
    }

    pub(super) fn takes_weight(self) -> bool {
        matches!(self, Self::AStar | Self::IdaStar)
    }

    pub(super) fn has_open(self) -> bool {
        !matches!(self, Self::IdaStar | Self::Fastest)
    }

    /// Whether OPEN is ordered by f. Those are also the algorithms that reopen nodes.
    pub(super) fn has_ties(self) -> bool {
        matches!(self, Self::AStar | Self::Greedy | Self::UniformCost)
    }
}
