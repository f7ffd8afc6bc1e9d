//! The log line and the metrics of one call.

use std::sync::Arc;
use std::time::Instant;

use tonic::Status;

use crate::proto::Outcome;
use crate::search::observer::Statistics;
use crate::service::metrics::{Counted, Metrics};
use crate::service::outcome;

/// Logs when it is dropped, so that even a panic leaves its line. It holds none of the caller's text.
pub struct Record {
    metrics: Arc<Metrics>,
    rpc: &'static str,
    problem: String,
    began: Instant,
    outcome: &'static str,
    statistics: Statistics,
    /// Of a series: how many searches have ended, and their counts.
    ended: Option<(usize, Statistics)>,
    restarts: u32,
    /// Whether the call's job is queued, and its place in the gauge that says so.
    gauge: Option<(bool, Counted)>,
}

impl Record {
    pub fn new(metrics: Arc<Metrics>, rpc: &'static str, problem: String) -> Self {
        let statistics = Statistics::default();
        Self {
            metrics,
            rpc,
            problem,
            began: Instant::now(),
            outcome: "ok",
            statistics,
            ended: None,
            restarts: 0,
            gauge: None,
        }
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

    /// The counts that follow are those of the next search of a series.
    pub fn end_search(&mut self) {
        let (count, total) = self.ended.unwrap_or_default();
        self.ended = Some((count + 1, total + std::mem::take(&mut self.statistics)));
    }

    pub fn set_queued(&mut self, is_queued: bool) {
        if self.gauge.as_ref().is_none_or(|gauge| gauge.0 != is_queued) {
            let Metrics { queued, running, .. } = &*self.metrics;
            self.gauge = Some((is_queued, Counted::new(if is_queued { queued } else { running })));
        }
    }

    pub fn note_restart(&mut self) {
        self.restarts += 1;
        self.metrics.restarts.inc();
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
        let statistics = self.ended.unwrap_or_default().1 + self.statistics;
        tracing::info!(
            rpc = %self.rpc,
            problem = %self.problem,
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
