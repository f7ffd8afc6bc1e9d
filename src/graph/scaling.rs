//! Scales positions that are not in the unit of the costs, so that their distances give a
//! consistent h.
//!
//! That holds if no edge is longer than its cost, by the triangle inequality. Costs are whole
//! billionths, so it still holds once h is rounded down.

use super::positions::{Point, fits, to_point};
use super::{Edge, NodeId, components};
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

/// Scales the positions, which all nodes must have, by the largest factor that fits.
pub(super) fn scale(
    positions: &mut [Option<[f64; 2]>],
    scale: PositionScale,
    edges: &[Edge],
    distance: Distance,
) {
    let all_fit = |positions: &[Option<[f64; 2]>]| {
        let point = |node: NodeId| to_point(positions[node as usize].unwrap_or_default());
        edges.iter().all(|edge| fits(distance, [edge.source, edge.target].map(point), edge.cost))
    };
    let max_factor = match scale {
        PositionScale::AsGiven => return,
        PositionScale::Shrink if all_fit(positions) => return,
        PositionScale::Shrink => 1.0,
        PositionScale::Fit => f64::INFINITY,
    };
    // The ends of an edge of cost 0 are put at one point. Otherwise only a factor of 0 would fit.
    let joined = components::find(positions.len(), edges.iter().filter(|edge| edge.cost == 0));
    let point = |node: NodeId| to_point(positions[node as usize].unwrap_or_default());
    let mut points = Vec::from_iter(joined.into_iter().map(point));
    move_to_origin(&mut points);
    let factor = largest_factor(&points, edges, distance).min(max_factor);
    for margin in MARGINS {
        let scale = |coordinate: i64| (coordinate as f64 * factor * (1.0 - margin)).round() / 1e9;
        for (position, point) in positions.iter_mut().zip(&points) {
            *position = Some(point.map(scale));
        }
        if all_fit(positions) {
            break;
        }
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
        (measure > 0).then(|| distance.measure_of_length(edge.cost) as f64 / measure as f64)
    });
    let least = ratios.reduce(f64::min).unwrap_or(1.0);
    // The Euclidean measure is the square of the length.
    let factor = if distance == Distance::Euclidean { least.sqrt() } else { least };
    let extent = points.as_flattened().iter().copied().max().unwrap_or(0) as f64 / 1e9;
    factor.min((Decimal::LARGEST_INPUT - 1.0) / extent)
}
