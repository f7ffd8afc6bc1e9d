//! How much memory a job asks the scheduler for.

use crate::search::observer::{Limit, Stop};

/// The part of a thread's stack that a job touches, and what a job holds without saying so.
const THREAD_BYTES: usize = 64 << 10;

/// Working memory is asked for in steps of this size, so that few checkpoints need the scheduler.
pub(crate) const STEP: usize = 256 << 10;

#[derive(Default)]
pub(crate) struct MemoryNeeds {
    /// The most that a job can have, even on an idle server.
    job_limit: usize,
    /// The problem, as it was read from the request.
    pub problem_bytes: usize,
    /// What a series has prepared for its queries.
    pub prepared_bytes: usize,
    pub buffer_bytes: usize,
    /// The shared table that the job uses. It is not the job's own, but counts towards its limit.
    pub table_bytes: usize,
    /// The most that the job has needed: in all, and as working memory.
    peak_bytes: usize,
    peak_working_bytes: usize,
    /// What the job takes from its start, once it has been evicted.
    restart_reservation_bytes: usize,
}

impl MemoryNeeds {
    pub(crate) fn new(job_limit: usize) -> Self {
        Self { job_limit, ..Self::default() }
    }

    /// What to ask for so that the job can hold `working_bytes`.
    pub(crate) fn total_for(&mut self, working_bytes: usize) -> Result<usize, Stop> {
        if working_bytes > self.room() {
            return Err(Stop::Limit(Limit::Memory));
        }
        let working_bytes = working_bytes.next_multiple_of(STEP).max(STEP);
        let total = self.fixed_bytes() + working_bytes;
        self.peak_bytes = self.peak_bytes.max(total);
        self.peak_working_bytes = self.peak_working_bytes.max(working_bytes);
        Ok(total.max(self.restart_reservation_bytes).min(self.limit()))
    }

    /// The most working memory that the job can have. It does not depend on other jobs.
    pub(crate) fn room(&self) -> usize {
        self.limit().saturating_sub(self.fixed_bytes())
    }

    /// Makes room for a stream's buffers. However small the budget, most of it is left for the search.
    pub(crate) fn widen_buffers(&mut self, bytes: usize) {
        self.buffer_bytes = self.buffer_bytes.max(bytes.min(self.job_limit / 4));
    }

    /// The next attempt takes twice the working memory that this one reached, so that the work lost
    /// to restarts stays in proportion to the work done. Past half the limit it takes only what it is
    /// known to need, since other jobs must end for it.
    pub(crate) fn reserve_for_restart(&mut self) {
        let doubled = self.peak_bytes + self.peak_working_bytes;
        self.restart_reservation_bytes = doubled.min(self.limit() / 2).max(self.peak_bytes);
    }

    /// The next attempt will not need what the earlier ones did.
    pub(crate) fn forget_peak(&mut self) {
        self.peak_bytes = 0;
        self.peak_working_bytes = 0;
        self.restart_reservation_bytes = 0;
    }

    fn limit(&self) -> usize {
        self.job_limit.saturating_sub(self.table_bytes)
    }

    fn fixed_bytes(&self) -> usize {
        THREAD_BYTES + self.problem_bytes + self.prepared_bytes + self.buffer_bytes
    }
}
