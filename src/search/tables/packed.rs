//! What the tables for states that fit in a word have in common: the problem, and a packed node.

use super::packed_store::Key;
use crate::search::priority::{Priority, TieBreak};
use crate::search::problem::{Move, Problem};

/// A problem that suits those tables. Its moves are numbered 0 to 3, cost 1 and can be undone.
/// Its h and its shortest path are each below 480.
pub trait PackedProblem: Problem<State: Key, Cost = u32> {
    /// The state from which `via` led to `state`. With this, the store need not keep parents.
    fn undo(&self, state: Self::State, via: Move) -> Self::State;
    /// The states one move away, padded with repeats. They are used only for prefetching.
    fn neighbours(&self, state: Self::State) -> [Self::State; 4];
    /// Puts states that are a few moves apart into groups, which share an entry of the store. A move
    /// within a group then needs no other cache line. Returns the group's key, and the state's
    /// number in it, which is below half the bytes of a key.
    fn group(&self, state: Self::State) -> (Self::State, usize);
    /// The keys of the other groups that a move from `state` leads to, padded with any key.
    fn neighbouring_groups(&self, state: Self::State) -> [Self::State; 2];
    /// A number for each state, which orders them as their texts sort.
    fn to_alphabetical(&self, state: Self::State) -> Self::State;
    fn undo_alphabetical(&self, number: Self::State) -> Self::State;

    /// The moves of the path to `state` in reverse order, given each state's [packed](pack) value.
    fn moves_back(
        &self,
        mut state: Self::State,
        value_of: impl Fn(Self::State) -> u32,
    ) -> Vec<Move> {
        Vec::from_iter(std::iter::from_fn(|| {
            let (_, via) = unpack(value_of(state));
            state = self.undo(state, via?);
            via
        }))
    }
}

/// A flag that a [packed](pack) value has room for.
pub(super) const CLOSED: u32 = 4;
const G_SHIFT: u32 = 3;

/// The largest g that a packed value holds. Only a depth-first search of over 10 GB reaches it.
pub(super) const MAX_G: u32 = (u32::MAX >> G_SHIFT) - 1;

/// Packs, from high bits to low: g + 1, the flag, and two bits for the last move. It is never 0.
#[inline(always)]
pub(super) fn pack(g: u32, via: Option<Move>) -> u32 {
    (g + 1) << G_SHIFT | via.unwrap_or(0)
}

/// The g and the last move. Only the start has g = 0, and a value of 0 gives the largest g.
#[inline(always)]
pub(super) fn unpack(value: u32) -> (u32, Option<Move>) {
    let g = (value >> G_SHIFT).wrapping_sub(1);
    (g, (g > 0).then_some(value & 3))
}

/// A state as OPEN holds it. Under the alphabetical tie-break, it then compares as its text does.
#[inline(always)]
pub(super) fn to_queued<P: PackedProblem>(
    problem: &P,
    priority: Priority,
    state: P::State,
) -> P::State {
    if priority.tie_break == TieBreak::Alphabetical {
        problem.to_alphabetical(state)
    } else {
        state
    }
}

#[inline(always)]
pub(super) fn from_queued<P: PackedProblem>(
    problem: &P,
    priority: Priority,
    queued: P::State,
) -> P::State {
    if priority.tie_break == TieBreak::Alphabetical {
        problem.undo_alphabetical(queued)
    } else {
        queued
    }
}
