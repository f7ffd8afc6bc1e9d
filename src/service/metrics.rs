//! What the service counts, for Prometheus.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use tonic::Code;

use crate::proto::Outcome;

type Labels<const N: usize> = [(&'static str, &'static str); N];

pub(crate) struct Metrics {
    registry: Registry,
    calls: Family<Labels<2>, Counter>,
    durations: Family<Labels<1>, Histogram>,
    running: Gauge,
    queued: Gauge,
    pub expansions: Counter,
    pub reopenings: Counter,
    pub restarts: Counter,
    /// Requests whose bulky fields were in the cache, and those whose were not.
    pub cache_hits: Counter,
    pub cache_misses: Counter,
    memory_used: Gauge,
    cache_used: Gauge,
}

impl Metrics {
    pub(crate) fn new(memory_budget: usize) -> Self {
        let mut registry = Registry::with_prefix("startrace");
        let calls = Family::default();
        registry.register("calls", "Calls that have ended", calls.clone());
        // From a quarter of a millisecond to over four minutes.
        let durations: Family<_, _> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.00025, 2.0, 21)));
        registry.register(
            "call_duration_seconds",
            "How long calls took, queueing included",
            durations.clone(),
        );
        let [running, queued, memory_used, cache_used, budget]: [Gauge; 5] = Default::default();
        registry.register("searches_running", "Searches under way", running.clone());
        registry.register(
            "searches_queued",
            "Searches that wait to begin, for memory or for a thread",
            queued.clone(),
        );
        registry.register(
            "memory_used_bytes",
            "The part of the memory budget that calls hold",
            memory_used.clone(),
        );
        registry.register(
            "cache_bytes",
            "The part of the rest that the cache holds",
            cache_used.clone(),
        );
        budget.set(i64::try_from(memory_budget).unwrap_or(i64::MAX));
        registry.register("memory_budget_bytes", "The memory budget", budget);
        let [expansions, reopenings, restarts, cache_hits, cache_misses]: [Counter; 5] =
            Default::default();
        registry.register("expansions", "Nodes expanded", expansions.clone());
        registry.register("reopenings", "Nodes moved from CLOSED back to OPEN", reopenings.clone());
        registry.register("restarts", "Searches stopped to start again later", restarts.clone());
        registry.register("cache_hits", "Large problems that the cache had", cache_hits.clone());
        registry.register(
            "cache_misses",
            "Large problems that had to be read",
            cache_misses.clone(),
        );
        Self {
            registry,
            calls,
            durations,
            running,
            queued,
            expansions,
            reopenings,
            restarts,
            cache_hits,
            cache_misses,
            memory_used,
            cache_used,
        }
    }

    pub(crate) fn count_call(&self, rpc: &'static str, outcome: &'static str, duration: Duration) {
        self.calls.get_or_create(&[("rpc", rpc), ("outcome", outcome)]).inc();
        self.durations.get_or_create(&[("rpc", rpc)]).observe(duration.as_secs_f64());
    }

    /// Counts and logs a call that never became a search.
    pub(crate) fn note_refusal(&self, rpc: &'static str, code: Code) {
        let outcome = failure_label(code);
        self.calls.get_or_create(&[("rpc", rpc), ("outcome", outcome)]).inc();
        tracing::info!(rpc = %rpc, outcome = %outcome, "call refused");
    }

    /// In the OpenMetrics text format, with the gauges at these values.
    pub(crate) fn text(
        &self,
        running: usize,
        queued: usize,
        memory_used: usize,
        cache_used: usize,
    ) -> String {
        self.cache_used.set(cache_used as i64);
        self.running.set(running as i64);
        self.queued.set(queued as i64);
        self.memory_used.set(memory_used as i64);
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("a string takes it");
        text
    }
}

/// How a search ended, as the log and the metrics name it.
pub(crate) fn outcome_label(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Solved => "solved",
        Outcome::Unsolvable => "unsolvable",
        Outcome::LimitReached | Outcome::Unspecified => "limit_reached",
    }
}

/// How a call failed, as the log and the metrics name it.
pub(crate) fn failure_label(code: Code) -> &'static str {
    match code {
        Code::Cancelled => "cancelled",
        Code::InvalidArgument => "invalid_argument",
        Code::DeadlineExceeded => "deadline_exceeded",
        Code::PermissionDenied => "permission_denied",
        Code::ResourceExhausted => "resource_exhausted",
        Code::FailedPrecondition => "failed_precondition",
        Code::Aborted => "aborted",
        Code::Unavailable => "unavailable",
        Code::Unauthenticated => "unauthenticated",
        Code::Unimplemented => "unimplemented",
        _ => "internal",
    }
}
