//! IDA* with Manhattan on the 15-puzzle, for when nobody watches its events.
//!
//! There is one function for each cell of the blank and each last move, so that which moves are
//! legal, and every shift, is known when it is compiled. Its counts are those of the general passes.

use std::array::from_fn;

use super::Puzzle;
use super::board::{Direction, Shape};
use super::heuristic::{Cells, Heuristic};
use super::packed::{pack, slide};
use crate::search::observer::{Ending, Limit, Snapshot, Stop};
use crate::search::priority::Score;
use crate::search::problem::Move;

pub const SHAPE: Shape = Shape { width: 4, height: 4 };

const CHECKPOINT_INTERVAL: u64 = 32_768;

/// In place of the last move, at the start.
const NO_MOVE: u32 = 4;

pub fn applies_to(puzzle: &Puzzle) -> bool {
    let Puzzle { heuristic, count_blank, move_order, .. } = *puzzle;
    (puzzle.start.shape, heuristic, count_blank, move_order)
        == (SHAPE, Heuristic::Manhattan, false, Direction::ALL)
}

/// Runs passes from the bound in `snapshot` on.
pub fn passes(
    puzzle: &Puzzle,
    snapshot: &mut Snapshot,
    max_expansions: u64,
    checkpoint: &mut dyn FnMut(&Snapshot) -> Result<(), Stop>,
) -> Ending {
    let estimator = puzzle.estimator();
    let rise = |blank, direction, tile| {
        let target = SHAPE.neighbour(blank, Direction::ALL[direction]).filter(|_| tile != 0);
        target.map_or(0, |target| 1 + estimator.term_change(tile as u16, target, blank) as i8)
    };
    let mut pass = Pass {
        rises: from_fn(|blank| from_fn(|direction| from_fn(|tile| rise(blank, direction, tile)))),
        goal: pack(&puzzle.goal),
        snapshot: *snapshot,
        next_pause: snapshot.statistics.expanded,
        max_expansions,
        checkpoint,
        stop: None,
        moves: Vec::new(),
    };
    let h = puzzle.estimate(Heuristic::Manhattan);
    let mut bound = snapshot.f.to_f64() as u32;
    while !pass.visit_at::<NO_MOVE>(puzzle.start.blank(), pack(&puzzle.start), (bound - h) as i32) {
        // A move raises f by 0 or 2, so this is the lowest f that was pruned.
        bound += 2;
        pass.snapshot.f = Score::of(bound);
    }
    *snapshot = pass.snapshot;
    pass.moves.reverse();
    pass.stop.map_or(Ok(Some(pass.moves)), Err)
}

struct Pass<'a> {
    /// What a move adds to f, by the blank's cell, the direction and the tile that slides.
    rises: [[[i8; 16]; 4]; 16],
    goal: u64,
    snapshot: Snapshot,
    /// The count of expansions at which to look at the limits again.
    next_pause: u64,
    max_expansions: u64,
    checkpoint: &'a mut dyn FnMut(&Snapshot) -> Result<(), Stop>,
    stop: Option<Stop>,
    /// From the goal back, filled as the calls return.
    moves: Vec<Move>,
}

impl Pass<'_> {
    /// Returns whether the search is over. `slack` is the bound less this node's f.
    fn visit<const BLANK: usize, const LAST: u32>(&mut self, state: u64, slack: i32) -> bool {
        self.snapshot.statistics.generated += 1;
        if state == self.goal
            || (self.snapshot.statistics.expanded == self.next_pause && self.pause())
        {
            return true;
        }
        self.snapshot.statistics.expanded += 1;
        self.try_move::<BLANK, LAST, 0>(state, slack)
            || self.try_move::<BLANK, LAST, 1>(state, slack)
            || self.try_move::<BLANK, LAST, 2>(state, slack)
            || self.try_move::<BLANK, LAST, 3>(state, slack)
    }

    #[inline(always)]
    fn try_move<const BLANK: usize, const LAST: u32, const VIA: u32>(
        &mut self,
        state: u64,
        slack: i32,
    ) -> bool {
        let Some(target) = (const { SHAPE.neighbour(BLANK, Direction::ALL[VIA as usize]) }) else {
            return false;
        };
        if VIA ^ 1 == LAST {
            self.snapshot.statistics.discarded += 1;
            return false;
        }
        let slack =
            slack - i32::from(self.rises[BLANK][VIA as usize][usize::from(state.tile(target))]);
        if slack < 0 {
            self.snapshot.statistics.pruned += 1;
            return false;
        }
        let is_over = self.visit_at::<VIA>(target, slide(state, target, BLANK), slack);
        if is_over {
            self.record(VIA);
        }
        is_over
    }

    /// A const parameter cannot be computed from another, but this match on a constant folds away.
    #[inline(always)]
    fn visit_at<const LAST: u32>(&mut self, blank: usize, state: u64, slack: i32) -> bool {
        macro_rules! by_cell {
            ($($cell:literal)*) => {
                match blank {
                    $($cell => self.visit::<$cell, LAST>(state, slack),)*
                    _ => unreachable!("the board has 16 cells"),
                }
            };
        }
        by_cell!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    }

    #[cold]
    #[inline(never)]
    fn record(&mut self, via: Move) {
        self.moves.push(via);
    }

    /// Returns whether the search must stop.
    #[cold]
    #[inline(never)]
    fn pause(&mut self) -> bool {
        let expanded = self.snapshot.statistics.expanded;
        self.next_pause = (expanded + CHECKPOINT_INTERVAL).min(self.max_expansions);
        self.stop = if expanded == self.max_expansions {
            Some(Stop::Limit(Limit::Expansions))
        } else {
            (self.checkpoint)(&self.snapshot).err()
        };
        self.stop.is_some()
    }
}
