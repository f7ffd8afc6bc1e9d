//! The host under which a request is inflated and its texts are read. What they will take is not
//! known before, so the call's lease grows as they are read.

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::task::block_in_place;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::runner::Lease;
use crate::search::observer::Stop;
use crate::solve::host::{Control, Events, Host, NoHost, Progress};
use crate::solve::shared_table::SharedTables;

/// A lease grows in steps of this size, and less is not charged.
const MEMORY_STEP: usize = 64 << 10;

pub struct Reading {
    lease: Arc<Lease>,
    /// What the lease held before, and holds now.
    base: usize,
    held: usize,
    no_host: NoHost,
    caller_left: CancellationToken,
}

impl Reading {
    /// Dropping the guard stops the reading.
    pub fn new(lease: Arc<Lease>) -> (Self, DropGuard) {
        let (base, caller_left) = (lease.size().pinned, CancellationToken::new());
        let guard = caller_left.clone().drop_guard();
        (Self { lease, base, held: base, no_host: NoHost, caller_left }, guard)
    }
}

impl Host for Reading {
    fn control(&mut self) -> &mut dyn Control {
        self
    }

    fn events(&mut self) -> &mut dyn Events {
        &mut self.no_host
    }

    fn tables(&mut self) -> &mut dyn SharedTables {
        &mut self.no_host
    }
}

impl Control for Reading {
    fn extend_time(&mut self) {}

    fn checkpoint(&mut self, bytes: usize, _: Option<&Progress>) -> Result<(), Stop> {
        if self.caller_left.is_cancelled() {
            return Err(Stop::CallerLeft);
        }
        let bytes = self.base + bytes / MEMORY_STEP * MEMORY_STEP;
        if bytes > self.held {
            block_in_place(|| Handle::current().block_on(self.lease.hold_request(bytes)))?;
            self.held = bytes;
        }
        Ok(())
    }
}
