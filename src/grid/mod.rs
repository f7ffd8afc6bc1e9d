//! Maps of square cells. docs/grids.md has their rules.

mod cell;
mod distances;
mod domain;
pub(crate) mod exercise;
mod goals;
mod jump;
mod map;
mod moves;
mod notation;
pub mod read;
mod tables;

use std::cmp::Ordering;
use std::sync::Arc;

pub use cell::{Axes, Cell, Coordinates, Direction};
pub use map::{Diagonals, Map, SQUARE_ROOT_OF_TWO};
pub(crate) use moves::read_order;

use crate::search::problem::{Billionths, Move, Node, NodeOf, Problem};
use crate::solve::distance::Distance;
use crate::solve::strategy::Measures;
use goals::{Goals, Metric, times_root_of_two};
use map::ONE;

/// A search problem on a map. Clones share the map.
#[derive(Clone)]
pub struct Grid {
    pub(crate) map: Arc<Map>,
    /// How cells are named. This differs from the map's own naming only under another convention.
    axes: Axes,
    pub(crate) start: Cell,
    pub(crate) goals: Goals,
    /// Gives h. Its weights are 0 if the strategy ignores h.
    metric: Metric,
    pub(crate) order: [Direction; 8],
    /// Maps a set of directions to the set of their positions in `order`, so that a loop over the
    /// bits follows the move order.
    order_positions: [u8; 256],
    /// The cost of a straight and of a diagonal move, if those are the same for every cell.
    uniform_costs: Option<[u64; 2]>,
    /// Set once a series of queries has been prepared for.
    jump_table: Option<Arc<jump::JumpTable>>,
}

impl Grid {
    /// With no `heuristic`, the grid uses the one that is exact on an empty map.
    pub fn new(
        map: Arc<Map>,
        (start, goals): (Cell, Arc<[Cell]>),
        heuristic: Option<Distance>,
        order: [Direction; 8],
    ) -> Self {
        let order_positions = std::array::from_fn(|set| {
            (0..8)
                .filter(|&position| set as u8 & order[position].bit() != 0)
                .map(|position| 1 << position)
                .sum()
        });
        let distance = heuristic.unwrap_or(tightest_distance(map.diagonals));
        Self {
            metric: Metric::new(distance, map.cheapest),
            uniform_costs: (map.cheapest == map.costliest).then_some(map.cheapest),
            axes: map.axes,
            map,
            start,
            goals: Goals::new(goals),
            order,
            order_positions,
            jump_table: None,
        }
    }

    pub(crate) fn heuristic(&self) -> Distance {
        self.metric.distance
    }

    /// This grid with the g and h that a strategy uses.
    fn with_measures(&self, Measures { uses_estimates, depth_as_cost }: Measures) -> Self {
        let steps = if uses_estimates { self.map.cheapest } else { [0; 2] };
        let uniform_costs = if depth_as_cost { Some([ONE; 2]) } else { self.uniform_costs };
        Self { metric: Metric::new(self.metric.distance, steps), uniform_costs, ..self.clone() }
    }

    /// The legal moves from a cell, in the move order.
    #[inline(always)]
    fn directions(&self, cell: Cell) -> impl Iterator<Item = Direction> {
        let positions = self.order_positions[usize::from(self.map.moves(cell))];
        Direction::among(positions).map(|position| self.order[position.index()])
    }

    #[inline(always)]
    fn move_cost(&self, entered: Cell, direction: Direction) -> Billionths {
        Billionths(match &self.uniform_costs {
            Some(costs) => costs[usize::from(direction.is_diagonal())],
            None => self.map.cost(entered, direction),
        })
    }

    /// The successors, with no h.
    #[inline(always)]
    fn neighbours(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        self.directions(node.state).map(move |direction| {
            let state = node.state.moved(direction, 1);
            let g = node.g + self.move_cost(state, direction);
            Node { state, g, h: Billionths(0), via: Some(direction.via()) }
        })
    }

    /// Whether no move takes more off h than the cheapest such move costs.
    fn has_consistent_estimate(&self) -> bool {
        let [straight, diagonal] = self.map.cheapest;
        let has_diagonals = self.map.diagonals != Diagonals::None;
        match self.metric.distance {
            Distance::Manhattan => !has_diagonals || diagonal >= 2 * straight,
            // With tiny costs, the rounding of roots is no longer small beside them.
            Distance::Euclidean => {
                straight >= ONE / 100 && (!has_diagonals || diagonal >= times_root_of_two(straight))
            }
            Distance::Octile | Distance::Chebyshev => true,
        }
    }
}

fn tightest_distance(diagonals: Diagonals) -> Distance {
    if diagonals == Diagonals::None { Distance::Manhattan } else { Distance::Octile }
}

impl Problem for Grid {
    type State = Cell;
    type Cost = Billionths;

    const HAS_ROOTS: bool = true;

    fn start(&self) -> Cell {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, &cell: &Cell) -> bool {
        self.goals.contains(cell)
    }

    #[inline(always)]
    fn estimate(&self, &cell: &Cell) -> Billionths {
        Billionths(self.goals.nearest(cell, self.metric))
    }

    #[inline(always)]
    fn successors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        self.neighbours(node).map(|next| Node { h: self.estimate(&next.state), ..next })
    }

    /// A move is legal both ways or neither.
    fn predecessors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        self.directions(node.state).map(move |direction| {
            let g = node.g + self.move_cost(node.state, direction);
            let via = Some(direction.opposite().via());
            Node { state: node.state.moved(direction, 1), g, h: Billionths(0), via }
        })
    }

    #[inline]
    fn move_name(&self, via: Move) -> &str {
        Direction::of(via).name()
    }

    #[inline]
    fn write_state(&self, &cell: &Cell, text: &mut String) {
        self.axes.write(cell, text);
    }

    #[inline]
    fn alphabetical(&self, left: &[Cell], right: &[Cell]) -> Ordering {
        self.axes.alphabetical_key(left[0]).cmp(&self.axes.alphabetical_key(right[0]))
    }
}
