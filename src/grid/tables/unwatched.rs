//! A specialised A* loop for the expansions that need no events. It expands the same cells in the
//! same order as the textbook's loop, with the same counts, in far fewer instructions.
//!
//! It builds no nodes, and compares all eight neighbours' records without a branch to find the few
//! that a move could improve.

use super::ring::{BucketRing, Entry};
use super::{CLOSED, Record, Records, is_live, record_of};
use crate::grid::Grid;
use crate::grid::cell::{Cell, Direction};
use crate::grid::map::offset;
use crate::search::observer::Statistics;
use crate::search::problem::Problem;
use crate::solve::distance::Distance;

/// A move, with all that the loop needs of it.
#[derive(Clone, Copy)]
struct Step {
    direction: Direction,
    /// What the move adds to a packed cell, and to a cell's index, with wrapping.
    cell_offset: u32,
    index_offset: u32,
    /// The cost of the move into a cell of the cheapest kind.
    cost: u64,
}

/// Implements [`Tables::expand_unwatched`](crate::search::tables::Tables::expand_unwatched). The
/// common case, with uniform costs and one goal, gets its own compiled copy of the loop.
pub(crate) fn expand(
    grid: &Grid,
    records: &mut Records,
    ring: &mut BucketRing,
    count: u64,
    open_size: u64,
) -> Statistics {
    let search = Search { grid, records, ring, count, open_size };
    match (grid.uniform_costs, grid.goals.only, grid.metric) {
        (Some(_), Some(goal), metric) if metric.distance != Distance::Euclidean => {
            let estimate = |cell: Cell| {
                metric.measure(cell.x().abs_diff(goal.x()), cell.y().abs_diff(goal.y()))
            };
            search.run(|_, _| None, estimate)
        }
        _ => search.run(
            |cell, direction| Some(grid.map.cost(cell, direction)),
            |cell| grid.estimate(&cell).0,
        ),
    }
}

struct Search<'a> {
    grid: &'a Grid,
    records: &'a mut Records,
    ring: &'a mut BucketRing,
    count: u64,
    open_size: u64,
}

impl Search<'_> {
    /// `cost` gives the cost of entering a cell, or `None` if the map's costs are uniform.
    #[inline(never)]
    fn run(
        self,
        cost: impl Fn(Cell, Direction) -> Option<u64>,
        estimate: impl Fn(Cell) -> u64,
    ) -> Statistics {
        let Self { grid, records: Records { cells, taken }, ring, count, open_size } = self;
        let (map, cells, mut bounding_box) = (&*grid.map, &mut cells[..], *taken);
        let (stride, cheapest, neighbours) = (map.stride, map.cheapest, &map.neighbours[..]);
        let steps = grid.order.map(|direction| Step {
            direction,
            cell_offset: Cell(0).moved(direction, 1).0,
            index_offset: offset(stride, direction) as u32,
            cost: cheapest[usize::from(direction.is_diagonal())],
        });
        let (mut expanded, mut successors, mut opened, mut generated, mut peak) = (0, 0, 0, 0, 0);

        while expanded < count {
            let Some(entry) = ring.pop(is_live(cells)) else { break };
            // Only a goal has an h of 0. It is left for the textbook's loop to take.
            if entry.h == 0 {
                ring.push(entry);
                break;
            }
            let (index, g) = (entry.index as usize, entry.f - entry.h);
            let legal = map.legal[usize::from(neighbours[index])];
            let improvable =
                legal & improvable(cells, index, stride, cheapest.map(|cost| record_of(g + cost)));
            cells[index] |= CLOSED;
            bounding_box.include(entry.cell);
            for position in Direction::among(grid.order_positions[usize::from(improvable)]) {
                let step = &steps[position.index()];
                let cell = Cell(entry.cell.0.wrapping_add(step.cell_offset));
                let index = entry.index.wrapping_add(step.index_offset);
                let cost = cost(cell, step.direction);
                let record = &mut cells[index as usize];
                let g = g + cost.unwrap_or(step.cost);
                if cost.is_some() && record_of(g) <= *record {
                    continue;
                }
                opened += 1;
                generated += u64::from(*record == 0);
                *record = record_of(g) | Record::from(step.direction.via());
                let h = estimate(cell);
                ring.push(Entry { f: g + h, h, cell, index });
            }
            expanded += 1;
            successors += u64::from(legal.count_ones());
            peak = peak.max(open_size + generated - expanded);
        }
        *taken = bounding_box;
        let (improved, discarded) = (opened - generated, successors - opened);
        Statistics {
            expanded,
            generated,
            improved,
            discarded,
            peak_open: peak,
            ..Statistics::default()
        }
    }
}

/// The set of directions in which a move could improve the neighbour's record, given the best
/// records that a straight and a diagonal move could make.
#[inline(always)]
fn improvable(
    cells: &[Record],
    index: usize,
    stride: usize,
    [straight, diagonal]: [Record; 2],
) -> u8 {
    let around = &cells[index - stride - 1..index + stride + 2];
    let row =
        |start: usize| around[start..].first_chunk::<3>().expect("a cell has eight neighbours");
    let (above, beside, below) = (row(0), row(stride), row(2 * stride));
    let straights = [above[1], below[1], beside[0], beside[2]].map(|record| straight > record);
    let diagonals = [above[0], above[2], below[0], below[2]].map(|record| diagonal > record);
    let bits = straights.into_iter().chain(diagonals);
    bits.rev().fold(0, |set, bit| 2 * set + u8::from(bit))
}
