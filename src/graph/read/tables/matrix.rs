//! Names along the top and down the side, and a cost where a row leads to a column.

use std::ops::Range;

use super::Draft;
use super::costs::Costs;
use super::preamble::Preamble;
use super::titles::MAX_TITLE_ROWS;
use crate::graph::{Names, NodeId};
use crate::solve::notation::ReadError;
use crate::text::table::{Row, Table};
use crate::text::{Excerpt, did_you_mean, message, number};

/// The columns that a row has, from the row's own column and the number of columns.
const SHAPES: [fn(usize, usize) -> Range<usize>; 5] = [
    |_, count| 0..count,
    |own, _| 0..own + 1,
    |own, count| own..count,
    |own, _| 0..own,
    |own, count| own + 1..count,
];

/// The row of names, if the rows below it begin with those names and go on with numbers.
pub(crate) fn find_header<'a>(table: &Table<'a>) -> Option<Row<'a>> {
    let mut rest = table.clone();
    (0..MAX_TITLE_ROWS).find_map(|_| rest.next().filter(|header| is_header(header, &rest)))
}

fn is_header(header: &Row<'_>, below: &Table<'_>) -> bool {
    let names = header.filled();
    // A slip of case is refused later, as one in a matrix.
    let has_column = |row: &Row<'_>| names.iter().any(|it| it.eq_ignore_ascii_case(&row.fields[0]));
    let (mut labels, mut named, mut cells, mut numbers) = (Names::default(), 0, 0, 0);
    let (mut is_wide, mut has_diagonal) = (false, true);
    for (index, row) in below.sample().enumerate() {
        if labels.find_or_add(&row.fields[0]) as usize != index && index < 3 {
            return false;
        }
        named += usize::from(has_column(&row));
        cells += row.fields.len() - 1;
        numbers += row.fields[1..].iter().filter(|cell| is_cell(cell)).count();
        is_wide |= row.fields.iter().skip(3).any(|cell| !cell.is_empty());
        has_diagonal &= row.fields.get(index + 1).is_some_and(|cell| is_no_edge(cell))
            && names.len().checked_sub(2).and_then(|first| names.get(first + index))
                == Some(&&*row.fields[0]);
    }
    let count = labels.count();
    // With two columns, the rows could be edges.
    let is_small_one =
        count == 2 && has_diagonal && !(names.len() == 3 && number::is_attempted(names[0]));
    let is_large_one = is_wide || header.fields.len() > 3 && !header.fields[3].is_empty();
    2 * named > count
        && 4 * numbers > 3 * cells
        && (is_small_one || is_large_one && (2..=names.len()).contains(&count))
}

fn is_cell(cell: &str) -> bool {
    number::is_quantity(cell) || is_no_edge(cell)
}

fn is_no_edge(cell: &str) -> bool {
    let figure = || number::normalise(number::split_unit(cell).0, false);
    matches!(cell, "" | "0" | "-" | "–" | "—" | "－")
        || number::is_infinity(cell)
        || figure().is_ok_and(|it| it.parse() == Ok(0.0) || it.parse() == Ok(-1.0))
}

pub(crate) fn read<'a>(
    mut table: Table<'a>,
    header: Row<'a>,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<(), ReadError> {
    let preamble = Preamble::above(&mut table, &header);
    let names = column_names(&header, &table)?;
    let (shape, is_triangle) = shape(table.clone(), &names, draft)?;
    draft.builder.undirected = undirected.unwrap_or(is_triangle);
    let (mut costs, mut count) = (Costs::new(table.has_decimal_commas()), 0);
    for row in table {
        let source = &row.fields[0];
        let own = names.find(source).expect("the shape has checked the names") as usize;
        let cells = SHAPES[shape](own, names.count()).zip(&row.fields[1..]);
        for (column, cell) in cells.filter(|(_, cell)| !is_no_edge(cell)) {
            let target = names.get(column as NodeId);
            let added = if column == own && shape > 0 {
                Err(message!("diagonal-in-doubt"))
            } else {
                costs.add_edge([source, target], Some(cell), "", draft)
            };
            added.map_err(|cause| {
                row.error(message!("under-column", name = Excerpt::of(target), cause))
            })?;
        }
        count += 1;
        draft.checkpoint(names.bytes())?;
    }
    for name in names.iter() {
        draft.builder.add_node(name, None).map_err(|cause| header.error(cause))?;
    }
    Ok(preamble.check(&draft.builder, count, |_| None)?)
}

fn column_names(header: &Row<'_>, below: &Table<'_>) -> Result<Names, ReadError> {
    let (first, others) = header.fields.split_first().expect("a row has a field");
    let has_corner = others.contains(first) || below.clone().all(|row| row.fields[0] != *first);
    if has_corner && !first.is_empty() && header.fields.iter().all(|it| is_cell(it)) {
        return Err(header.error(message!("matrix-needs-names")).into());
    }
    let mut names = Names::default();
    let end = header.fields.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    for (column, name) in header.fields[usize::from(has_corner)..end].iter().enumerate() {
        if names.find_or_add(name) as usize != column || name.is_empty() {
            let cause = message!("column-needs-name", name = Excerpt::of(name));
            return Err(header.error(cause).into());
        }
    }
    Ok(names)
}

/// The first of [`SHAPES`] that every row fits, and whether only half of the matrix is written.
fn shape(
    table: Table<'_>,
    names: &Names,
    draft: &mut Draft<'_>,
) -> Result<(usize, bool), ReadError> {
    let (mut fits, mut lines) = ([true; SHAPES.len()], vec![None; names.count()]);
    // A spreadsheet pads a triangle with empty cells.
    let mut is_padded = [names.count() > 2; 2];
    for row in table {
        let (name, cells) = row.fields.split_first().expect("a row has a field");
        let Some(own) = names.find(name).map(|own| own as usize) else {
            let cause = message!("row-without-column", name = Excerpt::of(name));
            return Err(row.error(cause.and(did_you_mean(name, names.iter()))).into());
        };
        if let Some(line) = lines[own].replace(row.line) {
            return Err(row.error(message!("row-twice", name = Excerpt::of(name), line)).into());
        }
        let end = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let lengths = SHAPES.map(|shape| shape(own, names.count()).len());
        let expected = lengths[fits.iter().position(|&it| it).unwrap_or(0)];
        for (fits, length) in fits.iter_mut().zip(lengths) {
            *fits &= (end..=cells.len()).contains(&length);
        }
        if !fits.contains(&true) {
            let cause = message!("matrix-row-length", count = cells.len(), expected);
            return Err(row.error(cause).into());
        }
        for (is_padded, shape) in is_padded.iter_mut().zip(&SHAPES[1..]) {
            let half = shape(own, names.count());
            *is_padded &=
                cells.iter().enumerate().all(|(at, it)| it.is_empty() != half.contains(&at));
        }
        draft.checkpoint(names.bytes())?;
    }
    let shape = fits.iter().position(|&it| it).unwrap_or(0);
    Ok((shape, shape > 0 || is_padded.contains(&true)))
}
