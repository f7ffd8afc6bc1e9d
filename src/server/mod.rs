//! The listener, and all that stands between a connection and the service.

mod connection;
mod options;
mod routes;

pub use options::{Options, Resources};

use std::error::Error;

use tokio::io::DuplexStream;
use tokio::net::TcpListener;

use crate::service::Service;

/// Serves until the process ends.
pub async fn run(options: Options) -> Result<(), Box<dyn Error>> {
    let listener = TcpListener::bind(&options.listen)
        .await
        .map_err(|error| format!("cannot listen on {}: {error}", options.listen))?;
    let router = routes::router(Service::new(options.settings())).await?;
    tracing::info!(address = %listener.local_addr()?, "listening");
    loop {
        let Ok((socket, _)) = listener.accept().await else { continue };
        // Without it a short stream stalls for 40 ms.
        let _ = socket.set_nodelay(true);
        tokio::spawn(connection::serve(socket, router.clone()));
    }
}

/// Starts a service in this process, and returns a connection to it.
pub fn in_process(resources: &Resources) -> DuplexStream {
    let (near, far) = tokio::io::duplex(256 << 10);
    let router = routes::api(Service::new(resources.settings()));
    tokio::spawn(connection::serve(far, router.into_axum_router()));
    near
}
