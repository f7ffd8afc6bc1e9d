//! A socket that, during shutdown, stays open until its peer has closed.
//!
//! A slow reader still sends window updates after the last byte was written. A closed socket would
//! answer those with a reset, which discards what the peer has not read yet.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio_util::task::TaskTracker;

pub struct Lingering {
    socket: Option<TcpStream>,
    /// Shutdown closes it, and then waits for its tasks.
    tasks: TaskTracker,
}

impl Lingering {
    pub fn new(socket: TcpStream, tasks: TaskTracker) -> Self {
        Self { socket: Some(socket), tasks }
    }

    fn socket(self: Pin<&mut Self>) -> Pin<&mut TcpStream> {
        Pin::new(self.get_mut().socket.as_mut().expect("it is taken only when dropped"))
    }
}

impl Drop for Lingering {
    fn drop(&mut self) {
        if let Some(mut socket) = self.socket.take().filter(|_| self.tasks.is_closed()) {
            self.tasks.spawn(async move {
                let _ = socket.shutdown().await;
                tokio::io::copy(&mut socket, &mut tokio::io::sink()).await
            });
        }
    }
}

impl AsyncRead for Lingering {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.socket().poll_read(context, buffer)
    }
}

impl AsyncWrite for Lingering {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.socket().poll_write(context, bytes)
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        self.socket().poll_write_vectored(context, slices)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.socket().poll_flush(context)
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.socket().poll_shutdown(context)
    }
}
