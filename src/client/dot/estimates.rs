//! The h of a drawing's nodes.

use std::collections::HashSet;

use super::Fault;
use super::attributes::{Attributes, Key};
use super::drawing::Drawing;
use super::label::{self, shown};
use super::meaning::amount;
use crate::client::output::text::excerpt;
use crate::proto::Graph;

const NAMES: [&str; 2] = ["h", "heuristic"];
/// Shorter names are all within a letter of each other.
const SHORTEST_MISSPELT: usize = 4;

struct Estimate {
    h: f64,
    offset: usize,
}

/// Fills in the graph's heuristic, and returns the first doubt of each kind.
pub fn read(drawing: &Drawing, graph: &mut Graph) -> Result<[Option<Fault>; 3], Fault> {
    let connected: HashSet<_> = drawing.edges.iter().flat_map(|edge| edge.ends).collect();
    let (mut used, mut lacking, mut strays) = (HashSet::new(), Vec::new(), Vec::new());
    let mut overruled = None;
    for (number, (name, attributes)) in drawing.nodes.iter().enumerate() {
        if !connected.contains(&number) {
            // A legend may say anything.
            strays.extend(estimate(attributes).ok().flatten().map(|it| (name, it.offset)));
        } else if let Some(Estimate { h, offset }) = estimate(attributes)? {
            graph.heuristic.insert(name.clone(), h);
            used.insert(offset);
            overruled = overruled.or_else(|| overruled_label(name, attributes, h));
        } else {
            lacking.push((name, attributes));
        }
    }
    // An h that others share is a default, which was not written for this node.
    strays.retain(|(_, offset)| !used.contains(offset));
    let stray = strays.first().map(|&(name, offset)| Fault {
        offset,
        cause: format!(
            "{}{} is on no edge, so its h is not used",
            excerpt(name),
            super::others(strays.len() - 1)
        ),
    });
    // Each is held against every node, and a file with more strays has no mere typo.
    for &(name, offset) in strays.iter().take(100) {
        if let Some((meant, _)) = lacking.iter().find(|(other, _)| is_slip(name, other)) {
            let (name, meant) = (excerpt(name), excerpt(meant));
            let cause = format!("{name} has an h but is on no edge; did you mean {meant}?");
            return Err(Fault { offset, cause });
        }
    }
    let unread = lacking.iter().find_map(|(name, attributes)| unread_label(name, attributes));
    Ok([stray, overruled, unread.filter(|_| !graph.heuristic.is_empty())])
}

fn estimate(attributes: &Attributes) -> Result<Option<Estimate>, Fault> {
    match attributes.get(Key::H) {
        Some(value) => Ok(Some(Estimate { h: amount(value)?, offset: value.offset })),
        None => in_label(attributes),
    }
}

fn in_label(attributes: &Attributes) -> Result<Option<Estimate>, Fault> {
    for value in attributes.labels() {
        if let Some(stated) = label::stated(value, &NAMES)? {
            return Ok(Some(Estimate { h: stated.amount, offset: value.offset }));
        }
    }
    Ok(None)
}

fn overruled_label(name: &str, attributes: &Attributes, h: f64) -> Option<Fault> {
    let label = in_label(attributes).ok()?.filter(|label| label.h != h)?;
    let cause = format!("the h of {} is {h}, not the {} in its label", excerpt(name), label.h);
    Some(Fault { offset: label.offset, cause })
}

fn unread_label(name: &str, attributes: &Attributes) -> Option<Fault> {
    let label = attributes
        .labels()
        .find(|it| shown(it).replacen(name, "", 1).contains(char::is_numeric))?;
    let cause = format!("the label of {} gives no h, so its h is 0; write h=5", excerpt(name));
    Some(Fault { offset: label.offset, cause })
}

/// Whether the names differ only in case, or by one letter, or by two that changed places.
fn is_slip(first: &str, second: &str) -> bool {
    let [first, second] =
        [first, second].map(|name| Vec::from_iter(name.trim().to_lowercase().chars()));
    let head = first.iter().zip(&second).take_while(|(one, other)| one == other).count();
    let ends = first[head..].iter().rev().zip(second[head..].iter().rev());
    let tail = ends.take_while(|(one, other)| one == other).count();
    let is_long = first.len().max(second.len()) >= SHORTEST_MISSPELT;
    match (&first[head..first.len() - tail], &second[head..second.len() - tail]) {
        ([], []) => true,
        // "room1" and "room2" are two nodes.
        (one, other) if one.iter().chain(other).any(|it| it.is_numeric()) => false,
        ([] | [_], [] | [_]) => is_long,
        ([one, other], swapped) => is_long && swapped == [*other, *one],
        _ => false,
    }
}
