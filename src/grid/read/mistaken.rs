//! Recognises other kinds of file that are given as a map, to say so when one is refused.

use super::header;
use crate::text::fields::{self, Separator};
use crate::text::lines::Lines;
use crate::text::{LineError, message};

const SAMPLE_LINES: usize = 20;

pub(super) fn add_hint(error: LineError, text: &str) -> LineError {
    let lines = Vec::from_iter(Lines::new(text).take(SAMPLE_LINES).map(|line| line.text.trim()));
    let numbers: Option<Vec<_>> = lines.iter().map(|line| header::numbers(line)).collect();
    let hint = match numbers {
        Some(rows) if is_board(rows.concat()) => message!("map-is-board"),
        Some(rows) if is_coordinate_list(&rows, text) => message!("map-is-coordinates"),
        _ if 2 * lines.iter().filter(|line| is_edge(line)).count() > lines.len() => {
            message!("map-is-graph")
        }
        _ => return error,
    };
    error.and(hint)
}

/// Whether these are the tiles of a puzzle: each number from 0, once.
fn is_board(mut numbers: Vec<usize>) -> bool {
    numbers.sort_unstable();
    numbers.len() >= 4 && numbers.iter().copied().eq(0..numbers.len())
}

fn is_coordinate_list(rows: &[Vec<usize>], text: &str) -> bool {
    let has_other_lengths = rows.iter().filter(|row| row.len() != rows[0].len()).count() > 1;
    rows.iter().filter(|row| row.len() > 1 && row.iter().any(|&number| number > 1)).count() > 1
        && (has_other_lengths || rows.len() == SAMPLE_LINES || text.contains('('))
}

/// Whether the line is like `A -> B`, `Arad Sibiu 140` or `A: B, C`.
fn is_edge(line: &str) -> bool {
    let is_name =
        |field: &str| field.trim_start_matches(['"', '\'']).starts_with(char::is_alphabetic);
    let fields = Vec::from_iter(fields::split(line, Separator::of_line(line)).take(4));
    match &fields[..] {
        [from, to] | [from, to, _] if is_name(from) && is_name(to) => true,
        _ => is_name(line) && [" -- ", "->", ": "].iter().any(|link| line.contains(link)),
    }
}
