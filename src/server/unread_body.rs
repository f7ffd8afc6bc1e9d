//! Discards the rest of a request that was answered before it had been read.
//!
//! hyper would reset the stream or close the connection. A proxy then drops the response that it
//! has not yet passed on, and a caller that is still writing gets a broken pipe. The response does
//! not wait for any of this.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::body::Body;
use axum::extract::{Request, State};
use bytes::Bytes;
use http_body::{Body as _, Frame, SizeHint};
use http_body_util::BodyExt;

/// The rest gets `time_limit` in all, however it trickles.
pub(crate) async fn discard_on_drop(
    State(time_limit): State<Duration>,
    request: Request,
) -> Request {
    request.map(|body| Body::new(DiscardOnDrop { body, has_ended: false, time_limit }))
}

struct DiscardOnDrop {
    body: Body,
    /// A chunked body does not say so itself.
    has_ended: bool,
    time_limit: Duration,
}

impl http_body::Body for DiscardOnDrop {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Self::Error>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(context));
        self.has_ended = !matches!(frame, Some(Ok(_)));
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.has_ended || self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Drop for DiscardOnDrop {
    fn drop(&mut self) {
        if !self.is_end_stream() {
            let mut rest = std::mem::take(&mut self.body);
            let discard = async move { while let Some(Ok(_)) = rest.frame().await {} };
            tokio::spawn(tokio::time::timeout(self.time_limit, discard));
        }
    }
}
