//! Which failures are worth another try, and when.

use std::error::Error;
use std::time::Duration;

use tonic::{Code, Status};
use tonic_types::StatusExt;

use crate::client::connection::{Connection, was_received};
use crate::client::exit::Failure;
use crate::client::language::translate;
use crate::text::{Message, message};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const MAX_PAUSE: Duration = Duration::from_secs(2);

/// The backoff, and the time left, for retrying one interruption.
pub(crate) struct Retries<'a> {
    connection: &'a Connection,
    time_left: Duration,
    backoff: Duration,
}

impl<'a> Retries<'a> {
    pub(crate) fn new(connection: &'a Connection) -> Self {
        Self { connection, time_left: connection.retry_for, backoff: FIRST_PAUSE }
    }

    /// Waits until the next try is due, or fails if there is to be none. `time_lost` is what the
    /// last try spent without a stream. Only the first pause is announced.
    pub(crate) async fn pause(
        &mut self,
        status: &Status,
        time_lost: Duration,
        announce: impl FnOnce(&str),
    ) -> Result<(), Failure> {
        // A refusal also shows that the address is a server's.
        if was_received(status) {
            self.connection.has_answered.set(true);
        }
        self.time_left = self.time_left.saturating_sub(time_lost);
        let Some((pause, note)) = self.plan(status).filter(|&(pause, _)| pause <= self.time_left)
        else {
            return Err(self.connection.failure(status));
        };
        if self.backoff == FIRST_PAUSE {
            announce(&translate(note));
        }
        // Callers that were cut off together should not come back together.
        let pause = pause + pause.min(MAX_PAUSE).mul_f64(fastrand::f64() / 2.0);
        self.time_left = self.time_left.saturating_sub(pause);
        self.backoff = MAX_PAUSE.min(2 * self.backoff);
        tokio::time::sleep(pause).await;
        Ok(())
    }

    /// How long to wait and what to tell the user, or `None` if the failure is final.
    fn plan(&self, status: &Status) -> Option<(Duration, Message)> {
        if is_break(status) {
            let note = message!("retry-broken");
            return self.connection.has_answered.get().then_some((self.backoff, note));
        }
        match status.code() {
            Code::Unavailable => Some((self.backoff, message!("retry-unavailable"))),
            Code::ResourceExhausted => {
                let hint = status.get_details_retry_info()?.retry_delay?;
                Some((hint.max(FIRST_PAUSE), message!("retry-full")))
            }
            _ => None,
        }
    }
}

/// Whether the status comes from the transport or a proxy, and not from the server.
fn is_break(status: &Status) -> bool {
    match status.code() {
        _ if status.source().is_some() => true,
        Code::Ok | Code::Cancelled | Code::Unknown => true,
        Code::Internal => !was_received(status),
        _ => false,
    }
}
