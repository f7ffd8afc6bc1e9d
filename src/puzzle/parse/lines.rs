//! Sets the board's own lines apart from titles, a label and borders.

use super::tokens::{self, Token, is_blank_word};
use super::{MIN_TILES, ParseError};
use crate::text::lines::{Lines, spreadsheet_error};
use crate::text::{Excerpt, message};

/// The tokens of the board's own lines.
pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>, ParseError> {
    // Common Lisp prints a matrix as #2A((1 2) (3 0)).
    let text = text.strip_prefix("#2A").unwrap_or(text);
    let may_have_title = has_digit(text);
    let (mut tokens, mut has_begun) = (Vec::new(), false);
    let has_several_lines = text.trim_end().contains('\n');
    for line in Lines::of_cells(text, are_cells).filter(|line| !is_border(line.text)) {
        let number = has_several_lines.then_some(line.number);
        let refusal = |cause| ParseError::at(number, cause);
        let mut hashes = line.text.match_indices('#');
        if let Some(error) = hashes.find_map(|(at, _)| spreadsheet_error(&line.text[at..])) {
            return Err(refusal(tokens::not_a_cell(error)));
        }
        let row = match after_label(line.text) {
            Some(_) if has_begun => return Err(refusal(message!("board-several"))),
            rest => rest.unwrap_or(line.text),
        };
        let found = tokens::split(row, number);
        let cell_count = found.as_ref().map(|found| tokens::cells(found).count());
        // A row has a digit, since only one of its cells is the blank.
        if may_have_title && !has_begun && !has_digit(row) && !matches!(cell_count, Ok(0 | 1)) {
            continue;
        }
        has_begun |= cell_count != Ok(0);
        tokens.extend(found.map_err(refusal)?);
        tokens.push(Token::LineEnd);
    }
    Ok(tokens)
}

/// Refuses a comment that may be a row with `#` for its blank, such as `# 7 8 oops`.
pub(super) fn check_no_row_is_hidden(text: &str) -> Result<(), ParseError> {
    let mut without_comments = Lines::of_cells(text, are_cells);
    let mut lines = Lines::of_cells(text, may_be_cells);
    match lines.find(|line| without_comments.next().is_none_or(|other| other.text != line.text)) {
        Some(line) => {
            let cause = message!("board-row-or-comment", text = Excerpt::of(line.text.trim()));
            Err(ParseError(line.error(cause).into()))
        }
        None => Ok(()),
    }
}

/// True for a row after `//` that has a blank but no word, as in `1 2 // x 3`.
fn are_cells(comment: &str) -> bool {
    comment.starts_with('/') && has_digit(comment) && has_no_word(comment)
}

/// True for a comment in which a number comes before any word.
fn may_be_cells(comment: &str) -> bool {
    comment.split_once(char::is_numeric).is_some_and(|(start, _)| has_no_word(start))
}

fn has_no_word(text: &str) -> bool {
    text.split(|mark: char| !mark.is_alphabetic()).all(|run| run.len() < 2 || is_blank_word(run))
}

fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// What follows a label such as "Start:" or "int board[3][3] =".
fn after_label(line: &str) -> Option<&str> {
    let at_colon = || line.split_once(':').filter(|(_, rest)| !rest.contains(':'));
    let (label, rest) = line.split_once('=').or_else(at_colon)?;
    let first = label.chars().find(|character| character.is_alphanumeric())?;
    let numbers = label.split(|mark: char| !mark.is_numeric()).filter(|run| !run.is_empty());
    let is_label =
        first.is_alphabetic() && numbers.count() < MIN_TILES && !label.ends_with("dtype");
    is_label.then(|| rest.trim_start_matches(' '))
}

/// A line such as "+---+---+". A shorter one may be the blank, in a list of one cell a line.
fn is_border(line: &str) -> bool {
    let is_stroke = |mark| "-=+|:_*#.~ \t".contains(mark) || ('─'..='▟').contains(&mark);
    let line = line.trim();
    line == "#" || line.chars().all(is_stroke) && line.chars().count() > 2
}
