//! The channel to a server, remote or built in, and what its failures mean.

mod address;
mod flags;
mod transport;
mod trust;

use std::cell::Cell;
use std::error::Error;
use std::iter;
use std::time::Duration;

use tonic::transport::Channel;
use tonic::{Code, Status};

use super::exit::{Exit, Failure};
use crate::proto::search_service_client::SearchServiceClient;
use crate::proto::tutor_service_client::TutorServiceClient;
use crate::proto::{Outcome, SearchResult};
use crate::text::{Message, message};
pub(crate) use flags::{AccessFlags, ConnectionFlags};
pub(crate) use transport::was_received;
use transport::{Token, Transport};

/// A graph's path can repeat long names until it is far larger than its request.
const MAX_RESPONSE_BYTES: usize = 1 << 30;

pub(crate) struct Connection {
    channel: Channel,
    token: Token,
    /// The server, as messages call it.
    name: String,
    /// How long a call may be retried.
    pub retry_for: Duration,
    /// True once the server has answered any call. Until then a broken call is not retried, since
    /// it more likely means a wrong address than an outage.
    pub has_answered: Cell<bool>,
}

impl Connection {
    fn new(
        name: String,
        channel: Result<Channel, tonic::transport::Error>,
        token: Token,
    ) -> Result<Self, Failure> {
        let channel = channel.map_err(|error| {
            Failure::new(
                Exit::Failed,
                message!("cannot-reach", server = &name, cause = root_cause(&error)),
            )
        })?;
        Ok(Self { channel, token, name, retry_for: Duration::ZERO, has_answered: Cell::new(false) })
    }

    pub(crate) fn transport(&self) -> Transport {
        transport::new(self.channel.clone(), self.token.clone())
    }

    pub(crate) fn search(&self) -> SearchServiceClient<Transport> {
        SearchServiceClient::new(self.transport()).max_decoding_message_size(MAX_RESPONSE_BYTES)
    }

    pub(crate) fn tutor(&self) -> TutorServiceClient<Transport> {
        TutorServiceClient::new(self.transport()).max_decoding_message_size(MAX_RESPONSE_BYTES)
    }

    /// The exit code for a result.
    pub(crate) fn exit(&self, result: &SearchResult) -> Result<Exit, Failure> {
        match result.outcome() {
            Outcome::Solved => Ok(Exit::Solved),
            Outcome::Unsolvable => Ok(Exit::NoPath),
            Outcome::LimitReached => Ok(Exit::LimitReached),
            Outcome::Unspecified => Err(self.fault(message!("fault-unknown-outcome"))),
        }
    }

    /// The failure to report for a call that ended with this status and no result.
    pub(crate) fn failure(&self, status: &Status) -> Failure {
        match (status.code(), status.source()) {
            (Code::Ok, _) => self.fault(message!("fault-no-result")),
            (Code::InvalidArgument, _) => Failure::refused(status),
            // Time or memory ended the search before the point at which it was to resume.
            (Code::Aborted, _) => Failure::new(Exit::LimitReached, status.message()),
            // The tutor has no exact answer, or no such exercise.
            (Code::FailedPrecondition, _) => Failure::new(Exit::LimitReached, status.message()),
            (Code::Unauthenticated, _) => self.fault(message!("fault-needs-token")),
            (_, Some(source)) => {
                let message =
                    message!("connection-failed", server = &self.name, cause = root_cause(source));
                Failure::new(Exit::Failed, message)
            }
            (code, None) => self.fault(message!(
                "fault-status",
                code = format!("{code:?}"),
                cause = status.message()
            )),
        }
    }

    /// A failure of the server; `predicate` completes a sentence about it.
    pub(crate) fn fault(&self, predicate: Message) -> Failure {
        Failure::new(Exit::Failed, message!("server-fault", server = &self.name, predicate))
    }
}

/// The innermost error, since the outer ones say only "transport error".
fn root_cause(error: &(dyn Error + 'static)) -> String {
    iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error).to_string()
}
