//! Whose memory is revoked when a waiter needs it. A job that must start again loses only time,
//! so every such job goes before a call that must end.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::account::{Account, Priority, Size};
use crate::search::observer::Stop;

/// A job whose caller has kept it waiting this long has no priority.
const SHORT_STALL: Duration = Duration::from_millis(500);
/// A call that is stalled this long ends for any waiter, and not only for a short one.
const LONG_STALL: Duration = Duration::from_secs(10);
/// After this long, the oldest job takes it that the calls behind it have pinned what it needs.
const DEADLOCK_WAIT: Duration = Duration::from_secs(10);

pub struct Waiter {
    pub number: u64,
    /// The number of the oldest job.
    pub oldest: Option<u64>,
    /// A large request.
    pub is_large: bool,
    pub waited: Duration,
    pub stall_timeout: Duration,
    /// A job that holds less has little to give, though it may have much work to lose.
    pub small_bytes: usize,
}

/// In the order in which they give way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Victim {
    PausedJob,
    EarlierShortJob,
    LongJob,
    SmallJob,
    ShortJob,
    SharedTable,
    StalledCall,
    WaitingCall,
}

/// The oldest long job that holds much, or waits. One that only computes may do so for minutes,
/// and must not stand in the way meanwhile.
pub fn oldest(accounts: &BTreeMap<u64, Account>, small_bytes: usize, now: Instant) -> Option<u64> {
    let competes =
        |it: &Account| it.demand.is_some() || it.size.total() > small_bytes || holds_table(it);
    let long = accounts.iter().filter(|(_, it)| it.priority == Priority::Long);
    let active = long.filter(|(_, it)| competes(it) && !is_paused(it, now));
    active.min_by_key(|(_, it)| it.seniority).map(|(&number, _)| number)
}

/// Revokes at least `needed` bytes, or none. Returns how many. New seniorities follow `last_number`.
pub fn revoke(
    accounts: &mut BTreeMap<u64, Account>,
    waiter: &Waiter,
    needed: usize,
    last_number: &mut u64,
    now: Instant,
) -> usize {
    let mut victims = waiter.candidates(accounts, now);
    let mut freed = 0;
    let Some(last) = victims.iter().position(|&(_, _, bytes)| {
        freed += bytes;
        freed >= needed
    }) else {
        return 0;
    };
    victims.truncate(last + 1);
    // The later victims may free enough to spare earlier ones.
    for (kind, number, bytes) in victims.into_iter().rev() {
        if freed - bytes >= needed {
            freed -= bytes;
            continue;
        }
        let holder = accounts.get_mut(&number).expect("it is a candidate");
        match kind {
            Victim::StalledCall | Victim::WaitingCall => {
                holder.revoke.send_replace(Some(Stop::ServerFull));
                reset_if_stuck(holder, now);
            }
            // Otherwise a slow reader's job would take its memory back, and stall again.
            Victim::PausedJob => {
                *last_number += 1;
                holder.seniority = *last_number;
                preempt(holder);
            }
            Victim::SharedTable => {
                preempt(holder);
                accounts.values().filter(|it| holds_table(it)).for_each(preempt);
            }
            _ => preempt(holder),
        }
    }
    freed
}

fn preempt(account: &Account) {
    account.revoke.send_modify(|stop| _ = stop.get_or_insert(Stop::Preempted));
}

impl Waiter {
    /// With their numbers and what each would free, in the order in which they give way.
    fn candidates(
        &self,
        accounts: &BTreeMap<u64, Account>,
        now: Instant,
    ) -> Vec<(Victim, u64, usize)> {
        let own = &accounts[&self.number];
        let is_oldest = self.oldest == Some(self.number);
        let is_urgent = own.priority != Priority::Long;
        let may_evict =
            !own.uses_tables && (is_oldest || is_urgent && !accounts.values().any(holds_table));
        let preemptible = |number: u64, holder: &Account| match holder.priority {
            _ if is_paused(holder, now) => Some(Victim::PausedJob),
            Priority::Short if is_urgent => {
                (number < self.number).then_some(Victim::EarlierShortJob)
            }
            Priority::Short => is_oldest.then_some(Victim::ShortJob),
            Priority::Long if self.oldest == Some(number) => None,
            Priority::Long if !is_urgent && holder.seniority <= own.seniority => None,
            Priority::Long if holder.size.working > self.small_bytes => Some(Victim::LongJob),
            Priority::Long => Some(Victim::SmallJob),
            Priority::Cache => may_evict.then_some(Victim::SharedTable),
            Priority::Request | Priority::Queued => None,
        };
        let max_stall = match is_urgent && !self.is_large {
            true => SHORT_STALL,
            false => LONG_STALL.min(self.stall_timeout),
        };
        let expendable = |holder: &Account| {
            let is_waiting = holder.priority == Priority::Queued
                || holder.priority == Priority::Long && holder.demand.is_some();
            if is_stalled_for(holder, max_stall, now) && (is_oldest || is_urgent) {
                return Some(Victim::StalledCall);
            }
            (is_waiting && is_oldest && self.waited > DEADLOCK_WAIT).then_some(Victim::WaitingCall)
        };

        let mut candidates = Vec::new();
        for (&number, holder) in accounts.iter().filter(|it| *it.0 != self.number) {
            let (revoked, Size { pinned, working }) = (*holder.revoke.borrow(), holder.size);
            if revoked.is_none() && working > 0 {
                candidates.extend(preemptible(number, holder).map(|kind| (kind, number, working)));
            }
            if revoked != Some(Stop::ServerFull) && pinned > 0 {
                candidates.extend(expendable(holder).map(|kind| (kind, number, pinned)));
            }
        }
        candidates.sort_unstable_by_key(|&(kind, number, _)| match kind {
            Victim::EarlierShortJob | Victim::ShortJob | Victim::StalledCall => (kind, number),
            _ => (kind, u64::MAX - accounts[&number].seniority),
        });
        candidates
    }
}

/// Such a job keeps the table in memory, even once it is evicted.
fn holds_table(account: &Account) -> bool {
    account.uses_tables && account.size.working > 0
}

fn is_paused(account: &Account, now: Instant) -> bool {
    account.priority == Priority::Queued || is_stalled_for(account, SHORT_STALL, now)
}

fn is_stalled_for(account: &Account, time: Duration, now: Instant) -> bool {
    account.stalled_since.is_some_and(|since| now.saturating_duration_since(since) >= time)
}

/// What the account has been told to free.
pub fn revoked_bytes(account: &Account) -> usize {
    match *account.revoke.borrow() {
        Some(Stop::ServerFull) => account.size.total(),
        Some(_) => account.size.working,
        None => 0,
    }
}

/// A call whose reader takes nothing cannot end with a status.
pub fn reset_if_stuck(account: &Account, now: Instant) {
    if let Some(reset) = &account.reset
        && *account.revoke.borrow() == Some(Stop::ServerFull)
        && is_stalled_for(account, SHORT_STALL, now)
    {
        reset.cancel();
    }
}
