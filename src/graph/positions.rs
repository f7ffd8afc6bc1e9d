//! Estimates from the positions of nodes.

use super::{Graph, NodeId};
use crate::search::decimal::Decimal;
use crate::search::observer::Stop;
use crate::solve::distance::Distance;
use crate::solve::host::{Host, NoHost};
use crate::text::{Excerpt, Message, message};

/// Each node is measured against each goal.
const MAX_MEASUREMENTS: usize = 100_000_000;
const MEASUREMENTS_PER_CHECKPOINT: usize = 16_384;

/// What a diagonal move costs beyond a straight one, in billionths. It is rounded up, as a cost is.
const DIAGONAL_EXTRA: u128 = 414_213_563;

impl Distance {
    /// To the nearest of `goals`, rounded down. Whole billionths keep 0.3 - 0.1 equal to 0.2.
    fn to_nearest(self, [x, y]: [i64; 2], goals: &[[i64; 2]]) -> Decimal {
        let measures = goals.iter().map(|goal| {
            let [across, down] = [x.abs_diff(goal[0]), y.abs_diff(goal[1])].map(u128::from);
            match self {
                Self::Manhattan => across + down,
                Self::Euclidean => across * across + down * down,
                Self::Octile => {
                    across.max(down) * Decimal::ONE.0 + across.min(down) * DIAGONAL_EXTRA
                }
                Self::Chebyshev => across.max(down),
            }
        });
        let nearest = measures.min().unwrap_or(0);
        let distance = match self {
            Self::Euclidean => nearest.isqrt(),
            Self::Octile => nearest / Decimal::ONE.0,
            Self::Manhattan | Self::Chebyshev => nearest,
        };
        Decimal(distance).min(Decimal::whole(Decimal::LARGEST_INPUT as u32))
    }
}

/// The nodes whose h is a distance.
#[derive(Default)]
pub(super) struct Measured {
    nodes: Vec<NodeId>,
    /// What it is the distance to; none while it is being worked out.
    goals: Vec<NodeId>,
}

impl Graph {
    /// Gives an h to each node that has none. With no `distance`, only where positions are all
    /// that the graph has to go by.
    pub fn estimate_by_position(&mut self, distance: Option<Distance>) -> Result<(), Message> {
        let unplaced =
            self.nodes().find(|&it| self.positions.get(it as usize).is_none_or(Option::is_none));
        let distance = match (distance, unplaced) {
            (None, None) if !self.has_estimate.contains(&true) => Distance::Euclidean,
            (None, _) => return Ok(()),
            (Some(distance), None) => distance,
            (Some(_), Some(node)) => {
                return Err(message!("position-needed", name = Excerpt::of(self.name(node))));
            }
        };
        self.origin.distance = Some(distance);
        self.check_goal_count(self.goals.len())?;
        let lacks_h = |&it: &NodeId| !std::mem::replace(&mut self.has_estimate[it as usize], true);
        self.measured.nodes = (0..self.positions.len() as NodeId).filter(lacks_h).collect();
        self.measure(&mut NoHost).expect("nothing stops it");
        Ok(())
    }

    pub fn check_goal_count(&self, count: usize) -> Result<(), Message> {
        if self.origin.distance.is_some() && self.nodes().len() * count > MAX_MEASUREMENTS {
            return Err(message!("too-many-measurements", limit = MAX_MEASUREMENTS));
        }
        Ok(())
    }

    /// Whether some h was given as a number, and not by a position.
    pub fn has_given_estimate(&self) -> bool {
        self.has_estimate.iter().filter(|&&has| has).count() > self.measured.nodes.len()
    }

    /// Brings the distances up to date with the goals.
    pub(super) fn measure(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        let is_stale = self.measured.goals != self.goals;
        let Some(distance) = self.origin.distance.filter(|_| is_stale) else { return Ok(()) };
        self.measured.goals.clear();
        self.is_monotone.take();
        let billionths = |node: NodeId| {
            self.positions[node as usize].unwrap_or_default().map(|it| (it * 1e9).round() as i64)
        };
        let goals = Vec::from_iter(self.goals.iter().copied().map(billionths));
        for nodes in
            self.measured.nodes.chunks(MEASUREMENTS_PER_CHECKPOINT.div_ceil(goals.len().max(1)))
        {
            host.poll()?;
            for &node in nodes {
                self.estimates[node as usize] = distance.to_nearest(billionths(node), &goals);
            }
        }
        self.measured.goals.clone_from(&self.goals);
        Ok(())
    }
}
