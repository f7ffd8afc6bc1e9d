//! How many calls are let in, and how many of them may be long searches at once.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::text::{Language, Message, message};

const RETRY_DELAY: Duration = Duration::from_secs(1);

pub struct Admission {
    /// One for each search that runs or waits.
    admitted: Arc<Semaphore>,
    /// One for each long search that runs.
    long_searches: Arc<Semaphore>,
    /// Every call that was let in, until its caller has read the end of it.
    pub calls: TaskTracker,
    sizes: (usize, usize),
}

pub struct Permit {
    pub admitted: OwnedSemaphorePermit,
    pub call: TaskTrackerToken,
}

impl Admission {
    pub fn new(max_searches: usize, max_queue: usize) -> Self {
        Self {
            admitted: Arc::new(Semaphore::new(max_searches + max_queue)),
            long_searches: Arc::new(Semaphore::new(max_searches)),
            calls: TaskTracker::new(),
            sizes: (max_searches, max_queue),
        }
    }

    /// Refuses before a stream begins, which is the only time at which clients retry by themselves.
    pub fn enter(&self, language: Language) -> Result<Permit, Status> {
        let call = self.calls.token();
        if self.calls.is_closed() {
            return Err(shutting_down(language));
        }
        let admitted = self.admitted.clone().try_acquire_owned().map_err(|_| {
            let (running, waiting) = self.sizes;
            full(message!("full-queue", running, waiting), language)
        })?;
        Ok(Permit { admitted, call })
    }

    /// First come, first served.
    pub fn long_search(&self) -> impl Future<Output = OwnedSemaphorePermit> + use<> {
        let permit = self.long_searches.clone().acquire_owned();
        async { permit.await.expect("the semaphore is never closed") }
    }
}

pub fn shutting_down(language: Language) -> Status {
    Status::unavailable(message!("shutting-down").text(language))
}

/// With the retry hint in both forms: the one that gRPC's own retries obey, and the one programs read.
pub fn full(cause: Message, language: Language) -> Status {
    let message = message!("server-full", cause).text(language);
    let details = ErrorDetails::with_retry_info(Some(RETRY_DELAY));
    let mut status = Status::with_error_details(Code::ResourceExhausted, message, details);
    status.metadata_mut().insert("grpc-retry-pushback-ms", (RETRY_DELAY.as_millis() as u64).into());
    status
}
