//! A table whose columns are lined up with spaces, as `solve --tables` prints it.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

/// Ends the row of a node that left OPEN in no step.
const DISCARDED: &str = "  discarded";

/// The text between gaps of two spaces or more, each piece with its bytes and its columns.
fn pieces(line: &str) -> Vec<(Range<usize>, Range<usize>)> {
    let (mut pieces, mut at, mut column) = (Vec::new(), 0, 0);
    for piece in line.split("  ") {
        let (text, indent) = (piece.trim(), piece.len() - piece.trim_start().len());
        if !text.is_empty() {
            pieces.push((
                at + indent..at + indent + text.len(),
                column + indent..column + indent + text.width(),
            ));
        }
        (at, column) = (at + piece.len() + 2, column + piece.width() + 2);
    }
    pieces
}

pub(crate) fn titles(line: &str) -> Vec<&str> {
    pieces(line).into_iter().map(|it| &line[it.0]).collect()
}

/// The cells of each numbered line. `lists` are the columns that go on in the next line after a comma.
pub(crate) fn rows(
    (title_line, count): (&str, usize),
    lines: &[(usize, &str)],
    lists: &[usize],
) -> Vec<(usize, Vec<String>)> {
    let spans = Vec::from_iter(pieces(title_line).into_iter().map(|it| it.1));
    let (mut rows, mut is_discarded) = (Vec::<(usize, Vec<String>)>::new(), false);
    for &(number, line) in lines {
        let words = || line.split_whitespace();
        let cells = match lists.is_empty() && (words().count() == count || spans.len() != count) {
            true => words().map(String::from).collect(),
            false => cells(line.strip_suffix(DISCARDED).unwrap_or(line), &spans),
        };
        let goes_on = |row: &[String]| {
            lists.iter().any(|&it| row[it].ends_with(',') && !cells[it].is_empty())
        };
        let is_only_lists =
            cells.iter().enumerate().all(|(it, cell)| cell.is_empty() || lists.contains(&it));
        match rows.last_mut().filter(|row| is_only_lists && goes_on(&row.1)) {
            Some((_, row)) => lists
                .iter()
                .filter(|&&it| !cells[it].is_empty())
                .for_each(|&it| row[it].extend([" ", &cells[it]])),
            None => {
                rows.pop_if(|_| is_discarded);
                is_discarded = line.ends_with(DISCARDED);
                rows.push((number, cells));
            }
        }
    }
    rows.pop_if(|_| is_discarded);
    rows
}

/// A piece belongs to the title above it, or else to the last one that begins before it.
fn cells(line: &str, titles: &[Range<usize>]) -> Vec<String> {
    let pieces = pieces(line);
    let mut cells = vec![None::<Range<usize>>; titles.len()];
    for (index, (bytes, columns)) in pieces.iter().enumerate() {
        let next = titles.partition_point(|title| title.end <= columns.start);
        let column = match titles.get(next) {
            _ if pieces.len() == titles.len() => index,
            Some(title) if title.start < columns.end => next,
            _ => next.saturating_sub(1),
        };
        cells[column] = Some(cells[column].as_ref().map_or(bytes.start, |it| it.start)..bytes.end);
    }
    cells.into_iter().map(|it| it.map_or("", |it| &line[it]).to_owned()).collect()
}
