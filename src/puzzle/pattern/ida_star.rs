//! Finds a shortest path for a 15-puzzle, by IDA* with the pattern databases. The order of
//! expansion is not the textbook's.
//!
//! Plain depth-first search would stall on a cache miss at every node. This search expands a batch
//! of nodes, prefetches their successors' table entries and only then reads them, so the misses
//! overlap.
//!
//! Most of IDA*'s work is in its last pass, but the goal is nearly always below a node of low h. So
//! each pass searches below those nodes with the next pass's bound. If it finds a path there, and
//! none within its own bound, that path is a shortest one and the next pass is not needed.

use std::array::from_fn;

use super::lookup::{Lookup, PendingPosition, Position};
use crate::puzzle::board::{Board, Direction};
use crate::puzzle::fifteen::SHAPE;
use crate::search::observer::Snapshot;
use crate::search::passes::{ExpansionCounter, PassOutcome, Passes};
use crate::search::problem::Move;

/// About this many successors are prefetched before any of them is read.
const BATCH: usize = 32;
const CHECKPOINT_INTERVAL: u64 = 8192;
/// An h counts as low below this share of the bound. The value gave the fewest expansions on seeded
/// random boards.
const LOW_H_PERCENT: u32 = 60;
/// Stands in for the last move's number at the start.
const NO_LAST_MOVE: usize = 4;

/// The moves that led to a node, two bits each, the last lowest. There is room for 88, and
/// [`max_distance`](crate::puzzle::fifteen::max_distance) is at most 82, which a pass may exceed by 2.
#[derive(Clone, Copy, Default)]
struct PackedPath {
    recent: u64,
    older: u64,
    oldest: u32,
    /// Eight more moves, in bytes that would otherwise be padding.
    overflow: u16,
    length: u8,
    blank: u8,
}

impl PackedPath {
    #[inline(always)]
    fn then(self, direction: Direction, blank: u8) -> Self {
        Self {
            recent: self.recent << 2 | direction as u64,
            older: self.older << 2 | self.recent >> 62,
            oldest: self.oldest << 2 | (self.older >> 62) as u32,
            overflow: self.overflow << 2 | (self.oldest >> 30) as u16,
            length: self.length + 1,
            blank,
        }
    }

    fn to_vec(self) -> Vec<Move> {
        let words =
            [self.recent, self.older, u64::from(self.overflow) << 32 | u64::from(self.oldest)];
        let read = |age: usize| (words[age / 32] >> (2 * (age % 32)) & 3) as Move;
        (0..self.length.into()).rev().map(read).collect()
    }
}

/// Starts at `first_bound`, which must be a true lower bound. `next_path` receives any path found
/// within the next pass's bound, so that the caller has it even if the search ends early.
pub(crate) fn search(
    lookup: &Lookup<'_>,
    start: &Board,
    first_bound: u32,
    next_path: &mut Option<Vec<Move>>,
    counter: ExpansionCounter<'_>,
) -> (PassOutcome, Snapshot) {
    let position = lookup.position(start);
    let root = (position, PackedPath { blank: start.blank() as u8, ..PackedPath::default() });
    let exits = |blank: usize, back: Option<Direction>| {
        let legal = Direction::ALL.into_iter().filter(|&direction| Some(direction) != back);
        legal
            .filter_map(|direction| Some((direction, SHAPE.neighbour(blank, direction)? as u8)))
            .collect()
    };
    let back = |last| Direction::ALL.get(last).map(|last: &Direction| last.opposite());
    let exits = from_fn(|blank| from_fn(|last| exits(blank, back(last))));
    Search { lookup, exits, root, counter, next_path }.deepen(position.h().max(first_bound))
}

/// The moves to try from a node, each with the cell that it takes the blank to.
type Exits = smallvec::SmallVec<[(Direction, u8); 4]>;

struct Search<'a, 'm> {
    lookup: &'a Lookup<'a>,
    /// Indexed by the blank's cell, then by the last move or [`NO_LAST_MOVE`].
    exits: [[Exits; 5]; 16],
    root: (Position, PackedPath),
    counter: ExpansionCounter<'m>,
    next_path: &'a mut Option<Vec<Move>>,
}

impl<'m> Passes<'m> for Search<'_, 'm> {
    const STEP: u32 = 2;

    fn counter(&mut self) -> &mut ExpansionCounter<'m> {
        &mut self.counter
    }

    fn pass(&mut self, bound: u32) -> PassOutcome {
        if self.next_path.is_some() {
            return Ok(self.next_path.take());
        }
        let (mut stack, mut low_h) = (vec![self.root], bound * LOW_H_PERCENT / 100);
        let mut batch = [(PendingPosition::NONE, PackedPath::default()); BATCH + 4];
        while !stack.is_empty() {
            let mut count = 0;
            while count < BATCH
                && let Some((position, moves)) = stack.pop()
            {
                if position.h() == 0 {
                    if u32::from(moves.length) <= bound {
                        return Ok(Some(moves.to_vec()));
                    }
                    *self.next_path = Some(moves.to_vec());
                    low_h = 0;
                    continue;
                }
                self.counter.count_expansion(CHECKPOINT_INTERVAL)?;
                let last = if moves.length == 0 { NO_LAST_MOVE } else { moves.recent as usize % 4 };
                for &(direction, target) in &self.exits[usize::from(moves.blank)][last] {
                    let cells = (moves.blank.into(), target.into());
                    let pending = self.lookup.begin_move(&position, cells, direction);
                    batch[count] = (pending, moves.then(direction, target));
                    count += 1;
                }
            }

            // Branchless filter: every successor is written, and the next overwrites it if it
            // exceeds the bound. A branch here would often be mispredicted.
            let first = stack.len();
            stack.resize(first + count, self.root);
            let mut end = first;
            for (pending, moves) in batch[..count].iter().rev() {
                let position = pending.finish();
                stack[end] = (position, *moves);
                let h = position.h();
                end += usize::from(
                    u32::from(moves.length) + h <= bound + Self::STEP * u32::from(h < low_h),
                );
            }
            stack.truncate(end);
            self.counter.snapshot.statistics.generated += (end - first) as u64;
            self.counter.snapshot.statistics.pruned += (first + count - end) as u64;
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::fifteen::max_distance;

    #[test]
    fn the_longest_path_to_any_goal_is_kept_whole() {
        let longest = (0..SHAPE.cells()).map(max_distance).max().unwrap() + 2;
        let path = Vec::from_iter([3, 1, 2, 0, 1].into_iter().cycle().take(longest));
        let then = |moves: PackedPath, &via| moves.then(Direction::from_number(via), 0);
        assert_eq!(path.iter().fold(PackedPath::default(), then).to_vec(), path);
    }
}
