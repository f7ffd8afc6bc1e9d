//! The driver of the IDA*s that find a shortest path, and have no events: the loop over rising bounds, the limit on
//! expansions and the checkpoints. Each of them supplies only its pass.

use super::observer::{Limit, SearchOutcome, Snapshot, Stop};
use super::priority::Score;

/// The counts of a search, and its way to the observer.
pub struct Meter<'a> {
    pub snapshot: Snapshot,
    pub max_expansions: u64,
    /// The count of expansions at which to look at the limits again.
    next_check: u64,
    checkpoint: &'a mut dyn FnMut(&Snapshot) -> Result<(), Stop>,
}

impl<'a> Meter<'a> {
    /// The first checkpoint comes with the first expansion.
    pub fn new(
        snapshot: Snapshot,
        max_expansions: u64,
        checkpoint: &'a mut dyn FnMut(&Snapshot) -> Result<(), Stop>,
    ) -> Self {
        Self { snapshot, max_expansions, next_check: snapshot.statistics.expanded, checkpoint }
    }

    /// `interval` is the number of expansions between checkpoints.
    #[inline(always)]
    pub fn count_expansion(&mut self, interval: u64) -> Result<(), Stop> {
        if self.snapshot.statistics.expanded == self.next_check {
            self.check(interval)?;
        }
        self.snapshot.statistics.expanded += 1;
        Ok(())
    }

    pub fn postpone_checkpoint(&mut self, interval: u64) {
        self.next_check = (self.snapshot.statistics.expanded + interval).min(self.max_expansions);
    }

    pub fn checkpoint(&mut self) -> Result<(), Stop> {
        (self.checkpoint)(&self.snapshot)
    }

    #[cold]
    #[inline(never)]
    fn check(&mut self, interval: u64) -> Result<(), Stop> {
        if self.snapshot.statistics.expanded == self.max_expansions {
            return Err(Stop::Limit(Limit::Expansions));
        }
        self.postpone_checkpoint(interval);
        self.checkpoint()
    }
}

/// A search of a problem that has a path, and in which a move raises f by 0 or by [`Self::STEP`].
pub trait Passes<'a>: Sized {
    const STEP: u32;

    /// It is a field of the search, so that counting costs no pointer.
    fn meter(&mut self) -> &mut Meter<'a>;
    /// `Ok(None)` if no path is within the bound.
    fn pass(&mut self, bound: u32) -> SearchOutcome;

    /// No path may be shorter than `bound`.
    fn deepen(mut self, mut bound: u32) -> (SearchOutcome, Snapshot) {
        loop {
            self.meter().snapshot.f = Score::of(bound);
            match self.pass(bound) {
                Ok(None) => bound += Self::STEP,
                ending => return (ending, self.meter().snapshot),
            }
        }
    }
}
