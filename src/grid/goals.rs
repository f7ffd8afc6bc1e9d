//! A search's goals, and the distance to the nearest of them.

use std::sync::Arc;

use super::cell::Cell;
use super::map::{ONE, SQUARE_ROOT_OF_TWO};
use crate::solve::distance::Distance;

/// A distance between cells, scaled by the costs of moves, from which h is computed.
#[derive(Clone, Copy)]
pub(super) struct Metric {
    pub distance: Distance,
    /// The cost for each cell along the longer axis, and for each along the shorter. For Euclidean
    /// distance, the cost of a straight step and of a diagonal one.
    weights: [u64; 2],
}

impl Metric {
    /// Takes the costs of the cheapest straight move and the cheapest diagonal one.
    pub(crate) fn new(distance: Distance, [straight, diagonal]: [u64; 2]) -> Self {
        let short = match distance {
            Distance::Octile => diagonal - straight,
            Distance::Manhattan => straight,
            Distance::Chebyshev => 0,
            Distance::Euclidean => times_root_of_two(straight),
        };
        Self { distance, weights: [straight, short] }
    }

    #[inline(always)]
    pub(crate) fn measure(self, across: usize, down: usize) -> u64 {
        let (long, short) = (across.max(down) as u64, across.min(down) as u64);
        if self.distance == Distance::Euclidean {
            return euclidean(long, short, self.weights);
        }
        long * self.weights[0] + short * self.weights[1]
    }
}

/// Euclidean distance. A whole multiple of √2 is rounded as diagonal moves are in g, so that equal
/// f values stay equal. A large multiple that is off the diagonal is not, because it would be
/// rounded up by more than consistency allows.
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
pub(crate) struct Goals {
    /// The goals as they were given, with any repeats.
    pub listed: Arc<[Cell]>,
    /// The goal, if there is only one.
    pub(super) only: Option<Cell>,
    /// The distinct goals sorted row by row, and the same transposed, which sorts them column by
    /// column.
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

    pub(crate) fn cells(&self) -> &[Cell] {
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

    /// Scans the rows of goals outwards from the cell, until a row is too far to hold a nearer
    /// goal. In each row only the two goals on either side of the cell can be nearest.
    #[inline(never)]
    fn nearest_of_several(&self, cell: Cell, metric: Metric) -> u64 {
        let (mut above, mut below) =
            self.cells().split_at(self.cells().partition_point(|&goal| goal < cell));
        let (columns, mut nearest) = (&self.sorted[1], u64::MAX);
        let least_across =
            cell.x().abs_diff(cell.x().clamp(columns[0].y(), columns[columns.len() - 1].y()));
        let mut try_row = |row: &[Cell]| {
            let down = row[0].y().abs_diff(cell.y());
            let place = row.partition_point(|goal| goal.x() < cell.x());
            let beside = row[place.saturating_sub(1)..].iter().take(2);
            let across = beside.map(|goal| goal.x().abs_diff(cell.x())).min().unwrap_or_default();
            nearest = nearest.min(metric.measure(across, down));
            metric.measure(least_across, down) < nearest
        };
        while let Some(last) = above.last() {
            let (rest, row) = above.split_at(above.partition_point(|goal| goal.y() < last.y()));
            above = if try_row(row) { rest } else { &[] };
        }
        while let Some(first) = below.first() {
            let (row, rest) = below.split_at(below.partition_point(|goal| goal.y() == first.y()));
            below = if try_row(row) { rest } else { &[] };
        }
        nearest
    }

    /// How many straight steps by this offset lead from `cell` to the next goal, ignoring walls.
    #[inline(always)]
    pub(super) fn steps_to_goal_ahead(&self, cell: Cell, (x, y): (isize, isize)) -> Option<usize> {
        // A column is searched as a row of the transposed map.
        let turned = |cell| if x == 0 { transposed(cell) } else { cell };
        let (from, is_forwards) = (turned(cell), x + y > 0);
        let goal = match (self.only, &self.sorted[usize::from(x == 0)]) {
            (Some(only), _) => turned(only),
            (None, line) if is_forwards => *line.get(line.partition_point(|&goal| goal <= from))?,
            (None, line) => *line[..line.partition_point(|&goal| goal < from)].last()?,
        };
        let is_ahead = goal.y() == from.y() && if is_forwards { goal > from } else { goal < from };
        is_ahead.then(|| goal.x().abs_diff(from.x()))
    }
}

#[inline(always)]
fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.y(), cell.x())
}
