//! HTTP on one connection.

use axum::Router;
use hyper_util::rt::{TokioExecutor, TokioIo};
use hyper_util::server::conn::auto::Builder;
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};

pub async fn serve(socket: impl AsyncRead + AsyncWrite + Send + Unpin + 'static, router: Router) {
    let mut builder = Builder::new(TokioExecutor::new());
    builder.http2().max_send_buf_size(64 << 10);
    let service = TowerToHyperService::new(router);
    if let Err(error) = builder.serve_connection(TokioIo::new(socket), service).await {
        tracing::debug!(%error, "connection ended");
    }
}
