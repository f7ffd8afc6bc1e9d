//! What is asked of a search, and what comes back.

use super::fallback::Fallback;
use super::host::Progress;
use super::strategy::{Algorithm, Strategy};
use crate::search::decimal::Decimal;
use crate::search::observer::{EventKind, Limit, Statistics, Stop};
use crate::search::problem::Move;
use crate::text::{Message, message};

#[derive(Clone, Copy)]
pub struct Job {
    pub strategy: Strategy,
    pub max_expansions: Option<u64>,
    pub watch: Watch,
    /// For a strategy that the server chose, in place of `max_expansions`.
    pub fallback: Option<Fallback>,
}

impl Job {
    /// Whether it has a path to give whenever a limit ends it.
    pub fn is_anytime(&self) -> bool {
        self.strategy.algorithm == Algorithm::Fastest || self.fallback.is_some()
    }
}

/// Which events go to the host. It never changes the search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watch {
    pub detail: Detail,
    pub max_events: u32,
    pub resume_after: u32,
    pub open_rows: usize,
    pub open_positions: bool,
}

impl Watch {
    /// Whether a search that ends after event `sequence` never caught up with a resumed stream.
    pub(super) fn is_before_resume_point(&self, sequence: u32) -> bool {
        self.detail != Detail::Progress && sequence < self.resume_after
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    #[default]
    Progress,
    Expansions,
    Full,
}

impl Detail {
    pub(super) fn includes(self, kind: EventKind) -> bool {
        use EventKind::{BoundRaised, Expanded, GoalReached, Reopened};
        match self {
            Self::Progress => false,
            Self::Expansions => matches!(kind, Expanded | Reopened | GoalReached | BoundRaised),
            Self::Full => true,
        }
    }
}

/// What a search found. With neither a path nor a limit, it is proven that there is no path.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub path: Option<Vec<Move>>,
    pub limit: Option<Limit>,
    /// No path costs less.
    pub lower_bound: Option<Decimal>,
    /// For people: why there is no path, or what to try next.
    pub reason: Option<Message>,
    pub statistics: Statistics,
    pub trace_truncated: bool,
    /// How a search whose trace was cut stood at its end.
    pub last_progress: Option<Progress>,
    /// The search ended before the event that a resumed stream had already seen.
    pub short_of_resume_point: bool,
    /// The path is from the job's fallback.
    pub has_fallen_back: bool,
}

/// Why a question that needs an exact answer gets none.
#[derive(Debug, PartialEq, Eq)]
pub enum SolveError {
    Stopped(Stop),
    /// With the reason, for people.
    OutOfReach(Message),
}

impl From<Stop> for SolveError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// What a tutor's call, which has no limit on expansions, ran out of.
pub fn resource(limit: Limit) -> Message {
    if limit == Limit::Memory { message!("resource-memory") } else { message!("resource-time") }
}
