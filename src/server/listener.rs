//! Opens the port, with room for as many connections as the queue has for calls.

use socket2::SockRef;
use tokio::net::TcpListener;

use super::options::Options;

/// Open files for the listener, the runtime, the table cache, health checks and scrapes.
const SPARE_FILES: u64 = 64;

/// How many connections may wait to be accepted. The system lowers it to its own maximum.
/// With the default of 128, the rest of a burst would
/// have to repeat their SYN a second later.
const BACKLOG: i32 = 65_535;

pub(crate) async fn bind(options: &Options) -> Result<TcpListener, String> {
    // Each call may have a connection of its own.
    raise_file_limit(u64::from(options.max_searches) + u64::from(options.max_queue) + SPARE_FILES);
    let failed = |error| format!("cannot listen on {}: {error}", options.listen);
    let listener = TcpListener::bind(&options.listen).await.map_err(failed)?;
    SockRef::from(&listener).listen(BACKLOG).map_err(failed)?;
    Ok(listener)
}

/// Goes up to the hard limit, since idle connections take files too.
fn raise_file_limit(needed: u64) {
    match rlimit::increase_nofile_limit(u64::MAX) {
        Ok(limit) if limit >= needed => {}
        Ok(limit) => tracing::warn!(
            limit,
            needed,
            "the hard limit on open files is too low for --max-searches and --max-queue"
        ),
        Err(error) => tracing::warn!(%error, needed, "cannot raise the limit on open files"),
    }
}
