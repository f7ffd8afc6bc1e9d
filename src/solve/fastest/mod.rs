//! A puzzle's shortest path by the quickest means, or the best one found within the limits.
//!
//! A prover (A*, then IDA*) raises the lower bound. At its checkpoints an improver looks for shorter
//! paths, and the search is over when the two meet. They share the time by counting work, not
//! seconds, so that a board gets the same paths in the same order at any load.

mod improver;

use super::bound::Bound;
use super::host::{Host, Patience, Progress};
use super::task::Task;
use super::{Abandoned, Report};
use crate::puzzle::board::Direction;
use crate::puzzle::distances::{self, Distances};
use crate::puzzle::heuristic::Heuristic;
use crate::puzzle::packed::{self, PackedPuzzle};
use crate::puzzle::pattern::{self, Lookup, Patterns};
use crate::puzzle::wide::WidePuzzle;
use crate::puzzle::{Puzzle, fifteen, reduction};
use crate::search::best_first::{self, Rules};
use crate::search::decimal::Decimal;
use crate::search::ida_star::{self, Passes};
use crate::search::observer::{Ending, Limit, Silent, Snapshot, Statistics, Stop};
use crate::search::priority::{Formula, Priority, Score};
use crate::search::problem::{Move, Problem};
use crate::search::tables::{BucketTables, HeapTables};
use improver::Improver;

/// A 15-puzzle that A* solves within this many expansions does not wait for tables.
const EASY: u64 = 100_000;
/// After this many, A* gives its memory back and IDA* goes on.
const THOROUGH: u64 = 1_000_000;

#[derive(Clone, Copy)]
enum Stage {
    AStar(u64),
    AwaitPatterns,
    IdaStar,
}

#[derive(Clone, Copy)]
pub struct Question {
    pub max_expansions: Option<u64>,
    /// A length that no path is below. The search also ends once it shows that none has it.
    pub target: Option<u32>,
}

/// Whether `solve` takes only microseconds, and calls nothing on its host.
pub fn is_instant(task: &Task) -> bool {
    matches!(task, Task::Puzzle(puzzle) if Distances::are_ready(&puzzle.goal))
}

/// For a board that can reach its goal.
pub fn solve(
    puzzle: &Puzzle,
    question: Question,
    host: &mut dyn Host,
) -> Result<Report, Abandoned> {
    let cells = puzzle.start.shape.cells();
    if cells <= distances::MOST_CELLS {
        let path = numbers(&Distances::to(&puzzle.goal).path(&puzzle.start, puzzle.move_order));
        let lower_bound = Some(Decimal::whole(path.len() as u32));
        return Ok(Report { path: Some(path), lower_bound, ..Report::default() });
    }

    let puzzle = &puzzle.with_heuristic(Heuristic::LinearConflict);
    let mut bound = Bound::of_puzzle(puzzle, Formula::A_STAR);
    let is_hopeless = cells > 64 && bound.moves() as usize > 2 * cells;
    bound.after(Score::of(question.target.unwrap_or(0)));
    let stages: &[Stage] = match puzzle.start.shape {
        fifteen::SHAPE => &[Stage::AStar(EASY), Stage::AwaitPatterns, Stage::AStar(THOROUGH)],
        // A large board that is well scrambled would only fill memory.
        _ if is_hopeless => &[Stage::AStar(EASY / 10)],
        _ => &[Stage::AStar(THOROUGH)],
    };
    let mut race = Race {
        puzzle,
        question,
        host,
        bound,
        best: None,
        improver: Improver::new(puzzle, is_hopeless),
        improver_wage: if is_hopeless { 64 } else { 12 },
        past: Statistics::default(),
        has_patterns: false,
        is_stage_unneeded: false,
    };
    let limit = match race.run(stages) {
        Err(Stop::Abandoned) => return Err(Abandoned),
        Err(Stop::Limit(limit)) => Some(limit),
        Ok(()) => None,
    };
    let path = race.best.unwrap_or_else(|| numbers(&reduction::solve(&puzzle.start, &puzzle.goal)));
    Ok(Report {
        limit: limit.filter(|_| path.len() as u32 > race.bound.moves()),
        path: Some(path),
        lower_bound: Some(Decimal::whole(race.bound.moves())),
        statistics: race.past,
        ..Report::default()
    })
}

fn numbers(moves: &[Direction]) -> Vec<Move> {
    moves.iter().map(|&direction| direction as Move).collect()
}

struct Race<'a> {
    puzzle: &'a Puzzle,
    question: Question,
    host: &'a mut dyn Host,
    bound: Bound,
    best: Option<Vec<Move>>,
    improver: Improver<'a>,
    /// What the improver earns at each of the prover's checkpoints.
    improver_wage: i64,
    /// Of the stages that have ended.
    past: Statistics,
    has_patterns: bool,
    /// The race, not the host, stopped the prover.
    is_stage_unneeded: bool,
}

impl Race<'_> {
    /// Returns when the question is settled.
    fn run(&mut self, stages: &[Stage]) -> Result<(), Stop> {
        for &stage in stages.iter().chain(std::iter::repeat(&Stage::IdaStar)) {
            let left =
                self.question.max_expansions.map_or(u64::MAX, |most| most - self.past.expanded);
            let (ending, snapshot) = match (self.ready_patterns(), stage) {
                (Some(patterns), _) => self.prove_with(&patterns, left),
                (None, Stage::AStar(most)) => self.prove(Some(most), left),
                (None, Stage::IdaStar) => self.prove(None, left),
                (None, Stage::AwaitPatterns) => {
                    self.host.await_patterns(Patience::Limited)?;
                    continue;
                }
            };
            self.past = self.past + snapshot.statistics;
            self.bound.after(snapshot.f);
            let has_successor = matches!(stage, Stage::AStar(_)) && !self.has_patterns;
            match ending {
                Ok(path) => self.best = path,
                Err(Stop::Abandoned) if std::mem::take(&mut self.is_stage_unneeded) => {}
                Err(Stop::Limit(Limit::Memory)) if has_successor => {}
                Err(Stop::Limit(Limit::Expansions)) if snapshot.statistics.expanded < left => {}
                Err(stop) => return Err(stop),
            }
            if self.is_settled() {
                break;
            }
            // The stage's memory is free again.
            self.report(&Snapshot { f: snapshot.f, ..Snapshot::default() })?;
        }
        Ok(())
    }

    fn is_settled(&self) -> bool {
        let bound = self.bound.moves();
        self.question.target.is_some_and(|target| bound > target)
            || self.best.as_ref().is_some_and(|path| path.len() as u32 == bound)
    }

    fn ready_patterns(&mut self) -> Option<std::sync::Arc<Patterns>> {
        (self.puzzle.start.shape == fifteen::SHAPE).then(|| self.host.ready_patterns())?
    }

    fn prove_with(&mut self, patterns: &Patterns, most: u64) -> (Ending, Snapshot) {
        // Nearly every proof takes milliseconds, so the improver is only a reserve for the rest.
        (self.has_patterns, self.improver_wage, self.improver.credit) = (true, 1, -100);
        let (puzzle, least) = (self.puzzle, self.bound.moves());
        let lookup = Lookup::new(patterns, &puzzle.goal);
        pattern::shortest::search(&lookup, &puzzle.start, least, most, &mut |it| {
            self.checkpoint(it)
        })
    }

    /// By A* for up to `a_star` expansions, or else by IDA*.
    fn prove(&mut self, a_star: Option<u64>, left: u64) -> (Ending, Snapshot) {
        let (puzzle, most) = (self.puzzle, a_star.unwrap_or(u64::MAX).min(left));
        match puzzle.start.shape.cells() {
            cells if cells <= packed::MOST_CELLS && a_star.is_some() => {
                let problem = PackedPuzzle::new(puzzle);
                let (tables, observer) =
                    (BucketTables::new(&problem), |it: &Snapshot| self.checkpoint(it));
                best_first::search(
                    &problem,
                    &mut { tables },
                    Rules::STANDARD,
                    most,
                    &mut Silent(observer),
                )
            }
            ..=256 => self.prove_on(&WidePuzzle::<u8>::new(puzzle), a_star.is_some(), most),
            _ => self.prove_on(&WidePuzzle::<u16>::new(puzzle), a_star.is_some(), most),
        }
    }

    fn prove_on(&mut self, problem: &impl Problem, a_star: bool, most: u64) -> (Ending, Snapshot) {
        let least_bound = Score::of(self.bound.moves());
        let observer = &mut Silent(|snapshot: &Snapshot| self.checkpoint(snapshot));
        if a_star {
            let tables = &mut HeapTables::new(problem, Priority::PLAIN_A_STAR);
            return best_first::search(problem, tables, Rules::STANDARD, most, observer);
        }
        let passes =
            Passes { formula: Formula::A_STAR, least_bound, max_expansions: most, shortcut: None };
        ida_star::search(problem, &passes, observer)
    }

    /// The prover's checkpoint, and the improver's turn.
    fn checkpoint(&mut self, snapshot: &Snapshot) -> Result<(), Stop> {
        self.bound.after(snapshot.f);
        let progress = self.report(snapshot)?;
        self.improver.credit += self.improver_wage;
        let (host, to_beat) = (&mut *self.host, self.best.as_ref().map_or(usize::MAX, Vec::len));
        let found = self.improver.take_turn(to_beat, &mut |bytes| {
            let snapshot = Snapshot { bytes: snapshot.bytes + bytes, ..progress.snapshot };
            host.checkpoint(&Progress { snapshot, ..progress })
        });
        match found {
            Ok(Some(path)) => {
                self.host.better_path(self.puzzle, self.best.insert(numbers(&path)))?
            }
            // With no tables to give up, the prover goes on alone.
            Err(Stop::Limit(Limit::Memory)) if snapshot.open_size == 0 => self.improver.retire(),
            other => drop(other?),
        }
        self.is_stage_unneeded =
            self.is_settled() || (!self.has_patterns && self.ready_patterns().is_some());
        if self.is_stage_unneeded { Err(Stop::Abandoned) } else { Ok(()) }
    }

    fn report(&mut self, snapshot: &Snapshot) -> Result<Progress, Stop> {
        let snapshot = Snapshot { statistics: self.past + snapshot.statistics, ..*snapshot };
        let lower_bound = Some(Decimal::whole(self.bound.moves()));
        let progress = Progress { snapshot, has_f: true, lower_bound };
        self.host.checkpoint(&progress).map(|()| progress)
    }
}
