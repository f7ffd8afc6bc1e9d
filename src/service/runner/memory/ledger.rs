//! Who holds memory, who waits for it, and in which order they are served.
//!
//! This is the wound-wait rule of databases: a job waits for older jobs, and takes from younger
//! ones, which start again. So the oldest job gets all that it would get on an idle server.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::account::{Account, Priority, Size};
use super::victims::{self, Waiter};
use crate::search::observer::Stop;

/// A larger request is refused at once if there is no room, since waiting would hold up the
/// other calls on its connection.
const SMALL_REQUEST_BYTES: usize = 64 << 10;

/// How long a request or a short job waits.
const SHORT_WAIT: Duration = Duration::from_secs(1);

pub fn job_limit(total: usize) -> usize {
    total / 8 * 7
}

pub fn small_bytes(total: usize) -> usize {
    (total / 64).max(4 << 20).min(total / 16)
}

/// The order in which waiters are served.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Oldest,
    /// A request or a short job, by its number.
    Urgent(Reverse<u64>),
    /// By seniority.
    Younger(u64),
}

pub struct Ledger {
    total: usize,
    stall_timeout: Duration,
    pub used: usize,
    /// Promised to waiters whose victims have yet to free it.
    promised: usize,
    pub has_waiters: bool,
    last_number: u64,
    accounts: BTreeMap<u64, Account>,
}

impl Ledger {
    pub fn new(total: usize, stall_timeout: Duration) -> Self {
        let accounts = BTreeMap::new();
        Self {
            total,
            stall_timeout,
            used: 0,
            promised: 0,
            has_waiters: false,
            last_number: 0,
            accounts,
        }
    }

    pub fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    pub fn open(&mut self, revoke: watch::Sender<Option<Stop>>) -> u64 {
        let number = self.next_number();
        let account = Account {
            priority: Priority::Request,
            seniority: number,
            size: Size::default(),
            demand: None,
            uses_tables: false,
            stalled_since: None,
            reset: None,
            revoke,
        };
        self.accounts.insert(number, account);
        number
    }

    pub fn close(&mut self, number: u64) {
        self.used -= self.accounts.remove(&number).map_or(0, |account| account.size.total());
    }

    pub fn account(&mut self, number: u64) -> &mut Account {
        self.accounts.get_mut(&number).expect("a lease has its account")
    }

    pub fn set_size(&mut self, number: u64, size: Size) {
        let account = self.account(number);
        let before = std::mem::replace(&mut account.size, size);
        if size.working == 0 {
            account.revoke.send_if_modified(|it| it.take_if(|it| *it == Stop::Preempted).is_some());
        }
        self.used = self.used - before.total() + size.total();
    }

    pub fn try_resize(&mut self, number: u64, size: Size) -> bool {
        let fits = self.shortfall(number, size, false) == 0;
        if fits {
            self.set_size(number, size);
        }
        fits
    }

    /// How much must be freed before the lease may have `size`. Each kind of lease leaves a part
    /// of the budget to the more urgent kinds.
    fn shortfall(&self, number: u64, size: Size, is_oldest: bool) -> usize {
        let account = &self.accounts[&number];
        let growth = size.total().saturating_sub(account.size.total());
        let ceiling = match account.priority {
            Priority::Short => self.total,
            Priority::Request if size.total() <= SMALL_REQUEST_BYTES => self.total / 32 * 31,
            Priority::Request => job_limit(self.total) - size.total() / 2,
            // The margin is for what the waiting calls have pinned.
            _ if is_oldest => self.total / 16 * 15,
            _ => job_limit(self.total),
        };
        if growth == 0 { 0 } else { (self.used + self.promised + growth).saturating_sub(ceiling) }
    }

    /// Serves the waiters in the order of their [`Rank`]. Returns whether any still wait.
    pub fn settle(&mut self, now: Instant) -> bool {
        for account in self.accounts.values_mut() {
            account.demand.take_if(|demand| demand.grant.is_closed());
            victims::reset_if_stuck(account, now);
        }
        let oldest = victims::oldest(&self.accounts, small_bytes(self.total), now);
        let rank = |number, account: &Account| match account.priority {
            _ if Some(number) == oldest => Rank::Oldest,
            Priority::Long => Rank::Younger(account.seniority),
            _ => Rank::Urgent(Reverse(number)),
        };
        let waiters = self.accounts.iter().filter(|(_, account)| account.demand.is_some());
        let mut waiters = Vec::from_iter(waiters.map(|(&number, it)| (rank(number, it), number)));
        waiters.sort_unstable();

        (self.promised, self.has_waiters) = (0, false);
        let mut revoked = self.accounts.values().map(victims::revoked_bytes).sum();
        // Once a waiter has found no victims, those of its kind behind it would find none.
        let mut exhausted = None;
        for (rank, number) in waiters {
            let account = self.account(number);
            let demand = account.demand.take().expect("it is a waiter");
            let is_large =
                account.priority == Priority::Request && demand.size.total() > SMALL_REQUEST_BYTES;
            let growth = demand.size.total().saturating_sub(account.size.total());
            let shortfall = self.shortfall(number, demand.size, rank == Rank::Oldest);
            if shortfall == 0 {
                self.set_size(number, demand.size);
                let _ = demand.grant.send(());
                continue;
            }
            let (waited, kind) = (now.saturating_duration_since(demand.since), discriminant(&rank));
            if shortfall > revoked && exhausted != Some(kind) {
                let Self { total, stall_timeout, .. } = *self;
                let small_bytes = small_bytes(total);
                let waiter =
                    Waiter { number, oldest, is_large, waited, stall_timeout, small_bytes };
                revoked += victims::revoke(
                    &mut self.accounts,
                    &waiter,
                    shortfall - revoked,
                    &mut self.last_number,
                    now,
                );
                exhausted = (shortfall > revoked && !is_large).then_some(kind);
            }
            let is_coming = shortfall <= revoked;
            let is_refused =
                matches!(rank, Rank::Urgent(_)) && (waited > SHORT_WAIT || is_large && !is_coming);
            if !is_refused {
                self.promised += if is_coming { growth } else { 0 };
                self.account(number).demand = Some(demand);
                self.has_waiters = true;
            }
        }
        self.has_waiters
    }
}
