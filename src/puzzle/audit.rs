//! Chooses the boards on which a heuristic is audited: all of them on a small puzzle, and a seeded
//! sample on a large one.

use std::collections::HashSet;

use super::board::{Board, Direction};
use super::distances::{self, DistanceTable};
use super::heuristic::Heuristic;
use super::packed::PackedPuzzle;
use super::pattern::{self, PatternPuzzle, Patterns};
use super::walk::RandomWalk;
use super::wide::{PuzzleDomain, widen};
use super::{Puzzle, estimates, oracle};
use crate::search::decimal::Decimal;
use crate::search::observer::Countdown;
use crate::search::problem::Problem;
use crate::solve::domain::Auditor;
use crate::solve::host::{Host, with_extra_bytes};
use crate::solve::job::SolveError;

/// A large board is sampled by this many scrambles, of up to this many moves.
const SAMPLES: usize = 1000;
const MAX_SCRAMBLE: usize = 20;

/// Returns whether every board was checked.
pub(crate) fn run(
    puzzle: &Puzzle,
    auditor: &mut impl Auditor,
    host: &mut dyn Host,
) -> Result<bool, SolveError> {
    let goal = &puzzle.goal;
    if goal.shape.cells() <= distances::MAX_CELLS {
        match &puzzle.estimates {
            Some(estimates) => {
                check_all(&estimates::decimal_problem(puzzle, estimates), goal, auditor, host)?
            }
            None => check_all(&PackedPuzzle::new(puzzle), goal, auditor, host)?,
        }
        return Ok(true);
    }

    let puzzle = Puzzle { move_order: Direction::ALL, ..puzzle.clone() };
    if puzzle.heuristic == Heuristic::PatternDatabase {
        let table = pattern::require(host)?;
        let problem = PatternPuzzle::new(&puzzle, Patterns::of(&table));
        check_sample(&problem, goal, |board| problem.position(board), auditor, host)?;
    } else {
        check_sample(&PuzzleDomain::new(puzzle), goal, widen, auditor, host)?;
    }
    Ok(false)
}

fn check_all(
    problem: &impl Problem<State = u64>,
    goal: &Board,
    auditor: &mut impl Auditor,
    host: &mut dyn Host,
) -> Result<(), SolveError> {
    let host: &mut dyn Host = &mut with_extra_bytes(host, distances::LAYERS_BYTES);
    let mut countdown = Countdown::new(&0_u64);
    host.poll()?;
    for (distance, layer) in (0..).zip(DistanceTable::to(goal).layers(goal)) {
        for state in layer {
            if countdown.is_due() {
                host.poll()?;
            }
            auditor.check(problem, state, Some(Decimal::whole(distance)));
        }
    }
    Ok(())
}

fn check_sample<P: Problem>(
    problem: &P,
    goal: &Board,
    state_of: impl Fn(&Board) -> P::State,
    auditor: &mut impl Auditor,
    host: &mut dyn Host,
) -> Result<(), SolveError> {
    let mut random = fastrand::Rng::with_seed(0);
    // Each board is held twice, in `seen` and in `sample`.
    let host: &mut dyn Host =
        &mut with_extra_bytes(host, SAMPLES * 2 * (64 + size_of_val(&goal.tiles[..])));
    let (mut seen, mut sample) = (HashSet::new(), Vec::new());
    for number in 0..SAMPLES {
        let mut walk = RandomWalk::new(goal, 0.0);
        walk.advance(number % (MAX_SCRAMBLE + 1), &mut random);
        if seen.insert(walk.board.clone()) {
            sample.push((oracle::distance(&walk.board, goal, host)?, walk.board));
        }
    }
    sample.sort_by_key(|&(distance, _)| distance);
    for (distance, board) in sample {
        host.poll()?;
        auditor.check(problem, state_of(&board), Some(Decimal::whole(distance)));
    }
    Ok(())
}
