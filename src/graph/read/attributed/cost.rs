//! The cost of one edge, and the name of its move.

use std::borrow::Cow;

use super::{Attribute, Attributes, Key, label};
use crate::graph::read::decimal;
use crate::graph::read::source::Fault;
use crate::search::decimal::{Decimal, Rounding};
use crate::text::{Excerpt, Message, message, number};

/// The names under which a label may state a cost, as in `c=4`.
const COST_NAMES: [&str; 4] = ["c", "cost", "w", "weight"];
/// The words that are a unit after `cost: 5`. Any other word names the move.
const UNITS: &str = "km m cm mi mile miles ft h hr hours min minutes s 公里 千米 米 小时 分钟 元";
const LENGTHS: [Key; 3] = [Key::Distance, Key::Length, Key::Len];
/// The first of these groups that gives a cost decides it. Costs within that group must agree.
const RANKS: [&[Key]; 3] = [
    &[Key::Cost],
    &[Key::Weight, Key::Label, Key::XLabel, Key::HeadLabel, Key::TailLabel],
    &LENGTHS,
];
const ORDINAL_ENDINGS: [&str; 4] = ["st", "nd", "rd", "th"];

#[derive(Clone, Copy)]
pub(super) struct Cost<'a> {
    pub amount: Decimal,
    pub unit: &'a str,
    pub source: Attribute<'a>,
}

impl<'a> Cost<'a> {
    /// The cost that an attribute gives. A label may give none.
    fn of(source: Attribute<'a>) -> Result<Option<Self>, Fault> {
        let (figure, unit) = match quantity(source.text) {
            None if Key::LABELS.contains(&source.key) => {
                return Ok(split_stated(source)?.map(|(cost, _)| cost));
            }
            found => found.unwrap_or((source.text, "")),
        };
        let amount = read_amount(figure).map_err(|cause| source.unreadable(cause))?;
        Ok(Some(Self { amount, unit, source }))
    }

    /// Whether it is `cost=5`, which goes with any unit.
    pub(super) fn is_plain(self) -> bool {
        self.source.key == Key::Cost && self.unit.is_empty()
    }

    pub(super) fn is_length(self) -> bool {
        LENGTHS.contains(&self.source.key)
    }

    /// Whether it is a weight or a label that differs from the edge's length.
    pub(super) fn overrules_length(self, edge: &Attributes<'_>) -> bool {
        let mut lengths = LENGTHS.into_iter().filter_map(|key| Cost::of(edge.get(key)?).ok()?);
        self.source.key != Key::Cost && lengths.any(|length| length.amount != self.amount)
    }

    /// Checks that two costs of one edge agree, and returns the one that has a unit.
    fn merge(self, earlier: Option<Self>) -> Result<Self, Fault> {
        let Some(earlier) = earlier else { return Ok(self) };
        let both_have_units = !self.unit.is_empty() && !earlier.unit.is_empty();
        if self.amount != earlier.amount || both_have_units && self.unit != earlier.unit {
            return Err(earlier.conflict(self.source, self.shown()));
        }
        Ok(if earlier.unit.is_empty() && !self.unit.is_empty() { self } else { earlier })
    }

    fn shown(self) -> String {
        format!("{}{}", self.amount, self.unit)
    }

    fn conflict(self, other: Attribute<'_>, shown: String) -> Fault {
        let (name, other) = (self.source.key.name(), other.key.name());
        self.source.fault(message!("two-costs", name, cost = self.shown(), other, shown))
    }
}

pub(super) fn read<'a>(edge: &'a Attributes<'_>) -> Result<Option<Cost<'a>>, Fault> {
    let (mut cost, mut captions) = (None, Vec::new());
    for keys in RANKS {
        for attribute in keys.iter().filter_map(|&key| edge.get(key)) {
            match Cost::of(attribute)? {
                Some(other) => cost = Some(other.merge(cost)?),
                None => captions.push(attribute),
            }
        }
        if cost.is_some() {
            break;
        }
    }
    captions.into_iter().try_for_each(|caption| check_caption(caption, cost))?;
    Ok(cost)
}

/// What the label says besides a cost. Beside `cost`, a label such as `3A` is a name.
pub(super) fn move_name<'a>(edge: &'a Attributes<'_>) -> Cow<'a, str> {
    let is_cost = |text| match edge.get(Key::Cost) {
        Some(_) => number::is_attempted(text),
        None => quantity(text).is_some(),
    };
    let Some(label) = edge.get(Key::Label).filter(|label| !is_cost(label.text)) else {
        return Cow::default();
    };
    split_stated(label).ok().flatten().map_or(label.text.into(), |(_, words)| words.into())
}

/// The cost that a label such as `ferry (c=3)` states, and its other words.
fn split_stated(label: Attribute<'_>) -> Result<Option<(Cost<'_>, String)>, Fault> {
    let Some(stated) = label::stated(label, &COST_NAMES, read_amount)? else { return Ok(None) };
    let unit = stated.rest.split(' ').find_map(|word| UNITS.split(' ').find(|&unit| unit == word));
    let cost = Cost { amount: stated.amount, unit: unit.unwrap_or_default(), source: label };
    Ok(Some((cost, if stated.rest == cost.unit { String::new() } else { stated.rest })))
}

/// Refuses a label such as `about 5`, whose number may be the cost that was meant.
fn check_caption(label: Attribute<'_>, cost: Option<Cost<'_>>) -> Result<(), Fault> {
    let words = label.text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.');
    let figures = words.filter_map(quantity).map(|(figure, _)| figure);
    let mut numbers = figures.flat_map(read_amount).peekable();
    match cost {
        None if label.text.contains(char::is_numeric) => {
            Err(label.fault(message!("cost-or-name", text = Excerpt::of(label.text))))
        }
        Some(cost) if Key::LABELS.contains(&cost.source.key) => Ok(()),
        Some(cost) if numbers.peek().is_some() && numbers.all(|number| number != cost.amount) => {
            Err(cost.conflict(label, Excerpt::of(label.text).to_string()))
        }
        _ => Ok(()),
    }
}

/// The number and the unit of `5`, `5 km` or `$5`, but not of `2nd`.
fn quantity(text: &str) -> Option<(&str, &str)> {
    let (figure, unit) = number::split_unit(text.trim());
    (number::is_attempted(figure.trim()) && !ORDINAL_ENDINGS.contains(&unit))
        .then_some((figure, unit))
}

fn read_amount(text: &str) -> Result<Decimal, Message> {
    decimal(text, Rounding::Up)
}
