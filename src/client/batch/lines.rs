//! The boards, or other problems, in a batch file.

use std::path::Path;

use crate::client::exit::Failure;
use crate::client::input;
use crate::text::message;
use crate::text::table::SPREADSHEET_ERRORS;

pub struct Line<'a> {
    /// From 1, as an editor counts.
    pub number: usize,
    pub board: &'a str,
}

/// `text` is that of the file at `path`, with `\n` for line endings.
pub fn boards<'a>(text: &'a str, path: &Path, noun: &str) -> Result<Vec<Line<'a>>, Failure> {
    let lines = text.lines().zip(1..);
    // A spreadsheet writes an empty row as ",,,".
    let is_board = |line: &str| line.contains(char::is_alphanumeric) && !is_comment(line);
    let lines = lines.filter(|(line, _)| is_board(line));
    Some(Vec::from_iter(lines.map(|(board, number)| Line { number, board })))
        .filter(|boards| !boards.is_empty())
        .ok_or_else(|| Failure::bad_input(message!("batch-empty", path = input::name(path), noun)))
}

fn is_comment(line: &str) -> bool {
    // A spreadsheet quotes a comment that has a comma.
    let line = line.trim_start().trim_start_matches('"');
    // `#` is also a blank, and the smallest board has three tiles.
    let digits = line.chars().take_while(|it| !it.is_alphabetic()).filter(|it| it.is_numeric());
    line.starts_with('#')
        && digits.count() < 3
        && !SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error))
}
