//! The expansions of plain A* that nobody watches. They are those of the textbook's loop, in far
//! fewer instructions.

use super::ring::{Entry, Ring};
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
    /// What it adds to a cell's number, and to its index.
    cell: u32,
    index: u32,
    /// Into a cheapest cell.
    cost: u64,
}

/// As [`Tables::expand_unwatched`](crate::search::tables::Tables::expand_unwatched).
pub fn expand(
    grid: &Grid,
    records: &mut Records,
    ring: &mut Ring,
    count: u64,
    open_size: u64,
) -> Statistics {
    let search = Search { grid, records, ring, count, open_size };
    match (grid.even_costs, grid.goals.only, grid.metric) {
        (Some(_), Some(goal), metric) if metric.distance != Distance::Euclidean => {
            let estimate =
                |it: Cell| metric.measure(it.x().abs_diff(goal.x()), it.y().abs_diff(goal.y()));
            search.run(|_, _| None, estimate)
        }
        _ => search
            .run(|cell, direction| Some(grid.map.cost(cell, direction)), |it| grid.estimate(&it).0),
    }
}

struct Search<'a> {
    grid: &'a Grid,
    records: &'a mut Records,
    ring: &'a mut Ring,
    count: u64,
    open_size: u64,
}

impl Search<'_> {
    /// `cost` is of entering a cell, unless every cell is a cheapest one.
    #[inline(never)]
    fn run(
        self,
        cost: impl Fn(Cell, Direction) -> Option<u64>,
        estimate: impl Fn(Cell) -> u64,
    ) -> Statistics {
        let Self { grid, records: Records { cells, taken }, ring, count, open_size } = self;
        let (map, cells, mut rectangle) = (&*grid.map, &mut cells[..], *taken);
        let (stride, cheapest, neighbours) = (map.stride, map.cheapest, &map.neighbours[..]);
        let steps = grid.order.map(|direction| Step {
            direction,
            cell: Cell(0).moved(direction, 1).0,
            index: offset(stride, direction) as u32,
            cost: cheapest[usize::from(direction.is_diagonal())],
        });
        let (mut expanded, mut successors, mut opened, mut generated, mut peak) = (0, 0, 0, 0, 0);

        while expanded < count {
            let Some(entry) = ring.pop(is_live(cells)) else { break };
            // Only a goal has an h of 0.
            if entry.h == 0 {
                ring.push(entry);
                break;
            }
            let (index, g) = (entry.index as usize, entry.f - entry.h);
            let legal = map.legal[usize::from(neighbours[index])];
            let unbeaten =
                legal & unbeaten(cells, index, stride, cheapest.map(|it| record_of(g + it)));
            cells[index] |= CLOSED;
            rectangle.include(entry.cell);
            for place in Direction::among(grid.places[usize::from(unbeaten)]) {
                let step = &steps[place.index()];
                let (cell, index) = (
                    Cell(entry.cell.0.wrapping_add(step.cell)),
                    entry.index.wrapping_add(step.index),
                );
                let (cost, record) = (cost(cell, step.direction), &mut cells[index as usize]);
                let g = g + cost.unwrap_or(step.cost);
                if cost.is_some() && record_of(g) <= *record {
                    continue;
                }
                (opened, generated) = (opened + 1, generated + u64::from(*record == 0));
                *record = record_of(g) | Record::from(step.direction.via());
                let h = estimate(cell);
                ring.push(Entry { f: g + h, h, cell, index });
            }
            (expanded, successors) = (expanded + 1, successors + u64::from(legal.count_ones()));
            peak = peak.max(open_size + generated - expanded);
        }
        *taken = rectangle;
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

/// The directions in which a neighbour's record is lower than a straight or a diagonal move would make it.
#[inline(always)]
fn unbeaten(
    cells: &[Record],
    index: usize,
    stride: usize,
    [straight, diagonal]: [Record; 2],
) -> u8 {
    let around = &cells[index - stride - 1..index + stride + 2];
    let row = |at: usize| around[at..].first_chunk::<3>().expect("a cell has eight neighbours");
    let (above, beside, below) = (row(0), row(stride), row(2 * stride));
    let straights = [above[1], below[1], beside[0], beside[2]].map(|it| straight > it);
    let diagonals = [above[0], above[2], below[0], below[2]].map(|it| diagonal > it);
    let bits = straights.into_iter().chain(diagonals);
    bits.rev().fold(0, |set, bit| 2 * set + u8::from(bit))
}
