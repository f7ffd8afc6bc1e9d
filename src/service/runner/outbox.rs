//! A job's responses on their way to the transport: batched, and bounded by the reader's pace.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use prost::Message;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tonic::Status;

use crate::proto::solve_response::Update;
use crate::proto::{Progress, SolveResponse, Started};
use crate::service::response::Batch;
use crate::solve::text::TextEvent;

const BATCH_BYTES: usize = 64 << 10;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// How many messages may have been sent, and not yet written to the socket.
const MAX_IN_FLIGHT: usize = 4;

/// The memory in the buffers of a stream whose events take up to `event_bytes`: the messages in
/// flight, and two copies of the batch that is being filled.
pub(crate) fn buffer_bytes(event_bytes: usize) -> usize {
    (MAX_IN_FLIGHT + 2) * (BATCH_BYTES + event_bytes)
}

/// What a job hands to the transport.
pub(crate) enum Outgoing {
    /// An encoded response. The transport drops the permit once it has written the message.
    Message(Vec<u8>, Option<OwnedSemaphorePermit>),
    End(Result<(), Status>),
}

pub(crate) struct Outbox {
    sender: mpsc::UnboundedSender<Outgoing>,
    in_flight: Arc<Semaphore>,
    /// The messages for which there is no permit yet.
    waiting: VecDeque<Vec<u8>>,
    /// The largest message that has been sent.
    max_message_bytes: usize,
    /// How many times as large a message is in the call's protocol.
    growth_factor: usize,
    /// True for Solve, once `started` has been sent. Other calls have no progress or events.
    has_updates: bool,
    /// The batch that is being filled: events for Solve, or a `SolveManyResponse`.
    events: Batch,
    results: Vec<u8>,
    /// The number of the last event, or 0. A job that starts again goes on from here.
    pub last_sequence: u32,
    /// How many of SolveMany's results there have been.
    pub result_count: usize,
    pub next_progress: Instant,
}

impl Outbox {
    pub(crate) fn new(growth_factor: usize) -> (Self, mpsc::UnboundedReceiver<Outgoing>) {
        let (sender, receiver) = mpsc::unbounded_channel();
        let outbox = Self {
            sender,
            in_flight: Arc::new(Semaphore::new(MAX_IN_FLIGHT)),
            waiting: VecDeque::new(),
            max_message_bytes: 0,
            growth_factor,
            has_updates: false,
            events: Batch::default(),
            results: Vec::new(),
            last_sequence: 0,
            result_count: 0,
            next_progress: Instant::now() + PROGRESS_INTERVAL,
        };
        (outbox, receiver)
    }

    /// Begins the stream of Solve, unless an earlier attempt has.
    pub(crate) fn start_updates(&mut self, started: Started) {
        if !std::mem::replace(&mut self.has_updates, true) {
            self.push_update(Update::Started(started));
            self.try_send();
        }
    }

    pub(crate) fn has_updates(&self) -> bool {
        self.has_updates
    }

    pub(crate) fn push_message(&mut self, encoded: Vec<u8>) {
        self.waiting.push_back(encoded);
    }

    /// Ends the batch, so that the update follows it. A call with no updates gets only the batch.
    pub(crate) fn push_update(&mut self, update: Update) {
        self.end_batch();
        if self.has_updates {
            self.push_message(SolveResponse { update: Some(update) }.encode_to_vec());
        }
    }

    pub(crate) fn push_progress(&mut self, progress: Progress) {
        self.next_progress = Instant::now() + PROGRESS_INTERVAL;
        self.push_update(Update::Progress(progress));
    }

    /// Sends `progress` if the reader has kept up. If not, a later one will do.
    pub(crate) fn offer_progress(&mut self, progress: Progress) {
        self.next_progress = Instant::now() + PROGRESS_INTERVAL;
        if self.try_send() {
            self.push_progress(progress);
            self.try_send();
        }
    }

    /// Returns whether a message is now waiting. The first event goes alone, to be seen at once.
    pub(crate) fn push_event(&mut self, event: &TextEvent<'_>) -> bool {
        self.events.push(event);
        let is_ready = self.events.bytes() >= BATCH_BYTES || self.last_sequence == 0;
        self.last_sequence = event.sequence;
        if is_ready {
            self.end_batch();
        }
        is_ready
    }

    /// A large result goes alone, so that it fits in a message whenever that of Solve would.
    pub(crate) fn push_result(&mut self, encoded: &Vec<u8>) {
        if self.results.len() + encoded.len() > BATCH_BYTES {
            self.end_batch();
        }
        self.results.reserve_exact(BATCH_BYTES.saturating_sub(self.results.len()));
        prost::encoding::bytes::encode(1, encoded, &mut self.results);
        self.result_count += 1;
        if self.results.len() >= BATCH_BYTES {
            self.end_batch();
        }
    }

    fn end_batch(&mut self) {
        self.waiting.extend(self.events.take());
        if !self.results.is_empty() {
            self.waiting.push_back(std::mem::take(&mut self.results));
        }
    }

    /// Sends what there are permits for. Returns whether nothing is left waiting.
    pub(crate) fn try_send(&mut self) -> bool {
        while !self.waiting.is_empty()
            && let Ok(permit) = self.in_flight.clone().try_acquire_owned()
            && let Some(message) = self.waiting.pop_front()
        {
            self.max_message_bytes = self.max_message_bytes.max(message.len());
            // If the caller has left, the job learns that at its next checkpoint.
            let _ = self.sender.send(Outgoing::Message(message, Some(permit)));
        }
        self.waiting.is_empty()
    }

    /// Completes when another message can be sent.
    pub(crate) fn room(&self) -> impl Future<Output = ()> + use<> {
        self.free_permits(1)
    }

    /// Completes when the transport has written every message that was sent.
    pub(crate) fn drained(&self) -> impl Future<Output = ()> + use<> {
        self.free_permits(MAX_IN_FLIGHT)
    }

    fn free_permits(&self, count: usize) -> impl Future<Output = ()> + use<> {
        let in_flight = self.in_flight.clone();
        async move { drop(in_flight.acquire_many(count as u32).await) }
    }

    /// Ends the batch and frees its buffer. Returns the memory in the messages that are not yet written.
    pub(crate) fn flush(&mut self) -> usize {
        self.end_batch();
        self.events = Batch::default();
        let in_flight = MAX_IN_FLIGHT - self.in_flight.available_permits();
        let waiting_bytes: usize = self.waiting.iter().map(Vec::len).sum();
        self.growth_factor * (in_flight * self.max_message_bytes + waiting_bytes)
    }

    /// Hands over all that is waiting, and the end of the call.
    pub(crate) fn finish(self, end: Result<(), Status>) {
        let messages = self.waiting.into_iter().map(|message| Outgoing::Message(message, None));
        for outgoing in messages.chain([Outgoing::End(end)]) {
            let _ = self.sender.send(outgoing);
        }
    }
}
