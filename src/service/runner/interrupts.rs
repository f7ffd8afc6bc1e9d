//! The things outside a job that can stop it, whether it is computing or waiting.

use std::sync::Arc;
use std::time::{Duration, Instant};

use http::HeaderMap;
use tokio_util::sync::CancellationToken;

use super::scheduler::Eviction;
use super::ticket::Ticket;

/// Why a job was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interrupt {
    /// Other jobs need its thread or its memory. It starts again later.
    Evicted,
    /// It starts again once a shared table is in memory.
    NeedsTable,
    /// The caller's deadline is near, and the job answers with what it has found.
    TimeToAnswer,
    DeadlinePassed,
    CallerLeft,
    ReaderStalled,
    /// Other jobs need the memory of its unread responses.
    CutOff,
    ShuttingDown,
}

/// The caller's gRPC deadline.
#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    pub at: Instant,
    /// True if the search then ends with what it has found, rather than with an error.
    gives_result: bool,
}

impl Deadline {
    pub(crate) fn of(headers: &HeaderMap) -> Option<Self> {
        let timeout = headers.get("grpc-timeout")?.to_str().ok()?;
        let (count, unit) = timeout.split_at_checked(timeout.len().checked_sub(1)?)?;
        let unit = match unit {
            "H" => Duration::from_secs(3600),
            "M" => Duration::from_secs(60),
            "S" => Duration::from_secs(1),
            "m" => Duration::from_millis(1),
            "u" => Duration::from_micros(1),
            "n" => Duration::from_nanos(1),
            _ => return None,
        };
        let at = Instant::now().checked_add(unit.checked_mul(count.parse().ok()?)?)?;
        Some(Self { at, gives_result: false })
    }

    /// A deadline early enough for the search to free its memory, and for its result to travel.
    pub(crate) fn with_time_to_answer(self) -> Self {
        if self.gives_result {
            return self;
        }
        let left = self.at.saturating_duration_since(Instant::now());
        let margin = (left / 10).clamp(Duration::from_millis(50), Duration::from_millis(750));
        Self { at: self.at - margin.min(left / 2), gives_result: true }
    }
}

pub(crate) struct Interrupts {
    pub caller_left: CancellationToken,
    pub grace_ended: CancellationToken,
    pub deadline: Option<Deadline>,
    pub ticket: Arc<Ticket>,
}

impl Interrupts {
    pub(crate) fn check(&self, now: Instant) -> Option<Interrupt> {
        let eviction = self.ticket.eviction();
        if eviction == Some(Eviction::CutOff) {
            Some(Interrupt::CutOff)
        } else if let Some(deadline) = self.deadline.filter(|deadline| now >= deadline.at) {
            Some(match deadline.gives_result {
                true => Interrupt::TimeToAnswer,
                false => Interrupt::DeadlinePassed,
            })
        } else if self.caller_left.is_cancelled() {
            Some(Interrupt::CallerLeft)
        } else if self.grace_ended.is_cancelled() {
            Some(Interrupt::ShuttingDown)
        } else {
            eviction.map(|_| Interrupt::Evicted)
        }
    }

    pub(crate) async fn next(&self) -> Interrupt {
        loop {
            if let Some(interrupt) = self.check(Instant::now()) {
                return interrupt;
            }
            tokio::select! {
                () = self.caller_left.cancelled() => {}
                () = self.grace_ended.cancelled() => {}
                () = until(self.deadline.map(|deadline| deadline.at)) => {}
                () = self.ticket.evicted() => {}
            }
        }
    }
}

/// Never completes without a time.
pub(crate) async fn until(time: Option<Instant>) {
    match time {
        Some(time) => tokio::time::sleep_until(time.into()).await,
        None => std::future::pending().await,
    }
}
