//! The puzzle's [`Domain`]: chooses the representation of a board, and the solver, for each job.

use super::distances::DistanceTable;
use super::heuristic::Heuristic;
use super::oracle::Oracle;
use super::packed::{self, PackedPuzzle, Word};
use super::pattern::{self, PatternPuzzle, Patterns};
use super::subtree::BatchCounter;
use super::wide::{PuzzleDomain, WidePuzzle, widen};
use super::{Puzzle, audit, estimates, fastest};
use crate::search::decimal::Decimal;
use crate::search::observer::Stop;
use crate::solve::bound::LowerBound;
use crate::solve::domain::{Auditor, Convention, Distances, Domain, Visitor};
use crate::solve::host::Host;
use crate::solve::job::{Report, SolveError};
use crate::solve::query::{Query, Reusable};
use crate::solve::strategy::Measures;
use crate::text::message;

impl Domain for PuzzleDomain {
    const HAS_UNIT_COSTS: bool = true;
    const IS_SMALL: bool = false;

    fn goal_states(&self) -> Vec<Self::State> {
        vec![widen(&self.puzzle.goal)]
    }

    fn distances<'a>(
        &'a self,
        _host: &mut dyn Host,
    ) -> Result<impl Distances<Box<[u16]>> + use<'a>, Stop> {
        Ok(Oracle(self))
    }

    fn audit(&self, auditor: &mut impl Auditor, host: &mut dyn Host) -> Result<bool, SolveError> {
        audit::run(&self.puzzle, auditor, host)
    }

    fn visit<V: Visitor<Self::State>>(
        &self,
        measures: Measures,
        host: &mut dyn Host,
        visitor: V,
    ) -> Result<V::Output, SolveError> {
        let puzzle = match measures.uses_estimates {
            true => self.puzzle.clone(),
            false => self.puzzle.with_heuristic(Heuristic::Zero),
        };
        let convert = |state: &Self::State| packed::pack(&self.board(state));
        if let Some(estimates) = &puzzle.estimates {
            return Ok(match estimates.are_small_and_whole {
                true => visitor.visit_packed(
                    &estimates::integer_problem(&puzzle, estimates),
                    &convert,
                    &|| None,
                    host,
                ),
                false => {
                    visitor.visit(&estimates::decimal_problem(&puzzle, estimates), &convert, host)
                }
            });
        }
        Ok(match puzzle.start.shape.cells() {
            _ if puzzle.heuristic == Heuristic::PatternDatabase => {
                let table = pattern::require(host)?;
                let problem = PatternPuzzle::new(&puzzle, Patterns::of(&table));
                visitor.visit(&problem, &|state| problem.position(&self.board(state)), host)
            }
            cells if cells <= u64::MAX_CELLS => self.visit_packed::<u64, V>(&puzzle, host, visitor),
            cells if cells <= u128::MAX_CELLS => {
                self.visit_packed::<u128, V>(&puzzle, host, visitor)
            }
            ..=256 => visitor.visit(
                &WidePuzzle::<u8>::new(puzzle),
                &|state| widen(&self.board(state)),
                host,
            ),
            _ => visitor.visit(&Self::new(puzzle), &Self::State::clone, host),
        })
    }

    fn is_trivially_unsolvable(&self) -> bool {
        !self.puzzle.start.can_reach(&self.puzzle.goal)
    }

    fn bound(&self) -> LowerBound {
        let Puzzle { start, goal, heuristic, count_blank, .. } = &self.puzzle;
        let (moves, is_consistent) = match &self.puzzle.estimates {
            // The caller's h proves no bound, but a puzzle that has one is small enough for the
            // table of distances.
            Some(estimates) if start.can_reach(goal) => {
                (DistanceTable::to(goal).of(packed::pack(start)), estimates.is_consistent(goal))
            }
            _ => (
                self.puzzle.estimate(Heuristic::LinearConflict),
                heuristic.is_consistent(*count_blank),
            ),
        };
        // All paths between two boards have lengths of one parity.
        LowerBound { cost: Decimal::whole(moves), step: Decimal::whole(2), is_consistent }
    }

    fn fastest(&self, max_expansions: u64, host: &mut dyn Host) -> Option<Result<Report, Stop>> {
        Some(fastest::solve(&self.puzzle, max_expansions, fastest::Wanted::Path, host))
    }

    fn is_instant(&self) -> bool {
        DistanceTable::is_ready(&self.puzzle.goal)
    }

    fn with_miscounted_heuristic(&self) -> Option<Self> {
        let is_possible = self.puzzle.heuristic.can_count_blank() && !self.puzzle.count_blank;
        is_possible.then(|| Self::new(Puzzle { count_blank: true, ..self.puzzle.clone() }))
    }

    /// The pattern databases are left out, since they may have to be built first.
    fn other_conventions(&self) -> Vec<Convention<Self>> {
        let Puzzle { heuristic, count_blank, goal, .. } = &self.puzzle;
        let heuristics = [
            (Heuristic::Manhattan, message!("h-manhattan")),
            (Heuristic::Misplaced, message!("h-misplaced")),
            (Heuristic::LinearConflict, message!("h-linear-conflict")),
            (Heuristic::Sequence, message!("h-sequence")),
            (Heuristic::IndexDistance, message!("h-index-distance")),
        ];
        let others = heuristics
            .into_iter()
            .filter(|(other, _)| (other != heuristic || *count_blank) && other.suits(goal));
        Vec::from_iter(others.map(|(other, name)| {
            let name = if other == *heuristic { message!("h-without-blank", name) } else { name };
            Convention::heuristic(name, Self::new(self.puzzle.with_heuristic(other)))
        }))
    }
}

impl PuzzleDomain {
    fn visit_packed<W: Word, V: Visitor<Box<[u16]>>>(
        &self,
        puzzle: &Puzzle,
        host: &mut dyn Host,
        visitor: V,
    ) -> V::Output {
        let problem = PackedPuzzle::<W>::new(puzzle);
        let counter = || BatchCounter::new(puzzle, &problem).map(|counter| Box::new(counter) as _);
        visitor.visit_packed(&problem, &|state| packed::pack(&self.board(state)), &counter, host)
    }
}

impl Reusable for PuzzleDomain {
    fn set_query(&mut self, query: &Query<Self::State>, _: &mut dyn Host) -> Result<(), Stop> {
        let (start, goal) = (self.board(&query.start), self.board(&query.goals[0]));
        *self = Self::new(Puzzle { start, goal, ..self.puzzle.clone() });
        Ok(())
    }
}
