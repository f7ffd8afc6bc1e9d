//! How much memory a job asks its call's lease for, and with what priority.

use std::sync::Arc;

use super::memory::{Budget, CALL_BYTES, Lease, Priority, Size};
use crate::search::observer::{Limit, Stop};

/// The part of a worker's stack that it touches, and what a job holds without saying so.
const THREAD_BYTES: usize = 64 << 10;

/// A lease grows in steps of this size, so that few checkpoints need the budget's lock.
const STEP: usize = 256 << 10;

/// An answer in memory, as a multiple of its size as protobuf. It may be written as JSON.
const ANSWER_FACTOR: usize = 5;

pub struct Allowance {
    pub lease: Arc<Lease>,
    job_limit: usize,
    small_bytes: usize,
    request_bytes: usize,
    buffer_bytes: usize,
    max_buffer_bytes: usize,
    /// Of the shared table that the job uses. It has its own lease, but counts towards the limit.
    table_bytes: usize,
    /// The most working memory that the job has asked for.
    peak: usize,
    /// What an attempt takes from its start.
    floor: usize,
    is_long: bool,
    held: Size,
}

impl Allowance {
    pub fn new(budget: &Budget, lease: Arc<Lease>, buffer_bytes: usize) -> Self {
        let held = lease.size();
        lease.set_priority(Priority::Short);
        // However small the budget, a call must fit in it.
        let max_buffer_bytes = budget.total / 5;
        Self {
            lease,
            job_limit: budget.job_limit(),
            small_bytes: budget.small_bytes(),
            request_bytes: held.pinned,
            buffer_bytes: buffer_bytes.min(max_buffer_bytes),
            max_buffer_bytes,
            table_bytes: 0,
            peak: 0,
            floor: 0,
            is_long: false,
            held,
        }
    }

    /// Makes room for a job that holds `bytes`, or returns the size for which it must wait.
    /// The limit is that of an idle server.
    pub fn try_hold(&mut self, bytes: usize) -> Result<Option<Size>, Stop> {
        let room = self.room();
        if bytes > room {
            return Err(Stop::Limit(Limit::Memory));
        }
        self.peak = self.peak.max(bytes);
        let working = bytes.max(self.floor).next_multiple_of(STEP).min(room);
        let pinned = self.request_bytes + self.buffer_bytes;
        let size = Size { pinned, working: THREAD_BYTES + working };
        if working > self.small_bytes && !self.is_long {
            self.become_long();
        }
        Ok((size != self.held && !self.try_resize(size)).then_some(size))
    }

    /// The most working memory that the job can have.
    pub fn room(&self) -> usize {
        let taken = self.request_bytes + self.buffer_bytes + self.table_bytes + THREAD_BYTES;
        self.job_limit.saturating_sub(taken)
    }

    fn try_resize(&mut self, size: Size) -> bool {
        let is_granted = self.lease.try_resize(size);
        self.held = if is_granted { size } else { self.held };
        is_granted
    }

    fn set_size(&mut self, size: Size) {
        self.lease.set_size(size);
        self.held = size;
    }

    pub fn become_long(&mut self) {
        self.is_long = true;
        self.resume();
    }

    /// The job waits for something else, so any other may take its working memory.
    pub fn pause(&self) {
        self.lease.set_priority(Priority::Queued);
    }

    pub fn resume(&self) {
        self.lease.set_priority(if self.is_long { Priority::Long } else { Priority::Short });
    }

    pub fn use_table(&mut self, bytes: usize) {
        if std::mem::replace(&mut self.table_bytes, bytes) == 0 {
            self.lease.note_use_of_tables();
        }
    }

    /// The job has stopped, to start again. If memory was the cause, it then takes twice what it
    /// had reached, so that the work lost to restarts stays in proportion to the work done. Past
    /// half the limit it takes only what it is known to need, since others must end for it.
    pub fn release_working(&mut self) {
        if self.lease.revoked.borrow().is_some() {
            self.floor = (2 * self.peak).min(self.room() / 2).max(self.peak);
        }
        self.pause();
        self.set_size(Size::pinned(self.lease.size().pinned));
    }

    /// For a stream whose messages turn out larger than was known. It is asked for at the next checkpoint.
    pub fn widen_buffers(&mut self, bytes: usize) {
        self.buffer_bytes = self.buffer_bytes.max(bytes.min(self.max_buffer_bytes));
    }

    /// The reader has caught up, and this is all that the transport still keeps.
    pub fn shrink_buffers(&mut self, bytes: usize) {
        self.set_size(Size::pinned(self.held.pinned.min(self.request_bytes + bytes)));
    }

    /// The next attempt will not need what the earlier ones did.
    pub fn forget_floor(&mut self) {
        (self.floor, self.peak) = (0, 0);
    }

    /// Trades the working memory for an answer of this encoded size. The answer exists already and
    /// nothing covers it, so it cannot wait for room: the job starts again, with room for it.
    /// One that `must_keep` it goes over the budget instead, and others wait.
    pub fn keep_answer(&mut self, encoded_bytes: usize, must_keep: bool) -> Result<(), Stop> {
        let bytes = self.room().min(ANSWER_FACTOR * encoded_bytes);
        let size = Size::pinned(self.held.pinned + bytes);
        if bytes > self.small_bytes {
            self.become_long();
        }
        if must_keep || bytes <= THREAD_BYTES {
            self.set_size(size);
        } else if !self.try_resize(size) {
            self.floor = self.floor.max(bytes);
            return Err(Stop::Preempted);
        }
        Ok(())
    }

    /// The job is over, and only its responses are left.
    pub fn release_request(&mut self) {
        self.lease.set_priority(Priority::Request);
        self.set_size(Size::pinned(self.held.pinned - self.request_bytes + CALL_BYTES));
    }
}
