//! One memory budget for the whole server. Each call holds a lease on it from its first byte to
//! its last, and so does each shared table.

mod account;
mod ledger;
mod victims;

pub use account::{Priority, Size};

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tokio::sync::{Notify, oneshot, watch};
use tokio_util::sync::CancellationToken;

use crate::search::observer::Stop;
use account::{Account, Demand};
use ledger::Ledger;

/// What any call takes, in its tasks and in the transport.
pub const CALL_BYTES: usize = 16 << 10;

/// While leases wait, they are served this often at most, and at least.
const MIN_SETTLE_INTERVAL: Duration = Duration::from_millis(1);
const MAX_SETTLE_INTERVAL: Duration = Duration::from_millis(50);

pub struct Budget {
    pub total: usize,
    ledger: Mutex<Ledger>,
    changed: Notify,
}

/// A share of the budget, returned when dropped.
pub struct Lease {
    budget: Arc<Budget>,
    /// Counts leases in the order of their making.
    pub number: u64,
    /// Says how the holder must stop, once another lease needs its memory.
    pub revoked: watch::Receiver<Option<Stop>>,
}

/// There is no room now, and the lease's priority is not one that waits for long.
#[derive(Debug, PartialEq, Eq)]
pub struct Refused;

impl Budget {
    pub fn new(total: usize, stall_timeout: Duration) -> Arc<Self> {
        let ledger = Mutex::new(Ledger::new(total, stall_timeout));
        let budget = Arc::new(Self { total, ledger, changed: Notify::new() });
        tokio::spawn(budget.clone().serve_waiters());
        budget
    }

    pub fn used(&self) -> usize {
        self.ledger().used
    }

    /// The most that one job can have, with the tables that it uses.
    pub fn job_limit(&self) -> usize {
        ledger::job_limit(self.total)
    }

    /// A job that holds more is a long one.
    pub fn small_bytes(&self) -> usize {
        ledger::small_bytes(self.total)
    }

    pub fn lease(self: &Arc<Self>) -> Lease {
        let (revoke, revoked) = watch::channel(None);
        let number = self.ledger().open(revoke);
        Lease { budget: self.clone(), number, revoked }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap()
    }

    async fn serve_waiters(self: Arc<Self>) {
        loop {
            self.changed.notified().await;
            while self.ledger().settle(Instant::now()) {
                tokio::time::sleep(MIN_SETTLE_INTERVAL).await;
                // Time alone can make a holder a victim.
                let _ = tokio::time::timeout(MAX_SETTLE_INTERVAL, self.changed.notified()).await;
            }
        }
    }
}

impl Lease {
    pub fn size(&self) -> Size {
        self.budget.ledger().account(self.number).size
    }

    pub fn set_priority(&self, priority: Priority) {
        self.update(|account| account.priority = priority);
    }

    pub fn seniority(&self) -> u64 {
        self.budget.ledger().account(self.number).seniority
    }

    pub fn set_seniority(&self, seniority: u64) {
        self.update(|account| account.seniority = seniority);
    }

    pub fn make_youngest(&self) {
        let seniority = self.budget.ledger().next_number();
        self.set_seniority(seniority);
    }

    /// Its holder needs the shared tables, so they are not evicted for its sake.
    pub fn note_use_of_tables(&self) {
        self.update(|account| account.uses_tables = true);
    }

    /// Since when the caller has kept the call waiting, and what resets the call if it cannot end itself.
    pub fn set_stalled(&self, since: Option<Instant>, reset: Option<CancellationToken>) {
        self.update(|account| (account.stalled_since, account.reset) = (since, reset));
    }

    /// Takes only memory that is free and promised to nobody. Shrinking always succeeds.
    pub fn try_resize(&self, size: Size) -> bool {
        self.change(|ledger| ledger.try_resize(self.number, size))
    }

    /// For memory that is freed, or is in use already.
    pub fn set_size(&self, size: Size) {
        self.change(|ledger| ledger.set_size(self.number, size));
    }

    /// Waits for holders of a higher priority, and revokes from those of a lower one.
    pub async fn resize(&self, size: Size) -> Result<(), Refused> {
        if self.try_resize(size) {
            return Ok(());
        }
        let (grant, granted) = oneshot::channel();
        let demand = Demand { size, since: Instant::now(), grant };
        self.update(|account| account.demand = Some(demand));
        self.budget.changed.notify_one();
        granted.await.map_err(|_| Refused)
    }

    /// A request must leave half as much again for its job.
    pub async fn hold_request(&self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.budget.job_limit() / 3 * 2 {
            return Err(Stop::TooLarge);
        }
        self.resize(Size::pinned(bytes)).await.map_err(|_| Stop::ServerFull)
    }

    pub async fn until_revoked(&self) {
        let _ = self.revoked.clone().wait_for(Option::is_some).await;
    }

    fn update(&self, update: impl FnOnce(&mut Account)) {
        update(self.budget.ledger().account(self.number));
    }

    fn change<T>(&self, change: impl FnOnce(&mut Ledger) -> T) -> T {
        let mut ledger = self.budget.ledger();
        let used = ledger.used;
        let outcome = change(&mut ledger);
        if ledger.has_waiters && ledger.used < used {
            self.budget.changed.notify_one();
        }
        outcome
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.change(|ledger| ledger.close(self.number));
    }
}

#[cfg(test)]
mod tests;
