//! The proven lower bound on the cost of a shortest path.

use crate::search::decimal::Decimal;
use crate::search::priority::{Formula, Score};

#[derive(Clone, Copy)]
pub struct LowerBound {
    /// No path costs less.
    pub(crate) cost: Decimal,
    /// Every path costs `cost` plus a multiple of this.
    pub(crate) step: Decimal,
    /// Whether h is consistent, so that the bound can rise with f.
    pub is_consistent: bool,
}

impl LowerBound {
    pub(crate) const UNKNOWN: Self =
        Self { cost: Decimal::ZERO, step: Decimal(1), is_consistent: false };

    /// Raises the bound, given that `f` was once the lowest on an OPEN ordered by `formula`.
    /// Returns the new bound.
    pub(crate) fn raise(&mut self, f: Score, formula: Formula) -> Decimal {
        // With a consistent h, f is at most the weight times the optimal cost, reopening or not.
        let is_trusted = self.is_consistent || formula.h_weight == Decimal::ZERO;
        if is_trusted && formula.g_weight == Decimal::ONE && f != Score::INFINITY {
            let proven = f.divided_by(formula.h_weight.max(Decimal::ONE));
            self.cost.0 += proven.0.saturating_sub(self.cost.0).next_multiple_of(self.step.0);
        }
        self.cost
    }
}
