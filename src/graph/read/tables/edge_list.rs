//! An edge a line: two names, and perhaps a cost.

use std::borrow::Cow;

use foldhash::HashSet;

use super::columns::{Columns, EDGES};
use super::notes::Notes;
use crate::graph::read::Draft;
use crate::graph::read::costs::Costs;
use crate::graph::read::titles::Role;
use crate::graph::{Edge, Format, GraphBuilder};
use crate::solve::notation::ReadError;
use crate::text::fields::{self, Separator};
use crate::text::table::{Row, Table};
use crate::text::{Excerpt, LineError, Message, message, number};

pub(super) struct WrittenEdge<'r> {
    ends: [&'r str; 2],
    cost: Option<Cow<'r, str>>,
}

pub(super) fn read<'a>(
    mut table: Table<'a>,
    format: Option<Format>,
    notes: &mut Notes<'a>,
    draft: &mut Draft<'_>,
) -> Result<(), ReadError> {
    let header = EDGES.find_header(&table).filter(|header| !is_edge(header, &table));
    let columns =
        header.map(|header| Columns::take(&mut table, header, EDGES, notes)).transpose()?;
    // Most rows decide whether there are costs, so that a refusal names the odd one.
    let rows_with = |is_given| {
        let matches = |row: &Row| parse(row).is_ok_and(|edge| edge.cost.is_some() == is_given);
        table.sample().filter(matches).count()
    };
    notes.has_costs = Some(match &columns {
        Some(columns) => columns.has(Role::Cost),
        None => rows_with(true) >= rows_with(false),
    });
    let mut costs = Costs::new(table.has_decimal_commas(), notes.has_costs);
    notes.read_table(table.clone(), draft, |row, draft| match &columns {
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
    columns.iter().try_for_each(|columns| columns.check(&draft.builder))?;
    if format.is_none() {
        check_for_node_table(table, columns.is_some(), &draft.builder)?;
    }
    Ok(())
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

/// Refuses a list that begins or ends with what may be a table of nodes: rows that begin with each
/// node of the other rows, once. A header row shows that the rows right below it are edges.
fn check_for_node_table(
    table: Table<'_>,
    has_header: bool,
    builder: &GraphBuilder,
) -> Result<(), LineError> {
    let edges = builder.edges();
    let name = |node| builder.names().get(node);
    let is_number = |node| number::is_attempted(name(node));
    let has_point = |node| is_number(node) && name(node).contains('.');
    let row = |index| table.clone().nth(index).expect("each row is an edge");

    let first = count_new_sources(edges.iter());
    let last = edges.len() - count_new_sources(edges.iter().rev());
    // Each run of rows, the other rows, and the row at which the two meet.
    for (run, others, border) in
        [(0..first, &edges[first..], first), (last..edges.len(), &edges[..last], last)]
    {
        let rows = &edges[run.clone()];
        let listed = HashSet::from_iter(rows.iter().map(|edge| edge.source));
        let mut ends = others.iter().flat_map(|edge| [edge.source, edge.target]);
        if has_header && run.start == 0
            || rows.len() < 2 + usize::from(others.is_empty())
            || !ends.clone().all(|node| listed.contains(&node))
        {
            continue;
        }
        let value_count =
            rows.iter().filter(|edge| is_number(edge.target) && !has_point(edge.source)).count();
        // One row of a long table may have a slip.
        let has_values = value_count + usize::from(rows.len() > 3) >= rows.len()
            && (rows.iter().all(|edge| !is_number(edge.source))
                || rows.iter().any(|edge| has_point(edge.target)));
        // Where nodes are numbered, only the block sets a table of them apart.
        let mut is_numbered_block = || {
            rows.len() > 2
                && rows.iter().all(|edge| is_number(edge.source))
                && 2 * HashSet::from_iter(&mut ends).len() > listed.len()
                && row(border).begins_block
        };
        if has_values || is_numbered_block() {
            return Err(
                row(run.start).error(message!("edges-or-nodes").and([message!("name-edge-list")]))
            );
        }
    }
    Ok(())
}

/// How many edges come before the first that repeats a source.
fn count_new_sources<'e>(edges: impl Iterator<Item = &'e Edge>) -> usize {
    let mut sources = HashSet::default();
    edges.take_while(|edge| sources.insert(edge.source)).count()
}
