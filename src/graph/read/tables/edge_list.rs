//! An edge a line: two names, and perhaps a cost.

use std::borrow::Cow;

use super::columns::{Columns, EDGES};
use super::notes::Notes;
use crate::graph::read::Draft;
use crate::graph::read::costs::Costs;
use crate::graph::read::titles::Role;
use crate::solve::notation::ReadError;
use crate::text::fields::{self, Separator};
use crate::text::table::{Row, Table};
use crate::text::{Excerpt, Message, message, number};

pub(super) struct WrittenEdge<'r> {
    ends: [&'r str; 2],
    cost: Option<Cow<'r, str>>,
}

pub(super) fn read<'a>(
    mut table: Table<'a>,
    notes: &mut Notes<'a>,
    draft: &mut Draft<'_>,
) -> Result<(), ReadError> {
    let header = EDGES.find_header(&table).filter(|header| !is_edge(header, &table));
    let columns =
        header.map(|header| Columns::take(&mut table, header, EDGES, notes)).transpose()?;
    // A single cost among rows without is the slip that a refusal should name.
    let rows_with = |is_given| {
        let matches = |row: &Row| parse(row).is_ok_and(|edge| edge.cost.is_some() == is_given);
        table.sample().filter(matches).count()
    };
    notes.has_costs = Some(match &columns {
        Some(columns) => columns.has(Role::Cost),
        None => rows_with(true) >= rows_with(false).min(2),
    });
    let mut costs = Costs::new(table.has_decimal_commas(), notes.has_costs);
    notes.read_table(table, draft, |row, draft| match &columns {
        Some(columns) => {
            let record = columns.record(row)?;
            let [source, target, label] = [Role::Source, Role::Target, Role::Label]
                .map(|role| record.get(role).unwrap_or(""));
            costs.add_edge([source, target], record.get(Role::Cost), label, draft)
        }
        None => {
            parse(row).and_then(|edge| costs.add_edge(edge.ends, edge.cost.as_deref(), "", draft))
        }
    })?;
    Ok(columns.iter().try_for_each(|columns| columns.check(&draft.builder))?)
}

/// `from to` is an edge if it is all that there is, or if another row has such a node or a cost.
fn is_edge(header: &Row<'_>, table: &Table<'_>) -> bool {
    let names = header.filled();
    let mut others = table.clone().filter(|row| row.line != header.line).peekable();
    let is_record = |row: Row<'_>| match row.line < header.line {
        true => {
            parse(&row).is_ok_and(|edge| edge.cost.is_some() || row.separator == header.separator)
        }
        false => row.ends_in_number(3) || row.fields.iter().any(|field| names.contains(&&**field)),
    };
    names.len() == 2 && (others.peek().is_none() || others.any(is_record))
}

pub(super) fn parse<'r>(row: &'r Row<'_>) -> Result<WrittenEdge<'r>, Message> {
    let mut filled = row.filled();
    let is_spaced = row.separator == Separator::Space;
    if filled.len() > 2 && ["->", "→", "-"].contains(&filled[1]) && !row.ends_in_number(3) {
        filled.remove(1);
    }
    let (ends, cost) = match filled[..] {
        // The colon of `Start: S` or `A B: 5` is no part of a name.
        _ if filled.iter().any(|field| field.ends_with(':')) && row.text.contains(": ") => {
            return Err(message!("edge-form"));
        }
        [source, target] => (check_pair(row, target).map(|()| [source, target])?, None),
        [source, target, cost] if cost.contains(char::is_numeric) => {
            ([source, target], Some(cost.into()))
        }
        [_, _, cost] => {
            return Err(message!("not-a-number", text = Excerpt::of(cost))
                .and([message!("edge-form"), message!("too-many-fields")]));
        }
        [source, target, cost, unit] if is_spaced && number::is_unit_of(cost, unit) => {
            ([source, target], Some(format!("{cost} {unit}").into()))
        }
        [_, _, _, _, ..] => return Err(message!("edge-form").and([message!("too-many-fields")])),
        _ => return Err(message!("edge-form").and([message!("mark-no-edge-line")])),
    };
    Ok(WrittenEdge { ends, cost })
}

/// Refuses two fields that may be three: `S,,2` and `A G 2,5`.
fn check_pair(row: &Row<'_>, target: &str) -> Result<(), Message> {
    if row.separator == Separator::Tab || !number::is_quantity(target) {
        return Ok(());
    }
    let words = row.text.split([' ', ';']).filter(|word| !word.is_empty());
    let is_decimal = |word: &&str| {
        word.contains(fields::is_comma)
            && word.starts_with(char::is_numeric)
            && number::is_quantity(word)
    };
    if row.fields.iter().take(2).any(|field| field.is_empty()) {
        Err(message!("node-or-cost", text = Excerpt::of(target)))
    } else if let Some(word) = words.skip(2).last().filter(is_decimal) {
        Err(message!("cost-or-two-names", text = Excerpt::of(word)))
    } else {
        Ok(())
    }
}
