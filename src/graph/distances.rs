//! The true cost from every node to a goal, against which a graph's own estimates are checked.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Graph, group_by_node};
use crate::search::decimal::Decimal;
use crate::search::observer::{Pace, Stop};

impl Graph {
    /// By node; `None` where no goal can be reached. Dijkstra's algorithm, backwards from the goals.
    pub fn distances(
        &self,
        checkpoint: impl FnMut() -> Result<(), Stop>,
    ) -> Result<Vec<Option<Decimal>>, Stop> {
        self.settle(|_| {}, checkpoint)
    }

    /// The same, and `visit` is given each node after the next one on its way to a goal.
    pub fn settle(
        &self,
        mut visit: impl FnMut(usize),
        mut checkpoint: impl FnMut() -> Result<(), Stop>,
    ) -> Result<Vec<Option<Decimal>>, Stop> {
        // A cost is at most 10^18 billionths, and narrow items are quicker to go through.
        let (incoming, firsts) = group_by_node(&self.arcs, self.names.count(), |arc| {
            (arc.target, (arc.source, arc.cost.0 as u64))
        });
        let mut distances: Vec<_> =
            self.is_goal.iter().map(|goal| goal.then_some(Decimal::ZERO)).collect();
        let goals = self.nodes().filter(|&node| self.is_goal[node as usize]);
        let mut queue: BinaryHeap<_> = goals.map(|goal| Reverse((Decimal::ZERO, goal))).collect();
        let mut pace = Pace::new(&0);
        while let Some(Reverse((distance, node))) = queue.pop() {
            let node = node as usize;
            if pace.is_due() {
                checkpoint()?;
            }
            if distances[node] != Some(distance) {
                continue;
            }
            visit(node);
            for &(source, cost) in &incoming[firsts[node] as usize..firsts[node + 1] as usize] {
                let (through, known) =
                    (distance + Decimal(cost.into()), &mut distances[source as usize]);
                if known.is_none_or(|known| through < known) {
                    *known = Some(through);
                    queue.push(Reverse((through, source)));
                }
            }
        }
        Ok(distances)
    }
}
