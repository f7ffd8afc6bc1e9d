//! The RPCs: proto in and out, admission, the worker and its stream.

mod refusal;
mod request;
mod response;
mod runner;
mod search;

pub use runner::Settings;

use std::sync::Arc;

use runner::Runner;

/// The largest request, as it is sent.
pub const MOST_REQUEST_BYTES: usize = 16 << 20;

/// Implements every service of the API. Clones share one queue and one memory budget.
#[derive(Clone)]
pub struct Service {
    runner: Arc<Runner>,
}

impl Service {
    pub fn new(settings: Settings) -> Self {
        Self { runner: Arc::new(Runner::new(settings)) }
    }
}
