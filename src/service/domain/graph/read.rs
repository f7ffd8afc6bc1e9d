//! Reads a graph's message: first the graph itself, which may be cached, and then its start and goals.

use std::fmt::{self, Display};

use super::FORMATS;
use crate::graph::read::{self, Draft};
use crate::graph::{Format, Graph, NodeId, NodeNames, check_edge_count, check_length, check_name};
use crate::proto;
use crate::search::decimal::Rounding;
use crate::service::bulk::Bulk;
use crate::service::domain::distance;
use crate::service::failure::Failure;
use crate::service::request::number;
use crate::solve::host::Host;
use crate::text::{Excerpt, LineError, Message, Phrase, fields, list, message};

struct Reading {
    graph: Graph,
    /// If a table of distances gave h: the message's goals and the query's, on which that depends.
    goals: Option<[Vec<String>; 2]>,
}

/// The graph, with no start and goals yet. If it names no goal, `query_goals` are those for which a
/// table of distances gives h.
pub(super) fn graph(
    message: &proto::Graph,
    query_goals: &[String],
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<Graph, Failure> {
    let proto::Graph { undirected, directed, format, distance, .. } = *message;
    let settings = format!("{undirected} {directed} {format} {distance}");
    let goals = [&message.goals[..], query_goals];
    let holds = |reading: &Reading| reading.goals.as_ref().is_none_or(|first| *first == goals);
    let read = |host: &mut dyn Host| {
        let draft = read_draft(message, query_goals, host)?;
        let goals = draft.has_distance_table.then(|| goals.map(Vec::from));
        Ok(Reading { graph: finish(message, draft)?, goals })
    };
    Ok(bulk.read(settings.as_bytes(), holds, read, host)?.graph.clone())
}

fn read_draft<'a>(
    message: &proto::Graph,
    query_goals: &[String],
    host: &'a mut dyn Host,
) -> Result<Draft<'a>, Failure> {
    let (has_text, has_node_text) = (!message.text.is_empty(), !message.node_text.is_empty());
    for (field, other, clashes) in [
        ("graph.text", "edges", has_text && !message.edges.is_empty()),
        ("graph.node_text", "heuristic", has_node_text && !message.heuristic.is_empty()),
        ("graph.node_text", "nodes", has_node_text && !message.nodes.is_empty()),
        ("graph.directed", "undirected", message.directed && message.undirected),
    ] {
        if clashes {
            return Err(Failure::invalid(field, message!("set-together", other)));
        }
    }
    let format = number::enumerated("graph.format", message.format, &FORMATS)?;
    if format.is_some() && !has_text {
        return Err(Failure::invalid("graph.format", message!("format-needs-text")));
    }
    let undirected = (message.undirected || message.directed).then_some(message.undirected);
    let mut draft = Draft::new(message.undirected, host);
    let format = has_text.then(|| read::graph(&message.text, format, undirected, &mut draft));
    let format = format.transpose().map_err(|error| Failure::unreadable("graph.text", error))?;
    add_edges(&message.edges, &mut draft)?;
    if draft.builder.edges().is_empty() {
        let field = if has_text { "graph.text" } else { "graph.edges" };
        return Err(Failure::missing(field, message!("missing-edges")));
    }
    draft.request_goals = known_goals(message, query_goals, &draft).into_iter().collect();
    read::nodes(&message.node_text, &mut draft)
        .map_err(|error| Failure::unreadable("graph.node_text", error))?;
    for (index, node) in message.nodes.iter().enumerate() {
        require_name(format_args!("graph.nodes[{index}]"), &node.name)?;
        let added = match (node.x, node.y) {
            (Some(_), None) | (None, Some(_)) => Err(message!("position-incomplete")),
            (x, y) => draft.builder.add_node(&node.name, x.zip(y).map(Into::into)),
        };
        added.map_err(at(format_args!("graph.nodes[{index}]")))?;
    }
    draft.origin.format = format;
    draft.origin.has_text = has_text || has_node_text;
    draft.origin.is_direction_unstated =
        undirected.is_none() && !matches!(format, Some(Format::Dot | Format::GraphMl));
    Ok(draft)
}

fn finish(message: &proto::Graph, mut draft: Draft) -> Result<Graph, Failure> {
    for (name, &h) in &message.heuristic {
        let field =
            fmt::from_fn(|formatter| write!(formatter, "graph.heuristic[{}]", Excerpt::of(name)));
        let node = draft.builder.names.require(name).map_err(at(&field))?;
        draft.estimates.push((node, number::estimate(&field, h)?));
    }
    draft.checkpoint(0).map_err(|error| Failure::unreadable("graph", error))?;
    let distance = distance::read("graph.distance", message.distance)?;
    let graph = draft.builder.finish_with_distance(&draft.estimates, distance, draft.origin);
    graph.map_err(at("graph.distance"))
}

/// Turns a cause into the refusal of `field`.
fn at<Cause: Into<Phrase>>(field: impl Display) -> impl FnOnce(Cause) -> Failure {
    |cause| Failure::invalid(field, cause)
}

fn require_name(field: impl Display, name: &str) -> Result<(), Failure> {
    check_name(name).map_err(|cause| Failure::missing_or_invalid(field, name, cause))
}

fn add_edges(edges: &[proto::Edge], draft: &mut Draft<'_>) -> Result<(), Failure> {
    check_edge_count(edges.len()).map_err(at("graph.edges"))?;
    for (index, edge) in edges.iter().enumerate() {
        require_name(format_args!("graph.edges[{index}].source"), &edge.source)?;
        require_name(format_args!("graph.edges[{index}].target"), &edge.target)?;
        check_length(&edge.label).map_err(at(format_args!("graph.edges[{index}].label")))?;
        let cost = edge.cost.unwrap_or(1.0);
        let cost = number::decimal(format_args!("graph.edges[{index}].cost"), cost, Rounding::Up)?;
        draft.builder.add_edge(&edge.source, &edge.target, cost, &edge.label);
    }
    Ok(())
}

/// The start that the message names, or else the text.
pub(super) fn start(message: &proto::Graph, graph: &Graph) -> Result<Option<NodeId>, Failure> {
    if !message.start.is_empty() {
        return graph.names.require(&message.start).map(Some).map_err(at("graph.start"));
    }
    let Some((line, ref name)) = graph.origin.start else { return Ok(None) };
    let node = node_of_text(&graph.names, name);
    node.map(Some).map_err(|cause| Failure::invalid("graph.start", LineError { line, cause }))
}

/// The goals that the message names, or else the text.
pub(super) fn goals(message: &proto::Graph, graph: &Graph) -> Result<Vec<NodeId>, Failure> {
    let mut goals = Vec::new();
    for (index, entry) in message.goals.iter().enumerate() {
        let nodes = goal_list(&graph.names, entry, NodeNames::require);
        goals.extend(nodes.map_err(at(format_args!("graph.goals[{index}]")))?);
    }
    if let Some((line, ref entry)) = graph.origin.goals
        && message.goals.is_empty()
    {
        goals = goal_list(&graph.names, entry, node_of_text)
            .map_err(|cause| Failure::invalid("graph.goals", LineError { line, cause }))?;
    }
    Ok(goals)
}

/// The goals that are known before `node_text` is read. An unknown name is not refused
/// here, since `node_text` may yet declare it.
fn known_goals(message: &proto::Graph, query_goals: &[String], draft: &Draft) -> Vec<NodeId> {
    let names = &draft.builder.names;
    let entries = match &draft.origin.goals {
        _ if !message.goals.is_empty() => &message.goals,
        Some((_, entry)) => return goal_list(names, entry, node_of_text).unwrap_or_default(),
        None => query_goals,
    };
    // Each unknown name costs a search for a similar one, so the first ends the list.
    let lists = entries.iter().map_while(|entry| goal_list(names, entry, NodeNames::require).ok());
    lists.flatten().collect()
}

/// Within the text, an ID means its node even if it is also another's label.
fn node_of_text(names: &NodeNames, name: &str) -> Result<NodeId, Message> {
    names.find(name).map_or_else(|| names.require(name), Ok)
}

/// One name, or several with commas between them and perhaps within them.
pub(super) fn goal_list(
    names: &NodeNames,
    entry: &str,
    find: fn(&NodeNames, &str) -> Result<NodeId, Message>,
) -> Result<Vec<NodeId>, Message> {
    if entry.is_empty() || names.is_known(entry) {
        return Ok(vec![find(names, entry)?]);
    }
    let split: Result<_, _> =
        fields::split_at_commas(entry).map(|name| find(names, &name)).collect();
    if split.is_err()
        && entry.contains([',', '，'])
        && let Some(items) = list::items(entry, |name| names.is_known(name))?
    {
        return items.into_iter().map(|name| find(names, name)).collect();
    }
    split
}
