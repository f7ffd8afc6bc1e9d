//! Gives nodes their estimates and positions, once each.

use foldhash::{HashMap, HashSet};

use super::titles::{Record, Role};
use super::{Draft, estimate};
use crate::graph::NodeId;
use crate::search::decimal::Decimal;
use crate::text::{Excerpt, Message, message, number};

#[derive(Default)]
pub(crate) struct Nodes {
    has_decimal_commas: bool,
    /// The nodes that have an h, each with its line where that is known.
    lines: HashMap<NodeId, Option<usize>>,
    /// The unit of the first h that has one.
    unit: Option<String>,
    /// From a table of distances: each node's distance to the nearest goal, and the goals that the
    /// table has.
    distances: HashMap<NodeId, Decimal>,
    measured_goals: HashSet<NodeId>,
}

impl Nodes {
    pub(crate) fn new(has_decimal_commas: bool) -> Self {
        Self { has_decimal_commas, ..Self::default() }
    }

    pub(crate) fn bytes(&self) -> usize {
        32 * (self.lines.capacity() + self.distances.capacity())
    }

    /// Declares the record's node at its position, if it has one.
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
        draft.builder.add_node(record.get(Role::Name).unwrap_or(""), Some(position)).map(drop)
    }

    /// Gives the record's node its h, if it has one.
    pub(crate) fn add_estimate(
        &mut self,
        record: &Record<'_>,
        line: Option<usize>,
        draft: &mut Draft<'_>,
    ) -> Result<(), Message> {
        let Some(text) = record.get(Role::H) else { return Ok(()) };
        let h = self.read_estimate(text, draft)?;
        let name = record.get(Role::Name).unwrap_or("");
        let node = draft
            .builder
            .names
            .require(name)
            .map_err(|cause| cause.and([message!("h-for-no-node")]))?;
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

    /// Takes one entry of a table of distances between nodes. It counts if `target` is a goal.
    pub(crate) fn add_distance(
        &mut self,
        [source, target]: [&str; 2],
        text: &str,
        draft: &mut Draft<'_>,
    ) -> Result<(), Message> {
        let target = draft.builder.names.require(target)?;
        if draft.request_goals.contains(&target) {
            let h = self.read_estimate(text, draft)?;
            let nearest = self.distances.entry(draft.builder.names.require(source)?).or_insert(h);
            *nearest = h.min(*nearest);
            self.measured_goals.insert(target);
        }
        Ok(())
    }

    /// Makes the distances to the nearest goal the estimates, once a table has given all of them.
    pub(crate) fn finish_distances(&mut self, draft: &mut Draft<'_>) -> Result<(), Message> {
        draft.has_distance_table = true;
        let unmeasured =
            draft.request_goals.iter().filter(|goal| !self.measured_goals.contains(goal));
        if let Some(&goal) = unmeasured.min() {
            let name = Excerpt::of(draft.builder.names.get(goal));
            return Err(message!("no-distances-to-goal", name));
        }
        draft.estimates.extend(self.distances.drain());
        draft.estimates.extend(draft.request_goals.iter().map(|&goal| (goal, Decimal::ZERO)));
        Ok(())
    }

    /// An h need not have a unit, but any that it has must be that of the costs and the other h.
    fn read_estimate(&mut self, text: &str, draft: &Draft<'_>) -> Result<Decimal, Message> {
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
        Ok(h)
    }
}
