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
        mut checkpoint: impl FnMut() -> Result<(), Stop>,
    ) -> Result<Vec<Option<Decimal>>, Stop> {
        let (incoming, firsts) =
            group_by_node(self.arcs.len(), self.names.len(), |arc| self.arcs[arc].target);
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
            for &via in &incoming[firsts[node] as usize..firsts[node + 1] as usize] {
                let arc = self.arc(via);
                let (through, known) = (distance + arc.cost, &mut distances[arc.source as usize]);
                if known.is_none_or(|known| through < known) {
                    *known = Some(through);
                    queue.push(Reverse((through, arc.source)));
                }
            }
        }
        Ok(distances)
    }
}
