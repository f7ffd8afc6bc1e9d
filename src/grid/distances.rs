//! The true cost from every cell to a goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Grid;
use super::cell::{Cell, Direction};
use crate::search::decimal::Decimal;
use crate::search::observer::{Countdown, Stop};
use crate::solve::domain::Distances;
use crate::solve::host::Host;
use crate::solve::job::SolveError;

pub(crate) struct DistanceTable<'a> {
    grid: &'a Grid,
    /// Each cell's cost to the nearest goal in billionths, or `u64::MAX` if it can reach none.
    costs: Vec<u64>,
}

impl<'a> DistanceTable<'a> {
    /// Dijkstra's algorithm, backwards from the goals. It calls `settle` on each cell, nearest first.
    pub(crate) fn new(
        grid: &'a Grid,
        host: &mut dyn Host,
        mut settle: impl FnMut(Cell, Decimal),
    ) -> Result<Self, Stop> {
        let (map, goals) = (&grid.map, grid.goals.cells());
        let bytes = |queued: usize| map.kinds.len() * size_of::<u64>() + queued * 16;
        host.hold(bytes(goals.len()))?;
        let mut costs = vec![u64::MAX; map.kinds.len()];
        goals.iter().for_each(|&goal| costs[map.index(goal)] = 0);
        let mut queue = BinaryHeap::from_iter(goals.iter().map(|&goal| Reverse((0, goal))));
        let mut countdown = Countdown::new(&grid.start);
        while let Some(Reverse((cost, cell))) = queue.pop() {
            if countdown.is_due() {
                host.hold(bytes(queue.capacity()))?;
            }
            if costs[map.index(cell)] != cost {
                continue;
            }
            settle(cell, Decimal(cost.into()));
            // A move is legal both ways or neither.
            for direction in Direction::among(map.moves(cell)) {
                let before = cell.moved(direction, 1);
                let through = cost + map.cost(cell, direction);
                if through < costs[map.index(before)] {
                    costs[map.index(before)] = through;
                    queue.push(Reverse((through, before)));
                }
            }
        }
        Ok(Self { grid, costs })
    }

    pub(crate) fn get(&self, cell: Cell) -> Option<Decimal> {
        let cost = self.costs[self.grid.map.index(cell)];
        (cost != u64::MAX).then_some(Decimal(cost.into()))
    }
}

impl Distances<Cell> for DistanceTable<'_> {
    fn of(&self, &cell: &Cell, _host: &mut dyn Host) -> Result<Option<Decimal>, SolveError> {
        Ok(self.get(cell))
    }
}
