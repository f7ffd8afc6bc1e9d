//! Checks a heuristic against true costs.

use crate::search::decimal::Decimal;
use crate::search::problem::{Cost, Problem};
use crate::solve::domain::{Auditor, Domain};
use crate::solve::host::Host;
use crate::solve::job::SolveError;

/// How many examples of each kind of fault are kept.
const MAX_EXAMPLES: usize = 5;

#[derive(Default)]
pub struct Audit {
    /// Whether all states were checked, and not a sample.
    pub(crate) is_exhaustive: bool,
    pub checked_count: usize,
    pub overestimate_count: usize,
    /// The first few, nearest to the goal first.
    pub(crate) overestimates: Vec<Overestimate>,
    pub(crate) inconsistencies: Vec<Inconsistency>,
}

pub(crate) struct Overestimate {
    pub state: String,
    pub h: Decimal,
    pub true_cost: Decimal,
}

/// A move over which h drops by more than the move costs.
pub(crate) struct Inconsistency {
    /// The state before the move, and its h.
    pub source: (String, Decimal),
    /// The state after the move, and its h.
    pub target: (String, Decimal),
    pub cost: Decimal,
}

impl Audit {
    /// `None` if only a sample was checked, and it showed nothing wrong.
    pub(crate) fn is_admissible(&self) -> Option<bool> {
        self.verdict(self.overestimate_count == 0)
    }

    /// A consistent heuristic is also 0 at a goal, so one that overestimates is not consistent.
    pub fn is_consistent(&self) -> Option<bool> {
        self.verdict(self.overestimate_count == 0 && self.inconsistencies.is_empty())
    }

    fn verdict(&self, is_clean: bool) -> Option<bool> {
        (self.is_exhaustive || !is_clean).then_some(is_clean)
    }
}

pub fn audit(domain: &impl Domain, host: &mut dyn Host) -> Result<Audit, SolveError> {
    let mut audit = Audit::default();
    audit.is_exhaustive = domain.audit(&mut audit, host)?;
    Ok(audit)
}

impl Auditor for Audit {
    fn check<P: Problem>(&mut self, problem: &P, state: P::State, distance: Option<Decimal>) {
        let node = problem.root(state);
        let h = node.h.decimal();
        self.checked_count += 1;
        if let Some(true_cost) = distance.filter(|&true_cost| h > true_cost) {
            self.overestimate_count += 1;
            if self.overestimates.len() < MAX_EXAMPLES {
                let state = problem.text(&node.state);
                self.overestimates.push(Overestimate { state, h, true_cost });
            }
        }
        let drops = problem.successors(&node).filter(|next| node.h > next.g + next.h);
        for next in drops.take(MAX_EXAMPLES - self.inconsistencies.len()) {
            self.inconsistencies.push(Inconsistency {
                source: (problem.text(&node.state), h),
                target: (problem.text(&next.state), next.h.decimal()),
                cost: next.g.decimal(),
            });
        }
    }
}
