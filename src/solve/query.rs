//! Searching one problem between many starts and goals, as SolveMany does.

use std::sync::Arc;

use super::domain::Domain;
use super::host::Host;
use super::strategy::Measures;
use crate::search::observer::Stop;

#[derive(Clone)]
pub(crate) struct Query<S> {
    pub start: S,
    /// Shared, since all queries that name no goals use the problem's own.
    pub goals: Arc<[S]>,
}

/// A domain whose start and goals can be changed. One value serves a whole call, so what it
/// precomputes for one query is reused by the rest.
pub(crate) trait Reusable: Domain {
    /// Makes the problem behave as if it had been created with the query's start and goals.
    ///
    /// The work should not grow with the size of the problem, and h need not be updated if
    /// `measures` ignores it. If this method is stopped, it is called again before any search.
    fn set_query(
        &mut self,
        query: &Query<Self::State>,
        measures: Measures,
        host: &mut dyn Host,
    ) -> Result<(), Stop>;
}
