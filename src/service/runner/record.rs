//! The log line and the metrics of one call.

use std::sync::Arc;
use std::time::Instant;

use tonic::Status;

use crate::proto::Outcome;
use crate::search::observer::Statistics;
use crate::service::metrics::Metrics;
use crate::service::outcome;

/// Logs when it is dropped, so that even a panic leaves its line. It holds none of the caller's text.
pub struct Record {
    metrics: Arc<Metrics>,
    rpc: &'static str,
    problem: String,
    began: Instant,
    outcome: &'static str,
    statistics: Statistics,
}

impl Record {
    pub fn new(metrics: Arc<Metrics>, rpc: &'static str, problem: String) -> Self {
        let statistics = Statistics::default();
        Self { metrics, rpc, problem, began: Instant::now(), outcome: "ok", statistics }
    }

    /// `statistics` are the counts so far. A job of several searches starts again at each.
    pub fn count(&mut self, statistics: &Statistics) {
        self.metrics
            .expansions
            .inc_by(statistics.expanded.saturating_sub(self.statistics.expanded));
        self.metrics
            .reopenings
            .inc_by(statistics.reopened.saturating_sub(self.statistics.reopened));
        self.statistics = *statistics;
    }

    pub fn note_outcome(&mut self, outcome: Outcome) {
        self.outcome = outcome::of_search(outcome);
    }

    pub fn note_failure(&mut self, status: &Status) {
        self.outcome = outcome::of_failure(status.code());
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        let outcome = if std::thread::panicking() { "internal" } else { self.outcome };
        let duration = self.began.elapsed();
        self.metrics.count_call(self.rpc, outcome);
        self.metrics.time_call(self.rpc, duration);
        tracing::info!(
            rpc = %self.rpc,
            problem = %self.problem,
            outcome = %outcome,
            expanded = self.statistics.expanded,
            reopened = self.statistics.reopened,
            milliseconds = duration.as_micros() as f64 / 1000.0,
            "search finished"
        );
    }
}
