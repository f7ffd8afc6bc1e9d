//! How far a shutdown has come.

use tokio::sync::watch;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Serving,
    /// For `--shutdown-delay`: health is `NOT_SERVING`, but new calls are still taken.
    Announced,
    /// For `--grace`: new calls are refused, and those under way go on.
    Draining,
    /// Every call has ended, and connections carry their last bytes.
    Closing,
}

/// Completes once the shutdown has come as far as `stage`.
pub(crate) async fn reached(mut stages: watch::Receiver<Stage>, stage: Stage) {
    let _ = stages.wait_for(|&now| now >= stage).await;
}
