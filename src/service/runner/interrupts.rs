//! The things outside a search that can end it, whether it is computing or waiting.

use std::future::pending;
use std::time::Instant;

use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tonic::Status;

use crate::search::observer::Limit;

pub enum Interruption {
    /// The search ends with a result.
    Limit(Limit),
    /// The call ends with this error.
    Failure(Status),
}

pub struct Interrupts {
    pub caller_left: CancellationToken,
    pub memory_recalled: watch::Receiver<bool>,
}

impl Interrupts {
    pub fn check(&self, _now: Instant) -> Option<Interruption> {
        if self.caller_left.is_cancelled() {
            Some(Interruption::Failure(Status::cancelled("the caller left")))
        } else if *self.memory_recalled.borrow() {
            Some(Interruption::Limit(Limit::Memory))
        } else {
            None
        }
    }

    pub async fn next(&mut self) -> Interruption {
        loop {
            if let Some(interruption) = self.check(Instant::now()) {
                return interruption;
            }
            tokio::select! {
                () = self.caller_left.cancelled() => {}
                Ok(()) = self.memory_recalled.changed() => {}
                () = pending() => {}
            }
        }
    }
}
