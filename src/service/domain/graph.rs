//! Graphs, to and from their messages.

use std::fmt::{self, Display};

use super::query::{self, Reader};
use super::{Adapter, AnyDomain, Generator, MAX_SUMMARY_GOALS, distance};
use crate::graph::exercise::{Graphs, NODE_COUNTS, Size};
use crate::graph::read::{self, Draft};
use crate::graph::{
    Format, Graph, GraphBuilder, NodeId, Origin, check_edge_count, check_length, check_name,
};
use crate::proto::{self, solve_request::Problem};
use crate::search::decimal::Rounding;
use crate::service::failure::Failure;
use crate::service::request::{number, strategy};
use crate::service::runner::Series;
use crate::solve::host::Host;
use crate::text::{Excerpt, LineError, Message, Phrase, fields, list, message};
use crate::tutor::exercise;

const DEFAULT_NODE_COUNT: usize = 7;

impl Adapter for Graph {
    fn write(&self) -> Problem {
        Problem::Graph(write(self))
    }

    fn written_bytes(&self) -> usize {
        let text_bytes = |text: &str| 100 + 3 * text.len();
        let ends = self.edges.iter().flat_map(|edge| [edge.source, edge.target]);
        let names = ends.chain(self.nodes()).map(|node| text_bytes(self.name(node)));
        names.chain(self.labels.iter().map(|label| 3 * label.len())).sum()
    }

    fn summary(&self) -> String {
        summary(self.nodes().len())
    }

    fn add_to_started(&self, started: &mut proto::Started) {
        started.graph_summary = self.origin.has_text.then(|| summarise(self));
    }

    fn has_heuristic(&self) -> bool {
        self.has_estimate.contains(&true)
    }

    fn saved_strategy(&self) -> Result<Option<proto::Strategy>, Failure> {
        let Some((line, ref text)) = self.origin.strategy else { return Ok(None) };
        strategy::parse(text)
            .map(Some)
            .map_err(|cause| Failure::invalid("graph.text", LineError { line, cause }))
    }
}

fn summary(node_count: usize) -> String {
    format!("graph-{node_count}")
}

pub(crate) fn read_exercise(
    message: &proto::GraphExercise,
) -> Result<(String, Generator), Failure> {
    let node_count = match message.node_count {
        0 => DEFAULT_NODE_COUNT,
        count => number::within("graph.node_count", count, NODE_COUNTS)?,
    };
    let mut size = Size { node_count, edge_count: None, undirected: message.undirected };
    if let Some(count) = message.edge_count {
        let (min, max) = size.edge_counts().into_inner();
        let fitting = usize::try_from(count).ok().filter(|count| (min..=max).contains(count));
        size.edge_count = Some(fitting.ok_or_else(|| {
            let cause = message!("edge-count-unfit", count, min, max, nodes = node_count);
            Failure::invalid("graph.edge_count", cause)
        })?);
    }
    let generator: Generator = Box::new(move |conditions, host| {
        let (graph, key) =
            exercise::generate(conditions, |conditions| Graphs::new(size, conditions), host)?;
        Ok((AnyDomain::Graph(graph), key))
    });
    Ok((summary(node_count), generator))
}

pub(crate) fn read(message: &proto::Graph, host: &mut dyn Host) -> Result<Graph, Failure> {
    let (draft, origin) = read_draft(message, host)?;
    let (start, goals) = (start(message, &draft)?, goals(message, &draft)?);
    if goals.is_empty() {
        return Err(Failure::invalid("graph.goals", message!("missing-goal")));
    }
    finish(message, draft, origin, start, &goals)
}

/// Also returns whether the graph names a heuristic or gives estimates.
pub(crate) fn read_series(
    message: &proto::Graph,
    queries: &[proto::Query],
    host: &mut dyn Host,
) -> Result<(Series<Graph>, bool), Failure> {
    let (draft, origin) = read_draft(message, host)?;
    let has_start = !message.start.is_empty() || draft.start.is_some();
    let reader = Reader {
        start: has_start.then(|| start(message, &draft)).transpose()?,
        goals: goals(message, &draft)?.into(),
        read_start: &|name| Ok(draft.builder.require_node(name)?),
        read_goals: &|entry| goal_list(&draft.builder, entry, GraphBuilder::require_node),
    };
    let queries = queries.iter().enumerate().map(|(index, query)| reader.read(index, query));
    let queries: Vec<_> = queries.collect::<Result<_, _>>()?;
    let graph = finish(message, draft, origin, queries[0].start, &queries[0].goals)?;
    for (index, query) in queries.iter().enumerate() {
        graph
            .check_goal_count(query.goals.len())
            .map_err(|cause| query::refuse(index, "goals", cause))?;
    }
    let names_heuristic = message.distance != 0 || graph.has_given_estimate();
    Ok((Series { domain: graph, queries }, names_heuristic))
}

/// Reads the graph's edges and nodes, but not its start and goals.
fn read_draft<'a>(
    message: &proto::Graph,
    host: &'a mut dyn Host,
) -> Result<(Draft<'a>, Origin), Failure> {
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
    let undirected = (message.undirected || message.directed).then_some(message.undirected);
    let mut draft = Draft::new(message.undirected, host);
    let format = has_text.then(|| read::graph(&message.text, None, undirected, &mut draft));
    let format = format.transpose().map_err(|error| Failure::unreadable("graph.text", error))?;
    add_edges(&message.edges, &mut draft)?;
    if !draft.builder.has_edges() {
        let field = if has_text { "graph.text" } else { "graph.edges" };
        return Err(Failure::invalid(field, message!("missing-edges")));
    }
    read::nodes(&message.node_text, &mut draft)
        .map_err(|error| Failure::unreadable("graph.node_text", error))?;
    for (index, node) in message.nodes.iter().enumerate() {
        let added = match (node.x, node.y) {
            (Some(_), None) | (None, Some(_)) => Err(message!("position-incomplete")),
            (x, y) => draft.builder.add_node(&node.name, x.zip(y).map(Into::into)),
        };
        added.map_err(at(format_args!("graph.nodes[{index}]")))?;
    }
    let origin = Origin {
        format,
        has_text: has_text || has_node_text,
        is_direction_unstated: undirected.is_none() && format != Some(Format::Dot),
        distance: None,
        strategy: draft.strategy.take(),
    };
    Ok((draft, origin))
}

fn finish(
    message: &proto::Graph,
    mut draft: Draft,
    origin: Origin,
    start: NodeId,
    goals: &[NodeId],
) -> Result<Graph, Failure> {
    for (name, &h) in &message.heuristic {
        let field =
            fmt::from_fn(|formatter| write!(formatter, "graph.heuristic[{}]", Excerpt::of(name)));
        let node = draft.builder.require_node(name).map_err(at(&field))?;
        draft.estimates.push((node, number::estimate(&field, h)?));
    }
    draft.checkpoint(0).map_err(|error| Failure::unreadable("graph", error))?;
    let mut graph = draft.builder.finish(start, goals, &draft.estimates);
    graph.origin = origin;
    let distance = distance::read("graph.distance", message.distance)?;
    graph.estimate_by_position(distance).map_err(at("graph.distance"))?;
    Ok(graph)
}

/// Turns a cause into the refusal of `field`.
fn at<Cause: Into<Phrase>>(field: impl Display) -> impl FnOnce(Cause) -> Failure {
    |cause| Failure::invalid(field, cause)
}

fn add_edges(edges: &[proto::Edge], draft: &mut Draft<'_>) -> Result<(), Failure> {
    check_edge_count(edges.len()).map_err(at("graph.edges"))?;
    for (index, edge) in edges.iter().enumerate() {
        check_name(&edge.source).map_err(at(format_args!("graph.edges[{index}].source")))?;
        check_name(&edge.target).map_err(at(format_args!("graph.edges[{index}].target")))?;
        check_length(&edge.label).map_err(at(format_args!("graph.edges[{index}].label")))?;
        let cost = edge.cost.unwrap_or(1.0);
        let cost = number::decimal(format_args!("graph.edges[{index}].cost"), cost, Rounding::Up)?;
        draft.builder.add_edge(&edge.source, &edge.target, cost, &edge.label);
    }
    Ok(())
}

fn start(message: &proto::Graph, draft: &Draft) -> Result<NodeId, Failure> {
    match draft.start {
        Some((line, ref name)) if message.start.is_empty() => {
            let node = node_of_text(&draft.builder, name);
            node.map_err(|cause| Failure::invalid("graph.start", LineError { line, cause }))
        }
        _ => draft.builder.require_node(&message.start).map_err(at("graph.start")),
    }
}

fn goals(message: &proto::Graph, draft: &Draft) -> Result<Vec<NodeId>, Failure> {
    let mut goals = Vec::new();
    for (index, entry) in message.goals.iter().enumerate() {
        let nodes = goal_list(&draft.builder, entry, GraphBuilder::require_node);
        goals.extend(nodes.map_err(at(format_args!("graph.goals[{index}]")))?);
    }
    if let Some((line, ref entry)) = draft.goals
        && message.goals.is_empty()
    {
        goals = goal_list(&draft.builder, entry, node_of_text)
            .map_err(|cause| Failure::invalid("graph.goals", LineError { line, cause }))?;
    }
    Ok(goals)
}

/// Within the text, an ID means its node even if it is also another's label.
fn node_of_text(builder: &GraphBuilder, name: &str) -> Result<NodeId, Message> {
    builder.node(name).map_or_else(|| builder.require_node(name), Ok)
}

/// One name, or several with commas between them and perhaps within them.
fn goal_list(
    builder: &GraphBuilder,
    entry: &str,
    find: fn(&GraphBuilder, &str) -> Result<NodeId, Message>,
) -> Result<Vec<NodeId>, Message> {
    if entry.is_empty() || builder.is_known(entry) {
        return Ok(vec![find(builder, entry)?]);
    }
    let split: Result<_, _> =
        fields::split_at_commas(entry).map(|name| find(builder, &name)).collect();
    if split.is_err()
        && entry.contains([',', '，'])
        && let Some(names) = list::items(entry, |name| builder.is_known(name))?
    {
        return names.into_iter().map(|name| find(builder, name)).collect();
    }
    split
}

fn write(graph: &Graph) -> proto::Graph {
    let name = |node| graph.name(node).to_owned();
    let mut is_on_edge = vec![false; graph.nodes().len()];
    let edges = Vec::from_iter(graph.edges.iter().zip(graph.labels.iter()).map(|(edge, label)| {
        (is_on_edge[edge.source as usize], is_on_edge[edge.target as usize]) = (true, true);
        let (cost, label) = (Some(edge.cost().to_f64()), label.to_owned());
        proto::Edge { source: name(edge.source), target: name(edge.target), cost, label }
    }));
    let nodes = graph.nodes().filter_map(|node| {
        let (x, y) =
            graph.positions.get(node as usize).copied().flatten().map(|[x, y]| (x, y)).unzip();
        (x.is_some() || !is_on_edge[node as usize]).then(|| proto::GraphNode {
            name: name(node),
            x,
            y,
        })
    });
    let estimated = graph.nodes().filter(|&node| graph.has_estimate[node as usize]);
    proto::Graph {
        edges,
        start: name(graph.start),
        goals: graph.goals.iter().copied().map(name).collect(),
        heuristic: estimated
            .map(|node| (name(node), graph.estimates[node as usize].to_f64()))
            .collect(),
        undirected: graph.undirected,
        nodes: nodes.collect(),
        distance: distance::write(graph.origin.distance),
        ..proto::Graph::default()
    }
}

fn summarise(graph: &Graph) -> proto::GraphSummary {
    // Long names would not fit in the message.
    let listed = MAX_SUMMARY_GOALS.min((512 << 10) / graph.longest_text().max(1));
    proto::GraphSummary {
        node_count: Some(graph.nodes().len() as i32),
        edge_count: Some(graph.edges.len() as i32),
        estimate_count: Some(graph.has_estimate.iter().filter(|&&has| has).count() as i32),
        position_count: Some(graph.positions.iter().flatten().count() as i32),
        distance: distance::write(graph.origin.distance),
        format: graph.origin.format.map_or(0, |format| match format {
            Format::EdgeList => proto::GraphFormat::EdgeList,
            Format::AdjacencyList => proto::GraphFormat::AdjacencyList,
            Format::Matrix => proto::GraphFormat::Matrix,
            Format::Json => proto::GraphFormat::Json,
            Format::Dot => proto::GraphFormat::Dot,
            Format::Dimacs => proto::GraphFormat::Dimacs,
            Format::GraphMl => proto::GraphFormat::Graphml,
        } as i32),
        undirected: graph.undirected,
        start: graph.name(graph.start).to_owned(),
        goals: graph.goals.iter().take(listed).map(|&goal| graph.name(goal).to_owned()).collect(),
        goal_count: Some(graph.goals.len() as i32),
        name_width: Some(
            crate::text::usual_width(graph.nodes().map(|node| graph.name(node))) as i32
        ),
    }
}
