//! How a map's cells are set out: drawn, between separators or spaces, or in [`brackets`].

use std::cmp::Reverse;

use super::brackets::{self, CLOSING, OPENING};
use super::legend::{Meaning, Meanings};
use super::rows::{FIRST_NUMBER, Row, Rows};
use crate::grid::cell::MAX_SIDE;
use crate::text::fields::{self, Separator};
use crate::text::lines::Line;
use crate::text::{LineError, message, number};

/// The separator and the decimal mark are judged from this many lines.
const SAMPLE_LINES: usize = 16;
/// The characters other than a space that stand for an open cell of the lowest cost.
const PLAIN_MARKS: &str = "._-□01";

/// `declared` is the separator that the text declares. A character of `own` separates nothing.
pub(super) fn read<'a>(
    lines: &[Line<'a>],
    declared: Option<Separator>,
    own: &Meanings,
) -> Result<Rows<'a>, LineError> {
    let separator = declared.or_else(|| separator(lines, own));
    let has_open_mark = has_open_mark(lines, own);
    let lines = &without_empty_lines(lines, separator, has_open_mark);
    let Some(first) = lines.first().map(|line| line.text) else { return Ok(Rows::default()) };
    let has_brackets = |line: &Line| {
        OPENING.iter().any(|&bracket| !own.contains_key(&bracket) && line.text.contains(bracket))
    };
    // As in MATLAB, without the brackets.
    let has_semicolon_rows = lines.len() == 1
        && (declared, separator) == (None, Some(Separator::Semicolon))
        && first.split(';').any(|row| row.trim().contains([' ', ',']));
    let is_bracketed = lines.iter().take(2).any(has_brackets) || has_semicolon_rows;
    // Within an outer pair of brackets, a gap cannot be the end of the map.
    let is_row_by_itself = first.matches(OPENING).count() == first.matches(CLOSING).count();
    if !is_bracketed || (is_row_by_itself && !first.contains('=')) {
        check_no_gap(lines, has_open_mark || separator.is_some())?;
    }
    let rows = match separator {
        _ if is_bracketed => brackets::read(lines, |strings| read_drawn(strings, own))?,
        Some(separator) => read_separated(lines, separator)?,
        None => read_drawn(lines, own)?,
    };
    check_no_labels(&rows.rows, own)?;
    check_no_hole(&rows, own)?;
    Ok(rows)
}

fn separator(lines: &[Line], own: &Meanings) -> Option<Separator> {
    let texts = lines.iter().map(|line| line.text.trim()).filter(|text| !text.is_empty());
    // A row of empty cells has no tab inside it, so a single row may have to show them. Bars are
    // more often walls than separators.
    let tab = texts.clone().any(|text| text.contains('\t')).then_some(Separator::Tab);
    let found = tab.or_else(|| Separator::of_table(texts.take(SAMPLE_LINES)))?;
    (found != Separator::Bar && !own.keys().any(|&mark| found.matches(mark))).then_some(found)
}

/// Whether something other than a space stands for an open cell. Among `%`, a dot may be a goal.
fn has_open_mark(lines: &[Line], own: &Meanings) -> bool {
    let has = |mark: char| lines.iter().any(|line| line.text.contains(mark));
    let marks = PLAIN_MARKS.chars().chain('2'..='9');
    marks.filter(|mark| own.get(mark) != Some(&Meaning::Wall)).any(has) && !has('%')
}

/// A line of spaces or separators is a row only where open cells are written as spaces or left empty.
fn without_empty_lines<'a>(
    lines: &[Line<'a>],
    separator: Option<Separator>,
    has_open_mark: bool,
) -> Vec<Line<'a>> {
    let is_separator = |mark| separator.is_some_and(|separator| separator.matches(mark));
    let is_blank = |text: &str| text.chars().all(|mark| mark.is_whitespace() || is_separator(mark));
    let filled = lines.iter().map(|line| line.text).filter(|text| !is_blank(text));
    let width = filled.clone().map(|text| text.chars().count()).max();
    let has_empty_cells =
        separator.is_some() && filled.flat_map(|text| text.split(is_separator)).any(is_blank);
    let is_row = |line: &Line| match is_blank(line.text) {
        true if line.text.contains(is_separator) => !has_open_mark || has_empty_cells,
        true => !has_open_mark && Some(line.text.len()) == width,
        false => true,
    };
    lines.iter().copied().filter(is_row).collect()
}

/// Refuses an empty line or a comment between rows, since a second map may follow it.
fn check_no_gap(lines: &[Line], may_be_double_spaced: bool) -> Result<(), LineError> {
    let step = |pair: &[Line]| pair[1].number - pair[0].number;
    let is_double_spaced =
        may_be_double_spaced && lines.len() > 2 && lines.windows(2).all(|pair| step(pair) == 2);
    match lines.windows(2).find(|pair| step(pair) > 1 && !is_double_spaced) {
        Some(pair) => Err(LineError { line: pair[0].number + 1, cause: message!("map-gap") }),
        None => Ok(()),
    }
}

fn read_separated<'a>(lines: &[Line<'a>], separator: Separator) -> Result<Rows<'a>, LineError> {
    let padding: &[char] = if separator == Separator::Tab { &[' '] } else { &[' ', '\t'] };
    let split = |line: &Line<'a>| fields::split(line.text.trim_matches(padding), separator);
    let mut rows = Rows::default();
    rows.are_separated = true;
    let mut sample = lines.iter().take(SAMPLE_LINES).flat_map(split);
    rows.has_decimal_commas = sample.any(|field| number::has_decimal_comma(&field));
    lines.iter().try_for_each(|line| rows.add_fields(line.number, split(line)))?;
    // A program may end every cell with a separator, the last of a row too.
    let ends_in_gap = |row: &Row| row.cells.find(' ').is_some_and(|at| at + 1 == row.cells.len());
    if rows.rows.iter().all(ends_in_gap) {
        rows.width -= 1;
        for row in &mut rows.rows {
            row.cells.to_mut().pop();
            row.length -= 1;
        }
    }
    // An editor may strip tabs from the end of a line.
    if separator != Separator::Tab {
        rows.check_lengths()?;
    }
    Ok(rows)
}

/// Reads a character for each cell, or cells between spaces.
fn read_drawn<'a>(lines: &[Line<'a>], own: &Meanings) -> Result<Rows<'a>, LineError> {
    let may_skip_spaces = !own.contains_key(&' ');
    let has_open_mark = may_skip_spaces && has_open_mark(lines, own);
    // A map that was pasted from a program is indented. A row of spaces shows that they are cells.
    let indent = |line: &Line| line.text.find(|mark| mark != ' ').filter(|_| may_skip_spaces);
    let indent = lines.iter().map(|line| indent(line).unwrap_or(0)).min().unwrap_or(0);
    let texts = lines.iter().map(|line| &line.text[indent..]);
    let filled = texts.clone().filter(|text| !text.trim().is_empty());
    let are_even = |trim: fn(&str) -> &str| {
        let mut lengths = filled.clone().map(|text| trim(text).chars().count());
        lengths.next().is_some_and(|first| lengths.all(|length| length == first))
    };
    // An editor strips all trailing spaces or none, so those of a single row are a slip.
    let width = texts.clone().map(|text| text.trim_end().chars().count()).max().unwrap_or(0);
    let has_slip =
        lines.len() > 3 && texts.clone().filter(|text| text.chars().count() > width).count() == 1;
    let trim: fn(&str) -> &str = if has_open_mark && are_even(str::trim) {
        str::trim
    } else if has_open_mark || may_skip_spaces && (has_slip || are_even(str::trim_end)) {
        str::trim_end
    } else {
        |text| text
    };
    let has_gaps = filled.clone().any(|text| text.trim().contains(' '));
    let is_spaced = |text: &str| text.chars().skip(1).step_by(2).all(|mark| mark == ' ');
    let is_spaced = may_skip_spaces && has_gaps && filled.map(trim).all(is_spaced);
    let has_narrow_gap =
        |line: &Line| line.text.trim().split("  ").any(|run| run.trim().contains(' '));
    if has_open_mark && are_words(lines) && !(is_spaced && lines.iter().any(has_narrow_gap)) {
        return read_separated(lines, Separator::Space);
    }
    let mut rows = Rows::default();
    for (line, text) in lines.iter().zip(texts.map(trim)) {
        let every_second = || text.chars().step_by(2).take(MAX_SIDE + 1).collect();
        rows.add(line.number, if is_spaced { every_second() } else { text.into() })?;
    }
    rows.are_separated = is_spaced && has_open_mark;
    if has_open_mark && !has_gaps {
        // No spaces are cells here, so a short row has not lost any to an editor.
        rows.check_lengths()?;
    }
    Ok(rows)
}

/// Whether the lines are single characters and numbers, aligned by any number of spaces. One line
/// in three or more may have a mistake.
fn are_words(lines: &[Line]) -> bool {
    let is_cell =
        |word: &str| word.chars().nth(1).is_none() || word.replace(',', ".").parse::<f64>().is_ok();
    let is_row =
        |line: &&Line| line.text.trim().contains(' ') && line.text.split_whitespace().all(is_cell);
    lines.iter().filter(|line| !is_row(line)).nth(usize::from(lines.len() > 2)).is_none()
}

/// Refuses an empty cell where open cells are written in another way, since it may have been lost.
fn check_no_hole(rows: &Rows, own: &Meanings) -> Result<(), LineError> {
    if !rows.are_separated || own.contains_key(&' ') {
        return Ok(());
    }
    let mut cells = rows.rows.iter().flat_map(|row| row.cells.chars());
    let is_own = |cell| own.contains_key(&cell);
    let is_cost = |cell: char| !is_own(cell) && (cell.is_ascii_digit() || cell >= FIRST_NUMBER);
    let is_plain = |cell| PLAIN_MARKS.contains(cell) && !is_own(cell);
    let holed = rows.rows.iter().filter(|row| row.cells.contains(' '));
    match holed.min_by_key(|row| Reverse(row.cells.matches(' ').count())) {
        _ if !cells.clone().any(is_plain) && !cells.all(|cell| cell == ' ' || is_cost(cell)) => {
            Ok(())
        }
        Some(row) => Err(LineError { line: row.line, cause: message!("map-empty-cell") }),
        None => rows.check_lengths(),
    }
}

/// A row without the sign of a comment that has no word, such as `# 7 7`.
fn label<'r>(row: &'r Row) -> &'r str {
    row.cells.strip_prefix("# ").filter(|rest| !rest.trim().is_empty()).unwrap_or(&row.cells)
}

/// Refuses numbers around or among drawn rows, which would be terrain that a path can cross.
fn check_no_labels(rows: &[Row], own: &Meanings) -> Result<(), LineError> {
    let is_digit = |cell: char| cell.is_ascii_digit() && !own.contains_key(&cell);
    let is_numeric = |row: &&Row| label(row).chars().all(|cell| cell == ' ' || is_digit(cell));
    let (numeric, drawn): (Vec<_>, Vec<_>) = rows.iter().partition(is_numeric);
    let has_spaces = drawn.iter().any(|row| row.cells.contains(' '));
    for row in numeric {
        let digits = label(row).trim();
        let counts_from = |first: u32| {
            digits.len() > 1
                && digits
                    .chars()
                    .zip(first..)
                    .all(|(digit, number)| digit.to_digit(10) == Some(number % 10))
        };
        let is_first = row.line == rows[0].line;
        let is_edge = is_first || row.line == rows[rows.len() - 1].line;
        let has_corner =
            is_first && row.cells.starts_with(' ') && (counts_from(0) || counts_from(1));
        let stands_out = drawn.iter().all(|other| other.length != row.length)
            || digits.contains(' ') && !has_spaces
            || is_edge && row.length > 2 && counts_from(1);
        if has_corner || stands_out && !drawn.is_empty() && !digits.is_empty() {
            return Err(LineError { line: row.line, cause: message!("map-stray-numbers") });
        }
    }
    Ok(())
}
