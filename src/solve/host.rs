//! What a job needs from whoever runs it: somewhere to report, permission to go on, and the tables
//! that jobs share.

use std::any::Any;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::text::{TextEvent, TextPath};
use crate::search::decimal::Decimal;
use crate::search::observer::{Snapshot, Stop};
use crate::search::problem::Move;

pub trait Host {
    /// Called every few hundred microseconds. The host may pause the job here, or stop it.
    fn checkpoint(&mut self, progress: &Progress) -> Result<(), Stop>;

    /// A checkpoint for work that has no progress to report, and holds this much memory.
    fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        let snapshot = Snapshot { bytes, ..Snapshot::default() };
        self.checkpoint(&Progress { snapshot, ..Progress::default() })
    }

    /// A checkpoint between searches, or for work that holds no memory.
    fn poll(&mut self) -> Result<(), Stop> {
        self.checkpoint(&Progress::default())
    }

    /// While a request is read: this much of it has been copied, and is freed when the reading ends.
    fn release_input(&mut self, _bytes: usize) {}

    fn event(&mut self, _event: &TextEvent<'_>) -> Result<(), Stop> {
        Ok(())
    }

    /// A path that is shorter than every one before it.
    fn better_path(&mut self, _moves: &[Move], _path: TextPath<'_>) -> Result<(), Stop> {
        Ok(())
    }

    /// The job has shown that its answer is within reach, and may take longer than it was first given.
    fn extend_time(&mut self) {}

    /// The table, if it is in memory now.
    fn ready_table(&mut self, _source: &'static TableSource) -> Option<Table> {
        None
    }

    /// Has it loaded or built, which may preempt the job. `None` if there is no memory for it, or
    /// the wait is over.
    fn await_table(
        &mut self,
        _source: &'static TableSource,
        _wait: Wait,
    ) -> Result<Option<Table>, Stop> {
        Ok(None)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub snapshot: Snapshot,
    /// Whether the snapshot's f means anything.
    pub has_f: bool,
    /// No path costs less.
    pub lower_bound: Option<Decimal>,
}

/// Data that is slow to make and serves many jobs. Only its domain knows its type.
pub type Table = Arc<dyn Any + Send + Sync>;

/// How a [`Table`] is made, and kept in a cache folder.
pub struct TableSource {
    /// Its key, and its name in the log.
    pub name: &'static str,
    pub resident_bytes: fn() -> usize,
    pub building_bytes: fn() -> usize,
    pub build: fn(&dyn Scheduler) -> Table,
    pub is_stored: fn(&Path) -> bool,
    pub load: fn(&Path) -> io::Result<Table>,
    pub store: fn(&Path, &Table) -> io::Result<()>,
}

/// How the threads that build a table share the processor with other work.
pub trait Scheduler: Sync {
    fn threads(&self) -> usize;
    /// Calls `step` until it returns false. A step takes well under a millisecond.
    fn run(&self, step: &mut dyn FnMut() -> bool);
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wait {
    /// The job can do something without the table, so it keeps half the time to its deadline.
    Limited,
    Unlimited,
}

/// For a job that is too short to need watching.
pub struct NoHost;

impl Host for NoHost {
    fn checkpoint(&mut self, _progress: &Progress) -> Result<(), Stop> {
        Ok(())
    }
}

/// Gives a job's events to `on_event`, which returns the memory that it holds, and all else to `host`.
pub struct Listener<'a, F> {
    host: &'a mut dyn Host,
    on_event: F,
    bytes: usize,
}

impl<'a, F: FnMut(&TextEvent<'_>) -> Result<usize, Stop>> Listener<'a, F> {
    pub fn new(host: &'a mut dyn Host, on_event: F) -> Self {
        Self { host, on_event, bytes: 0 }
    }
}

/// A host for the parts of a job that keeps `bytes` beside whatever they hold.
pub fn holding(host: &mut dyn Host, bytes: usize) -> impl Host {
    Listener { bytes, ..Listener::new(host, move |_| Ok(bytes)) }
}

impl<F: FnMut(&TextEvent<'_>) -> Result<usize, Stop>> Host for Listener<'_, F> {
    fn event(&mut self, event: &TextEvent<'_>) -> Result<(), Stop> {
        (self.on_event)(event).map(|bytes| self.bytes = bytes)
    }

    fn checkpoint(&mut self, &(mut progress): &Progress) -> Result<(), Stop> {
        progress.snapshot.bytes += self.bytes;
        self.host.checkpoint(&progress)
    }

    fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        self.host.hold(bytes + self.bytes)
    }

    fn release_input(&mut self, bytes: usize) {
        self.host.release_input(bytes);
    }

    fn ready_table(&mut self, source: &'static TableSource) -> Option<Table> {
        self.host.ready_table(source)
    }

    fn await_table(
        &mut self,
        source: &'static TableSource,
        wait: Wait,
    ) -> Result<Option<Table>, Stop> {
        self.host.await_table(source, wait)
    }
}
