//! Finds a shortest path on a board of any size, by IDA* with the linear-conflict heuristic and a
//! transposition table.
//!
//! The search makes and undoes moves on a single board, so a node costs the same on a 32x32 board
//! as on a 5x5, where A* would store a copy of each. The transposition table holds the boards that
//! the current pass has visited, which avoids most repeats, so the search expands about as few
//! nodes as A*. The table identifies a board by a 64-bit Zobrist hash. The chance that a collision
//! hides a shortest path of 100 moves is below 1 in 10^10.

use super::Puzzle;
use super::board::{Direction, Tile};
use super::heuristic::{Estimator, Heuristic, SwappedCells};
use super::wide::hash_change;
use crate::search::hardware::{Pages, prefetch};
use crate::search::observer::{Limit, Snapshot, Stop};
use crate::search::passes::{EarlyEnd, ExpansionCounter, PassOutcome, Passes};
use crate::search::problem::Move;

const CHECKPOINT_INTERVAL: u64 = 2048;
const MIN_SLOTS: usize = 512;
const MAX_SLOTS: usize = 1 << 22;

/// A slot of the transposition table holds the high bits of a board's hash, and in these low bits
/// the depth at which the board was visited.
const DEPTH_BITS: u64 = 0xffff;

/// A move that is within the bound and has not been tried yet, with the hash, h and depth of the
/// board that it leads to.
#[derive(Clone, Copy)]
struct Branch {
    hash: u64,
    h: u32,
    depth: u32,
    direction: Direction,
}

/// Starts at `first_bound`, which must be a true lower bound.
pub(crate) fn search(
    puzzle: &Puzzle,
    first_bound: u32,
    mut counter: ExpansionCounter<'_>,
) -> (PassOutcome, Snapshot) {
    let estimator = Estimator::new(&puzzle.goal, Heuristic::LinearConflict, false);
    let h = estimator.estimate(&puzzle.start.tiles[..]);
    // Lets a short search finish without any checkpoint.
    counter.postpone_checkpoint(CHECKPOINT_INTERVAL);
    let search = Search {
        estimator,
        start_h: h,
        neighbours: puzzle.start.shape.neighbour_table(),
        tiles: puzzle.start.tiles.clone(),
        blank: puzzle.start.blank(),
        path: Vec::new(),
        counter,
    };
    search.deepen(h.max(first_bound))
}

struct Search<'a> {
    estimator: Estimator,
    start_h: u32,
    neighbours: Vec<[Option<u16>; 4]>,
    /// The board at the end of `path`.
    tiles: Vec<Tile>,
    blank: usize,
    path: Vec<Direction>,
    counter: ExpansionCounter<'a>,
}

impl<'a> Passes<'a> for Search<'a> {
    const STEP: u32 = 2;

    fn counter(&mut self) -> &mut ExpansionCounter<'a> {
        &mut self.counter
    }

    fn pass(&mut self, bound: u32) -> PassOutcome {
        let mut slots = self.new_table()?;
        let mut branches: Vec<Branch> = Vec::new();
        let (mut hash, mut h) = (0, self.start_h);
        while h > 0 {
            self.counter.snapshot.closed_size = self.path.len() as u64 + 1;
            self.counter.count_expansion(CHECKPOINT_INTERVAL)?;
            self.push_branches(hash, h, bound, &slots, &mut branches);
            let Some(next) = std::iter::from_fn(|| branches.pop())
                .find(|branch| record_if_new(&mut slots, branch))
            else {
                self.back_up_to(0);
                return Ok(None);
            };
            self.back_up_to(next.depth as usize - 1);
            self.slide(next.direction);
            self.path.push(next.direction);
            self.counter.snapshot.statistics.generated += 1;
            (hash, h) = (next.hash, next.h);
        }
        Ok(Some(self.path.iter().map(|&direction| direction as Move).collect()))
    }
}

impl Search<'_> {
    /// Makes an empty transposition table, sized by the work of the earlier passes, or smaller if
    /// the host refuses the memory.
    fn new_table(&mut self) -> Result<Pages<u64>, EarlyEnd> {
        let expanded = self.counter.snapshot.statistics.expanded;
        let wanted = expanded.saturating_mul(16).min(self.counter.max_expansions.saturating_mul(2));
        let mut length = (wanted.min(MAX_SLOTS as u64) as usize).max(MIN_SLOTS).next_power_of_two();
        loop {
            self.counter.snapshot.bytes = length * size_of::<u64>();
            // A small table is not worth a checkpoint.
            let granted = if length > 64 * MIN_SLOTS { self.counter.checkpoint() } else { Ok(()) };
            match granted {
                Err(EarlyEnd::Stopped(Stop::Limit(Limit::Memory))) => length /= 4,
                granted => return granted.map(|()| Pages::zeroed(length)),
            }
        }
    }

    /// Pushes the moves that stay within the bound. Those that lower h go on top, to be tried
    /// first.
    #[inline]
    fn push_branches(
        &mut self,
        hash: u64,
        h: u32,
        bound: u32,
        slots: &[u64],
        branches: &mut Vec<Branch>,
    ) {
        let (first, depth) = (branches.len(), self.path.len() as u32 + 1);
        let back = self.path.last().map(|last| last.opposite());
        for (direction, target) in Direction::ALL.into_iter().zip(self.neighbours[self.blank]) {
            let Some(target) = target.filter(|_| Some(direction) != back).map(usize::from) else {
                continue;
            };
            let (before, tile) = (&self.tiles[..], self.tiles[target]);
            let after = SwappedCells { board: before, one: target, other: self.blank };
            let change = self.estimator.term_change(tile, target, self.blank)
                + self.estimator.interaction_change((before, &after), target, self.blank);
            let h = h.wrapping_add_signed(change);
            if depth + h > bound {
                self.counter.snapshot.statistics.pruned += 1;
                continue;
            }
            let hash = hash ^ hash_change(tile, target, self.blank);
            prefetch(&slots[hash as usize & (slots.len() - 1)]);
            branches.insert(
                if change < 0 { branches.len() } else { first },
                Branch { hash, h, depth, direction },
            );
        }
    }

    fn slide(&mut self, direction: Direction) {
        let target =
            self.neighbours[self.blank][direction as usize].expect("the move is legal").into();
        self.tiles.swap(self.blank, target);
        self.blank = target;
    }

    fn back_up_to(&mut self, depth: usize) {
        while self.path.len() > depth
            && let Some(last) = self.path.pop()
        {
            self.slide(last.opposite());
        }
    }
}

/// Records the branch's board in the transposition table. Returns false if this pass has already
/// visited it at the same or a lower depth.
#[inline]
fn record_if_new(slots: &mut [u64], branch: &Branch) -> bool {
    let slot = &mut slots[branch.hash as usize & (slots.len() - 1)];
    let (signature, depth) = (branch.hash & !DEPTH_BITS, u64::from(branch.depth));
    let is_repeat = *slot & !DEPTH_BITS == signature && *slot & DEPTH_BITS <= depth;
    if !is_repeat && depth <= DEPTH_BITS {
        *slot = signature | depth;
    }
    !is_repeat
}
