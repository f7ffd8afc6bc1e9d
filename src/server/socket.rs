//! What a connection's socket needs that hyper does not do: keepalive, a limit on the wait for its
//! first bytes, and a lingering close.

use std::io::{self, Cursor};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;
use tokio::sync::oneshot;

const HTTP2_PREFACE: &[u8] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";

const KEEPALIVE_PROBES: u64 = 3;

/// TCP counts keepalive in whole seconds, and Linux refuses more than this.
const MAX_KEEPALIVE_SECONDS: u64 = i16::MAX as u64;

pub(crate) trait Socket: AsyncRead + AsyncWrite + Send + Unpin + 'static {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin + 'static> Socket for T {}

/// Notices a dead peer by TCP alone, since HTTP/1.1 has no pings. An idle peer is probed after
/// `keepalive`, and the socket fails after as long again.
pub(crate) fn set_keepalive(socket: &TcpStream, keepalive: Duration) -> io::Result<()> {
    let seconds = keepalive.as_secs().clamp(1, MAX_KEEPALIVE_SECONDS);
    let probes = KEEPALIVE_PROBES.min(seconds);
    let settings = TcpKeepalive::new()
        .with_time(Duration::from_secs(seconds))
        .with_interval(Duration::from_secs(seconds / probes))
        .with_retries(probes as u32);
    SockRef::from(socket).set_tcp_keepalive(&settings)
}

/// Completes when the first bytes show the protocol, with a socket that is read from its beginning
/// again. hyper's timers start only then, so a peer that says nothing would keep its socket for good.
pub(crate) async fn wait_for_preface(socket: impl Socket) -> io::Result<impl Socket> {
    let (mut reader, writer) = tokio::io::split(socket);
    let mut preface = Vec::with_capacity(HTTP2_PREFACE.len());
    while preface.len() < HTTP2_PREFACE.len() && HTTP2_PREFACE.starts_with(&preface) {
        if reader.read_buf(&mut preface).await? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(tokio::io::join(Cursor::new(preface).chain(reader), writer))
}

/// Returns the socket, and a future that keeps it open after it is dropped, until the peer closes it.
///
/// A slow reader still sends window updates after the last byte was written. A closed socket would
/// answer those with a reset, which discards what is not yet read.
pub(crate) fn with_linger(socket: TcpStream) -> (impl Socket, impl Future<Output = ()>) {
    let (reader, writer) = socket.into_split();
    let (sender, returned) = oneshot::channel();
    let linger = async {
        if let Ok(mut reader) = returned.await {
            let _ = tokio::io::copy(&mut reader, &mut tokio::io::sink()).await;
        }
    };
    (tokio::io::join(ReturnOnDrop(Some((reader, sender))), writer), linger)
}

/// The reading half of a socket, which is sent back when hyper drops it.
struct ReturnOnDrop(Option<(OwnedReadHalf, oneshot::Sender<OwnedReadHalf>)>);

impl AsyncRead for ReturnOnDrop {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let (reader, _) = self.0.as_mut().expect("it is taken only on drop");
        Pin::new(reader).poll_read(context, buffer)
    }
}

impl Drop for ReturnOnDrop {
    fn drop(&mut self) {
        if let Some((reader, sender)) = self.0.take() {
            let _ = sender.send(reader);
        }
    }
}
