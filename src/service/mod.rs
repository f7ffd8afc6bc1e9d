//! The RPCs: from a request's bytes to those of its responses.

mod bulk;
mod domain;
mod failure;
mod intake;
mod metrics;
mod payload;
mod protocol;
mod request;
mod response;
mod rpc;
mod runner;
mod search;
mod tutor;

pub(crate) use intake::MAX_REQUEST_BYTES;
pub(crate) use protocol::Protocol;
pub(crate) use rpc::{RPCS, Rpc, SEARCH_SERVICE, TUTOR_SERVICE};
pub(crate) use runner::{BodyPart, Responses, Settings, abortable};

use std::io;
use std::sync::Arc;

use bytes::Bytes;
use http::HeaderMap;
use http_body::Body;
use tonic::{Code, Status};

use crate::search::observer::Stop;
use crate::solve::host::{Control, Host, NoHost, Progress, with_checkpoints};
use failure::Failure;
use intake::{Charge, RequestPool, SMALL_REQUEST_BYTES};
use payload::Payload;
use protocol::Caller;
use runner::{Call, Deadline, Input, Reader, Runner};

/// The longest request that is read as it arrives. Reading it holds up no other call for long.
const MAX_INLINE_LENGTH: usize = 8 << 10;

/// Answers every RPC of the API. Clones share one queue and one memory budget.
#[derive(Clone)]
pub(crate) struct Service {
    runner: Arc<Runner>,
    requests: Arc<RequestPool>,
}

impl Service {
    pub(crate) fn start(settings: Settings) -> io::Result<Self> {
        let requests = RequestPool::new(settings.request_bytes());
        Ok(Self { runner: Runner::start(settings)?, requests })
    }

    /// Returns once the call has its first response, or has failed without one.
    pub(crate) async fn call(
        &self,
        rpc: &'static Rpc,
        protocol: Protocol,
        headers: &HeaderMap,
        body: impl Body<Data = Bytes> + Unpin,
    ) -> Result<Responses, Status> {
        let (caller, deadline) = (Caller::new(protocol, headers), Deadline::of(headers));
        let mut request_charge = self.requests.empty_charge();
        let input = self.receive(rpc, caller, headers, body, &mut request_charge).await;
        let input = input
            .map_err(|failure| failure.status(caller.language))
            .inspect_err(|status| self.note_refusal(rpc.name, status.code()))?;
        let transcoder = rpc.transcoder(protocol);
        let call = Call { rpc: rpc.name, caller, deadline, input, transcoder, request_charge };
        self.runner.run(call).await
    }

    /// A small request is read at once, so that its refusal or its first response never waits in the
    /// queue. Any other is left for its job to read.
    async fn receive(
        &self,
        rpc: &'static Rpc,
        caller: Caller,
        headers: &HeaderMap,
        body: impl Body<Data = Bytes> + Unpin,
        charge: &mut Charge,
    ) -> Result<Input, Failure> {
        let stall_timeout = self.runner.settings.stall_timeout;
        let names_gzip = payload::names_gzip(caller.protocol, headers)?;
        let bytes =
            intake::receive(body, caller.protocol, charge, (stall_timeout, &self.runner.cache))
                .await?;
        let payload = Payload::new(caller.protocol, names_gzip, bytes)?;
        let may_be_small = payload.length() <= MAX_INLINE_LENGTH;
        let runner = self.runner.clone();
        let reader: Reader =
            Box::new(move |host: &mut dyn Host| rpc.read(&payload, caller, &runner, host));

        if may_be_small {
            // Even a short text can spell a large problem.
            let stop_if_large = |_: &mut dyn Control, bytes, _: Option<&Progress>| match bytes {
                ..=SMALL_REQUEST_BYTES => Ok(()),
                _ => Err(Stop::Interrupted),
            };
            match reader(&mut with_checkpoints(&mut NoHost, stop_if_large)) {
                Ok(task) if charge.cover(task.problem_bytes).is_ok() => {
                    return Ok(Input::Parsed(Box::new(task)));
                }
                Ok(_) | Err(Failure::Stopped(_)) => {}
                Err(failure) => return Err(failure),
            }
        }
        Ok(Input::Raw(reader))
    }

    /// In the OpenMetrics text format.
    pub(crate) fn metrics(&self) -> String {
        let load = self.runner.load();
        self.runner.metrics.text(
            load.running,
            load.queued,
            load.bytes + self.requests.used(),
            self.runner.cache.bytes(),
        )
    }

    /// Counts and logs a call that never became a search.
    pub(crate) fn note_refusal(&self, rpc: &'static str, code: Code) {
        self.runner.metrics.note_refusal(rpc, code);
    }

    /// Refuses new calls. Returns whether any are under way.
    pub(crate) fn close(&self) -> bool {
        let was_busy = !self.runner.calls.is_empty();
        self.runner.calls.close();
        was_busy
    }

    /// After [`Self::close`], gives the calls under way until `grace` completes, and ends the rest.
    pub(crate) async fn drain(&self, grace: impl Future<Output = ()>) {
        tokio::select! {
            biased;
            () = self.runner.calls.wait() => {}
            () = grace => self.runner.grace_ended.cancel(),
        }
    }
}
