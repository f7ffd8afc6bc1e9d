//! The h and the captions of a drawing's nodes, and the nodes that are on no edge.

use std::collections::HashSet;

use super::Fault;
use super::attributes::{Attributes, Key, Value};
use super::drawing::{Drawing, Node};
use super::label;
use crate::graph::read::{Draft, estimate};
use crate::search::decimal::Decimal;
use crate::text::{Excerpt, Strings, did_you_mean, message};

const NAMES: [&str; 2] = ["h", "heuristic"];
/// Each is compared with every node, and a file with more has no mere typo.
const MAX_TYPO_CHECKS: usize = 20;
/// What people and word processors put for `->` and `--`.
const ARROWS: &str = "–—―−－＞→←↔⇒⟶➔➜";

/// The builder has the edges already.
pub(crate) fn add(drawing: &Drawing, draft: &mut Draft<'_>) -> Result<(), Fault> {
    let (mut used, mut lacking, mut isolated) = (HashSet::new(), Vec::new(), Vec::new());
    let (mut captions, mut unexplained) = (Strings::default(), None);
    for (name, node) in drawing.names.iter().zip(&drawing.nodes) {
        check_bare_name(drawing, name, node)?;
        let attributes = drawing.store.get(node.attributes);
        let labels = Vec::from_iter(label::shown(attributes, |escape| match escape {
            'N' => Some(name.into()),
            _ => (escape == 'G').then(|| drawing.name.clone()),
        }));
        let h = read_estimate(attributes, &labels);
        if let Some(id) = draft.builder.node(name) {
            if let Some((h, offset)) = h? {
                draft.estimates.push((id, h));
                used.insert(offset);
            } else {
                lacking.push(name);
                let has_number =
                    |it: &&Value| it.text.replacen(name, "", 1).contains(char::is_numeric);
                unexplained =
                    unexplained.or(labels.iter().find(has_number).map(|it| (name, it.offset)));
            }
        } else if !name.is_empty() && !attributes.is_invisible() {
            let id = draft.builder.add_node(name, None);
            let id = id.map_err(|cause| Fault::At(node.offset as usize, cause))?;
            // A legend may say anything.
            if let Ok(Some((h, offset))) = h {
                draft.estimates.push((id, h));
                isolated.push((name, offset));
            }
        }
        captions.push(&caption(&labels).filter(|it| it != name).unwrap_or_default());
        drawing.checkpoint(draft, captions.text_bytes() + 28 * captions.count())?;
    }
    // An h that others share is a default, which was not written for this node.
    isolated.retain(|(_, offset)| !used.contains(offset));
    for (name, offset) in isolated.into_iter().take(MAX_TYPO_CHECKS) {
        if let Some(advice) = did_you_mean(name, lacking.iter().copied()) {
            let cause = message!("dot-h-off-edges", name = Excerpt::of(name)).and([advice]);
            return Err(Fault::At(offset, cause));
        }
        drawing.checkpoint(draft, 0)?;
    }
    if let Some((name, offset)) = unexplained.filter(|_| !used.is_empty()) {
        return Err(Fault::At(offset, message!("dot-h-or-caption", name = Excerpt::of(name))));
    }
    for (name, caption) in drawing.names.iter().zip(captions.iter()).filter(|it| !it.1.is_empty()) {
        // A node that is drawn with its own ID keeps that name to itself.
        if drawing.names.find(caption).is_none_or(|other| !captions.get(other).is_empty()) {
            draft.builder.add_caption(name, caption);
            drawing.checkpoint(draft, captions.text_bytes())?;
        }
    }
    Ok(())
}

/// Graphviz takes `a→b` for one node, and `a — b` for three.
fn check_bare_name(drawing: &Drawing, name: &str, node: &Node) -> Result<(), Fault> {
    let is_arrow = |it| ARROWS.contains(it);
    let is_gap = |it: char| is_arrow(it) || it.is_whitespace();
    if !node.is_bare || name.is_ascii() || !name.contains(is_gap) {
        return Ok(());
    }
    let mut parts = name.split(is_gap).filter(|part| !part.is_empty()).peekable();
    let joins_nodes = parts.peek().is_some()
        && (name.trim_matches(is_arrow) != name
            || parts.all(|it| drawing.names.find(it).is_some()));
    if !joins_nodes && (node.is_end || !name.contains(is_arrow)) {
        return Ok(());
    }
    Err(Fault::At(node.offset as usize, message!("dot-name-or-edge", name = Excerpt::of(name))))
}

/// With the offset of the value that gives it.
fn read_estimate(
    node: Attributes<'_>,
    labels: &[Value],
) -> Result<Option<(Decimal, usize)>, Fault> {
    let own = node.get(Key::H).map(|it| match estimate(&it.text) {
        Ok(h) => Ok((h, it.offset)),
        Err(cause) => Err(it.fault(message!("value-unread", name = "h", cause))),
    });
    let mut found = own.transpose()?;
    for label in labels {
        match (found, label::stated(label, &NAMES, estimate)) {
            (None, stated) => found = stated?.map(|it| (it.amount, label.offset)),
            (Some((h, _)), Ok(Some(other))) if other.amount != h => {
                return Err(label.fault(message!("dot-two-h", h, other = other.amount)));
            }
            _ => {}
        }
    }
    Ok(found)
}

/// What the label says besides an h.
fn caption(labels: &[Value]) -> Option<String> {
    let label = labels.iter().find(|it| it.key == Key::Label)?;
    let stated = label::stated(label, &NAMES, estimate).ok().flatten();
    Some(stated.map_or_else(|| label.text.to_string(), |it| it.rest))
}
