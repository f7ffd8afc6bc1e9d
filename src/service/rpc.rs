//! The one list of the API's RPCs, from which the routes of every protocol are made.

use std::sync::LazyLock;

use prost::Message;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::bulk::Bulk;
use super::domain::Split;
use super::failure::Failure;
use super::payload::{self, Payload};
use super::protocol::{Caller, Protocol, Transcoder};
use super::request::Context;
use super::runner::{Runner, Task};
use super::{search, tutor};
use crate::proto::{Reason, SolveManyResponse, SolveResponse};
use crate::solve::host::{Host, with_checkpoints};

pub(crate) const SEARCH_SERVICE: &str = "startrace.v1.SearchService";
pub(crate) const TUTOR_SERVICE: &str = "startrace.v1.TutorService";

pub(crate) static RPCS: LazyLock<Vec<Rpc>> = LazyLock::new(|| {
    vec![
        Rpc::new(SEARCH_SERVICE, "Solve", search::solve).streaming::<SolveResponse>(),
        Rpc::new(SEARCH_SERVICE, "SolveMany", search::solve_many).streaming::<SolveManyResponse>(),
        Rpc::new(SEARCH_SERVICE, "FindPath", search::find_path),
        Rpc::new(SEARCH_SERVICE, "Describe", search::describe),
        Rpc::new(SEARCH_SERVICE, "ListOptions", search::list_options).without_problem(),
        Rpc::new(SEARCH_SERVICE, "ListStates", search::list_states).without_problem(),
        Rpc::new(SEARCH_SERVICE, "CompareHeuristics", search::compare_heuristics).without_problem(),
        Rpc::new(TUTOR_SERVICE, "GradeTrace", tutor::grade_trace),
        Rpc::new(TUTOR_SERVICE, "GradePath", tutor::grade_path),
        Rpc::new(TUTOR_SERVICE, "GradeAnswer", tutor::grade_answer),
        Rpc::new(TUTOR_SERVICE, "GetHint", tutor::get_hint),
        Rpc::new(TUTOR_SERVICE, "AuditHeuristic", tutor::audit_heuristic),
        Rpc::new(TUTOR_SERVICE, "GenerateExercise", tutor::generate_exercise).without_problem(),
        Rpc::new(TUTOR_SERVICE, "Render", tutor::render),
    ]
});

/// Checks a request, and says what is to be done for it.
type Handler<Request> = fn(Request, Context, &mut dyn Host) -> Result<Task, Failure>;

/// Decodes a request, and calls its handler.
type ReadMessage = dyn Fn(&[u8], Context, &mut dyn Host) -> Result<Task, Failure> + Send + Sync;

pub(crate) struct Rpc {
    pub name: &'static str,
    service: &'static str,
    read_message: Box<ReadMessage>,
    /// Whether its request has the `oneof problem`.
    has_problem: bool,
    /// Only a stream has one. Its job writes protobuf, and a unary job writes the call's own protocol.
    transcoder: Option<fn(Protocol) -> Transcoder>,
}

impl Rpc {
    fn new<Request: Message + DeserializeOwned + Default + 'static>(
        service: &'static str,
        name: &'static str,
        handler: Handler<Request>,
    ) -> Self {
        let read = move |message: &[u8], context: Context, host: &mut dyn Host| {
            handler(payload::decode(message, context.caller.protocol)?, context, host)
        };
        Self { name, service, read_message: Box::new(read), has_problem: true, transcoder: None }
    }

    fn without_problem(self) -> Self {
        Self { has_problem: false, ..self }
    }

    fn streaming<Response: Message + Serialize + Default>(self) -> Self {
        Self { transcoder: Some(Protocol::transcoder::<Response>), ..self }
    }

    /// Checks a request, and says what is to be done for it.
    pub(super) fn read(
        &self,
        payload: &Payload,
        caller: Caller,
        runner: &Runner,
        host: &mut dyn Host,
    ) -> Result<Task, Failure> {
        let message = payload.inflated(host)?;
        // The charge is the same if the cache has the problem, so that a refusal is too.
        let decoded_bytes = payload::decoded_bytes(&message, caller.protocol, self.name)?;
        host.hold(decoded_bytes)?;
        let mut peak_bytes = 0;
        let mut task = self.read_with_cache(
            &message,
            caller,
            runner,
            &mut with_checkpoints(host, |control, bytes, _| {
                peak_bytes = peak_bytes.max(bytes);
                control.checkpoint(decoded_bytes + bytes, None)
            }),
        )?;
        // The decoded request is gone, but the task may keep texts of it that no reader counts.
        task.problem_bytes += peak_bytes + message.len();
        Ok(task)
    }

    fn read_with_cache(
        &self,
        message: &[u8],
        caller: Caller,
        runner: &Runner,
        host: &mut dyn Host,
    ) -> Result<Task, Failure> {
        let Runner { settings, cache, metrics, .. } = runner;
        let context = |bulk| Context { caller, time_cap: settings.time_cap, bulk };
        let split = self.has_problem.then(|| Split::new(caller.protocol, message)).flatten();
        let Some(Split { ref bulk, rest }) = split else {
            return (self.read_message)(message, context(Bulk::Short), host);
        };
        match (self.read_message)(&rest, context(Bulk::LeftOut(cache, bulk)), host) {
            // What is wrong with a malformed request must be found in the whole of it.
            Err(Failure::NeedsBulk | Failure::Error { reason: Reason::RequestMalformed, .. }) => {
                metrics.cache_misses.inc();
                drop(rest);
                (self.read_message)(message, context(Bulk::Decoded(cache, bulk)), host)
            }
            read => read.inspect(|_| _ = metrics.cache_hits.inc()),
        }
    }

    pub(crate) fn is_streaming(&self) -> bool {
        self.transcoder.is_some()
    }

    /// Such as `/startrace.v1.SearchService/FindPath`, or `/v1/find-path` for JSON.
    pub(crate) fn path(&self, protocol: Protocol) -> String {
        match protocol {
            Protocol::Grpc => format!("/{}/{}", self.service, self.name),
            Protocol::Json => format!("/v1/{}", heck::AsKebabCase(self.name)),
        }
    }

    pub(super) fn transcoder(&self, protocol: Protocol) -> Transcoder {
        self.transcoder.map_or(Transcoder::NONE, |transcoder| transcoder(protocol))
    }
}
