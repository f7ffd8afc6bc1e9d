//! One memory budget for the whole server.
//!
//! Whoever wants more memory asks first. When there is none, an idle cache is evicted. Then a much
//! larger search is told to end and give its memory back; if there is no such search, the one that asked is refused.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use tokio::sync::{Notify, watch};

/// A lease above this may not use the last eighth of the budget, so that small ones rarely wait.
const SMALL: usize = 2 << 20;

pub struct Budget {
    total: usize,
    ledger: Mutex<Ledger>,
    released: Notify,
    cache: OnceLock<Weak<dyn Cache>>,
}

pub trait Cache: Send + Sync {
    /// Drops its lease if nobody is using it, and returns whether it did.
    fn evict(&self) -> bool;
}

#[derive(Default)]
struct Ledger {
    used: usize,
    last_number: u64,
    /// The leases that can be recalled, and their sizes.
    searches: HashMap<u64, (usize, watch::Sender<bool>)>,
}

enum Answer {
    Granted,
    /// Memory has been recalled, and is on its way.
    Later,
    Refused,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Exhausted;

/// A share of the budget, returned when dropped.
pub struct Lease {
    budget: Arc<Budget>,
    number: u64,
    bytes: usize,
    is_urgent: bool,
}

impl Budget {
    pub fn new(total: usize) -> Arc<Self> {
        Arc::new(Self {
            total,
            ledger: Mutex::default(),
            released: Notify::new(),
            cache: OnceLock::new(),
        })
    }

    pub fn set_cache(&self, cache: Weak<dyn Cache>) {
        self.cache.get_or_init(|| cache);
    }

    /// An empty lease for what many calls share. Any large search gives way to it.
    pub fn urgent_lease(self: &Arc<Self>) -> Lease {
        Lease { budget: self.clone(), number: 0, bytes: 0, is_urgent: true }
    }

    /// An empty lease for what cannot be given back early.
    pub fn lease(self: &Arc<Self>) -> Lease {
        Lease { budget: self.clone(), number: 0, bytes: 0, is_urgent: false }
    }

    /// An empty lease for a search, with a flag that is set when the search must end.
    pub fn recallable_lease(self: &Arc<Self>) -> (Lease, watch::Receiver<bool>) {
        let (recall, recalled) = watch::channel(false);
        let mut ledger = self.ledger.lock().unwrap();
        ledger.last_number += 1;
        let number = ledger.last_number;
        ledger.searches.insert(number, (0, recall));
        (Lease { budget: self.clone(), number, bytes: 0, is_urgent: false }, recalled)
    }
}

impl Lease {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Waits only for memory that has been recalled.
    pub async fn resize(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.ask_until(bytes, |answer| match answer {
            Answer::Granted => Some(Ok(())),
            Answer::Later => None,
            Answer::Refused => Some(Err(Exhausted)),
        })
        .await
    }

    /// Waits for as long as it takes.
    pub async fn resize_eventually(&mut self, bytes: usize) {
        self.ask_until(bytes, |answer| matches!(answer, Answer::Granted).then_some(())).await;
    }

    pub fn try_resize(&mut self, bytes: usize) -> bool {
        matches!(self.ask(bytes), Answer::Granted)
    }

    async fn ask_until<T>(&mut self, bytes: usize, settle: impl Fn(Answer) -> Option<T>) -> T {
        let budget = self.budget.clone();
        loop {
            let released = budget.released.notified();
            if let Some(outcome) = settle(self.ask(bytes)) {
                return outcome;
            }
            released.await;
        }
    }

    fn ask(&mut self, bytes: usize) -> Answer {
        let budget = self.budget.clone();
        let ceiling = if bytes > SMALL { budget.total - budget.total / 8 } else { budget.total };
        let evict = || budget.cache.get().and_then(Weak::upgrade).is_some_and(|it| it.evict());
        if bytes > ceiling {
            return Answer::Refused;
        }
        if self.take(bytes, ceiling) || (evict() && self.take(bytes, ceiling)) {
            return Answer::Granted;
        }
        // Among searches of like size the one that asked ends, or they would end each other.
        let least = if self.is_urgent { 4 * SMALL } else { 2 * bytes };
        let ledger = budget.ledger.lock().unwrap();
        match ledger.searches.values().max_by_key(|(held, _)| held) {
            // Some may have been returned since it was asked for.
            _ if ledger.used - self.bytes + bytes <= ceiling => {
                budget.released.notify_waiters();
                Answer::Later
            }
            Some((held, recall)) if *held > least => {
                recall.send_replace(true);
                Answer::Later
            }
            _ => Answer::Refused,
        }
    }

    /// Returns whether there was room below `ceiling`.
    fn take(&mut self, bytes: usize, ceiling: usize) -> bool {
        let Budget { ledger, released, .. } = &*self.budget;
        let mut ledger = ledger.lock().unwrap();
        let used = ledger.used - self.bytes + bytes;
        if bytes > self.bytes && used > ceiling {
            return false;
        }
        ledger.used = used;
        let shrinks = bytes < self.bytes;
        if let Some((held, recall)) = ledger.searches.get_mut(&self.number) {
            *held = bytes;
            // Whoever still lacks memory recalls it again.
            recall.send_if_modified(|recalled| shrinks && std::mem::take(recalled));
        }
        if shrinks {
            released.notify_waiters();
        }
        self.bytes = bytes;
        true
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.ask(0);
        self.budget.ledger.lock().unwrap().searches.remove(&self.number);
    }
}

#[cfg(test)]
mod tests {
    use super::{Budget, Exhausted};

    const MIB: usize = 1 << 20;

    #[tokio::test]
    async fn a_large_search_leaves_room_for_small_ones() {
        let budget = Budget::new(80 * MIB);
        let (mut large, recalled) = budget.recallable_lease();
        assert_eq!(large.resize(71 * MIB).await, Err(Exhausted));
        assert_eq!(large.resize(70 * MIB).await, Ok(()));
        assert!(budget.lease().try_resize(MIB));
        assert!(!*recalled.borrow());
    }

    #[tokio::test]
    async fn a_much_larger_search_gives_way() {
        let budget = Budget::new(80 * MIB);
        let (mut large, mut recalled) = budget.recallable_lease();
        large.resize(65 * MIB).await.unwrap();
        assert_eq!(budget.lease().resize(40 * MIB).await, Err(Exhausted));
        assert!(!*recalled.borrow());
        tokio::spawn(async move {
            recalled.wait_for(|&recalled| recalled).await.unwrap();
            drop(large);
        });
        assert_eq!(budget.lease().resize(10 * MIB).await, Ok(()));
    }
}
