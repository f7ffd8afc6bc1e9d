//! The nodes' names, estimates, positions and captions, and the nodes that are on no edge.

use std::borrow::Cow;

use super::{AttributedGraph, Attributes, Key, Node, label};
use crate::graph::read::nodes::Nodes;
use crate::graph::read::source::{Fault, Location};
use crate::graph::read::titles::{Record, Role};
use crate::graph::read::{Draft, estimate};
use crate::graph::{Names, PositionScale};
use crate::search::decimal::Decimal;
use crate::text::{Excerpt, did_you_mean, message};

/// The names under which a label may state an h.
const H_NAMES: [&str; 2] = ["h", "heuristic"];
/// Each check looks at every node. A file with more stray nodes than this has no mere typo.
const MAX_TYPO_CHECKS: usize = 20;

impl AttributedGraph<'_> {
    /// Names the nodes by their labels, if a program has numbered them `n0`, `n1` and so on, and
    /// each has a label of its own. yEd's IDs within a group are such as `n2::n0`.
    pub(crate) fn name_nodes_by_label(&mut self, draft: &mut Draft<'_>) -> Result<(), Fault> {
        let is_serial =
            |part: &str| part.strip_prefix('n').is_some_and(|n| n.parse::<u32>().is_ok());
        let mut labels = Names::default();
        for (index, (id, node)) in self.names.iter().zip(&self.nodes).enumerate() {
            let label = caption(&node.attributes);
            let is_own = !label.is_empty() && labels.find_or_add(&label) as usize == index;
            if !is_own || !id.split("::").all(is_serial) {
                return Ok(());
            }
            draft.hold(label.len())?;
        }
        for (id, node) in self.names.iter().zip(&mut self.nodes) {
            if labels.find(id).is_none() {
                node.attributes.set(Key::ReplacedId, id.to_owned().into(), node.location);
            }
            draft.hold(node.attributes.heap_bytes())?;
        }
        self.names = labels;
        Ok(())
    }
}

/// Adds the nodes to a draft that has the edges.
pub(super) fn add(graph: &AttributedGraph<'_>, draft: &mut Draft<'_>) -> Result<(), Fault> {
    // Where the nodes on edges have their h, those that have none, and the others that have one.
    let (mut h_locations, mut without_h, mut strays) = (Vec::new(), Vec::new(), Vec::new());
    for (name, node) in graph.names.iter().zip(&graph.nodes) {
        draft.hold(0)?;
        let known = draft.builder.node(name);
        let is_on_edge = known.is_some();
        if !is_on_edge && (name.is_empty() || node.attributes.is_invisible()) {
            continue;
        }
        let id = known
            .map_or_else(|| draft.builder.add_node(name, None), Ok)
            .map_err(Fault::at(node.location))?;
        add_position(name, node, graph, draft)?;
        let found = read_estimate(&node.attributes);
        // A node that is on no edge may be a legend, which can say anything.
        let found = if is_on_edge { found? } else { found.unwrap_or_default() };
        draft.estimates.extend(found.map(|(h, _)| (id, h)));
        match found {
            Some((_, location)) if is_on_edge => h_locations.push(location),
            Some((_, location)) => strays.push((name, location)),
            None if is_on_edge => without_h.push((name, node)),
            None => {}
        }
    }
    for &(name, location) in strays.iter().take(MAX_TYPO_CHECKS) {
        let advice = did_you_mean(name, without_h.iter().map(|&(name, _)| name));
        // An h that other nodes share is a default, which was not written for the stray node.
        if advice.is_some() && !h_locations.contains(&location) {
            let cause = message!("h-off-edges", name = Excerpt::of(name)).and(advice);
            return Err(Fault::At(location, cause));
        }
        draft.checkpoint(0)?;
    }
    for (name, node) in without_h.into_iter().filter(|_| !h_locations.is_empty()) {
        let has_number = |label: &str| label.replacen(name, "", 1).contains(char::is_numeric);
        if let Some(label) = node.attributes.labels().find(|label| has_number(label.text)) {
            return Err(label.fault(message!("h-or-caption", name = Excerpt::of(name))));
        }
        draft.hold(0)?;
    }
    add_captions(graph, draft)
}

fn add_position(
    name: &str,
    node: &Node<'_>,
    graph: &AttributedGraph<'_>,
    draft: &mut Draft<'_>,
) -> Result<(), Fault> {
    for keys in [[Key::X, Key::Y], [Key::Longitude, Key::Latitude]] {
        let [x, y] = keys.map(|key| node.attributes.get(key));
        let Some(first) = x.or(y) else { continue };
        let mut record = Record::of([(Role::Name, name)]);
        record.set(Role::X, x.map(|x| x.text.into()));
        record.set(Role::Y, y.map(|y| y.text.into()));
        Nodes::default().add_position(&record, draft).map_err(Fault::at(first.location))?;
        if first.key == Key::Longitude || graph.attributes.has(Key::CoordinateSystem) {
            draft.builder.position_scale = PositionScale::Fit;
        } else if draft.builder.position_scale == PositionScale::AsGiven {
            draft.builder.position_scale = PositionScale::Shrink;
        }
        break;
    }
    Ok(())
}

/// A node's h, from its attribute or its labels, and where that is written.
fn read_estimate(node: &Attributes<'_>) -> Result<Option<(Decimal, Location)>, Fault> {
    let mut found = match node.get(Key::H) {
        Some(h) => Some((estimate(h.text).map_err(|cause| h.unreadable(cause))?, h.location)),
        None => None,
    };
    for label in node.labels() {
        match (found, label::stated(label, &H_NAMES, estimate)) {
            (None, stated) => found = stated?.map(|stated| (stated.amount, label.location)),
            (Some((h, _)), Ok(Some(other))) if other.amount != h => {
                return Err(label.fault(message!("two-estimates", h, other = other.amount)));
            }
            _ => {}
        }
    }
    Ok(found)
}

/// Lets each caption find its node. A node that is drawn with its own name keeps that to itself.
fn add_captions(graph: &AttributedGraph<'_>, draft: &mut Draft<'_>) -> Result<(), Fault> {
    let mut captions = Vec::new();
    for (name, node) in graph.names.iter().zip(&graph.nodes) {
        let caption = caption(&node.attributes);
        draft.hold(caption.len())?;
        captions.push(Some(caption).filter(|caption| !caption.is_empty() && caption != name));
    }
    for (name, caption) in graph.names.iter().zip(&captions) {
        let Some(caption) = caption else { continue };
        if graph.names.find(caption).is_none_or(|other| captions[other as usize].is_some()) {
            draft.builder.names.add_caption(name, caption);
        }
        draft.hold(0)?;
    }
    Ok(())
}

/// A node's second name: the ID that its label replaced, its label without any h, or its `name`.
fn caption<'a>(node: &'a Attributes<'_>) -> Cow<'a, str> {
    let keys = [Key::ReplacedId, Key::Label, Key::Name];
    let Some(caption) = keys.into_iter().find_map(|key| node.get(key)) else { return "".into() };
    let stated = label::stated(caption, &H_NAMES, estimate).ok().flatten();
    stated.map_or(caption.text.into(), |stated| stated.rest.into())
}
