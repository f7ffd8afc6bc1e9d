//! Adds the edges to the draft, and checks that their costs fit together.

use super::cost::{self, Cost};
use super::{Attribute, AttributedGraph, Direction, Edge, Key, direction};
use crate::graph::read::Draft;
use crate::graph::read::source::Fault;
use crate::search::decimal::Decimal;
use crate::text::{Excerpt, message};

pub(super) fn add(
    graph: &AttributedGraph<'_>,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<(), Fault> {
    let directions = direction::of_edges(graph, undirected, draft)?;
    let undirected = undirected
        .unwrap_or_else(|| directions.iter().all(|&direction| direction == Direction::Both));
    draft.builder.undirected = undirected;
    let mut survey = CostSurvey::default();
    for (edge, direction) in graph.edges.iter().zip(directions) {
        let (cost, move_name) = cost::read(&edge.attributes)?;
        survey.add(edge, cost)?;
        let amount = cost.map_or(Decimal::ONE, |cost| cost.amount);
        let [source, target] = edge.ends.map(|node| graph.names.get(node));
        let arcs: &[_] = match direction {
            Direction::Both if !undirected && source != target => {
                &[(source, target), (target, source)]
            }
            Direction::Back => &[(target, source)],
            _ => &[(source, target)],
        };
        for (from, to) in arcs {
            let added = draft.builder.try_add_edge(from, to, amount, &move_name);
            added.map_err(Fault::at(edge.location))?;
        }
        draft.checkpoint(graph.bytes())?;
    }
    survey.check(graph)
}

/// What the edges so far show about the graph's costs.
#[derive(Default)]
struct CostSurvey<'a, 'text> {
    has_costs: bool,
    first_without_cost: Option<&'a Edge<'text>>,
    /// The first number under an unknown name, on an edge with no cost.
    first_unknown_number: Option<Attribute<'a>>,
    /// The cost whose unit all others must have. A plain `cost` goes with any unit.
    unit_setter: Option<Cost<'a>>,
    first_with_only_length: Option<&'a Edge<'text>>,
    /// Some edge's label or weight differs from its length, so lengths may only steer the layout.
    are_lengths_overruled: bool,
}

impl<'a, 'text> CostSurvey<'a, 'text> {
    fn add(&mut self, edge: &'a Edge<'text>, cost: Option<Cost<'a>>) -> Result<(), Fault> {
        let Some(cost) = cost else {
            self.first_without_cost.get_or_insert(edge);
            self.first_unknown_number =
                self.first_unknown_number.or(edge.attributes.get(Key::Unknown));
            return Ok(());
        };
        self.has_costs = true;
        match cost.source.key {
            Key::Cost if cost.unit.is_empty() => return Ok(()),
            Key::Cost => {}
            key if Key::LENGTHS.contains(&key) => {
                self.first_with_only_length.get_or_insert(edge);
            }
            _ => {
                let mut lengths = cost::lengths(&edge.attributes).flatten();
                self.are_lengths_overruled |= lengths.any(|length| length.amount != cost.amount);
            }
        }
        let first = *self.unit_setter.get_or_insert(cost);
        if first.unit != cost.unit {
            let [one, other] = [first, cost].map(|cost| Excerpt::of(cost.source.text));
            return Err(cost.source.fault(message!("costs-or-names", one, other)));
        }
        Ok(())
    }

    /// Every edge must have a cost, or none may have a number that could be one.
    fn check(self, graph: &AttributedGraph<'_>) -> Result<(), Fault> {
        let ends = |edge: &Edge<'_>| edge.ends.map(|node| Excerpt::of(graph.names.get(node)));
        if let Some(edge) = self.first_without_cost.filter(|_| self.has_costs) {
            let [source, target] = ends(edge);
            return Err(Fault::At(edge.location, message!("edge-without-cost", source, target)));
        }
        if let Some(edge) = self.first_with_only_length.filter(|_| self.are_lengths_overruled) {
            let [source, target] = ends(edge);
            return Err(Fault::At(
                edge.location,
                message!("edge-with-only-length", source, target),
            ));
        }
        match self.first_unknown_number {
            Some(number) => {
                Err(number.fault(message!("cost-or-note", text = Excerpt::of(number.text))))
            }
            None => Ok(()),
        }
    }
}
