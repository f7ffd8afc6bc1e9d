//! The 15-puzzle as a [`Problem`] whose h comes from the pattern databases, for the textbook
//! algorithms.

use std::cmp::Ordering;

use super::Patterns;
use super::lookup::{Lookup, PendingPosition, Position};
use crate::puzzle::Puzzle;
use crate::puzzle::board::{Board, Direction};
use crate::puzzle::fifteen::SHAPE;
use crate::puzzle::packed::{self, PackedPuzzle};
use crate::search::problem::{CycleCheck, Move, Node, NodeOf, Problem, State};

impl State for Position {
    type Word = u64;

    fn words(&self) -> &[u64] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    fn from_words(words: &[u64]) -> Self {
        bytemuck::cast_slice(words)[0]
    }
}

pub(crate) struct PatternPuzzle<'a> {
    /// Supplies everything but h.
    plain: PackedPuzzle,
    lookup: Lookup<'a>,
    start: Position,
    move_order: [Direction; 4],
}

impl<'a> PatternPuzzle<'a> {
    pub(crate) fn new(puzzle: &Puzzle, patterns: &'a Patterns) -> Self {
        let lookup = Lookup::new(patterns, &puzzle.goal);
        let start = lookup.position(&puzzle.start);
        Self { plain: PackedPuzzle::new(puzzle), lookup, start, move_order: puzzle.move_order }
    }

    pub(crate) fn position(&self, board: &Board) -> Position {
        self.lookup.position(board)
    }

    fn begin_move(&self, from: &Position, direction: Direction) -> Option<PendingPosition<'a>> {
        let blank = packed::blank(from.tiles);
        Some(self.lookup.begin_move(from, (blank, SHAPE.neighbour(blank, direction)?), direction))
    }
}

impl Problem for PatternPuzzle<'_> {
    type State = Position;
    type Cost = u32;

    const CYCLE_CHECK: CycleCheck = crate::puzzle::CYCLE_CHECK;

    fn start(&self) -> Position {
        self.start
    }

    fn estimate(&self, state: &Position) -> u32 {
        state.h()
    }

    fn is_goal(&self, state: &Position) -> bool {
        self.plain.is_goal(&state.tiles)
    }

    fn successors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        // All moves are begun before any is finished, so that their cache misses overlap.
        let begun = self
            .move_order
            .map(|direction| Some((direction, self.begin_move(&node.state, direction)?)));
        begun.into_iter().flatten().map(|(direction, pending)| {
            let state = pending.finish();
            Node { state, g: node.g + 1, h: state.h(), via: Some(direction as Move) }
        })
    }

    fn reverse(&self, via: Move) -> Option<Move> {
        self.plain.reverse(via)
    }

    fn write_state(&self, state: &Position, text: &mut String) {
        self.plain.write_state(&state.tiles, text);
    }

    fn move_name(&self, via: Move) -> &str {
        self.plain.move_name(via)
    }

    fn alphabetical(&self, left: &[u64], right: &[u64]) -> Ordering {
        self.plain.alphabetical(left, right)
    }
}
