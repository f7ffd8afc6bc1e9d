//! Sliding-tile puzzles: boards, their text, moves, heuristics, solvers and exercises.

mod audit;
mod beam;
pub mod board;
mod conflicts;

mod distances;
mod domain;

pub(crate) mod estimates;
pub(crate) mod exercise;
mod fastest;
pub(crate) mod fifteen;
pub mod goal;
pub mod heuristic;
mod ida_star;
pub(crate) mod layers;
mod moves;
mod notation;
mod oracle;
pub(crate) mod packed;
pub mod parse;
pub mod pattern;
mod reduction;
mod subtree;
mod walk;
mod wide;

pub use wide::{PuzzleDomain, widen};

use std::cmp::Ordering;
use std::sync::Arc;

use crate::search::problem::{CycleCheck, alphabetical_key};
use board::{Board, Direction, Tile};
use estimates::Estimates;
use heuristic::{Estimator, Heuristic};

/// IDA* only discards the move back to the parent. Longer cycles are rare, and its bound cuts them
/// off.
const CYCLE_CHECK: CycleCheck = CycleCheck::Parent;

/// A start and a goal of one shape, and how to search between them.
#[derive(Clone)]
pub struct Puzzle {
    pub(crate) start: Board,
    pub(crate) goal: Board,
    pub(crate) heuristic: Heuristic,
    /// Whether the heuristic counts the blank as a tile, which makes it inadmissible.
    pub(crate) count_blank: bool,
    /// The caller's own table of h, in which case `heuristic` is `Zero`. Only the problems that
    /// `Domain::visit` and `Domain::audit` build read it.
    pub(crate) estimates: Option<Arc<Estimates>>,
    pub(crate) move_order: [Direction; 4],
}

impl Puzzle {
    pub fn new(start: Board, goal: Board, heuristic: Heuristic) -> Self {
        let move_order = Direction::ALL;
        Self { start, goal, heuristic, count_blank: false, estimates: None, move_order }
    }

    pub(crate) fn with_heuristic(&self, heuristic: Heuristic) -> Self {
        Self { heuristic, count_blank: false, estimates: None, ..self.clone() }
    }

    pub(crate) fn estimator(&self) -> Estimator {
        Estimator::new(&self.goal, self.heuristic, self.count_blank)
    }

    /// The start's h under `heuristic`.
    pub(crate) fn estimate(&self, heuristic: Heuristic) -> u32 {
        Estimator::new(&self.goal, heuristic, false).estimate(&self.start.tiles[..])
    }
}

/// Orders two boards as their texts sort, given their tiles in pairs. Separators sort before
/// digits, so the first pair that differs decides, compared as text: 1, 10, 11, 2.
fn alphabetical(mut tiles: impl Iterator<Item = (Tile, Tile)>) -> Ordering {
    let difference = tiles.find(|(left, right)| left != right);
    difference.map_or(Ordering::Equal, |(left, right)| {
        alphabetical_key(left).cmp(&alphabetical_key(right))
    })
}
