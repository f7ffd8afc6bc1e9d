//! Runs a job: the search that was asked for, any proof that its result lacks, and the fallback.

use super::bound::LowerBound;
use super::dispatch::{never_began, search};
use super::domain::Domain;
use super::fallback::Fallback;
use super::host::{Host, NoHost, with_checkpoints};
use super::job::{Job, Report, Watch};
use super::strategy::{Algorithm, Strategy};
use crate::search::observer::{Limit, Stop};
use crate::search::rules::RepeatCheck;
use crate::text::{Message, message};

/// Runs a job. A search that reaches a limit still gives a report, so the error is any other reason
/// to stop.
pub fn run<D: Domain>(domain: &D, job: &Job, host: &mut dyn Host) -> Result<Report, Stop> {
    let mut report = if domain.is_trivially_unsolvable() {
        Report::default()
    } else if job.strategy.algorithm == Algorithm::Fastest
        && let Some(report) = domain.fastest(job.max_expansions.unwrap_or(u64::MAX), host)
    {
        report?
    } else {
        search_and_prove(domain, job, host)?
    };
    if let Some(fallback) = job.fallback.filter(|_| report.limit.is_some()) {
        report = run_fallback(domain, fallback, report, host)?;
    }
    if report.reason.is_none() {
        report.reason = reason(domain, job, &report);
    }
    Ok(report)
}

/// Runs a job that takes only microseconds, and so needs no host. `None` for any other job.
pub fn run_if_instant(domain: &impl Domain, job: &Job) -> Option<Report> {
    let is_instant = job.strategy.algorithm == Algorithm::Fastest && domain.is_instant();
    if is_instant { run(domain, job, &mut NoHost).ok() } else { None }
}

/// Explains why there is no path, or which limit ended the search. `None` if the search finished
/// with a path.
pub fn reason(domain: &impl Domain, job: &Job, report: &Report) -> Option<Message> {
    let rules = job.strategy.rules();
    let (cause, setting) = match report.limit {
        None => return report.path.is_none().then(|| domain.why_no_path()),
        Some(Limit::Depth) if rules.repeat_check.tries_every_path() => {
            return Some(message!("reason-beyond-depth"));
        }
        Some(Limit::Depth) => return Some(message!("reason-cut-off")),
        Some(Limit::Expansions) => (message!("used-all-expansions"), "limits.max_expansions"),
        Some(Limit::Time) => (message!("used-all-time"), "limits.max_time"),
        Some(Limit::Memory) => (message!("needs-more-memory"), "--memory"),
    };
    Some(match (job.strategy.algorithm, job.strategy.repeat_check) {
        (Algorithm::Fastest, _) if report.path.is_some() => {
            message!("reason-unproven", cause, setting)
        }
        (Algorithm::Fastest, _) => message!("reason-limit", cause, setting),
        (_, Some(RepeatCheck::None)) => message!("reason-circles", cause, setting),
        (_, Some(RepeatCheck::Path)) => message!("reason-every-path", cause, setting),
        _ => message!("reason-try-fastest", cause, setting),
    })
}

/// Whether the problem is checked for a path before the search begins, so that an unsolvable one
/// has no events. IDA* would otherwise try every acyclic path before it gave up.
pub fn checks_solvability_first<D: Domain>(strategy: &Strategy) -> bool {
    D::IS_SMALL && strategy.algorithm == Algorithm::IdaStar
}

/// Runs the search that was asked for. In a small domain, if that search leaves the optimal cost
/// unproven, an optimal search supplies the lower bound.
fn search_and_prove<D: Domain>(domain: &D, job: &Job, host: &mut dyn Host) -> Result<Report, Stop> {
    let mut bound = domain.bound();
    let prove = |bound: LowerBound, host: &mut dyn Host| {
        let strategy = Strategy::plain(if bound.is_consistent {
            Algorithm::AStar
        } else {
            Algorithm::UniformCost
        });
        let job = Job { strategy, max_expansions: None, watch: Watch::default(), fallback: None };
        // The caller did not ask for this search, so its counts are not the job's progress.
        let host = &mut with_checkpoints(host, |control, bytes, _| control.checkpoint(bytes, None));
        search(domain, &job, bound, host)
    };
    let proves_first = checks_solvability_first::<D>(&job.strategy);
    if proves_first {
        match prove(bound, host)? {
            Report { path: Some(_), lower_bound: Some(cost), .. } => bound.cost = cost,
            Report { limit, lower_bound, .. } => return Ok(never_began(job, limit, lower_bound)),
        }
    }
    let mut report = search(domain, job, bound, host)?;
    let is_settled = match &report.path {
        Some(moves) => report.lower_bound == Some(domain.path(moves).cost),
        None => !matches!(report.limit, Some(Limit::Expansions | Limit::Depth)),
    };
    if D::IS_SMALL && !is_settled && !proves_first && job.strategy.algorithm != Algorithm::Fastest {
        let proven = prove(bound, host)?.lower_bound;
        report.lower_bound = proven.map(|proven| proven.max(report.lower_bound.unwrap_or(proven)));
    }
    Ok(report)
}

/// Gets a path from [`Domain::fastest`] after a limit has ended the search that the server chose.
/// `first` is that search's report, and its trace is kept.
fn run_fallback(
    domain: &impl Domain,
    fallback: Fallback,
    first: Report,
    host: &mut dyn Host,
) -> Result<Report, Stop> {
    // The reported counts and lower bound continue from those of the first search.
    let (statistics, lower_bound) = (first.statistics, first.lower_bound);
    let host = &mut with_checkpoints(host, |control, bytes, progress| {
        let continued = progress.map(|&(mut progress)| {
            progress.snapshot.statistics = statistics + progress.snapshot.statistics;
            progress.lower_bound = progress.lower_bound.max(lower_bound);
            progress
        });
        control.checkpoint(bytes, continued.as_ref())
    });
    let Some(second) = domain.fastest(fallback.max_expansions, host).transpose()? else {
        return Ok(first);
    };
    let cost = second.path.as_ref().map(|moves| domain.path(moves).cost);
    let lower_bound = first.lower_bound.max(second.lower_bound);
    let limit = second.limit.filter(|_| cost != lower_bound);
    let cause = match first.limit {
        Some(Limit::Memory) => message!("needs-more-memory"),
        _ => message!("took-too-long"),
    };
    let advice = match limit {
        None | Some(Limit::Depth) => None,
        Some(Limit::Memory) => Some(message!("shorter-with-memory")),
        Some(Limit::Time) => Some(message!("shorter-with-time")),
        Some(Limit::Expansions) => Some(message!("shorter-with-time-limit")),
    };
    Ok(Report {
        path: second.path,
        limit,
        lower_bound,
        reason: Some(message!("reason-fell-back", cause).then(advice)),
        statistics: first.statistics + second.statistics,
        trace_truncated: first.trace_truncated,
        last_progress: None,
        // No event follows, so a resumed stream has missed none.
        short_of_resume_point: false,
        has_fallen_back: true,
    })
}
