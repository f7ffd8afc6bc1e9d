//! The RPCs of `SearchService`. Each checks its request, and returns the work that is left.

mod plan;

use super::domain::{self, Description};
use super::failure::Failure;
use super::request::{Context, limits, places, strategy};
use super::response::PathDetail;
use super::runner::{Task, Work, buffer_bytes};
use crate::proto::solve_response::Update;
use crate::proto::{self, Algorithm, FindPathResponse, SolveRequest, Strategy};
use crate::render;
use crate::solve::host::{Control, Host, with_extra_bytes};
use crate::solve::job::{Job, Watch};
use plan::Plan;

/// The memory in one query of SolveMany, once it is read.
const QUERY_BYTES: usize = 64;

pub(crate) fn solve(
    request: SolveRequest,
    context: Context,
    host: &mut dyn Host,
) -> Result<Task, Failure> {
    let plan = Plan::new(request, context, host)?;
    Ok(Task {
        max_time: plan.max_time,
        answers_at_deadline: plan.job.is_anytime(),
        buffer_bytes: plan.message_bytes.map_or(0, buffer_bytes),
        started: Some(plan.started()),
        ..Task::stream(plan.domain.adapter().summary(), move |worker| {
            let result = plan.run(worker)?;
            worker.outbox.push_update(Update::Result(result));
            Ok(())
        })
    })
}

pub(crate) fn find_path(
    proto::FindPathRequest { problem, limits }: proto::FindPathRequest,
    context: Context,
    host: &mut dyn Host,
) -> Result<Task, Failure> {
    let request = SolveRequest {
        problem: problem.map(Into::into),
        strategy: Some(Strategy { algorithm: Algorithm::Fastest.into(), ..Strategy::default() }),
        limits,
        ..SolveRequest::default()
    };
    let plan = Plan::new(request, context, host)?;
    let summary = plan.domain.adapter().summary();
    if let Some(result) = plan.run_instantly(context.caller.language) {
        let outcome = Some(result.outcome());
        let encoded = context.caller.protocol.encode(&FindPathResponse { result: Some(result) });
        return Ok(Task::new(Some(summary), Work::Done { encoded, outcome }));
    }
    Ok(Task {
        max_time: plan.max_time,
        answers_at_deadline: true,
        ..Task::stream(summary, move |worker| {
            let response = FindPathResponse { result: Some(plan.run(worker)?) };
            worker.outbox.push_message(context.caller.protocol.encode(&response));
            Ok(())
        })
    })
}

pub(crate) fn solve_many(
    request: proto::SolveManyRequest,
    context: Context,
    host: &mut dyn Host,
) -> Result<Task, Failure> {
    let (mut series, names_heuristic) =
        domain::read_series(request.problem, &request.queries, context.bulk, host)?;
    let mut asked = series.adapter().strategy(request.strategy)?;
    if asked.is_default() && !names_heuristic {
        asked.set_algorithm(Algorithm::Fastest);
    }
    let strategy = strategy::read(&asked)?;
    let limits::Limits { max_expansions, max_time } =
        limits::read(request.limits.unwrap_or_default(), &strategy, context.time_cap)?;
    let job = Job { strategy, max_expansions, watch: Watch::default(), fallback: None };
    let detail = if request.costs_only { PathDetail::Cost } else { PathDetail::Whole };
    Ok(Task {
        max_time,
        problem_bytes: QUERY_BYTES * request.queries.len(),
        buffer_bytes: buffer_bytes(0),
        ..Task::stream(series.adapter().summary(), move |worker| series.run(&job, detail, worker))
    })
}

pub(crate) fn describe(
    request: proto::DescribeRequest,
    context: Context,
    host: &mut dyn Host,
) -> Result<Task, Failure> {
    places::check(&request.places)?;
    let Description { summary, brief, written_bytes, write } =
        domain::describe(request.problem, context.bulk, host)?;
    Ok(Task::unary(summary, move |worker| {
        if request.summary_only {
            return Ok(brief.clone());
        }
        worker.checkpoint(written_bytes, None)?;
        let problem = write();
        let host = &mut with_extra_bytes(worker, written_bytes);
        let places = render::domain::of(&problem).places(&request.places, host)?;
        Ok(proto::DescribeResponse { problem: Some(problem.into()), places, ..brief.clone() })
    }))
}

pub(crate) fn list_options(
    _: proto::ListOptionsRequest,
    context: Context,
    _: &mut dyn Host,
) -> Result<Task, Failure> {
    let encoded = context.caller.protocol.encode(&proto::ListOptionsResponse {
        algorithms: strategy::list_options(),
        repeat_checks: strategy::list_repeat_checks(),
        courses: strategy::list_courses(),
        heuristics: domain::list_heuristic_options(),
    });
    Ok(Task::new(None, Work::Done { encoded, outcome: None }))
}

pub(crate) fn list_states(
    request: proto::ListStatesRequest,
    _: Context,
    _: &mut dyn Host,
) -> Result<Task, Failure> {
    domain::read_listing(request)
}

pub(crate) fn compare_heuristics(
    request: proto::CompareHeuristicsRequest,
    _: Context,
    host: &mut dyn Host,
) -> Result<Task, Failure> {
    domain::read_comparison(request, host)
}
