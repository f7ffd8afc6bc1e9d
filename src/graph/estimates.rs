//! A graph's h: the numbers that were given, and for the other nodes the distance to the nearest
//! goal. A distance is computed when a search needs it, so a new goal costs nothing.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::positions::{Point, fits};
use super::{Graph, NodeId};
use crate::search::decimal::Decimal;
use crate::search::problem::Move;
use crate::solve::distance::Distance;
use crate::text::{Message, message};

/// The limit on nodes times goals, since each node may be measured against each goal.
const MAX_MEASUREMENTS: usize = 100_000_000;
/// With more goals than this, a node's distance is remembered.
const FEW_GOALS: usize = 8;

/// Markers among the values in billionths. A finite h is at most 10^18, so it is never taken for one.
const INFINITE: u64 = u64::MAX;
const NOT_GIVEN: u64 = u64::MAX - 1;

#[derive(Clone, Default)]
pub(super) struct Estimates {
    /// Each node's h in billionths. This is empty if none was given.
    given: Vec<u64>,
    given_count: usize,
    pub has_infinite: bool,
    /// If this is set, `points` has every node's position.
    distance: Option<Distance>,
    points: Vec<Point>,
    /// The arcs along which h may fall by more than they cost, for some goals.
    doubtful_arcs: OnceLock<Vec<(NodeId, Move)>>,
}

impl Estimates {
    /// If a node has two estimates, the later one holds.
    pub(super) fn new(node_count: usize, given: &[(NodeId, Decimal)]) -> Self {
        let mut estimates = Self::default();
        given.iter().for_each(|&(node, h)| estimates.give(node_count, node, h));
        estimates
    }

    /// Gives an h to each node that has none.
    pub(super) fn with_points(self, distance: Distance, points: Vec<Point>) -> Self {
        Self { distance: Some(distance), points, doubtful_arcs: OnceLock::new(), ..self }
    }

    fn give(&mut self, node_count: usize, node: NodeId, h: Decimal) {
        self.given.resize(node_count, NOT_GIVEN);
        let value = u64::try_from(h.0).unwrap_or(INFINITE);
        let before = std::mem::replace(&mut self.given[node as usize], value);
        self.given_count += usize::from(before == NOT_GIVEN);
        self.has_infinite |= value == INFINITE;
        self.doubtful_arcs.take();
    }

    #[inline(always)]
    fn given(&self, node: NodeId) -> Option<u64> {
        self.given.get(node as usize).copied().filter(|&h| h != NOT_GIVEN)
    }
}

/// The positions of the goals, if they give an h.
#[derive(Clone, Default)]
pub(super) struct GoalPoints {
    points: Vec<Point>,
    /// If the goals are many: each node's distance plus 1, or 0 until that has been computed.
    known: Option<Arc<[AtomicU64]>>,
}

impl GoalPoints {
    pub(super) fn new(estimates: &Estimates, goals: &[NodeId]) -> Self {
        let points = goals.iter().filter_map(|&goal| estimates.points.get(goal as usize).copied());
        let points = Vec::from_iter(points);
        let unknown = || estimates.points.iter().map(|_| AtomicU64::new(0)).collect();
        Self { known: (points.len() > FEW_GOALS).then(unknown), points }
    }

    #[inline]
    fn nearest(&self, node: NodeId, point: Point, distance: Distance) -> u64 {
        let measure = || distance.to_nearest(point, &self.points);
        let Some(known) = self.known.as_ref().map(|known| &known[node as usize]) else {
            return measure();
        };
        if known.load(Ordering::Relaxed) == 0 {
            known.store(measure() + 1, Ordering::Relaxed);
        }
        known.load(Ordering::Relaxed) - 1
    }
}

impl Graph {
    /// The node's h in billionths, or `u64::MAX` if it is infinite.
    #[inline(always)]
    pub(super) fn h_in_billionths(&self, node: NodeId) -> u64 {
        let Estimates { distance, points, .. } = &*self.estimates;
        let measure = |distance| self.goal_points.nearest(node, points[node as usize], distance);
        self.estimates.given(node).or_else(|| distance.map(measure)).unwrap_or(0)
    }

    #[inline]
    pub fn h(&self, node: NodeId) -> Decimal {
        match self.h_in_billionths(node) {
            INFINITE => Decimal::INFINITY,
            billionths => Decimal(billionths.into()),
        }
    }

    /// Whether the node's h was given or measured, and is not 0 by default.
    pub fn has_estimate(&self, node: NodeId) -> bool {
        self.is_measured() || self.estimates.given(node).is_some()
    }

    pub(crate) fn estimate_count(&self) -> usize {
        if self.is_measured() { self.nodes().len() } else { self.estimates.given_count }
    }

    /// Whether some h was given as a number, and not by a position.
    pub(crate) fn has_given_estimate(&self) -> bool {
        self.estimates.given_count > 0
    }

    /// The distance between positions that gives an h to the nodes that have none.
    pub(crate) fn distance(&self) -> Option<Distance> {
        self.estimates.distance
    }

    /// A graph that is only described may have no goal to measure to.
    fn is_measured(&self) -> bool {
        !self.goal_points.points.is_empty()
    }

    pub(crate) fn check_goal_count(&self, count: usize) -> Result<(), Message> {
        if self.distance().is_some() && self.nodes().len() * count > MAX_MEASUREMENTS {
            return Err(message!("too-many-measurements", limit = MAX_MEASUREMENTS));
        }
        Ok(())
    }

    /// Whether h is 0 at the goals, and no arc lowers it by more than it costs.
    pub(super) fn is_h_consistent(&self) -> bool {
        let doubtful = self.estimates.doubtful_arcs.get_or_init(|| self.find_doubtful_arcs());
        self.goals.iter().all(|&goal| self.h(goal) == Decimal::ZERO)
            && doubtful.iter().all(|&(node, via)| self.is_consistent_along(node, via))
    }

    fn is_consistent_along(&self, node: NodeId, via: Move) -> bool {
        self.h(node) <= self.arc(via).cost() + self.h(self.arc(via).target)
    }

    fn find_doubtful_arcs(&self) -> Vec<(NodeId, Move)> {
        let Estimates { distance, points, .. } = &*self.estimates;
        let is_safe = |node: NodeId, via: Move| {
            let (ends, cost) = ([node, self.arc(via).target], self.arc(via).billionths);
            match (distance, ends.map(|end| self.estimates.given(end).is_some())) {
                (None, _) | (_, [true, true]) => self.is_consistent_along(node, via),
                // By the triangle inequality, this holds for any goals.
                (Some(distance), [false, false]) => {
                    fits(*distance, ends.map(|end| points[end as usize]), cost)
                }
                _ => false,
            }
        };
        let arcs = self.nodes().flat_map(|node| self.moves_from(node).map(move |via| (node, via)));
        arcs.filter(|&(node, via)| !is_safe(node, via)).collect()
    }

    pub(super) fn with_given_estimate(&self, node: NodeId, h: Decimal) -> Self {
        let mut estimates = Estimates::clone(&self.estimates);
        estimates.give(self.nodes().len(), node, h);
        self.with_estimates(estimates)
    }

    /// A copy of this graph in which `distance` gives the h that positions gave.
    pub(super) fn with_distance(&self, distance: Distance) -> Self {
        let estimates = Estimates::clone(&self.estimates);
        self.with_estimates(estimates.with_points(distance, self.estimates.points.clone()))
    }

    pub(super) fn with_estimates(&self, estimates: Estimates) -> Self {
        let goal_points = GoalPoints::new(&estimates, &self.goals);
        Self { estimates: estimates.into(), goal_points, ..self.clone() }
    }
}
