//! Data that is slow to make and serves many jobs, such as a pattern database.

use std::any::Any;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::cache::Cache;
use crate::search::observer::Stop;

/// Only its domain knows its type.
pub(crate) type Table = Arc<dyn Any + Send + Sync>;

/// The part of a host that keeps what serves many jobs.
pub trait SharedTables {
    /// Keeps what is made from a caller's problem.
    fn cache(&self) -> Cache;

    /// The table, if it is in memory now.
    fn get(&mut self, source: &'static TableSource) -> Option<Table>;

    /// Has the table loaded or built. The host may stop the job meanwhile, and run it again.
    /// Returns `None` if there is no memory for the table, or the wait is over.
    fn wait_for(&mut self, source: &'static TableSource, wait: Wait)
    -> Result<Option<Table>, Stop>;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wait {
    /// The job can do something without the table, so it keeps half the time to its deadline.
    Limited,
    Unlimited,
}

/// How a [`Table`] is made, and kept in a cache folder.
pub struct TableSource {
    /// Its key, and its name in the log.
    pub(crate) name: &'static str,
    pub resident_bytes: fn() -> usize,
    pub(crate) building_bytes: fn() -> usize,
    pub(crate) build: fn(&dyn Parallel) -> Table,
    pub(crate) is_stored: fn(&Path) -> bool,
    pub(crate) load: fn(&Path) -> io::Result<Table>,
    pub(crate) store: fn(&Path, &Table) -> io::Result<()>,
}

/// Runs the steps that build a table, on as many cores as the host can spare.
pub(crate) trait Parallel {
    /// Calls `step` from one or more threads, each until it returns false. A step takes well under
    /// a millisecond.
    fn repeat(&self, step: &(dyn Fn() -> bool + Sync));
}
