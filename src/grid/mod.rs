//! Maps of square cells. docs/grids.md has their rules.

mod cell;
mod distances;
mod domain;
pub mod exercise;
mod goals;
mod jump;
mod kept;
mod map;
mod moves;
mod notation;
pub mod read;
mod ring;
mod tables;

use std::sync::Arc;

pub use cell::{Axes, Cell, Coordinates, Direction};
pub use map::{Diagonals, Map, SQUARE_ROOT_OF_TWO};
pub use moves::read_order;

use crate::search::problem::{Billionths, Move, Node, NodeOf, Problem};
use crate::solve::distance::Distance;
use crate::solve::strategy::Measures;
use goals::{Goals, Metric};
use kept::Kept;
use map::ONE;

/// A copy shares the map.
#[derive(Clone)]
pub struct Grid {
    pub map: Arc<Map>,
    pub start: Cell,
    pub goals: Goals,
    /// Its steps are 0 where a strategy ignores h.
    metric: Metric,
    pub order: [Direction; 8],
    /// For a set of directions, the set of their places in `order`.
    places: Arc<[u8; 256]>,
    depth_as_cost: bool,
    kept: Kept,
}

impl Grid {
    /// With no `heuristic`, it has the one that is exact on an empty map.
    pub fn new(
        map: Map,
        (start, goals): (Cell, Arc<[Cell]>),
        heuristic: Option<Distance>,
        order: [Direction; 8],
    ) -> Self {
        let places = std::array::from_fn(|set| {
            (0..8)
                .filter(|&place| set as u8 & order[place].bit() != 0)
                .map(|place| 1 << place)
                .sum()
        });
        let distance = heuristic.unwrap_or(tightest_distance(map.diagonals));
        Self {
            metric: Metric { distance, steps: map.cheapest },
            map: Arc::new(map),
            start,
            goals: Goals::new(goals),
            order,
            places: Arc::new(places),
            depth_as_cost: false,
            kept: Kept::default(),
        }
    }

    pub fn heuristic(&self) -> Distance {
        self.metric.distance
    }

    /// As a strategy sees it.
    fn measured(&self, Measures { uses_estimates, depth_as_cost }: Measures) -> Self {
        let steps = if uses_estimates { self.map.cheapest } else { [0; 2] };
        Self { metric: Metric { steps, ..self.metric }, depth_as_cost, ..self.clone() }
    }

    /// Whether no move takes more off h than the cheapest such move costs.
    fn has_consistent_estimate(&self) -> bool {
        let [straight, diagonal] = self.map.cheapest.map(u128::from);
        self.map.diagonals == Diagonals::None
            || match self.metric.distance {
                Distance::Manhattan => diagonal >= 2 * straight,
                Distance::Euclidean => diagonal * diagonal >= 2 * straight * straight,
                Distance::Octile | Distance::Chebyshev => true,
            }
    }

    /// Those in a set of legal directions.
    #[inline(always)]
    fn successors_among(&self, node: &NodeOf<Self>, set: u8) -> impl Iterator<Item = NodeOf<Self>> {
        Direction::among(self.places[usize::from(set)]).map(|place| {
            let direction = self.order[place.index()];
            let state = node.state.moved(direction, 1);
            let cost = if self.depth_as_cost { ONE } else { self.map.cost(state, direction) };
            let (g, h) = (node.g + Billionths(cost), self.estimate(&state));
            Node { state, g, h, via: Some(direction.via()) }
        })
    }
}

fn tightest_distance(diagonals: Diagonals) -> Distance {
    if diagonals == Diagonals::None { Distance::Manhattan } else { Distance::Octile }
}

impl Problem for Grid {
    type State = Cell;
    type Cost = Billionths;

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
        self.successors_among(node, self.map.moves(node.state))
    }

    fn move_name(&self, via: Move) -> &str {
        Direction::of(via).name()
    }

    fn write_state(&self, &cell: &Cell, text: &mut String) {
        self.map.axes.write(cell, text);
    }
}
