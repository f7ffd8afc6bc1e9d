//! Speeds up a long series of shortest paths with landmarks (Goldberg and Harrelson 2005).
//!
//! Each node keeps its distances to and from a few nodes at the rim of the graph. By the triangle
//! inequality they give a consistent h for any goal. A* with that h finds the cost of a shortest path.
//! Uniform-cost search then runs on only the nodes that can be on such a path, so that among equal
//! paths it chooses the one that it would with no landmarks.

use super::adjacency::{Adjacency, Orientation};
use super::narrow::NarrowGraph;
use super::{Edge, Graph, Network, NodeId};
use crate::search::decimal::Decimal;
use crate::search::observer::{Countdown, Stop};
use crate::search::priority::{Formula, Priority, TieBreak};
use crate::search::tables::DenseTables;
use crate::search::tables::calendar::CalendarQueue;
use crate::solve::bound::LowerBound;
use crate::solve::dispatch;
use crate::solve::host::Host;
use crate::solve::job::Report;
use crate::solve::strategy::{Algorithm, Strategy};

const COUNT: usize = 16;
/// This many nodes are tried, to find one in a strongly connected part that has half of all nodes.
const SEEDS: u32 = 5;
/// A smaller graph is searched in microseconds anyway.
const MIN_NODES: usize = 1000;
/// h takes time in proportion to the goals.
const MAX_GOALS: usize = 8;

/// Every distance is below this. A difference of two is at least this only if one is `NO_PATH`.
const MAX_DISTANCE: i32 = 1 << 30;
const NO_PATH: i32 = i32::MAX;

/// A node's distance to each landmark, and then its distance from each, negated. So a path from one
/// node to another costs at least the difference between any of their entries.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i32; 2 * COUNT]);

pub(super) struct Landmarks {
    /// This is empty if the graph has no large strongly connected part.
    rows: Vec<Row>,
    /// The distances count this many billionths as 1. Each edge's cost is rounded down for them.
    unit: u64,
}

impl Landmarks {
    /// The work of making landmarks, in expansions. `None` if they do not suit the graph.
    pub(super) fn work(graph: &Graph) -> Option<u64> {
        let node_count = graph.nodes().len();
        (node_count >= MIN_NODES && graph.is_narrow()).then_some((2 * COUNT * node_count) as u64)
    }

    pub(super) fn bytes(network: &Network) -> usize {
        network.nodes().len() * size_of::<Row>()
    }

    /// The memory that they take while they are made.
    pub(super) fn peak_bytes(network: &Network) -> usize {
        Self::bytes(network) + 64 * network.edges.len() + 48 * network.nodes().len()
    }

    pub(super) fn new(
        network: &Network,
        checkpoint: &mut dyn FnMut() -> Result<(), Stop>,
    ) -> Result<Self, Stop> {
        let unit = unit(network);
        let mut dijkstra = Dijkstra::new(network, unit, checkpoint);
        let Some(mut nearest) = dijkstra.largest_component()? else {
            return Ok(Self { rows: Vec::new(), unit });
        };
        let mut rows = vec![Row([0; _]); network.nodes().len()];
        for index in 0..COUNT {
            // Each landmark is the node that is farthest from those before it.
            let farthest = network.nodes().max_by_key(|&node| nearest[node as usize]);
            let [to, from] = dijkstra.both_ways(farthest.expect("the graph has nodes"))?;
            for (node, Row(row)) in rows.iter_mut().enumerate() {
                (row[index], row[COUNT + index]) = (to[node], -from[node]);
                let distance = round_trip(to[node], from[node]);
                nearest[node] = if index == 0 { distance } else { distance.min(nearest[node]) };
            }
        }
        Ok(Self { rows, unit })
    }

    /// Finds a shortest path. `None` if the landmarks do not suit this query.
    pub(super) fn search(
        &self,
        graph: &Graph,
        host: &mut dyn Host,
    ) -> Option<Result<Report, Stop>> {
        let is_suited = !self.rows.is_empty() && graph.goals.len() <= MAX_GOALS;
        is_suited.then(|| self.search_twice(graph, host))
    }

    fn search_twice(&self, graph: &Graph, host: &mut dyn Host) -> Result<Report, Stop> {
        let goals = Vec::from_iter(graph.goals.iter().map(|&goal| self.rows[goal as usize]));
        let mut arrays = graph.lease_arrays(&host.tables().cache());
        let mut search_within = |max_cost: u64, algorithm, host: &mut dyn Host| {
            let h = |node, g| self.estimate(node, &goals).filter(|h| g + h <= max_cost);
            let problem = NarrowGraph { graph, h };
            let tables =
                DenseTables::new(&problem, Strategy::plain(algorithm).priority(), &mut arrays);
            let bound = LowerBound { is_consistent: true, ..LowerBound::UNKNOWN };
            dispatch::search_unwatched(&problem, tables, algorithm, bound, host)
        };
        let first = search_within(u64::MAX, Algorithm::AStar, host)?;
        let (Some(_), Some(Decimal(cost))) = (&first.path, first.lower_bound) else {
            return Ok(first);
        };
        let host = &mut first.continue_on(host);
        let second = search_within(cost as u64, Algorithm::UniformCost, host)?;
        let statistics = first.statistics + second.statistics;
        // If a limit ends the second search, the first path is still a shortest one.
        Ok(Report { path: second.path.or(first.path), statistics, ..first })
    }

    /// A lower bound on the cost to the nearest goal. `None` if there is no path to any.
    #[inline(always)]
    fn estimate(&self, node: NodeId, goals: &[Row]) -> Option<u64> {
        let Row(own) = &self.rows[node as usize];
        let to_goal = |Row(goal): &Row| {
            own.iter().zip(goal).fold(0, |most, (own, goal)| most.max(own.wrapping_sub(*goal)))
        };
        let nearest = goals.iter().map(to_goal).min().filter(|&bound| bound < MAX_DISTANCE)?;
        Some(nearest as u64 * self.unit)
    }
}

/// A unit in which every distance fits. If it can, it divides every cost, so that none is rounded.
fn unit(network: &Network) -> u64 {
    let divisor = network.edges.iter().fold(0, |divisor, edge| gcd(divisor, edge.cost)).max(1);
    divisor * (network.adjacency.max_path_cost / divisor / MAX_DISTANCE as u64 + 1)
}

fn gcd(one: u64, other: u64) -> u64 {
    if one == 0 { other } else { gcd(other % one, one) }
}

/// The cost there and back, or `None` if either way has no path.
fn round_trip(to: i32, from: i32) -> Option<i32> {
    (to != NO_PATH && from != NO_PATH).then(|| to + from)
}

/// Dijkstra's algorithm on the rounded costs.
struct Dijkstra<'a> {
    forwards: Adjacency,
    /// `None` if the graph is undirected.
    backwards: Option<Adjacency>,
    node_count: usize,
    checkpoint: &'a mut dyn FnMut() -> Result<(), Stop>,
}

impl<'a> Dijkstra<'a> {
    fn new(
        network: &Network,
        unit: u64,
        checkpoint: &'a mut dyn FnMut() -> Result<(), Stop>,
    ) -> Self {
        let rounded = |&edge: &Edge| Edge { cost: edge.cost / unit, ..edge };
        let (edges, node_count) =
            (Vec::from_iter(network.edges.iter().map(rounded)), network.nodes().len());
        let arcs = |orientation| Adjacency::new(&edges, node_count, orientation);
        let (forwards, backwards) = match network.undirected {
            true => (arcs(Orientation::Both), None),
            false => (arcs(Orientation::Forwards), Some(arcs(Orientation::Backwards))),
        };
        Self { forwards, backwards, node_count, checkpoint }
    }

    /// Each node's round trip to some node of a strongly connected part that has half of all nodes.
    fn largest_component(&mut self) -> Result<Option<Vec<Option<i32>>>, Stop> {
        for seed in 0..SEEDS {
            let [to, from] = self.both_ways(self.node_count as NodeId / SEEDS * seed)?;
            let trips =
                Vec::from_iter(to.into_iter().zip(from).map(|(to, from)| round_trip(to, from)));
            if 2 * trips.iter().flatten().count() >= self.node_count {
                return Ok(Some(trips));
            }
        }
        Ok(None)
    }

    /// Each node's distance to `root`, and then from it.
    fn both_ways(&mut self, root: NodeId) -> Result<[Vec<i32>; 2], Stop> {
        let mut run = |arcs| distances(arcs, root, self.node_count, self.checkpoint);
        let from = run(&self.forwards)?;
        let to = self.backwards.as_ref().map_or_else(|| Ok(from.clone()), run)?;
        Ok([to, from])
    }
}

fn distances(
    arcs: &Adjacency,
    root: NodeId,
    node_count: usize,
    checkpoint: &mut dyn FnMut() -> Result<(), Stop>,
) -> Result<Vec<i32>, Stop> {
    let priority = Priority { formula: Formula::G_ALONE, tie_break: TieBreak::Newest, beam: None };
    let mut queue = CalendarQueue::<1024>::default();
    queue.reset(priority, 64 * arcs.typical_cost);
    queue.push(root, 0, 0, || 0);
    let mut distances = vec![NO_PATH; node_count];
    distances[root as usize] = 0;
    let mut countdown = Countdown::new(&root);
    while let Some(entry) = queue.pop(|_| true) {
        if distances[entry.item() as usize] as u64 != entry.f {
            continue;
        }
        for arc in arcs.arcs_from(entry.item()) {
            let (known, through) = (&mut distances[arc.target as usize], entry.f + arc.billionths);
            if through < *known as u64 {
                *known = through as i32;
                queue.push(arc.target, through, 0, || 0);
            }
            if countdown.is_due() {
                checkpoint()?;
            }
        }
    }
    Ok(distances)
}
