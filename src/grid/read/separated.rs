//! A map whose cells stand between separators, as a spreadsheet saves it or a program prints it.

use super::lines::Line;
use super::rows::{Rows, too_large};
use super::{at, drawn};
use crate::grid::cell::MAX_SIDE;
use crate::text::{LineError, message};

/// An empty cell is open.
pub(crate) fn delimited<'a>(lines: &[Line<'a>], separator: char) -> Result<Rows<'a>, LineError> {
    let lines = lines.iter().filter(|it| !it.1.trim().is_empty() || it.1.contains(separator));
    let lines = lines.map(|&(line, text)| (line, text.trim_end_matches(' ')));
    let has_final_separators = lines.clone().all(|(_, text)| {
        text.strip_suffix(separator)
            .is_some_and(|it| it.split(separator).all(|it| !it.trim().is_empty()))
    });
    let mut rows = Rows::default();
    for (line, text) in lines {
        let text = text.strip_suffix(separator).filter(|_| has_final_separators).unwrap_or(text);
        let cells = text.split(separator).map(str::trim);
        rows.add_words(line, cells.map(|it| unquoted(it).unwrap_or(it)))?;
    }
    // An editor may strip tabs from the end of a line.
    if separator == '\t' { Ok(rows) } else { rows.check_lengths().map(|()| rows) }
}

/// A row ends at its closing bracket, or in a single pair of brackets at a semicolon or the end of a line.
pub(crate) fn bracketed<'a>(
    lines: &[Line<'a>],
    is_cell: &dyn Fn(char) -> bool,
) -> Result<Rows<'a>, LineError> {
    let is_nested = lines.iter().flat_map(|it| it.1.matches(['[', '(', '{'])).nth(1).is_some();
    let ends_row = |it: char| "])}".contains(it) || it == ';' && !is_nested;
    let (mut rows, mut strings, mut words) = (Rows::default(), Vec::new(), Vec::new());
    for &(line, text) in lines {
        for piece in text.split_inclusive(ends_row) {
            words.extend(quoted_words(piece).take(MAX_SIDE + 1));
            if words.len().max(strings.len()) > MAX_SIDE {
                return Err(too_large(line));
            } else if is_nested && !piece.ends_with(ends_row) {
                continue;
            }
            // A list of strings has a row in each.
            let is_row = |word: &&str| unquoted(word).is_some_and(|it| it.chars().nth(1).is_some());
            if words.iter().all(is_row) && (!is_nested || words.len() <= 1) {
                strings.extend(words.drain(..).flat_map(unquoted).map(|it| (line, it)));
            } else {
                rows.add_words(line, words.drain(..).map(|it| unquoted(it).unwrap_or(it)))?;
            }
        }
    }
    match (lines.last().filter(|_| !words.is_empty()), strings.first(), rows.rows.is_empty()) {
        (Some(&(line, _)), ..) => Err(at(line, message!("map-open-bracket"))),
        (_, Some(&(line, _)), false) => Err(at(line, message!("map-string-among-lists"))),
        (_, Some(_), true) => drawn::read(&strings, is_cell),
        // Rows of digits without their quotes would be one column of costs.
        (_, None, _) if rows.width == 1 && rows.has_numbers() => {
            Err(at(rows.rows[0].line, message!("map-one-column")))
        }
        (_, None, _) => rows.check_lengths().map(|()| rows),
    }
}

/// What stands between brackets, separators and spaces. Quotes hold a word together.
fn quoted_words(mut rest: &str) -> impl Iterator<Item = &str> {
    let is_gap = |it: char| it.is_whitespace() || ",;[](){}".contains(it);
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        let first = rest.chars().next()?;
        let quoted = "'\"".contains(first).then(|| rest[1..].find(first)).flatten();
        let end = quoted.map(|it| it + 2).or_else(|| rest.find(is_gap)).unwrap_or(rest.len());
        let word;
        (word, rest) = rest.split_at(end);
        Some(word)
    })
}

fn unquoted(word: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| word.strip_prefix(quote)?.strip_suffix(quote))
}
