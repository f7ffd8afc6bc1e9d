//! The two ends of a bounded stream of responses.

use std::collections::VecDeque;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use prost::Message;
use tokio::sync::mpsc;
use tokio_stream::Stream;
use tonic::Status;

use super::Running;
use crate::proto::solve_response::Update;
use crate::proto::{EncodedResponse, SearchResult};
use crate::service::response::Batch;
use crate::solve::text::TextEvent;

const BATCH_BYTES: usize = 64 << 10;
const QUEUED_MESSAGES: usize = 2;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// The memory in the buffers of a stream whose events take up to `event_bytes`: the queue, two
/// copies of the batch in the making, and what the transport holds.
pub fn buffer_bytes(event_bytes: usize) -> usize {
    (QUEUED_MESSAGES + 4) * (BATCH_BYTES + event_bytes)
}

/// The worker's end. What does not fit in the queue waits here, in order, so none of it is lost.
pub struct ResponseSender {
    sender: mpsc::Sender<EncodedResponse>,
    waiting: VecDeque<EncodedResponse>,
    batch: Batch,
    /// For a stream of results alone: the `SolveManyResponse` in the making. It is sent when it is
    /// full, and whenever another stream would have an update.
    results: Option<Vec<u8>>,
    /// Of the last event, or 0.
    pub last_sequence: u32,
    /// The size of the largest message so far.
    max_bytes: usize,
    pub next_progress: Instant,
}

impl ResponseSender {
    pub fn new(first: Update) -> (Self, mpsc::Receiver<EncodedResponse>) {
        let (mut responses, receiver) = Self::empty(None);
        responses.push(first);
        responses.try_send();
        (responses, receiver)
    }

    pub fn for_results() -> (Self, mpsc::Receiver<EncodedResponse>) {
        Self::empty(Some(Vec::new()))
    }

    fn empty(results: Option<Vec<u8>>) -> (Self, mpsc::Receiver<EncodedResponse>) {
        let (sender, receiver) = mpsc::channel(QUEUED_MESSAGES);
        let responses = Self {
            sender,
            waiting: VecDeque::new(),
            batch: Batch::default(),
            results,
            last_sequence: 0,
            max_bytes: 0,
            next_progress: Instant::now() + PROGRESS_INTERVAL,
        };
        (responses, receiver)
    }

    /// A large result goes alone, so that it fits in a message whenever that of Solve would.
    pub fn push_result(&mut self, result: &SearchResult) {
        let held = self.results.as_ref().map_or(0, Vec::len);
        if held + result.encoded_len() > BATCH_BYTES {
            self.end_batch();
        }
        let results = self.results.as_mut().expect("the stream is one of results");
        prost::encoding::message::encode(1, result, results);
        if results.len() >= BATCH_BYTES {
            self.end_batch();
        }
    }

    fn end_batch(&mut self) {
        let results = self.results.as_mut().filter(|it| !it.is_empty()).map(std::mem::take);
        self.waiting.extend(self.batch.take().or(results.map(|it| EncodedResponse(it.into()))));
    }

    /// Returns whether a message is now waiting. The first event goes alone, to be seen at once.
    pub fn push_event(&mut self, event: &TextEvent<'_>) -> bool {
        self.batch.push(event);
        let is_ready = self.batch.bytes() >= BATCH_BYTES || self.last_sequence == 0;
        self.last_sequence = event.sequence;
        if is_ready {
            self.waiting.extend(self.batch.take());
        }
        is_ready
    }

    pub fn push(&mut self, update: Update) {
        if matches!(update, Update::Progress(_)) {
            self.next_progress = Instant::now() + PROGRESS_INTERVAL;
        }
        self.end_batch();
        if self.results.is_none() {
            self.waiting.push_back(update.into());
        }
    }

    /// Sends `progress` if the reader has kept up. If not, a later one will do.
    pub fn offer(&mut self, progress: Update) {
        self.next_progress = Instant::now() + PROGRESS_INTERVAL;
        if self.try_send() {
            self.push(progress);
            self.try_send();
        }
    }

    /// Returns whether nothing is left waiting.
    pub fn try_send(&mut self) -> bool {
        while !self.waiting.is_empty()
            && let Ok(room) = self.sender.try_reserve()
        {
            let response = self.waiting.pop_front().expect("it is not empty");
            self.max_bytes = self.max_bytes.max(response.0.len());
            room.send(response);
        }
        self.waiting.is_empty()
    }

    /// Completes when the queue has room, or its reader has left.
    pub fn room(&self) -> impl Future<Output = ()> + use<> {
        let sender = self.sender.clone();
        async move { drop(sender.reserve().await) }
    }

    /// Completes when the queue is empty, or its reader has left.
    pub fn drained(&self) -> impl Future<Output = ()> + use<> {
        let sender = self.sender.clone();
        async move { drop(sender.reserve_many(QUEUED_MESSAGES).await) }
    }

    /// Ends the batch in the making. Returns the memory that the transport keeps once all is read.
    pub fn flush(&mut self) -> usize {
        self.end_batch();
        self.batch = Batch::default();
        2 * self.waiting.iter().map(|it| it.0.len()).fold(self.max_bytes, usize::max)
    }

    /// Closes the queue, and returns what must follow it.
    pub fn finish(mut self, last: Option<Update>) -> VecDeque<EncodedResponse> {
        self.end_batch();
        self.waiting.extend(last.map(Into::into));
        self.waiting
    }
}

/// The caller's end. Its last item comes from the worker's return value and not through the
/// queue, so it ends with a result or an error whatever becomes of the worker.
pub struct ResponseStream {
    queue: mpsc::Receiver<EncodedResponse>,
    worker: Running<VecDeque<EncodedResponse>>,
    tail: Option<VecDeque<EncodedResponse>>,
}

impl ResponseStream {
    pub fn new(
        queue: mpsc::Receiver<EncodedResponse>,
        worker: Running<VecDeque<EncodedResponse>>,
    ) -> Self {
        Self { queue, worker, tail: None }
    }
}

impl Stream for ResponseStream {
    type Item = Result<EncodedResponse, Status>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        if let Some(response) = ready!(self.queue.poll_recv(context)) {
            return Poll::Ready(Some(Ok(response)));
        }
        if self.tail.is_none() {
            let ending = ready!(Pin::new(&mut self.worker).poll(context));
            self.tail.insert(VecDeque::new()).extend(ending?);
        }
        Poll::Ready(self.tail.as_mut().and_then(VecDeque::pop_front).map(Ok))
    }
}
