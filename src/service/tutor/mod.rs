//! `TutorService`.

mod request;
mod response;

use tonic::{Request, Response, Status};

use super::refusal::Refusal;
use super::request::DEFAULT_FASTEST_TIME;
use super::runner::{Call, Deadline, Worker};
use super::{Checked, Service};
use crate::proto;
use crate::proto::tutor_service_server::TutorService;
use crate::solve::task::Task;
use crate::tutor::{self, Unanswered};
pub use request::{Answer, Trace};

/// Room for a response, which is small but for an exercise's answer key.
const RESPONSE_BYTES: usize = 64 << 10;

impl Service {
    /// Checks a request, and answers it on a worker like any search. It starts with the time that
    /// FindPath has for a proof; `Host::extend_time` gives it that of Solve.
    async fn answer<R: prost::Message + 'static, T: Checked, A: Send + 'static>(
        &self,
        rpc: &'static str,
        request: Request<R>,
        check: fn(R, std::time::Duration) -> Result<T, Refusal>,
        work: fn(T, &mut Worker) -> Result<A, Unanswered>,
    ) -> Result<Response<A>, Status> {
        let (checked, call) = self.admit(rpc, request, check).await?;
        let call = Call {
            max_time: call.max_time.min(DEFAULT_FASTEST_TIME),
            deadline: call.deadline.map(Deadline::just_inside),
            buffer_bytes: RESPONSE_BYTES,
            ..call
        };
        let running = self.runner.spawn(call, move |worker| {
            work(checked, worker).map_err(|unanswered| match unanswered {
                Unanswered::Abandoned => worker.take_failure(),
                Unanswered::OutOfReach(reason) => Status::failed_precondition(reason),
            })
        });
        running.await.map(Response::new)
    }
}

#[tonic::async_trait]
impl TutorService for Service {
    async fn grade_trace(
        &self,
        request: Request<proto::GradeTraceRequest>,
    ) -> Result<Response<proto::GradeTraceResponse>, Status> {
        let check = |request, _| request::trace(request);
        self.answer("GradeTrace", request, check, |Trace { task, strategy, steps }, worker| {
            let grade = tutor::trace::grade(&task, &strategy, &steps, worker)?;
            Ok(response::trace_grade(steps.len(), grade))
        })
        .await
    }

    async fn grade_path(
        &self,
        request: Request<proto::GradePathRequest>,
    ) -> Result<Response<proto::GradePathResponse>, Status> {
        let check = |request, _| request::path(request);
        self.answer("GradePath", request, check, |answer, worker| {
            let grade = match &answer {
                Answer::Puzzle(puzzle, slides) => {
                    tutor::path::grade_in_puzzle(puzzle, slides, worker)
                }
                Answer::Graph(graph, names) => tutor::path::grade_in_graph(graph, names, worker),
            };
            grade.map(response::path_grade)
        })
        .await
    }

    async fn get_hint(
        &self,
        request: Request<proto::GetHintRequest>,
    ) -> Result<Response<proto::GetHintResponse>, Status> {
        let check = |request: proto::GetHintRequest, _| {
            super::request::task(request.problem.map(Into::into))
        };
        let work =
            |task: Task, worker: &mut Worker| tutor::hint::hint(&task, worker).map(response::hint);
        self.answer("GetHint", request, check, work).await
    }

    async fn audit_heuristic(
        &self,
        request: Request<proto::AuditHeuristicRequest>,
    ) -> Result<Response<proto::AuditHeuristicResponse>, Status> {
        let check = |request: proto::AuditHeuristicRequest, _| {
            super::request::task(request.problem.map(Into::into))
        };
        let work = |task: Task, worker: &mut Worker| {
            tutor::audit::audit(&task, worker).map(response::audit)
        };
        self.answer("AuditHeuristic", request, check, work).await
    }

    async fn generate_exercise(
        &self,
        request: Request<proto::GenerateExerciseRequest>,
    ) -> Result<Response<proto::GenerateExerciseResponse>, Status> {
        let check = |request, _| request::order(request);
        self.answer("GenerateExercise", request, check, |order, worker| {
            tutor::exercise::generate(&order, worker).map(response::exercise)
        })
        .await
    }
}
