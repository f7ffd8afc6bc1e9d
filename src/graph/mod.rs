//! Weighted graphs with named nodes.

mod adjacency;
mod builder;
mod components;
mod distances;
mod domain;
mod estimates;
pub mod exercise;
mod landmarks;
mod names;
mod narrow;
mod network;
mod notation;
mod positions;
mod scaling;

pub mod read;

pub use builder::{GraphBuilder, check_edge_count, check_node_count};
pub(crate) use names::{Names, NodeNames};
pub use names::{check_length, check_name};
pub(crate) use network::Origin;
pub use network::{Format, Network};
pub(crate) use scaling::PositionScale;

use std::ops::Deref;
use std::sync::Arc;

use crate::search::decimal::Decimal;
use estimates::{Estimates, GoalPoints};
use landmarks::Landmarks;

/// Nodes are numbered in the order in which the edges name them. Those on no edge come last.
pub(crate) type NodeId = u32;

#[derive(Clone, Copy)]
pub struct Edge {
    pub source: NodeId,
    pub target: NodeId,
    /// The cost in billionths, at most 10^18.
    cost: u64,
}

impl Edge {
    pub fn cost(&self) -> Decimal {
        Decimal(self.cost.into())
    }
}

/// A search problem on a [`Network`]. Clones share all but the start and the goals, so making one
/// for other ends takes no time.
#[derive(Clone)]
pub struct Graph {
    network: Arc<Network>,
    estimates: Arc<Estimates>,
    /// Set once a series of queries has been prepared for.
    landmarks: Option<Arc<Landmarks>>,
    pub(crate) start: NodeId,
    /// The goals in the order in which they were given, each once.
    pub(crate) goals: Vec<NodeId>,
    sorted_goals: Vec<NodeId>,
    goal_points: GoalPoints,
}

impl Deref for Graph {
    type Target = Network;

    #[inline(always)]
    fn deref(&self) -> &Network {
        &self.network
    }
}

impl Graph {
    /// A graph with no goals, which starts at the first node.
    fn new(network: Network, estimates: Estimates) -> Self {
        Self {
            network: network.into(),
            estimates: estimates.into(),
            landmarks: None,
            start: 0,
            goals: Vec::new(),
            sorted_goals: Vec::new(),
            goal_points: GoalPoints::default(),
        }
    }

    /// This graph with another start and other goals. Any repeats among those are dropped.
    pub(crate) fn with_ends(&self, start: NodeId, goals: &[NodeId]) -> Self {
        let mut goals = goals.to_vec();
        if goals.len() > 1 {
            let mut seen = foldhash::HashSet::default();
            goals.retain(|&goal| seen.insert(goal));
        }
        let mut sorted_goals = goals.clone();
        sorted_goals.sort_unstable();
        Self {
            network: self.network.clone(),
            estimates: self.estimates.clone(),
            landmarks: self.landmarks.clone(),
            start,
            goal_points: GoalPoints::new(&self.estimates, &goals),
            goals,
            sorted_goals,
        }
    }
}
