//! The host of one job: it keeps the job's clock, its share of the processor and of memory, and
//! its stream. It holds a core only while it computes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tonic::Status;

use super::Runner;
use super::cores::SLICE;
use super::interrupts::{Interruption, Interrupts, until};
use super::memory::Lease;
use super::record::Record;
use super::stream::Outlet;
use super::turn::Turn;
use crate::proto::solve_response::Update;
use crate::proto::{Phase, SearchResult};
use crate::puzzle::Puzzle;
use crate::puzzle::pattern::Patterns;
use crate::search::observer::{EventKind, Limit, Stop};
use crate::search::problem::Move;
use crate::service::request::DEFAULT_TIME;
use crate::service::response;
use crate::solve::host::{Host, Patience, Progress};
use crate::solve::task::Task;
use crate::solve::text::TextEvent;
use crate::solve::{self, Abandoned, Job};

/// A lease grows in steps of this size, so that few checkpoints need the budget's lock.
const MEMORY_STEP: usize = 256 << 10;

/// A path that takes more than this to write needs a lease.
const LONG_PATH_BYTES: usize = 8 << 20;

pub struct Worker {
    pub(super) runner: Arc<Runner>,
    pub(super) interrupts: Interrupts,
    pub(super) max_time: Duration,
    /// The search's tables. It is out on loan only while the worker waits for it to grow.
    pub(super) tables: Option<Lease>,
    pub(super) core: Option<Turn>,
    /// The time for which earlier cores were held.
    pub(super) served: Duration,
    pub(super) progress: Progress,
    /// Why the job was abandoned.
    pub(super) failure: Option<Status>,
    pub(super) record: Record,
    pub outlet: Option<Outlet>,
}

impl Worker {
    /// Runs a search, on the thread of this worker.
    pub fn solve(&mut self, job: &Job) -> Result<SearchResult, Status> {
        let mut report = solve::run(job, self).map_err(|Abandoned| self.take_failure())?;
        // A blind or heavily weighted search can find a path of millions of moves.
        let path_bytes =
            report.path.as_ref().map_or(0, |moves| response::bytes_for(&job.task, moves));
        match if path_bytes > LONG_PATH_BYTES { self.reserve(path_bytes) } else { Ok(()) } {
            Err(Stop::Abandoned) => return Err(self.take_failure()),
            Err(Stop::Limit(limit)) => {
                (report.path, report.limit) = (None, Some(limit));
                report.reason = solve::reason::of(job, &report);
            }
            Ok(()) => {}
        }
        self.record.count(&report.statistics);
        if report.short_of_resume_point && matches!(report.limit, Some(Limit::Time | Limit::Memory))
        {
            let point = job.watch.resume_after;
            let message = format!("the search ended before event {point}. {}", report.reason);
            return Err(Status::aborted(message));
        }
        let result = response::result(&job.task, report, self.elapsed(Instant::now()));
        self.record.note_outcome(result.outcome());
        Ok(result)
    }

    /// Before a job begins, a deadline that would only have wrapped it up is a failure too.
    pub fn take_failure(&mut self) -> Status {
        self.failure
            .take()
            .unwrap_or_else(|| Status::deadline_exceeded("the deadline passed in the queue"))
    }

    pub(super) fn elapsed(&self, now: Instant) -> Duration {
        self.served + self.core.as_ref().map_or(Duration::ZERO, |turn| turn.length(now))
    }

    fn stop(&mut self, interruption: Interruption) -> Stop {
        match interruption {
            Interruption::Limit(limit) => Stop::Limit(limit),
            Interruption::Failure(status) => {
                self.failure = Some(status);
                Stop::Abandoned
            }
        }
    }

    /// Gives up the core and waits for `future`, reporting `phase` meanwhile if there is one.
    pub(super) async fn wait<T>(
        &mut self,
        phase: Option<Phase>,
        future: impl Future<Output = T>,
    ) -> Result<T, Stop> {
        self.served = self.elapsed(Instant::now());
        self.core = None;
        tokio::pin!(future);
        loop {
            let report_at = phase.and(self.outlet.as_ref()).map(|outlet| outlet.next_progress);
            tokio::select! {
                biased;
                interruption = self.interrupts.next() => return Err(self.stop(interruption)),
                value = &mut future => return Ok(value),
                () = until(report_at) => self.offer_progress(phase.unwrap_or_default()),
            }
        }
    }

    /// Reports progress unless the reader is behind.
    pub(super) fn offer_progress(&mut self, phase: Phase) {
        let progress = response::progress(&self.progress, phase, self.elapsed(Instant::now()));
        if let Some(outlet) = &mut self.outlet {
            outlet.offer(Update::Progress(progress));
        }
    }

    pub(super) async fn take_core(&mut self, phase: Phase) -> Result<(), Stop> {
        let (cores, served) = (self.runner.cores.clone(), self.elapsed(Instant::now()));
        let core = self.wait(Some(phase), cores.acquire(served)).await?;
        self.core = Some(Turn::new(core, Instant::now()));
        Ok(())
    }

    /// Sends what is waiting, at the reader's pace.
    fn send(&mut self) -> Result<(), Stop> {
        while let Some(outlet) = &mut self.outlet
            && !outlet.try_send()
        {
            let (room, patience) = (outlet.room(), self.runner.settings.stall_timeout);
            if block_on(self.wait(None, tokio::time::timeout(patience, room)))?.is_err() {
                let patience = humantime::format_duration(patience);
                let message = format!(
                    "the reader took nothing for {patience} (--stall-timeout); continue with resume_after"
                );
                return Err(self.stop(Interruption::Failure(Status::unavailable(message))));
            }
        }
        Ok(())
    }

    fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        let bytes = bytes.next_multiple_of(MEMORY_STEP);
        let mut lease = self.tables.take().expect("the lease is back after each wait");
        let granted = if lease.bytes() == bytes || lease.try_resize(bytes) {
            Ok(Ok(()))
        } else {
            block_on(self.wait(Some(Phase::Searching), lease.resize(bytes)))
        };
        self.tables = Some(lease);
        granted?.map_err(|_| Stop::Limit(Limit::Memory))
    }

    /// Stops the job if it must stop, and otherwise returns when it is the job's turn.
    fn carry_on(&mut self) -> Result<(), Stop> {
        let now = Instant::now();
        if let Some(interruption) = self.interrupts.check(now) {
            return Err(self.stop(interruption));
        }
        let elapsed = self.elapsed(now);
        if elapsed >= self.max_time {
            return Err(Stop::Limit(Limit::Time));
        }
        match self.core.as_mut().map(|turn| turn.tick(now)) {
            Some(length) if length < SLICE || !self.runner.cores.is_wanted(elapsed) => Ok(()),
            _ => block_on(self.take_core(Phase::Searching)),
        }
    }
}

impl Host for Worker {
    fn checkpoint(&mut self, progress: &Progress) -> Result<(), Stop> {
        self.progress = *progress;
        self.record.count(&progress.snapshot.statistics);
        self.reserve(progress.snapshot.bytes)?;
        let now = Instant::now();
        let elapsed = self.elapsed(now);
        if let Some(outlet) = self.outlet.as_mut().filter(|outlet| now >= outlet.next_progress) {
            outlet.push(Update::Progress(response::progress(progress, Phase::Searching, elapsed)));
        }
        self.send()?;
        self.carry_on()
    }

    fn event(&mut self, event: &TextEvent<'_>) -> Result<(), Stop> {
        let is_ready = self.outlet.as_mut().is_some_and(|outlet| outlet.push_event(event));
        // The goal's event goes with the result, so that no limit can come between the two.
        if is_ready && event.kind != EventKind::GoalReached {
            self.send()?;
            self.carry_on()?;
        }
        Ok(())
    }

    fn better_path(&mut self, puzzle: &Puzzle, moves: &[Move]) -> Result<(), Stop> {
        if let Some(outlet) = &mut self.outlet {
            outlet.push(Update::BetterPath(response::path(&Task::Puzzle(puzzle.clone()), moves)));
        }
        self.send()
    }

    fn extend_time(&mut self) {
        self.max_time = DEFAULT_TIME.min(self.runner.settings.time_cap);
    }

    fn ready_patterns(&mut self) -> Option<Arc<Patterns>> {
        self.runner.patterns.ready()
    }

    fn await_patterns(&mut self, patience: Patience) -> Result<Option<Arc<Patterns>>, Stop> {
        if let Some(patterns) = self.ready_patterns() {
            return Ok(Some(patterns));
        }
        let now = Instant::now();
        let deadline = self.interrupts.deadline.filter(|_| patience == Patience::Limited);
        let give_up = deadline.map(|deadline| now + deadline.at.saturating_duration_since(now) / 2);
        let arrival = self.runner.patterns.request();
        self.offer_progress(Phase::BuildingTables);
        let patterns = block_on(self.wait(Some(Phase::BuildingTables), async {
            tokio::select! {
                patterns = arrival => patterns,
                () = until(give_up) => None,
            }
        }))?;
        self.carry_on().map(|()| patterns)
    }
}

fn block_on<T>(future: impl Future<Output = T>) -> T {
    Handle::current().block_on(future)
}
