//! Receives a request's bytes, within the part of the memory budget that is kept for requests.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use bytes::{Buf, Bytes};
use http_body::Body;
use http_body_util::BodyExt;

use super::failure::Failure;
use super::protocol::{FRAME_HEADER_BYTES, Protocol};
use super::runner::CALL_BYTES;
use crate::proto::Reason;
use crate::solve::cache::{Cache, Lease, Scratch};
use crate::text::message;

/// The largest request, both as it is sent and once it is inflated.
pub(crate) const MAX_REQUEST_BYTES: usize = 128 << 20;

/// A request that takes no more memory than this is a small one.
pub(crate) const SMALL_REQUEST_BYTES: usize = 256 << 10;

/// A request of such a length goes into a buffer from the cache, whose size is a multiple of the step.
const REUSED_LENGTHS: Range<u64> = 128 << 10..16 << 20;
const BUFFER_STEP: u64 = 16 << 10;

/// A request that comes more slowly falls behind, and may be `--stall-timeout` behind at most.
const MIN_BYTES_PER_SECOND: f64 = 8192.0;

/// The memory for the requests of all calls whose jobs have not ended.
pub(crate) struct RequestPool {
    size: usize,
    used: AtomicUsize,
}

/// One request's part of the pool, which is returned when this is dropped.
pub(crate) struct Charge {
    pool: Arc<RequestPool>,
    bytes: usize,
}

impl RequestPool {
    pub(crate) fn new(size: usize) -> Arc<Self> {
        Arc::new(Self { size, used: AtomicUsize::new(0) })
    }

    pub(crate) fn used(&self) -> usize {
        self.used.load(Ordering::Relaxed)
    }

    pub(crate) fn empty_charge(self: &Arc<Self>) -> Charge {
        Charge { pool: self.clone(), bytes: 0 }
    }
}

impl Charge {
    /// Covers a request of this size. With no room it is refused at once, since waiting would hold
    /// up the other calls on its connection.
    pub(crate) fn cover(&mut self, request_bytes: usize) -> Result<(), Failure> {
        let RequestPool { size, ref used } = *self.pool;
        // Large requests leave some room, so that they cannot shut small calls out.
        let limit = if request_bytes <= SMALL_REQUEST_BYTES { size } else { size / 8 * 7 };
        let bytes = CALL_BYTES + request_bytes;
        if bytes > limit {
            return Err(Failure::too_large_for_memory());
        }
        let Some(growth @ 1..) = bytes.checked_sub(self.bytes) else { return Ok(()) };
        let grow = |used| Some(used + growth).filter(|&used| used <= limit);
        used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, grow).map_err(|_| {
            let cause = message!("server-full", cause = message!("full-memory"));
            Failure::new(Reason::MemoryFull, cause)
        })?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.pool.used.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

/// Holds a large request. New memory from the system costs more than copying the request does.
struct Buffer(Vec<u8>);

impl Scratch for Buffer {
    type Size = u64;

    fn new(size: u64) -> Self {
        Self(Vec::with_capacity(size as usize))
    }

    fn bytes(&self) -> usize {
        self.0.capacity()
    }
}

impl AsRef<[u8]> for Lease<Buffer> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// The whole of a request's body. It is charged as soon as its length is known.
pub(crate) async fn receive(
    mut body: impl Body<Data = Bytes> + Unpin,
    protocol: Protocol,
    charge: &mut Charge,
    (stall_timeout, cache): (Duration, &Cache),
) -> Result<Bytes, Failure> {
    let (mut first_bytes, mut lease) = (Vec::new(), None::<Lease<Buffer>>);
    // When the bytes so far should have arrived, at the slowest pace that is allowed.
    let mut due = Instant::now();
    while !body.is_end_stream() {
        let time_left = stall_timeout.saturating_sub(due.elapsed());
        let frame = tokio::time::timeout(time_left, body.frame()).await;
        let stalled = |_| Failure::new(Reason::RequestStalled, message!("request-stalled"));
        let Some(frame) = frame.map_err(stalled)? else { break };
        let frame = frame.map_err(|_| Failure::caller_left())?;
        let data = frame.data_ref().map_or(&[][..], |data| data);
        let bytes = lease.as_mut().map_or(&mut first_bytes, |lease| &mut lease.0);
        bytes.extend_from_slice(data);

        let length = announced_length(bytes, body.size_hint().lower(), protocol);
        check_length(length)?;
        charge.cover(length as usize)?;
        if lease.is_none() && REUSED_LENGTHS.contains(&length) {
            let size = (length + FRAME_HEADER_BYTES as u64).next_multiple_of(BUFFER_STEP);
            let Buffer(buffer) = &mut **lease.insert(cache.lease(size));
            buffer.clear();
            // A request that did not announce its length may have outgrown it.
            buffer.shrink_to(size as usize);
            buffer.append(&mut first_bytes);
        }
        due += Duration::from_secs_f64(data.len() as f64 / MIN_BYTES_PER_SECOND);
        due = due.min(Instant::now());
    }
    Ok(lease.map_or(first_bytes.into(), Bytes::from_owner))
}

/// The least that the message's length can be, so that a refusal need not wait for the rest of it.
fn announced_length(received: &[u8], still_to_come: u64, protocol: Protocol) -> u64 {
    match (protocol, received.get(1..FRAME_HEADER_BYTES)) {
        (Protocol::Json, _) => received.len() as u64 + still_to_come,
        (Protocol::Grpc, Some(mut length)) => {
            u64::from(length.get_u32()).max((received.len() - FRAME_HEADER_BYTES) as u64)
        }
        (Protocol::Grpc, None) => 0,
    }
}

pub(crate) fn check_length(length: u64) -> Result<(), Failure> {
    if length > MAX_REQUEST_BYTES as u64 {
        return Err(Failure::too_large(message!("too-many-bytes", length, limit = "128 MiB")));
    }
    Ok(())
}
