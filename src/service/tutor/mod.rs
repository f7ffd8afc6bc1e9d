//! `TutorService`.

mod answer;
mod conditions;
mod grade;
mod request;
mod response;

use tonic::{Request, Response, Status};

use super::Service;
use super::domain::{self, Adapter, with_domain};
use super::refusal::Refusal;
use super::runner::{Call, DEFAULT_FASTEST_TIME, Deadline};
use crate::proto;
use crate::proto::tutor_service_server::TutorService;
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::text::Language;
use crate::tutor;

/// What is left to do for a request that has been checked.
type Work<A> = Box<dyn Fn(Language, &mut dyn Host) -> Result<A, SolveError> + Send>;
/// With its summary for the log.
type Checked<A> = Result<(String, Work<A>), Refusal>;

fn work_on<D: Adapter + Send + 'static, A>(
    domain: D,
    work: impl Fn(&D, Language, &mut dyn Host) -> Result<A, SolveError> + Send + 'static,
) -> Checked<A> {
    Ok((domain.summary(), Box::new(move |language, host| work(&domain, language, host))))
}

impl Service {
    /// Checks a request, and answers it on a worker like any search. It starts with the time that
    /// FindPath has for a proof; `Host::extend_time` gives it that of Solve.
    async fn answer<R: prost::Message + 'static, A: prost::Message + 'static>(
        &self,
        rpc: &'static str,
        request: Request<R>,
        check: fn(R, &mut dyn Host) -> Checked<A>,
    ) -> Result<Response<A>, Status> {
        let (work, call) = self.admit(rpc, request, check).await?;
        let call = Call {
            max_time: call.max_time.min(DEFAULT_FASTEST_TIME),
            deadline: call.deadline.map(Deadline::just_inside),
            ..call
        };
        self.runner
            .answer(call, move |worker| Ok(work(worker.language, worker)?))
            .await
            .map(Response::new)
    }
}

#[tonic::async_trait]
impl TutorService for Service {
    async fn grade_trace(
        &self,
        request: Request<proto::GradeTraceRequest>,
    ) -> Result<Response<proto::GradeTraceResponse>, Status> {
        self.answer("GradeTrace", request, |mut request, host| {
            with_domain!(
                domain::read_for_answer(request.problem.take(), &request.text, host)?,
                |it| { grade::check(it, request, host) }
            )
        })
        .await
    }

    async fn grade_path(
        &self,
        request: Request<proto::GradePathRequest>,
    ) -> Result<Response<proto::GradePathResponse>, Status> {
        self.answer("GradePath", request, |request, host| {
            with_domain!(domain::read(request.problem, host)?, |domain| {
                let names = request::moves(&domain, &request.moves, host)?;
                work_on(domain, move |it, language, host| {
                    tutor::path::grade(it, &names, host)
                        .map(|it| response::path_grade(it, language))
                })
            })
        })
        .await
    }

    async fn get_hint(
        &self,
        request: Request<proto::GetHintRequest>,
    ) -> Result<Response<proto::GetHintResponse>, Status> {
        self.answer("GetHint", request, |request, host| {
            with_domain!(domain::read(request.problem, host)?, |domain| {
                work_on(domain, move |it, language, host| {
                    Ok(response::hint(tutor::hint::hint(it, host)?, language))
                })
            })
        })
        .await
    }

    async fn audit_heuristic(
        &self,
        request: Request<proto::AuditHeuristicRequest>,
    ) -> Result<Response<proto::AuditHeuristicResponse>, Status> {
        self.answer("AuditHeuristic", request, |request, host| {
            with_domain!(domain::read(request.problem, host)?, |domain| {
                work_on(domain, |it, _, host| {
                    Ok(response::audit(tutor::audit::audit(it, host)?, !it.has_heuristic()))
                })
            })
        })
        .await
    }

    async fn generate_exercise(
        &self,
        request: Request<proto::GenerateExerciseRequest>,
    ) -> Result<Response<proto::GenerateExerciseResponse>, Status> {
        self.answer("GenerateExercise", request, |request, _| {
            let (summary, generate) = domain::read_exercise(request.kind.as_ref())?;
            let conditions = conditions::read(&request)?;
            let work: Work<_> = Box::new(move |language, host| {
                generate(&conditions, host).map(|it| response::exercise(it, language))
            });
            Ok((summary, work))
        })
        .await
    }
}
