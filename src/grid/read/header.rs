//! The lines of numbers above a map that give its size, and perhaps its start and its goal.
//!
//! Such lines could be rows, so they are skipped only if they hold the size of what is left.

use super::rows::Rows;
use crate::text::LineError;
use crate::text::lines::Line;

/// A height, a width, a start and a goal.
const MAX_LINES: usize = 4;
const MAX_NUMBERS: usize = 6;

/// Reads the map with `read_rows`, below the longest header that fits it.
pub(super) fn read_below<'a>(
    lines: &[Line<'a>],
    read_rows: impl Fn(&[Line<'a>]) -> Result<Rows<'a>, LineError>,
) -> Result<Rows<'a>, LineError> {
    let filled = Vec::from_iter((0..lines.len()).filter(|&at| !lines[at].text.trim().is_empty()));
    let number_lines = Vec::from_iter(filled.iter().map_while(|&at| numbers(lines[at].text)));
    // In an even table of pairs, every line is a row.
    if number_lines.len() == filled.len() && number_lines.iter().all(|line| line.len() == 2) {
        return read_rows(lines);
    }
    for count in (1..=MAX_LINES.min(number_lines.len())).rev() {
        let (header, rest) = (&number_lines[..count], &lines[filled[count - 1] + 1..]);
        let numbers = header.concat();
        let fits = |&(width, height): &(usize, usize)| {
            let has_row = width > 2 && header.iter().any(|line| line.len() == width);
            let are_in_map = numbers.iter().all(|&number| number <= width.max(height));
            width > 1 && height <= rest.len() && are_in_map && !has_row
        };
        let sizes = Vec::from_iter(sizes(header).filter(fits));
        if !sizes.is_empty() && numbers.len() <= MAX_NUMBERS {
            let rows = read_rows(rest)?;
            if sizes.contains(&(rows.width, rows.rows.len())) {
                let line_of_ends = (numbers.len() > 2).then_some(lines[filled[0]].number);
                return Ok(Rows { line_of_ends, ..rows });
            }
        }
    }
    read_rows(lines)
}

/// The widths and heights that a header may give: on one line, on two, or as the side of a square.
fn sizes(header: &[Vec<usize>]) -> impl Iterator<Item = (usize, usize)> {
    // Cells come in pairs, so a lone side leaves an odd count.
    let has_odd_count = header.concat().len() % 2 == 1;
    let groups = header.chunk_by(|line, next| line.len() == 1 && next.len() == 1);
    groups.flat_map(move |group| match group.concat()[..] {
        [side] if has_odd_count => vec![(side, side)],
        [one, other] => vec![(one, other), (other, one)],
        _ => Vec::new(),
    })
}

/// The numbers of a line such as `5 8`, `5x8` or `(0, 3) (4, 7)`, if it has nothing else.
fn numbers(text: &str) -> Option<Vec<usize>> {
    let words = text.split(|mark: char| mark.is_whitespace() || ",;x×()".contains(mark));
    // "010" is a row of digits.
    let number = |word: &str| word.parse().ok().filter(|number: &usize| number.to_string() == word);
    let numbers = words.filter(|word| !word.is_empty()).take(5).map(number).collect::<Option<_>>();
    numbers.filter(|numbers: &Vec<_>| matches!(numbers.len(), 1 | 2 | 4))
}
