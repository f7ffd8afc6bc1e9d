//! Which job computes next.
//!
//! Short jobs and long ones each take turns in a queue of their own, and the two queues share the
//! cores' time equally. The jobs that have not begun have one turn between them in the short queue.
//! So a burst of calls begins only as fast as it can be served, and each call that has begun gets
//! enough time to finish while it is short, if it is a small one.

use std::time::Duration;

use super::{JobId, Scheduler};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Queue {
    Short,
    Long,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Core {
    #[default]
    Unwanted,
    /// The lowest number in a queue goes next.
    Wanted(u64),
    /// With the queue that is charged for the time.
    Held(Queue),
}

pub(super) struct Turns {
    free_cores: usize,
    last_number: u64,
    /// The number with which the jobs that have not begun wait in the short queue.
    arrivals_number: u64,
    /// The newest and the oldest arrival begin in turn. So a call that comes after a burst does not
    /// wait for all of it, and no call waits for ever.
    is_newest_next: bool,
    /// The time that each queue has had while the other was waiting too.
    short_time: Duration,
    long_time: Duration,
}

impl Turns {
    pub(super) fn new(cores: usize) -> Self {
        Self {
            free_cores: cores,
            last_number: 0,
            arrivals_number: 0,
            is_newest_next: false,
            short_time: Duration::ZERO,
            long_time: Duration::ZERO,
        }
    }

    fn take_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }
}

impl Scheduler {
    pub(super) fn add_arrival(&mut self, id: JobId) {
        if self.arrivals.is_empty() {
            self.turns.arrivals_number = self.turns.take_number();
        }
        self.arrivals.insert(id);
    }

    pub(super) fn ask_for_core(&mut self, id: JobId) {
        self.job_mut(id).core = Core::Wanted(self.turns.take_number());
    }

    pub(super) fn return_core(&mut self, id: JobId, time_used: Duration) {
        let Core::Held(queue) = std::mem::take(&mut self.job_mut(id).core) else { return };
        match queue {
            Queue::Short => self.turns.short_time += time_used,
            Queue::Long => self.turns.long_time += time_used,
        }
        self.turns.free_cores += 1;
        self.changed.push(id);
    }

    pub(super) fn assign_cores(&mut self) {
        while self.turns.free_cores > 0 {
            let short = self.first_in(Queue::Short);
            let long = self.first_in(Queue::Long).map(|(_, id)| id);
            let is_arrivals_turn = self.can_begin_another()
                && short.is_none_or(|(number, _)| self.turns.arrivals_number < number);
            let is_short_waiting = is_arrivals_turn || short.is_some();

            // A queue saves up no time while it is empty.
            if !is_short_waiting || long.is_none() {
                self.turns.short_time = Duration::ZERO;
                self.turns.long_time = Duration::ZERO;
            }
            let is_long_turn = !is_short_waiting || self.turns.long_time < self.turns.short_time;
            match (long, short) {
                (Some(id), _) if is_long_turn => self.give_core(id, Queue::Long),
                _ if is_arrivals_turn => self.begin_arrival(),
                (_, Some((_, id))) => self.give_core(id, Queue::Short),
                _ => return,
            }
        }
    }

    /// The number and the id of the job that has waited longest in a queue, and lacks only a core.
    fn first_in(&self, queue: Queue) -> Option<(u64, JobId)> {
        let waiting = self.begun.iter().filter_map(|&id| {
            let job = &self.jobs[&id];
            let Core::Wanted(number) = job.core else { return None };
            // Many calls may wait for a table, so its build does not queue behind long searches.
            let is_short = job.is_table || job.is_short(&self.capacity);
            let is_ready = !job.is_waiting() && job.eviction.is_none();
            (is_ready && is_short == (queue == Queue::Short)).then_some((number, id))
        });
        waiting.min()
    }

    /// No job begins while a short one that has begun lacks its thread or its memory.
    fn can_begin_another(&self) -> bool {
        let mut begun = self.begun.iter().map(|id| &self.jobs[id]);
        !self.arrivals.is_empty()
            && !begun.any(|job| job.is_waiting() && job.is_short(&self.capacity))
    }

    fn begin_arrival(&mut self) {
        let next = match self.turns.is_newest_next {
            true => self.arrivals.pop_last(),
            false => self.arrivals.pop_first(),
        };
        self.turns.is_newest_next = !self.turns.is_newest_next;
        self.turns.arrivals_number = self.turns.take_number();
        // Its own number is older than that, so it has its first turn before the next one begins.
        self.begun.extend(next);
        self.allocate();
    }

    fn give_core(&mut self, id: JobId, queue: Queue) {
        self.job_mut(id).core = Core::Held(queue);
        self.turns.free_cores -= 1;
        self.changed.push(id);
    }
}
