//! What a job needs from whoever runs it: somewhere to report, and leave to go on.

use std::sync::Arc;

use super::text::TextEvent;
use crate::puzzle::Puzzle;
use crate::puzzle::pattern::Patterns;
use crate::search::decimal::Decimal;
use crate::search::observer::{Snapshot, Stop};
use crate::search::problem::Move;

pub trait Host {
    /// Called every few hundred microseconds. The host may pause the job here, or stop it.
    fn checkpoint(&mut self, progress: &Progress) -> Result<(), Stop>;

    fn event(&mut self, _event: &TextEvent<'_>) -> Result<(), Stop> {
        Ok(())
    }

    /// A path that is shorter than every one before it.
    fn better_path(&mut self, _puzzle: &Puzzle, _moves: &[Move]) -> Result<(), Stop> {
        Ok(())
    }

    /// The job has shown that its answer is within reach, and may take longer than it was first given.
    fn extend_time(&mut self) {}

    /// The pattern databases, if they are in memory now.
    fn ready_patterns(&mut self) -> Option<Arc<Patterns>> {
        None
    }

    /// Has them loaded or built. `None` if there is no memory for them, or patience ran out.
    fn await_patterns(&mut self, _patience: Patience) -> Result<Option<Arc<Patterns>>, Stop> {
        Ok(None)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    Unlimited,
    /// The job can do something without them, so it keeps part of the time to its deadline.
    Limited,
}

/// For a job that is too short to need watching.
pub struct NoHost;

impl Host for NoHost {
    fn checkpoint(&mut self, _progress: &Progress) -> Result<(), Stop> {
        Ok(())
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
