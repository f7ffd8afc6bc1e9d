//! The [`Domain`] of a problem in which every goal must be visited.

use foldhash::HashSet;

use super::distances::DistanceTable;
use super::{AllGoals, Places, Visit, fastest};
use crate::search::decimal::Decimal;
use crate::search::observer::{Countdown, Stop};
use crate::search::problem::{Cost, Problem};
use crate::solve::bound::LowerBound;
use crate::solve::domain::{Auditor, Distances, Domain};
use crate::solve::host::{Host, with_extra_bytes};
use crate::solve::job::{Report, SolveError};
use crate::solve::query::{Query, Reusable};

/// An audit checks at most this many states.
const MAX_AUDITED: usize = 1_000_000;
/// The memory that an audit holds for each state.
const AUDITED_BYTES: usize = 160;

impl<D: Places> Domain for AllGoals<D> {
    const IS_SMALL: bool = false;

    fn goal_states(&self) -> Vec<Visit> {
        self.goals.iter().map(|goal| self.finished_at(goal)).collect()
    }

    fn distances<'a>(
        &'a self,
        host: &mut dyn Host,
    ) -> Result<impl Distances<Visit> + use<'a, D>, Stop> {
        DistanceTable::new(self, host)
    }

    /// Checks the states that can be reached from the start, or the nearest of them.
    fn audit(&self, auditor: &mut impl Auditor, host: &mut dyn Host) -> Result<bool, SolveError> {
        let table = DistanceTable::new(self, host)?;
        let host: &mut dyn Host = &mut with_extra_bytes(host, table.bytes());
        let mut seen = HashSet::from_iter([self.start()]);
        let mut states = vec![(self.start(), table.of(&self.start(), host)?)];
        let mut countdown = Countdown::new(&self.start());
        let mut next = 0;
        while next < states.len() && states.len() < MAX_AUDITED {
            for successor in self.successors(&self.root(states[next].0.clone())) {
                if seen.insert(successor.state.clone()) {
                    let distance = table.of(&successor.state, host)?;
                    states.push((successor.state, distance));
                }
                if countdown.is_due() {
                    host.hold(AUDITED_BYTES * states.len())?;
                }
            }
            next += 1;
        }
        let is_exhaustive = next == states.len();
        states.sort_by_key(|&(_, distance)| (distance.is_none(), distance));
        states.into_iter().for_each(|(state, distance)| auditor.check(self, state, distance));
        Ok(is_exhaustive)
    }

    fn is_trivially_unsolvable(&self) -> bool {
        self.goal_ranks.is_none()
    }

    fn bound(&self) -> LowerBound {
        let is_consistent = self.places.has_consistent_estimates();
        let cost =
            if is_consistent { self.estimate(&self.start()).decimal() } else { Decimal::ZERO };
        LowerBound { cost, is_consistent, ..LowerBound::UNKNOWN }
    }

    fn fastest(&self, max_expansions: u64, host: &mut dyn Host) -> Option<Result<Report, Stop>> {
        Some(fastest::solve(self, max_expansions, host))
    }
}

/// A query's states are [bare](AllGoals::bare) places.
impl<D: Places + Reusable> Reusable for AllGoals<D> {
    fn set_query(&mut self, query: &Query<Visit>, host: &mut dyn Host) -> Result<(), Stop> {
        let goals = query.goals.iter().map(|goal| self.place_of(goal)).collect();
        let query = Query { start: self.place_of(&query.start), goals };
        self.places.set_query(&query, host)?;
        self.read_goals(host)
    }
}
