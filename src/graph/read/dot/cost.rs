//! The cost and the move name of one edge.

use super::Fault;
use super::attributes::{Attributes, Key, Value};
use super::label;
use crate::graph::read::decimal;
use crate::search::decimal::{Decimal, Rounding};
use crate::text::{Excerpt, message, number};

const NAMES: [&str; 4] = ["c", "cost", "w", "weight"];
pub(crate) const LENGTHS: [Key; 3] = [Key::Distance, Key::Length, Key::Len];
const ORDINALS: [&str; 4] = ["st", "nd", "rd", "th"];
/// After `cost: 5`, any other word names the move.
const UNITS: &str = "km m cm mi mile miles ft h hr hours min minutes s 公里 千米 米 小时 分钟 元";

pub(crate) struct Cost<'a> {
    pub amount: Decimal,
    pub unit: String,
    pub source: Value<'a>,
}

impl<'a> Cost<'a> {
    pub(crate) fn of(source: Value<'a>) -> Result<Self, Fault> {
        let (figure, unit) = quantity(&source.text).unwrap_or((&source.text, String::new()));
        let amount = decimal(figure, Rounding::Up);
        let amount = amount
            .map_err(|cause| source.fault(message!("value-unread", name = source.name(), cause)))?;
        Ok(Self { amount, unit, source })
    }

    /// Of two that agree, the one that says more.
    fn merge(self, earlier: Option<Self>) -> Result<Option<Self>, Fault> {
        let Some(earlier) = earlier else { return Ok(Some(self)) };
        let units_differ = !self.unit.is_empty() && self.unit != earlier.unit;
        if self.amount != earlier.amount || units_differ && !earlier.unit.is_empty() {
            return Err(earlier.against(&self.source, format!("{}{}", self.amount, self.unit)));
        }
        Ok(Some(if units_differ { self } else { earlier }))
    }

    fn against(&self, other: &Value<'_>, shown: String) -> Fault {
        let (name, cost) = (self.source.name(), format!("{}{}", self.amount, self.unit));
        self.source.fault(message!("dot-two-costs", name, cost, other = other.name(), shown))
    }
}

/// `labels` are as the picture shows them.
pub(crate) fn read<'a>(
    edge: Attributes<'a>,
    labels: impl Iterator<Item = Value<'a>>,
) -> Result<(Option<Cost<'a>>, String), Fault> {
    let settled = edge.get(Key::Cost).map(Cost::of).transpose()?;
    let weight = edge.get(Key::Weight).filter(|_| settled.is_none());
    let mut cost = weight.map(Cost::of).transpose()?;
    let (mut name, mut captions) = (String::new(), Vec::new());
    let has_attribute = settled.is_some() || cost.is_some();
    for label in labels {
        if number::is_attempted(&label.text) {
            if settled.is_none() {
                cost = Cost::of(label)?.merge(cost)?;
            }
            continue;
        }
        let is_quantity = quantity(&label.text).is_some();
        let stated = match label::stated(&label, &NAMES, |it| decimal(it, Rounding::Up)) {
            Err(_) if settled.is_some() => None,
            stated => stated?,
        };
        let rest = stated.as_ref().map_or("", |it| &it.rest);
        let unit = rest.split_terminator(' ').find(|&word| UNITS.split(' ').any(|it| it == word));
        if label.key == Key::Label && (has_attribute || !is_quantity) {
            let text = if stated.is_some() { rest } else { &label.text };
            name = if unit == Some(text) { String::new() } else { text.into() };
        }
        let unit = unit.unwrap_or_default().to_owned();
        match stated {
            _ if settled.is_some() => {}
            Some(stated) => {
                cost = Cost { amount: stated.amount, unit, source: label }.merge(cost)?
            }
            None if is_quantity => cost = Cost::of(label)?.merge(cost)?,
            None => captions.push(label),
        }
    }
    if settled.is_some() {
        return Ok((settled, name));
    }
    if cost.is_none() {
        for length in LENGTHS.into_iter().filter_map(|key| edge.get(key)) {
            cost = Cost::of(length)?.merge(cost)?;
        }
    }
    captions.iter().try_for_each(|caption| check_caption(caption, cost.as_ref()))?;
    Ok((cost, name))
}

/// A number among the words of a label may be the cost that was meant.
fn check_caption(label: &Value<'_>, cost: Option<&Cost<'_>>) -> Result<(), Fault> {
    let words = label.text.split(|it: char| !it.is_ascii_alphanumeric() && it != '.');
    let mut numbers = words.filter_map(|it| decimal(quantity(it)?.0, Rounding::Up).ok()).peekable();
    match cost {
        None if label.text.contains(char::is_numeric) => {
            Err(label.fault(message!("dot-cost-or-name", text = Excerpt::of(&label.text))))
        }
        Some(cost) if label::KEYS.contains(&cost.source.key) => Ok(()),
        Some(cost) if numbers.peek().is_some() && numbers.all(|it| it != cost.amount) => {
            Err(cost.against(label, Excerpt::of(&label.text).to_string()))
        }
        _ => Ok(()),
    }
}

/// The number and the unit of `5`, `5 km` or `$5`.
fn quantity(text: &str) -> Option<(&str, String)> {
    let rest = text.trim().trim_start_matches(number::CURRENCIES);
    let figure =
        rest.trim_end_matches(|it: char| it.is_alphabetic() || number::CURRENCIES.contains(&it));
    let (before, after) = (text.trim().strip_suffix(rest)?, &rest[figure.len()..]);
    let is_quantity = number::is_attempted(figure.trim()) && !ORDINALS.contains(&after);
    is_quantity.then(|| (figure.trim(), [before, after].concat()))
}
