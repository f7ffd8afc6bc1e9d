//! A map as a program writes it: lists of cells, or a list of strings.

use super::legend::Meanings;
use super::rows::{Rows, is_number, too_large};
use crate::grid::cell::MAX_SIDE;
use crate::text::lines::Line;
use crate::text::{LineError, message};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// Whether the first two lines have an opening bracket that is no cell.
pub(super) fn are_in(lines: &[Line], own: &Meanings) -> bool {
    let mut brackets = OPENING.into_iter().filter(|bracket| !own.contains_key(bracket));
    brackets.any(|bracket| lines.iter().take(2).any(|line| line.text.contains(bracket)))
}

/// Whether an outer pair of brackets shows where the map ends.
pub(super) fn enclose(lines: &[Line], own: &Meanings) -> bool {
    let stays_open = |text: &str| text.matches(OPENING).count() > text.matches(CLOSING).count();
    are_in(lines, own) && (lines[0].text.contains('=') || stays_open(lines[0].text))
}

/// A row ends at its closing bracket. Within a single pair of brackets, it ends at a semicolon or
/// at the end of its line.
pub(super) fn read<'a>(
    lines: &[Line<'a>],
    read_strings: impl Fn(&[Line<'a>]) -> Result<Rows<'a>, LineError>,
) -> Result<Rows<'a>, LineError> {
    let mut lines = lines.to_vec();
    lines[0].text = without_declaration(lines[0].text);
    let is_nested = lines.iter().flat_map(|line| line.text.matches(OPENING)).nth(1).is_some();
    let ends_row = |mark: char| CLOSING.contains(&mark) || mark == ';' && !is_nested;
    let (mut rows, mut strings, mut words) = (Rows::default(), Vec::new(), Vec::new());
    let mut has_ended = false;
    for &line in &lines {
        for piece in line.text.split_inclusive(ends_row) {
            words.extend(quoted_words(piece).take(MAX_SIDE + 1));
            if words.len().max(strings.len()) > MAX_SIDE {
                return Err(too_large(line.number));
            } else if has_ended && !words.is_empty() {
                return Err(line.error(message!("map-after-brackets")));
            } else if is_nested && !piece.ends_with(ends_row) {
                continue;
            }
            has_ended |= is_nested && words.is_empty();
            let are_strings = words.iter().all(|word| string(word).is_some());
            if are_strings && (!is_nested || words.len() <= 1) {
                strings.extend(words.drain(..).flat_map(string).map(|text| Line { text, ..line }));
            } else {
                rows.add_fields(line.number, words.drain(..))?;
            }
        }
    }
    // Rows of digits without their quotes would be one column of costs, and coordinates two.
    let has_tuples = lines.iter().any(|line| line.text.contains('('));
    let is_narrow = rows.width == 1 || rows.width == 2 && has_tuples;
    match strings.first() {
        _ if !words.is_empty() => Err(lines[lines.len() - 1].error(message!("map-open-bracket"))),
        Some(_) if rows.rows.is_empty() => read_strings(&strings),
        Some(line) => Err(line.error(message!("map-string-among-lists"))),
        None if is_narrow && rows.has(|cell| cell > '1' && is_number(cell)) => {
            Err(lines[0].error(message!("map-too-narrow")))
        }
        None => rows.check_lengths().map(|()| rows),
    }
}

/// What follows `maze =`, `np.array(` or `int[][] maze = new int[][]`.
fn without_declaration(line: &str) -> &str {
    let is_code = |text: &str| text.trim_start().starts_with(char::is_alphabetic);
    let assigned = line.split_once('=').filter(|(name, _)| is_code(name));
    let value = assigned.map_or(line, |(_, value)| value).trim_start();
    if value.starts_with("new ") {
        return value.find('{').map_or("", |brace| &value[brace..]);
    }
    value.split_once("array(").filter(|_| is_code(value)).map_or(value, |(_, list)| list)
}

/// What stands between brackets, separators and spaces. Quotes hold a word together.
fn quoted_words(mut rest: &str) -> impl Iterator<Item = &str> {
    let is_gap = |mark: char| {
        mark.is_whitespace()
            || matches!(mark, ',' | ';')
            || OPENING.contains(&mark)
            || CLOSING.contains(&mark)
    };
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        let first = rest.chars().next()?;
        let quoted_length = matches!(first, '\'' | '"').then(|| rest[1..].find(first)).flatten();
        let end = quoted_length.map(|length| length + 2).or_else(|| rest.find(is_gap));
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after;
        Some(word)
    })
}

/// The inside of a quoted word of several characters, which is a whole row.
fn string(word: &str) -> Option<&str> {
    let inside = |quote| word.strip_prefix(quote)?.strip_suffix(quote);
    ['"', '\''].into_iter().find_map(inside).filter(|text| text.chars().nth(1).is_some())
}
