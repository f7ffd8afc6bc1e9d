//! The boards in a batch file.

use crate::client::input::is_comment;

pub struct Line<'a> {
    /// From 1, as an editor counts.
    pub number: usize,
    pub board: &'a str,
}

pub fn boards(text: &str) -> Vec<Line<'_>> {
    let lines = text.lines().zip(1..);
    // A spreadsheet writes an empty row as ",,,".
    let is_board = |line: &str| line.contains(char::is_alphanumeric) && !is_comment(line);
    lines.filter(|(line, _)| is_board(line)).map(|(board, number)| Line { number, board }).collect()
}
