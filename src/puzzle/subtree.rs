//! Speeds up IDA* on packed boards when no events are wanted, by counting the nodes of a whole
//! subtree instead of visiting them in the textbook's order.
//!
//! If a subtree holds no goal, its counts do not depend on the order of its nodes. So the nodes are
//! taken from a stack in batches and expanded without branches, which lets the processor work on
//! several at once. If the goal turns up, the count is dropped and the ordinary IDA* searches that
//! subtree.
//!
//! A node on the stack is a board and a tag. The tag's high bits are the node's slack, which is the
//! bound minus its f, so a negative tag means that the node is pruned. The low bits are its
//! context, which is the blank's cell and the last move, and selects the moves to try.

use std::array::from_fn;

use super::Puzzle;
use super::conflicts::{ConflictChanges, Conflicts};
use super::heuristic::Heuristic;
use super::packed::{self, PackedMove, PackedPuzzle, SLOTS, Word};
use crate::search::ida_star::{CHECKPOINT_INTERVAL, Subtree, SubtreeCounter};
use crate::search::observer::{Statistics, Stop};
use crate::search::problem::{Node, NodeOf};

/// The most slack that a counted subtree may have. One with more is so large that counting it in
/// vain would cost too much.
const MAX_SLACK: i32 = 6;

const BATCH: usize = 64;
/// Room for a batch's successors. A `u8` indexes it with no bounds check.
const WINDOW: usize = 256;

/// The bits of a tag below this one hold the context.
const SLACK_SHIFT: u32 = 7;
const CONTEXT_COUNT: usize = 1 << SLACK_SHIFT;
/// The rise in f that is given to a move that does not exist, so that it is always pruned.
const NO_MOVE_RISE: i32 = 100;

/// A move, with what it adds to the parent's slack bits to make the child's tag, indexed by the
/// tile that slides.
struct TaggedMove<W> {
    packed_move: PackedMove<W>,
    tag_changes: [i16; SLOTS],
}

/// The moves to try in one context: all but the one back to the parent.
struct OnwardMoves<W> {
    /// Always three, so that the loop over them has no branch. Those past `count` are always pruned.
    moves: [TaggedMove<W>; 3],
    count: u64,
}

pub(crate) struct BatchCounter<W> {
    goal: W,
    onward_moves: Box<[OnwardMoves<W>; CONTEXT_COUNT]>,
    /// For the linear-conflict heuristic: its tables, and the effect of each move in
    /// `onward_moves`.
    conflicts: Option<(Conflicts, Vec<[ConflictChanges; 3]>)>,
    max_slack: i32,
    /// The stack's boards. Their tags are at the same indexes of `tags`.
    states: Vec<W>,
    tags: Vec<i32>,
}

impl<W: Word> BatchCounter<W> {
    /// Returns `None` for a heuristic whose changes cannot be looked up.
    pub(crate) fn new(puzzle: &Puzzle, problem: &PackedPuzzle<W>) -> Option<Self> {
        let legal_moves_in = |context: usize| {
            let is_onward =
                move |packed_move: &&PackedMove<W>| usize::from(packed_move.via ^ 1) != context % 4;
            problem.legal_moves(context / 4).iter().filter(is_onward)
        };
        let onward_moves = (0..CONTEXT_COUNT).map(|context| {
            let tagged_move = |index| {
                let real = legal_moves_in(context).nth(index);
                let packed_move = *real.unwrap_or(&problem.legal_moves(0)[0]);
                let rise = |tile: usize| {
                    real.map_or(NO_MOVE_RISE, |real| 1 + i32::from(real.h_change[tile]))
                };
                let next = context_of(packed_move.target.into(), packed_move.via.into());
                TaggedMove {
                    packed_move,
                    tag_changes: from_fn(|tile| (next - (rise(tile) << SLACK_SHIFT)) as i16),
                }
            };
            OnwardMoves {
                moves: from_fn(tagged_move),
                count: legal_moves_in(context).count() as u64,
            }
        });
        let conflicts = match puzzle.heuristic {
            Heuristic::Sequence => return None,
            Heuristic::LinearConflict => {
                let conflicts = Conflicts::new::<W>(&puzzle.goal)?;
                let changes = |context: usize, index| match legal_moves_in(context).nth(index) {
                    Some(packed_move) => conflicts.changes(packed_move.target.into(), context / 4),
                    None => ConflictChanges::default(),
                };
                let changes = (0..CONTEXT_COUNT)
                    .map(|context| from_fn(|index| changes(context, index)))
                    .collect();
                Some((conflicts, changes))
            }
            _ => None,
        };
        let onward_moves = Box::<[_]>::from_iter(onward_moves).try_into().ok()?;
        let (goal, states, tags) = (packed::pack(&puzzle.goal), Vec::new(), Vec::new());
        Some(Self { goal, onward_moves, conflicts, max_slack: MAX_SLACK, states, tags })
    }

    /// Replaces the nodes in `top` with their successors that are within the bound, and updates
    /// `tally`. Returns the stack's new length, or `None` if one of the nodes is the goal.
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
        let batch_states: [W; BATCH] = *states.first_chunk()?;
        let batch_tags: [i32; BATCH] = *tags.first_chunk()?;
        let (mut length, mut moves, mut highest_tag) = (0u8, tally.moves, tally.highest_tag);
        for (&state, &tag) in batch_states.iter().zip(&batch_tags).take(top.len()) {
            if state == self.goal {
                return None;
            }
            let context = tag as usize % CONTEXT_COUNT;
            let OnwardMoves { moves: onward, count } = &self.onward_moves[context];
            let slack = tag - context as i32;
            moves += count;
            for (index, tagged_move) in onward.iter().enumerate() {
                let (tile, next) = tagged_move.packed_move.apply(state);
                let mut tag = slack + i32::from(tagged_move.tag_changes[tile]);
                if HAS_CONFLICTS && let Some((conflicts, changes)) = &self.conflicts {
                    tag -= conflicts.h_change(state, &changes[context][index], tile) << SLACK_SHIFT;
                }
                // Branchless filter: every successor is written, and the next overwrites it if it
                // is pruned.
                states[usize::from(length)] = next;
                tags[usize::from(length)] = tag;
                length = length.wrapping_add(u8::from(tag >= 0));
                highest_tag = highest_tag.max(tag as u32);
            }
        }
        *tally = Tally { moves, highest_tag };
        Some(top.start + usize::from(length))
    }
}

#[derive(Default)]
struct Tally {
    /// The number of moves from the expanded nodes, not counting those back to their parents.
    moves: u64,
    /// The highest tag when read as unsigned. That is the tag of the pruned node with the lowest f.
    highest_tag: u32,
}

fn context_of(blank: usize, via: u32) -> i32 {
    (4 * blank) as i32 + via as i32
}

impl<W: Word> SubtreeCounter<PackedPuzzle<W>> for BatchCounter<W> {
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
        self.tags[0] = (slack << SLACK_SHIFT) + context_of(packed::blank(state), via);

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
        let excess = (tally.highest_tag as i32 >> SLACK_SHIFT).unsigned_abs();
        Ok(Some(Subtree { statistics, lowest_pruned: bound + excess }))
    }
}
