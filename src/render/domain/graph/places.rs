//! Where a graph's nodes are drawn: at the caller's places, or else at their positions, or else
//! where the layout puts them.

use std::collections::HashMap;
use std::sync::Arc;

use super::layout;
use crate::proto::{Graph, Place};
use crate::render::geometry::{Point, point};
use crate::search::observer::Stop;
use crate::solve::cache::Key;
use crate::solve::host::Host;

/// The distance to which the two closest positions are scaled.
const POSITION_SPACING: f64 = 0.8;

/// A graph whose nodes are numbered, in units of about one edge.
pub(super) struct Placed<'a> {
    pub names: Vec<&'a str>,
    pub points: Vec<Point>,
    /// The source and the target of each edge.
    pub ends: Vec<[usize; 2]>,
}

pub(super) fn of<'a>(
    graph: &'a Graph,
    places: &[Place],
    host: &mut dyn Host,
) -> Result<Placed<'a>, Stop> {
    let names = super::node_names(graph);
    let numbers: HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
    let ends = Vec::from_iter(
        graph
            .edges
            .iter()
            .map(|edge| [&edge.source, &edge.target].map(|name| numbers[name.as_str()])),
    );
    let mut fixed = vec![None; names.len()];
    let places = places.iter().map(|place| (place.name.as_str(), point(place.x(), place.y())));
    for (name, spot) in scaled_positions(graph).into_iter().chain(places) {
        if let Some(&node) = numbers.get(name) {
            fixed[node] = Some(spot);
        }
    }
    let points = cached_layout(&ends, &fixed, host)?;
    let rounded = |value: f64| (value * 1e4).round() / 1e4 + 0.0;
    let points = points.iter().map(|&Point { x, y }| point(rounded(x), rounded(y))).collect();
    Ok(Placed { names, points, ends })
}

/// The layout takes nine tenths of a picture's time, and a graph is often drawn several times.
fn cached_layout(
    ends: &[[usize; 2]],
    fixed: &[Option<Point>],
    host: &mut dyn Host,
) -> Result<Arc<Vec<Point>>, Stop> {
    let places = fixed.iter().map(|place| place.map_or([f64::NAN; 2], |Point { x, y }| [x, y]));
    let places = Vec::from_iter(places);
    let content = [bytemuck::cast_slice(ends), bytemuck::cast_slice(&places)];
    host.tables().cache().get_or_make(&Key::of_content(&content), || {
        Ok((layout::lay_out(ends, fixed, host)?, fixed.len() * size_of::<Point>()))
    })
}

/// Positions have any unit, and y upwards.
fn scaled_positions(graph: &Graph) -> Vec<(&str, Point)> {
    let positions =
        graph.nodes.iter().filter_map(|node| Some((&*node.name, point(node.x?, -node.y?))));
    let points = Vec::from_iter(positions.clone().map(|(_, spot)| spot));
    // A node is about twice as wide as it is high, so a vertical gap counts double.
    let gaps = points.iter().flat_map(|from| {
        points.iter().map(move |to| point(to.x - from.x, 2.0 * (to.y - from.y)).length())
    });
    let gaps = gaps.filter(|&gap| gap > 0.0);
    let (least, greatest) = (gaps.clone().reduce(f64::min), gaps.reduce(f64::max));
    // Two nodes that nearly coincide must not shrink all the others to dots.
    let unit =
        least.unwrap_or(1.0).max(greatest.unwrap_or(0.0) / (2.5 * (points.len() as f64).sqrt()));
    let corner = points.iter().copied().reduce(Point::min).unwrap_or_default();
    positions.map(|(name, spot)| (name, (spot - corner) * (POSITION_SPACING / unit))).collect()
}
