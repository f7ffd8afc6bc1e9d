//! The boards to solve: from a file of published ones, or seeded. Their goal is "blank-first".

use std::path::Path;

use startrace::puzzle::board::{Board, Direction, Shape};
use startrace::puzzle::goal::NamedGoal;
use startrace::puzzle::parse;

use crate::support::Fallible;

pub const GOAL: NamedGoal = NamedGoal::BlankFirst;

#[derive(Clone)]
pub struct Case {
    pub board: Board,
    /// The published length of its shortest path.
    pub length: Option<usize>,
}

/// Lines of a number, the tiles and the shortest length, with tabs between.
pub fn read(path: &Path) -> Fallible<Vec<Case>> {
    let text = std::fs::read_to_string(path)?;
    let case = |line: &str| {
        let [_, tiles, length] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("{line:?} does not have three columns").into());
        };
        Ok(Case {
            board: parse::board(tiles, None).map_err(|it| it.0.english())?,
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
                (taken, back) = (taken + 1, Some(direction.opposite()));
            }
        }
        Case { board, length: None }
    };
    (0..count).map(|_| case()).collect()
}
