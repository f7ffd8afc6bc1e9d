//! Runs a job's attempts, until one ends the call. Between attempts the job has no thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use super::interrupts::{Interrupt, until};
use super::memory::{self, MemoryNeeds};
use super::task::{Reader, Task, Work};
use super::worker::{Attempt, Worker};
use super::{CALL_BYTES, Settings};
use crate::proto::{Phase, Reason};
use crate::search::observer::{Limit, Stop};
use crate::service::failure::Failure;
use crate::solve::host::{Control, NoHost, with_checkpoints};
use crate::solve::shared_table::{TableSource, Wait};
use crate::text::message;

/// A reader may have a checkpoint for each line, too often to look at the clock each time.
const READER_CHECKPOINTS_PER_CHECK: u64 = 16;

/// What a call gives its job.
pub(crate) enum Input {
    /// A small request, which was read as it arrived.
    Parsed(Box<Task>),
    /// Any other request, which each attempt reads.
    Raw(Reader),
}

pub(crate) async fn run(mut worker: Worker, mut input: Input, request_charge: impl Send) {
    let runner = worker.runner.clone();
    let outcome = loop {
        let mut outcome = worker.wait_to_start().await.map_err(Failure::from);
        let is_at_deadline = worker.interrupt == Some(Interrupt::TimeToAnswer);
        if is_at_deadline && worker.has_computed() {
            outcome = worker.wait_to_answer().await.map_err(Failure::from);
        } else if is_at_deadline {
            outcome = Err(worker.stop_for(Interrupt::DeadlinePassed).into());
        }

        if outcome.is_ok() {
            let Some(thread) = runner.take_thread() else {
                worker.end_attempt();
                continue;
            };
            let attempt = move || {
                let attempt = AssertUnwindSafe(|| worker.run_attempt(&mut input));
                let outcome = catch_unwind(attempt).unwrap_or_else(|_| Err(Failure::internal()));
                worker.release_core();
                (worker, input, outcome)
            };
            (worker, input, outcome) = runner.threads.run(thread, attempt).await;
        }

        match (&outcome, worker.interrupt) {
            (Err(Failure::Stopped(Stop::Interrupted)), Some(interrupt)) => {
                if let Some(failure) = failure_for(interrupt, &runner.settings) {
                    break Err(failure);
                }
                worker.memory.reserve_for_restart();
                worker.record.note_restart();
                worker.end_attempt();
            }
            _ => break outcome,
        }
    };
    drop((input, request_charge));
    worker.finish(outcome);
}

/// The error with which an interrupt ends the call. `None` if the job starts again instead.
fn failure_for(interrupt: Interrupt, settings: &Settings) -> Option<Failure> {
    let (reason, cause) = match interrupt {
        Interrupt::Evicted | Interrupt::NeedsTable => return None,
        Interrupt::TimeToAnswer | Interrupt::DeadlinePassed => {
            (Reason::DeadlinePassed, message!("deadline-passed"))
        }
        Interrupt::CallerLeft => return Some(Failure::caller_left()),
        Interrupt::ReaderStalled => {
            let time = humantime::format_duration(settings.stall_timeout);
            (Reason::ReaderStalled, message!("reader-stalled", time))
        }
        Interrupt::CutOff => {
            (Reason::MemoryFull, message!("server-full", cause = message!("full-memory-revoked")))
        }
        Interrupt::ShuttingDown => (Reason::ShuttingDown, message!("shutting-down")),
    };
    Some(Failure::new(reason, cause))
}

/// A search meets a near deadline at its own first checkpoint, and has a result to give for it.
fn leave_limit_to_search(stop: Stop) -> Result<(), Stop> {
    if matches!(stop, Stop::Limit(_)) { Ok(()) } else { Err(stop) }
}

impl Worker {
    /// Waits for all that the job needs in order to start: its reader, its table, and then a thread,
    /// memory and a core.
    async fn wait_to_start(&mut self) -> Result<(), Stop> {
        self.interrupt = None;
        let Attempt { missing_table, .. } = std::mem::take(&mut self.attempt);
        // Another attempt is of no use to a reader that has not taken what the last one sent.
        if self.has_computed() {
            self.send().await?;
            self.wait_for_reader(self.outbox.drained()).await?;
            self.ticket.update(|scheduler, id| scheduler.stop(id, 0));
        }
        if let Some((source, wait)) = missing_table {
            self.wait_for_table(source, wait).await?;
        }
        self.ask_to_start()?;
        self.wait(Some(Phase::Queued), self.ticket.turn()).await
    }

    /// At its deadline, a job that was stopped runs once more to give what it had found. Its first
    /// checkpoint ends the search, so it needs little time or memory.
    async fn wait_to_answer(&mut self) -> Result<(), Stop> {
        self.end_attempt();
        self.memory = MemoryNeeds::new(self.runner.settings.job_limit());
        self.ticket.update(|scheduler, id| scheduler.make_short(id));
        self.ask_to_start()?;
        let deadline = self.interrupts.deadline.take();
        let waited = self.wait(None, self.ticket.turn()).await;
        self.interrupts.deadline = deadline;
        waited
    }

    fn ask_to_start(&mut self) -> Result<(), Stop> {
        self.requested_bytes = self.memory.total_for(0)?;
        self.ticket.update(|scheduler, id| scheduler.start(id, self.requested_bytes));
        Ok(())
    }

    async fn wait_for_table(
        &mut self,
        source: &'static TableSource,
        wait: Wait,
    ) -> Result<(), Stop> {
        let now = Instant::now();
        let deadline = self.interrupts.deadline.filter(|_| wait == Wait::Limited);
        let give_up = deadline.map(|deadline| now + deadline.at.saturating_duration_since(now) / 2);
        let arrival = self.runner.request_table(source, &self.ticket);
        let has_arrived = async {
            tokio::select! {
                has_arrived = arrival => has_arrived,
                () = until(give_up) => false,
            }
        };
        self.offer_progress(Phase::BuildingTables);
        if self.wait(Some(Phase::BuildingTables), has_arrived).await? {
            // With the table, the job will not need what it took without it.
            self.memory.forget_peak();
            self.memory.table_bytes = (source.resident_bytes)();
        } else {
            self.failed_wait = Some(wait);
            // Otherwise the table would still be served before this job, which goes on without it.
            self.ticket.update(|scheduler, id| scheduler.stop(id, 0));
        }
        Ok(())
    }

    fn has_computed(&mut self) -> bool {
        !self.clock.update(Instant::now()).is_zero()
    }

    /// Runs on the job's thread, and begins with a core.
    fn run_attempt(&mut self, input: &mut Input) -> Result<(), Failure> {
        self.clock.begin_turn();
        let task = match input {
            Input::Parsed(task) => &mut **task,
            Input::Raw(reader) => &mut self.read(reader)?,
        };
        match &mut task.work {
            Work::Done { encoded, outcome } => {
                self.record.outcome = *outcome;
                self.outbox.push_message(std::mem::take(encoded));
                Ok(())
            }
            Work::Job(job) => {
                self.begin_search();
                job(self)
            }
        }
    }

    /// Reads with no core, since decoding has no checkpoint at which to pass one on. Returns with one.
    fn read(&mut self, reader: &Reader) -> Result<Task, Failure> {
        // Each attempt must have the same room for reading as the first.
        (self.memory.problem_bytes, self.memory.prepared_bytes) = (0, 0);
        let buffer_bytes = std::mem::take(&mut self.memory.buffer_bytes);
        self.release_core();
        let mut reserved_bytes = 0;
        let mut checkpoint_count = 0_u64;
        let read = reader(&mut with_checkpoints(&mut NoHost, |_, bytes, _| {
            checkpoint_count += 1;
            if bytes > reserved_bytes {
                reserved_bytes =
                    bytes.next_multiple_of(memory::STEP).min(self.memory.room()).max(bytes);
                self.reserve(reserved_bytes)?;
                self.release_core();
            } else if !checkpoint_count.is_multiple_of(READER_CHECKPOINTS_PER_CHECK) {
                return Ok(());
            }
            self.check_interrupts(Instant::now()).or_else(leave_limit_to_search)
        }));
        self.memory.buffer_bytes = buffer_bytes;
        let mut task = read.map_err(|failure| match failure {
            Failure::Stopped(Stop::Limit(Limit::Memory)) => Failure::too_large_for_memory(),
            Failure::Stopped(Stop::Limit(_)) => self.stop_for(Interrupt::DeadlinePassed).into(),
            failure => failure,
        })?;
        self.prepare(&mut task);
        self.checkpoint(0, None).or_else(leave_limit_to_search)?;
        Ok(task)
    }

    /// Returns the thread, and all memory but that of the responses which are not yet written.
    fn end_attempt(&mut self) {
        self.attempt.table = None;
        let unsent_bytes = self.outbox.flush();
        self.ticket.update(|scheduler, id| scheduler.stop(id, unsent_bytes));
    }

    fn finish(mut self, outcome: Result<(), Failure>) {
        let end = outcome.map_err(|failure| failure.status(self.caller.language));
        self.record.failure = end.as_ref().err().map(tonic::Status::code);
        // The call is in the log by the time its caller has the answer.
        drop((self.record, self.attempt));
        let kept_bytes = CALL_BYTES + self.outbox.flush();
        self.ticket.update(|scheduler, id| scheduler.stop(id, kept_bytes));
        self.outbox.finish(end);
    }
}
