//! An edge a line: two names, and perhaps a cost.

use std::borrow::Cow;

use super::Draft;
use super::costs::Costs;
use super::preamble::Preamble;
use super::titles::{Columns, EDGE, Role};
use crate::graph::Names;
use crate::solve::notation::ReadError;
use crate::text::fields::{self, Separator};
use crate::text::table::{Row, Table};
use crate::text::{Excerpt, LineError, Message, message, number};

pub(crate) fn read(table: Table<'_>, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    match Columns::find(&table, EDGE).filter(|titles| !is_edge(titles, &table)) {
        Some(titles) => read_titled(table, titles, draft),
        None => read_untitled(table, draft),
    }
}

/// `from to` is an edge if it is all that there is, or if another row has such a node or a cost.
fn is_edge(titles: &Row<'_>, table: &Table<'_>) -> bool {
    let names = titles.filled();
    let mut others = table.clone().filter(|row| row.line != titles.line).peekable();
    let is_data = |row: Row<'_>| match row.line < titles.line {
        true => parse(&row).is_ok_and(|it| it.2.is_some() || row.separator == titles.separator),
        false => row.ends_in_number(3) || row.fields.iter().any(|field| names.contains(&&**field)),
    };
    names.len() == 2 && (others.peek().is_none() || others.any(is_data))
}

fn read_titled<'a>(
    mut table: Table<'a>,
    titles: Row<'a>,
    draft: &mut Draft<'_>,
) -> Result<(), ReadError> {
    let preamble = Preamble::above(&mut table, &titles);
    let columns = Columns::new(titles, EDGE, &[Role::Source, Role::Target])?;
    let (mut costs, mut count) = (Costs::new(table.has_decimal_commas()), 0);
    for row in table {
        let added = columns.record(&row).and_then(|record| {
            let [source, target, label] =
                [Role::Source, Role::Target, Role::Label].map(|it| record.get(it).unwrap_or(""));
            let cost = record.get(Role::Cost);
            if cost.is_none() && columns.has(Role::Cost) {
                return Err(message!("field-missing").and([message!("edge-form")]));
            }
            costs.add_edge([source, target], cost, label, draft)
        });
        added.map_err(|cause| row.error(cause))?;
        count += 1;
        draft.checkpoint(0)?;
    }
    columns.check(EDGE, &draft.builder)?;
    Ok(preamble.check(&draft.builder, count, |_| None)?)
}

fn read_untitled(mut table: Table<'_>, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    let preamble = Preamble::before(&mut table, |row| parse(row).is_ok());
    if begins_with_counts(table.clone(), draft)? {
        table.next();
    }
    let (mut costs, mut count) = (Costs::new(table.has_decimal_commas()), 0);
    for row in table.clone() {
        let added = parse(&row).and_then(|(source, target, cost)| {
            costs.add_edge([source, target], cost.as_deref(), "", draft)
        });
        added.map_err(|cause| row.error(cause))?;
        count += 1;
        draft.checkpoint(0)?;
    }
    preamble.check(&draft.builder, count, |row| parse(row).err())?;
    Ok(())
}

fn parse<'r>(row: &'r Row<'_>) -> Result<(&'r str, &'r str, Option<Cow<'r, str>>), Message> {
    let mut filled = row.filled();
    let is_spaced = row.separator == Separator::Space;
    if filled.len() > 2 && ["->", "→", "-"].contains(&filled[1]) && !row.ends_in_number(3) {
        filled.remove(1);
    }
    match filled[..] {
        [source, target] => check_costless(row, target).map(|()| (source, target, None)),
        [source, target, cost] if cost.contains(char::is_numeric) => {
            Ok((source, target, Some(cost.into())))
        }
        [_, _, cost] => {
            Err(message!("not-a-number", text = Excerpt::of(cost)).and([message!("edge-form")]))
        }
        [source, target, cost, unit]
            if is_spaced && number::split_unit(&format!("{cost} {unit}")) == (cost, unit) =>
        {
            Ok((source, target, Some(format!("{cost} {unit}").into())))
        }
        _ if row.fields.iter().any(|it| it.is_empty()) && filled.len() < 2 => {
            Err(message!("missing-node"))
        }
        [_, _, _, _, ..] if !is_spaced => {
            Err(message!("edge-form").and([message!("columns-need-titles")]))
        }
        _ => Err(message!("edge-form")),
    }
}

/// Two fields that may be three: `S,,2` and `A G 2,5`.
fn check_costless(row: &Row<'_>, target: &str) -> Result<(), Message> {
    if row.separator == Separator::Tab || !number::is_quantity(target) {
        return Ok(());
    }
    let words =
        || row.text.split(|it: char| it.is_whitespace() || it == ';').filter(|it| !it.is_empty());
    let is_decimal = |word: &&str| {
        word.contains(fields::is_comma)
            && word.starts_with(char::is_numeric)
            && number::is_quantity(word)
    };
    if row.fields.iter().take(2).any(|field| field.is_empty()) {
        Err(message!("node-or-cost", text = Excerpt::of(target)))
    } else if let Some(word) = words().skip(2).last().filter(is_decimal) {
        Err(message!("cost-or-two-names", text = Excerpt::of(word)))
    } else {
        Ok(())
    }
}

/// Whether the first row is `n m`, the numbers of nodes and edges, and not an edge from n to m.
fn begins_with_counts(mut table: Table<'_>, draft: &mut Draft<'_>) -> Result<bool, ReadError> {
    let Some(first) = table.next() else { return Ok(false) };
    let [n, m] = first.filled()[..] else { return Ok(false) };
    let (Ok(nodes), Ok(edges)) = (n.parse::<usize>(), m.parse::<usize>()) else { return Ok(false) };
    let (mut names, mut count, mut have_costs) = (Names::default(), 0, true);
    for row in table {
        let (source, target, cost) = parse(&row).map_err(|cause| row.error(cause))?;
        names.find_or_add(source);
        names.find_or_add(target);
        (count, have_costs) = (count + 1, have_costs && cost.is_some());
        if names.count() > nodes {
            return Ok(false);
        }
        draft.checkpoint(names.bytes())?;
    }
    // Numbered nodes may be on no edge.
    let is_numbered = || names.iter().all(|name| name.parse().is_ok_and(|it: usize| it <= nodes));
    let nodes_agree = nodes == names.count() || nodes < 2 * names.count() && is_numbered();
    let could_be_edge = !have_costs && names.find(n).and(names.find(m)).is_some();
    let cause = match (nodes_agree, edges == count) {
        (true, true) if !could_be_edge => return Ok(true),
        (true, true) => message!("edge-or-counts"),
        (true, false) if have_costs && count > 0 && edges >= nodes - 1 => {
            message!("edge-or-wrong-counts", count)
        }
        _ => return Ok(false),
    };
    Err(LineError { line: first.line, cause }.into())
}
