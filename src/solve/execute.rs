//! Runs a job: the search that was asked for, any proof that its result lacks, and the fallback.

use super::bound::LowerBound;
use super::dispatch::{never_began, search};
use super::domain::{Distances, Domain};
use super::fallback::Fallback;
use super::host::{Host, NoHost, with_checkpoints};
use super::job::{Job, Report, SolveError, Watch};
use super::strategy::{Algorithm, Strategy};
use crate::search::observer::{Limit, Stop};
use crate::search::rules::RepeatCheck;
use crate::text::{Message, message};

/// Where there is no path, a search that can circle is run only if it ends within this many
/// expansions.
const MAX_FRUITLESS_EXPANSIONS: u64 = 1000;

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
        Some(Limit::Beam) => return Some(message!("reason-beam-died-out")),
        Some(Limit::Expansions) => (message!("used-all-expansions"), "limits.max_expansions"),
        Some(Limit::Time) => (message!("used-all-time"), "limits.max_time"),
        Some(Limit::Memory) => (message!("needs-more-memory"), "--memory"),
    };
    let cost = report.path.as_ref().map(|moves| domain.path(moves).cost);
    Some(match (job.strategy.algorithm, job.strategy.repeat_check) {
        _ if cost.is_some() && cost != report.lower_bound => {
            message!("reason-unproven", cause, setting)
        }
        (algorithm, _) if cost.is_some() || algorithm == Algorithm::Fastest => {
            message!("reason-limit", cause, setting)
        }
        (_, Some(RepeatCheck::None)) => message!("reason-circles", cause, setting),
        (_, Some(RepeatCheck::Path | RepeatCheck::PathWhenTaken)) => {
            message!("reason-every-path", cause, setting)
        }
        _ => message!("reason-try-fastest", cause, setting),
    })
}

/// Whether a search with no limits has no events, because it is known beforehand that there is no
/// path.
pub fn has_no_events<D: Domain>(
    domain: &D,
    strategy: &Strategy,
    host: &mut dyn Host,
) -> Result<bool, SolveError> {
    Ok(domain.is_trivially_unsolvable()
        || checks_solvability_first::<D>(strategy)
            && domain.distances(host)?.of(&domain.start(), host)?.is_none()
            && !is_worth_showing(domain, strategy, None, host)?)
}

/// A search that can circle would try path after path before it gave up.
fn checks_solvability_first<D: Domain>(strategy: &Strategy) -> bool {
    D::IS_SMALL && strategy.can_circle()
}

/// Whether to run a search that can circle, on a problem that has no path. A short one with OPEN and
/// CLOSED still makes an exercise.
fn is_worth_showing(
    domain: &impl Domain,
    strategy: &Strategy,
    max_expansions: Option<u64>,
    host: &mut dyn Host,
) -> Result<bool, Stop> {
    if !strategy.algorithm.has_lists() {
        return Ok(false);
    }
    if max_expansions.is_some_and(|max| max <= MAX_FRUITLESS_EXPANSIONS) {
        return Ok(true);
    }
    let limit = Some(MAX_FRUITLESS_EXPANSIONS);
    let trial = search_unseen(domain, *strategy, limit, LowerBound::UNKNOWN, host)?;
    Ok(trial.limit.is_none_or(Limit::is_by_rule))
}

/// Runs a search that the caller did not ask for, so its counts are not the job's progress.
fn search_unseen(
    domain: &impl Domain,
    strategy: Strategy,
    max_expansions: Option<u64>,
    bound: LowerBound,
    host: &mut dyn Host,
) -> Result<Report, Stop> {
    let job = Job { strategy, max_expansions, watch: Watch::default(), fallback: None };
    let host = &mut with_checkpoints(host, |control, bytes, _| control.checkpoint(bytes, None));
    search(domain, &job, bound, host)
}

/// Runs the search that was asked for. In a small domain an optimal search supplies the lower bound:
/// beforehand if the search can circle, and afterwards if it leaves the optimal cost unproven.
fn search_and_prove<D: Domain>(domain: &D, job: &Job, host: &mut dyn Host) -> Result<Report, Stop> {
    let bound = domain.bound();
    let prove = |host: &mut dyn Host| {
        let algorithm = if bound.is_consistent { Algorithm::AStar } else { Algorithm::UniformCost };
        search_unseen(domain, Strategy::plain(algorithm), None, bound, host)
    };
    if checks_solvability_first::<D>(&job.strategy) {
        return match prove(host)? {
            Report { path: Some(_), lower_bound: Some(cost), .. } => {
                search(domain, job, LowerBound { cost, ..bound }, host)
            }
            Report { limit: None, .. }
                if is_worth_showing(domain, &job.strategy, job.max_expansions, host)? =>
            {
                let report = search(domain, job, bound, host)?;
                // A wider beam would not help.
                let limit = report.limit.filter(|&limit| limit != Limit::Beam);
                Ok(Report { limit, lower_bound: None, ..report })
            }
            Report { limit, lower_bound, .. } => Ok(never_began(job, limit, lower_bound)),
        };
    }
    let mut report = search(domain, job, bound, host)?;
    let has_resources = !matches!(report.limit, Some(Limit::Time | Limit::Memory));
    let is_settled = match &report.path {
        Some(moves) => report.lower_bound == Some(domain.path(moves).cost),
        None => report.limit.is_none(),
    };
    if D::IS_SMALL && !is_settled && has_resources && job.strategy.algorithm != Algorithm::Fastest {
        let proven = prove(host)?.lower_bound;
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
    let host = &mut first.continue_on(host);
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
        None | Some(Limit::Depth | Limit::Beam) => second.reason.filter(|_| cost != lower_bound),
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
