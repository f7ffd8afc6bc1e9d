//! Graphs, to and from their messages.

mod read;

use super::query::{self, Reader};
use super::{
    Adapter, AnyDomain, AnySeries, Description, Generator, MAX_SUMMARY_GOALS, all_goals, distance,
};
use crate::graph::exercise::{Graphs, NODE_COUNTS, Size};
use crate::graph::{Format, Graph, NodeId, NodeNames};
use crate::proto::{self, solve_request::Problem};
use crate::service::bulk::Bulk;
use crate::service::failure::Failure;
use crate::service::request::{number, strategy};
use crate::service::runner::Series;
use crate::solve::host::Host;
use crate::text::{LineError, message};
use crate::tutor::exercise;

const DEFAULT_NODE_COUNT: usize = 7;

const FORMATS: [(proto::GraphFormat, Format); 7] = [
    (proto::GraphFormat::EdgeList, Format::EdgeList),
    (proto::GraphFormat::AdjacencyList, Format::AdjacencyList),
    (proto::GraphFormat::Matrix, Format::Matrix),
    (proto::GraphFormat::Json, Format::Json),
    (proto::GraphFormat::Dot, Format::Dot),
    (proto::GraphFormat::Dimacs, Format::Dimacs),
    (proto::GraphFormat::Graphml, Format::GraphMl),
];

impl Adapter for Graph {
    fn write(&self) -> Problem {
        Problem::Graph(write(self, Some(self.start)))
    }

    fn summary(&self) -> String {
        summary(self.nodes().len())
    }

    fn add_to_started(&self, started: &mut proto::Started) {
        started.graph_summary = self.origin.has_text.then(|| summarise(self, Some(self.start)));
    }

    fn has_heuristic(&self) -> bool {
        self.estimate_count() > 0
    }

    fn goal_estimate(&self) -> Option<proto::GoalEstimate> {
        let h = |goal: NodeId| self.h(goal).to_f64();
        let &goal = self.goals.iter().find(|&&goal| h(goal) > 0.0)?;
        Some(proto::GoalEstimate { goal: self.name(goal).to_owned(), h: h(goal) })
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

pub(crate) fn read(
    message: &proto::Graph,
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<AnyDomain, Failure> {
    let graph = read::graph(message, &[], bulk, host)?;
    let start = read::start(message, &graph)?
        .ok_or_else(|| Failure::missing("graph.start", message!("missing-start")))?;
    let goals = read::goals(message, &graph)?;
    if goals.is_empty() {
        return Err(Failure::missing("graph.goals", message!("missing-goal")));
    }
    let graph = with_ends(&graph, start, &goals)?;
    Ok(match has_all_goals(message, &graph) {
        true => AnyDomain::GraphWithAllGoals(all_goals::wrap("graph.goals", graph, host)?),
        false => AnyDomain::Graph(graph),
    })
}

fn with_ends(graph: &Graph, start: NodeId, goals: &[NodeId]) -> Result<Graph, Failure> {
    let graph = graph.with_ends(start, goals);
    let checked = graph.check_goal_count(graph.goals.len());
    checked.map(|()| graph).map_err(|cause| Failure::invalid("graph.distance", cause))
}

fn has_all_goals(message: &proto::Graph, graph: &Graph) -> bool {
    message.all_goals.unwrap_or(graph.origin.has_all_goals)
}

pub(crate) fn describe(
    message: &proto::Graph,
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<Description, Failure> {
    let graph = read::graph(message, &[], bulk, host)?;
    let (start, goals) = (read::start(message, &graph)?, read::goals(message, &graph)?);
    // This graph is never searched, so any node can stand for an absent start.
    let graph = with_ends(&graph, start.unwrap_or(0), &goals)?;
    let has_all_goals = has_all_goals(message, &graph);
    let strategy = graph.saved_strategy()?;
    let graph_summary =
        Some(proto::GraphSummary { all_goals: has_all_goals, ..summarise(&graph, start) });
    if has_all_goals {
        all_goals::check_goal_count("graph.goals", graph.goals.len())?;
    }
    Ok(Description {
        summary: graph.summary(),
        brief: proto::DescribeResponse { strategy, graph_summary, ..Default::default() },
        written_bytes: written_bytes(&graph),
        write: Box::new(move || {
            all_goals::with_all_goals(Problem::Graph(write(&graph, start)), has_all_goals)
        }),
    })
}

/// Also returns whether the graph names a heuristic or gives estimates.
pub(crate) fn read_series(
    message: &proto::Graph,
    queries: &[proto::Query],
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<(Box<dyn AnySeries>, bool), Failure> {
    let graph = read::graph(message, &queries[0].goals, bulk, host)?;
    let reader = Reader {
        start: read::start(message, &graph)?,
        goals: read::goals(message, &graph)?.into(),
        read_start: &|name| Ok(graph.names.require(name)?),
        read_goals: &|entry| read::goal_list(&graph.names, entry, NodeNames::require),
    };
    let queries = queries.iter().enumerate().map(|(index, query)| reader.read(index, query));
    let queries: Vec<_> = queries.collect::<Result<_, _>>()?;
    let graph = with_ends(&graph, queries[0].start, &queries[0].goals)?;
    for (index, query) in queries.iter().enumerate() {
        graph
            .check_goal_count(query.goals.len())
            .map_err(|cause| query::refuse(index, "goals", cause))?;
    }
    let has_all_goals = has_all_goals(message, &graph);
    let names_heuristic = !has_all_goals && (message.distance != 0 || graph.has_given_estimate());
    Ok((
        all_goals::series(Series { domain: graph, queries }, has_all_goals, host)?,
        names_heuristic,
    ))
}

/// About the memory that [`write`] takes.
fn written_bytes(graph: &Graph) -> usize {
    let text_bytes = |text: &str| 100 + 3 * text.len();
    let ends = graph.edges.iter().flat_map(|edge| [edge.source, edge.target]);
    let names = ends.chain(graph.nodes()).map(|node| text_bytes(graph.name(node)));
    names.chain(graph.labels.iter().map(|label| 3 * label.len())).sum()
}

fn write(graph: &Graph, start: Option<NodeId>) -> proto::Graph {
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
    let estimated = graph.nodes().filter(|&node| graph.has_estimate(node));
    proto::Graph {
        edges,
        start: start.map(name).unwrap_or_default(),
        goals: graph.goals.iter().copied().map(name).collect(),
        heuristic: estimated.map(|node| (name(node), graph.h(node).to_f64())).collect(),
        undirected: graph.undirected,
        nodes: nodes.collect(),
        distance: distance::write(graph.distance()),
        ..proto::Graph::default()
    }
}

fn summarise(graph: &Graph, start: Option<NodeId>) -> proto::GraphSummary {
    // Long names would not fit in the message.
    let listed = MAX_SUMMARY_GOALS.min((512 << 10) / graph.longest_text().max(1));
    proto::GraphSummary {
        node_count: Some(graph.nodes().len() as i32),
        edge_count: Some(graph.edges.len() as i32),
        estimate_count: Some(graph.estimate_count() as i32),
        position_count: Some(graph.positions.iter().flatten().count() as i32),
        distance: distance::write(graph.distance()),
        format: number::number_of(&FORMATS, graph.origin.format),
        undirected: graph.undirected,
        start: start.map_or("", |start| graph.name(start)).to_owned(),
        goals: graph.goals.iter().take(listed).map(|&goal| graph.name(goal).to_owned()).collect(),
        goal_count: Some(graph.goals.len() as i32),
        name_width: Some(graph.name_width() as i32),
        all_goals: false,
    }
}
