//! `ALGORITHM_FASTEST` for puzzles: an anytime search that returns a shortest path, or the best
//! path found within the limits.
//!
//! Small boards are looked up in a table of distances. On larger ones a prover (IDA*) raises the
//! lower bound, and at its checkpoints an improver (beam search) looks for shorter paths. The
//! search ends when the best path's length equals the bound.
//!
//! The two share the time by counting work, not seconds, so a board gets the same paths in the same
//! order at any load. The exception is a 15-puzzle whose deadline is too near to wait for the
//! pattern databases: it starts without them, and switches whenever they arrive.

mod improver;

use super::board::Direction;
use super::distances::{self, DistanceTable};
use super::heuristic::Heuristic;
use super::pattern::{self, Lookup, Patterns};
use super::wide::PuzzleDomain;
use super::{Puzzle, fifteen, ida_star, reduction};
use crate::search::decimal::Decimal;
use crate::search::observer::{Limit, Snapshot, Statistics, Stop};
use crate::search::passes::{EarlyEnd, ExpansionCounter, PassOutcome};
use crate::search::problem::Move;
use crate::solve::host::{Host, Progress};
use crate::solve::job::Report;
use crate::solve::notation::Notation;
use crate::solve::shared_table::{Table, Wait};
use improver::Improver;

/// The expansions that a 15-puzzle gets before it waits for the pattern databases, when only its
/// distance is wanted.
const TRIAL_EXPANSIONS_FOR_DISTANCE: u64 = 500_000;
/// The same when a path is wanted. This trial runs even if the databases are in memory, so it is
/// shorter, and shorter still for a board whose h is above [`MAX_NEAR_H`].
const TRIAL_EXPANSIONS_FOR_PATH: u64 = 50_000;
const TRIAL_EXPANSIONS_FOR_FAR_PATH: u64 = 200;
const MAX_NEAR_H: u32 = 26;

/// Each pass raises the bound by 2 and takes several times as long as the last. So a proof is
/// hopeless if the best path is still this far above the bound after this many expansions.
const HOPELESS_GAP: usize = 10;
const HOPELESS_AFTER: u64 = 500_000;

/// What the caller wants to know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// A shortest path, and the same one whether or not the pattern databases are in memory.
    Path,
    /// Only the length of a shortest path.
    Distance,
    /// Whether the distance equals this known lower bound. The search also ends, with a longer
    /// path, as soon as it has shown that the distance is greater.
    DistanceEquals(u32),
}

/// How long the prover is expected to take, which decides how much time the improver gets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ProofOutlook {
    /// With the pattern databases, nearly every proof takes milliseconds.
    Quick,
    Uncertain,
    Hopeless,
}

impl ProofOutlook {
    /// What the improver's budget gains at each of the prover's checkpoints.
    fn improver_share(self) -> i64 {
        match self {
            Self::Quick => 1,
            // About twice the prover's time.
            Self::Uncertain => 10,
            // About thirty times the prover's time.
            Self::Hopeless => 200,
        }
    }
}

/// Solves a puzzle whose start can reach its goal.
pub(crate) fn solve(
    puzzle: &Puzzle,
    max_expansions: u64,
    wanted: Wanted,
    host: &mut dyn Host,
) -> Result<Report, Stop> {
    let cells = puzzle.start.shape.cells();
    if cells <= distances::MAX_CELLS {
        let path =
            move_numbers(&DistanceTable::to(&puzzle.goal).path(&puzzle.start, puzzle.move_order));
        let lower_bound = Some(Decimal::whole(path.len() as u32));
        return Ok(Report { path: Some(path), lower_bound, ..Report::default() });
    }

    let puzzle = &puzzle.with_heuristic(Heuristic::LinearConflict);
    let h = puzzle.estimate(Heuristic::LinearConflict);
    // So far from the goal a proof is out of the question, and the improver gets most of the time.
    let is_scrambled = cells > 64 && h as usize > 2 * cells;
    let known_bound = if let Wanted::DistanceEquals(bound) = wanted { bound } else { 0 };
    let mut search = AnytimeSearch {
        puzzle,
        max_expansions,
        wanted,
        host,
        // All paths between two boards have lengths of one parity.
        bound: h + known_bound.saturating_sub(h).next_multiple_of(2),
        best: None,
        improver: Improver::new(puzzle),
        outlook: if is_scrambled { ProofOutlook::Hopeless } else { ProofOutlook::Uncertain },
        past_statistics: Statistics::default(),
    };
    let limit = match search.run(h) {
        Ok(()) => None,
        Err(Stop::Limit(limit)) => Some(limit),
        Err(stop) => return Err(stop),
    };
    let path =
        search.best.unwrap_or_else(|| move_numbers(&reduction::solve(&puzzle.start, &puzzle.goal)));
    Ok(Report {
        limit: limit.filter(|_| path.len() as u32 > search.bound),
        path: Some(path),
        lower_bound: Some(Decimal::whole(search.bound)),
        statistics: search.past_statistics,
        ..Report::default()
    })
}

fn move_numbers(moves: &[Direction]) -> Vec<Move> {
    moves.iter().map(|&direction| direction as Move).collect()
}

struct AnytimeSearch<'a> {
    puzzle: &'a Puzzle,
    max_expansions: u64,
    wanted: Wanted,
    host: &'a mut dyn Host,
    /// The proven lower bound on a path's length.
    bound: u32,
    best: Option<Vec<Move>>,
    improver: Improver<'a>,
    outlook: ProofOutlook,
    /// The counts of the prover's runs that have ended.
    past_statistics: Statistics,
}

impl AnytimeSearch<'_> {
    /// Runs until the caller's question is answered. `h` is the start's estimate.
    fn run(&mut self, h: u32) -> Result<(), Stop> {
        let mut patterns = if self.wanted == Wanted::Path { None } else { self.ready_patterns() };
        if self.puzzle.start.shape == fifteen::SHAPE && patterns.is_none() {
            let effort = match self.wanted {
                Wanted::Distance | Wanted::DistanceEquals(_) => TRIAL_EXPANSIONS_FOR_DISTANCE,
                Wanted::Path if h <= MAX_NEAR_H => TRIAL_EXPANSIONS_FOR_PATH,
                Wanted::Path => TRIAL_EXPANSIONS_FOR_FAR_PATH,
            };
            self.prove(None, effort)?;
            if !self.is_settled() {
                patterns = self.host.tables().wait_for(&pattern::SOURCE, Wait::Limited)?;
            }
        }
        while !self.is_settled() {
            self.prove(patterns.as_ref().map(Patterns::of), u64::MAX)?;
            patterns = self.ready_patterns();
        }
        Ok(())
    }

    /// Runs the prover until the question is answered, or for `effort` expansions. With unlimited
    /// `effort`, a prover that lacks the pattern databases also returns when they arrive.
    fn prove(&mut self, patterns: Option<&Patterns>, effort: u64) -> Result<(), Stop> {
        let left = self.max_expansions - self.past_statistics.expanded;
        let (outcome, snapshot) = self.run_prover(patterns, left.min(effort), effort == u64::MAX);
        self.past_statistics = self.past_statistics + snapshot.statistics;
        self.bound = snapshot.f.to_f64() as u32;
        match outcome {
            Ok(path) => self.best = path,
            Err(EarlyEnd::Abandoned) => {}
            Err(EarlyEnd::Stopped(Stop::Limit(Limit::Expansions))) if effort < left => {}
            Err(EarlyEnd::Stopped(stop)) => return Err(stop),
        }
        // Tells the host that the prover's memory is free again.
        if !self.is_settled() {
            self.report(&Snapshot { f: snapshot.f, ..Snapshot::default() })?;
        }
        Ok(())
    }

    /// Runs IDA* from the current bound, with the pattern databases if they are given.
    fn run_prover(
        &mut self,
        patterns: Option<&Patterns>,
        max_expansions: u64,
        yields_to_patterns: bool,
    ) -> (PassOutcome, Snapshot) {
        if patterns.is_some() {
            // The improver starts in debt, so it runs only in the few proofs that take long.
            self.outlook = ProofOutlook::Quick;
            self.improver.budget = -100;
        }
        let (puzzle, bound) = (self.puzzle, self.bound);
        let mut checkpoint = |snapshot: &Snapshot| {
            self.checkpoint(snapshot)?;
            let should_abandon = self.is_settled()
                || (yields_to_patterns && patterns.is_none() && self.ready_patterns().is_some());
            if should_abandon { Err(EarlyEnd::Abandoned) } else { Ok(()) }
        };
        let counter = ExpansionCounter::new(Snapshot::default(), max_expansions, &mut checkpoint);
        let Some(patterns) = patterns else { return ida_star::search(puzzle, bound, counter) };
        let (lookup, mut next_path) = (Lookup::new(patterns, &puzzle.goal), None);
        let result =
            pattern::ida_star::search(&lookup, &puzzle.start, bound, &mut next_path, counter);
        self.best = [self.best.take(), next_path].into_iter().flatten().min_by_key(Vec::len);
        result
    }

    /// Whether the caller's question has been answered.
    fn is_settled(&self) -> bool {
        matches!(self.wanted, Wanted::DistanceEquals(distance) if self.bound > distance)
            || self.best.as_ref().is_some_and(|path| path.len() as u32 == self.bound)
    }

    /// The pattern databases, if this is a 15-puzzle and they are in memory.
    fn ready_patterns(&mut self) -> Option<Table> {
        (self.puzzle.start.shape == fifteen::SHAPE)
            .then(|| self.host.tables().get(&pattern::SOURCE))?
    }

    /// The prover's checkpoint, at which the improver runs.
    fn checkpoint(&mut self, snapshot: &Snapshot) -> Result<(), Stop> {
        self.bound = snapshot.f.to_f64() as u32;
        let progress = self.report(snapshot)?;
        let is_hopeless = self.outlook == ProofOutlook::Uncertain
            && snapshot.statistics.expanded >= HOPELESS_AFTER
            && self
                .best
                .as_ref()
                .is_some_and(|path| path.len() >= self.bound as usize + HOPELESS_GAP);
        let outlook = if is_hopeless { ProofOutlook::Hopeless } else { self.outlook };
        self.improver.budget += outlook.improver_share();
        let host = &mut *self.host;
        let found = self.improver.attempt(&mut |bytes| {
            let snapshot = Snapshot { bytes: snapshot.bytes + bytes, ..progress.snapshot };
            host.checkpoint(&Progress { snapshot, ..progress })
        });
        match found {
            Ok(Some(path)) => {
                let best = self.best.insert(move_numbers(path));
                self.host
                    .events()
                    .better_path(best, PuzzleDomain::new(self.puzzle.clone()).path(best))?;
            }
            // The prover needs little memory, and goes on alone.
            Err(Stop::Limit(Limit::Memory)) => self.improver.disable(),
            Ok(None) => {}
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    fn report(&mut self, snapshot: &Snapshot) -> Result<Progress, Stop> {
        let snapshot =
            Snapshot { statistics: self.past_statistics + snapshot.statistics, ..*snapshot };
        let progress =
            Progress { snapshot, has_f: true, lower_bound: Some(Decimal::whole(self.bound)) };
        self.host.checkpoint(&progress).map(|()| progress)
    }
}
