//! Estimates and positions: a node a line, or the nodes across a row with their h below.

use std::borrow::Cow;

use foldhash::HashMap;

use super::columns::{Columns, NODES};
use super::notes::Notes;
use crate::graph::GraphBuilder;
use crate::graph::read::Draft;
use crate::graph::read::nodes::Nodes;
use crate::graph::read::titles::{NODE, Record, Role, role};
use crate::solve::notation::ReadError;
use crate::text::fields::{self, BRACKETS, Separator};
use crate::text::table::{Fields, Row, Table};
use crate::text::{Excerpt, LineError, Message, message, number};

pub(super) fn read<'a>(
    mut table: Table<'a>,
    notes: &mut Notes<'a>,
    draft: &mut Draft<'_>,
) -> Result<(), ReadError> {
    let mut nodes = Nodes::new(table.has_decimal_commas());
    if let Some(names) = find_row_of_names(&table) {
        notes.take_above(&mut table, &names);
        return read_across(names, table, &mut nodes, notes, draft);
    }
    let header = NODES.find_header(&table);
    let columns =
        header.map(|header| Columns::take(&mut table, header, NODES, notes)).transpose()?;
    if columns.is_none() {
        // A numbered node that has lost its value would otherwise pass for a count.
        let all = table.clone();
        let is_unlisted =
            |name: &str| all.clone().filter(|row| row.fields[0] == name).nth(1).is_none();
        notes.take_until(&mut table, |row| {
            parse_for(row, &draft.builder).is_ok()
                || draft.builder.node(&row.fields[0]).is_some() && is_unlisted(&row.fields[0])
        });
    }
    // Positions come first, since one may declare the node of an earlier h.
    let (mut has_estimates, mut has_positions) = (false, false);
    notes.read_table(table.clone(), draft, |row, draft| {
        let record = record(row, columns.as_ref(), &draft.builder)?;
        has_estimates |= record.get(Role::H).is_some();
        has_positions |= record.get(Role::X).is_some();
        nodes.add_position(&record, draft)
    })?;
    for row in table.clone().take_while(|_| has_estimates) {
        record(&row, columns.as_ref(), &draft.builder)
            .and_then(|record| nodes.add_estimate(&record, Some(row.line), draft))
            .map_err(|cause| row.error(cause))?;
        draft.checkpoint(nodes.bytes())?;
    }
    match columns {
        Some(columns) => columns.check(&draft.builder)?,
        None if has_estimates && has_positions => check_mixed(table, &draft.builder)?,
        None => {}
    }
    Ok(())
}

fn record<'r>(
    row: &'r Row<'_>,
    columns: Option<&Columns<'_>>,
    builder: &GraphBuilder,
) -> Result<Record<'r>, Message> {
    let record = columns.map_or_else(|| parse_for(row, builder), |columns| columns.record(row))?;
    record.get(Role::H).or(record.get(Role::X)).ok_or_else(|| message!("node-form"))?;
    Ok(record)
}

/// The row above a last row such as `h 3 2 0`, which has an h for each of its names.
fn find_row_of_names<'a>(table: &Table<'a>) -> Option<Row<'a>> {
    let mut rows = Vec::from_iter(table.sample());
    let (values, names) = (rows.pop()?, rows.pop()?);
    let count = estimates_across(&values)?.len();
    let titles = names.filled();
    let has_words = titles.iter().rev().take(count).all(|name| !is_value(name));
    // Without words or a title, the rows could be those of two numbered nodes.
    let is_clear = has_words || count > 2 && values.filled().len() > count;
    let fits = count > 1 && (count..=count + 1).contains(&titles.len());
    drop(titles);
    (is_clear && fits).then_some(names)
}

/// The values of a row that has nothing else, but perhaps the title `h` before them.
fn estimates_across<'r>(row: &'r Row<'_>) -> Option<Vec<&'r str>> {
    let filled = row.filled();
    let values = &filled[usize::from(role(filled[0], NODE) == Some(Role::H))..];
    values.iter().all(|value| is_value(value)).then(|| values.to_vec())
}

fn read_across<'a>(
    names: Row<'a>,
    values: Table<'a>,
    nodes: &mut Nodes,
    notes: &mut Notes<'a>,
    draft: &mut Draft<'_>,
) -> Result<(), ReadError> {
    notes.read_table(values, draft, |row, draft| {
        let (titles, values) = (names.filled(), estimates_across(row).unwrap_or_default());
        let (corner, names) = titles.split_at(titles.len().saturating_sub(values.len()));
        if corner.iter().any(|title| draft.builder.node(title).is_some()) {
            return Err(message!("row-length", count = values.len(), expected = titles.len()));
        }
        names.iter().zip(values).try_for_each(|(&name, h)| {
            nodes.add_estimate(&Record::of([(Role::Name, name), (Role::H, h)]), None, draft)
        })
    })
}

/// A node with only a position beside one with only an h is more likely a slip than a choice. The
/// slip is taken to be of the rarer kind, or else on the later line.
fn check_mixed(table: Table<'_>, builder: &GraphBuilder) -> Result<(), LineError> {
    // The lines of the estimates, and of the positions, whose node does not have the other too.
    let mut lines = [HashMap::default(), HashMap::default()];
    for row in table {
        let Ok(record) = parse_for(&row, builder) else { continue };
        let node = record.get(Role::Name).and_then(|name| builder.names.require(name).ok());
        let kind = usize::from(record.get(Role::X).is_some());
        if lines[1 - kind].remove(&node).is_none() {
            lines[kind].insert(node, row.line);
        }
    }
    let [estimates, positions] = &lines;
    let (Some(&estimate), Some(&position)) = (estimates.values().min(), positions.values().min())
    else {
        return Ok(());
    };
    Err(match (positions.len(), estimate) < (estimates.len(), position) {
        true => LineError { line: position, cause: message!("position-among-h", line = estimate) },
        false => {
            LineError { line: estimate, cause: message!("h-among-positions", line = position) }
        }
    })
}

/// Whether the text is meant as an h or a coordinate.
fn is_value(text: &str) -> bool {
    number::is_quantity(text)
        || number::is_infinity(text)
        || text.starts_with(char::is_numeric) && !text.contains(char::is_alphabetic)
}

pub(super) fn has_values(row: &Row<'_>) -> bool {
    matches!(&row.filled()[..], [_, rest @ ..] if rest.iter().any(|field| is_value(field)))
}

pub(super) fn parse_for<'r>(
    row: &'r Row<'_>,
    builder: &GraphBuilder,
) -> Result<Record<'r>, Message> {
    parse(row, &|name| builder.node(name).is_some())
}

/// Reads a row with no header above it. The graph's own names show where one with spaces ends.
pub(super) fn parse<'r>(
    row: &'r Row<'_>,
    is_node: &dyn Fn(&str) -> bool,
) -> Result<Record<'r>, Message> {
    let filled = row.filled();
    let begins_with_node = filled.get(1).is_some_and(|value| is_value(value)) && is_node(filled[0]);
    if !begins_with_node && let Some((name, list)) = split_assignment(row.text) {
        let bare = fields::inside(list, &BRACKETS).unwrap_or(list);
        let separator = Some(Separator::Semicolon).filter(|separator| separator.is_in(bare));
        let values =
            Fields::from_iter(fields::split(bare, separator.unwrap_or(Separator::of_line(bare))));
        if values.first().is_some_and(|value| is_value(value)) {
            let argument =
                name.strip_prefix(['h', 'H']).and_then(|call| fields::inside(call, &BRACKETS));
            let name = fields::unquote(argument.filter(|_| !is_node(name)).unwrap_or(name));
            return with_values(name, &values, list);
        }
    }
    let mut name = Cow::from(filled[0]);
    let mut name_length = 1;
    if row.separator == Separator::Space {
        let words = |count: usize| filled[..count].join(" ");
        let lengths = filled.len().saturating_sub(2).max(1)..filled.len();
        let mut lengths = lengths.filter(|&length| filled.len() > 2 && is_node(&words(length)));
        match (lengths.next(), lengths.next()) {
            (Some(short), Some(long)) => {
                let [long, short] = [long, short].map(|length| Excerpt::of(&words(length)));
                return Err(message!("h-or-position-of", long, short));
            }
            (Some(length @ 2..), None) => (name, name_length) = (words(length).into(), length),
            _ => {}
        }
    } else if row.separator != Separator::Tab
        && row.fields.iter().take(2).any(|field| field.is_empty())
    {
        return Err(message!("field-empty").and([message!("node-form")]));
    }
    let values = Fields::from_iter(filled[name_length..].iter().map(|&value| value.into()));
    with_values(name, &values, row.text)
}

/// One value is an h, and two are a position. `written` is the text that they came from.
fn with_values<'r>(
    name: Cow<'r, str>,
    values: &[Cow<'r, str>],
    written: &str,
) -> Result<Record<'r>, Message> {
    let has_decimal_comma = |x: &str, y: &str| {
        let last = written.rsplit(char::is_whitespace).next().unwrap_or_default();
        last.split_once(',') == Some((x, y)) && !written.contains('.')
    };
    match values {
        [h] if is_value(h) => Ok(Record::of([(Role::Name, name), (Role::H, h.clone())])),
        [h] => Err(message!("not-a-number", text = Excerpt::of(h))),
        [x, y] if has_decimal_comma(x, y) => Err(message!("h-or-position", x, y)),
        [x, y] if is_value(x) && is_value(y) => {
            Ok(Record::of([(Role::Name, name), (Role::X, x.clone()), (Role::Y, y.clone())]))
        }
        [h, unit] if number::is_unit_of(h, unit) => {
            Ok(Record::of([(Role::Name, name), (Role::H, format!("{h} {unit}").into())]))
        }
        [_, _, _, ..] if values.iter().all(|value| number::is_quantity(value)) => {
            Err(message!("values-need-titles"))
        }
        _ => Err(message!("node-form")),
    }
}

/// Splits `S: 3`, `h(S) = 3` or `A (3, 4)` into what is before the values, and the values.
fn split_assignment(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_end_matches([',', ';']);
    let signs = [':', '：', '=', '＝'];
    let bracket = || text.strip_suffix([')', '）', ']'])?.rfind(['(', '（', '[']);
    let (name, values) = text.split_at(text.rfind(signs).or_else(bracket)?);
    let name = name.trim_end_matches(|mark: char| mark.is_whitespace() || fields::is_comma(mark));
    (!name.is_empty()).then(|| (name, values.trim_start_matches(signs).trim_start()))
}
