//! The rules by which jobs share the cores, the threads and the memory. docs/operations.md states
//! them for operators.
//!
//! This is a state machine with no lock, thread or clock of its own, so a simulation can test it.
//! `allocation.rs` decides who has a thread and memory, and `turns.rs` who computes next.

mod allocation;
#[cfg(test)]
mod simulation;
mod turns;

use std::collections::BTreeSet;
use std::time::Duration;

use foldhash::HashMap;

use turns::{Core, Turns};

/// A job is short until it has been under way for this long.
pub(crate) const SHORT_TIME: Duration = Duration::from_millis(500);

/// A reader that has taken nothing for this long has stalled.
const STALL_TIME: Duration = Duration::from_millis(500);

/// How long a limit on threads is believed. Other processes count towards it, so it can change.
const THREAD_LIMIT_TIME: Duration = Duration::from_secs(10);

/// Jobs are numbered in the order of their arrival.
pub(crate) type JobId = u64;

/// What there is to share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    pub cores: usize,
    /// Threads for any job, and so the most long jobs that are under way at once.
    pub max_searches: usize,
    /// Memory for any job. It is also the most that one job can have.
    pub main_bytes: usize,
    /// Memory for small jobs alone, so that they never wait for a large one.
    pub reserve_bytes: usize,
    /// A job that asks for no more than this is a small one.
    pub small_job_bytes: usize,
    /// The most that the cache may have, of the memory that no job holds.
    pub cache_bytes: usize,
    pub stall_timeout: Duration,
}

/// What a job holds, or asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Claim {
    bytes: usize,
    has_thread: bool,
}

/// What a job has to do because others need what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Eviction {
    /// Stop, and start again later. A shared table is dropped.
    Restart,
    /// End the call, whose unread responses are all that it holds.
    CutOff,
}

/// What the scheduler tells a job. A job that has a core also has all else that it asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grant {
    pub has_core: bool,
    pub eviction: Option<Eviction>,
}

#[derive(Default)]
struct Job {
    /// It has no caller: it builds or keeps a shared table, or helps to build one on another core.
    is_table: bool,
    held: Claim,
    wanted: Claim,
    core: Core,
    eviction: Option<Eviction>,
    /// The time for which it has had its thread and its memory.
    time_under_way: Duration,
    /// For how long a response has waited for the reader to take it.
    time_unread: Option<Duration>,
    /// The shared table that it uses or waits for.
    table: Option<JobId>,
}

impl Job {
    fn is_waiting(&self) -> bool {
        self.held != self.wanted
    }

    fn is_under_way(&self) -> bool {
        self.held.has_thread && !self.is_waiting()
    }

    fn is_unread_for(&self, time: Duration) -> bool {
        self.time_unread.is_some_and(|unread| unread >= time)
    }

    fn is_small(&self, capacity: &Capacity) -> bool {
        !self.is_table && self.wanted.bytes <= capacity.small_job_bytes
    }

    fn is_short(&self, capacity: &Capacity) -> bool {
        self.is_small(capacity) && self.time_under_way < SHORT_TIME
    }
}

/// What the metrics report.
#[derive(Default)]
pub(crate) struct Load {
    pub running: usize,
    pub queued: usize,
    pub bytes: usize,
}

pub(crate) struct Scheduler {
    capacity: Capacity,
    /// How many threads the system allows, once it has refused one.
    thread_limit: Option<usize>,
    time_since_refusal: Duration,
    jobs: HashMap<JobId, Job>,
    last_id: JobId,
    /// The jobs that have not begun. They hold nothing.
    arrivals: BTreeSet<JobId>,
    /// All other jobs, the oldest first.
    begun: Vec<JobId>,
    turns: Turns,
    /// The jobs whose [`Grant`] may have changed.
    changed: Vec<JobId>,
}

impl Scheduler {
    pub(crate) fn new(capacity: Capacity) -> Self {
        Self {
            capacity,
            thread_limit: None,
            time_since_refusal: Duration::ZERO,
            jobs: HashMap::default(),
            last_id: 0,
            arrivals: BTreeSet::new(),
            begun: Vec::new(),
            turns: Turns::new(capacity.cores),
            changed: Vec::new(),
        }
    }

    /// Adds the job of a call, which asks for nothing yet.
    pub(crate) fn add_call(&mut self) -> JobId {
        self.last_id += 1;
        self.jobs.insert(self.last_id, Job::default());
        self.last_id
    }

    /// Adds a job that builds or keeps a shared table. It does not queue behind new calls.
    pub(crate) fn add_table(&mut self) -> JobId {
        let id = self.add_call();
        self.job_mut(id).is_table = true;
        self.begun.push(id);
        id
    }

    pub(crate) fn remove(&mut self, id: JobId) {
        self.return_core(id, Duration::ZERO);
        self.jobs.remove(&id);
        self.arrivals.remove(&id);
        self.begun.retain(|&other| other != id);
        self.schedule();
    }

    /// Asks for a thread, this much memory and a core, with which to start or to start again.
    pub(crate) fn start(&mut self, id: JobId, bytes: usize) {
        self.job_mut(id).wanted = Claim { bytes, has_thread: true };
        if !self.begun.contains(&id) {
            self.add_arrival(id);
        }
        self.ask_for_core(id);
        self.schedule();
    }

    /// Asks for more memory, or returns some. Returns whether the job now has that much.
    pub(crate) fn resize(&mut self, id: JobId, bytes: usize) -> bool {
        let job = self.job_mut(id);
        job.wanted.bytes = bytes;
        job.held.bytes = job.held.bytes.min(bytes);
        self.schedule();
        !self.jobs[&id].is_waiting()
    }

    /// Returns the job's core, if it has one, and queues it for another turn.
    pub(crate) fn yield_core(&mut self, id: JobId, time_used: Duration) {
        self.return_core(id, time_used);
        self.ask_for_core(id);
        self.assign_cores();
    }

    pub(crate) fn release_core(&mut self, id: JobId, time_used: Duration) {
        self.return_core(id, time_used);
        self.assign_cores();
    }

    /// The job has no thread any more, and keeps only `bytes`: its unsent responses, or its table.
    pub(crate) fn stop(&mut self, id: JobId, bytes: usize) {
        self.return_core(id, Duration::ZERO);
        if self.arrivals.remove(&id) {
            self.begun.push(id);
        }
        let job = self.job_mut(id);
        job.wanted = Claim { bytes, has_thread: false };
        job.held = job.wanted;
        job.table = None;
        job.eviction.take_if(|eviction| *eviction == Eviction::Restart);
        self.changed.push(id);
        self.schedule();
    }

    /// The job waits for this table or uses it, until it next stops.
    pub(crate) fn use_table(&mut self, id: JobId, table: JobId) {
        self.job_mut(id).table = Some(table);
        self.schedule();
    }

    pub(crate) fn make_youngest(&mut self, id: JobId) {
        self.move_to_back(id);
        self.schedule();
    }

    /// Lets a job that has only to hand over what it has found go before the long ones.
    pub(crate) fn make_short(&mut self, id: JobId) {
        self.job_mut(id).time_under_way = Duration::ZERO;
    }

    /// Says whether a response waits for the reader, as of now.
    pub(crate) fn set_unread(&mut self, id: JobId, is_unread: bool) {
        self.job_mut(id).time_unread = is_unread.then_some(Duration::ZERO);
    }

    /// The system has refused a thread beyond this many.
    pub(crate) fn limit_threads(&mut self, count: usize) {
        self.thread_limit = Some(count);
        self.time_since_refusal = Duration::ZERO;
        self.schedule();
    }

    /// Lets time pass, which can make a job long or its reader stalled.
    pub(crate) fn tick(&mut self, elapsed: Duration) {
        for job in self.jobs.values_mut() {
            if job.is_under_way() {
                job.time_under_way += elapsed;
            }
            job.time_unread = job.time_unread.map(|unread| unread + elapsed);
        }
        self.time_since_refusal += elapsed;
        if self.time_since_refusal >= THREAD_LIMIT_TIME {
            self.thread_limit = None;
        }
        self.schedule();
    }

    /// The grants that may have changed since the last call.
    pub(crate) fn take_changes(&mut self) -> impl Iterator<Item = (JobId, Grant)> {
        self.changed.drain(..).filter_map(|id| {
            let job = self.jobs.get(&id)?;
            let has_core = matches!(job.core, Core::Held(_));
            Some((id, Grant { has_core, eviction: job.eviction }))
        })
    }

    pub(crate) fn load(&self) -> Load {
        let calls = || self.jobs.values().filter(|job| !job.is_table);
        let waits_for_table = |job: &Job| job.table.is_some() && !job.held.has_thread;
        Load {
            running: calls().filter(|job| job.is_under_way()).count(),
            queued: calls().filter(|job| job.is_waiting() || waits_for_table(job)).count(),
            bytes: self.jobs.values().map(|job| job.held.bytes).sum(),
        }
    }

    pub(crate) fn room_for_cache(&self) -> usize {
        let Capacity { main_bytes, reserve_bytes, cache_bytes, .. } = self.capacity;
        (main_bytes + reserve_bytes).saturating_sub(self.held_bytes(&self.begun)).min(cache_bytes)
    }

    fn schedule(&mut self) {
        self.allocate();
        self.assign_cores();
    }

    fn move_to_back(&mut self, id: JobId) {
        self.begun.retain(|&other| other != id);
        self.begun.push(id);
    }

    fn job_mut(&mut self, id: JobId) -> &mut Job {
        self.jobs.get_mut(&id).expect("a job is used only until it is removed")
    }
}
