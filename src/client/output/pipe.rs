//! Notices that standard output has lost its reader.

use std::future;
use std::io::{self, ErrorKind};

/// Windows has three errors for a closed pipe, and Rust maps only the other two to `BrokenPipe`.
const ERROR_PIPE_NOT_CONNECTED: i32 = 233;

/// Whether a write failed because the reader has gone. Some parents give a socket in place of a
/// pipe.
pub(crate) fn is_closed(error: &io::Error) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset};
    matches!(error.kind(), BrokenPipe | ConnectionReset | ConnectionAborted)
        || (cfg!(windows) && error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED))
}

/// Completes when the reader has gone. A failed write would show that too, but a search can run for
/// a minute with nothing to write.
///
/// On Windows it never completes. An empty write would tell, but many readers take one for the end.
pub(crate) async fn reader_gone() {
    #[cfg(unix)]
    if write_closed().await.is_ok() {
        return;
    }
    future::pending().await
}

/// Only Linux reports a closed pipe as an error. kqueue reports an end of file, and a socket hangs
/// up.
#[cfg(unix)]
async fn write_closed() -> io::Result<()> {
    use std::os::fd::AsFd;
    use tokio::{io::Interest, net::unix::pipe::Sender};

    // The checked constructor would make standard output non-blocking.
    let pipe = Sender::from_owned_fd_unchecked(io::stdout().as_fd().try_clone_to_owned()?)?;
    loop {
        let ready = pipe.ready(Interest::WRITABLE | Interest::ERROR).await?;
        if ready.is_write_closed() || ready.is_error() {
            return Ok(());
        }
        // Clears the readiness, so that the next wait lasts until something changes.
        let _ = pipe.try_io(|| Err::<(), _>(ErrorKind::WouldBlock.into()));
    }
}
