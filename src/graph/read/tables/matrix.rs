//! A matrix: a row and a column for each node, and a cost or a distance where they cross.

use std::borrow::Cow;
use std::ops::Range;

use super::columns::EDGES;
use super::notes::{MAX_NOTES, Notes};
use crate::graph::read::Draft;
use crate::graph::read::costs::Costs;
use crate::graph::read::nodes::Nodes;
use crate::graph::read::titles::{NODE, Record, Role, role};
use crate::graph::{GraphBuilder, Names, NodeId};
use crate::solve::notation::ReadError;
use crate::text::table::{Row, Table};
use crate::text::{Excerpt, LineError, Message, did_you_mean, message, number};

/// Which cells of a matrix are written. The last two are triangles without the diagonal.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Square,
    Lower,
    Upper,
    Below,
    Above,
}

impl Shape {
    const ALL: [Self; 5] = [Self::Square, Self::Lower, Self::Upper, Self::Below, Self::Above];

    /// The columns of a row, from the row's own column and the number of columns.
    fn columns(self, own: usize, count: usize) -> Range<usize> {
        match self {
            Self::Square => 0..count,
            Self::Lower => 0..own + 1,
            Self::Upper => own..count,
            Self::Below => 0..own,
            Self::Above => own + 1..count,
        }
    }
}

/// Whether a text of unknown format is a matrix. One with no names could also be a map or a list
/// of edges, so it is refused.
pub(super) fn is_matrix(table: &Table<'_>) -> Result<bool, LineError> {
    let Some(rows) = find_unnamed(table) else { return Ok(find_header(table).is_some()) };
    let has_diagonal = rows
        .sample()
        .enumerate()
        .take(3)
        .all(|(own, row)| row.fields.get(own).is_some_and(|cell| is_no_edge(cell)));
    let first = rows.clone().next().expect("it has a row");
    match first.fields.len() > 3 || first.fields.len() == 3 && has_diagonal {
        true => Err(first.error(message!("matrix-needs-names"))),
        false => Ok(false),
    }
}

/// The rows from a square block of numbers on, after any title or count.
fn find_unnamed<'a>(table: &Table<'a>) -> Option<Table<'a>> {
    let is_numeric =
        |row: &Row| row.fields.len() > 1 && row.fields.iter().all(|cell| is_cell(cell));
    let mut rows = table.clone();
    Notes::default().take_until(&mut rows, is_numeric);
    let first =
        rows.clone().next().filter(|first| is_numeric(first) && !first.fields[0].is_empty())?;
    let width = first.fields.len();
    let mut after = rows.lines.clone().skip(width - 1);
    let is_square =
        rows.sample().take(width).all(|row| row.fields.len() == width && is_numeric(&row))
            && after.next().is_some()
            && after.next().is_none_or(|line| line.begins_block)
            && EDGES.find_header(table).is_none();
    is_square.then_some(rows)
}

/// The row of names, if the rows below it begin with those names and go on with numbers.
pub(super) fn find_header<'a>(table: &Table<'a>) -> Option<Row<'a>> {
    let mut rest = table.clone();
    (0..MAX_NOTES).find_map(|_| rest.next().filter(|header| is_header(header, &rest)))
}

/// Most rows and cells decide, so that a matrix with a slip is refused as a matrix.
fn is_header(header: &Row<'_>, below: &Table<'_>) -> bool {
    let names = header.filled();
    let mut row_names = Names::default();
    let (mut named_rows, mut cells, mut numbers) = (0, 0, 0);
    let mut is_wide = header.fields.get(3).is_some_and(|name| !name.is_empty());
    let mut has_diagonal = true;
    for (index, row) in below.sample().enumerate() {
        let (name, rest) = row.fields.split_first().expect("a row has a field");
        if row_names.find_or_add(name) as usize != index && index < 3 && rest.len() < 4 {
            return false;
        }
        named_rows += usize::from(names.iter().any(|column| column.eq_ignore_ascii_case(name)));
        cells += rest.len();
        numbers += rest.iter().filter(|cell| is_cell(cell)).count();
        is_wide |= rest.iter().skip(2).any(|cell| !cell.is_empty());
        has_diagonal &= rest.get(index).is_some_and(|cell| is_no_edge(cell))
            && names.len().checked_sub(2).and_then(|first| names.get(first + index))
                == Some(&&**name);
    }
    let count = row_names.count();
    // With two columns, the rows could be edges.
    let is_small_one =
        count == 2 && has_diagonal && !(names.len() == 3 && number::is_attempted(names[0]));
    2 * named_rows > count
        && !below.sample().take(2).any(|row| row.text.contains(": "))
        && 4 * numbers > 3 * cells
        && (is_small_one || is_wide && count > 1)
}

fn is_cell(cell: &str) -> bool {
    number::is_quantity(cell) || is_no_edge(cell)
}

fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—" | "－")
}

fn is_no_edge(cell: &str) -> bool {
    let (figure, _) = number::split_unit(cell);
    let is_zero = || number::read(figure, false).is_ok_and(|cost| cost == 0.0 || cost == -1.0);
    cell == "0" || is_blank(cell) || number::is_infinity(cell) || is_zero()
}

pub(super) struct Matrix<'a> {
    rows: Table<'a>,
    /// The names of the columns.
    names: Names,
    /// The line of those names, or `None` if the nodes are numbered from 0.
    header: Option<usize>,
    shape: Shape,
    /// Only half is filled, in a triangle or in a square that a spreadsheet has padded.
    is_triangle: bool,
    /// The column that holds estimates, and is no node.
    h_column: Option<usize>,
}

impl<'a> Matrix<'a> {
    pub(super) fn new(
        mut rows: Table<'a>,
        notes: &mut Notes<'a>,
        draft: &mut Draft<'_>,
    ) -> Result<Self, ReadError> {
        let has_names =
            |row: &Row| row.fields.len() > 2 && !row.fields[1..].iter().all(|cell| is_cell(cell));
        let header = match find_unnamed(&rows) {
            Some(_) => None,
            None => find_header(&rows).or_else(|| rows.clone().next().filter(has_names)),
        };
        let names = match &header {
            Some(header) => {
                notes.take_above(&mut rows, header);
                column_names(header, &rows, &draft.builder)?
            }
            None => {
                notes.take_until(&mut rows, |row| row.fields.len() > 1 && is_cell(&row.fields[0]));
                let mut names = Names::default();
                let width = rows.sample().map(|row| row.fields.len()).max().unwrap_or(0);
                for node in 0..width {
                    names.find_or_add(&node.to_string());
                }
                names
            }
        };
        let header = header.map(|header| header.line);
        let mut matrix =
            Self { rows, names, header, shape: Shape::Square, is_triangle: false, h_column: None };
        matrix.survey(notes, draft)?;
        Ok(matrix)
    }

    /// The column of the row's own node, and the row's cells. `index` counts the rows from 0.
    fn split<'r>(
        &self,
        row: &'r Row<'a>,
        index: usize,
    ) -> Result<(usize, &'r [Cow<'a, str>]), Message> {
        let (name, cells) = row.fields.split_first().expect("a row has a field");
        match (self.header, self.names.find(name)) {
            (None, _) if index < self.names.count() => Ok((index, &row.fields)),
            (None, _) => Err(message!("matrix-not-square", count = self.names.count())),
            (_, Some(own)) => Ok((own as usize, cells)),
            (_, None) => Err(message!("row-without-column", name = Excerpt::of(name))
                .and(did_you_mean(name, self.names.iter()))),
        }
    }

    /// Finds the shape that most rows fit, and any column of estimates.
    fn survey(&mut self, notes: &mut Notes<'a>, draft: &mut Draft<'_>) -> Result<(), ReadError> {
        let count = self.names.count();
        let (mut lines, mut index) = (vec![None; count], 0);
        let (mut fitting, mut is_padded) = ([0; Shape::ALL.len()], [count > 2; 2]);
        notes.read_table(self.rows.clone(), draft, |row, _| {
            let (own, cells) = self.split(row, index)?;
            index += 1;
            if let Some(line) = lines[own].replace(row.line) {
                return Err(message!("row-twice", name = Excerpt::of(&row.fields[0]), line));
            }
            for (fitting, shape) in fitting.iter_mut().zip(Shape::ALL) {
                *fitting += usize::from(fits(cells, shape.columns(own, count).len()));
            }
            for (is_padded, shape) in is_padded.iter_mut().zip([Shape::Lower, Shape::Upper]) {
                let half = shape.columns(own, count);
                *is_padded &= cells
                    .iter()
                    .enumerate()
                    .all(|(column, cell)| cell.is_empty() != half.contains(&column));
            }
            Ok(())
        })?;
        let best = Shape::ALL.into_iter().zip(fitting).rev().max_by_key(|&(_, rows)| rows);
        self.shape = best.map_or(Shape::Square, |(shape, _)| shape);
        self.is_triangle = self.shape != Shape::Square || is_padded.contains(&true);

        let Some(line) = self.header else {
            let last = lines.iter().flatten().max().copied().unwrap_or(1);
            let cause = message!("matrix-not-square", count);
            return if index == count {
                Ok(())
            } else {
                Err(LineError { line: last, cause }.into())
            };
        };
        let without_rows = (0..count).filter(|&column| lines[column].is_none());
        self.h_column =
            self.find_h_column(without_rows).map_err(|cause| LineError { line, cause })?;
        Ok(())
    }

    /// Among the columns that have no row, finds the one titled as h. Other values of nodes, such as
    /// `h2` or `x`, are refused.
    fn find_h_column(
        &self,
        columns: impl Iterator<Item = usize>,
    ) -> Result<Option<usize>, Message> {
        let mut found = None;
        for column in columns {
            let title = self.name(column);
            // Among the nodes a to g, `h` may be one more.
            let is_like = |name: &str| {
                name != title
                    && name.len() == 1
                    && name.starts_with(char::is_lowercase) == title.starts_with(char::is_lowercase)
            };
            let may_be_node = || {
                title.len() == 1
                    && self.names.iter().any(|name| is_like(name) && role(name, NODE).is_none())
            };
            match role(title.trim_end_matches(['1', '2']), NODE) {
                Some(Role::H)
                    if found.is_none() && !may_be_node() && !title.ends_with(['1', '2']) =>
                {
                    found = Some(column)
                }
                Some(Role::X | Role::Y) if may_be_node() => {}
                Some(Role::H | Role::X | Role::Y) => {
                    return Err(message!("h-or-node", title = Excerpt::of(title)));
                }
                // A triangle with its diagonal has a row for every node.
                _ if self.is_triangle && matches!(self.shape, Shape::Square | Shape::Upper) => {
                    return Err(message!("h-or-node", title = Excerpt::of(title)));
                }
                _ => {}
            }
        }
        Ok(found)
    }

    fn name(&self, column: usize) -> &str {
        self.names.get(column as NodeId)
    }

    /// Visits each written cell, with its row's own column, its column, and its text.
    fn visit(
        &self,
        draft: &mut Draft<'_>,
        mut visit: impl FnMut([usize; 2], &str, &mut Draft<'_>) -> Result<(), Message>,
    ) -> Result<(), ReadError> {
        for (index, row) in self.rows.clone().enumerate() {
            let (own, cells) = self.split(&row, index).map_err(|cause| row.error(cause))?;
            let columns = self.shape.columns(own, self.names.count());
            if !fits(cells, columns.len()) {
                let cause = message!("row-length", count = cells.len(), expected = columns.len());
                return Err(row.error(cause.and([message!("mark-no-edge")])).into());
            }
            for (column, cell) in columns.zip(cells).filter(|(_, cell)| !is_blank(cell)) {
                // A cost on a triangle's diagonal shows that its cells may all be one column off.
                let is_in_doubt = column == own && self.shape != Shape::Square && !is_no_edge(cell);
                let visited = if is_in_doubt {
                    Err(message!("diagonal-in-doubt"))
                } else {
                    visit([own, column], cell, draft)
                };
                visited.map_err(|cause| {
                    row.error(message!(
                        "under-column",
                        name = Excerpt::of(self.name(column)),
                        cause
                    ))
                })?;
            }
            draft.checkpoint(self.names.bytes())?;
        }
        Ok(())
    }

    /// Reads each cell as an edge from its row to its column.
    pub(super) fn read_edges(
        &self,
        undirected: Option<bool>,
        draft: &mut Draft<'_>,
    ) -> Result<(), ReadError> {
        draft.builder.undirected = undirected.unwrap_or(self.is_triangle);
        let mut costs = Costs::new(self.rows.has_decimal_commas(), None);
        let mut nodes = Nodes::new(self.rows.has_decimal_commas());
        self.visit(draft, |[own, column], cell, draft| match column {
            _ if Some(column) == self.h_column => {
                draft.builder.add_node(self.name(own), None)?;
                let record = Record::of([(Role::Name, self.name(own)), (Role::H, cell)]);
                nodes.add_estimate(&record, None, draft)
            }
            _ if is_no_edge(cell) => Ok(()),
            _ => costs.add_edge([own, column].map(|node| self.name(node)), Some(cell), "", draft),
        })?;
        for column in (0..self.names.count()).filter(|&column| Some(column) != self.h_column) {
            let added = draft.builder.add_node(self.name(column), None);
            added.map_err(|cause| LineError { line: self.header.unwrap_or(1), cause })?;
        }
        Ok(())
    }

    /// Reads each cell as an estimate of the distance from its row to its column.
    pub(super) fn read_distances(&self, draft: &mut Draft<'_>) -> Result<(), ReadError> {
        let mut nodes = Nodes::new(self.rows.has_decimal_commas());
        self.visit(draft, |ends, cell, draft| {
            let [source, target] = ends.map(|node| self.name(node));
            nodes.add_distance([source, target], cell, draft)?;
            if self.is_triangle {
                nodes.add_distance([target, source], cell, draft)
            } else {
                Ok(())
            }
        })?;
        let line = self.header.unwrap_or(1);
        Ok(nodes.finish_distances(draft).map_err(|cause| LineError { line, cause })?)
    }
}

/// Whether a row has this many cells. Empty ones at its end may be padding.
fn fits(cells: &[Cow<'_, str>], count: usize) -> bool {
    cells.get(count..).is_some_and(|padding| padding.iter().all(|cell| cell.is_empty()))
}

/// The first field is a corner cell, unless it is a node: one with a row, or one of the graph's.
fn column_names(
    header: &Row<'_>,
    below: &Table<'_>,
    builder: &GraphBuilder,
) -> Result<Names, LineError> {
    let (first, others) = header.fields.split_first().expect("a row has a field");
    let has_corner = first.is_empty()
        || others.contains(first)
        || builder.node(first).is_none() && below.clone().all(|row| row.fields[0] != *first);
    let mut names = Names::default();
    let end = header.fields.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    for (column, name) in header.fields[usize::from(has_corner)..end].iter().enumerate() {
        if names.find_or_add(name) as usize != column || name.is_empty() {
            return Err(header.error(message!("column-needs-name", name = Excerpt::of(name))));
        }
    }
    Ok(names)
}
