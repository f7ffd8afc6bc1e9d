//! JSON and Python literals: plain lists and objects, and objects that wrap a graph.

mod document;
mod node_link;
mod plain;
mod tokens;

use super::Draft;
use super::source::{Fault, Source};
use super::titles::{self, EDGE, Role};
use crate::graph::PositionScale;
use crate::solve::notation::ReadError;
use crate::text::{Excerpt, message};
use document::{Document, Kind, Value};
use tokens::line_of;

const EDGE_KEYS: [&str; 2] = ["edges", "links"];
/// Keys beside the edges that say nothing about the search.
const IGNORED_KEYS: [&str; 6] =
    ["multigraph", "name", "title", "description", "comment", "version"];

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
    read(source, draft, |reader, root| reader.graph(root, undirected))?;
    // Positions in a graph's own file may be those of a drawing.
    if draft.builder.has_positions() && draft.builder.position_scale == PositionScale::AsGiven {
        draft.builder.position_scale = PositionScale::Shrink;
    }
    Ok(())
}

pub(super) fn read_nodes(source: Source<'_>, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    read(source, draft, |reader, root| reader.nodes_or_distances(root))
}

fn read(
    source: Source<'_>,
    draft: &mut Draft<'_>,
    walk: impl FnOnce(&mut Reader<'_, '_>, Value<'_>) -> Result<(), Fault>,
) -> Result<(), ReadError> {
    let source = Source { text: without_assignment(source.text), ..source };
    let document = Document::parse(source, draft)?;
    draft.document_bytes = document.bytes();
    let walked = walk(&mut Reader { source, draft }, document.root());
    draft.document_bytes = 0;
    walked.map_err(|fault| fault.with_line(|index| line_of(source, index)))
}

struct Reader<'a, 'host> {
    source: Source<'a>,
    draft: &'a mut Draft<'host>,
}

impl Reader<'_, '_> {
    /// Reads a graph in any form. `undirected` is what the request or an enclosing object says.
    fn graph(&mut self, value: Value<'_>, undirected: Option<bool>) -> Result<(), Fault> {
        let Some((edges_key, edges)) = find_wrapped(value) else { return self.edges(value) };
        value.check_keys_differ()?;
        let is_directed = match value.get("directed") {
            Some(flag) if flag.kind() == Kind::Boolean => Some(flag.text() == "true"),
            Some(flag) => {
                return Err(flag.fault(message!("not-a-boolean", text = Excerpt::of(flag.text()))));
            }
            None => None,
        };
        let first_node = value.get("nodes").and_then(|nodes| nodes.items().next());
        let is_node_link = edges.kind() == Kind::List
            && first_node.is_some_and(|node| node.kind() == Kind::Object);
        if is_node_link {
            let mut graph = node_link::parse(value, edges, self.draft)?;
            graph.is_directed = is_directed.unwrap_or(true);
            graph.add_to(self.draft, undirected, |index| line_of(self.source, index))?;
        } else {
            let undirected = undirected.or(is_directed.map(|is_directed| !is_directed));
            self.draft.builder.undirected = undirected.unwrap_or(false);
            self.graph(edges, undirected)?;
            if let Some(nodes) = value.get("nodes") {
                self.nodes(nodes, true)?;
            }
        }
        for (key, value) in value.entries() {
            match key.text() {
                "start" => self.draft.start = Some((self.line(value), value.name()?.into())),
                "goal" | "goals" => self.draft.goals = Some((self.line(value), self.goals(value)?)),
                "h" | "heuristic" | "heuristics" => self.nodes(value, false)?,
                "directed" | "nodes" => {}
                "graph" if is_node_link => {}
                key if key == edges_key || key.starts_with('#') || IGNORED_KEYS.contains(&key) => {}
                other => {
                    return Err(key.fault(message!("json-key-unknown", key = Excerpt::of(other))));
                }
            }
        }
        Ok(())
    }

    /// The goals as a request would list them. A list is one goal if it is a node's ID.
    fn goals(&self, value: Value<'_>) -> Result<String, Fault> {
        let name = value.name()?;
        if value.kind() != Kind::List || self.draft.builder.is_known(&name) {
            return Ok(name.into());
        }
        let quoted =
            value.items().map(|goal| Ok(format!("\"{}\"", goal.name()?.replace('"', "\"\""))));
        Ok(quoted.collect::<Result<Vec<_>, Fault>>()?.join(","))
    }

    fn line(&self, value: Value<'_>) -> usize {
        line_of(self.source, value.index)
    }
}

/// The key and the value under which an object holds a graph. A node can also be named `edges` or
/// `graph`, so the value must be more than a node's successors, or have `nodes` beside it.
fn find_wrapped(object: Value<'_>) -> Option<(&'static str, Value<'_>)> {
    EDGE_KEYS.into_iter().chain(["graph"]).find_map(|key| {
        let value = object.get(key)?;
        let is_graph = key != "graph" && object.get("nodes").is_some()
            || value.items().any(is_whole_edge)
            || value.entries().any(|(_, inner)| is_successors(inner));
        is_graph.then_some((key, value))
    })
}

/// Whether the item of a list names both ends of an edge, unlike `["A", 1]` or `{"to": "A"}`.
fn is_whole_edge(item: Value<'_>) -> bool {
    let kinds = Vec::from_iter(item.items().take(3).map(Value::kind));
    let is_successor =
        matches!(kinds[..], [] | [_] | [Kind::String, Kind::Number] | [_, Kind::Object]);
    !is_successor
        || item.entries().any(|(key, _)| titles::role(key.text(), EDGE) == Some(Role::Source))
}

/// Whether the value of a key is a node's successors, unlike a cost such as `1` or `{"weight": 1}`.
fn is_successors(value: Value<'_>) -> bool {
    let is_title = |key: Value<'_>| titles::role(key.text(), EDGE).is_some();
    value.kind() == Kind::List
        || value.entries().next().is_some() && !value.entries().any(|(key, _)| is_title(key))
}
