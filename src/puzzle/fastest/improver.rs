//! Ever shorter paths: first one by reduction, then by beams of doubling width.

use crate::puzzle::beam::{self, Checkpoint, Scorer};
use crate::puzzle::board::{Board, Direction};
use crate::puzzle::{Puzzle, reduction};
use crate::search::observer::Stop;

const FIRST_WIDTH: usize = 32;

/// The most cells in one layer of a beam, which bounds its memory.
const MAX_LAYER_CELLS: usize = 16 << 20;

/// The work between two checkpoints of a beam, in the units of [`Improver::budget`].
const BEAM_WORK: i64 = 16;

pub struct Improver<'a> {
    puzzle: &'a Puzzle,
    best: Vec<Direction>,
    /// Of the next beam. 0 before the first path.
    width: usize,
    /// The work that it may still do. It runs only while this is not negative.
    pub budget: i64,
}

impl<'a> Improver<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, best: Vec::new(), width: 0, budget: 0 }
    }

    pub fn disable(&mut self) {
        self.width = usize::MAX;
    }

    /// A path that is shorter than all before it, if the next attempt finds one.
    pub fn attempt(&mut self, checkpoint: Checkpoint<'_>) -> Result<Option<&[Direction]>, Stop> {
        let Puzzle { start, goal, .. } = self.puzzle;
        let cells = start.shape.cells();
        if self.budget < 0 || self.width > MAX_LAYER_CELLS / cells {
            return Ok(None);
        }
        if self.width == 0 {
            (self.best, self.width) = (reduction::solve(start, goal), FIRST_WIDTH);
            // A proof that takes less time than a scorer does to build should not wait for one.
            self.budget -= 100 + (cells * cells / 256) as i64;
            return Ok(Some(&self.best));
        }

        let found = solve(start, goal, self.width, self.best.len(), &mut |bytes| {
            self.budget -= BEAM_WORK;
            checkpoint(bytes)
        })?;
        self.width *= 2;
        let Some(path) = found else { return Ok(None) };
        self.best = path;
        Ok(Some(&self.best))
    }
}

/// A path of fewer than `to_beat` moves. Where the beam stalls, reduction solves one more line, and
/// a new beam goes on from there.
fn solve(
    start: &Board,
    goal: &Board,
    width: usize,
    to_beat: usize,
    checkpoint: Checkpoint<'_>,
) -> Result<Option<Vec<Direction>>, Stop> {
    let scorer = Scorer::new(goal, checkpoint)?;
    let mut checkpoint = |bytes| checkpoint(bytes + Scorer::bytes(goal.shape));
    let (mut board, mut path, mut lines) = (start.clone(), Vec::new(), 0);
    while board != *goal {
        let left = to_beat.saturating_sub(path.len());
        let Some(moves) = beam::search(&scorer, &board, width, left, &mut checkpoint)? else {
            return Ok(None);
        };
        follow(&mut board, &mut path, moves);
        if board != *goal {
            let (moves, solved) = reduction::reduce(&board, goal, lines + 1);
            follow(&mut board, &mut path, moves);
            lines = solved;
        }
    }
    Ok((path.len() < to_beat).then_some(path))
}

/// Makes the moves, and adds them to `path`. One that undoes the last cancels it.
fn follow(board: &mut Board, path: &mut Vec<Direction>, moves: Vec<Direction>) {
    let mut blank = board.blank();
    for direction in moves {
        let target = board.shape.neighbour(blank, direction).expect("the move is legal");
        board.tiles.swap(blank, target);
        blank = target;
        if path.pop_if(|last| *last == direction.opposite()).is_none() {
            path.push(direction);
        }
    }
}
