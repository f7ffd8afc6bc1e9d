//! The edges that the picture shows, and what must hold for all of them together.

use super::Fault;
use super::attributes::{Attributes, Key};
use super::cost::{self, Cost};
use super::direction::{self, Direction};
use super::drawing::{Drawing, Edge};
use super::label;
use crate::graph::read::Draft;
use crate::search::decimal::Decimal;
use crate::text::{Excerpt, message};

pub(crate) fn add(
    drawing: &Drawing,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<(), Fault> {
    let edges = drawing.edges.iter().map(|edge| (edge, drawing.store.get(edge.attributes)));
    let edges = edges.filter(|(_, attributes)| !attributes.is_invisible());
    let is_directed = drawing.is_directed || undirected == Some(false);
    let is_two_way = |(_, it)| matches!(direction::read(it, is_directed), Ok(Direction::Both));
    let undirected = undirected.unwrap_or_else(|| edges.clone().all(is_two_way));
    draft.builder.undirected = undirected;
    let mut costs = Costs::default();
    for (edge, attributes) in edges {
        check_visible(drawing, attributes)?;
        let [tail, head] = edge.ends.map(|node| drawing.names.get(node));
        let arrow = if drawing.is_directed { "->" } else { "--" };
        let labels = label::shown(attributes, |escape| match escape {
            'T' => Some(tail.into()),
            'H' => Some(head.into()),
            'E' => Some([tail, arrow, head].concat()),
            _ => (escape == 'G').then(|| drawing.name.clone()),
        });
        let (cost, name) = cost::read(attributes, labels)?;
        let amount = cost.as_ref().map_or(Decimal::ONE, |cost| cost.amount);
        costs.note(edge, attributes, cost)?;
        let ways: &[_] = match direction::read(attributes, is_directed)? {
            Direction::Both if !undirected && tail != head => &[(tail, head), (head, tail)],
            Direction::Back => &[(head, tail)],
            _ => &[(tail, head)],
        };
        for (source, target) in ways {
            let added = draft.builder.try_add_edge(source, target, amount, &name);
            added.map_err(|cause| Fault::At(edge.offset as usize, cause))?;
        }
        drawing.checkpoint(draft, 0)?;
    }
    costs.check(drawing)
}

fn check_visible(drawing: &Drawing, edge: Attributes<'_>) -> Result<(), Fault> {
    let is_on_white = || drawing.store.get(drawing.attributes).text(Key::BgColor).is_empty();
    let color = edge.get(Key::Color).filter(|it| match &*it.text.to_ascii_lowercase() {
        "transparent" | "invis" | "none" => true,
        "white" | "#ffffff" => is_on_white(),
        rgba => rgba.len() == 9 && rgba.starts_with('#') && rgba.ends_with("00"),
    });
    let width = || edge.get(Key::PenWidth).filter(|it| it.text.parse() == Ok(0.0));
    let Some(value) = color.or_else(width) else { return Ok(()) };
    Err(value.fault(message!(
        "dot-hidden-edge",
        name = value.name(),
        text = Excerpt::of(&value.text)
    )))
}

#[derive(Default)]
struct Costs<'a> {
    has_any: bool,
    first_without: Option<&'a Edge>,
    first_unknown: Option<Fault>,
    /// It sets the unit. A plain `cost` goes with any.
    first: Option<Cost<'a>>,
    first_by_length: Option<&'a Edge>,
    /// A label or a weight differs from its edge's length, so lengths may be only for the layout.
    overrules_length: bool,
}

impl<'a> Costs<'a> {
    fn note(
        &mut self,
        edge: &'a Edge,
        attributes: Attributes<'_>,
        cost: Option<Cost<'a>>,
    ) -> Result<(), Fault> {
        let Some(cost) = cost else {
            self.first_without.get_or_insert(edge);
            if let (None, Some(value)) = (&self.first_unknown, attributes.get(Key::Unknown)) {
                let cause = message!("dot-cost-or-note", text = Excerpt::of(&value.text));
                self.first_unknown = Some(value.fault(cause));
            }
            return Ok(());
        };
        self.has_any = true;
        if cost::LENGTHS.contains(&cost.source.key) {
            self.first_by_length.get_or_insert(edge);
        } else if cost.source.key != Key::Cost {
            let mut lengths = cost::LENGTHS.into_iter().filter_map(|key| attributes.get(key));
            self.overrules_length |=
                lengths.any(|it| Cost::of(it).is_ok_and(|it| it.amount != cost.amount));
        }
        match &self.first {
            _ if cost.source.key == Key::Cost && cost.unit.is_empty() => {}
            None => self.first = Some(cost),
            Some(first) if first.unit == cost.unit => {}
            Some(first) => {
                let [one, other] = [first, &cost].map(|it| Excerpt::of(&it.source.text));
                return Err(cost.source.fault(message!("dot-costs-or-names", one, other)));
            }
        }
        Ok(())
    }

    /// A graph with no costs at all is plainly unweighted. One with a gap is not.
    fn check(self, drawing: &Drawing) -> Result<(), Fault> {
        let (edge, cause) = match (self.first_without, self.first_by_length) {
            _ if !self.has_any => return self.first_unknown.map_or(Ok(()), Err),
            (Some(edge), _) => (edge, message!("dot-no-cost")),
            (_, Some(edge)) if self.overrules_length => (edge, message!("dot-only-length")),
            _ => return Ok(()),
        };
        let [tail, head] = edge.ends.map(|node| Excerpt::of(drawing.names.get(node)));
        Err(Fault::At(edge.offset as usize, message!("dot-edge", tail, head, cause)))
    }
}
