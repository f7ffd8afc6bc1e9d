//! The scheduler behind a lock, and each job's handle on it.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::scheduler::{Capacity, Eviction, Grant, JobId, Scheduler};
use crate::solve::cache::Cache;

pub(crate) struct SharedScheduler(Mutex<State>);

struct State {
    scheduler: Scheduler,
    subscribers: HashMap<JobId, Subscriber>,
    /// It is shrunk as soon as a job is granted its memory.
    cache: Cache,
}

/// How a job learns of the scheduler's decisions.
struct Subscriber {
    grants: watch::Sender<Grant>,
    /// Drops the transport's task for the job's call.
    reset: Option<CancellationToken>,
}

impl SharedScheduler {
    pub(crate) fn new(capacity: Capacity, cache: Cache) -> Arc<Self> {
        let scheduler = Scheduler::new(capacity);
        drop(cache.set_room(scheduler.room_for_cache()));
        let state = State { scheduler, subscribers: HashMap::default(), cache };
        Arc::new(Self(Mutex::new(state)))
    }

    /// Applies `change`, and tells the jobs what follows from it.
    pub(crate) fn update<T>(&self, change: impl FnOnce(&mut Scheduler) -> T) -> T {
        let mut state = self.0.lock().unwrap();
        let State { scheduler, subscribers, cache } = &mut *state;
        let outcome = change(scheduler);
        let evicted = cache.set_room(scheduler.room_for_cache());
        for (id, grant) in scheduler.take_changes() {
            let Subscriber { grants, reset } = &subscribers[&id];
            grants.send_if_modified(|last| std::mem::replace(last, grant) != grant);
            if let (Some(Eviction::CutOff), Some(reset)) = (grant.eviction, reset) {
                reset.cancel();
            }
        }
        drop(state);
        drop(evicted);
        outcome
    }

    pub(crate) fn ticket_for_call(self: &Arc<Self>, reset: Option<CancellationToken>) -> Ticket {
        self.ticket(Scheduler::add_call, reset)
    }

    pub(crate) fn ticket_for_table(self: &Arc<Self>) -> Ticket {
        self.ticket(Scheduler::add_table, None)
    }

    fn ticket(
        self: &Arc<Self>,
        add: fn(&mut Scheduler) -> JobId,
        reset: Option<CancellationToken>,
    ) -> Ticket {
        let (sender, grants) = watch::channel(Grant::default());
        let mut state = self.0.lock().unwrap();
        let id = add(&mut state.scheduler);
        state.subscribers.insert(id, Subscriber { grants: sender, reset });
        Ticket { scheduler: self.clone(), id, grants }
    }
}

/// A job's place in the scheduler. Dropping it frees all that the job holds.
pub(crate) struct Ticket {
    scheduler: Arc<SharedScheduler>,
    pub id: JobId,
    grants: watch::Receiver<Grant>,
}

impl Ticket {
    /// Calls one of the scheduler's methods for this job.
    pub(crate) fn update<T>(&self, change: impl FnOnce(&mut Scheduler, JobId) -> T) -> T {
        self.scheduler.update(|scheduler| change(scheduler, self.id))
    }

    pub(crate) fn eviction(&self) -> Option<Eviction> {
        self.grants.borrow().eviction
    }

    /// Completes when the job has a core, and with it all else that it has asked for.
    pub(crate) fn turn(&self) -> impl Future<Output = ()> + use<> {
        self.until(|grant| grant.has_core)
    }

    pub(crate) fn evicted(&self) -> impl Future<Output = ()> + use<> {
        self.until(|grant| grant.eviction.is_some())
    }

    fn until(&self, condition: fn(&Grant) -> bool) -> impl Future<Output = ()> + use<> {
        let mut grants = self.grants.clone();
        async move { drop(grants.wait_for(condition).await) }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.update(Scheduler::remove);
        self.scheduler.0.lock().unwrap().subscribers.remove(&self.id);
    }
}
