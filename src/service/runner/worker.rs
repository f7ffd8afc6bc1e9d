//! The host of one job. At each checkpoint it gets the job its memory, sends its responses, passes its
//! core on, and stops the job if it must stop. It holds a core only while the job computes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::clock::CoreClock;
use super::interrupts::{Interrupt, Interrupts, until};
use super::memory::MemoryNeeds;
use super::outbox::Outbox;
use super::record::Record;
use super::tables::LoadedTable;
use super::threads::block_on;
use super::ticket::Ticket;
use super::workload::Workload;
use super::{DEFAULT_TIME, Runner};
use crate::proto::Phase;
use crate::proto::solve_response::Update;
use crate::search::decimal::Decimal;
use crate::search::observer::{EventKind, Limit, Stop};
use crate::search::problem::Move;
use crate::service::protocol::Caller;
use crate::service::response;
use crate::solve::cache::Cache;
use crate::solve::host::{Control, Events, Host, Progress};
use crate::solve::shared_table::{SharedTables, Table, TableSource, Wait};
use crate::solve::text::{TextEvent, TextPath};

pub(crate) struct Worker {
    pub caller: Caller,
    pub outbox: Outbox,
    pub(super) runner: Arc<Runner>,
    pub(super) ticket: Arc<Ticket>,
    pub(super) record: Record,
    pub(super) interrupts: Interrupts,
    /// The cause of the last `Stop::Interrupted`.
    pub(super) interrupt: Option<Interrupt>,
    pub(super) memory: MemoryNeeds,
    /// The memory that the job last asked the scheduler for.
    pub(super) requested_bytes: usize,
    pub(super) clock: CoreClock,
    /// The time limit of each search. A search that starts again has all of it again.
    pub(super) max_time: Duration,
    pub(super) attempt: Attempt,
    pub(super) best_so_far: BestSoFar,
    pub(super) workload: Workload,
    /// A caller expects better paths only where `started` names ALGORITHM_FASTEST.
    pub(super) sends_paths: bool,
    /// The last wait for a table that ended without it.
    pub(super) failed_wait: Option<Wait>,
}

/// What lasts only until the job stops.
#[derive(Default)]
pub(super) struct Attempt {
    /// The clock's reading when the search began.
    pub began: Duration,
    /// `None` outside a search.
    pub max_time: Option<Duration>,
    /// Until it has expanded this many nodes, it only repeats an earlier attempt.
    pub repeats_until: u64,
    /// The table that it needs, and for which the next attempt waits.
    pub missing_table: Option<(&'static TableSource, Wait)>,
    pub table: Option<Arc<LoadedTable>>,
}

/// The furthest that any attempt at a search has come.
#[derive(Default)]
pub(super) struct BestSoFar {
    pub progress: Progress,
    pub best_path: Option<(Decimal, Vec<Move>)>,
}

impl Worker {
    pub(super) fn new(
        runner: Arc<Runner>,
        caller: Caller,
        record: Record,
        interrupts: Interrupts,
        outbox: Outbox,
    ) -> Self {
        Self {
            caller,
            outbox,
            ticket: interrupts.ticket.clone(),
            record,
            interrupts,
            interrupt: None,
            memory: MemoryNeeds::new(runner.settings.job_limit()),
            requested_bytes: 0,
            clock: CoreClock::default(),
            max_time: Duration::ZERO,
            attempt: Attempt::default(),
            best_so_far: BestSoFar::default(),
            workload: Workload::default(),
            sends_paths: false,
            failed_wait: None,
            runner,
        }
    }

    /// Starts the time limit of a search.
    pub(super) fn begin_search(&mut self) {
        self.attempt.began = self.clock.update(Instant::now());
        self.attempt.max_time = Some(self.max_time);
        self.attempt.repeats_until = self.best_so_far.progress.snapshot.statistics.expanded;
    }

    /// The time for which the search has computed in this attempt.
    pub(super) fn elapsed(&mut self, now: Instant) -> Duration {
        self.clock.update(now) - self.attempt.began
    }

    /// Notes why the job stops, and returns what the search is told.
    pub(super) fn stop_for(&mut self, interrupt: Interrupt) -> Stop {
        self.interrupt = Some(interrupt);
        match interrupt {
            Interrupt::TimeToAnswer => Stop::Limit(Limit::Time),
            _ => Stop::Interrupted,
        }
    }

    pub(super) fn check_interrupts(&mut self, now: Instant) -> Result<(), Stop> {
        self.interrupts.check(now).map_or(Ok(()), |interrupt| Err(self.stop_for(interrupt)))
    }

    /// Asks for the memory in which to hold `working_bytes`. Returns whether the job has it now.
    pub(super) fn try_reserve(&mut self, working_bytes: usize) -> Result<bool, Stop> {
        let bytes = self.memory.total_for(working_bytes)?;
        // Memory is returned once a turn at most, since a series of searches soon needs it again.
        if bytes == self.requested_bytes
            || bytes < self.requested_bytes && self.clock.is_within_slice()
        {
            return Ok(true);
        }
        let is_granted = self.ticket.update(|scheduler, id| scheduler.resize(id, bytes));
        self.requested_bytes = bytes;
        Ok(is_granted)
    }

    /// Returns once the job has the memory in which to hold `working_bytes`.
    pub(super) fn reserve(&mut self, working_bytes: usize) -> Result<(), Stop> {
        if self.try_reserve(working_bytes)? { Ok(()) } else { self.take_turn(Phase::Queued) }
    }

    /// Passes the core on, if the job has one, and waits for its next turn.
    fn take_turn(&mut self, phase: Phase) -> Result<(), Stop> {
        let time_used = self.clock.end_turn().unwrap_or_default();
        self.ticket.update(|scheduler, id| scheduler.yield_core(id, time_used));
        block_on(self.wait(Some(phase), self.ticket.turn()))?;
        self.clock.begin_turn();
        Ok(())
    }

    pub(super) fn release_core(&mut self) {
        if let Some(time_used) = self.clock.end_turn() {
            self.ticket.update(|scheduler, id| scheduler.release_core(id, time_used));
        }
    }

    /// Waits for `future` unless the job is interrupted, and reports `phase` meanwhile if there is one.
    pub(super) async fn wait<T>(
        &mut self,
        phase: Option<Phase>,
        future: impl Future<Output = T>,
    ) -> Result<T, Stop> {
        tokio::pin!(future);
        loop {
            let report_at = phase.map(|_| self.outbox.next_progress);
            tokio::select! {
                biased;
                interrupt = self.interrupts.next() => return Err(self.stop_for(interrupt)),
                value = &mut future => return Ok(value),
                () = until(report_at) => self.offer_progress(phase.unwrap_or_default()),
            }
        }
    }

    pub(super) fn offer_progress(&mut self, phase: Phase) {
        let elapsed = self.elapsed(Instant::now());
        self.outbox.offer_progress(response::progress(&self.best_so_far.progress, phase, elapsed));
    }

    /// Waits for the reader to take something, for `--stall-timeout` at most.
    pub(super) async fn wait_for_reader(
        &mut self,
        read: impl Future<Output = ()>,
    ) -> Result<(), Stop> {
        self.release_core();
        let read = tokio::time::timeout(self.runner.settings.stall_timeout, read);
        self.wait(None, read).await?.map_err(|_| self.stop_for(Interrupt::ReaderStalled))
    }

    /// Sends what is waiting, at the reader's pace.
    pub(super) async fn send(&mut self) -> Result<(), Stop> {
        while !self.outbox.try_send() {
            self.wait_for_reader(self.outbox.room()).await?;
        }
        Ok(())
    }

    fn send_blocking(&mut self) -> Result<(), Stop> {
        if self.outbox.try_send() { Ok(()) } else { block_on(self.send()) }
    }

    /// Stops the job if it must stop, and otherwise returns when it is the job's turn.
    fn yield_or_stop(&mut self) -> Result<(), Stop> {
        let now = Instant::now();
        self.check_interrupts(now)?;
        let elapsed = self.elapsed(now);
        if self.attempt.max_time.is_some_and(|max_time| elapsed >= max_time) {
            return Err(Stop::Limit(Limit::Time));
        }
        if self.clock.is_within_slice() { Ok(()) } else { self.take_turn(Phase::Searching) }
    }
}

impl Host for Worker {
    fn control(&mut self) -> &mut dyn Control {
        self
    }

    fn events(&mut self) -> &mut dyn Events {
        self
    }

    fn tables(&mut self) -> &mut dyn SharedTables {
        self
    }
}

impl Control for Worker {
    fn checkpoint(&mut self, bytes: usize, progress: Option<&Progress>) -> Result<(), Stop> {
        if let Some(progress) = progress {
            self.record.count(&progress.snapshot.statistics);
            if progress.snapshot.statistics.expanded >= self.attempt.repeats_until {
                self.best_so_far.progress = *progress;
            }
        }
        let now = Instant::now();
        let elapsed = self.elapsed(now);
        self.reserve(bytes)?;
        if now >= self.outbox.next_progress {
            let progress =
                response::progress(&self.best_so_far.progress, Phase::Searching, elapsed);
            self.outbox.push_progress(progress);
        }
        self.send_blocking()?;
        self.yield_or_stop()
    }

    fn extend_time(&mut self) {
        self.attempt.max_time = Some(DEFAULT_TIME.min(self.runner.settings.time_cap));
    }
}

impl Events for Worker {
    fn event(&mut self, event: &TextEvent<'_>) -> Result<(), Stop> {
        let is_ready = self.outbox.has_updates() && self.outbox.push_event(event);
        // The goal's event goes with the result, so that no limit can come between the two.
        if is_ready && event.kind != EventKind::GoalReached {
            self.send_blocking()?;
            self.yield_or_stop()?;
        }
        Ok(())
    }

    fn better_path(&mut self, moves: &[Move], path: TextPath<'_>) -> Result<(), Stop> {
        // An earlier attempt may have come further.
        if self.best_so_far.best_path.as_ref().is_none_or(|(cost, _)| path.cost < *cost) {
            self.best_so_far.best_path = Some((path.cost, moves.to_vec()));
            if self.sends_paths {
                self.outbox.push_update(Update::BetterPath(response::path(path)));
            }
        }
        self.send_blocking()
    }
}

impl SharedTables for Worker {
    fn cache(&self) -> Cache {
        self.runner.cache.clone()
    }

    fn get(&mut self, source: &'static TableSource) -> Option<Table> {
        if self.attempt.table.is_none() {
            self.attempt.table = self.runner.loaded_table(source);
            if let Some(loaded) = &self.attempt.table {
                self.memory.table_bytes = (source.resident_bytes)();
                self.ticket.update(|scheduler, id| scheduler.use_table(id, loaded.ticket.id));
            }
        }
        Some(self.attempt.table.as_ref()?.table.clone())
    }

    /// The job waits with no thread and no memory, so it stops here and starts again.
    fn wait_for(
        &mut self,
        source: &'static TableSource,
        wait: Wait,
    ) -> Result<Option<Table>, Stop> {
        let table = self.get(source);
        let has_waited_in_vain = self.failed_wait.is_some_and(|failed| failed >= wait);
        if table.is_some() || has_waited_in_vain {
            return Ok(table);
        }
        self.yield_or_stop()?;
        self.attempt.missing_table = Some((source, wait));
        Err(self.stop_for(Interrupt::NeedsTable))
    }
}
