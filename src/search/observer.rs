//! How a search reports what it does, and how it is stopped.

use std::ops::Add;

use super::priority::Score;
use super::problem::{Linked, Move, Problem, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Expanded,
    Generated,
    Improved,
    Reopened,
    Discarded,
    GoalReached,
    BoundRaised,
    Pruned,
}

pub struct Event<'a, P: Problem> {
    pub kind: EventKind,
    /// How many nodes have been taken so far.
    pub step: u64,
    pub node: &'a Linked<P>,
    /// The bound of the pass that begins, which stands in for the node's f.
    pub bound: Option<Score>,
    /// What the tables held for this state just before.
    pub previous: Option<&'a Linked<P>>,
    /// The first rows of OPEN just before the node was taken.
    pub open: &'a [Linked<P>],
    /// Where on OPEN the node has been put, from 1.
    pub open_position: Option<usize>,
    pub open_size: u64,
    pub closed_size: u64,
}

/// Counts of the events of each kind, watched or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub expanded: u64,
    pub generated: u64,
    pub improved: u64,
    pub reopened: u64,
    pub discarded: u64,
    pub pruned: u64,
    pub peak_open: u64,
}

impl Add for Statistics {
    type Output = Self;

    /// Of two searches, one after the other.
    fn add(self, other: Self) -> Self {
        Self {
            expanded: self.expanded + other.expanded,
            generated: self.generated + other.generated,
            improved: self.improved + other.improved,
            reopened: self.reopened + other.reopened,
            discarded: self.discarded + other.discarded,
            pruned: self.pruned + other.pruned,
            peak_open: self.peak_open.max(other.peak_open),
        }
    }
}

/// Where a search stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Snapshot {
    pub statistics: Statistics,
    pub open_size: u64,
    pub closed_size: u64,
    /// The lowest f that was on OPEN when a node was last chosen; in a search of passes, the bound.
    pub f: Score,
    /// The memory that the search may hold before its next checkpoint.
    pub bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Expansions,
    Time,
    Memory,
    /// OPEN ran empty, but the depth limit had cut a path off.
    Depth,
}

/// Why a search ends before its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Limit(Limit),
    /// The host has ended the job, and knows why. It may run the job again from its beginning.
    Interrupted,
    /// The request needs more memory to be read than even an idle server would give it.
    TooLarge,
    CallerLeft,
    DeadlineExceeded,
    ReaderStalled,
    ShuttingDown,
    /// The job gives up its memory, or must wait for a table. It will be run again from its beginning.
    Preempted,
    /// Other calls need the memory of this one's request or responses.
    ServerFull,
    /// Another search has answered the question, or will do so sooner.
    Superseded,
    /// Two nodes had the lowest f at this step, and the observer allows no tie.
    Tie(u32),
}

/// How a search ended: with the moves to a goal, with proof that there are none, or stopped.
pub type SearchOutcome = Result<Option<Vec<Move>>, Stop>;

pub trait Observer<P: Problem> {
    /// Called every few hundred microseconds, whatever the search's shape.
    fn checkpoint(&mut self, snapshot: &Snapshot) -> Result<(), Stop>;

    /// An event that is not wanted is counted, and never built.
    fn wants(&self, kind: EventKind) -> bool;
    /// How many rows of OPEN the next expansion should carry.
    fn open_rows(&self) -> usize;
    /// Whether events should say where on OPEN a node is put. That takes time in step with OPEN.
    fn wants_positions(&self) -> bool;
    fn event(&mut self, event: &Event<'_, P>) -> Result<(), Stop>;
}

/// Counts down the nodes to the next checkpoint: fewer where states are large.
pub struct Countdown {
    interval: usize,
    left: usize,
}

impl Countdown {
    pub fn new(state: &impl State) -> Self {
        let interval = (65_536 / size_of_val(state.words())).clamp(16, 2048);
        Self { interval, left: interval }
    }

    /// Counts one node.
    #[inline(always)]
    pub fn is_due(&mut self) -> bool {
        self.left -= 1;
        let due = self.left == 0;
        if due {
            self.left = self.interval;
        }
        due
    }
}
