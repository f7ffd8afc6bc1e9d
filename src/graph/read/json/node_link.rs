//! Node-link JSON, as networkx and d3 write it: a list of nodes and a list of edges, with attributes.

use super::{name, scalar};
use crate::graph::read::Draft;
use crate::graph::read::attributed::{AttributedGraph, Attributes, Edge, Key};
use crate::graph::read::source::Fault;
use crate::graph::read::tree::{Kind, Value};
use crate::text::message;

pub(super) fn parse<'a>(
    graph_attributes: Option<Value<'a>>,
    nodes: Value<'a>,
    edges: Value<'a>,
    is_directed: bool,
    draft: &mut Draft<'_>,
) -> Result<AttributedGraph<'a>, Fault> {
    let mut graph = AttributedGraph::default();
    if let Some(object) = graph_attributes {
        graph.attributes = attributes(object)?;
    }
    // d3 numbers an edge's ends by their places in the list of nodes, unless the IDs are numbers.
    let mut has_numeric_ids = false;
    for node in nodes.items() {
        let id = first_of(node, &["id", "name", "label"])?;
        has_numeric_ids |= id.kind() == Kind::Number
            || node.get("id").is_some() && id.text().parse::<i64>().is_ok();
        graph.declare_node(&name(id)?, &attributes(node)?, id.location(), draft)?;
    }
    for edge in edges.items() {
        let find = |keys| {
            let end = first_of(edge, keys)?;
            let is_index = end.kind() == Kind::Number && !has_numeric_ids;
            match end.text().parse() {
                Ok(node) if is_index && (node as usize) < graph.nodes.len() => Ok(node),
                _ => graph.declared_node(&name(end)?, end.location()),
            }
        };
        let ends = [find(&["source", "from"])?, find(&["target", "to"])?];
        let (attributes, location) = (attributes(edge)?, edge.location());
        graph.add_edge(Edge { ends, attributes, is_directed, location }, draft)?;
    }
    Ok(graph)
}

/// The value of the first of these keys that the object has, which it must have only once.
fn first_of<'a>(object: Value<'a>, keys: &[&str]) -> Result<Value<'a>, Fault> {
    for &name in keys {
        let mut entries = object.entries().filter(|(key, _)| key.text() == name);
        match (entries.next(), entries.next()) {
            (Some((_, value)), None) => return Ok(value),
            (_, Some((key, _))) => return Err(key.fault(message!("value-twice", name))),
            (None, None) => {}
        }
    }
    Err(object.fault(message!("json-key-missing", key = keys[0])))
}

fn attributes(object: Value<'_>) -> Result<Attributes<'_>, Fault> {
    let mut attributes = Attributes::default();
    add_attributes(&mut attributes, object)?;
    Ok(attributes)
}

/// The attributes of an inner object, as in `"data": {"weight": 2}`, count too.
fn add_attributes<'a>(attributes: &mut Attributes<'a>, object: Value<'a>) -> Result<(), Fault> {
    for (key, value) in object.entries() {
        match (value.kind(), Key::named(key.text())) {
            (Kind::List, _) if key.text() == "pos" && value.items().count() == 2 => {
                for (axis, coordinate) in [Key::X, Key::Y].into_iter().zip(value.items()) {
                    attributes.set(axis, scalar(coordinate)?.into(), coordinate.location());
                }
            }
            (Kind::Null, _) | (Kind::List, Key::Unknown | Key::Name) | (_, Key::Ignored) => {}
            (Kind::Object, Key::Unknown) => add_attributes(attributes, value)?,
            _ => attributes.add(key.text(), name(value)?, value.location())?,
        }
    }
    Ok(())
}
