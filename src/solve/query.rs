//! Searching one problem between many starts and goals, as SolveMany does.

use std::sync::Arc;

use super::domain::Domain;
use super::host::Host;
use super::job::Job;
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
    /// The work should not grow with the size of the problem. If this method is stopped, it is
    /// called again before any search.
    fn set_query(&mut self, query: &Query<Self::State>, host: &mut dyn Host) -> Result<(), Stop>;

    /// The work of [`Self::prepare`], in expansions. `None` if it would not speed up this job.
    fn preparation_work(&self, _job: &Job) -> Option<u64> {
        None
    }

    /// Makes what speeds up the queries that follow, and returns the memory that it keeps.
    fn prepare(&mut self, _host: &mut dyn Host) -> Result<usize, Stop> {
        Ok(0)
    }
}
