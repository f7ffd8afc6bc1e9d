//! The outer loop of IDA* (iterative-deepening A*), for the solvers that only need a shortest path
//! and report no events. It raises the bound, enforces the limit on expansions and calls the
//! checkpoints. Each solver supplies its own depth-first pass.

use super::observer::{Limit, Snapshot, Stop};
use super::priority::Score;
use super::problem::Move;

/// Why a pass ended before it had searched everything within its bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EarlyEnd {
    /// A limit was reached, or the host ended the job.
    Stopped(Stop),
    /// The caller no longer needs this search: it has the answer, or a faster way to get it.
    Abandoned,
}

impl From<Stop> for EarlyEnd {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// The moves to a goal, or `None` if no path is within the bound.
pub(crate) type PassOutcome = Result<Option<Vec<Move>>, EarlyEnd>;

/// Reports a search's progress to its caller, who may end the search.
type Checkpoint<'a> = &'a mut dyn FnMut(&Snapshot) -> Result<(), EarlyEnd>;

/// Counts a search's expansions, enforces their limit, and calls the checkpoint at intervals.
pub(crate) struct ExpansionCounter<'a> {
    pub snapshot: Snapshot,
    pub max_expansions: u64,
    /// The count of expansions at which to look at the limits again.
    next_check: u64,
    checkpoint: Checkpoint<'a>,
}

impl<'a> ExpansionCounter<'a> {
    /// The first checkpoint comes with the first expansion.
    pub(crate) fn new(snapshot: Snapshot, max_expansions: u64, checkpoint: Checkpoint<'a>) -> Self {
        Self { snapshot, max_expansions, next_check: snapshot.statistics.expanded, checkpoint }
    }

    /// `interval` is the number of expansions between checkpoints.
    #[inline(always)]
    pub(crate) fn count_expansion(&mut self, interval: u64) -> Result<(), EarlyEnd> {
        if self.snapshot.statistics.expanded == self.next_check {
            self.check_limits(interval)?;
        }
        self.snapshot.statistics.expanded += 1;
        Ok(())
    }

    pub(crate) fn postpone_checkpoint(&mut self, interval: u64) {
        self.next_check = (self.snapshot.statistics.expanded + interval).min(self.max_expansions);
    }

    pub(crate) fn checkpoint(&mut self) -> Result<(), EarlyEnd> {
        (self.checkpoint)(&self.snapshot)
    }

    #[cold]
    #[inline(never)]
    fn check_limits(&mut self, interval: u64) -> Result<(), EarlyEnd> {
        if self.snapshot.statistics.expanded == self.max_expansions {
            return Err(Stop::Limit(Limit::Expansions).into());
        }
        self.postpone_checkpoint(interval);
        self.checkpoint()
    }
}

/// An IDA* search of a solvable problem in which every move raises f by 0 or by [`Self::STEP`].
pub(crate) trait Passes<'a>: Sized {
    const STEP: u32;

    /// The search holds the counter by value, so that counting an expansion follows no pointer.
    fn counter(&mut self) -> &mut ExpansionCounter<'a>;
    /// Searches the nodes whose f is at most `bound`.
    fn pass(&mut self, bound: u32) -> PassOutcome;

    /// Runs passes with rising bounds until one finds a path or ends early. The first `bound` must
    /// be a true lower bound.
    fn deepen(mut self, mut bound: u32) -> (PassOutcome, Snapshot) {
        loop {
            self.counter().snapshot.f = Score::of(bound);
            match self.pass(bound) {
                Ok(None) => bound += Self::STEP,
                outcome => return (outcome, self.counter().snapshot),
            }
        }
    }
}
