//! How a map's cells are set out: drawn, or between separators or brackets.

use super::lines::{Line, filled, has_inner_tab};
use super::rows::{Row, Rows};
use super::{at, drawn, separated};
use crate::text::{LineError, message};

/// `is_cell` says that the request gives a character a meaning, so that it separates nothing.
pub(crate) fn read<'a>(
    lines: &[Line<'a>],
    is_cell: &dyn Fn(char) -> bool,
) -> Result<Rows<'a>, LineError> {
    let all = read_all(lines, is_cell);
    // Contest files begin with the size. In two columns, those numbers may as well be a row.
    if let [(_, first), rest @ ..] = lines
        && let Some((one, other)) = first.trim().split_once([' ', ',', '\t', 'x'])
        && let (Ok(one), Ok(other)) = (one.parse(), other.trim().parse())
        && let Ok(rest) = read_all(rest, is_cell)
        && !all.as_ref().is_ok_and(|all| all.width == 2 && rest.width == 2)
        && [(one, other), (other, one)].contains(&(rest.width, rest.rows.len()))
    {
        return Ok(rest);
    }
    all.and_then(|all| check_edges(&all.rows).map(|()| all))
}

fn read_all<'a>(lines: &[Line<'a>], is_cell: &dyn Fn(char) -> bool) -> Result<Rows<'a>, LineError> {
    let has = |mark: char| !is_cell(mark) && lines.iter().any(|it| it.1.contains(mark));
    // As in MATLAB, without the brackets.
    let has_semicolon_rows = || matches!(lines, [(_, line)] if has(';') && line.split(';').any(|it| it.trim().contains([' ', ','])));
    if "[({".chars().any(has) || has_semicolon_rows() {
        separated::bracketed(lines, is_cell)
    } else if let Some(separator) =
        "\t;,".chars().find(|&it| has(it) && (it != '\t' || has_inner_tab(lines)))
    {
        separated::delimited(lines, separator)
    } else if !is_cell(' ') && are_words(lines) {
        let mut rows = Rows::default();
        filled(lines).try_for_each(|(line, text)| rows.add_words(line, text.split_whitespace()))?;
        Ok(rows)
    } else {
        drawn::read(lines, is_cell)
    }
}

/// Whether each line has equally many words, each a character or a number, and some of them open
/// cells. Columns may then be aligned with any number of spaces.
fn are_words(lines: &[Line<'_>]) -> bool {
    let mut counts = filled(lines).map(|it| it.1.split_whitespace().count());
    let mut words = lines.iter().flat_map(|it| it.1.split_whitespace());
    counts.next().is_some_and(|first| first > 1 && counts.all(|it| it == first))
        && words.clone().all(|it| it.chars().nth(1).is_none() || it.parse::<f64>().is_ok())
        && words.any(|it| it == "." || it.starts_with(|it: char| it.is_ascii_digit()))
}

/// Refuses numbers around a map, which would otherwise be terrain that a path can cross.
fn check_edges(rows: &[Row<'_>]) -> Result<(), LineError> {
    let [first, second, ..] = rows else { return Ok(()) };
    let labels = first.cells.strip_prefix(' ').unwrap_or_default().trim_start();
    if labels.len() > 1
        && ["0123456789", "123456789"]
            .iter()
            .any(|it| it.starts_with(labels) || labels.starts_with(it))
        && second.cells.starts_with(['0', '1'])
    {
        return Err(at(first.line, message!("map-numbered")));
    }
    let is_numeric = |row: &Row<'_>| row.cells.chars().all(|it| it.is_ascii_digit() || it == ' ');
    let drawn = rows.iter().filter(|it| !is_numeric(it));
    if drawn.clone().next().is_none() {
        return Ok(());
    }
    for edge in [first, &rows[rows.len() - 1]].into_iter().filter(|it| is_numeric(it)) {
        let has_gaps = edge.cells.trim().contains(' ');
        let stands_out = drawn.clone().all(|it| it.length != edge.length)
            || has_gaps && drawn.clone().all(|it| !it.cells.contains(' '));
        let counts_up = edge.length > 2
            && (edge.cells.chars().zip(1..))
                .all(|(digit, number)| digit.to_digit(10) == Some(number % 10));
        if (stands_out || counts_up) && !edge.cells.trim().is_empty() {
            return Err(at(edge.line, message!("map-stray-numbers")));
        }
    }
    Ok(())
}
