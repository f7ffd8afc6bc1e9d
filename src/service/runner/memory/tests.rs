//! The order in which leases wait and give way. Each test takes the part of the budget's own task.

use std::time::{Duration, Instant};

use tokio::sync::{oneshot, watch};

use super::account::Priority::{self, Cache, Long, Queued, Request, Short};
use super::account::{Demand, Size};
use super::ledger::Ledger;
use crate::search::observer::Stop;

const MIB: usize = 1 << 20;
const MINUTE: Duration = Duration::from_secs(60);

/// Long jobs have 56 MiB of it, the oldest 60.
fn ledger(holders: &[(Priority, Size)]) -> Ledger {
    let mut ledger = Ledger::new(64 * MIB, MINUTE);
    for &(priority, size) in holders {
        let number = ledger.open(watch::channel(None).0);
        ledger.account(number).priority = priority;
        ledger.set_size(number, size);
    }
    ledger
}

fn working(mebibytes: usize) -> Size {
    Size { pinned: 0, working: mebibytes * MIB }
}

fn pinned(mebibytes: usize) -> Size {
    Size::pinned(mebibytes * MIB)
}

fn ask(ledger: &mut Ledger, number: u64, size: Size) -> oneshot::Receiver<()> {
    let (grant, granted) = oneshot::channel();
    ledger.account(number).demand = Some(Demand { size, since: Instant::now(), grant });
    ledger.settle(Instant::now());
    granted
}

fn revoked(ledger: &mut Ledger, number: u64) -> Option<Stop> {
    *ledger.account(number).revoke.borrow()
}

#[test]
fn an_older_job_takes_from_the_youngest_and_nobody_takes_it_first() {
    let ledger = &mut ledger(&[(Long, working(18)); 3]);
    let mut granted = ask(ledger, 1, working(30));
    assert_eq!([2, 3].map(|it| revoked(ledger, it)), [None, Some(Stop::Preempted)]);
    ledger.set_size(3, working(0));
    assert!(!ledger.try_resize(2, working(30)));
    ledger.settle(Instant::now());
    assert_eq!((granted.try_recv(), revoked(ledger, 3)), (Ok(()), None));
}

#[test]
fn a_younger_job_waits_however_long_and_takes_nothing_in_vain() {
    let ledger = &mut ledger(&[(Long, working(40)), (Long, working(0)), (Long, working(5))]);
    let mut granted = ask(ledger, 2, working(30));
    assert!(ledger.settle(Instant::now() + MINUTE));
    assert_eq!([1, 3].map(|it| revoked(ledger, it)), [None, None]);
    ledger.close(1);
    assert!(!ledger.settle(Instant::now()));
    assert_eq!(granted.try_recv(), Ok(()));
}

#[test]
fn an_old_job_that_holds_little_does_not_keep_the_next_from_its_limit() {
    let ledger = &mut ledger(&[(Long, working(1)), (Long, working(0))]);
    assert_eq!(ask(ledger, 2, working(56)).try_recv(), Ok(()));
}

#[test]
fn a_short_job_takes_from_earlier_short_ones_before_long_ones_and_never_from_the_oldest() {
    let holders = [(Long, 40), (Long, 23), (Short, 1), (Short, 0), (Short, 0)];
    let ledger = &mut ledger(&holders.map(|(priority, size)| (priority, working(size))));
    let _first = ask(ledger, 4, working(1));
    assert_eq!([2, 3].map(|it| revoked(ledger, it)), [None, Some(Stop::Preempted)]);
    let _second = ask(ledger, 5, working(1));
    assert_eq!([1, 2].map(|it| revoked(ledger, it)), [None, Some(Stop::Preempted)]);
}

#[test]
fn a_table_is_evicted_only_for_a_job_that_does_not_use_it() {
    for uses_tables in [true, false] {
        let ledger = &mut ledger(&[(Cache, working(40)), (Long, working(0))]);
        ledger.account(2).uses_tables = uses_tables;
        let _waiting = ask(ledger, 2, working(30));
        assert_eq!(revoked(ledger, 1).is_none(), uses_tables);
    }
}

#[test]
fn an_unread_answer_is_dropped_only_after_a_while() {
    let ledger = &mut ledger(&[(Request, pinned(40)), (Long, working(0))]);
    ledger.account(1).stalled_since = Some(Instant::now());
    let _waiting = ask(ledger, 2, working(30));
    assert_eq!(revoked(ledger, 1), None);
    ledger.settle(Instant::now() + MINUTE);
    assert_eq!(revoked(ledger, 1), Some(Stop::ServerFull));
}

#[test]
fn waiting_calls_cannot_shut_out_the_oldest_job_for_good() {
    let ledger = &mut ledger(&[(Long, working(0)), (Queued, pinned(10)), (Queued, pinned(10))]);
    let _waiting = ask(ledger, 1, working(45));
    assert_eq!(revoked(ledger, 3), None);
    ledger.settle(Instant::now() + MINUTE);
    assert_eq!([2, 3].map(|it| revoked(ledger, it)), [None, Some(Stop::ServerFull)]);
}

#[test]
fn a_large_request_that_can_take_nothing_is_refused_at_once() {
    let ledger = &mut ledger(&[(Long, working(50)), (Request, pinned(0))]);
    assert_eq!(ask(ledger, 2, pinned(10)).try_recv(), Err(oneshot::error::TryRecvError::Closed));
}

#[test]
fn a_job_that_gives_way_while_it_is_stalled_goes_to_the_back() {
    let ledger = &mut ledger(&[(Long, working(40)), (Long, working(0))]);
    ledger.account(1).stalled_since = Instant::now().checked_sub(Duration::from_secs(1));
    let _granted = ask(ledger, 2, working(30));
    ledger.set_size(1, working(0));
    ledger.account(1).stalled_since = None;
    ledger.settle(Instant::now());
    let _waiting = ask(ledger, 1, working(40));
    assert_eq!((ledger.account(2).size, revoked(ledger, 2)), (working(30), None));
}

#[test]
fn a_table_is_evicted_with_its_users_and_only_for_an_older_job() {
    for (user, waiter, expected) in [(2, 3, None), (3, 2, Some(Stop::Preempted))] {
        let ledger = &mut ledger(&[(Cache, working(40)), (Long, working(1)), (Long, working(1))]);
        ledger.account(user).uses_tables = true;
        let _waiting = ask(ledger, waiter, working(30));
        assert_eq!([1, user].map(|it| revoked(ledger, it)), [expected; 2]);
    }
}
