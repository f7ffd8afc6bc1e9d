//! Scales positions that are not in the unit of the costs, so that their distances give a
//! consistent h.
//!
//! That holds if no edge is longer than its cost, by the triangle inequality. Costs are whole
//! billionths, so it still holds once h is rounded down.

use super::positions::{Point, to_point};
use super::{Edge, Graph, NodeId};
use crate::search::decimal::Decimal;
use crate::solve::distance::Distance;

/// Rounding the positions can make an edge a little too long. The factor is then reduced by each of
/// these fractions in turn. The last puts all nodes at one point, which always fits.
const MARGINS: [f64; 6] = [0.0, 1e-9, 1e-6, 1e-3, 0.5, 1.0];

/// How a graph's positions relate to its costs.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum PositionScale {
    /// They are in the unit of the costs, and are used as given.
    #[default]
    AsGiven,
    /// Their unit is unknown, and may be pixels. They are scaled down if an edge is too long.
    Shrink,
    /// They are geographic. They are scaled up or down, until the edges just fit.
    Fit,
}

impl Graph {
    /// Scales the positions, which all nodes must have, by the largest factor that fits.
    pub(super) fn scale_positions(&mut self, distance: Distance) {
        let edges = &self.edges;
        let fits = |positions: &[Option<[f64; 2]>]| {
            let point = |node: NodeId| to_point(positions[node as usize].unwrap_or_default());
            edges.iter().all(|edge| {
                distance.measure(point(edge.source), point(edge.target)) <= allowed(edge, distance)
            })
        };
        let max_factor = match self.position_scale {
            PositionScale::AsGiven => return,
            PositionScale::Shrink if fits(&self.positions) => return,
            PositionScale::Shrink => 1.0,
            PositionScale::Fit => f64::INFINITY,
        };
        let mut points = Vec::from_iter(self.positions.iter().flatten().copied().map(to_point));
        join_free_neighbours(&mut points, edges);
        move_to_origin(&mut points);
        let factor = largest_factor(&points, edges, distance).min(max_factor);
        for margin in MARGINS {
            let scale =
                |coordinate: i64| (coordinate as f64 * factor * (1.0 - margin)).round() / 1e9;
            for (position, point) in self.positions.iter_mut().zip(&points) {
                *position = Some(point.map(scale));
            }
            if fits(&self.positions) {
                break;
            }
        }
    }
}

/// The measure of a straight line that is as long as the edge's cost.
fn allowed(edge: &Edge, distance: Distance) -> u128 {
    distance.measure([0, 0], [edge.cost as i64, 0])
}

/// Puts the ends of each edge of cost 0 at one point. Otherwise only a factor of 0 would fit.
fn join_free_neighbours(points: &mut [Point], edges: &[Edge]) {
    // A union-find structure, with path halving.
    let mut parents = Vec::from_iter(0..points.len());
    let root = |parents: &mut [usize], mut node: usize| {
        while parents[node] != node {
            parents[node] = parents[parents[node]];
            node = parents[node];
        }
        node
    };
    for edge in edges.iter().filter(|edge| edge.cost == 0) {
        let [source, target] =
            [edge.source, edge.target].map(|end| root(&mut parents, end as usize));
        parents[target] = source;
    }
    for node in 0..points.len() {
        points[node] = points[root(&mut parents, node)];
    }
}

/// Makes the least x and the least y 0. Small coordinates keep all their digits in a float.
fn move_to_origin(points: &mut [Point]) {
    for axis in 0..2 {
        let least = points.iter().map(|point| point[axis]).min().unwrap_or(0);
        points.iter_mut().for_each(|point| point[axis] -= least);
    }
}

/// The least ratio of an edge's cost to its length, or less if a coordinate would pass the limit.
fn largest_factor(points: &[Point], edges: &[Edge], distance: Distance) -> f64 {
    let ratios = edges.iter().filter_map(|edge| {
        let measure = distance.measure(points[edge.source as usize], points[edge.target as usize]);
        (measure > 0).then(|| allowed(edge, distance) as f64 / measure as f64)
    });
    let least = ratios.reduce(f64::min).unwrap_or(1.0);
    // The Euclidean measure is the square of the length.
    let factor = if distance == Distance::Euclidean { least.sqrt() } else { least };
    let extent = points.as_flattened().iter().copied().max().unwrap_or(0) as f64 / 1e9;
    factor.min((Decimal::LARGEST_INPUT - 1.0) / extent)
}
