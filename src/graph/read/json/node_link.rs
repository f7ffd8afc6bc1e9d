//! Node-link JSON, as networkx and d3 write it: a list of nodes and a list of edges, with attributes.

use super::document::{Kind, Value};
use crate::graph::read::Draft;
use crate::graph::read::attributed::{AttributedGraph, Edge, Key, ListId, Store};
use crate::graph::read::source::Fault;
use crate::graph::{NodeId, check_name};
use crate::text::{Excerpt, message};

/// The keys that may identify a node, and each end of an edge. The first that is present counts.
const ID_KEYS: [&str; 3] = ["id", "name", "label"];
const END_KEYS: [[&str; 2]; 2] = [["source", "from"], ["target", "to"]];

pub(super) fn parse(
    root: Value<'_>,
    edges: Value<'_>,
    draft: &mut Draft<'_>,
) -> Result<AttributedGraph, Fault> {
    let mut graph = AttributedGraph::default();
    if let Some(attributes) = root.get("graph") {
        graph.attributes = add_attributes(&mut graph.store, ListId::default(), attributes, &[])?;
    }
    // d3 numbers an edge's ends by their places in the list of nodes, unless the IDs are numbers.
    let mut are_ends_indices = true;
    for (index, node) in root.get("nodes").into_iter().flat_map(Value::items).enumerate() {
        let id = first_of(node, &ID_KEYS)?;
        let name = id.name()?;
        are_ends_indices &=
            id.kind() != Kind::Number && (node.get("id").is_none() || name.parse::<i64>().is_err());
        check_name(&name).map_err(Fault::at(id.index))?;
        let attributes = add_attributes(&mut graph.store, ListId::default(), node, &[])?;
        if graph.node(&name, attributes, node.index)? as usize != index {
            return Err(id.fault(message!("node-twice", name = Excerpt::of(&name))));
        }
        draft.checkpoint(graph.bytes())?;
    }
    for edge in edges.items() {
        let (ends, attributes) = split_edge(&mut graph.store, edge)?;
        let [source, target] = ends.map(|end| find_node(&graph, end, are_ends_indices));
        graph.add_edge(Edge {
            ends: [source?, target?],
            attributes,
            arrows: None,
            location: edge.index,
        })?;
        draft.checkpoint(graph.bytes())?;
    }
    graph.name_nodes_by_label(draft)?;
    Ok(graph)
}

/// The ends and the attributes of an edge: an object, or a list such as `["S", "A", 1]`.
fn split_edge<'a>(store: &mut Store, edge: Value<'a>) -> Result<([Value<'a>; 2], ListId), Fault> {
    let none = ListId::default();
    match Vec::from_iter(edge.items().take(4))[..] {
        [source, target] => Ok(([source, target], none)),
        [source, target, cost] => {
            Ok(([source, target], store.with(none, Key::Cost, cost.scalar()?, cost.index)))
        }
        [_, _, _, extra] => Err(extra.fault(message!("json-long-list"))),
        _ => {
            let [source, target] = END_KEYS.map(|keys| first_of(edge, &keys));
            let attributes = add_attributes(store, none, edge, END_KEYS.as_flattened())?;
            Ok(([source?, target?], attributes))
        }
    }
}

fn first_of<'a>(object: Value<'a>, keys: &[&str]) -> Result<Value<'a>, Fault> {
    let value = keys.iter().find_map(|key| object.get(key));
    value.ok_or_else(|| object.fault(message!("json-key-missing", key = keys[0])))
}

fn find_node(graph: &AttributedGraph, end: Value<'_>, is_index: bool) -> Result<NodeId, Fault> {
    let name = end.name()?;
    let node = match end.kind() {
        Kind::Number if is_index => {
            name.parse().ok().filter(|&node| (node as usize) < graph.nodes.len())
        }
        _ => graph.names.find(&name),
    };
    node.ok_or_else(|| end.fault(message!("node-undeclared", name = Excerpt::of(&name))))
}

/// Returns the list with the object's attributes, except the `skipped` ones. Those of an inner
/// object, as in `"data": {"weight": 2}`, count as its own.
fn add_attributes(
    store: &mut Store,
    mut list: ListId,
    object: Value<'_>,
    skipped: &[&str],
) -> Result<ListId, Fault> {
    object.check_keys_differ()?;
    for (key, value) in object.entries().filter(|(key, _)| !skipped.contains(&key.text())) {
        let (name, is_unknown) = (key.text(), Key::named(key.text()) == Key::Unknown);
        match value.kind() {
            Kind::Null => {}
            Kind::Object if is_unknown => list = add_attributes(store, list, value, &[])?,
            Kind::List if name == "pos" && value.items().count() == 2 => {
                for (axis, coordinate) in [Key::X, Key::Y].into_iter().zip(value.items()) {
                    list = store.with(list, axis, coordinate.scalar()?, coordinate.index);
                }
            }
            Kind::List if is_unknown => {}
            _ => list = store.with_new(list, name, &value.name()?, value.index)?,
        }
    }
    Ok(list)
}
