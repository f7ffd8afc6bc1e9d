//! The host under which a request is inflated and its texts are read. What they will take is not
//! known before, so the call's lease grows as they are read.

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::task::block_in_place;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::runner::{CALL_BYTES, Lease, Size};
use crate::search::observer::Stop;
use crate::solve::host::{Host, Progress};

/// A lease grows in steps of this size, and less is not charged.
const MEMORY_STEP: usize = 64 << 10;

pub struct Reading {
    lease: Arc<Lease>,
    /// What the lease held before, and holds now.
    base: usize,
    held: usize,
    released: usize,
    caller_left: CancellationToken,
}

impl Reading {
    /// Dropping the guard stops the reading.
    pub fn new(lease: Arc<Lease>) -> (Self, DropGuard) {
        let (base, caller_left) = (lease.size().pinned, CancellationToken::new());
        let guard = caller_left.clone().drop_guard();
        (Self { lease, base, held: base, released: 0, caller_left }, guard)
    }

    /// Returns to the budget what is no longer needed, once the request has been dropped.
    pub fn finish(self) {
        if self.released > 0 {
            self.lease
                .set_size(Size::pinned(self.held.saturating_sub(self.released).max(CALL_BYTES)));
        }
    }
}

impl Host for Reading {
    fn checkpoint(&mut self, progress: &Progress) -> Result<(), Stop> {
        if self.caller_left.is_cancelled() {
            return Err(Stop::CallerLeft);
        }
        let bytes = self.base + progress.snapshot.bytes / MEMORY_STEP * MEMORY_STEP;
        if bytes > self.held {
            block_in_place(|| Handle::current().block_on(self.lease.hold_request(bytes)))?;
            self.held = bytes;
        }
        Ok(())
    }

    fn release_input(&mut self, bytes: usize) {
        self.released += bytes;
    }
}
