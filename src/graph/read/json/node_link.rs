//! Node-link JSON, as networkx and d3 write it: a list of nodes and a list of edges, with attributes.

use super::document::{Kind, Value};
use crate::graph::read::Draft;
use crate::graph::read::attributed::{AttributedGraph, Attributes, Edge, Key};
use crate::graph::read::source::Fault;
use crate::graph::{NodeId, check_name};
use crate::text::{Excerpt, message};

/// The keys that may identify a node, and each end of an edge. The first that is present counts.
const ID_KEYS: [&str; 3] = ["id", "name", "label"];
const SOURCE_KEYS: [&str; 2] = ["source", "from"];
const TARGET_KEYS: [&str; 2] = ["target", "to"];

pub(super) fn parse<'a>(
    root: Value<'a>,
    edges: Value<'a>,
    draft: &mut Draft<'_>,
) -> Result<AttributedGraph<'a>, Fault> {
    let mut graph = AttributedGraph::default();
    if let Some(attributes) = root.get("graph") {
        add_attributes(&mut graph.attributes, attributes)?;
    }
    // d3 numbers an edge's ends by their places in the list of nodes, unless the IDs are numbers.
    let mut are_ends_indices = true;
    for (index, node) in root.get("nodes").into_iter().flat_map(Value::items).enumerate() {
        let id = first_of(node, &ID_KEYS)?;
        let name = id.name()?;
        are_ends_indices &=
            id.kind() != Kind::Number && (node.get("id").is_none() || name.parse::<i64>().is_err());
        check_name(&name).map_err(Fault::at(id.index))?;
        let mut attributes = Attributes::default();
        add_attributes(&mut attributes, node)?;
        if graph.node(&name, &attributes, node.index)? as usize != index {
            return Err(id.fault(message!("node-twice", name = Excerpt::of(&name))));
        }
        draft.checkpoint(graph.bytes())?;
    }
    for edge in edges.items() {
        let (ends, attributes) = split_edge(edge)?;
        let [source, target] = ends.map(|end| find_node(&graph, end, are_ends_indices));
        let ends = [source?, target?];
        graph.add_edge(Edge { ends, attributes, arrows: None, location: edge.index })?;
        draft.checkpoint(graph.bytes())?;
    }
    graph.name_nodes_by_label(draft)?;
    Ok(graph)
}

/// The ends and the attributes of an edge: an object, or a list such as `["S", "A", 1]`.
fn split_edge(edge: Value<'_>) -> Result<([Value<'_>; 2], Attributes<'_>), Fault> {
    let mut attributes = Attributes::default();
    let ends = match Vec::from_iter(edge.items().take(4))[..] {
        [source, target] => [source, target],
        [source, target, cost] => {
            attributes.set(Key::Cost, cost.scalar()?.into(), cost.index);
            [source, target]
        }
        [_, _, _, extra] => return Err(extra.fault(message!("json-long-list"))),
        _ => {
            add_attributes(&mut attributes, edge)?;
            [first_of(edge, &SOURCE_KEYS)?, first_of(edge, &TARGET_KEYS)?]
        }
    };
    Ok((ends, attributes))
}

fn first_of<'a>(object: Value<'a>, keys: &[&str]) -> Result<Value<'a>, Fault> {
    let value = keys.iter().find_map(|key| object.get(key));
    value.ok_or_else(|| object.fault(message!("json-key-missing", key = keys[0])))
}

fn find_node(graph: &AttributedGraph<'_>, end: Value<'_>, is_index: bool) -> Result<NodeId, Fault> {
    let name = end.name()?;
    let node = match end.kind() {
        Kind::Number if is_index => {
            name.parse().ok().filter(|&node| (node as usize) < graph.nodes.len())
        }
        _ => graph.names.find(&name),
    };
    node.ok_or_else(|| end.fault(message!("node-undeclared", name = Excerpt::of(&name))))
}

/// Adds the object's attributes. Those of an inner object, as in `"data": {"weight": 2}`, count too.
fn add_attributes<'a>(attributes: &mut Attributes<'a>, object: Value<'a>) -> Result<(), Fault> {
    object.check_keys_differ()?;
    for (key, value) in object.entries() {
        let name = key.text();
        match value.kind() {
            _ if SOURCE_KEYS.contains(&name) || TARGET_KEYS.contains(&name) => {}
            Kind::Null => {}
            Kind::Object if Key::named(name) == Key::Unknown => add_attributes(attributes, value)?,
            Kind::List if name == "pos" && value.items().count() == 2 => {
                for (axis, coordinate) in [Key::X, Key::Y].into_iter().zip(value.items()) {
                    attributes.set(axis, coordinate.scalar()?.into(), coordinate.index);
                }
            }
            Kind::List if matches!(Key::named(name), Key::Unknown | Key::Name) => {}
            _ => attributes.add(name, value.name()?, value.index)?,
        }
    }
    Ok(())
}
