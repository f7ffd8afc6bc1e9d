//! The host of one job: it keeps the job's clock, its share of the processor and of memory, and
//! its stream. It holds a core only while it computes.

mod waiting;

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::OwnedSemaphorePermit;
use tokio_util::sync::CancellationToken;

use super::admission::Permit;
use super::allowance::Allowance;
use super::cores::Core;
use super::interrupts::Interrupts;
use super::stream::ResponseSender;
use super::tables::Loaded;
use super::{Call, DEFAULT_TIME, Record, Runner};
use crate::proto::Phase;
use crate::proto::solve_response::Update;
use crate::search::decimal::Decimal;
use crate::search::observer::{EventKind, Limit, Stop};
use crate::search::problem::Move;
use crate::service::response;
use crate::solve::host::{Control, Events, Host, Progress};
use crate::solve::shared_table::{SharedTables, Table, TableSource, Wait};
use crate::solve::text::{TextEvent, TextPath};
use crate::text::Language;

pub struct Worker {
    pub(super) runner: Arc<Runner>,
    pub(super) record: Record,
    pub(super) allowance: Allowance,
    pub responses: Option<ResponseSender>,
    pub language: Language,
    interrupts: Interrupts,
    core: Option<Core>,
    long_search: Option<OwnedSemaphorePermit>,
    /// The time for which earlier cores were held, in all attempts.
    served: Duration,
    /// Each attempt has the whole of the call's time.
    call_time: Duration,
    attempt: Attempt,
    /// The furthest that any attempt has come.
    progress: Progress,
    pub(super) best_path: Option<(Decimal, Vec<Move>)>,
    /// A caller expects better paths only where `started` names ALGORITHM_FASTEST.
    pub(super) sends_paths: bool,
    /// The last wait for a table that ended without it.
    failed_wait: Option<Wait>,
}

#[derive(Default)]
struct Attempt {
    /// `Worker::served` at its start.
    began: Duration,
    max_time: Duration,
    /// Until it has expanded this many nodes, it repeats an earlier one.
    repeats_until: u64,
    /// The table that it looked for in vain, and for which the next attempt waits.
    lacks: Option<(&'static TableSource, Wait)>,
    /// Keeps the table that it uses within the budget, even if that is evicted.
    table: Option<Arc<Loaded>>,
}

impl Worker {
    pub(super) fn new(
        runner: &Arc<Runner>,
        call: Call,
        caller_left: CancellationToken,
    ) -> (Self, Permit) {
        let Call { permit, record, deadline, language, max_time, responses, buffer_bytes, lease } =
            call;
        let (grace_ended, memory_revoked) = (runner.grace_ended.clone(), lease.revoked.clone());
        let worker = Self {
            runner: runner.clone(),
            record,
            allowance: Allowance::new(&runner.budget, lease, buffer_bytes),
            responses,
            language,
            interrupts: Interrupts { caller_left, grace_ended, deadline, memory_revoked },
            core: None,
            long_search: None,
            served: Duration::ZERO,
            call_time: max_time,
            attempt: Attempt::default(),
            progress: Progress::default(),
            best_path: None,
            sends_paths: false,
            failed_wait: None,
        };
        (worker, permit)
    }

    /// Waits for all that the job needs in order to start.
    pub(super) async fn begin_attempt(&mut self) -> Result<(), Stop> {
        let lacks = self.attempt.lacks.take();
        self.attempt = Attempt {
            began: self.served,
            max_time: self.call_time,
            repeats_until: self.progress.snapshot.statistics.expanded,
            ..Attempt::default()
        };
        let ready = async {
            if self.has_computed() {
                self.wait_for_reader().await?;
            }
            if let Some((source, wait)) = lacks {
                self.wait_for_table(source, wait).await?;
            }
            self.allowance.resume();
            // The core comes first, so that a burst takes memory and threads only as it is served.
            self.take_core(Phase::Queued).await?;
            self.reserve(0).await
        };
        ready.await.inspect_err(|&stop| {
            // A last attempt must not wait.
            if stop != Stop::Preempted {
                self.allowance.forget_floor();
            }
        })
    }

    pub(super) fn abandon_attempt(&mut self) {
        self.release_core();
        self.attempt.table = None;
        self.allowance.release_working();
        self.record.note_restart();
    }

    /// Starts the clock of one search in a series, once the reader and other jobs have had their turn.
    pub(super) fn begin_search(&mut self) -> Result<(), Stop> {
        self.attempt.max_time = Duration::MAX;
        self.checkpoint(0, None)?;
        self.attempt.began = self.served_until(Instant::now());
        self.attempt.max_time = self.call_time;
        Ok(())
    }

    /// Forgets a search that has its result. The next one queues behind the long searches of other
    /// calls, or a series would have first claim on memory for as long as it lasts.
    pub(super) fn end_search(&mut self) {
        (self.progress, self.best_path) = (Progress::default(), None);
        (self.attempt.repeats_until, self.attempt.lacks) = (0, None);
        self.record.end_search();
        self.allowance.forget_floor();
        if self.long_search.take().is_some() {
            self.allowance.lease.make_youngest();
        }
    }

    pub(super) fn has_computed(&self) -> bool {
        !self.served.is_zero()
    }

    /// Takes the memory in which `answer` waits for its reader.
    pub(super) fn keep<T: prost::Message>(&mut self, answer: T) -> Result<T, Stop> {
        let is_out_of_time = matches!(self.interrupts.check(Instant::now()), Some(Stop::Limit(_)));
        self.allowance.keep_answer(answer.encoded_len(), is_out_of_time).map(|()| answer)
    }

    /// The time that this attempt has computed.
    pub(super) fn elapsed(&self, now: Instant) -> Duration {
        self.served_until(now) - self.attempt.began
    }

    fn served_until(&self, now: Instant) -> Duration {
        self.served + self.core.as_ref().map_or(Duration::ZERO, |core| core.held(now))
    }

    fn release_core(&mut self) {
        self.served = self.served_until(Instant::now());
        self.core = None;
    }

    pub(super) fn reserve_blocking(&mut self, bytes: usize) -> Result<(), Stop> {
        self.allowance.try_hold(bytes)?.map_or(Ok(()), |_| block_on(self.reserve(bytes)))
    }

    fn send_blocking(&mut self) -> Result<(), Stop> {
        let is_sent = self.responses.as_mut().is_none_or(ResponseSender::try_send);
        if is_sent { Ok(()) } else { block_on(self.send()) }
    }

    /// Stops the job if it must stop, and otherwise returns when it is the job's turn.
    fn yield_or_stop(&mut self) -> Result<(), Stop> {
        let now = Instant::now();
        if let Some(stop) = self.interrupts.check(now) {
            return Err(stop);
        }
        if self.elapsed(now) >= self.attempt.max_time {
            return Err(Stop::Limit(Limit::Time));
        }
        let slice_goes_on = self.core.as_mut().is_some_and(|core| core.tick(now));
        if slice_goes_on { Ok(()) } else { block_on(self.take_core(Phase::Searching)) }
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
    fn extend_time(&mut self) {
        self.attempt.max_time = DEFAULT_TIME.min(self.runner.settings.time_cap);
    }

    fn checkpoint(&mut self, bytes: usize, progress: Option<&Progress>) -> Result<(), Stop> {
        if let Some(progress) = progress {
            self.record.count(&progress.snapshot.statistics);
            if progress.snapshot.statistics.expanded >= self.attempt.repeats_until {
                self.progress = *progress;
            }
        }
        self.reserve_blocking(bytes)?;
        let now = Instant::now();
        let elapsed = self.elapsed(now);
        if let Some(responses) = self.responses.as_mut().filter(|it| now >= it.next_progress) {
            let progress = response::progress(&self.progress, Phase::Searching, elapsed);
            responses.push(Update::Progress(progress));
        }
        self.send_blocking()?;
        self.yield_or_stop()
    }
}

impl Events for Worker {
    fn event(&mut self, event: &TextEvent<'_>) -> Result<(), Stop> {
        let is_ready = self.responses.as_mut().is_some_and(|responses| responses.push_event(event));
        // The goal's event goes with the result, so that no limit can come between the two.
        if is_ready && event.kind != EventKind::GoalReached {
            self.send_blocking()?;
            self.yield_or_stop()?;
        }
        Ok(())
    }

    fn better_path(&mut self, moves: &[Move], path: TextPath<'_>) -> Result<(), Stop> {
        // An earlier attempt may have come further.
        if self.best_path.as_ref().is_none_or(|(cost, _)| path.cost < *cost) {
            self.best_path = Some((path.cost, moves.to_vec()));
            if let Some(responses) = self.responses.as_mut().filter(|_| self.sends_paths) {
                responses.push(Update::BetterPath(response::path(path)));
            }
        }
        self.send_blocking()
    }
}

impl SharedTables for Worker {
    fn get(&mut self, source: &'static TableSource) -> Option<Table> {
        if self.attempt.table.is_none() {
            self.attempt.table = self.runner.tables.ready(source);
            if self.attempt.table.is_some() {
                self.allowance.use_table((source.resident_bytes)());
            } else if self.failed_wait.is_none() {
                self.attempt.lacks = Some((source, Wait::Limited));
            }
        }
        Some(self.attempt.table.as_ref()?.table.clone())
    }

    fn wait_for(
        &mut self,
        source: &'static TableSource,
        wait: Wait,
    ) -> Result<Option<Table>, Stop> {
        let table = self.get(source);
        if table.is_some() || self.failed_wait >= Some(wait) {
            return Ok(table);
        }
        self.yield_or_stop()?;
        self.attempt.lacks = Some((source, wait));
        Err(Stop::Preempted)
    }
}

fn block_on<T>(future: impl Future<Output = T>) -> T {
    Handle::current().block_on(future)
}
