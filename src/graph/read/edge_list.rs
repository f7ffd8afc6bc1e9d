//! An edge a line: two names, and perhaps a cost.

use std::borrow::Cow;

use super::Draft;
use super::costs::Costs;
use super::preamble::Preamble;
use super::titles::{Columns, EDGE, Role};
use crate::graph::{GraphBuilder, Names};
use crate::search::decimal::Decimal;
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
    let (mut costs, mut count, mut with_cost) = (Costs::new(table.has_decimal_commas()), 0, 0);
    for row in table.clone() {
        let added = parse(&row).and_then(|(source, target, cost)| {
            with_cost += usize::from(cost.is_some());
            let cost = cost.map_or(Ok(Decimal::ONE), |cost| costs.read(&cost, draft))?;
            draft.builder.try_add_edge(source, target, cost, "")
        });
        added.map_err(|cause| row.error(cause))?;
        count += 1;
        draft.checkpoint(0)?;
    }
    preamble.check(&draft.builder, count, |row| parse(row).err())?;
    if 0 < with_cost && with_cost < count {
        check_missing_costs(table, count, draft)?;
    }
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

/// Among lines with costs, one with none may have lost its cost, or be no edge at all.
fn check_missing_costs(
    table: Table<'_>,
    count: usize,
    draft: &mut Draft<'_>,
) -> Result<(), ReadError> {
    let mut is_certain = vec![false; draft.builder.names().count()];
    let (mut has_numbered_names, mut inner_have_costs) = (false, count > 2);
    for (number, row) in (1..).zip(table.clone()) {
        let Ok((source, target, cost)) = parse(&row) else { continue };
        let ends = [source, target].map(|name| draft.builder.node(name).unwrap_or_default());
        if cost.is_some() {
            ends.into_iter().for_each(|node| is_certain[node as usize] = true);
            has_numbered_names |= [source, target].iter().any(|it| it.ends_with(char::is_numeric));
        } else if number == 1 || number == count {
            draft.possible_queries.push((row.line, ends));
        } else {
            inner_have_costs = false;
        }
        draft.checkpoint(is_certain.len())?;
    }
    draft.possible_queries.retain(|_| inner_have_costs);
    for row in table {
        if let Ok((source, target, None)) = parse(&row) {
            let names = CertainNames {
                builder: &draft.builder,
                is_certain: &is_certain,
                has_numbered_names,
            };
            let cause = if let Some(cost) = hidden_cost(&row, [source, target], &names) {
                let [cost, target] = [cost, target].map(Excerpt::of);
                message!("cost-or-target", cost, target)
            } else if row.text.ends_with(|it| fields::is_comma(it) || it == ';') {
                message!("cost-cell-empty")
            } else if (source.ends_with([':', '：']) || source == "//") && !names.has(source) {
                message!("edge-or-comment")
            } else {
                continue;
            };
            return Err(row.error(cause).into());
        }
        draft.checkpoint(is_certain.len())?;
    }
    Ok(())
}

/// The names on the lines that have a cost.
struct CertainNames<'a> {
    builder: &'a GraphBuilder,
    is_certain: &'a [bool],
    has_numbered_names: bool,
}

impl CertainNames<'_> {
    fn has(&self, name: &str) -> bool {
        self.builder.node(name).is_some_and(|node| self.is_certain[node as usize])
    }
}

/// The number in which the line ends, unless the lines with costs show it to be part of a name.
fn hidden_cost<'r>(
    row: &Row<'_>,
    [source, target]: [&'r str; 2],
    names: &CertainNames<'_>,
) -> Option<&'r str> {
    let is_certain = |name| names.has(name);
    let (figure, unit) = number::split_unit(target);
    let stem = figure.trim_end_matches(|it: char| it.is_numeric() || ".．,".contains(it));
    let name = stem.trim_end_matches(|it: char| it.is_whitespace() || ";；:：=".contains(it));
    let (cost, is_node) = (&figure[stem.len()..], names.builder.node(name).is_some());
    let is_doubtful = if stem.is_empty() {
        let is_two_names = source.contains(char::is_whitespace) && !is_certain(source);
        unit.is_empty() && !is_certain(target)
            || is_two_names
            || row.fields.iter().take(2).any(|it| it.is_empty())
    } else if stem.ends_with(char::is_whitespace) || name.contains(';') && stem.ends_with(';') {
        is_node || !is_certain(target)
    } else {
        // `G1` is a usual name, even where no other is numbered.
        let is_unusual = !names.has_numbered_names && (cost.len() > 1 || !stem.is_ascii());
        (is_node || is_unusual || cost.contains(['.', '．'])) && !is_certain(target)
    };
    (is_doubtful && cost.contains(char::is_numeric) && !row.text.ends_with('"')).then_some(cost)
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
