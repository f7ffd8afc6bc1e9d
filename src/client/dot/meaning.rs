//! A drawing as a search problem: which attributes are costs, moves and goals.

use super::attributes::{Key, Value};
use super::drawing::{self, Drawing};
use super::label::{self, shown};
use super::{Fault, estimates, others};
use crate::client::number;
use crate::client::output::text::excerpt;
use crate::proto::{Edge, Graph};

const COST_NAMES: [&str; 4] = ["c", "cost", "w", "weight"];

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
    let estimates = estimates::read(&drawing, &mut graph)?;
    let doubts = [missing_cost(&drawing, &graph), overruled_label(&drawing)];
    Ok((graph, doubts.into_iter().chain(estimates).flatten().collect()))
}

fn edge(drawn: &drawing::Edge, drawing: &Drawing) -> Result<Edge, Fault> {
    let [source, target] = drawn.ends.map(|node| drawing.nodes[node].0.clone());
    let [cost, weight, label] =
        [Key::Cost, Key::Weight, Key::Label].map(|it| drawn.attributes.get(it));
    let cost = match cost.or(weight) {
        Some(cost) => Some(amount(cost)?),
        None => labelled_cost(drawn)?,
    };
    Ok(Edge { source, target, cost, label: label.map(move_name).unwrap_or_default() })
}

fn labelled_cost(drawn: &drawing::Edge) -> Result<Option<f64>, Fault> {
    for value in drawn.attributes.labels() {
        if number::is_attempted(&shown(value)) {
            return amount(value).map(Some);
        }
        if let Some(stated) = label::stated(value, &COST_NAMES)? {
            return Ok(Some(stated.amount));
        }
    }
    Ok(None)
}

/// What the label says besides a cost.
fn move_name(value: &Value) -> String {
    match (shown(value), label::stated(value, &COST_NAMES)) {
        (_, Ok(Some(stated))) => stated.rest,
        (text, _) if number::is_attempted(&text) => String::new(),
        (text, _) => text,
    }
}

pub fn amount(value: &Value) -> Result<f64, Fault> {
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
    let mut doubtful = graph.edges.iter().zip(&drawing.edges).filter(|(edge, drawn)| {
        let has_digit = |label: &Value| label.text.contains(char::is_numeric);
        edge.cost.is_none() && (has_costs || drawn.attributes.labels().any(has_digit))
    });
    let (edge, drawn) = doubtful.next()?;
    let others = others(doubtful.count());
    let (source, target) = (excerpt(&edge.source), excerpt(&edge.target));
    let cause = format!("the edge from {source} to {target}{others} has no cost, so it costs 1");
    Some(Fault { offset: drawn.offset, cause })
}

/// To Graphviz a weight only straightens an edge, so the label may be the cost that was meant.
fn overruled_label(drawing: &Drawing) -> Option<Fault> {
    drawing.edges.iter().filter(|edge| edge.attributes.get(Key::Cost).is_none()).find_map(|edge| {
        let weight = amount(edge.attributes.get(Key::Weight)?).ok();
        let label = labelled_cost(edge).ok()?;
        let (weight, label) = weight.zip(label).filter(|(weight, label)| weight != label)?;
        let cause = format!(
            "the cost is the weight {weight}, not the label {label}; `cost` overrides both"
        );
        Some(Fault { offset: edge.offset, cause })
    })
}
