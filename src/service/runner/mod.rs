//! Runs each call's job on the blocking pool, within the server's processor and memory.

mod cores;
mod interrupts;
mod memory;
mod patterns;
mod record;
pub mod stream;
mod worker;

pub use interrupts::Deadline;
pub use record::Record;
pub use worker::Worker;

use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::task::{JoinError, JoinHandle};
use tokio_util::sync::{CancellationToken, DropGuard};
use tonic::Status;

use crate::proto::Phase;
use crate::solve::host::Progress;
use cores::Cores;
use interrupts::Interrupts;
use memory::{Budget, Lease};
use patterns::PatternStore;
use stream::Outlet;

#[derive(Clone, Debug)]
pub struct Settings {
    /// In bytes.
    pub memory: usize,
    pub cores: usize,
    /// The most that `limits.max_time` may be.
    pub time_cap: Duration,
    /// Where pattern databases are kept between runs.
    pub cache_folder: Option<PathBuf>,
}

pub struct Runner {
    pub settings: Settings,
    cores: Arc<Cores>,
    budget: Arc<Budget>,
    patterns: Arc<PatternStore>,
}

/// What the runner needs to know about a call.
pub struct Call {
    pub record: Record,
    pub deadline: Option<Deadline>,
    pub max_time: Duration,
    pub outlet: Option<Outlet>,
    pub buffer_bytes: usize,
}

impl Runner {
    pub fn new(settings: Settings) -> Self {
        let (cores, budget) = (Cores::new(settings.cores), Budget::new(settings.memory));
        let patterns =
            PatternStore::new(settings.cache_folder.clone(), cores.clone(), budget.clone());
        Self { settings, cores, budget, patterns }
    }

    /// Runs `work` when it is the call's turn.
    pub fn spawn<T: Send + 'static>(
        self: &Arc<Self>,
        call: Call,
        work: impl FnOnce(&mut Worker) -> Result<T, Status> + Send + 'static,
    ) -> Running<T> {
        let caller_left = CancellationToken::new();
        let (tables, memory_recalled) = self.budget.recallable_lease();
        let worker = Worker {
            runner: self.clone(),
            interrupts: Interrupts {
                caller_left: caller_left.clone(),
                deadline: call.deadline,
                memory_recalled,
            },
            max_time: call.max_time,
            tables: Some(tables),
            core: None,
            served: Duration::ZERO,
            progress: Progress::default(),
            failure: None,
            record: call.record,
            outlet: call.outlet,
        };
        // However small the budget, a call must fit in it.
        let buffer_bytes = call.buffer_bytes.min(self.settings.memory / 4);
        let task = tokio::spawn(supervise(worker, buffer_bytes, work));
        Running { task, buffers: None, _stop_on_drop: caller_left.drop_guard() }
    }
}

async fn supervise<T: Send + 'static>(
    mut worker: Worker,
    buffer_bytes: usize,
    work: impl FnOnce(&mut Worker) -> Result<T, Status> + Send + 'static,
) -> (Result<T, Status>, Lease) {
    let mut buffers = worker.runner.budget.lease();
    // The first core is taken here, so that a call needs no thread until it computes.
    let admitted = async {
        worker.wait(Some(Phase::Queued), buffers.resize_eventually(buffer_bytes)).await?;
        worker.take_core(Phase::Queued).await
    };
    if admitted.await.is_err() {
        let status = worker.take_failure();
        worker.record.note_failure(&status);
        return (Err(status), buffers);
    }
    let answer = tokio::task::spawn_blocking(move || {
        work(&mut worker).inspect_err(|status| worker.record.note_failure(status))
    });
    (answer.await.unwrap_or_else(|error| Err(panicked(&error))), buffers)
}

pub fn panicked(_error: &JoinError) -> Status {
    Status::internal("the search failed inside the server; its log has the cause")
}

/// A job's answer, when it comes. Dropping this stops the job.
pub struct Running<T> {
    task: JoinHandle<(Result<T, Status>, Lease)>,
    /// A stream's buffers outlive its worker.
    buffers: Option<Lease>,
    _stop_on_drop: DropGuard,
}

impl<T> Future for Running<T> {
    type Output = Result<T, Status>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        Pin::new(&mut self.task).poll(context).map(|joined| {
            let (answer, buffers) = joined.map_err(|error| panicked(&error))?;
            self.buffers = Some(buffers);
            answer
        })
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
        let time_cap = Duration::from_secs(1);
        let runner = Arc::new(Runner::new(Settings {
            memory: 1 << 20,
            cores: 1,
            time_cap,
            cache_folder: None,
        }));
        for _ in 0..2 {
            let (outlet, queue) = Outlet::new(Update::Started(Default::default()));
            let (record, outlet) = (Record::new("Solve", String::new()), Some(outlet));
            let call = Call { record, deadline: None, max_time: time_cap, outlet, buffer_bytes: 1 };
            let stream = ResponseStream::new(queue, runner.spawn(call, |_| panic!("on purpose")));
            let items: Vec<_> = stream.map(|item| item.err().map(|it| it.code())).collect().await;
            assert_eq!(items, [None, Some(tonic::Code::Internal)]);
        }
    }
}
