//! The costs of one text: every edge has one or none has, and they share a unit and a decimal mark.

use super::{Draft, decimal};
use crate::search::decimal::{Decimal, Rounding};
use crate::text::lines::spreadsheet_error;
use crate::text::{Excerpt, Message, message, number};

#[derive(Default)]
pub(crate) struct Costs {
    has_decimal_commas: bool,
    /// Whether the edges have costs. The first edge decides, unless the reader knows.
    are_given: Option<bool>,
    /// Whether a cost has set the draft's unit.
    has_unit_settled: bool,
}

impl Costs {
    pub(crate) fn new(has_decimal_commas: bool, are_given: Option<bool>) -> Self {
        Self { has_decimal_commas, are_given, has_unit_settled: false }
    }

    pub(crate) fn add_edge(
        &mut self,
        [source, target]: [&str; 2],
        cost: Option<&str>,
        label: &str,
        draft: &mut Draft<'_>,
    ) -> Result<(), Message> {
        if let Some(error) = spreadsheet_error(source).or(spreadsheet_error(target)) {
            return Err(message!("spreadsheet-error", error));
        }
        self.check_given([source, target], cost.is_some())?;
        if cost.is_none() && number::is_quantity(label) {
            return Err(message!("cost-or-move", text = Excerpt::of(label)));
        }
        let cost = cost.map_or(Ok(Decimal::ONE), |cost| self.read(cost, draft))?;
        draft.builder.try_add_edge(source, target, cost, label)
    }

    /// Checks that this edge has a cost if, and only if, the others have.
    pub(crate) fn check_given(&mut self, ends: [&str; 2], is_given: bool) -> Result<(), Message> {
        if *self.are_given.get_or_insert(is_given) == is_given {
            return Ok(());
        }
        let [source, target] = ends.map(Excerpt::of);
        Err(match is_given {
            true => message!("edge-gains-cost", source, target),
            false => {
                let advice = number::is_attempted(ends[1]).then(|| message!("set-estimates-apart"));
                message!("edge-lacks-cost", source, target).and(advice)
            }
        })
    }

    fn read(&mut self, text: &str, draft: &mut Draft<'_>) -> Result<Decimal, Message> {
        let (figure, unit) = number::split_unit(text.trim());
        let cost = decimal(&number::normalise(figure, self.has_decimal_commas)?, Rounding::Up)?;
        // 0 is the same in every unit.
        if cost != Decimal::ZERO || !unit.is_empty() {
            self.check_unit(text, unit, draft)?;
        }
        Ok(cost)
    }

    /// Checks that the cost written as `text` has the unit of the others.
    pub(crate) fn check_unit(
        &mut self,
        text: &str,
        unit: &str,
        draft: &mut Draft<'_>,
    ) -> Result<(), Message> {
        if !std::mem::replace(&mut self.has_unit_settled, true) {
            draft.unit = unit.into();
        }
        if !unit.eq_ignore_ascii_case(&draft.unit) {
            let text = Excerpt::of(text);
            return Err(match &*draft.unit {
                "" => message!("costs-had-no-unit", text),
                unit => message!("costs-had-other-unit", text, unit = Excerpt::of(unit)),
            });
        }
        Ok(())
    }
}
