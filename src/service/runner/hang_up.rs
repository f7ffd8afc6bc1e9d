//! Frees the buffers of a stream that nobody reads, once another call needs them.
//!
//! Such a stream is never polled again, so it cannot end itself. Dropping the task that carries it
//! can: on HTTP/2 that resets the one stream, and on HTTP/1.1 it closes the connection.

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::Runner;

const REMINDER_INTERVAL: Duration = Duration::from_millis(50);

tokio::task_local! {
    static HANG_UP: CancellationToken;
}

/// Runs a task that carries calls, and lets the service drop it.
pub async fn carrying(task: impl Future) {
    let hang_up = CancellationToken::new();
    HANG_UP.scope(hang_up.clone(), hang_up.run_until_cancelled(task)).await;
}

/// Cancelling it drops the task that is running now.
pub fn of_this_task() -> Option<CancellationToken> {
    HANG_UP.try_with(Clone::clone).ok()
}

impl Runner {
    /// For a stream whose worker has ended. Its reader has one more stall timeout in any case.
    pub(super) async fn hang_up_when_needed(self: Arc<Self>, hang_up: CancellationToken) {
        tokio::time::sleep(self.settings.stall_timeout).await;
        self.short_of_buffers.notified().await;
        hang_up.cancel();
    }

    /// Has unread streams hung up on for as long as `wanted` is waiting.
    pub(super) async fn making_room<T>(&self, wanted: impl Future<Output = T>) -> T {
        tokio::pin!(wanted);
        loop {
            match tokio::time::timeout(REMINDER_INTERVAL, &mut wanted).await {
                Ok(granted) => return granted,
                Err(_) => self.short_of_buffers.notify_waiters(),
            }
        }
    }
}
