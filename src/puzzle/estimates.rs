//! A caller's own heuristic: a table of h for every board that can reach the goal, and the search
//! problem that reads it.

use std::cmp::Ordering;

use super::board::{Board, Direction, Shape};
use super::distances::{self, DistanceTable};
use super::packed::{self, PackedPuzzle};
use super::{Puzzle, parse};
use crate::search::decimal::Decimal;
use crate::search::problem::{Cost, CycleCheck, Move, Node, NodeOf, Problem};
use crate::search::tables::PackedProblem;
use crate::text::{Message, message};

/// Markers in `values`. A finite h is at most 10^18 billionths, so it cannot be mistaken for one.
const INFINITE: u64 = u64::MAX;
const MISSING: u64 = u64::MAX - 1;

/// The tuned OPEN has a stack for each f and h, so it takes only small values.
const MAX_SMALL: Decimal = Decimal::whole(127);

pub(crate) struct Estimates {
    goal: Board,
    distances: DistanceTable,
    /// Each board's h in billionths, indexed by the board's rank.
    values: Vec<u64>,
    /// True if no move changes h by more than 1.
    changes_by_at_most_one: bool,
    /// True if every h is a whole number of at most [`MAX_SMALL`].
    pub are_small_and_whole: bool,
}

impl Estimates {
    /// The memory that a table takes while it is made.
    pub(crate) fn bytes(shape: Shape) -> usize {
        2 * size_of::<u64>() * Self::count_for(shape) + distances::LAYERS_BYTES
    }

    /// How many boards can reach a goal: half of the orders of the tiles.
    pub(crate) fn count_for(shape: Shape) -> usize {
        (1..=shape.cells()).product::<usize>() / 2
    }

    pub(crate) fn check_shape(shape: Shape) -> Result<(), Message> {
        match shape.cells() {
            ..=distances::MAX_CELLS => Ok(()),
            cells => {
                Err(message!("estimates-board-too-large", cells, limit = distances::MAX_CELLS))
            }
        }
    }

    /// The h of a packed board. A board that was not listed cannot reach the goal, and has 0.
    #[inline]
    pub(crate) fn of(&self, state: u64) -> Decimal {
        match self.values[self.distances.rank(state)] {
            MISSING => Decimal::ZERO,
            INFINITE => Decimal::INFINITY,
            billionths => Decimal(billionths.into()),
        }
    }

    pub(crate) fn count(&self) -> usize {
        Self::count_for(self.goal.shape)
    }

    /// Whether the table also has every board that can reach this other goal.
    pub(crate) fn covers(&self, goal: &Board) -> bool {
        goal.can_reach(&self.goal)
    }

    pub(crate) fn is_consistent(&self, goal: &Board) -> bool {
        self.changes_by_at_most_one
            && self.covers(goal)
            && self.of(packed::pack(goal)) == Decimal::ZERO
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Board, Decimal)> {
        self.states().map(|state| (packed::unpack(state, self.goal.shape), self.of(state)))
    }

    /// The boards that can reach the goal, nearest first.
    fn states(&self) -> impl Iterator<Item = u64> + use<> {
        self.distances.layers(&self.goal).flatten()
    }

    fn is_listed(&self, state: u64) -> bool {
        self.values[self.distances.rank(state)] != MISSING
    }
}

/// A table that may still lack boards.
pub(crate) struct EstimatesBuilder(Estimates);

impl EstimatesBuilder {
    pub(crate) fn new(goal: &Board) -> Self {
        let distances = DistanceTable::to(goal);
        let values = vec![MISSING; distances.table_length()];
        let goal = goal.clone();
        Self(Estimates {
            goal,
            distances,
            values,
            changes_by_at_most_one: true,
            are_small_and_whole: true,
        })
    }

    pub(crate) fn add(&mut self, text: &str, h: Decimal) -> Result<(), Message> {
        let Estimates { goal, distances, values, are_small_and_whole, .. } = &mut self.0;
        *are_small_and_whole &= h <= MAX_SMALL && Decimal::whole(h.to_whole()) == h;
        let state = match read_plain(text.as_bytes(), goal.shape) {
            Some(state) => state,
            None => {
                packed::pack(&parse::board_of_shape(text, goal.shape).map_err(|error| error.0)?)
            }
        };
        let value = u64::try_from(h.0).unwrap_or(INFINITE);
        match std::mem::replace(&mut values[distances.rank(state)], value) {
            MISSING => Ok(()),
            _ => Err(message!("estimates-board-twice", board = packed::unpack(state, goal.shape))),
        }
    }

    pub(crate) fn finish(self) -> Result<Estimates, Message> {
        let mut table = self.0;
        for state in table.states() {
            if !table.is_listed(state) {
                return Err(why_incomplete(&table, state));
            }
            let h = table.of(state);
            // Each move is one of these two, or the reverse of one.
            table.changes_by_at_most_one &= [Direction::Down, Direction::Right]
                .into_iter()
                .filter_map(|direction| table.distances.step(state, direction))
                .all(|next| table.of(next).0.abs_diff(h.0) <= Decimal::ONE.0);
        }
        Ok(table)
    }
}

fn why_incomplete(table: &Estimates, first: u64) -> Message {
    let missing = table.states().filter(|&state| !table.is_listed(state)).count();
    let (board, count) = (packed::unpack(first, table.goal.shape), table.count());
    let advice = (missing == count).then(|| message!("estimates-for-other-goal"));
    message!("estimates-incomplete", board, count, missing).and(advice)
}

/// Quickly reads the two usual forms of a board, "283164705" and "2 8 3/1 6 4/7 0 5", since a table
/// has up to 181,440 boards. Returns `None` for any other text.
fn read_plain(text: &[u8], shape: Shape) -> Option<u64> {
    let cells = shape.cells();
    let separator = |cell| if shape.column(cell) == 0 { b'/' } else { b' ' };
    let is_spaced =
        text.len() == 2 * cells - 1 && (1..cells).all(|cell| text[2 * cell - 1] == separator(cell));
    if !is_spaced && text.len() != cells {
        return None;
    }
    let (mut state, mut seen) = (0, 0_u32);
    for &digit in text.iter().step_by(1 + usize::from(is_spaced)).rev() {
        let tile = char::from(digit).to_digit(10)?;
        state = state << 4 | u64::from(tile);
        seen |= 1 << tile;
    }
    (seen == (1 << cells) - 1).then_some(state)
}

/// A packed puzzle whose h is looked up in a caller's table.
struct EstimatedPuzzle<'a, F> {
    plain: PackedPuzzle,
    estimates: &'a Estimates,
    /// Converts a decimal to the search's type of cost.
    convert: F,
}

/// The puzzle with any estimates, and exact decimal costs.
pub(crate) fn decimal_problem<'a>(
    puzzle: &Puzzle,
    estimates: &'a Estimates,
) -> impl Problem<State = u64> + use<'a> {
    EstimatedPuzzle { plain: PackedPuzzle::new(puzzle), estimates, convert: |h: Decimal| h }
}

/// The puzzle with integer costs, which suit the tuned tables. The estimates must be small and
/// whole.
pub(crate) fn integer_problem<'a>(
    puzzle: &Puzzle,
    estimates: &'a Estimates,
) -> impl PackedProblem<State = u64> + use<'a> {
    // Dividing 64 bits by a constant is a multiplication; dividing 128 is a call.
    let convert = |h: Decimal| (h.0 as u64 / Decimal::ONE.0 as u64) as u32;
    EstimatedPuzzle { plain: PackedPuzzle::new(puzzle), estimates, convert }
}

impl<C: Cost, F: Fn(Decimal) -> C> Problem for EstimatedPuzzle<'_, F> {
    type State = u64;
    type Cost = C;

    const CYCLE_CHECK: CycleCheck = super::CYCLE_CHECK;

    #[inline]
    fn estimate(&self, &state: &u64) -> C {
        (self.convert)(self.estimates.of(state))
    }

    #[inline]
    fn successors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        self.plain.moves(node.state).map(move |(via, state)| Node {
            state,
            g: node.g + C::ONE,
            h: self.estimate(&state),
            via: Some(via),
        })
    }

    fn start(&self) -> u64 {
        self.plain.start()
    }

    #[inline]
    fn is_goal(&self, state: &u64) -> bool {
        self.plain.is_goal(state)
    }

    fn move_name(&self, via: Move) -> &str {
        self.plain.move_name(via)
    }

    fn reverse(&self, via: Move) -> Option<Move> {
        self.plain.reverse(via)
    }

    fn alphabetical(&self, left: &[u64], right: &[u64]) -> Ordering {
        self.plain.alphabetical(left, right)
    }

    fn write_state(&self, state: &u64, text: &mut String) {
        self.plain.write_state(state, text);
    }
}

impl<F: Fn(Decimal) -> u32> PackedProblem for EstimatedPuzzle<'_, F> {
    fn undo(&self, state: u64, via: Move) -> u64 {
        self.plain.undo(state, via)
    }

    #[inline(always)]
    fn neighbours(&self, state: u64) -> [u64; 4] {
        self.plain.neighbours(state)
    }

    #[inline(always)]
    fn group(&self, state: u64) -> (u64, usize) {
        self.plain.group(state)
    }

    #[inline(always)]
    fn neighbouring_groups(&self, state: u64) -> [u64; 2] {
        self.plain.neighbouring_groups(state)
    }

    fn to_alphabetical(&self, state: u64) -> u64 {
        self.plain.to_alphabetical(state)
    }

    fn undo_alphabetical(&self, number: u64) -> u64 {
        self.plain.undo_alphabetical(number)
    }
}
