//! What a job needs from whoever runs it: permission to go on, somewhere to send its events, and the
//! tables that jobs share.
//!
//! No method has a default, so a host that wraps another cannot forget to pass one on.

use super::cache::Cache;
use super::shared_table::{SharedTables, Table, TableSource, Wait};
use super::text::{TextEvent, TextPath};
use crate::search::decimal::Decimal;
use crate::search::observer::{Snapshot, Stop};
use crate::search::problem::Move;

pub trait Host {
    fn control(&mut self) -> &mut dyn Control;
    fn events(&mut self) -> &mut dyn Events;
    fn tables(&mut self) -> &mut dyn SharedTables;
}

/// Decides when a job may compute, and how much memory it may have.
pub trait Control {
    /// Called every few hundred microseconds, with the memory that the job may hold until the next
    /// call. The host may pause the job here, or stop it. If `progress` is `None`, the last report
    /// remains current.
    fn checkpoint(&mut self, bytes: usize, progress: Option<&Progress>) -> Result<(), Stop>;

    /// Raises a tutor's time limit to that of Solve, once it knows that an exact answer is feasible.
    fn extend_time(&mut self);
}

/// Receives what a search finds on its way.
pub trait Events {
    fn event(&mut self, event: &TextEvent<'_>) -> Result<(), Stop>;

    /// A path that is shorter than every one before it.
    fn better_path(&mut self, moves: &[Move], path: TextPath<'_>) -> Result<(), Stop>;
}

impl dyn Host + '_ {
    /// A checkpoint that reports a search's progress, and reserves `progress.snapshot.bytes`.
    pub(crate) fn checkpoint(&mut self, progress: &Progress) -> Result<(), Stop> {
        self.control().checkpoint(progress.snapshot.bytes, Some(progress))
    }

    /// A checkpoint for work that has no progress to report, and holds this much memory.
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        self.control().checkpoint(bytes, None)
    }

    /// A checkpoint between searches, or for work that holds no memory.
    pub(crate) fn poll(&mut self) -> Result<(), Stop> {
        self.checkpoint(&Progress::default())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub(crate) snapshot: Snapshot,
    /// False for a search that does not order by f, whose snapshot's f means nothing.
    pub(crate) has_f: bool,
    /// No path costs less.
    pub(crate) lower_bound: Option<Decimal>,
}

/// A host that never stops its job, discards the events, and has no shared tables.
pub struct NoHost;

impl Host for NoHost {
    fn control(&mut self) -> &mut dyn Control {
        self
    }

    fn events(&mut self) -> &mut dyn Events {
        self
    }

    fn tables(&mut self) -> &mut dyn SharedTables {
        self
    }
}

impl Control for NoHost {
    fn checkpoint(&mut self, _bytes: usize, _progress: Option<&Progress>) -> Result<(), Stop> {
        Ok(())
    }

    fn extend_time(&mut self) {}
}

impl Events for NoHost {
    fn event(&mut self, _event: &TextEvent<'_>) -> Result<(), Stop> {
        Ok(())
    }

    fn better_path(&mut self, _moves: &[Move], _path: TextPath<'_>) -> Result<(), Stop> {
        Ok(())
    }
}

impl SharedTables for NoHost {
    fn cache(&self) -> Cache {
        Cache::default()
    }

    fn get(&mut self, _source: &'static TableSource) -> Option<Table> {
        None
    }

    fn wait_for(&mut self, _: &'static TableSource, _: Wait) -> Result<Option<Table>, Stop> {
        Ok(None)
    }
}

/// A host like `inner`, except that each checkpoint goes to `checkpoint`, with `inner`'s control.
pub(crate) fn with_checkpoints(
    inner: &mut dyn Host,
    checkpoint: impl FnMut(&mut dyn Control, usize, Option<&Progress>) -> Result<(), Stop>,
) -> impl Host {
    WithCheckpoints { inner, checkpoint }
}

/// A host for the parts of a job that keeps `kept_bytes` beside whatever those parts hold.
pub(crate) fn with_extra_bytes(inner: &mut dyn Host, kept_bytes: usize) -> impl Host {
    with_checkpoints(inner, move |control, bytes, progress| {
        control.checkpoint(kept_bytes + bytes, progress)
    })
}

struct WithCheckpoints<'a, F> {
    inner: &'a mut dyn Host,
    checkpoint: F,
}

impl<F> Host for WithCheckpoints<'_, F>
where
    Self: Control,
{
    fn control(&mut self) -> &mut dyn Control {
        self
    }

    fn events(&mut self) -> &mut dyn Events {
        self.inner.events()
    }

    fn tables(&mut self) -> &mut dyn SharedTables {
        self.inner.tables()
    }
}

impl<F> Control for WithCheckpoints<'_, F>
where
    F: FnMut(&mut dyn Control, usize, Option<&Progress>) -> Result<(), Stop>,
{
    fn checkpoint(&mut self, bytes: usize, progress: Option<&Progress>) -> Result<(), Stop> {
        (self.checkpoint)(self.inner.control(), bytes, progress)
    }

    fn extend_time(&mut self) {
        self.inner.control().extend_time();
    }
}

/// A host like `inner`, except that a job's events go to `on_event`. That function returns the
/// memory that it now holds, which is added to the job's.
pub struct Listener<'a, F> {
    inner: &'a mut dyn Host,
    on_event: F,
    kept_bytes: usize,
}

impl<'a, F: FnMut(&TextEvent<'_>) -> Result<usize, Stop>> Listener<'a, F> {
    pub fn new(inner: &'a mut dyn Host, on_event: F) -> Self {
        Self { inner, on_event, kept_bytes: 0 }
    }
}

impl<F: FnMut(&TextEvent<'_>) -> Result<usize, Stop>> Host for Listener<'_, F> {
    fn control(&mut self) -> &mut dyn Control {
        self
    }

    fn events(&mut self) -> &mut dyn Events {
        self
    }

    fn tables(&mut self) -> &mut dyn SharedTables {
        self.inner.tables()
    }
}

impl<F> Control for Listener<'_, F> {
    fn checkpoint(&mut self, bytes: usize, progress: Option<&Progress>) -> Result<(), Stop> {
        self.inner.control().checkpoint(self.kept_bytes + bytes, progress)
    }

    fn extend_time(&mut self) {
        self.inner.control().extend_time();
    }
}

impl<F: FnMut(&TextEvent<'_>) -> Result<usize, Stop>> Events for Listener<'_, F> {
    fn event(&mut self, event: &TextEvent<'_>) -> Result<(), Stop> {
        self.kept_bytes = (self.on_event)(event)?;
        Ok(())
    }

    fn better_path(&mut self, moves: &[Move], path: TextPath<'_>) -> Result<(), Stop> {
        self.inner.events().better_path(moves, path)
    }
}
