//! A puzzle's shortest path by the quickest means, or the best one found within the limits.
//!
//! A prover (IDA*) raises the lower bound. At its checkpoints an improver looks for shorter
//! paths, and the search is over when the two meet. They share the time by counting work, not
//! seconds, so that a board gets the same paths in the same order at any load. The exception is a
//! 15-puzzle whose deadline cannot wait for the tables: they take over whenever they arrive.

mod improver;

use super::board::Direction;
use super::distances::{self, Distances};
use super::heuristic::Heuristic;
use super::pattern::{self, Lookup, Patterns};
use super::wide::PuzzleDomain;
use super::{Puzzle, deepening, fifteen, reduction};
use crate::search::decimal::Decimal;
use crate::search::observer::{Limit, SearchOutcome, Snapshot, Statistics, Stop};
use crate::search::passes::Meter;
use crate::search::problem::Move;
use crate::solve::host::{Host, Progress};
use crate::solve::job::Report;
use crate::solve::notation::Notation;
use crate::solve::shared_table::{Table, Wait};
use improver::Improver;

/// A 15-puzzle that is solved within this many expansions does not wait for tables.
const EASY: u64 = 500_000;
/// The same where a path is wanted. These come first even when the tables are in memory, so they are
/// fewer, and fewer still for a board whose h is above [`NEAR`].
const EASY_PATH: u64 = 50_000;
const EASY_PATH_IF_FAR: u64 = 200;
const NEAR: u32 = 26;

/// What the improver's budget gains at each of the prover's checkpoints: about twice the prover's
/// time or, where a proof is hopeless, thirty times.
const SHARE: i64 = 10;
const SHARE_IF_HOPELESS: i64 = 200;
/// Each pass raises the bound by 2 and takes several times as long as the last. So a proof is
/// hopeless if the best path is still this far above the bound after this many expansions.
const HOPELESS_GAP: usize = 10;
const HOPELESS_AFTER: u64 = 500_000;

/// What is wanted of a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// The same one whether or not the tables are in memory.
    Path,
    /// With a length that no path is below, the search also ends once it shows that none has it.
    Length(Option<u32>),
}

/// For a board that can reach its goal.
pub fn solve(
    puzzle: &Puzzle,
    max_expansions: u64,
    wanted: Wanted,
    host: &mut dyn Host,
) -> Result<Report, Stop> {
    let cells = puzzle.start.shape.cells();
    if cells <= distances::MAX_CELLS {
        let path = numbers(&Distances::to(&puzzle.goal).path(&puzzle.start, puzzle.move_order));
        let lower_bound = Some(Decimal::whole(path.len() as u32));
        return Ok(Report { path: Some(path), lower_bound, ..Report::default() });
    }

    let puzzle = &puzzle.with_heuristic(Heuristic::LinearConflict);
    let h = puzzle.estimate(Heuristic::LinearConflict);
    // So far from the goal a proof is out of the question, and the improver gets most of the time.
    let is_scrambled = cells > 64 && h as usize > 2 * cells;
    let target = if let Wanted::Length(target) = wanted { target } else { None };
    let mut search = Anytime {
        puzzle,
        max_expansions,
        target,
        host,
        // All paths between two boards have lengths of one parity.
        bound: h + target.unwrap_or(0).saturating_sub(h).next_multiple_of(2),
        best: None,
        improver: Improver::new(puzzle),
        improver_share: if is_scrambled { SHARE_IF_HOPELESS } else { SHARE },
        past: Statistics::default(),
    };
    let limit = match search.run(wanted, h) {
        Ok(()) => None,
        Err(Stop::Limit(limit)) => Some(limit),
        Err(stop) => return Err(stop),
    };
    let path =
        search.best.unwrap_or_else(|| numbers(&reduction::solve(&puzzle.start, &puzzle.goal)));
    Ok(Report {
        limit: limit.filter(|_| path.len() as u32 > search.bound),
        path: Some(path),
        lower_bound: Some(Decimal::whole(search.bound)),
        statistics: search.past,
        ..Report::default()
    })
}

fn numbers(moves: &[Direction]) -> Vec<Move> {
    moves.iter().map(|&direction| direction as Move).collect()
}

struct Anytime<'a> {
    puzzle: &'a Puzzle,
    max_expansions: u64,
    target: Option<u32>,
    host: &'a mut dyn Host,
    /// No path is shorter.
    bound: u32,
    best: Option<Vec<Move>>,
    improver: Improver<'a>,
    /// Until a proof turns out hopeless.
    improver_share: i64,
    /// Of the provers that have ended.
    past: Statistics,
}

impl Anytime<'_> {
    /// Returns when the question is settled.
    fn run(&mut self, wanted: Wanted, h: u32) -> Result<(), Stop> {
        let mut patterns = if wanted == Wanted::Path { None } else { self.ready_patterns() };
        if self.puzzle.start.shape == fifteen::SHAPE && patterns.is_none() {
            let effort = match wanted {
                Wanted::Length(_) => EASY,
                Wanted::Path if h <= NEAR => EASY_PATH,
                Wanted::Path => EASY_PATH_IF_FAR,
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

    /// Also returns after `effort` expansions or, if that is unlimited, when tables that it lacks have arrived.
    fn prove(&mut self, patterns: Option<&Patterns>, effort: u64) -> Result<(), Stop> {
        let left = self.max_expansions - self.past.expanded;
        let (ending, snapshot) = self.search(patterns, left.min(effort), effort == u64::MAX);
        self.past = self.past + snapshot.statistics;
        self.bound = snapshot.f.to_f64() as u32;
        match ending {
            Ok(path) => self.best = path,
            Err(Stop::Superseded) => {}
            Err(Stop::Limit(Limit::Expansions)) if effort < left => {}
            Err(stop) => return Err(stop),
        }
        // Its memory is free again.
        if !self.is_settled() {
            self.report(&Snapshot { f: snapshot.f, ..Snapshot::default() })?;
        }
        Ok(())
    }

    fn search(
        &mut self,
        patterns: Option<&Patterns>,
        max_expansions: u64,
        wants_tables: bool,
    ) -> (SearchOutcome, Snapshot) {
        if patterns.is_some() {
            // Nearly every proof takes milliseconds, so the improver is only a reserve for the rest.
            (self.improver_share, self.improver.budget) = (1, -100);
        }
        let (puzzle, bound) = (self.puzzle, self.bound);
        let mut checkpoint = |snapshot: &Snapshot| {
            self.checkpoint(snapshot)?;
            let is_superseded = self.is_settled()
                || (wants_tables && patterns.is_none() && self.ready_patterns().is_some());
            if is_superseded { Err(Stop::Superseded) } else { Ok(()) }
        };
        let meter = Meter::new(Snapshot::default(), max_expansions, &mut checkpoint);
        let Some(patterns) = patterns else { return deepening::search(puzzle, bound, meter) };
        let (lookup, mut next_path) = (Lookup::new(patterns, &puzzle.goal), None);
        let end = pattern::shortest::search(&lookup, &puzzle.start, bound, &mut next_path, meter);
        self.best = [self.best.take(), next_path].into_iter().flatten().min_by_key(Vec::len);
        end
    }

    fn is_settled(&self) -> bool {
        self.target.is_some_and(|target| self.bound > target)
            || self.best.as_ref().is_some_and(|path| path.len() as u32 == self.bound)
    }

    fn ready_patterns(&mut self) -> Option<Table> {
        (self.puzzle.start.shape == fifteen::SHAPE)
            .then(|| self.host.tables().get(&pattern::SOURCE))?
    }

    /// The prover's checkpoint, at which the improver runs.
    fn checkpoint(&mut self, snapshot: &Snapshot) -> Result<(), Stop> {
        self.bound = snapshot.f.to_f64() as u32;
        let progress = self.report(snapshot)?;
        let is_hopeless = self.improver_share == SHARE
            && snapshot.statistics.expanded >= HOPELESS_AFTER
            && self
                .best
                .as_ref()
                .is_some_and(|path| path.len() >= self.bound as usize + HOPELESS_GAP);
        self.improver.budget += if is_hopeless { SHARE_IF_HOPELESS } else { self.improver_share };
        let host = &mut *self.host;
        let found = self.improver.attempt(&mut |bytes| {
            let snapshot = Snapshot { bytes: snapshot.bytes + bytes, ..progress.snapshot };
            host.checkpoint(&Progress { snapshot, ..progress })
        });
        match found {
            Ok(Some(path)) => {
                let best = self.best.insert(numbers(path));
                self.host
                    .events()
                    .better_path(best, PuzzleDomain::new(self.puzzle.clone()).path(best))?;
            }
            // The prover needs little, and goes on alone.
            Err(Stop::Limit(Limit::Memory)) => self.improver.disable(),
            other => drop(other?),
        }
        Ok(())
    }

    fn report(&mut self, snapshot: &Snapshot) -> Result<Progress, Stop> {
        let snapshot = Snapshot { statistics: self.past + snapshot.statistics, ..*snapshot };
        let progress =
            Progress { snapshot, has_f: true, lower_bound: Some(Decimal::whole(self.bound)) };
        self.host.checkpoint(&progress).map(|()| progress)
    }
}
