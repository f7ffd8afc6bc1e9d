//! A search's goals, and the distance to the nearest of them.

use std::sync::Arc;

use super::cell::Cell;
use super::map::{ONE, SQUARE_ROOT_OF_TWO};
use crate::solve::distance::Distance;

#[derive(Clone, Copy)]
pub(super) struct Metric {
    pub distance: Distance,
    /// What a cell adds along the longer axis, and along the shorter. For Euclidean distance, along an axis
    /// and along a diagonal.
    weights: [u64; 2],
}

impl Metric {
    /// With the costs of a straight and a diagonal move.
    pub fn new(distance: Distance, [straight, diagonal]: [u64; 2]) -> Self {
        let short = match distance {
            Distance::Octile => diagonal - straight,
            Distance::Manhattan => straight,
            Distance::Chebyshev => 0,
            Distance::Euclidean => times_root_of_two(straight),
        };
        Self { distance, weights: [straight, short] }
    }

    #[inline(always)]
    pub fn measure(self, across: usize, down: usize) -> u64 {
        let (long, short) = (across.max(down) as u64, across.min(down) as u64);
        if self.distance == Distance::Euclidean {
            return euclidean(long, short, self.weights);
        }
        long * self.weights[0] + short * self.weights[1]
    }
}

/// A multiple of the root of 2 is rounded as in g, so that equal f values stay equal. Far from a
/// diagonal, a large one would round up by more than consistency allows.
#[inline(never)]
fn euclidean(long: u64, short: u64, [unit, root]: [u64; 2]) -> u64 {
    let square = long * long + short * short;
    match (square / 2).isqrt() {
        times if 2 * times * times == square && (long == short || times <= 100) => times * root,
        _ => (u128::from(square) * u128::from(unit).pow(2)).isqrt() as u64,
    }
}

pub(super) fn times_root_of_two(cost: u64) -> u64 {
    (u128::from(cost) * SQUARE_ROOT_OF_TWO.0).div_ceil(ONE.into()) as u64
}

#[derive(Clone)]
pub struct Goals {
    /// As they were given, with any repeats.
    pub listed: Arc<[Cell]>,
    /// The goal, if there is only one.
    pub(super) only: Option<Cell>,
    /// Row by row, and column by column with x and y swapped.
    sorted: Arc<[Vec<Cell>; 2]>,
}

impl Goals {
    pub(super) fn new(listed: Arc<[Cell]>) -> Self {
        let mut sorted = [listed.to_vec(), listed.iter().copied().map(transposed).collect()];
        for cells in &mut sorted {
            cells.sort_unstable();
            cells.dedup();
        }
        let only = if let [only] = sorted[0][..] { Some(only) } else { None };
        Self { listed, only, sorted: Arc::new(sorted) }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.sorted[0]
    }

    #[inline(always)]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.only.map_or_else(|| self.cells().binary_search(&cell).is_ok(), |only| only == cell)
    }

    #[inline(always)]
    pub(super) fn nearest(&self, cell: Cell, metric: Metric) -> u64 {
        match self.only {
            Some(goal) => metric.measure(cell.x().abs_diff(goal.x()), cell.y().abs_diff(goal.y())),
            None => self.nearest_of_several(cell, metric),
        }
    }

    /// Looks at two goals of each row, outwards, until a row is itself too far.
    #[inline(never)]
    fn nearest_of_several(&self, cell: Cell, metric: Metric) -> u64 {
        let (mut above, mut below) =
            self.cells().split_at(self.cells().partition_point(|&it| it < cell));
        let (columns, mut nearest) = (&self.sorted[1], u64::MAX);
        let least_across =
            cell.x().abs_diff(cell.x().clamp(columns[0].y(), columns[columns.len() - 1].y()));
        let mut try_row = |row: &[Cell]| {
            let (down, place) =
                (row[0].y().abs_diff(cell.y()), row.partition_point(|it| it.x() < cell.x()));
            let beside = row[place.saturating_sub(1)..].iter().take(2);
            let across = beside.map(|it| it.x().abs_diff(cell.x())).min().unwrap_or_default();
            nearest = nearest.min(metric.measure(across, down));
            metric.measure(least_across, down) < nearest
        };
        while let Some(last) = above.last() {
            let (rest, row) = above.split_at(above.partition_point(|it| it.y() < last.y()));
            above = if try_row(row) { rest } else { &[] };
        }
        while let Some(first) = below.first() {
            let (row, rest) = below.split_at(below.partition_point(|it| it.y() == first.y()));
            below = if try_row(row) { rest } else { &[] };
        }
        nearest
    }

    /// How many straight steps by this offset lead from `cell` to the next goal, walls aside.
    #[inline(always)]
    pub(super) fn ahead(&self, cell: Cell, (x, y): (isize, isize)) -> Option<usize> {
        let turned = |it| if x == 0 { transposed(it) } else { it };
        let (from, is_forwards) = (turned(cell), x + y > 0);
        let goal = match (self.only, &self.sorted[usize::from(x == 0)]) {
            (Some(only), _) => turned(only),
            (None, line) if is_forwards => *line.get(line.partition_point(|&it| it <= from))?,
            (None, line) => *line[..line.partition_point(|&it| it < from)].last()?,
        };
        let is_ahead = goal.y() == from.y() && if is_forwards { goal > from } else { goal < from };
        is_ahead.then(|| goal.x().abs_diff(from.x()))
    }
}

#[inline(always)]
fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.y(), cell.x())
}
