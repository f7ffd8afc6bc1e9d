//! The RPCs of `TutorService`. Each checks its request, and returns the work that is left.

mod answer;
mod conditions;
mod grade;
mod prompt;
mod question;
mod render;
mod request;
mod response;

pub(crate) use render::render;

use prost::Message;
use serde::Serialize;

use super::domain::{self, Adapter, with_domain};
use super::failure::Failure;
use super::request::{Context, strategy};
use super::runner::{DEFAULT_FASTEST_TIME, Task};
use crate::proto;
use crate::solve::host::Host;
use crate::text::message;
use crate::tutor;

/// A tutor's task starts with the time that FindPath has for a proof. `Control::extend_time` gives it
/// that of Solve.
fn task<Response: Message + Serialize>(
    summary: String,
    job: impl Fn(&mut dyn Host) -> Result<Response, Failure> + Send + 'static,
) -> Task {
    Task {
        max_time: DEFAULT_FASTEST_TIME,
        answers_at_deadline: true,
        ..Task::unary(summary, move |worker| job(worker))
    }
}

pub(crate) fn grade_trace(
    mut request: proto::GradeTraceRequest,
    context: Context,
    host: &mut dyn Host,
) -> Result<Task, Failure> {
    let domain =
        domain::read_for_answer(request.problem.take(), &request.text, context.bulk, host)?;
    with_domain!(domain, |domain| grade::read(domain, request, context.caller.language, host))
}

pub(crate) fn grade_path(
    request: proto::GradePathRequest,
    context: Context,
    host: &mut dyn Host,
) -> Result<Task, Failure> {
    with_domain!(domain::read(request.problem, context.bulk, host)?, |domain| {
        let moves = request::moves(&domain, &request.moves, host)?;
        Ok(task(domain.summary(), move |host| {
            let grade = tutor::path::grade(&domain, &moves, host)?;
            Ok(response::path_grade(grade, context.caller.language))
        }))
    })
}

pub(crate) fn grade_answer(
    request: proto::GradeAnswerRequest,
    context: Context,
    host: &mut dyn Host,
) -> Result<Task, Failure> {
    with_domain!(domain::read(request.problem, context.bulk, host)?, |domain| {
        let missing = || Failure::missing("question", message!("question-missing-kind"));
        let asked = question::read(&domain, "question", &request.question.ok_or_else(missing)?)?;
        let given = request
            .answer
            .map(|answer| question::read_answer(&domain, asked.kind(), &answer, host));
        let given = given.transpose()?.flatten();
        Ok(task(domain.summary(), move |host| {
            let grade = tutor::question::grade(&domain, &asked, given.as_ref(), host)?;
            Ok(question::write_grade(grade, context.caller.language))
        }))
    })
}

pub(crate) fn get_hint(
    request: proto::GetHintRequest,
    context: Context,
    host: &mut dyn Host,
) -> Result<Task, Failure> {
    with_domain!(domain::read(request.problem, context.bulk, host)?, |domain| {
        Ok(task(domain.summary(), move |host| {
            Ok(response::hint(tutor::hint::hint(&domain, host)?, context.caller.language))
        }))
    })
}

pub(crate) fn audit_heuristic(
    request: proto::AuditHeuristicRequest,
    context: Context,
    host: &mut dyn Host,
) -> Result<Task, Failure> {
    with_domain!(domain::read(request.problem, context.bulk, host)?, |domain| {
        Ok(task(domain.summary(), move |host| {
            Ok(response::audit(tutor::audit::audit(&domain, host)?, !domain.has_heuristic()))
        }))
    })
}

pub(crate) fn generate_exercise(
    request: proto::GenerateExerciseRequest,
    context: Context,
    _: &mut dyn Host,
) -> Result<Task, Failure> {
    let (summary, generate) = domain::read_exercise(request.kind.as_ref())?;
    let conditions = conditions::read(&request)?;
    // The other defaults stay unset, since naming a tie-break or a repeat check makes grading stricter.
    let algorithm = strategy::write(&conditions.strategy).algorithm;
    let strategy = proto::Strategy { algorithm, ..request.strategy.unwrap_or_default() };
    Ok(task(summary, move |host| {
        Ok(response::exercise(generate(&conditions, host)?, strategy, context.caller.language))
    }))
}
