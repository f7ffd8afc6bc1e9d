//! The lines of numbers above or below a map that give its size, its start and its goal.
//!
//! Such lines could be rows, so they are skipped only if they hold the size of what is left.

use super::rows::Rows;
use crate::text::lines::Line;
use crate::text::{LineError, fold, message};

/// A size, a start and a goal have two numbers each.
const MAX_NUMBERS: usize = 6;
const MAX_LINE_BYTES: usize = 80;
/// Each attempt reads the whole map.
const MAX_ATTEMPTS: usize = 4;
const LABELS: [&str; 9] =
    ["size", "rows", "columns", "cols", "width", "height", "start", "goal", "end"];

struct NumberLine {
    index: usize,
    numbers: Vec<usize>,
}

/// Reads the map with `read_rows`, without its header if it has one.
pub(super) fn read_around<'a>(
    lines: &[Line<'a>],
    read_rows: impl Fn(&[Line<'a>]) -> Result<Rows<'a>, LineError>,
) -> Result<Rows<'a>, LineError> {
    let filled = (0..lines.len()).filter(|&index| !lines[index].text.trim().is_empty());
    let read_line = |index: usize| Some(NumberLine { index, numbers: numbers(lines[index].text)? });
    let above = Vec::from_iter(filled.clone().map_while(read_line).take(MAX_NUMBERS));
    let below = Vec::from_iter(filled.clone().rev().map_while(read_line).take(MAX_NUMBERS));
    let count_of = |index: usize| numbers(lines[index].text).map_or(0, |numbers| numbers.len());
    let width = above.first().map_or(0, |line| line.numbers.len());
    // In an even table of numbers, every line is a row.
    if width > 1 && filled.clone().all(|index| count_of(index) == width) {
        return read_rows(lines);
    }

    let (filled_count, mut errors, mut attempts) = (filled.count(), Vec::new(), 0);
    let splits = (0..=above.len()).flat_map(|top| (0..=below.len()).map(move |end| (top, end)));
    for (top, bottom) in splits.rev().filter(|(top, bottom)| top + bottom < filled_count) {
        let header = Vec::from_iter(above[..top].iter().chain(&below[..bottom]));
        let first = above[..top].last().map_or(0, |line| line.index + 1);
        let end = below[..bottom].last().map_or(lines.len(), |line| line.index);
        let heights = filled_count - header.len()..=end - first;
        let sizes = sizes(&header, top);
        if attempts == MAX_ATTEMPTS || !sizes.iter().any(|(_, height)| heights.contains(height)) {
            continue;
        }
        attempts += 1;
        match read_rows(&lines[first..end]) {
            Ok(mut rows) if rows.width > 1 && sizes.contains(&(rows.width, rows.rows.len())) => {
                let has_ends = header.iter().flat_map(|line| &line.numbers).count() > 2;
                rows.line_of_ends = has_ends.then(|| lines[header[0].index].number);
                return Ok(rows);
            }
            Ok(_) => {}
            Err(error) => errors.push(error),
        }
    }
    // Where the height fits, the header is probably one, and the fault is in the rows.
    read_rows(lines).map_err(|error| match (errors.into_iter().next(), above.first()) {
        (Some(error_in_rows), _) => error_in_rows,
        (None, Some(first)) if lines[first.index].number == error.line && width <= 2 => {
            error.and(message!("map-size-does-not-fit"))
        }
        (None, _) => error,
    })
}

/// The widths and heights that a header may give, if it is a size and at most two cells. Its first
/// `top` lines are above the map.
fn sizes(header: &[&NumberLine], top: usize) -> Vec<(usize, usize)> {
    let count = header.iter().flat_map(|line| &line.numbers).count();
    let mut sizes = Vec::new();
    if count > MAX_NUMBERS || (top == 0 && count <= 2) {
        return sizes;
    }
    for (place, line) in header.iter().enumerate() {
        let next = header.get(place + 1).map_or(&[][..], |next| &next.numbers);
        match (&line.numbers[..], next) {
            (&[side], _) if count % 2 == 1 => sizes.push((side, side)),
            (&[one, other], _) | (&[one], &[other]) if count % 2 == 0 => {
                sizes.extend([(one, other), (other, one)]);
            }
            _ => {}
        }
    }
    sizes
}

/// The numbers of a line such as `5 8`, `5x8` or `start: (0, 3)`, if it has nothing else.
pub(super) fn numbers(text: &str) -> Option<Vec<usize>> {
    let words = text.split(|mark: char| mark.is_whitespace() || ",;:=x×|()[]".contains(mark));
    let words = words.filter(|word| !word.is_empty() && !LABELS.contains(&&*fold(word)));
    // "010" is a row of digits.
    let number = |word: &str| word.parse().ok().filter(|number: &usize| number.to_string() == word);
    let numbers = (text.len() <= MAX_LINE_BYTES).then(|| words.map(number).collect());
    numbers.flatten().filter(|numbers: &Vec<_>| (1..=4).contains(&numbers.len()))
}
