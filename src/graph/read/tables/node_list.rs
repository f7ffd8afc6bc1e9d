//! A node a line: a name and an h, or a name, x and y.

use std::borrow::Cow;

use super::Draft;
use super::nodes::Nodes;
use super::preamble::Preamble;
use super::titles::{Columns, NODE, Record, Role};
use crate::graph::GraphBuilder;
use crate::solve::notation::ReadError;
use crate::text::fields::{self, BRACKETS, Separator};
use crate::text::table::{Fields, Row, Table};
use crate::text::{Excerpt, Message, message, number};

pub(crate) fn read(mut table: Table<'_>, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    let (preamble, columns) = match Columns::find(&table, NODE) {
        Some(row) => {
            (Preamble::above(&mut table, &row), Some(Columns::new(row, NODE, &[Role::Name])?))
        }
        None => (Preamble::before(&mut table, |row| parse(row, &draft.builder).is_ok()), None),
    };
    let mut nodes = Nodes::new(table.has_decimal_commas());
    // Positions come first, since one may declare the node of an earlier h.
    let (mut count, mut has_estimates) = (0, false);
    for is_estimates in [false, true] {
        if is_estimates && !has_estimates {
            break;
        }
        for row in table.clone() {
            let record =
                columns.as_ref().map_or_else(|| parse(&row, &draft.builder), |it| it.record(&row));
            count += usize::from(!is_estimates);
            has_estimates |= record.as_ref().is_ok_and(|it| it.get(Role::H).is_some());
            let added =
                record.and_then(|record| match record.get(Role::H).or(record.get(Role::X)) {
                    None => Err(message!("node-form")),
                    _ if is_estimates => nodes.add_estimate(&record, Some(row.line), draft),
                    _ => nodes.add_position(&record, draft),
                });
            added.map_err(|cause| row.error(cause))?;
            draft.checkpoint(nodes.bytes())?;
        }
    }
    if let Some(columns) = columns {
        columns.check(NODE, &draft.builder)?;
    }
    Ok(preamble.check(&draft.builder, count, |row| parse(row, &draft.builder).err())?)
}

fn parse<'r>(row: &'r Row<'_>, builder: &GraphBuilder) -> Result<Record<'r>, Message> {
    let is_node = |name: &str| builder.node(name).is_some();
    let is_value = |text: &str| {
        number::is_quantity(text)
            || number::is_infinity(text)
            || text.starts_with(char::is_numeric) && !text.contains(char::is_alphabetic)
    };
    let filled = row.filled();
    let (mut name, mut values): (Cow<str>, Fields) =
        (filled[0].into(), filled[1..].iter().map(|&it| it.into()).collect());
    let mut written = row.text;
    if !(is_node(&name) && values.first().is_some_and(|it| is_value(it)))
        && let Some((left, right)) = split_assignment(row.text)
    {
        let list = fields::inside(right, &BRACKETS).unwrap_or(right);
        let separator = if Separator::Semicolon.is_in(list) {
            Separator::Semicolon
        } else {
            Separator::of_line(list)
        };
        let assigned = Fields::from_iter(fields::split(list, separator));
        if assigned.first().is_some_and(|it| is_value(it)) {
            let argument =
                left.strip_prefix(['h', 'H']).and_then(|it| fields::inside(it, &BRACKETS));
            name = fields::unquote(argument.filter(|_| !is_node(left)).unwrap_or(left));
            (values, written) = (assigned, right);
        }
    } else if row.separator == Separator::Space {
        // The graph's own names show where one with spaces ends.
        let name_of = |count: usize| filled[..filled.len().saturating_sub(count)].join(" ");
        let mut counts = (1..=2).filter(|&count| filled.len() > 2 && is_node(&name_of(count)));
        match (counts.next(), counts.next()) {
            (Some(_), Some(_)) => {
                let [long, short] = [1, 2].map(|count| Excerpt::of(&name_of(count)));
                return Err(message!("h-or-position-of", long, short));
            }
            (Some(count), None) => {
                name = name_of(count).into();
                values.drain(..values.len() - count);
            }
            _ => {}
        }
    } else if row.separator != Separator::Tab && row.fields.iter().take(2).any(|it| it.is_empty()) {
        return Err(message!("field-empty").and([message!("node-form")]));
    }
    let mut record = Record::default();
    record.set(Role::Name, Some(name));
    match &values[..] {
        [h] if is_value(h) => record.set(Role::H, Some(h.clone())),
        [h] => return Err(message!("not-a-number", text = Excerpt::of(h))),
        [h, unit] if number::split_unit(&format!("{h} {unit}")) == (h, unit) && !is_value(unit) => {
            record.set(Role::H, Some(format!("{h} {unit}").into()))
        }
        [x, y]
            if written.split_whitespace().last() == Some(&format!("{x},{y}"))
                && !written.contains('.') =>
        {
            return Err(message!("h-or-position", x, y));
        }
        [x, y] if is_value(x) && is_value(y) => {
            record.set(Role::X, Some(x.clone())).or(record.set(Role::Y, Some(y.clone())))
        }
        _ => return Err(message!("node-form")),
    };
    Ok(record)
}

/// `S: 3`, `h(S) = 3` or `A (3, 4)`.
fn split_assignment(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_end_matches([',', ';']);
    let signs = [':', '：', '=', '＝'];
    let at = text
        .rfind(signs)
        .or_else(|| text.rfind(['(', '（', '[']).filter(|_| text.ends_with([')', '）', ']'])))?;
    let left = text[..at].trim_end_matches(|it: char| it.is_whitespace() || fields::is_comma(it));
    (!left.is_empty()).then(|| (left, text[at..].trim_start_matches(signs).trim_start()))
}
