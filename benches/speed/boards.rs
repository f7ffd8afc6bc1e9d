//! The boards to solve: published ones from a file, or seeded ones.

use std::path::Path;

use startrace::puzzle::board::{Board, Direction, Shape};
use startrace::puzzle::goal::NamedGoal;
use startrace::puzzle::parse;

use crate::support::Fallible;

/// The goal of every benchmark but the one on large boards.
pub const GOAL: NamedGoal = NamedGoal::BlankFirst;

/// One of the 15-puzzles that are 80 moves from [`GOAL`].
pub const HARDEST: &str = "15 14 8 12/10 11 9 13/2 6 5 1/3 7 4 0";

#[derive(Clone)]
pub struct Case {
    pub board: Board,
    /// The published length of a path for this board.
    pub length: Option<usize>,
}

/// Reads a file whose lines have a number, the tiles and the published length, with tabs between.
pub fn read(path: &Path) -> Fallible<Vec<Case>> {
    let text = std::fs::read_to_string(path)?;
    let case = |line: &str| {
        let [_, tiles, length] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("{line:?} does not have three columns").into());
        };
        Ok(Case {
            board: parse::board(tiles, None).map_err(|error| error.0.english())?,
            length: Some(length.parse()?),
        })
    };
    text.lines().filter(|line| !line.starts_with('#')).map(case).collect()
}

/// Boards that are `steps` random moves from the goal, none of which undoes the last.
pub fn seeded(side: usize, count: usize, steps: usize) -> Vec<Case> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut case = || {
        let mut board = GOAL.board(Shape { width: side, height: side });
        let (mut taken, mut back) = (0, None);
        while taken < steps {
            let direction = Direction::from_number(random.u32(..4));
            if Some(direction) != back && board.slide(direction).is_some() {
                taken += 1;
                back = Some(direction.opposite());
            }
        }
        Case { board, length: None }
    };
    (0..count).map(|_| case()).collect()
}
