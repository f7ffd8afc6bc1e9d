//! Accepts connections, and speaks HTTP/1.1 or HTTP/2 on each.

use std::future;
use std::time::Duration;

use axum::Router;
use http::Request;
use hyper::body::Incoming;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::conn::auto::Builder;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower::ServiceExt;

use super::health;
use super::socket::{self, Socket};
use super::stage::{self, Stage};
use crate::service::abortable;

/// What the transport may buffer for one stream. The memory budget counts on it.
const SEND_BUFFER_BYTES: usize = 64 << 10;

/// Four times the default, so that a large request takes fewer reads.
const MAX_FRAME_BYTES: u32 = 64 << 10;

/// A proxy may carry a whole class on one connection, and cancel it all at once.
const MAX_STREAMS: u32 = 4096;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub(crate) struct Connections {
    router: Router,
    tls: Option<TlsAcceptor>,
    keepalive: Duration,
    stages: watch::Receiver<Stage>,
    tasks: TaskTracker,
}

impl Connections {
    pub(crate) fn new(
        router: Router,
        tls: Option<TlsAcceptor>,
        keepalive: Duration,
        stages: watch::Receiver<Stage>,
    ) -> Self {
        Self { router, tls, keepalive, stages, tasks: TaskTracker::new() }
    }

    pub(crate) async fn accept(self, listener: TcpListener) {
        loop {
            match listener.accept().await {
                Ok((socket, _)) => {
                    self.tasks.spawn(self.clone().handle(socket));
                }
                Err(error) => {
                    // Most often no file descriptor is left, and trying again at once would spin.
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
        }
    }

    /// Completes when each connection has finished what it was sending.
    pub(crate) async fn closed(&self) {
        self.tasks.close();
        self.tasks.wait().await;
    }

    async fn handle(self, socket: TcpStream) -> Option<()> {
        // With Nagle's algorithm, a short stream stalls for 40 ms.
        socket.set_nodelay(true).ok()?;
        let _ = socket::set_keepalive(&socket, self.keepalive);
        let (socket, linger) = socket::with_linger(socket);
        self.handshake(socket).await;
        if *self.stages.borrow() != Stage::Serving {
            linger.await;
        }
        Some(())
    }

    async fn handshake(&self, socket: impl Socket) -> Option<()> {
        match &self.tls {
            Some(tls) => {
                let handshake = timeout(HANDSHAKE_TIMEOUT, tls.accept(socket));
                self.negotiate(handshake.await.ok()?.ok()?).await
            }
            None => self.negotiate(socket).await,
        }
    }

    async fn negotiate(&self, socket: impl Socket) -> Option<()> {
        let received = timeout(2 * self.keepalive, socket::wait_for_preface(socket));
        let socket = tokio::select! {
            socket = received => socket.ok()?.ok()?,
            () = stage::reached(self.stages.clone(), Stage::Closing) => return None,
        };
        serve(socket, self.router.clone(), Some(self.keepalive), Some(self.stages.clone())).await;
        Some(())
    }
}

/// A peer that is silent for `keepalive` is pinged, and dropped after as long again.
pub(crate) async fn serve(
    socket: impl Socket,
    router: Router,
    keepalive: Option<Duration>,
    stages: Option<watch::Receiver<Stage>>,
) {
    let mut builder = Builder::new(StreamExecutor);
    builder.http1().timer(TokioTimer::new()).max_buf_size(SEND_BUFFER_BYTES);
    builder
        .http2()
        .timer(TokioTimer::new())
        .keep_alive_interval(keepalive)
        .keep_alive_timeout(keepalive.unwrap_or_default())
        .max_frame_size(MAX_FRAME_BYTES)
        .max_send_buf_size(SEND_BUFFER_BYTES)
        .max_concurrent_streams(MAX_STREAMS)
        .max_pending_accept_reset_streams(MAX_STREAMS as usize);
    let first_call = CancellationToken::new();
    let called = first_call.clone();
    let service = router.map_request(move |request: Request<Incoming>| {
        if !health::is_health_path(request.uri().path()) {
            called.cancel();
        }
        request
    });
    let connection =
        builder.serve_connection(TokioIo::new(socket), TowerToHyperService::new(service));
    tokio::pin!(connection);
    abortable(async {
        tokio::select! {
            // The connection goes first, so that a request that has arrived is answered.
            biased;
            _ = connection.as_mut() => return,
            () = time_to_go_away(stages, first_call) => {}
        }
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    })
    .await;
}

/// Completes when the peer is to take its next calls elsewhere, which it is told by GOAWAY or
/// `Connection: close`. That is at the next stage of a shutdown.
///
/// A connection made during the drain is told when its first call is refused. Any sooner, and a
/// balancer that only watches health would connect again and again.
async fn time_to_go_away(stages: Option<watch::Receiver<Stage>>, first_call: CancellationToken) {
    let Some(stages) = stages else { return future::pending().await };
    let now = *stages.borrow();
    match now {
        Stage::Serving => stage::reached(stages, Stage::Announced).await,
        Stage::Announced => stage::reached(stages, Stage::Draining).await,
        Stage::Draining | Stage::Closing => {
            first_call.run_until_cancelled(stage::reached(stages, Stage::Closing)).await;
        }
    }
}

/// Spawns the task of each HTTP/2 stream so that the service can abort it.
#[derive(Clone)]
struct StreamExecutor;

impl<Task: Future + Send + 'static> hyper::rt::Executor<Task> for StreamExecutor {
    fn execute(&self, task: Task) {
        tokio::spawn(abortable(task));
    }
}
