//! Finds ever shorter paths, with no proof that any is the shortest. The first path comes from
//! [`reduction`]. After that, beam searches of doubling width solve a segment of the best path
//! again, and replace it if they find a shorter one.

use crate::puzzle::beam::{self, Checkpoint, Scorer};
use crate::puzzle::board::{Board, Direction};
use crate::puzzle::{Puzzle, reduction};
use crate::search::observer::Stop;

const FIRST_WIDTH: usize = 32;

/// Where each beam starts and ends, in thirds of the best path. The segments are used in turn, two
/// for each width. A board is often much easier from one end than from the other, and a beam's
/// opening moves are its best. So each search of the whole path is followed by one from the other
/// end that keeps those opening moves.
const SEGMENTS: [[usize; 2]; 4] = [[0, 3], [3, 1], [3, 0], [0, 2]];

/// The most cells in one layer of a beam, which bounds its memory.
const MAX_LAYER_CELLS: usize = 16 << 20;

/// The work between two checkpoints of a beam, in the units of [`Improver::budget`].
const WORK_PER_BEAM_CHECKPOINT: i64 = 16;

pub(crate) struct Improver<'a> {
    puzzle: &'a Puzzle,
    best: Vec<Direction>,
    attempts_made: usize,
    is_disabled: bool,
    /// The work that the improver may still do. An attempt starts only if this is not negative.
    pub budget: i64,
}

impl<'a> Improver<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, best: Vec::new(), attempts_made: 0, is_disabled: false, budget: 0 }
    }

    pub(crate) fn disable(&mut self) {
        self.is_disabled = true;
    }

    /// Makes the next attempt, if the budget allows. Returns the new best path if it found one.
    pub(crate) fn attempt(
        &mut self,
        checkpoint: Checkpoint<'_>,
    ) -> Result<Option<&[Direction]>, Stop> {
        if self.budget < 0 || self.is_disabled {
            return Ok(None);
        }
        let Puzzle { start, goal, .. } = self.puzzle;
        let cells = start.shape.cells();
        self.attempts_made += 1;
        let Some(turn) = self.attempts_made.checked_sub(2) else {
            self.best = reduction::solve(start, goal);
            // Delays the first beam, so that a quick proof does not wait for a scorer to be built.
            self.budget -= 100 + (cells * cells / 256) as i64;
            return Ok(Some(&self.best));
        };
        let width = FIRST_WIDTH << (turn / 2);
        if width > MAX_LAYER_CELLS / cells {
            self.disable();
            return Ok(None);
        }

        let ends = SEGMENTS[turn % SEGMENTS.len()].map(|thirds| thirds * self.best.len() / 3);
        let [from, to] = ends.map(|end| {
            let mut board = start.clone();
            apply_moves(&mut board, &mut Vec::new(), &self.best[..end]);
            board
        });
        let found = solve_by_beam(&from, &to, width, ends[0].abs_diff(ends[1]), &mut |bytes| {
            self.budget -= WORK_PER_BEAM_CHECKPOINT;
            checkpoint(bytes)
        })?;
        let Some(moves) = found else { return Ok(None) };
        if ends[0] < ends[1] {
            self.best.splice(ends[0]..ends[1], moves);
        } else {
            self.best.splice(ends[1]..ends[0], moves.into_iter().rev().map(Direction::opposite));
        }
        // Cancels moves that undo each other where the new segment joins the rest.
        let joined = std::mem::take(&mut self.best);
        apply_moves(&mut start.clone(), &mut self.best, &joined);
        Ok(Some(&self.best))
    }
}

/// Looks for a path of fewer than `to_beat` moves. When the beam stalls, reduction solves one more
/// row or column, and a new beam continues from there.
fn solve_by_beam(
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
        apply_moves(&mut board, &mut path, &moves);
        if board != *goal {
            let (moves, solved) = reduction::reduce(&board, goal, lines + 1);
            apply_moves(&mut board, &mut path, &moves);
            lines = solved;
        }
    }
    Ok((path.len() < to_beat).then_some(path))
}

/// Makes the moves on `board` and appends them to `path`. A move that undoes the last cancels it.
fn apply_moves(board: &mut Board, path: &mut Vec<Direction>, moves: &[Direction]) {
    let mut blank = board.blank();
    for &direction in moves {
        let target = board.shape.neighbour(blank, direction).expect("the move is legal");
        board.tiles.swap(blank, target);
        blank = target;
        if path.pop_if(|last| *last == direction.opposite()).is_none() {
            path.push(direction);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::board::Shape;
    use crate::puzzle::heuristic::Heuristic;

    fn random_puzzle(random: &mut fastrand::Rng, shape: Shape) -> Puzzle {
        loop {
            let [start, goal] = [(); 2].map(|()| Board::random(shape, random));
            if start.can_reach(&goal) {
                return Puzzle::new(start, goal, Heuristic::Manhattan);
            }
        }
    }

    /// The best length after this many attempts. Checks that each path is legal, and shorter than
    /// the one before.
    fn improve(puzzle: &Puzzle, attempts: usize) -> usize {
        let (mut improver, mut length) = (Improver::new(puzzle), usize::MAX);
        improver.budget = i64::MAX;
        for _ in 0..attempts {
            let Some(path) = improver.attempt(&mut |_| Ok(())).unwrap() else { continue };
            let mut board = puzzle.start.clone();
            path.iter().for_each(|&direction| assert!(board.slide(direction).is_some()));
            assert_eq!(board, puzzle.goal);
            assert!(path.len() < length);
            assert!(path.windows(2).all(|pair| pair[0] != pair[1].opposite()));
            length = path.len();
        }
        length
    }

    #[test]
    fn paths_reach_the_goal_for_every_shape_and_goal() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut sides = vec![(2, 2), (2, 32), (32, 2), (3, 20), (17, 16)];
        sides.extend((0..60).map(|_| (random.usize(2..=7), random.usize(2..=7))));
        for (width, height) in sides {
            improve(&random_puzzle(&mut random, Shape { width, height }), 1 + SEGMENTS.len());
        }
    }

    #[test]
    fn narrow_beams_come_near_the_lower_bound() {
        let mut random = fastrand::Rng::with_seed(2);
        for (side, attempts, max_ratio) in [(7, 9, 1.6), (12, 5, 1.9), (32, 2, 2.7)] {
            let puzzle = random_puzzle(&mut random, Shape { width: side, height: side });
            let bound = puzzle.estimate(Heuristic::Manhattan);
            let ratio = improve(&puzzle, attempts) as f64 / f64::from(bound);
            assert!(ratio < max_ratio, "{ratio} on a side of {side}");
        }
    }
}
