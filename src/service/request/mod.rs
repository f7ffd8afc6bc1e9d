//! The parts of requests that are the same for every domain.

pub(crate) mod limits;
pub(crate) mod number;
pub(crate) mod places;
pub(crate) mod strategy;

use std::time::Duration;

use super::bulk::Bulk;
use super::protocol::Caller;

/// What reading a request depends on, beside the request itself.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub caller: Caller,
    /// The server's limit on `limits.max_time`.
    pub time_cap: Duration,
    pub bulk: Bulk<'a>,
}
