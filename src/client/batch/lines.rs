//! The boards, or other problems, in a batch file.

use std::path::Path;

use crate::client::exit::Failure;
use crate::client::input;
use crate::text::lines::spreadsheet_error;
use crate::text::message;

pub(crate) struct Line<'a> {
    /// From 1, as an editor counts.
    pub number: usize,
    pub board: &'a str,
}

/// The lines that are neither empty nor comments. `text` must have `\n` for line endings, and
/// `path` and `noun` are for the error if there are none.
pub(crate) fn boards<'a>(text: &'a str, path: &Path, noun: &str) -> Result<Vec<Line<'a>>, Failure> {
    let lines = text.lines().zip(1..);
    // A spreadsheet writes an empty row as ",,,".
    let is_board = |line: &str| line.contains(char::is_alphanumeric) && !is_comment(line);
    let lines = lines.filter(|(line, _)| is_board(line));
    let boards = Vec::from_iter(lines.map(|(board, number)| Line { number, board }));
    if boards.is_empty() {
        return Err(Failure::bad_input(message!("batch-empty", path = input::name(path), noun)));
    }
    Ok(boards)
}

fn is_comment(line: &str) -> bool {
    // A spreadsheet quotes a comment that has a comma.
    let line = line.trim_start().trim_start_matches('"');
    // A board may begin with `#` for its blank, but even the smallest then has three digits.
    let digits = line
        .chars()
        .take_while(|character| !character.is_alphabetic())
        .filter(|character| character.is_numeric());
    line.starts_with('#') && digits.count() < 3 && spreadsheet_error(line).is_none()
}
