//! A specialised loop for the expansions that need no events. It expands the same cells in the
//! same order as the textbook's loop, with the same counts, in far fewer instructions.
//!
//! It builds no nodes, and compares all eight neighbours' records without a branch to find the few
//! that a move could improve.

use super::{
    CLOSED, CellArrays, Record, cell_of, g_of, is_open, item_of, record_of, record_of_entry,
};
use crate::grid::Grid;
use crate::grid::cell::{Cell, Direction};
use crate::grid::map::offset;
use crate::search::observer::Statistics;
use crate::search::problem::Problem;
use crate::search::rules::SuccessorOrder;
use crate::search::tables::{Batch, BatchOutcome};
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

/// Implements [`Tables::expand_unwatched`](crate::search::tables::Tables::expand_unwatched) for a
/// search whose f never decreases. `HAS_REPEATS` says that a cell can be on OPEN many times.
pub(super) fn expand<const HAS_REPEATS: bool>(
    grid: &Grid,
    arrays: &mut CellArrays,
    batch: Batch,
) -> Option<BatchOutcome> {
    let SuccessorOrder { is_alphabetical, is_by_h: false, is_reversed: false } =
        batch.rules.successor_order
    else {
        return None;
    };
    let search = Search::<HAS_REPEATS> { grid, arrays, batch, is_alphabetical };
    // The common case, with uniform costs and one goal, gets its own compiled copy of the loop.
    Some(match (grid.uniform_costs, grid.goals.only, grid.metric) {
        (Some(_), Some(goal), metric) if metric.distance != Distance::Euclidean => {
            let estimate = |cell: Cell| {
                metric.measure(cell.x().abs_diff(goal.x()), cell.y().abs_diff(goal.y()))
            };
            search.run(|_, _| None, estimate, |cell| cell == goal)
        }
        _ => search.run(
            |cell, direction| Some(grid.map.cost(cell, direction)),
            |cell| grid.estimate(&cell).0,
            |cell| grid.is_goal(&cell),
        ),
    })
}

struct Search<'a, const HAS_REPEATS: bool> {
    grid: &'a Grid,
    arrays: &'a mut CellArrays,
    batch: Batch,
    /// Whether successors are sorted by name, and not in the move order.
    is_alphabetical: bool,
}

impl<const HAS_REPEATS: bool> Search<'_, HAS_REPEATS> {
    /// `cost` gives the cost of entering a cell, or `None` if the map's costs are uniform.
    #[inline(never)]
    fn run(
        self,
        cost: impl Fn(Cell, Direction) -> Option<u64>,
        estimate: impl Fn(Cell) -> u64,
        is_goal: impl Fn(Cell) -> bool,
    ) -> BatchOutcome {
        let Self { grid, arrays, batch: Batch { count, open_size, .. }, is_alphabetical } = self;
        let CellArrays { records, taken, calendar, stamps } = arrays;
        let (map, records, mut bounding_box) = (&*grid.map, &mut records[..], *taken);
        let (stride, cheapest, neighbours) = (map.stride, map.cheapest, &map.neighbours[..]);
        let steps = grid.order.map(|direction| Step {
            direction,
            cell_offset: Cell(0).moved(direction, 1).0,
            index_offset: offset(stride, direction) as u32,
            cost: cheapest[usize::from(direction.is_diagonal())],
        });
        let (mut expanded, mut successors, mut opened, mut generated) = (0, 0, 0, 0);
        let (mut dropped, mut peak_open) = (0, 0);

        while expanded < count {
            let entry = calendar.pop(|item| HAS_REPEATS || is_open(grid, records)(item));
            let Some(entry) = entry else { break };
            let parent = cell_of(entry.item());
            let parent_index = map.index(parent);
            if HAS_REPEATS && records[parent_index] != 0 {
                dropped += 1;
                continue;
            }
            // A goal is left for the textbook's loop to take.
            if is_goal(parent) {
                calendar.insert(entry);
                break;
            }
            if HAS_REPEATS {
                records[parent_index] = record_of_entry(calendar, entry, &estimate);
                stamps[parent_index] = calendar.number_of(entry);
            }
            let g = g_of(records[parent_index]);
            let legal = map.legal[usize::from(neighbours[parent_index])];
            // With repeats, every neighbour that has no record goes on OPEN.
            let best_records =
                cheapest.map(|cost| if HAS_REPEATS { 1 } else { record_of(g + cost) });
            let improvable = legal & improvable(records, parent_index, stride, best_records);
            records[parent_index] |= CLOSED;
            bounding_box.include(parent);
            let mut positions = grid.order_positions[usize::from(improvable)];
            while positions != 0 {
                let position = match is_alphabetical && !positions.is_power_of_two() {
                    true => first_by_name(grid, parent, positions),
                    false => positions.trailing_zeros() as usize % 8,
                };
                positions &= !(1 << position);
                let Step { direction, cell_offset, index_offset, cost: cheapest } = steps[position];
                let cell = Cell(parent.0.wrapping_add(cell_offset));
                let cost = cost(cell, direction);
                let record =
                    &mut records[(parent_index as u32).wrapping_add(index_offset) as usize];
                let g = g + cost.unwrap_or(cheapest);
                if cost.is_some() && record_of(g) <= *record {
                    continue;
                }
                opened += 1;
                generated += u64::from(*record == 0);
                if !HAS_REPEATS {
                    *record = record_of(g) | Record::from(direction.via());
                }
                let item = if HAS_REPEATS { item_of(cell, direction) } else { cell.0 };
                calendar.push(item, g, estimate(cell), || grid.axes.alphabetical_key(cell).into());
            }
            expanded += 1;
            successors += u64::from(legal.count_ones());
            peak_open = peak_open.max(open_size + generated - expanded - dropped);
        }
        *taken = bounding_box;
        let (improved, discarded) = (opened - generated, successors - opened + dropped);
        let statistics = Statistics {
            expanded,
            generated,
            improved,
            discarded,
            peak_open,
            ..Statistics::default()
        };
        BatchOutcome { statistics, open_size: open_size + generated - expanded - dropped }
    }
}

/// Of these positions in the move order, the one whose move leads to the cell with the first name.
#[inline(never)]
fn first_by_name(grid: &Grid, cell: Cell, positions: u8) -> usize {
    let name = |&position: &usize| grid.axes.alphabetical_key(cell.moved(grid.order[position], 1));
    Direction::among(positions).map(Direction::index).min_by_key(name).unwrap_or(0)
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
