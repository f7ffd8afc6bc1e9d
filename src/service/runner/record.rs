//! The one log line of a call.

use std::time::Instant;

use tonic::{Code, Status};

use crate::proto::Outcome;
use crate::search::observer::Statistics;

/// Logs when it is dropped, so that even a panic leaves its line. It holds none of the caller's text.
pub struct Record {
    rpc: &'static str,
    problem: String,
    began: Instant,
    outcome: &'static str,
    statistics: Statistics,
}

impl Record {
    pub fn new(rpc: &'static str, problem: String) -> Self {
        let statistics = Statistics::default();
        Self { rpc, problem, began: Instant::now(), outcome: "ok", statistics }
    }

    pub fn count(&mut self, statistics: &Statistics) {
        self.statistics = *statistics;
    }

    pub fn note_outcome(&mut self, outcome: Outcome) {
        self.outcome = match outcome {
            Outcome::Solved => "solved",
            Outcome::Unsolvable => "unsolvable",
            Outcome::LimitReached | Outcome::Unspecified => "limit_reached",
        };
    }

    pub fn note_failure(&mut self, status: &Status) {
        self.outcome = match status.code() {
            Code::Cancelled => "cancelled",
            Code::Aborted => "aborted",
            Code::DeadlineExceeded => "deadline_exceeded",
            _ => "internal",
        };
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        let outcome = if std::thread::panicking() { "internal" } else { self.outcome };
        tracing::info!(
            rpc = %self.rpc,
            problem = %self.problem,
            outcome = %outcome,
            expanded = self.statistics.expanded,
            reopened = self.statistics.reopened,
            milliseconds = self.began.elapsed().as_micros() as f64 / 1000.0,
            "search finished"
        );
    }
}
