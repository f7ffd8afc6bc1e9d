//! Runs each call's job within the server's processor and memory.
//!
//! A job is a function of its request, so it can be stopped and run again with the same outcome.
//! That is how an answer comes not to depend on load: a job that cannot have its memory or its
//! table now gives up what it holds, and starts again when it can.
//!
//! Every job begins as a short one, and goes before the long ones. It becomes long once it has
//! taken much time or memory, and is then served by age.

mod admission;
mod allowance;
mod cores;
mod delivery;
mod interrupts;
mod memory;
mod record;
mod search;
mod series;
pub mod stream;
mod supervisor;
mod tables;
mod worker;

pub use admission::full;
pub use delivery::{abortable, deliver};
pub use interrupts::Deadline;
pub use memory::{CALL_BYTES, Lease};
pub use record::Record;
pub use series::Series;
pub use supervisor::Failure;
pub use worker::Worker;

use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::task_tracker::TaskTrackerToken;
use tonic::Status;

use super::metrics::Metrics;
use crate::text::Language;
use admission::{Admission, Permit};
use cores::Cores;
use memory::Budget;
use stream::ResponseSender;
use tables::TableCache;

pub const DEFAULT_TIME: Duration = Duration::from_secs(60);
pub const DEFAULT_FASTEST_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub struct Settings {
    /// In bytes.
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

pub struct Runner {
    pub settings: Settings,
    pub admission: Admission,
    pub budget: Arc<Budget>,
    pub metrics: Arc<Metrics>,
    cores: Arc<Cores>,
    tables: Arc<TableCache>,
    pub grace_ended: CancellationToken,
}

/// A call that has been let in.
pub struct Call {
    pub permit: Permit,
    pub record: Record,
    pub deadline: Option<Deadline>,
    pub language: Language,
    pub max_time: Duration,
    pub responses: Option<ResponseSender>,
    /// For its responses, while its job runs.
    pub buffer_bytes: usize,
    pub lease: Arc<Lease>,
}

impl Runner {
    pub fn new(settings: Settings) -> Self {
        let cores = Cores::new(settings.cores);
        let budget = Budget::new(settings.memory, settings.stall_timeout);
        Self {
            admission: Admission::new(settings.max_searches, settings.max_queue),
            metrics: Arc::new(Metrics::new(settings.memory)),
            tables: TableCache::new(settings.cache_folder.clone(), cores.clone(), budget.clone()),
            grace_ended: CancellationToken::new(),
            settings,
            cores,
            budget,
        }
    }

    /// Runs a job that learns the size of its one response only when it has made it.
    pub async fn answer<T: prost::Message + 'static>(
        self: &Arc<Self>,
        call: Call,
        job: impl Fn(&mut Worker) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Status> {
        self.spawn(call, move |worker| job(worker).and_then(|it| Ok(worker.keep(it)?))).await
    }

    /// Runs `job` on the blocking pool, as often as it is preempted.
    pub fn spawn<T: Send + 'static>(
        self: &Arc<Self>,
        call: Call,
        job: impl FnMut(&mut Worker) -> Result<T, Failure> + Send + 'static,
    ) -> Running<T> {
        let caller_left = CancellationToken::new();
        let _stop_on_drop = caller_left.clone().drop_guard();
        let _lease = call.lease.clone();
        let (worker, Permit { admitted, call: _call }) = Worker::new(self, call, caller_left);
        let task = tokio::spawn(async move {
            let _admitted = admitted;
            supervisor::run(worker, job).await
        });
        Running { task, _lease, _call, _stop_on_drop }
    }
}

pub fn panicked() -> Status {
    Status::internal("the search failed inside the server; its log has the cause")
}

/// A job's answer, when it comes. Dropping this stops the job.
pub struct Running<T> {
    task: JoinHandle<Result<T, Status>>,
    /// A stream's buffers outlive its worker.
    _lease: Arc<Lease>,
    _call: TaskTrackerToken,
    _stop_on_drop: DropGuard,
}

impl<T> Future for Running<T> {
    type Output = Result<T, Status>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        Pin::new(&mut self.task).poll(context).map(|joined| joined.map_err(|_| panicked())?)
    }
}

#[cfg(test)]
mod tests {
    use tokio_stream::StreamExt;

    use super::stream::ResponseStream;
    use super::*;
    use crate::proto::solve_response::Update;

    #[tokio::test]
    async fn a_panic_ends_the_stream_with_an_error_and_frees_the_core() {
        let second = Duration::from_secs(1);
        let runner = Arc::new(Runner::new(Settings {
            memory: 1 << 20,
            cores: 1,
            max_searches: 1,
            max_queue: 0,
            time_cap: second,
            stall_timeout: second,
            cache_folder: None,
        }));
        for _ in 0..2 {
            let (responses, queue) = ResponseSender::new(Update::Started(Default::default()));
            let call = Call {
                permit: runner.admission.enter(Language::English).unwrap(),
                record: Record::new(runner.metrics.clone(), "Solve", String::new()),
                deadline: None,
                language: Language::English,
                max_time: second,
                responses: Some(responses),
                buffer_bytes: 0,
                lease: Arc::new(runner.budget.lease()),
            };
            let stream = ResponseStream::new(queue, runner.spawn(call, |_| panic!("on purpose")));
            let items: Vec<_> = stream.map(|item| item.err().map(|it| it.code())).collect().await;
            assert_eq!(items, [None, Some(tonic::Code::Internal)]);
        }
    }
}
