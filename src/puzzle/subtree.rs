//! Counts the nodes of IDA* below a packed board, for when nobody watches them.
//!
//! The counts do not depend on the order of the nodes. So they are expanded in batches, with no
//! branch on a tile, and the processor works on several at once.

use std::array::from_fn;

use super::Puzzle;
use super::conflicts::{ConflictChanges, Conflicts};
use super::heuristic::Heuristic;
use super::packed::{self, Exit, PackedPuzzle, SLOTS, Word};
use crate::search::ida_star::{CHECKPOINT_INTERVAL, Subtree, SubtreeCounter};
use crate::search::observer::{Statistics, Stop};
use crate::search::problem::{Node, NodeOf};

/// The bound less f. A subtree with more is so large that it would hurt to count it in vain.
const MAX_SLACK: i32 = 6;

const BATCH: usize = 64;
/// Room for a batch's successors. A `u8` indexes it with no bounds check.
const WINDOW: usize = 256;

/// A node's tag is its slack, and below that the number of its [`Ways`].
const SLACK_SHIFT: u32 = 7;
const WAYS_COUNT: usize = 1 << SLACK_SHIFT;
/// What a move that does not exist would add to f.
const NO_MOVE_RISE: i32 = 100;

/// A move, and what it adds to a slack to make the next tag, by the tile that slides.
struct Way<W> {
    exit: Exit<W>,
    tag_changes: [i16; SLOTS],
}

/// The moves on from one cell after one move, and how many of the three exist.
struct Ways<W>([Way<W>; 3], u64);

pub struct Counter<W> {
    goal: W,
    ways: Box<[Ways<W>; WAYS_COUNT]>,
    /// With the changes for each of `ways`.
    conflicts: Option<(Conflicts, Vec<[ConflictChanges; 3]>)>,
    max_slack: i32,
    /// The stack.
    states: Vec<W>,
    tags: Vec<i32>,
}

impl<W: Word> Counter<W> {
    /// Nothing for a heuristic whose changes cannot be looked up.
    pub fn new(puzzle: &Puzzle, problem: &PackedPuzzle<W>) -> Option<Self> {
        let exits = |number: usize| {
            let onward = move |exit: &&Exit<W>| usize::from(exit.via ^ 1) != number % 4;
            problem.exits(number / 4).iter().filter(onward)
        };
        let ways = (0..WAYS_COUNT).map(|number| {
            let way = |place| {
                let real = exits(number).nth(place);
                let exit = *real.unwrap_or(&problem.exits(0)[0]);
                let rise =
                    |tile: usize| real.map_or(NO_MOVE_RISE, |it| 1 + i32::from(it.h_change[tile]));
                let next = ways_number(exit.target.into(), exit.via.into());
                Way {
                    exit,
                    tag_changes: from_fn(|tile| (next - (rise(tile) << SLACK_SHIFT)) as i16),
                }
            };
            Ways(from_fn(way), exits(number).count() as u64)
        });
        let conflicts = match puzzle.heuristic {
            Heuristic::Sequence => return None,
            Heuristic::LinearConflict => {
                let conflicts = Conflicts::new::<W>(&puzzle.goal)?;
                let changes = |number: usize, place| match exits(number).nth(place) {
                    Some(exit) => conflicts.changes(exit.target.into(), number / 4),
                    None => ConflictChanges::default(),
                };
                let changes =
                    (0..WAYS_COUNT).map(|it| from_fn(|place| changes(it, place))).collect();
                Some((conflicts, changes))
            }
            _ => None,
        };
        let ways = Box::<[_]>::from_iter(ways).try_into().ok()?;
        let (goal, states, tags) = (packed::pack(&puzzle.goal), Vec::new(), Vec::new());
        Some(Self { goal, ways, conflicts, max_slack: MAX_SLACK, states, tags })
    }

    /// Replaces the top of the stack with its successors. `tally` gets the moves and the pruned tags.
    /// Returns the stack's new length, or nothing at the goal.
    #[inline(always)]
    fn expand<const HAS_CONFLICTS: bool>(
        &mut self,
        top: std::ops::Range<usize>,
        tally: &mut Tally,
    ) -> Option<usize> {
        if self.states.len() < top.end + WINDOW {
            self.states.resize(top.end + WINDOW, self.goal);
            self.tags.resize(top.end + WINDOW, 0);
        }
        let states: &mut [W; WINDOW] = self.states[top.start..].first_chunk_mut()?;
        let tags: &mut [i32; WINDOW] = self.tags[top.start..].first_chunk_mut()?;
        let batch: ([W; BATCH], [i32; BATCH]) = (*states.first_chunk()?, *tags.first_chunk()?);
        let (mut length, mut moves, mut nearest) = (0u8, tally.moves, tally.nearest);
        for (&state, &tag) in batch.0.iter().zip(&batch.1).take(top.len()) {
            if state == self.goal {
                return None;
            }
            let number = tag as usize % WAYS_COUNT;
            let (Ways(ways, count), slack) = (&self.ways[number], tag - number as i32);
            moves += count;
            for (place, way) in ways.iter().enumerate() {
                let (tile, next) = way.exit.make(state);
                let mut tag = slack + i32::from(way.tag_changes[tile]);
                if HAS_CONFLICTS && let Some((conflicts, changes)) = &self.conflicts {
                    tag -= conflicts.h_change(state, &changes[number][place], tile) << SLACK_SHIFT;
                }
                // Each is written, and kept or overwritten.
                (states[usize::from(length)], tags[usize::from(length)]) = (next, tag);
                length = length.wrapping_add(u8::from(tag >= 0));
                nearest = nearest.max(tag as u32);
            }
        }
        (tally.moves, tally.nearest) = (moves, nearest);
        Some(top.start + usize::from(length))
    }
}

#[derive(Default)]
struct Tally {
    /// From the nodes that were expanded, but for those back to their parents.
    moves: u64,
    /// The highest tag as an unsigned number, which is that of the pruned node with the lowest f.
    nearest: u32,
}

fn ways_number(blank: usize, via: u32) -> i32 {
    (4 * blank) as i32 + via as i32
}

impl<W: Word> SubtreeCounter<PackedPuzzle<W>> for Counter<W> {
    fn count(
        &mut self,
        &Node { state, g, h, via }: &NodeOf<PackedPuzzle<W>>,
        bound: u32,
        max_expansions: u64,
        checkpoint: &mut dyn FnMut() -> Result<(), Stop>,
    ) -> Result<Option<Subtree>, Stop> {
        let slack = (bound - g - h) as i32;
        let Some(via) = via.filter(|_| slack <= self.max_slack) else { return Ok(None) };
        self.states.resize(self.states.len().max(1), state);
        self.tags.resize(self.states.len(), 0);
        self.states[0] = state;
        self.tags[0] = (slack << SLACK_SHIFT) + ways_number(packed::blank(state), via);

        let (mut length, mut expanded, mut tally) = (1usize, 0, Tally::default());
        while length > 0 {
            let top = length.saturating_sub(BATCH)..length;
            expanded += top.len() as u64;
            if expanded % CHECKPOINT_INTERVAL < top.len() as u64 {
                checkpoint()?;
            }
            let rest = match self.conflicts {
                Some(_) => self.expand::<true>(top, &mut tally),
                None => self.expand::<false>(top, &mut tally),
            };
            let Some(rest) = rest.filter(|_| expanded <= max_expansions) else {
                // The search ends below this node, so only smaller subtrees are worth a try.
                self.max_slack = slack - 1;
                return Ok(None);
            };
            length = rest;
        }
        let pruned = tally.moves + 1 - expanded;
        let statistics = Statistics {
            expanded,
            generated: expanded,
            discarded: expanded,
            pruned,
            ..Statistics::default()
        };
        let excess = (tally.nearest as i32 >> SLACK_SHIFT).unsigned_abs();
        Ok(Some(Subtree { statistics, lowest_pruned: bound + excess }))
    }
}
