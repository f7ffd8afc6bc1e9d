//! Which ways the edges lead.

use foldhash::HashSet;

use super::{Attribute, AttributedGraph, Attributes, Key};
use crate::graph::read::Draft;
use crate::graph::read::source::Fault;
use crate::text::{Excerpt, message};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Forward,
    Back,
    Both,
}

impl Direction {
    /// An edge with two arrowheads or with none leads both ways.
    pub(crate) fn of_arrowheads(at_source: bool, at_target: bool) -> Self {
        match (at_source, at_target) {
            (false, true) => Self::Forward,
            (true, false) => Self::Back,
            _ => Self::Both,
        }
    }
}

/// The direction of each edge. `undirected` is what the request says.
pub(super) fn of_edges(
    graph: &AttributedGraph<'_>,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<Vec<Direction>, Fault> {
    let is_directed = graph.is_directed || undirected == Some(false);
    let mut directions = Vec::with_capacity(graph.edges.len());
    // The edges that are written one way but marked as two-way, and their ends.
    let (mut marked, mut marked_ends) = (Vec::new(), HashSet::default());
    for (index, edge) in graph.edges.iter().enumerate() {
        let is_directed = edge.attributes.get(Key::Directed).map_or(Ok(is_directed), boolean)?;
        let direction = edge.arrows.unwrap_or(Direction::of_arrowheads(false, is_directed));
        directions.push(direction);
        match (direction, is_one_way(&edge.attributes)?) {
            // The ends of an undirected edge are saved in either order, so its way is unknown.
            (Direction::Both, Some(true)) if undirected != Some(true) => {
                return Err(Fault::At(edge.location, message!("one-way-but-undirected")));
            }
            (Direction::Forward | Direction::Back, Some(false)) => {
                marked.push(index);
                marked_ends.insert(edge.ends);
            }
            _ => {}
        }
        draft.checkpoint(graph.bytes() + directions.len() + 32 * marked.len())?;
    }
    // OSMnx marks two-way streets, but also writes each of them in both directions.
    if !marked_ends.iter().all(|&[source, target]| marked_ends.contains(&[target, source])) {
        marked.into_iter().for_each(|index| directions[index] = Direction::Both);
    }
    Ok(directions)
}

fn is_one_way(attributes: &Attributes<'_>) -> Result<Option<bool>, Fault> {
    match attributes.get(Key::TwoWay) {
        Some(two_way) => Ok(Some(!boolean(two_way)?)),
        None => attributes.get(Key::OneWay).map(boolean).transpose(),
    }
}

fn boolean(attribute: Attribute<'_>) -> Result<bool, Fault> {
    match attribute.text.trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" => Ok(false),
        // OSMnx lists the values of the streets that it has joined into one edge.
        list if list.starts_with(['[', '(']) && list.contains("true") => Ok(true),
        _ => {
            Err(attribute.unreadable(message!("not-a-boolean", text = Excerpt::of(attribute.text))))
        }
    }
}
