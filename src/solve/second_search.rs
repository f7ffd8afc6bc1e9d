//! Gets a path from the domain's fastest means, when the search that the server chose has none.

use super::domain::Domain;
use super::fallback::Fallback;
use super::host::{Host, Progress, Table, TableSource, Wait};
use super::job::Report;
use super::text::TextPath;
use crate::search::observer::{Limit, Stop};
use crate::search::problem::Move;
use crate::text::message;

/// `first` is the report of a search that a limit ended. Its trace stands.
pub(super) fn run(
    domain: &impl Domain,
    fallback: Fallback,
    first: Report,
    host: &mut dyn Host,
) -> Result<Report, Stop> {
    let host = &mut Continued { host, first: &first };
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

/// A host whose progress goes on from that of the first search.
struct Continued<'a> {
    host: &'a mut dyn Host,
    first: &'a Report,
}

impl Host for Continued<'_> {
    fn checkpoint(&mut self, &(mut progress): &Progress) -> Result<(), Stop> {
        progress.snapshot.statistics = self.first.statistics + progress.snapshot.statistics;
        progress.lower_bound = progress.lower_bound.max(self.first.lower_bound);
        self.host.checkpoint(&progress)
    }

    fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        self.host.hold(bytes)
    }

    fn better_path(&mut self, moves: &[Move], path: TextPath<'_>) -> Result<(), Stop> {
        self.host.better_path(moves, path)
    }

    fn ready_table(&mut self, source: &'static TableSource) -> Option<Table> {
        self.host.ready_table(source)
    }

    fn await_table(
        &mut self,
        source: &'static TableSource,
        wait: Wait,
    ) -> Result<Option<Table>, Stop> {
        self.host.await_table(source, wait)
    }
}
