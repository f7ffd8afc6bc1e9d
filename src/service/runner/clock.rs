//! The time for which a job has had a core.

use std::time::{Duration, Instant};

/// How long a job keeps a core while others wait for it.
pub(crate) const TIME_SLICE: Duration = Duration::from_millis(3);

/// Checkpoints are milliseconds apart. A longer gap than this is taken to be a suspended process, as
/// after Ctrl-Z, which must not use up the search's time.
const MAX_CHECKPOINT_GAP: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct CoreClock {
    /// In all turns, up to the last update.
    total: Duration,
    /// The part of that which is in the present turn.
    in_turn: Duration,
    /// `None` while the job has no core.
    last_update: Option<Instant>,
}

impl CoreClock {
    pub(crate) fn begin_turn(&mut self) {
        self.last_update = Some(Instant::now());
    }

    /// Returns how long the turn was, if the job had a core.
    pub(crate) fn end_turn(&mut self) -> Option<Duration> {
        self.update(Instant::now());
        self.last_update.take().map(|_| std::mem::take(&mut self.in_turn))
    }

    /// Counts the time up to `now`, and returns the total.
    pub(crate) fn update(&mut self, now: Instant) -> Duration {
        if let Some(last_update) = &mut self.last_update {
            let elapsed = (now - std::mem::replace(last_update, now)).min(MAX_CHECKPOINT_GAP);
            self.total += elapsed;
            self.in_turn += elapsed;
        }
        self.total
    }

    /// Whether the job had a core at the last update, and may keep it.
    pub(crate) fn is_within_slice(&self) -> bool {
        self.last_update.is_some() && self.in_turn < TIME_SLICE
    }
}
