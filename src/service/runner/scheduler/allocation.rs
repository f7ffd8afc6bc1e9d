//! Which jobs have a thread and their memory.
//!
//! The jobs are served in order, the oldest first. One that does not fit in what the older ones leave
//! waits, and gives up what it holds if even that does not fit. This is the wound-wait rule of
//! databases. The oldest job always gets what it would get on an idle server, so there is no deadlock.

use super::{Capacity, Eviction, Job, JobId, STALL_TIME, Scheduler};

/// The threads that are kept for short jobs, beside those of `--max-searches`.
pub(super) const SHORT_THREADS: usize = 64;

/// A job's place in the order of service.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// A build cannot be stopped.
    TableBeingBuilt,
    /// A job that gives way loses only time, but a call whose responses give way is lost.
    SmallResponses,
    /// By the job's position among those that have begun.
    Age(usize),
    UnusedTable,
    Stalled(usize),
}

/// Memory that is still to be given out.
struct Pool(usize);

impl Pool {
    fn take(&mut self, bytes: usize) -> bool {
        let fits = bytes <= self.0;
        if fits {
            self.0 -= bytes;
        }
        fits
    }
}

impl Scheduler {
    pub(super) fn allocate(&mut self) {
        let (with_threads, mut unfit) = self.share_threads(self.in_order_of_service());
        let (in_reserve, others) = self.share_reserve(with_threads);
        let mut main = Pool(self.capacity.main_bytes);
        let mut in_main = Vec::new();
        for id in others {
            let job = &self.jobs[&id];
            if main.take(job.wanted.bytes) {
                in_main.push(id);
            } else if !main.take(job.held.bytes) {
                unfit.push(id);
            }
        }
        unfit.into_iter().for_each(|id| self.evict(id));
        self.evict_users_of_evicted_tables();
        self.grant(&in_reserve, &in_main);
    }

    /// Leaves out the jobs that have been evicted, and have yet to let go.
    fn in_order_of_service(&self) -> Vec<JobId> {
        let jobs = self.begun.iter().enumerate().map(|(age, id)| (age, *id, &self.jobs[id]));
        let mut ranked = Vec::with_capacity(self.begun.len());
        for (age, id, job) in jobs.clone().filter(|(_, _, job)| job.eviction.is_none()) {
            let rank = match (job.is_table, job.held.has_thread) {
                (false, _) => self.rank_of_call(job, age),
                (true, true) => Rank::TableBeingBuilt,
                // A table goes just before the oldest job that needs it.
                (true, false) => jobs
                    .clone()
                    .filter(|(_, _, user)| user.table == Some(id))
                    .map(|(age, _, user)| self.rank_of_call(user, age))
                    .fold(Rank::UnusedTable, Rank::min),
            };
            ranked.push((rank, !job.is_table, id));
        }
        ranked.sort();
        ranked.into_iter().map(|(_, _, id)| id).collect()
    }

    fn rank_of_call(&self, job: &Job, age: usize) -> Rank {
        let is_running = job.held.has_thread;
        if job.is_unread_for(if is_running { STALL_TIME } else { self.capacity.stall_timeout }) {
            Rank::Stalled(age)
        } else if !is_running && job.held.bytes > 0 && job.is_small(&self.capacity) {
            Rank::SmallResponses
        } else {
            Rank::Age(age)
        }
    }

    /// The threads that are kept for short jobs, and those for any job.
    fn thread_shares(&self) -> (usize, usize) {
        let limit = self.thread_limit.unwrap_or(usize::MAX);
        let short = (limit / 4).clamp(1, SHORT_THREADS);
        (short, self.capacity.max_searches.min(limit - short))
    }

    /// Returns the jobs that can have a thread or need none, and then the others.
    fn share_threads(&self, jobs: Vec<JobId>) -> (Vec<JobId>, Vec<JobId>) {
        let (for_short_jobs, for_any_job) = self.thread_shares();
        let (mut for_short_jobs, mut for_any_job) = (Pool(for_short_jobs), Pool(for_any_job));
        jobs.into_iter().partition(|id| {
            let job = &self.jobs[id];
            let threads = job.wanted.has_thread.into();
            job.is_short(&self.capacity) && for_short_jobs.take(threads)
                || for_any_job.take(threads)
        })
    }

    /// Returns the jobs that fit in the reserve, and then the others, still in order.
    fn share_reserve(&self, jobs: Vec<JobId>) -> (Vec<JobId>, Vec<JobId>) {
        let mut small = Vec::from_iter(jobs.iter().map(|id| &self.jobs[id]).enumerate());
        small.retain(|(_, job)| job.is_small(&self.capacity));
        // Short jobs go first, then unsent responses, then long jobs.
        small.sort_by_key(|(_, job)| (!job.is_short(&self.capacity), job.wanted.has_thread));

        let mut reserve = Pool(self.capacity.reserve_bytes);
        let mut others = Vec::from_iter(jobs.iter().copied().map(Some));
        let mut fitting = Vec::new();
        for (position, job) in small {
            if reserve.take(job.wanted.bytes) {
                fitting.extend(others[position].take());
            }
        }
        (fitting, others.into_iter().flatten().collect())
    }

    fn evict(&mut self, id: JobId) {
        let capacity = self.capacity;
        let job = self.job_mut(id);
        // Small responses lack room only in a flood of them, which would keep short jobs out.
        let patience = if job.is_small(&capacity) { STALL_TIME } else { capacity.stall_timeout };
        job.eviction = match (job.held.has_thread, job.held.bytes > 0) {
            (true, _) => Some(Eviction::Restart),
            (false, true) if job.is_table => Some(Eviction::Restart),
            (false, true) if job.is_unread_for(patience) => Some(Eviction::CutOff),
            // It holds nothing, or only responses that are being read.
            (false, _) => return,
        };
        // Otherwise a slow reader's job would take its memory back, only to stall again.
        if job.is_unread_for(STALL_TIME) {
            self.move_to_back(id);
        }
        self.changed.push(id);
    }

    /// A table's memory is free only once every job has let go of it.
    fn evict_users_of_evicted_tables(&mut self) {
        let is_evicted =
            |table| self.jobs.get(&table).is_some_and(|table| table.eviction.is_some());
        let users = self.begun.iter().copied().filter(|id| {
            let job = &self.jobs[id];
            job.held.has_thread && job.eviction.is_none() && job.table.is_some_and(is_evicted)
        });
        Vec::from_iter(users).into_iter().for_each(|id| self.evict(id));
    }

    /// Gives the jobs what they wait for, as far as those that were evicted have freed it.
    fn grant(&mut self, in_reserve: &[JobId], in_main: &[JobId]) {
        let Capacity { main_bytes, reserve_bytes, .. } = self.capacity;
        let (for_short_jobs, for_any_job) = self.thread_shares();
        let held_threads = self.begun.iter().filter(|id| self.jobs[id].held.has_thread).count();
        let mut free_threads = (for_short_jobs + for_any_job).saturating_sub(held_threads);
        let mut free_bytes =
            (main_bytes + reserve_bytes).saturating_sub(self.held_bytes(&self.begun));
        for &id in in_reserve {
            self.job_mut(id).grant_from(&mut free_threads, &mut free_bytes);
        }

        // Whatever has yet to be freed is counted here, so that it never crowds the reserve.
        let outside_reserve = self.held_bytes(&self.begun) - self.held_bytes(in_reserve);
        free_bytes = free_bytes.min(main_bytes.saturating_sub(outside_reserve));
        for &id in in_main {
            self.job_mut(id).grant_from(&mut free_threads, &mut free_bytes);
        }
    }

    pub(super) fn held_bytes(&self, jobs: &[JobId]) -> usize {
        jobs.iter().map(|id| self.jobs[id].held.bytes).sum()
    }
}

impl Job {
    /// Takes what the job waits for, if that much is free. If not, what is free is kept for it.
    fn grant_from(&mut self, free_threads: &mut usize, free_bytes: &mut usize) {
        let more_threads = usize::from(self.wanted.has_thread && !self.held.has_thread);
        let more_bytes = self.wanted.bytes.saturating_sub(self.held.bytes);
        if more_threads <= *free_threads && more_bytes <= *free_bytes {
            self.held = self.wanted;
        }
        *free_threads = free_threads.saturating_sub(more_threads);
        *free_bytes = free_bytes.saturating_sub(more_bytes);
    }
}
