//! Gets a path from the domain's fastest means, when the search that the server chose has none.

use super::domain::Domain;
use super::fallback::Fallback;
use super::host::{Host, with_checkpoints};
use super::job::Report;
use crate::search::observer::{Limit, Stop};
use crate::text::message;

/// `first` is the report of a search that a limit ended. Its trace stands.
pub(super) fn run(
    domain: &impl Domain,
    fallback: Fallback,
    first: Report,
    host: &mut dyn Host,
) -> Result<Report, Stop> {
    // Progress goes on from that of the first search.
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
