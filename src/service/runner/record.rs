//! The log line and the metrics of one call.

use std::sync::Arc;
use std::time::Instant;

use tonic::Code;

use crate::proto::Outcome;
use crate::search::observer::Statistics;
use crate::service::metrics::{self, Metrics};

/// Logs the call when it is dropped. It holds none of the caller's text.
pub(crate) struct Record {
    metrics: Arc<Metrics>,
    rpc: &'static str,
    /// A summary of the problem, once the request has been read.
    pub problem: Option<String>,
    began: Instant,
    pub outcome: Option<Outcome>,
    pub failure: Option<Code>,
    /// The counts of the search that is under way.
    statistics: Statistics,
    /// For SolveMany: how many searches have ended, and the sum of their counts.
    ended: Option<(usize, Statistics)>,
    restarts: u32,
}

impl Record {
    pub(crate) fn new(metrics: Arc<Metrics>, rpc: &'static str) -> Self {
        Self {
            metrics,
            rpc,
            problem: None,
            began: Instant::now(),
            outcome: None,
            failure: None,
            statistics: Statistics::default(),
            ended: None,
            restarts: 0,
        }
    }

    /// `statistics` are a search's counts so far. They fall to 0 when the job begins another.
    pub(crate) fn count(&mut self, statistics: &Statistics) {
        let Metrics { expansions, reopenings, .. } = &*self.metrics;
        expansions.inc_by(statistics.expanded.saturating_sub(self.statistics.expanded));
        reopenings.inc_by(statistics.reopened.saturating_sub(self.statistics.reopened));
        self.statistics = *statistics;
    }

    /// The counts that follow are those of the next search of a series.
    pub(crate) fn end_search(&mut self) {
        let (count, total) = self.ended.unwrap_or_default();
        self.ended = Some((count + 1, total + std::mem::take(&mut self.statistics)));
    }

    pub(crate) fn note_restart(&mut self) {
        self.restarts += 1;
        self.metrics.restarts.inc();
    }

    fn log_search(&self, problem: &str) {
        let outcome = match (self.failure, self.outcome) {
            (Some(code), _) => metrics::failure_label(code),
            (None, Some(outcome)) => metrics::outcome_label(outcome),
            (None, None) => "ok",
        };
        let duration = self.began.elapsed();
        self.metrics.count_call(self.rpc, outcome, duration);
        let (_, earlier) = self.ended.unwrap_or_default();
        let statistics = earlier + self.statistics;
        tracing::info!(
            rpc = %self.rpc,
            problem = %problem,
            outcome = %outcome,
            results = self.ended.map(|(count, _)| count),
            expanded = statistics.expanded,
            reopened = statistics.reopened,
            restarts = self.restarts,
            milliseconds = duration.as_micros() as f64 / 1000.0,
            "search finished"
        );
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        match (&self.problem, self.failure) {
            (Some(problem), _) => self.log_search(problem),
            (None, Some(code)) => self.metrics.note_refusal(self.rpc, code),
            // ListOptions is about no problem.
            (None, None) => {}
        }
    }
}
