//! `Limits` messages, with their defaults.

use std::time::Duration;

use super::number;
use crate::proto;
use crate::service::failure::Failure;
use crate::service::runner::{DEFAULT_FASTEST_TIME, DEFAULT_TIME};
use crate::solve::strategy::{Algorithm, Strategy};

/// The default for a search that can circle, which would otherwise fill all memory in seconds.
const MAX_CIRCLING_EXPANSIONS: u64 = 1_000_000;

/// The limits of one search.
pub(crate) struct Limits {
    pub max_expansions: Option<u64>,
    pub max_time: Duration,
}

/// `time_cap` is the server's limit on `limits.max_time`.
pub(crate) fn read(
    message: proto::Limits,
    strategy: &Strategy,
    time_cap: Duration,
) -> Result<Limits, Failure> {
    let max_expansions = match message.max_expansions {
        Some(max) => Some(number::count("limits.max_expansions", max)?),
        None => strategy.can_loop_forever().then_some(MAX_CIRCLING_EXPANSIONS),
    };
    let max_time = match message.max_time {
        Some(time) => number::duration("limits.max_time", time)?,
        None if strategy.algorithm == Algorithm::Fastest => DEFAULT_FASTEST_TIME,
        None => DEFAULT_TIME,
    };
    Ok(Limits { max_expansions, max_time: max_time.min(time_cap) })
}
