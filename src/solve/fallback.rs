//! The budgets of a search whose strategy the server chose, and of the fallback search that follows
//! if it reaches a limit.

use std::time::Duration;

/// The first search runs for about a third of this time, or of the time limit if that is shorter.
const FIRST_TIME: Duration = Duration::from_secs(4);
/// About a third of the rate at which A* expands nodes, measured in their bytes.
const BYTES_PER_SECOND: f64 = 48e6;
/// The size of a node, apart from its state.
const NODE_BYTES: usize = 64;
/// The fallback search gets this many times the expansions of the first, and at least
/// `MIN_SECOND_EXPANSIONS`. That is about what FindPath does in its default time.
const SECOND_FACTOR: u64 = 20;
const MIN_SECOND_EXPANSIONS: u64 = 5_000_000;

/// The budgets are in expansions, not seconds, so that the result does not depend on load.
#[derive(Clone, Copy)]
pub struct Fallback {
    /// The first search is abandoned after this many expansions.
    pub(super) after_expansions: u64,
    /// The limit of the fallback search.
    pub(super) max_expansions: u64,
}

impl Fallback {
    /// `caller_set_max_time` says that the caller set `max_time`, and so is willing to wait that long.
    pub(crate) fn new(
        state_bytes: usize,
        max_events: u32,
        max_time: Duration,
        caller_set_max_time: bool,
    ) -> Self {
        let expansions_per_second = BYTES_PER_SECOND / (state_bytes + NODE_BYTES) as f64;
        let expansions_in = |time: Duration| (expansions_per_second * time.as_secs_f64()) as u64;
        let second = (SECOND_FACTOR * expansions_in(FIRST_TIME)).max(MIN_SECOND_EXPANSIONS);
        Self {
            // Each expansion is an event, so the trace is as long as it would be with no fallback.
            after_expansions: expansions_in(max_time.min(FIRST_TIME))
                .max(u64::from(max_events) + 1),
            max_expansions: if caller_set_max_time { u64::MAX } else { second },
        }
    }
}
