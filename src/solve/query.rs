//! One problem, searched between many starts and goals.

use std::sync::Arc;

use super::domain::Domain;
use super::host::Host;
use super::strategy::Measures;
use crate::search::observer::Stop;

#[derive(Clone)]
pub struct Query<S> {
    pub start: S,
    /// Queries that name none share the problem's.
    pub goals: Arc<[S]>,
}

/// A domain whose start and goals can be changed. It lives as long as the call, so what it prepares
/// for one query serves the rest.
pub trait Reusable: Domain {
    /// It is then searched as if it had been made with this start and these goals. The work should
    /// not grow with the problem, and need not keep up an h that `measures` ignores. After a stop it
    /// is called again before any search.
    fn set_query(
        &mut self,
        query: &Query<Self::State>,
        measures: Measures,
        host: &mut dyn Host,
    ) -> Result<(), Stop>;
}
