//! What a request asks the runner to do, once it has been read and checked.

use std::time::{Duration, Instant};

use prost::Message;
use serde::Serialize;

use super::DEFAULT_TIME;
use super::interrupts::Interrupt;
use super::worker::Worker;
use crate::proto::{Outcome, Started};
use crate::search::observer::Stop;
use crate::service::failure::Failure;
use crate::solve::host::Host;

/// A response in memory beside its encoded form, which may be JSON, as a multiple of its size as protobuf.
const RESPONSE_FACTOR: usize = 5;

pub(crate) struct Task {
    /// A few words on the problem for the log, with none of the caller's text.
    pub summary: Option<String>,
    /// The time limit of each search.
    pub max_time: Duration,
    /// True if the work answers with what it has found when the caller's deadline is near.
    pub answers_at_deadline: bool,
    /// The memory in what was read from the request.
    pub problem_bytes: usize,
    /// The memory in the buffers of its stream.
    pub buffer_bytes: usize,
    /// The first response of Solve.
    pub started: Option<Started>,
    pub work: Work,
}

pub(crate) enum Work {
    /// The response took microseconds, so handing it to a thread would have taken longer.
    Done { encoded: Vec<u8>, outcome: Option<Outcome> },
    /// It may be stopped and run again, so it must be deterministic.
    Job(Box<JobFunction>),
}

type JobFunction = dyn FnMut(&mut Worker) -> Result<(), Failure> + Send;

impl Task {
    pub(crate) fn new(summary: Option<String>, work: Work) -> Self {
        Self {
            summary,
            max_time: DEFAULT_TIME,
            answers_at_deadline: false,
            problem_bytes: 0,
            buffer_bytes: 0,
            started: None,
            work,
        }
    }

    /// A task whose job puts its responses in the worker's outbox.
    pub(crate) fn stream(
        summary: String,
        job: impl FnMut(&mut Worker) -> Result<(), Failure> + Send + 'static,
    ) -> Self {
        Self::new(Some(summary), Work::Job(Box::new(job)))
    }

    /// A task whose job returns its one response.
    pub(crate) fn unary<Response: Message + Serialize>(
        summary: String,
        job: impl Fn(&mut Worker) -> Result<Response, Failure> + Send + 'static,
    ) -> Self {
        Self::stream(summary, move |worker| {
            let response = job(worker)?;
            worker.make_room_for(response.encoded_len())?;
            worker.outbox.push_message(worker.caller.protocol.encode(&response));
            Ok(())
        })
    }
}

/// Reads a request. A job that starts again reads its request again, so that it holds no more than
/// the request's bytes while it waits.
pub(crate) type Reader = Box<dyn Fn(&mut dyn Host) -> Result<Task, Failure> + Send>;

impl Worker {
    /// Takes on the task's limits, and begins its stream.
    pub(super) fn prepare(&mut self, task: &mut Task) {
        self.record.problem.clone_from(&task.summary);
        self.max_time = task.max_time.min(self.runner.settings.time_cap);
        self.memory.problem_bytes = task.problem_bytes;
        self.memory.widen_buffers(task.buffer_bytes);
        if task.answers_at_deadline {
            let deadline = &mut self.interrupts.deadline;
            *deadline = deadline.map(|deadline| deadline.with_time_to_answer());
        }
        if let Some(started) = task.started.take() {
            self.outbox.start_updates(started);
        }
    }

    /// The response exists already and no memory covers it, so it cannot wait for room. If there is
    /// none, the job starts again with room for it, unless its deadline is too near.
    fn make_room_for(&mut self, encoded_bytes: usize) -> Result<(), Stop> {
        let bytes = self.memory.room().min(RESPONSE_FACTOR * encoded_bytes);
        let is_out_of_time = self.interrupts.check(Instant::now()) == Some(Interrupt::TimeToAnswer);
        if is_out_of_time || self.try_reserve(bytes)? {
            Ok(())
        } else {
            Err(self.stop_for(Interrupt::Evicted))
        }
    }
}
