//! The lines of a text that hold its map.

use std::cell::LazyCell;

use super::rows::too_large;
use crate::grid::cell::MAX_SIDE;
use crate::text::LineError;

/// A program may print a row over many lines.
const MAX_LINES: usize = 100 * MAX_SIDE;

/// With its number.
pub(crate) type Line<'a> = (usize, &'a str);

/// Without the empty lines and the code fence around the map, or the name that a program gives it.
pub(crate) fn of(text: &str) -> Result<Vec<Line<'_>>, LineError> {
    let lines = Vec::from_iter((1..).zip(text.lines()).take(MAX_LINES + 1));
    if let Some(&(line, _)) = lines.get(MAX_LINES) {
        return Err(too_large(line));
    }
    let width = filled(&lines).map(|it| it.1.chars().count()).max();
    let (has_tabs, has_open_mark) = (has_inner_tab(&lines), has_open_mark(&lines));
    let is_separator = |it: char| it == ',' || it == ';' || it == '\t' && has_tabs;
    let is_blank = |text: &str| text.chars().all(|it| it.is_whitespace() || is_separator(it));
    let has_empty_cells = LazyCell::new(|| {
        let mut texts = lines.iter().map(|it| it.1).filter(|it| !is_blank(it));
        texts.any(|it| it.split(is_separator).any(is_blank))
    });
    // A row of open cells is blank too, where they are written as spaces or as a spreadsheet's empty cells.
    let is_row = |&(_, text): &Line| match is_blank(text) {
        true if text.contains(is_separator) => !has_open_mark || *has_empty_cells,
        true => !has_open_mark && Some(text.len()) == width,
        false => !text.trim_start().starts_with("```"),
    };
    let (first, last) = (lines.iter().position(is_row), lines.iter().rposition(is_row));
    let mut lines =
        first.zip(last).map_or(Vec::new(), |(first, last)| lines[first..=last].to_vec());
    if let Some((_, first)) = lines.first_mut() {
        *first = without_name(first);
    }
    Ok(lines)
}

/// What follows `maze =` or `np.array(`.
fn without_name(line: &str) -> &str {
    let opens = |it: &&str| it.trim_start().starts_with(['[', '{']);
    let value = line.split_once('=').map(|it| it.1).filter(|it| opens(it) || it.contains("array("));
    let value = value.unwrap_or(line);
    let call = value
        .split_once("array(")
        .filter(|it| it.0.chars().all(|it| it.is_alphabetic() || " .".contains(it)));
    call.map(|it| it.1).filter(opens).unwrap_or(value)
}

pub(crate) fn filled<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = Line<'a>> + Clone {
    lines.iter().copied().filter(|it| !it.1.trim().is_empty())
}

pub(crate) fn has_inner_tab(lines: &[Line<'_>]) -> bool {
    lines.iter().any(|it| it.1.trim().contains('\t'))
}

/// Whether something other than a space stands for an open cell. In Pacman's layouts a dot is a goal.
pub(crate) fn has_open_mark(lines: &[Line<'_>]) -> bool {
    let is_open_mark = |it: char| "._-□".contains(it) || it.is_ascii_digit();
    lines.iter().any(|it| it.1.contains(is_open_mark)) && !lines.iter().any(|it| it.1.contains('%'))
}
