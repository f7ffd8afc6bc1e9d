//! The true distance to the goal of every board of up to 9 cells. A breadth-first search from the
//! goal fills a table, which is indexed by the rank of a board's permutation.

use std::sync::OnceLock;

use super::board::{Board, Direction, Shape};
use super::heuristic::Cells;
use super::packed::{self, slide};

pub(crate) const MAX_CELLS: usize = 9;

/// The most that [`DistanceTable::layers`] holds: a flag for each order of the tiles, and two layers.
pub(crate) const LAYERS_BYTES: usize = 1 << 20;

const UNREACHED: u8 = u8::MAX;

/// The tables built so far, indexed by height, width and the cell of the goal's blank. Once its
/// tiles are renumbered, nothing else tells one goal from another. All of them together take 4 MB.
static TABLES: [[[OnceLock<Vec<u8>>; MAX_CELLS]; 5]; 5] =
    [const { [const { [const { OnceLock::new() }; MAX_CELLS] }; 5] }; 5];

#[derive(Clone, Copy)]
pub(crate) struct DistanceTable {
    shape: Shape,
    /// Each tile's number after renumbering.
    labels: [u8; 16],
    /// The distances, indexed by the rank of the renumbered board.
    table: &'static [u8],
}

impl DistanceTable {
    /// The distances to `goal`. The first call that needs a table takes some milliseconds to build
    /// it.
    pub(crate) fn to(goal: &Board) -> Self {
        let mut labels = [0; 16];
        for (label, &tile) in (1..).zip(goal.tiles.iter().filter(|&&tile| tile != 0)) {
            labels[usize::from(tile)] = label;
        }
        let mut distances = Self { shape: goal.shape, labels, table: &[] };
        distances.table = cached_table(goal).get_or_init(|| distances.fill(goal));
        distances
    }

    /// Whether [`Self::to`] would return at once.
    pub(crate) fn is_ready(goal: &Board) -> bool {
        goal.shape.cells() <= MAX_CELLS && cached_table(goal).get().is_some()
    }

    /// The distance of a packed board that can reach the goal.
    pub(crate) fn of(&self, state: u64) -> u32 {
        self.table[self.rank(state)].into()
    }

    /// The shortest path that comes first in `move_order`.
    pub(crate) fn path(&self, start: &Board, move_order: [Direction; 4]) -> Vec<Direction> {
        let mut state = packed::pack(start);
        let mut path = Vec::new();
        for remaining in (0..self.of(state)).rev() {
            let mut moves = move_order
                .iter()
                .filter_map(|&direction| Some((direction, self.step(state, direction)?)));
            let Some((direction, next)) = moves.find(|&(_, next)| self.of(next) == remaining)
            else {
                break;
            };
            path.push(direction);
            state = next;
        }
        path
    }

    /// The packed boards at each distance from `goal`, from 0 up.
    pub(crate) fn layers(self, goal: &Board) -> impl Iterator<Item = Vec<u64>> + use<> {
        let first = packed::pack(goal);
        let mut seen = vec![false; self.table_length()];
        seen[self.rank(first)] = true;
        std::iter::successors(Some(vec![first]), move |layer: &Vec<u64>| {
            let steps = layer
                .iter()
                .flat_map(|&state| Direction::ALL.map(|direction| self.step(state, direction)))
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

    /// The board's rank among all permutations of its tiles, from its Lehmer code.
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

fn cached_table(goal: &Board) -> &'static OnceLock<Vec<u8>> {
    &TABLES[goal.shape.height][goal.shape.width][goal.blank()]
}
