//! What a job reports, as messages.

mod batch;
mod path;
mod wire;

pub(crate) use batch::Batch;
pub(crate) use path::path;

use std::time::Duration;

use prost::Message;

use crate::proto::{self, Outcome, Phase, by_name};
use crate::search::decimal::Decimal;
use crate::search::observer::{Limit, Statistics};
use crate::solve::host::Progress;
use crate::solve::job::{Job, Report};
use crate::solve::notation::Notation;
use crate::solve::text::TextPath;
use crate::text::{Excerpt, Language, message};

/// Clients refuse a message over 4 MiB by default. The rest is for what surrounds a path.
pub(crate) const MAX_MESSAGE_BYTES: usize = (4 << 20) - 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PathDetail {
    Whole,
    Cost,
}

pub(crate) fn progress(progress: &Progress, phase: Phase, elapsed: Duration) -> proto::Progress {
    let Progress { snapshot, has_f, lower_bound } = progress;
    proto::Progress {
        statistics: Some(statistics(&snapshot.statistics, elapsed)),
        open_size: Some(snapshot.open_size as i64),
        closed_size: Some(snapshot.closed_size as i64),
        lower_bound: lower_bound.map(Decimal::to_f64),
        phase: phase.into(),
        f: has_f.then(|| snapshot.f.to_f64()),
    }
}

pub(crate) fn result(
    domain: &impl Notation,
    report: Report,
    elapsed: Duration,
    language: Language,
) -> proto::SearchResult {
    let text = report.path.as_deref().map(|moves| domain.path(moves));
    let result = result_with_cost(&report, text.as_ref(), elapsed, language);
    proto::SearchResult { path: text.map(path), ..result }
}

/// Encodes a result of [`result_with_cost`], with the whole of `path` if that is given.
pub(crate) fn encode_result(
    mut result: proto::SearchResult,
    path: Option<TextPath<'_>>,
    buffer: &mut Vec<u8>,
) {
    result.path.take_if(|_| path.is_some());
    result.encode(buffer).expect("a vector has room");
    path.into_iter().for_each(|path| path::add_to_result(path, buffer));
}

/// The result, whose path has only its cost.
pub(crate) fn result_with_cost(
    report: &Report,
    path: Option<&TextPath<'_>>,
    elapsed: Duration,
    language: Language,
) -> proto::SearchResult {
    let outcome = match (&report.path, report.limit) {
        (Some(_), _) => Outcome::Solved,
        (None, Some(_)) => Outcome::LimitReached,
        (None, None) => Outcome::Unsolvable,
    };
    let cost = path.map(|path| path.cost);
    proto::SearchResult {
        outcome: outcome.into(),
        proven_optimal: cost.map(|cost| report.lower_bound == Some(cost)),
        path: cost.map(|cost| proto::Path { cost: Some(cost.to_f64()), ..Default::default() }),
        lower_bound: report.lower_bound.map(Decimal::to_f64),
        limit: report
            .limit
            .map_or(0, |limit| by_name!(limit, Limit: Expansions | Time | Memory | Depth | Beam)),
        reason: report.reason.as_ref().map(|reason| reason.text(language)).unwrap_or_default(),
        statistics: Some(statistics(&report.statistics, elapsed)),
        trace_truncated: report.trace_truncated,
        fell_back: report.has_fallen_back,
        ..proto::SearchResult::default()
    }
}

/// Warns of a goal whose h is above 0, if the job uses h.
pub(crate) fn add_warning(
    result: &mut proto::SearchResult,
    job: &Job,
    goal_estimate: Option<proto::GoalEstimate>,
    language: Language,
) {
    result.goal_estimate = goal_estimate.filter(|_| job.strategy.uses_estimates());
    if let Some(proto::GoalEstimate { goal, h }) = &result.goal_estimate {
        result.warning = message!("goal-has-estimate", goal = Excerpt::of(goal), h).text(language);
    }
}

fn statistics(counts: &Statistics, elapsed: Duration) -> proto::Statistics {
    proto::Statistics {
        expanded_count: Some(counts.expanded as i64),
        generated_count: Some(counts.generated as i64),
        improved_count: Some(counts.improved as i64),
        reopened_count: Some(counts.reopened as i64),
        discarded_count: Some(counts.discarded as i64),
        pruned_count: (counts.pruned > 0).then_some(counts.pruned as i64),
        peak_open_size: Some(counts.peak_open as i64),
        elapsed: Some(elapsed.into()),
    }
}
