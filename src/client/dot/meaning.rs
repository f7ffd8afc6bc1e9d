//! A drawing as a search problem: which attributes are costs, moves, estimates and goals.

use std::collections::HashSet;

use super::Fault;
use super::attributes::{Key, Value};
use super::drawing::{self, Drawing};
use crate::client::number;
use crate::client::output::text::excerpt;
use crate::proto::{Edge, Graph};

/// The graph, and what in the file may not mean what its author thought.
pub fn graph(drawing: Drawing) -> Result<(Graph, Vec<Fault>), Fault> {
    let edges = drawing.edges.iter().map(|drawn| edge(drawn, &drawing));
    let mut graph = Graph {
        edges: edges.collect::<Result<_, _>>()?,
        start: drawing.attributes.get(Key::Start).map(|it| it.text.clone()).unwrap_or_default(),
        goals: goals(&drawing),
        undirected: !drawing.is_directed,
        ..Graph::default()
    };
    // The server takes an estimate for a node on no edge as a typo, but in a drawing it is a node.
    let connected: HashSet<_> = drawing.edges.iter().flat_map(|edge| edge.ends).collect();
    for (number, (name, attributes)) in drawing.nodes.iter().enumerate() {
        if let Some(h) = attributes.get(Key::H).filter(|_| connected.contains(&number)) {
            graph.heuristic.insert(name.clone(), amount(h)?);
        }
    }
    let doubts = [missing_cost(&drawing, &graph), overruled_label(&drawing)];
    Ok((graph, doubts.into_iter().flatten().collect()))
}

fn edge(drawn: &drawing::Edge, drawing: &Drawing) -> Result<Edge, Fault> {
    let [source, target] = drawn.ends.map(|node| drawing.nodes[node].0.clone());
    let [cost, weight, label] =
        [Key::Cost, Key::Weight, Key::Label].map(|it| drawn.attributes.get(it));
    let (figure, name) = match label {
        Some(label) if number::is_attempted(&shown(label)) => (Some(label), None),
        name => (None, name),
    };
    let cost = cost.or(weight).or(figure).map(amount).transpose()?;
    Ok(Edge { source, target, cost, label: name.map(shown).unwrap_or_default() })
}

/// Without the line breaks and spaces that only place it in the picture.
fn shown(value: &Value) -> String {
    let text =
        [r"\n", r"\l", r"\r"].iter().fold(value.text.clone(), |it, end| it.replace(end, " "));
    text.trim().into()
}

fn amount(value: &Value) -> Result<f64, Fault> {
    number::amount(&shown(value))
        .map_err(|cause| Fault { offset: value.offset, cause: format!("{} {cause}", value.name) })
}

fn goals(drawing: &Drawing) -> Vec<String> {
    let Some(Value { text, .. }) = drawing.attributes.get(Key::Goal) else { return Vec::new() };
    match text {
        name if drawing.numbers.contains_key(name) => vec![name.clone()],
        list => list.split(',').map(|name| name.trim().into()).collect(),
    }
}

/// A graph with no costs at all is plainly unweighted. One with a gap, or with "5 km", is not.
fn missing_cost(drawing: &Drawing, graph: &Graph) -> Option<Fault> {
    let has_costs = graph.edges.iter().any(|edge| edge.cost.is_some());
    let mut doubtful = graph.edges.iter().zip(&drawing.edges).filter(|(edge, _)| {
        edge.cost.is_none() && (has_costs || edge.label.starts_with(char::is_numeric))
    });
    let (edge, drawn) = doubtful.next()?;
    let others = match doubtful.count() {
        0 => String::new(),
        count => format!(" (and {count} more)"),
    };
    let (source, target) = (excerpt(&edge.source), excerpt(&edge.target));
    let cause = format!("the edge from {source} to {target}{others} has no cost, so it costs 1");
    Some(Fault { offset: drawn.offset, cause })
}

/// To Graphviz a weight only straightens an edge, so the label may be the cost that was meant.
fn overruled_label(drawing: &Drawing) -> Option<Fault> {
    drawing.edges.iter().filter(|edge| edge.attributes.get(Key::Cost).is_none()).find_map(|edge| {
        let [weight, label] =
            [Key::Weight, Key::Label].map(|key| amount(edge.attributes.get(key)?).ok());
        let (weight, label) = weight.zip(label).filter(|(weight, label)| weight != label)?;
        let cause = format!(
            "the cost is the weight {weight}, not the label {label}; `cost` overrides both"
        );
        Some(Fault { offset: edge.offset, cause })
    })
}
