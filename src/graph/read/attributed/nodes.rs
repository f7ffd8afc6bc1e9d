//! The nodes' names, estimates, positions and captions, and the nodes that are on no edge.

use std::borrow::Cow;

use foldhash::HashSet;

use super::{AttributedGraph, Attributes, Key, label};
use crate::graph::read::source::{Fault, Location};
use crate::graph::read::{Draft, estimate};
use crate::graph::{Names, PositionScale};
use crate::search::decimal::Decimal;
use crate::text::{Excerpt, Strings, did_you_mean, message, number};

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
            draft.checkpoint(self.bytes() + labels.bytes())?;
        }
        self.replaced_ids = Some(std::mem::replace(&mut self.names, labels));
        Ok(())
    }
}

/// Adds the nodes to a draft that has the edges.
pub(super) fn add(graph: &AttributedGraph<'_>, draft: &mut Draft<'_>) -> Result<(), Fault> {
    let mut survey = EstimateSurvey::default();
    let mut captions = Strings::default();
    let mut is_geographic = graph.attributes.has(Key::CoordinateSystem);
    for (name, node) in graph.names.iter().zip(&graph.nodes) {
        let attributes = &node.attributes;
        let caption = caption(attributes);
        captions.push(if caption == name { "" } else { &caption });
        draft.checkpoint(graph.bytes() + captions.text_bytes() + 32 * captions.count())?;
        let is_on_edge = draft.builder.node(name).is_some();
        if !is_on_edge && (name.is_empty() || attributes.is_invisible()) {
            continue;
        }
        let mut position = read_position(attributes, [Key::X, Key::Y])?;
        if position.is_none() {
            position = read_position(attributes, [Key::Longitude, Key::Latitude])?;
            is_geographic |= position.is_some();
        }
        let id = draft.builder.add_node(name, position).map_err(Fault::at(node.location))?;
        if position.is_some() {
            let scale = if is_geographic { PositionScale::Fit } else { PositionScale::Shrink };
            draft.builder.position_scale = scale;
        }
        match read_estimate(attributes) {
            Ok(Some((h, location))) => {
                draft.estimates.push((id, h));
                survey.add_estimate(name, location, is_on_edge);
            }
            // A node that is on no edge may be a legend, which can say anything.
            _ if !is_on_edge => {}
            Ok(None) => survey.add_node_without_h(name, attributes),
            Err(fault) => return Err(fault),
        }
    }
    survey.check(draft)?;
    for (node, name) in (0..).zip(graph.names.iter()) {
        let caption = graph.replaced_ids.as_ref().map_or(captions.get(node), |ids| ids.get(node));
        // A node that is drawn with its own name keeps that name to itself.
        let is_taken =
            graph.names.find(caption).is_some_and(|other| captions.get(other).is_empty());
        if !caption.is_empty() && !is_taken {
            draft.builder.add_caption(name, caption);
            draft.checkpoint(graph.bytes() + captions.text_bytes())?;
        }
    }
    Ok(())
}

/// Which nodes have an h, to find one that was meant for another node or not recognised.
#[derive(Default)]
struct EstimateSurvey<'a> {
    /// Where the estimates of the nodes on edges are written.
    locations: HashSet<Location>,
    /// The nodes that have an h but are on no edge.
    strays: Vec<(&'a str, Location)>,
    without_h: Vec<&'a str>,
    /// The first node without an h whose label has a number.
    first_with_number: Option<(&'a str, Location)>,
}

impl<'a> EstimateSurvey<'a> {
    fn add_estimate(&mut self, name: &'a str, location: Location, is_on_edge: bool) {
        if is_on_edge {
            self.locations.insert(location);
        } else {
            self.strays.push((name, location));
        }
    }

    fn add_node_without_h(&mut self, name: &'a str, attributes: &Attributes<'_>) {
        self.without_h.push(name);
        let mut labels = attributes.labels();
        if let Some(label) =
            labels.find(|label| label.text.replacen(name, "", 1).contains(char::is_numeric))
        {
            self.first_with_number.get_or_insert((name, label.location));
        }
    }

    fn check(self, draft: &mut Draft<'_>) -> Result<(), Fault> {
        // An h that other nodes share is a default, which was not written for the stray node.
        let strays = self.strays.iter().filter(|(_, location)| !self.locations.contains(location));
        for &(name, location) in strays.take(MAX_TYPO_CHECKS) {
            if let Some(advice) = did_you_mean(name, self.without_h.iter().copied()) {
                let cause = message!("h-off-edges", name = Excerpt::of(name)).and([advice]);
                return Err(Fault::At(location, cause));
            }
            draft.checkpoint(0)?;
        }
        match self.first_with_number {
            Some((name, location)) if !self.locations.is_empty() => {
                Err(Fault::At(location, message!("h-or-caption", name = Excerpt::of(name))))
            }
            _ => Ok(()),
        }
    }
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

fn read_position(node: &Attributes<'_>, keys: [Key; 2]) -> Result<Option<[f64; 2]>, Fault> {
    match keys.map(|key| node.get(key)) {
        [None, None] => Ok(None),
        [Some(x), Some(y)] => {
            let [x, y] = [x, y].map(|value| {
                number::read_plain(value.text).map_err(|cause| value.unreadable(cause))
            });
            Ok(Some([x?, y?]))
        }
        [Some(only), None] | [None, Some(only)] => Err(only.fault(message!("position-incomplete"))),
    }
}

/// What a node's label says besides an h, or else its `name`.
fn caption<'a>(node: &'a Attributes<'_>) -> Cow<'a, str> {
    let Some(label) = node.get(Key::Label) else { return node.text(Key::Name).into() };
    let stated = label::stated(label, &H_NAMES, estimate).ok().flatten();
    stated.map_or(label.text.into(), |stated| stated.rest.into())
}
