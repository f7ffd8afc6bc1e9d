//! The request for a search, and its result.

use super::fallback::Fallback;
use super::host::{Host, Progress, with_checkpoints};
use super::strategy::{Algorithm, Strategy};
use crate::search::decimal::Decimal;
use crate::search::observer::{EventKind, Limit, Statistics, Stop};
use crate::search::problem::Move;
use crate::text::{Message, message};

/// One search to run, on a problem that is given separately.
#[derive(Clone, Copy)]
pub struct Job {
    pub strategy: Strategy,
    pub max_expansions: Option<u64>,
    pub watch: Watch,
    /// Set if the server chose the strategy. It then takes the place of `max_expansions`.
    pub fallback: Option<Fallback>,
}

impl Job {
    /// Whether the job can still give a path when a limit ends it.
    pub(crate) fn is_anytime(&self) -> bool {
        let algorithm = self.strategy.algorithm;
        algorithm == Algorithm::Fastest || !algorithm.ends_at_goal() || self.fallback.is_some()
    }
}

/// Which events the caller wants to watch. It never changes the search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watch {
    pub detail: Detail,
    /// The trace is truncated after this many events.
    pub max_events: u32,
    /// The events up to this sequence number are skipped, since a resumed stream has seen them.
    pub resume_after: u32,
    /// How many of the first nodes of OPEN each expansion lists.
    pub open_rows: usize,
    /// Whether events give the position at which a node was put on OPEN.
    pub open_positions: bool,
}

impl Watch {
    /// Whether a search whose last event is `sequence` ended before the point at which the stream
    /// was to resume.
    pub(super) fn is_before_resume_point(&self, sequence: u32) -> bool {
        self.detail != Detail::Progress && sequence < self.resume_after
    }
}

/// Which kinds of event are reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    #[default]
    Progress,
    Expansions,
    Full,
}

impl Detail {
    pub(super) fn includes(self, kind: EventKind) -> bool {
        use EventKind::{BackedUp, BoundRaised, Expanded, GoalReached, Reopened};
        match self {
            Self::Progress => false,
            Self::Expansions => {
                matches!(kind, Expanded | Reopened | GoalReached | BoundRaised | BackedUp)
            }
            Self::Full => true,
        }
    }
}

/// What a search found. With neither a path nor a limit, it is proven that there is no path.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub path: Option<Vec<Move>>,
    pub(crate) limit: Option<Limit>,
    /// No path costs less.
    pub lower_bound: Option<Decimal>,
    /// For people: why there is no path, or what to try next.
    pub(crate) reason: Option<Message>,
    pub(crate) statistics: Statistics,
    pub(crate) trace_truncated: bool,
    /// The final progress of a search whose trace was truncated.
    pub(crate) last_progress: Option<Progress>,
    /// The search ended before the event that a resumed stream had already seen.
    pub(crate) short_of_resume_point: bool,
    /// The result comes from the fallback search.
    pub(crate) has_fallen_back: bool,
}

impl Report {
    /// A host for a job's second search, whose counts and lower bound go on from those of this one.
    pub(crate) fn continue_on<'a>(&self, inner: &'a mut dyn Host) -> impl Host + use<'a> {
        let Report { statistics, lower_bound, .. } = *self;
        with_checkpoints(inner, move |control, bytes, progress| {
            let continued = progress.map(|&(mut progress)| {
                progress.snapshot.statistics = statistics + progress.snapshot.statistics;
                progress.lower_bound = progress.lower_bound.max(lower_bound);
                progress
            });
            control.checkpoint(bytes, continued.as_ref())
        })
    }
}

/// Why an exact answer could not be computed.
#[derive(Debug, PartialEq, Eq)]
pub enum SolveError {
    Stopped(Stop),
    /// The answer needs more work than is allowed, or cannot exist. The message tells the user why.
    OutOfReach(Message),
}

impl From<Stop> for SolveError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Names the resource that a tutor's call ran out of. Such calls have no limit on expansions.
pub(crate) fn resource(limit: Limit) -> Message {
    if limit == Limit::Memory { message!("resource-memory") } else { message!("resource-time") }
}
