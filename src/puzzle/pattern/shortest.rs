//! A shortest path by IDA* on the tables, in no fixed order.
//!
//! Depth-first search would wait for memory at every node. Here a batch of nodes is expanded, and
//! only then are their successors' entries read, so the waits overlap.
//!
//! Most of the work would be in the last pass, though the goal is nearly always below a node of low
//! h. So each pass lets those nodes have the next bound, and a path found there spares the next pass.

use std::array::from_fn;

use super::lookup::{Lookup, Pending, Position};
use crate::puzzle::board::{Board, Direction};
use crate::puzzle::fifteen::SHAPE;
use crate::search::observer::{SearchOutcome, Snapshot};
use crate::search::passes::{Meter, Passes};
use crate::search::problem::Move;

/// Successors are finished in batches of about this many.
const BATCH: usize = 32;
const CHECKPOINT_INTERVAL: u64 = 8192;
/// An h is low below this share of the bound. It gave the fewest expansions on seeded random boards.
const LOW_H_PERCENT: u32 = 60;

/// The moves that led to a node, two bits each, the last lowest. There is room for 88, and
/// [`max_distance`](crate::puzzle::fifteen::max_distance) is at most 82, which a pass may exceed by 2.
#[derive(Clone, Copy, Default)]
struct Moves {
    recent: u64,
    older: u64,
    oldest: u32,
    /// It takes what would be padding.
    overflow: u16,
    length: u8,
    blank: u8,
}

impl Moves {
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

/// Starts at `least_bound`, which must be a true lower bound. `next_path` gets any path that was found
/// within the next pass's bound, which is worth having if the search is stopped.
pub fn search(
    lookup: &Lookup<'_>,
    start: &Board,
    least_bound: u32,
    next_path: &mut Option<Vec<Move>>,
    meter: Meter<'_>,
) -> (SearchOutcome, Snapshot) {
    let root = (lookup.position(start), Moves { blank: start.blank() as u8, ..Moves::default() });
    let exits = |blank: usize, back: Option<Direction>| {
        let legal = Direction::ALL.into_iter().filter(|&direction| Some(direction) != back);
        legal.filter_map(|it| Some((it, SHAPE.neighbour(blank, it)? as u8))).collect()
    };
    let back = |last| Direction::ALL.get(last).map(|it: &Direction| it.opposite());
    let exits = from_fn(|blank| from_fn(|last| exits(blank, back(last))));
    Search { lookup, exits, root, meter, next_path }.deepen(root.0.h().max(least_bound))
}

/// Each way on, and the cell that it leads to.
type Exits = smallvec::SmallVec<[(Direction, u8); 4]>;

struct Search<'a, 'm> {
    lookup: &'a Lookup<'a>,
    /// By the blank's cell and the last move, or 4 at the start.
    exits: [[Exits; 5]; 16],
    root: (Position, Moves),
    meter: Meter<'m>,
    next_path: &'a mut Option<Vec<Move>>,
}

impl<'m> Passes<'m> for Search<'_, 'm> {
    const STEP: u32 = 2;

    fn meter(&mut self) -> &mut Meter<'m> {
        &mut self.meter
    }

    fn pass(&mut self, bound: u32) -> SearchOutcome {
        if self.next_path.is_some() {
            return Ok(self.next_path.take());
        }
        let (mut stack, mut low_h) = (vec![self.root], bound * LOW_H_PERCENT / 100);
        let mut batch = [(Pending::NONE, Moves::default()); BATCH + 4];
        while !stack.is_empty() {
            let mut count = 0;
            while count < BATCH
                && let Some((position, moves)) = stack.pop()
            {
                if position.h() == 0 {
                    if u32::from(moves.length) <= bound {
                        return Ok(Some(moves.to_vec()));
                    }
                    (*self.next_path, low_h) = (Some(moves.to_vec()), 0);
                    continue;
                }
                self.meter.count_expansion(CHECKPOINT_INTERVAL)?;
                let last = if moves.length == 0 { 4 } else { moves.recent as usize % 4 };
                for &(direction, target) in &self.exits[usize::from(moves.blank)][last] {
                    let cells = (moves.blank.into(), target.into());
                    let pending = self.lookup.begin_move(&position, cells, direction);
                    batch[count] = (pending, moves.then(direction, target));
                    count += 1;
                }
            }

            // Each is written, and kept or overwritten, since a branch here cannot be predicted.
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
            self.meter.snapshot.statistics.generated += (end - first) as u64;
            self.meter.snapshot.statistics.pruned += (first + count - end) as u64;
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
        let then = |moves: Moves, &via| moves.then(Direction::from_number(via), 0);
        assert_eq!(path.iter().fold(Moves::default(), then).to_vec(), path);
    }
}
