//! JSON and Python literals: plain lists and objects, and objects that wrap a graph.

mod node_link;
mod parser;
mod plain;
mod tokens;

use std::borrow::Cow;

use foldhash::HashSet;

use super::Draft;
use super::source::{Fault, Location, Source};
use super::tree::{Kind, Value};
use crate::graph::PositionScale;
use crate::solve::notation::ReadError;
use crate::text::{Excerpt, message};
use tokens::line_of;

/// An object with one of these keys wraps a graph. The first that it has holds the edges.
const EDGE_KEYS: [&str; 3] = ["edges", "links", "graph"];
/// The keys that may stand beside the edges. The last six say nothing about the search.
#[rustfmt::skip]
const OTHER_KEYS: [&str; 16] = [
    "nodes", "directed", "start", "goal", "goals", "all_goals", "allGoals", "h", "heuristic", "heuristics",
    "multigraph", "name", "title", "description", "comment", "version",
];

/// Whether the text opens an object, or a list of lists or objects.
pub(super) fn is_json(text: &str) -> bool {
    let text = without_assignment(text);
    let Some(inner) = text.strip_prefix(['{', '[']).map(str::trim_start) else { return false };
    let has_bare_key = || inner.trim_start_matches(is_word).starts_with(':') && text.ends_with('}');
    match text.starts_with('{') {
        true => inner.starts_with(['"', '\'', '(', '}', '/', '#']) || has_bare_key(),
        false => inner.starts_with(['[', '{', '(', ']', '/', '#']),
    }
}

/// The value in `graph = {...}` or `const graph = {...};`.
fn without_assignment(text: &str) -> &str {
    let after_name = text.trim_start_matches(|letter| is_word(letter) || letter == ' ');
    let value = after_name.strip_prefix('=').map_or(text, |value| value.trim_start_matches(' '));
    value.trim_end_matches(';')
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub(super) fn read_graph(
    source: Source<'_>,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<(), ReadError> {
    let source = Source { text: without_assignment(source.text), ..source };
    let line_of = |index| line_of(source, index);
    parser::parse(source, draft)
        .and_then(|tree| add_graph(tree.root(), undirected, &line_of, draft))
        .map_err(|fault| fault.with_line(line_of))
}

pub(super) fn read_nodes(source: Source<'_>, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    let source = Source { text: without_assignment(source.text), ..source };
    parser::parse(source, draft)
        .and_then(|tree| plain::add_nodes_or_distances(tree.root(), draft))
        .map_err(|fault| fault.with_line(|index| line_of(source, index)))
}

/// Reads a graph in any form. `undirected` is what the request or an enclosing object says.
fn add_graph(
    graph: Value<'_>,
    undirected: Option<bool>,
    line_of: &dyn Fn(Location) -> usize,
    draft: &mut Draft<'_>,
) -> Result<(), Fault> {
    let wrapped = EDGE_KEYS.into_iter().find_map(|key| Some((key, graph.get(key)?)));
    let Some((edges_key, edges)) = wrapped else { return plain::add_edges(graph, draft) };
    check_collection(graph, draft)?;
    let is_directed = graph.get("directed").map(boolean).transpose()?;
    let nodes = graph.get("nodes");
    let linked_nodes = nodes.filter(|&nodes| has_objects(nodes) && has_objects(edges));
    let is_known = |key: &str| {
        let is_node_link_key = key == "graph" && linked_nodes.is_some();
        key == edges_key || is_node_link_key || OTHER_KEYS.contains(&key) || key.starts_with('#')
    };
    if let Some((key, _)) = graph.entries().find(|(key, _)| !is_known(key.text())) {
        let cause = message!("json-key-beside-edges", key = Excerpt::of(key.text()), edges_key);
        return Err(key.fault(cause));
    }
    if let Some(nodes) = linked_nodes {
        let attributes = graph.get("graph").filter(|_| edges_key != "graph");
        node_link::parse(attributes, nodes, edges, is_directed.unwrap_or(true), draft)?
            .add_to(draft, undirected, line_of)?;
    } else {
        let undirected = undirected.or(is_directed.map(|is_directed| !is_directed));
        draft.builder.undirected = undirected.unwrap_or(false);
        add_graph(edges, undirected, line_of, draft)?;
        nodes.map_or(Ok(()), |nodes| plain::add_nodes(nodes, true, draft))?;
    }
    for (key, value) in graph.entries() {
        let line = || line_of(value.location());
        match key.text() {
            "start" => draft.origin.start = Some((line(), name(value)?.into())),
            "goal" | "goals" => draft.origin.goals = Some((line(), goals(value, draft)?)),
            "all_goals" | "allGoals" => draft.origin.has_all_goals = boolean(value)?,
            "h" | "heuristic" | "heuristics" => plain::add_nodes(value, false, draft)?,
            _ => {}
        }
        draft.checkpoint(0)?;
    }
    // Positions in a graph's own file may be those of a drawing.
    if draft.builder.has_positions() && draft.builder.position_scale == PositionScale::AsGiven {
        draft.builder.position_scale = PositionScale::Shrink;
    }
    Ok(())
}

fn has_objects(list: Value<'_>) -> bool {
    list.items().next().is_some_and(|item| item.kind() == Kind::Object)
}

/// The goals as a request would list them. A list is one goal if it is a node's ID.
fn goals(value: Value<'_>, draft: &Draft<'_>) -> Result<String, Fault> {
    let whole = name(value)?;
    if value.kind() != Kind::List || draft.builder.names.is_known(&whole) {
        return Ok(whole.into());
    }
    let quoted = value.items().map(|goal| Ok(format!("\"{}\"", name(goal)?.replace('"', "\"\""))));
    Ok(quoted.collect::<Result<Vec<_>, Fault>>()?.join(","))
}

fn boolean(value: Value<'_>) -> Result<bool, Fault> {
    let text = value.text();
    text.parse().map_err(|_| value.fault(message!("not-a-boolean", text = Excerpt::of(text))))
}

/// The text of a string or a number.
fn scalar(value: Value<'_>) -> Result<&str, Fault> {
    match value.kind() {
        Kind::String | Kind::Number => Ok(value.text()),
        _ => Err(value.fault(message!("json-expected-scalar"))),
    }
}

/// Like [`scalar`], but a list is written as Python writes a tuple: `(0, 1)`.
fn name(value: Value<'_>) -> Result<Cow<'_, str>, Fault> {
    match value.kind() {
        Kind::List => {
            let mut tuple = String::from("(");
            for item in value.items() {
                tuple.extend([&name(item)?, ", "]);
            }
            Ok(format!("{})", tuple.trim_end_matches(", ")).into())
        }
        Kind::Boolean => Ok(value.text().into()),
        _ => scalar(value).map(Cow::from),
    }
}

/// Checks that the value is a list, an object without repeated keys, or null for an empty one.
fn check_collection(value: Value<'_>, draft: &mut Draft<'_>) -> Result<(), Fault> {
    if !matches!(value.kind(), Kind::List | Kind::Object | Kind::Null) {
        let text = Excerpt::of(value.text());
        return Err(value.fault(message!("json-expected-collection", text)));
    }
    let mut seen = HashSet::default();
    seen.reserve(value.entries().count());
    for (key, _) in value.entries() {
        if !seen.insert(key.text()) {
            return Err(key.fault(message!("json-key-twice", key = Excerpt::of(key.text()))));
        }
        draft.hold(0)?;
    }
    Ok(())
}
