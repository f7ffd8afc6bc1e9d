//! A shortest path on a board of any size, by IDA* with linear conflict.
//!
//! It moves tiles on one board and back, so a node costs the same on a 32x32 board as on a 5x5,
//! where A* would store a copy of each. A table of the boards that a pass has entered spares it most
//! repeats, so it expands about as few as A* does. That table knows a board by 64 bits of hash; the
//! chance that a collision hides a shortest path of 100 moves is below 1 in 10^10.

use super::Puzzle;
use super::board::{Direction, Tile};
use super::heuristic::{Estimator, Heuristic, Swapped};
use super::wide::hash_change;
use crate::search::hardware::{Pages, prefetch};
use crate::search::observer::{Limit, SearchOutcome, Snapshot, Stop};
use crate::search::passes::{Meter, Passes};
use crate::search::problem::Move;

const CHECKPOINT_INTERVAL: u64 = 2048;
const MIN_SLOTS: usize = 512;
const MAX_SLOTS: usize = 1 << 22;

/// A slot is the high bits of a hash, and in these the depth at which its board was entered.
const DEPTH_BITS: u64 = 0xffff;

/// A move that is within the bound, and still to be made.
#[derive(Clone, Copy)]
struct Branch {
    hash: u64,
    h: u32,
    depth: u32,
    direction: Direction,
}

/// Starts at `least_bound`, which must be a true lower bound.
pub fn search(
    puzzle: &Puzzle,
    least_bound: u32,
    mut meter: Meter<'_>,
) -> (SearchOutcome, Snapshot) {
    let estimator = Estimator::new(&puzzle.goal, Heuristic::LinearConflict, false);
    let h = estimator.estimate(&puzzle.start.tiles[..]);
    // A short search is over before its first checkpoint.
    meter.postpone_checkpoint(CHECKPOINT_INTERVAL);
    let search = Search {
        estimator,
        start_h: h,
        exits: puzzle.start.shape.exits(),
        tiles: puzzle.start.tiles.clone(),
        blank: puzzle.start.blank(),
        path: Vec::new(),
        meter,
    };
    search.deepen(h.max(least_bound))
}

struct Search<'a> {
    estimator: Estimator,
    start_h: u32,
    exits: Vec<[Option<u16>; 4]>,
    /// The board at the end of `path`.
    tiles: Vec<Tile>,
    blank: usize,
    path: Vec<Direction>,
    meter: Meter<'a>,
}

impl<'a> Passes<'a> for Search<'a> {
    const STEP: u32 = 2;

    fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }

    fn pass(&mut self, bound: u32) -> SearchOutcome {
        let mut slots = self.new_table()?;
        let mut branches: Vec<Branch> = Vec::new();
        let (mut hash, mut h) = (0, self.start_h);
        while h > 0 {
            self.meter.snapshot.closed_size = self.path.len() as u64 + 1;
            self.meter.count_expansion(CHECKPOINT_INTERVAL)?;
            self.branch(hash, h, bound, &slots, &mut branches);
            let Some(next) =
                std::iter::from_fn(|| branches.pop()).find(|it| is_new(&mut slots, it))
            else {
                self.back_up_to(0);
                return Ok(None);
            };
            self.back_up_to(next.depth as usize - 1);
            self.slide(next.direction);
            self.path.push(next.direction);
            self.meter.snapshot.statistics.generated += 1;
            (hash, h) = (next.hash, next.h);
        }
        Ok(Some(self.path.iter().map(|&direction| direction as Move).collect()))
    }
}

impl Search<'_> {
    /// Sized by the passes so far, or smaller if there is no memory for that.
    fn new_table(&mut self) -> Result<Pages<u64>, Stop> {
        let expanded = self.meter.snapshot.statistics.expanded;
        let wanted = expanded.saturating_mul(16).min(self.meter.max_expansions.saturating_mul(2));
        let mut length = (wanted.min(MAX_SLOTS as u64) as usize).max(MIN_SLOTS).next_power_of_two();
        loop {
            self.meter.snapshot.bytes = length * size_of::<u64>();
            match if length > 64 * MIN_SLOTS { self.meter.checkpoint() } else { Ok(()) } {
                Err(Stop::Limit(Limit::Memory)) => length /= 4,
                granted => return granted.map(|()| Pages::zeroed(length)),
            }
        }
    }

    /// Adds the moves that are within the bound, those that lower h last, to be tried first.
    #[inline]
    fn branch(&mut self, hash: u64, h: u32, bound: u32, slots: &[u64], branches: &mut Vec<Branch>) {
        let (first, depth) = (branches.len(), self.path.len() as u32 + 1);
        let back = self.path.last().map(|last| last.opposite());
        for (direction, target) in Direction::ALL.into_iter().zip(self.exits[self.blank]) {
            let Some(target) = target.filter(|_| Some(direction) != back).map(usize::from) else {
                continue;
            };
            let (before, tile) = (&self.tiles[..], self.tiles[target]);
            let after = Swapped(before, target, self.blank);
            let change = self.estimator.term_change(tile, target, self.blank)
                + self.estimator.interaction_change((before, &after), target, self.blank);
            let h = h.wrapping_add_signed(change);
            if depth + h > bound {
                self.meter.snapshot.statistics.pruned += 1;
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
        let target = self.exits[self.blank][direction as usize].expect("the move is legal").into();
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

/// Notes the branch's board, unless this pass has entered it by a path that was no longer.
#[inline]
fn is_new(slots: &mut [u64], branch: &Branch) -> bool {
    let slot = &mut slots[branch.hash as usize & (slots.len() - 1)];
    let (mark, depth) = (branch.hash & !DEPTH_BITS, u64::from(branch.depth));
    let is_repeat = *slot & !DEPTH_BITS == mark && *slot & DEPTH_BITS <= depth;
    if !is_repeat && depth <= DEPTH_BITS {
        *slot = mark | depth;
    }
    !is_repeat
}
