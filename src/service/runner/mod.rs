//! Runs each call's job within the server's cores, threads and memory.
//!
//! A job is a function of its request, so it can be stopped and run again with the same outcome.
//! That is why an answer does not depend on load: a job that has to give way frees all that it
//! holds, and starts again when there is room. `scheduler/` has the rules.

mod clock;
mod delivery;
mod interrupts;
mod memory;
mod outbox;
mod record;
mod scheduler;
mod search;
mod supervisor;
mod tables;
mod task;
mod threads;
mod ticket;
mod worker;
mod workload;

pub(crate) use delivery::{BodyPart, Responses, abortable};
pub(crate) use interrupts::Deadline;
pub(crate) use outbox::buffer_bytes;
pub(crate) use search::Series;
pub(crate) use supervisor::Input;
pub(crate) use task::{Reader, Task, Work};
pub(crate) use worker::Worker;

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tonic::Status;

use super::failure::Failure;
use super::metrics::Metrics;
use super::protocol::{Caller, Transcoder};
use crate::proto::Reason;
use crate::solve::cache::Cache;
use crate::text::message;
use delivery::JobOutput;
use interrupts::Interrupts;
use outbox::Outbox;
use record::Record;
use scheduler::{Capacity, Load};
use tables::TableCache;
use threads::{Thread, ThreadLimit, ThreadPool};
use ticket::SharedScheduler;

pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(60);
pub(crate) const DEFAULT_FASTEST_TIME: Duration = Duration::from_secs(10);

/// The memory that any call takes, in its tasks and in the transport.
pub(crate) const CALL_BYTES: usize = 8 << 10;

/// How often the scheduler is told that time has passed.
const TICK: Duration = Duration::from_millis(50);

/// How long the cache keeps what no call uses.
const CACHE_TIME: Duration = Duration::from_mins(15);

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// The budget in bytes: an eighth for requests, an eighth for small jobs, and the rest for any job.
    pub memory: usize,
    pub cores: usize,
    pub max_searches: usize,
    pub max_queue: usize,
    /// The most that `limits.max_time` may be.
    pub time_cap: Duration,
    pub stall_timeout: Duration,
    /// Where shared tables are kept between runs.
    pub cache_folder: Option<PathBuf>,
}

impl Settings {
    pub(super) fn request_bytes(&self) -> usize {
        self.memory / 8
    }

    /// The most memory that one job can have, with the shared table that it uses.
    fn job_limit(&self) -> usize {
        self.memory / 8 * 6
    }

    fn capacity(&self) -> Capacity {
        Capacity {
            cores: self.cores,
            max_searches: self.max_searches,
            main_bytes: self.job_limit(),
            reserve_bytes: self.memory / 8,
            // However small the budget, a search with a short trace is a small job.
            small_job_bytes: (self.memory / 32).max(1 << 20),
            cache_bytes: self.memory / 4,
            stall_timeout: self.stall_timeout,
        }
    }
}

pub(crate) struct Runner {
    pub settings: Settings,
    pub metrics: Arc<Metrics>,
    /// Every call that has a job, until its caller has read the end of it. A shutdown closes it.
    pub calls: TaskTracker,
    pub grace_ended: CancellationToken,
    /// A permit for each job that runs or waits.
    admitted: Arc<Semaphore>,
    scheduler: Arc<SharedScheduler>,
    threads: ThreadPool,
    tables: TableCache,
    pub cache: Cache,
}

/// A call whose request has arrived.
pub(crate) struct Call<Charge> {
    pub rpc: &'static str,
    pub caller: Caller,
    pub deadline: Option<Deadline>,
    pub input: Input,
    pub transcoder: Transcoder,
    /// The request's memory, which is dropped when the job ends.
    pub request_charge: Charge,
}

impl Runner {
    pub(crate) fn start(settings: Settings) -> io::Result<Arc<Self>> {
        let cache = Cache::default();
        let runner = Arc::new(Self {
            metrics: Arc::new(Metrics::new(settings.memory)),
            calls: TaskTracker::new(),
            grace_ended: CancellationToken::new(),
            admitted: Arc::new(Semaphore::new(settings.max_searches + settings.max_queue)),
            scheduler: SharedScheduler::new(settings.capacity(), cache.clone()),
            threads: ThreadPool::new()?,
            tables: TableCache::default(),
            cache,
            settings,
        });
        tokio::spawn(keep_time(Arc::downgrade(&runner)));
        Ok(runner)
    }

    pub(crate) fn load(&self) -> Load {
        self.scheduler.update(|scheduler| scheduler.load())
    }

    /// Returns once the call has its first response, or has failed without one.
    pub(crate) async fn run(
        self: &Arc<Self>,
        call: Call<impl Send + 'static>,
    ) -> Result<Responses, Status> {
        let Call { rpc, caller, deadline, mut input, transcoder, request_charge } = call;
        let mut record = Record::new(self.metrics.clone(), rpc);
        let mut refuse = |reason: Reason, cause| {
            record.failure = Some(reason.code());
            Failure::new(reason, cause).status(caller.language)
        };
        let _call = self.calls.token();
        if self.calls.is_closed() {
            return Err(refuse(Reason::ShuttingDown, message!("shutting-down")));
        }
        if let Input::Parsed(task) = &mut input
            && let Work::Done { encoded, outcome } = &mut task.work
        {
            record.problem = task.summary.take();
            record.outcome = *outcome;
            return Ok(Responses::one(std::mem::take(encoded)));
        }
        let Ok(permit) = self.admitted.clone().try_acquire_owned() else {
            let Settings { max_searches: running, max_queue: waiting, .. } = self.settings;
            let cause = message!("full-queue", running, waiting);
            return Err(refuse(Reason::QueueFull, message!("server-full", cause)));
        };

        let ticket = Arc::new(self.scheduler.ticket_for_call(delivery::reset_token()));
        let caller_left = CancellationToken::new();
        let _stop_on_drop = caller_left.clone().drop_guard();
        let grace_ended = self.grace_ended.clone();
        let interrupts = Interrupts { caller_left, grace_ended, deadline, ticket: ticket.clone() };
        let (outbox, queue) = Outbox::new(transcoder.growth_factor);
        let mut worker = Worker::new(self.clone(), caller, record, interrupts, outbox);
        if let Input::Parsed(task) = &mut input {
            worker.prepare(task);
        }
        tokio::spawn(supervisor::run(worker, input, (permit, request_charge)));
        Responses::of_job(JobOutput { queue, transcoder, ticket, _call, _stop_on_drop }).await
    }

    /// A thread for a job that the scheduler has granted one. If the system refuses it, the scheduler
    /// makes do with the threads that there are, and the job must ask again.
    fn take_thread(&self) -> Option<Thread> {
        let limit_threads = |ThreadLimit(count)| {
            self.scheduler.update(|scheduler| scheduler.limit_threads(count));
        };
        self.threads.take().map_err(limit_threads).ok()
    }
}

async fn keep_time(runner: Weak<Runner>) {
    loop {
        tokio::time::sleep(TICK).await;
        let Some(runner) = runner.upgrade() else { return };
        runner.scheduler.update(|scheduler| scheduler.tick(TICK));
        runner.threads.end_idle_threads();
        drop(runner.cache.evict_unused_for(CACHE_TIME));
    }
}

#[cfg(test)]
mod tests {
    use futures_util::StreamExt;

    use super::*;
    use crate::service::protocol::Protocol;
    use crate::text::Language;

    #[tokio::test]
    async fn a_panic_ends_the_stream_with_an_error_and_frees_the_core() {
        let second = Duration::from_secs(1);
        let settings = Settings {
            memory: 16 << 20,
            cores: 1,
            max_searches: 1,
            max_queue: 0,
            time_cap: second,
            stall_timeout: second,
            cache_folder: None,
        };
        let runner = Runner::start(settings).unwrap();
        for _ in 0..3 {
            let task = Task::stream(String::new(), |_| panic!("on purpose"));
            let call = Call {
                rpc: "Solve",
                caller: Caller { protocol: Protocol::Grpc, language: Language::English },
                deadline: None,
                input: Input::Parsed(Box::new(Task { started: Some(Default::default()), ..task })),
                transcoder: Transcoder::NONE,
                request_charge: (),
            };
            let parts: Vec<_> = runner.run(call).await.unwrap().collect().await;
            let [BodyPart::Data(_), BodyPart::End(Err(status))] = &parts[..] else {
                panic!("the stream is not `started` and an error");
            };
            assert!(Reason::Internal.is_of(status), "{status}");
        }
    }
}
