//! The RPCs: proto in and out, admission, the worker and its stream.

mod domain;
mod intake;
mod language;
mod many;
mod metrics;
mod outcome;
mod plan;
mod reading;
mod refusal;
mod request;
mod response;
mod runner;
mod search;
mod tutor;

pub use runner::{Settings, abortable, deliver};

use std::sync::Arc;

use tonic::{Request, Status};

use crate::solve::host::Host;
use reading::Reading;
use refusal::Refusal;
use runner::{Call, Deadline, Lease, Record, Runner};

/// The largest request, as it is sent.
pub const MAX_REQUEST_BYTES: usize = 128 << 20;

const SHORT_REQUEST_BYTES: usize = 16 << 10;

/// Implements every service of the API. Clones share one queue and one memory budget.
#[derive(Clone)]
pub struct Service {
    runner: Arc<Runner>,
}

impl Service {
    pub fn new(settings: Settings) -> Self {
        Self { runner: Arc::new(Runner::new(settings)) }
    }

    /// In the OpenMetrics text format.
    pub fn metrics(&self) -> String {
        self.runner.metrics.text(self.runner.budget.used())
    }

    /// Counts and logs a call that never became a search.
    pub fn note_refusal(&self, rpc: &'static str, status: &Status) {
        let outcome = outcome::of_failure(status.code());
        self.runner.metrics.count_call(rpc, outcome);
        tracing::info!(rpc = %rpc, outcome = %outcome, "call refused");
    }

    /// Refuses new calls. Returns whether any are under way.
    pub fn close(&self) -> bool {
        let calls = &self.runner.admission.calls;
        let was_busy = !calls.is_empty();
        calls.close();
        was_busy
    }

    /// After [`Self::close`], gives the calls under way until `grace` completes, and ends the rest.
    pub async fn drain(&self, grace: impl Future<Output = ()>) {
        tokio::select! {
            biased;
            () = self.runner.admission.calls.wait() => {}
            () = grace => self.runner.grace_ended.cancel(),
        }
    }

    /// The way in for every RPC. `check` also returns a summary of the request for the log.
    async fn admit<R: prost::Message + 'static, T: Send + 'static>(
        &self,
        rpc: &'static str,
        mut request: Request<R>,
        check: impl FnOnce(R, &mut dyn Host) -> Result<(String, T), Refusal> + Send + 'static,
    ) -> Result<(T, Call), Status> {
        let deadline = Deadline::of(request.metadata());
        let language = language::of(request.metadata().as_ref());
        let lease: Arc<Lease> = request.extensions_mut().remove().expect("intake gives it");
        let (request, time_cap) = (request.into_inner(), self.runner.settings.time_cap);
        let (mut reading, _stop_on_drop) = Reading::new(lease.clone());
        let admitted = async {
            let length = request.encoded_len();
            let read = move || check(request, &mut reading);
            let read = off_the_runtime(length, read).await?;
            let (summary, checked) = read.map_err(|refusal| refusal.status(language))?;
            let call = Call {
                permit: self.runner.admission.enter(language)?,
                record: Record::new(self.runner.metrics.clone(), rpc, summary),
                deadline,
                language,
                max_time: runner::DEFAULT_TIME.min(time_cap),
                responses: None,
                buffer_bytes: 0,
                lease,
            };
            Ok((checked, call))
        };
        admitted.await.inspect_err(|status| self.note_refusal(rpc, status))
    }
}

/// Works on a long request in the blocking pool, so that it holds up no other connection.
async fn off_the_runtime<T: Send + 'static>(
    request_bytes: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Status> {
    if request_bytes <= SHORT_REQUEST_BYTES {
        return Ok(work());
    }
    tokio::task::spawn_blocking(work).await.map_err(|_| runner::panicked())
}
