//! The true cost from every node to a goal, against which a graph's own estimates are checked.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::adjacency::{Adjacency, Orientation};
use super::{Graph, NodeId};
use crate::search::decimal::Decimal;
use crate::search::observer::{Countdown, Stop};
use crate::solve::domain::Distances;
use crate::solve::host::Host;
use crate::solve::job::SolveError;

pub(crate) struct DistanceTable {
    /// Each node's cost to the nearest goal, or `None` if it can reach none.
    pub costs: Vec<Option<Decimal>>,
    /// Each node's number in the order in which Dijkstra's algorithm settled them. It is higher
    /// than that of the next node on the way to a goal, even across an edge that costs 0.
    ranks: Vec<u32>,
}

impl Distances<NodeId> for DistanceTable {
    fn of(&self, &node: &NodeId, _host: &mut dyn Host) -> Result<Option<Decimal>, SolveError> {
        Ok(self.costs[node as usize])
    }

    fn rank(&self, &node: &NodeId) -> u32 {
        self.ranks[node as usize]
    }
}

impl Graph {
    /// Dijkstra's algorithm, backwards from the goals.
    pub(super) fn distance_table(&self, host: &mut dyn Host) -> Result<DistanceTable, Stop> {
        let orientation = if self.undirected { Orientation::Both } else { Orientation::Backwards };
        let incoming = Adjacency::new(&self.edges, self.names.count(), orientation);
        let mut distances = vec![None; self.names.count()];
        self.goals.iter().for_each(|&goal| distances[goal as usize] = Some(Decimal::ZERO));
        let mut queue =
            BinaryHeap::from_iter(self.goals.iter().map(|&goal| Reverse((Decimal::ZERO, goal))));
        let (mut ranks, mut settled) = (vec![0; distances.len()], 0);
        let mut countdown = Countdown::new(&self.start);
        while let Some(Reverse((distance, node))) = queue.pop() {
            let node = node as usize;
            if countdown.is_due() {
                host.poll()?;
            }
            if distances[node] != Some(distance) {
                continue;
            }
            ranks[node] = settled;
            settled += 1;
            for arc in incoming.arcs_from(node as NodeId) {
                let through = distance + arc.cost();
                let known = &mut distances[arc.target as usize];
                if known.is_none_or(|known| through < known) {
                    *known = Some(through);
                    queue.push(Reverse((through, arc.target)));
                }
            }
        }
        Ok(DistanceTable { costs: distances, ranks })
    }
}
