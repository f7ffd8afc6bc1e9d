//! A map's text as rows that have one character for each cell, however the cells were set out.

use std::borrow::Cow;

use super::at;
use crate::grid::cell::MAX_SIDE;
use crate::text::{Excerpt, LineError};

/// A cost that is no digit stands as a character from here on, in Unicode's private use area.
const FIRST_NUMBER: u32 = 0xf_0000;
const MAX_NUMBERS: usize = 255;

pub struct Row<'a> {
    pub line: usize,
    pub cells: Cow<'a, str>,
}

#[derive(Default)]
pub struct Rows<'a> {
    pub rows: Vec<Row<'a>>,
    pub width: usize,
    numbers: Vec<f64>,
}

type Line<'a> = (usize, &'a str);

impl<'a> Rows<'a> {
    /// `is_cell` says that the request gives a character a meaning, so that it separates nothing.
    pub fn read(lines: &[Line<'a>], is_cell: &dyn Fn(char) -> bool) -> Result<Self, LineError> {
        let all = Self::read_all(lines, is_cell);
        // Contest files begin with the size.
        if let [(_, first), rest @ ..] = lines
            && let Some((one, other)) = first.trim().split_once([' ', ',', '\t', 'x'])
            && let (Ok(one), Ok(other)) = (one.parse(), other.trim().parse())
            && let Ok(rest) = Self::read_all(rest, is_cell)
            && rest.width != 2
            && [(one, other), (other, one)].contains(&(rest.width, rest.rows.len()))
        {
            return Ok(rest);
        }
        all
    }

    fn read_all(lines: &[Line<'a>], is_cell: &dyn Fn(char) -> bool) -> Result<Self, LineError> {
        let has = |mark: char| !is_cell(mark) && lines.iter().any(|it| it.1.contains(mark));
        let has_separator = || {
            let is_padded = |it: &Line| !it.1.trim().contains('\t');
            has(',') || has(';') || has('\t') && !lines.iter().all(is_padded)
        };
        let mut rows = Self::default();
        if "[({".chars().any(has) {
            rows.add_bracketed(lines)?;
        } else if has_separator() {
            rows.add_separated(lines, &|it| ",;\t".contains(it) && !is_cell(it))?;
        } else if !is_cell(' ') && are_spaced_numbers(lines) {
            filled(lines)
                .try_for_each(|(line, text)| rows.add_words(line, text.split_whitespace()))?;
        } else {
            rows.add_drawn(lines, !is_cell(' '))?;
        }
        Ok(rows)
    }

    pub fn number(&self, cell: char) -> Option<f64> {
        self.numbers.get(u32::from(cell).checked_sub(FIRST_NUMBER)? as usize).copied()
    }

    pub fn add(&mut self, line: usize, cells: Cow<'a, str>) -> Result<(), LineError> {
        self.width = self.width.max(cells.chars().count());
        if self.width > MAX_SIDE || self.rows.len() == MAX_SIDE {
            return Err(too_large(line));
        }
        self.rows.push(Row { line, cells });
        Ok(())
    }

    fn add_drawn(&mut self, lines: &[Line<'a>], may_ignore_spaces: bool) -> Result<(), LineError> {
        let (first, texts) = (lines.first().map_or("", |it| it.1), filled(lines).map(|it| it.1));
        let is_even =
            texts.clone().all(|it| it.trim().chars().count() == first.trim().chars().count());
        let unpadded = |text: &'a str| if is_even { text.trim() } else { text.trim_end() };
        let is_spaced = |text: &str| text.chars().skip(1).step_by(2).all(|it| it == ' ');
        let has_gaps = texts.clone().any(|it| it.trim().contains(' '));
        // Where another mark stands for an open cell, the spaces around the rows are not cells.
        let is_open_mark = |it: char| "._-".contains(it) || it.is_ascii_digit();
        let has_open_mark = may_ignore_spaces
            && texts.clone().any(|it| it.contains(is_open_mark))
            && !texts.clone().any(|it| it.contains('%'));
        let row = |text: &'a str| if has_open_mark { unpadded(text) } else { text };
        if may_ignore_spaces && has_gaps && texts.clone().map(row).all(is_spaced) {
            return filled(lines).try_for_each(|(line, text)| {
                self.add(line, row(text).chars().step_by(2).take(MAX_SIDE + 1).collect())
            });
        }
        let is_dotted = has_open_mark && !has_gaps;
        for &(line, text) in lines {
            if is_dotted && text.trim().is_empty() {
                return Err(at(
                    line,
                    "an empty line may be a row or only a gap; fill it or delete it",
                ));
            }
            self.add(line, if is_dotted { unpadded(text) } else { text }.into())?;
        }
        Ok(())
    }

    /// As a spreadsheet saves it, in which an empty cell is open.
    fn add_separated(
        &mut self,
        lines: &[Line<'a>],
        is_separator: &dyn Fn(char) -> bool,
    ) -> Result<(), LineError> {
        let ends_each = filled(lines).all(|it| it.1.trim_end_matches(' ').ends_with(is_separator));
        let has_empty_cells = filled(lines).any(|it| {
            it.1.trim_end_matches(' ').rsplit(is_separator).skip(1).any(|it| it.trim().is_empty())
        });
        for (line, text) in filled(lines) {
            let text = text.trim_end_matches(' ');
            let text = text
                .strip_suffix(is_separator)
                .filter(|_| ends_each && !has_empty_cells)
                .unwrap_or(text);
            let words = text.split(is_separator).flat_map(|field| {
                field.split_whitespace().chain(field.trim().is_empty().then_some(" "))
            });
            self.add_words(line, words)?;
        }
        Ok(())
    }

    /// As a program prints it. A row ends at its closing bracket, or in a single pair of brackets at a
    /// semicolon or the end of a line.
    fn add_bracketed(&mut self, lines: &[Line<'a>]) -> Result<(), LineError> {
        let is_nested = lines.iter().flat_map(|it| it.1.matches(['[', '(', '{'])).nth(1).is_some();
        let ends_row = |it: char| "])}".contains(it) || it == ';' && !is_nested;
        let mut words = Vec::new();
        for &(line, text) in lines {
            for piece in text.split_inclusive(ends_row) {
                words.extend(quoted_words(piece).take(MAX_SIDE + 1));
                if words.len() > MAX_SIDE {
                    return Err(too_large(line));
                }
                if is_nested && !piece.ends_with(ends_row) {
                    continue;
                }
                // A list of strings has a row in each.
                if !is_nested && words.iter().all(|it| unquoted(it).is_some_and(|it| it.len() > 1))
                {
                    words
                        .drain(..)
                        .flat_map(unquoted)
                        .try_for_each(|row| self.add(line, row.into()))?;
                } else if !words.is_empty() {
                    self.add_words(line, words.drain(..))?;
                }
            }
        }
        match lines.last().filter(|_| !words.is_empty()) {
            Some(&(line, _)) => Err(at(line, "the last row has no closing bracket")),
            None => Ok(()),
        }
    }

    fn add_words<'w>(
        &mut self,
        line: usize,
        words: impl Iterator<Item = &'w str>,
    ) -> Result<(), LineError> {
        let cells = words.take(MAX_SIDE + 1).map(|word| self.cell(unquoted(word).unwrap_or(word)));
        let cells: String = cells.collect::<Result<_, _>>().map_err(|cause| at(line, cause))?;
        self.add(line, cells.into())
    }

    fn cell(&mut self, word: &str) -> Result<char, String> {
        let mut characters = word.chars();
        if let (first, None) = (characters.next(), characters.next()) {
            return Ok(first.unwrap_or(' '));
        }
        let number = word.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
        let number = number
            .ok_or_else(|| format!("{} is neither one character nor a cost", Excerpt::of(word)))?;
        if let Some(digit) = char::from_digit(number as u32, 10).filter(|_| number.fract() == 0.0) {
            return Ok(digit);
        }
        let place = self.numbers.iter().position(|&it| it == number).unwrap_or(self.numbers.len());
        if place == self.numbers.len() {
            self.numbers.push(number);
        }
        let cell = char::from_u32(FIRST_NUMBER + place as u32).filter(|_| place < MAX_NUMBERS);
        cell.ok_or_else(|| format!("a map may have {MAX_NUMBERS} different costs at most"))
    }
}

pub fn too_large(line: usize) -> LineError {
    at(line, format!("the map is too large; the limit is {MAX_SIDE} cells a side"))
}

fn filled<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = Line<'a>> + Clone {
    lines.iter().copied().filter(|it| !it.1.trim().is_empty())
}

/// Whether each line has equally many words, and several, of which those that are longer than a
/// character are numbers. Columns may then be aligned with any number of spaces.
fn are_spaced_numbers(lines: &[Line<'_>]) -> bool {
    let count = |line: Line<'_>| line.1.split_whitespace().count();
    let words = || lines.iter().flat_map(|it| it.1.split_whitespace());
    filled(lines)
        .next()
        .map(count)
        .is_some_and(|first| first > 1 && filled(lines).all(|it| count(it) == first))
        && words().all(|it| it.chars().nth(1).is_none() || it.parse::<f64>().is_ok())
        && 2 * words().filter(|it| it.starts_with(|it: char| it.is_ascii_digit())).count()
            > words().count()
}

/// What stands between brackets, separators and spaces. Quotes hold a word together.
fn quoted_words(mut rest: &str) -> impl Iterator<Item = &str> {
    let is_gap = |it: char| it.is_whitespace() || ",;[](){}".contains(it);
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        let first = rest.chars().next()?;
        let quoted = "'\"".contains(first).then(|| rest[1..].find(first)).flatten();
        let end = quoted.map(|it| it + 2).or(rest.find(is_gap)).unwrap_or(rest.len());
        let word;
        (word, rest) = rest.split_at(end);
        Some(word)
    })
}

fn unquoted(word: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| word.strip_prefix(quote)?.strip_suffix(quote))
}
