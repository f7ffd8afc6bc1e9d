//! Gives nodes their estimates and positions, once each.

use std::collections::HashMap;

use super::titles::{Record, Role};
use super::{Draft, estimate};
use crate::graph::NodeId;
use crate::text::{Excerpt, Message, message, number};

#[derive(Default)]
pub(crate) struct Nodes {
    has_decimal_commas: bool,
    /// The line of each h, where that is known.
    lines: HashMap<NodeId, Option<usize>>,
    unit: Option<String>,
    placed: Vec<bool>,
}

impl Nodes {
    pub(crate) fn new(has_decimal_commas: bool) -> Self {
        Self { has_decimal_commas, ..Self::default() }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.lines.capacity() * 32 + self.placed.capacity()
    }

    pub(crate) fn has_estimate(&self, node: NodeId) -> bool {
        self.lines.contains_key(&node)
    }

    pub(crate) fn is_placed(&self, node: NodeId) -> bool {
        self.placed.get(node as usize) == Some(&true)
    }

    /// Whether some nodes have a position, and one that has an h is not among them.
    pub(crate) fn has_unplaced_estimate(&self) -> bool {
        !self.placed.is_empty() && !self.lines.keys().all(|&node| self.is_placed(node))
    }

    pub(crate) fn add_position(
        &mut self,
        record: &Record<'_>,
        draft: &mut Draft<'_>,
    ) -> Result<(), Message> {
        let coordinate = |text: &str| {
            let number = number::normalise(text.trim(), self.has_decimal_commas)?.parse::<f64>();
            number.map_err(|_| message!("coordinate-not-a-number", text = Excerpt::of(text)))
        };
        let position = match [Role::X, Role::Y].map(|role| record.get(role)) {
            [None, None] => return Ok(()),
            [Some(x), Some(y)] => [coordinate(x)?, coordinate(y)?],
            _ => return Err(message!("position-incomplete")),
        };
        let node = draft.builder.add_node(record.get(Role::Name).unwrap_or(""), Some(position))?;
        self.placed.resize(draft.builder.names().count(), false);
        self.placed[node as usize] = true;
        Ok(())
    }

    pub(crate) fn add_estimate(
        &mut self,
        record: &Record<'_>,
        line: Option<usize>,
        draft: &mut Draft<'_>,
    ) -> Result<(), Message> {
        let Some(text) = record.get(Role::H) else { return Ok(()) };
        let (figure, unit) = number::split_unit(text.trim());
        let h = estimate(&number::normalise(figure, self.has_decimal_commas)?)?;
        if !unit.is_empty() {
            let known = if draft.unit.is_empty() { unit } else { &draft.unit };
            let known = self.unit.get_or_insert_with(|| known.into());
            if !unit.eq_ignore_ascii_case(known) {
                let [text, unit] = [text, known].map(Excerpt::of);
                return Err(message!("h-in-other-unit", text, unit));
            }
        }
        let name = record.get(Role::Name).unwrap_or("");
        let node = draft.builder.require_node(name)?;
        if let Some(first) = self.lines.insert(node, line) {
            let name = Excerpt::of(name);
            return Err(match first {
                Some(line) => message!("h-twice-on-line", name, line),
                None => message!("h-twice", name),
            });
        }
        draft.estimates.push((node, h));
        Ok(())
    }
}
