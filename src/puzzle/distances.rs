//! The true distance of every board of up to 9 cells.

use std::sync::OnceLock;

use super::board::{Board, Direction, Shape};
use super::heuristic::Cells;
use super::packed::{self, slide};

pub const MAX_CELLS: usize = 9;

/// The most that [`Distances::layers`] holds: a flag for each order of the tiles, and two layers.
pub const LAYERS_BYTES: usize = 1 << 20;

const UNREACHED: u8 = u8::MAX;

/// With its tiles renumbered, a goal differs from another of its shape only in where the blank is.
/// By height, width and that cell. All of them together take 4 MB.
static TABLES: [[[OnceLock<Vec<u8>>; MAX_CELLS]; 5]; 5] =
    [const { [const { [const { OnceLock::new() }; MAX_CELLS] }; 5] }; 5];

#[derive(Clone, Copy)]
pub struct Distances {
    shape: Shape,
    /// By tile: its number in the table's goal.
    labels: [u8; 16],
    /// By the rank of the renumbered board.
    table: &'static [u8],
}

impl Distances {
    /// The first call for a table takes some milliseconds.
    pub fn to(goal: &Board) -> Self {
        let mut labels = [0; 16];
        for (label, &tile) in (1..).zip(goal.tiles.iter().filter(|&&tile| tile != 0)) {
            labels[usize::from(tile)] = label;
        }
        let mut distances = Self { shape: goal.shape, labels, table: &[] };
        distances.table = slot(goal).get_or_init(|| distances.fill(goal));
        distances
    }

    /// Whether [`Self::to`] would return at once.
    pub fn are_ready(goal: &Board) -> bool {
        goal.shape.cells() <= MAX_CELLS && slot(goal).get().is_some()
    }

    /// For a packed board that can reach the goal.
    pub fn of(&self, state: u64) -> u32 {
        self.table[self.rank(state)].into()
    }

    /// Of the shortest paths, the first in `move_order`.
    pub fn path(&self, start: &Board, move_order: [Direction; 4]) -> Vec<Direction> {
        let mut state = packed::pack(start);
        let step = |remaining| {
            let mut options = move_order.iter().filter_map(|&it| Some((it, self.step(state, it)?)));
            let direction;
            (direction, state) = options.find(|&(_, next)| self.of(next) == remaining)?;
            Some(direction)
        };
        (0..self.of(packed::pack(start))).rev().map_while(step).collect()
    }

    /// The packed boards at each distance from `goal`, from 0 up.
    pub fn layers(self, goal: &Board) -> impl Iterator<Item = Vec<u64>> + use<> {
        let first = packed::pack(goal);
        let mut seen = vec![false; self.table_length()];
        seen[self.rank(first)] = true;
        std::iter::successors(Some(vec![first]), move |layer: &Vec<u64>| {
            let steps = layer
                .iter()
                .flat_map(|&state| Direction::ALL.map(|it| self.step(state, it)))
                .flatten();
            let next: Vec<u64> = steps
                .filter(|&next| !std::mem::replace(&mut seen[self.rank(next)], true))
                .collect();
            (!next.is_empty()).then_some(next)
        })
    }

    pub(super) fn table_length(&self) -> usize {
        (1..=self.shape.cells()).product()
    }

    pub(super) fn step(&self, state: u64, direction: Direction) -> Option<u64> {
        let blank = packed::blank(state);
        Some(slide(state, self.shape.neighbour(blank, direction)?, blank))
    }

    fn fill(self, goal: &Board) -> Vec<u8> {
        let mut table = vec![UNREACHED; self.table_length()];
        for (distance, layer) in (0..).zip(self.layers(goal)) {
            layer.into_iter().for_each(|state| table[self.rank(state)] = distance);
        }
        table
    }

    /// The board's place among all orders of its tiles.
    #[inline]
    pub(super) fn rank(&self, state: u64) -> usize {
        // For each label, four bits count the lower labels that have not been seen yet.
        let mut lower = 0xfedc_ba98_7654_3210u64;
        let cells = self.shape.cells();
        (0..cells).fold(0, |rank, cell| {
            let label = usize::from(self.labels[usize::from(state.tile(cell))]);
            let digit = usize::from(lower.tile(label));
            lower -= 0x1111_1111_1111_1110 << (4 * label);
            rank * (cells - cell) + digit
        })
    }
}

fn slot(goal: &Board) -> &'static OnceLock<Vec<u8>> {
    &TABLES[goal.shape.height][goal.shape.width][goal.blank()]
}
