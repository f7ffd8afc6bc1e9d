//! How a map's cells are set out: drawn, between separators or spaces, or in [`brackets`].
//!
//! One rule settles most doubts: blanks are cells unless open cells are written in another way.

use super::brackets;
use super::legend::{Meaning, Meanings};
use super::rows::{Row, Rows, is_number};
use crate::grid::cell::MAX_SIDE;
use crate::text::fields::{self, Separator};
use crate::text::lines::{Line, is_rule};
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
    let is_drawn_with_spaces = separator.is_none() && !has_open_mark(lines, own);
    let filled = lines.iter().filter(|line| !line.text.trim().is_empty());
    let width = filled.map(|line| line.text.chars().count()).max();
    let is_row = |line: &Line| {
        !line.text.trim().is_empty()
            || separator.is_some_and(|separator| separator.is_in(line.text))
            || is_drawn_with_spaces && Some(line.text.len()) == width
    };
    let lines = &Vec::from_iter(lines.iter().copied().filter(is_row));
    if !brackets::enclose(lines, own) {
        check_no_gap(lines, !is_drawn_with_spaces)?;
    }
    let rows = match separator {
        _ if brackets::are_in(lines, own) => brackets::read(lines, |rows| read_drawn(rows, own)),
        Some(separator) => read_separated(lines, separator, own),
        None => read_drawn(lines, own),
    }?;
    check_no_labels(&rows, separator.is_none(), own).map(|()| rows)
}

fn separator(lines: &[Line], own: &Meanings) -> Option<Separator> {
    let mut texts = lines.iter().map(|line| line.text.trim()).filter(|text| !text.is_empty());
    // A row of empty cells has no tab inside it, so a single row may have to show them.
    let tab = texts.clone().any(|text| text.contains('\t')).then_some(Separator::Tab);
    let found = tab.or_else(|| Separator::of_table(texts.clone().take(SAMPLE_LINES)))?;
    let are_walls = found == Separator::Bar && !texts.next()?.contains(" | ");
    (!are_walls && !own.keys().any(|&mark| found.matches(mark))).then_some(found)
}

/// Whether something other than a space stands for an open cell. Among `%`, a dot may be a goal.
fn has_open_mark(lines: &[Line], own: &Meanings) -> bool {
    let has = |mark: char| lines.iter().any(|line| line.text.contains(mark));
    let marks = PLAIN_MARKS.chars().chain('2'..='9');
    marks.filter(|mark| own.get(mark) != Some(&Meaning::Wall)).any(has) && !has('%')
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

fn read_separated<'a>(
    lines: &[Line<'a>],
    separator: Separator,
    own: &Meanings,
) -> Result<Rows<'a>, LineError> {
    let padding: &[char] = if separator == Separator::Tab { &[' '] } else { &[' ', '\t'] };
    let split = |line: &Line<'a>| fields::split(line.text.trim_matches(padding), separator);
    let mut sample = lines.iter().take(SAMPLE_LINES).flat_map(split);
    let has_decimal_commas = sample.any(|field| number::has_decimal_comma(&field));
    let mut rows = Rows { has_decimal_commas, ..Rows::default() };
    for (place, line) in lines.iter().enumerate() {
        let is_markdown_rule = (place, separator) == (1, Separator::Bar)
            && is_rule(line.text.trim())
            && (line.text.contains("--") || line.text.contains("|-"));
        if !is_markdown_rule {
            rows.add_fields(line.number, split(line))?;
        }
    }
    settle_empty_cells(rows, separator, own)
}

/// Empty cells are open, or else they are skipped around the map and refused within it.
fn settle_empty_cells<'a>(
    mut rows: Rows<'a>,
    separator: Separator,
    own: &Meanings,
) -> Result<Rows<'a>, LineError> {
    let has = |test: fn(char) -> bool| rows.has(|cell| test(cell) && !own.contains_key(&cell));
    let has_hole = rows.rows.iter().any(|row| row.cells.trim_end().contains(' '));
    let is_plain = |cell| PLAIN_MARKS.contains(cell);
    // Beside costs, only a hole among marks shows that open cells are left empty.
    let are_open = !has(is_plain)
        && (!has(is_number) || has_hole && rows.has(|cell| cell != ' ' && !is_number(cell)));
    // The empty titles of a Markdown table would be a row.
    if !own.contains_key(&' ') && (!are_open || separator == Separator::Bar) {
        rows.trim();
        if let Some(row) = rows.rows.iter().find(|row| row.cells.contains(' ')) {
            return Err(row.error(message!("map-empty-cell")));
        }
    } else if matches!(separator, Separator::Tab | Separator::Space) {
        // An editor may strip these from the end of a line.
        return Ok(rows);
    }
    rows.check_lengths().map(|()| rows)
}

/// Reads a character for each cell, or cells between spaces.
fn read_drawn<'a>(lines: &[Line<'a>], own: &Meanings) -> Result<Rows<'a>, LineError> {
    let may_skip_spaces = !own.contains_key(&' ');
    let has_open_mark = may_skip_spaces && has_open_mark(lines, own);
    let mut texts = Vec::from_iter(lines.iter().map(|line| line.text));
    if may_skip_spaces {
        trim_margins(&mut texts, has_open_mark);
    }
    let has_gaps = texts.iter().any(|text| text.trim().contains(' '));
    let is_spaced = |text: &&str| text.chars().skip(1).step_by(2).all(|mark| mark == ' ');
    let is_spaced = may_skip_spaces && has_gaps && texts.iter().all(is_spaced);
    let has_single_space = |text: &&str| text.split("  ").any(|run| run.trim().contains(' '));
    if has_open_mark && are_words(&texts) && !(is_spaced && texts.iter().any(has_single_space)) {
        return read_separated(lines, Separator::Space, own);
    }
    let mut rows = Rows::default();
    for (line, text) in lines.iter().zip(texts) {
        let every_second = || text.chars().step_by(2).take(MAX_SIDE + 1).collect();
        rows.add(line.number, if is_spaced { every_second() } else { text.into() })?;
    }
    let length = |line: &Line| line.text.chars().count();
    let are_even = lines.windows(2).all(|pair| length(&pair[0]) == length(&pair[1]));
    if has_open_mark && is_spaced {
        return settle_empty_cells(rows, Separator::Space, own);
    } else if has_open_mark && !has_gaps && !are_even {
        // No spaces are cells here, so a short row has not lost any to an editor.
        rows.check_lengths()?;
    }
    Ok(rows)
}

/// Drops the indent that all rows share, and their trailing spaces unless those are cells.
fn trim_margins(texts: &mut [&str], has_open_mark: bool) {
    let indent = texts.iter().map(|text| text.find(|mark| mark != ' ').unwrap_or(0)).min();
    let lengths = Vec::from_iter(texts.iter().map(|text| text.trim_end().chars().count()));
    let width = lengths.iter().copied().max().unwrap_or(0);
    let are_even = width > 0 && lengths.iter().all(|&length| length == width || length == 0);
    // An editor strips all trailing spaces or none, so those of a single row are a slip.
    let wider = texts.iter().filter(|text| text.chars().count() > width);
    let is_slip = texts.len() > 3 && wider.count() == 1;
    for text in texts {
        let rest = &text[indent.unwrap_or(0)..];
        *text = if has_open_mark || are_even || is_slip { rest.trim_end() } else { rest };
    }
}

/// Whether the rows are single characters and numbers, aligned by any number of spaces. One row in
/// three or more may have a mistake.
fn are_words(texts: &[&str]) -> bool {
    let is_cell =
        |word: &str| word.chars().nth(1).is_none() || word.replace(',', ".").parse::<f64>().is_ok();
    let is_row = |text: &str| text.trim().contains(' ') && text.split_whitespace().all(is_cell);
    texts.iter().filter(|text| !is_row(text)).nth(usize::from(texts.len() > 2)).is_none()
}

/// Refuses a first or last row of digits that is short, is drawn with spaces, or counts the columns
/// of marks. A size or a label would be terrain that a path can cross.
fn check_no_labels(rows: &Rows, is_drawn: bool, own: &Meanings) -> Result<(), LineError> {
    let is_digit = |cell: char| cell.is_ascii_digit() && !own.contains_key(&cell);
    let is_label = |row: &&Row| {
        // A comment with no word, such as `# 7 7`, has been taken for a row.
        let cells = row.cells.strip_prefix("# ").unwrap_or(&row.cells);
        let counts = cells.chars().eq("1234567890".chars().cycle().take(cells.len()));
        cells.chars().all(|cell| is_digit(cell) || cell == ' ')
            && cells.contains(is_digit)
            && (is_drawn && cells.contains(' ')
                || row.length < rows.width
                || counts && cells.len() > 2 && rows.has(|cell| !is_number(cell)))
    };
    let label = [rows.rows.first(), rows.rows.last()].into_iter().flatten().find(is_label);
    label.map_or(Ok(()), |row| Err(row.error(message!("map-stray-numbers"))))
}
