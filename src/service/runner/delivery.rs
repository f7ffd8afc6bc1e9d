//! The transport's end of a call's responses. It keeps the job's memory charged until the last byte
//! has been written, and tells the scheduler when the reader falls behind.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use futures_util::Stream;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::task_tracker::TaskTrackerToken;
use tonic::Status;

use super::outbox::Outgoing;
use super::ticket::Ticket;
use crate::service::failure::Failure;
use crate::service::protocol::Transcoder;
use crate::text::Language;

/// The transport would take a chunk of any size, and hide from us that it is not read.
const MAX_CHUNK_BYTES: usize = 128 << 10;

tokio::task_local! {
    static RESET: CancellationToken;
}

/// Runs a task that carries calls, and lets the scheduler drop it.
///
/// A response that nobody reads is never polled again, so it cannot end itself. Dropping its task
/// can: on HTTP/2 that resets the one stream, and on HTTP/1.1 it closes the connection.
pub(crate) async fn abortable(task: impl Future) {
    let reset = CancellationToken::new();
    RESET.scope(reset.clone(), reset.run_until_cancelled(task)).await;
}

/// The token that drops the [`abortable`] task from which this is called.
pub(crate) fn reset_token() -> Option<CancellationToken> {
    RESET.try_with(Clone::clone).ok()
}

/// A part of the body of a response.
pub(crate) enum BodyPart {
    Data(Bytes),
    /// Always the last part.
    End(Result<(), Status>),
}

/// The body of a call that has at least one response, or has succeeded with none.
pub(crate) struct Responses {
    /// What is left of the message that is being handed over.
    message: Bytes,
    /// Set when nothing follows that message.
    end: Option<Result<(), Status>>,
    job: Option<JobOutput>,
}

/// What a running job sends. Dropping this stops the job.
pub(crate) struct JobOutput {
    pub queue: mpsc::UnboundedReceiver<Outgoing>,
    pub transcoder: Transcoder,
    pub ticket: Arc<Ticket>,
    /// A shutdown waits for this.
    pub _call: TaskTrackerToken,
    pub _stop_on_drop: DropGuard,
}

impl Responses {
    /// For a call that needed no job.
    pub(crate) fn one(message: Vec<u8>) -> Self {
        Self { message: message.into(), end: Some(Ok(())), job: None }
    }

    /// Waits for the first response. A failure before it is a refusal, which clients retry by themselves.
    pub(crate) async fn of_job(job: JobOutput) -> Result<Self, Status> {
        let mut responses = Self { message: Bytes::new(), end: None, job: Some(job) };
        std::future::poll_fn(|context| responses.poll_job(context)).await;
        responses.end.clone().transpose()?;
        responses.set_unread(true);
        Ok(responses)
    }

    /// The length of the first response, if none of it has been taken.
    pub(crate) fn first_length(&self) -> usize {
        self.message.len()
    }

    /// Takes the job's next message, or its end.
    fn poll_job(&mut self, context: &mut Context<'_>) -> Poll<()> {
        let Some(job) = &mut self.job else { return Poll::Ready(()) };
        match ready!(job.queue.poll_recv(context)) {
            Some(Outgoing::Message(message, _permit)) => {
                let (bytes, _ticket) = ((job.transcoder.convert)(message), job.ticket.clone());
                self.message = Bytes::from_owner(MessageInFlight { bytes, _permit, _ticket });
            }
            Some(Outgoing::End(end)) => self.end = Some(end),
            None => self.end = Some(Err(Failure::internal().status(Language::English))),
        }
        Poll::Ready(())
    }

    fn set_unread(&self, is_unread: bool) {
        if let Some(job) = &self.job {
            job.ticket.update(|scheduler, id| scheduler.set_unread(id, is_unread));
        }
    }
}

impl Stream for Responses {
    type Item = BodyPart;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<BodyPart>> {
        let needs_more = self.message.is_empty() && self.end.is_none();
        let is_ready = !needs_more || self.poll_job(context).is_ready();
        // The transport asks again as soon as the reader has made room.
        self.set_unread(is_ready);
        if !is_ready {
            return Poll::Pending;
        }
        if self.message.is_empty() {
            self.job = None;
            return Poll::Ready(self.end.take().map(BodyPart::End));
        }
        let chunk = match self.message.len() {
            // An empty remainder would keep the whole message alive.
            ..=MAX_CHUNK_BYTES => std::mem::take(&mut self.message),
            _ => self.message.split_to(MAX_CHUNK_BYTES),
        };
        Poll::Ready(Some(BodyPart::Data(chunk)))
    }
}

/// A message that the transport has yet to write, with what it holds until then.
struct MessageInFlight {
    bytes: Vec<u8>,
    _permit: Option<OwnedSemaphorePermit>,
    _ticket: Arc<Ticket>,
}

impl AsRef<[u8]> for MessageInFlight {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
