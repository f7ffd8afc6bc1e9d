//! A map that is drawn: a character for each cell, perhaps with a space between each two.

use super::at;
use super::lines::{Line, filled, has_open_mark};
use super::rows::Rows;
use crate::grid::cell::MAX_SIDE;
use crate::text::{LineError, message};

pub(crate) fn read<'a>(
    lines: &[Line<'a>],
    is_cell: &dyn Fn(char) -> bool,
) -> Result<Rows<'a>, LineError> {
    // A map that was pasted from a program or a page is indented. A row of spaces shows that they are cells.
    let indents =
        lines.iter().map(|it| it.1.find(|it| it != ' ').filter(|_| !is_cell(' ')).unwrap_or(0));
    let indent = indents.min().unwrap_or(0);
    let lines = &Vec::from_iter(lines.iter().map(|&(line, text)| (line, &text[indent..])))[..];
    let texts = filled(lines).map(|it| it.1);
    let are_even = |trim: fn(&str) -> &str| {
        let mut lengths = texts.clone().map(|it| trim(it).chars().count());
        lengths.next().is_some_and(|first| lengths.all(|it| it == first))
    };
    let has_gaps = texts.clone().any(|it| it.trim().contains(' '));
    let has_open_mark = !is_cell(' ') && has_open_mark(lines);
    // Spaces around the rows are no cells if another mark is used for those, or the rows are even without them.
    let trim: fn(&str) -> &str = match () {
        () if has_open_mark && are_even(str::trim) => str::trim,
        () if has_open_mark || !is_cell(' ') && are_even(str::trim_end) => str::trim_end,
        () => |it| it,
    };
    let is_spaced = |text: &str| text.chars().skip(1).step_by(2).all(|it| it == ' ');
    let is_spaced = !is_cell(' ') && has_gaps && texts.clone().map(trim).all(is_spaced);
    let mut rows = Rows::default();
    for &(line, text) in lines {
        if text.trim().is_empty() && has_open_mark && (is_spaced || !has_gaps) {
            return Err(at(line, message!("map-empty-line")));
        }
        let spaced = || trim(text).chars().step_by(2).take(MAX_SIDE + 1).collect();
        rows.add(line, if is_spaced { spaced() } else { trim(text).into() })?;
    }
    Ok(rows)
}
