//! Cuts the cells into rows, by the punctuation in the gaps between them.

use std::collections::HashSet;

use super::ParseError;
use super::size::Expected;
use super::tokens::Token::{self, Close, LineEnd, Mark, Open, Quote, Space};
use crate::puzzle::board::Shape;
use crate::text::message;

/// How many kinds of mark are tried as the end of a row, which bounds the work.
const MAX_MARKS: usize = 16;

/// The tokens between two cells, before the first, or after the last.
type Gap<'a> = &'a [Token<'a>];
/// A token that ends a row, and how often a gap must have it.
type RowEnd<'a> = (Token<'a>, usize);

/// Finds the board's shape. Also adds the blank to `values`, where it is an empty cell.
pub(super) fn shape(
    tokens: &[Token<'_>],
    values: &mut Vec<u32>,
    is_packed: bool,
    expected: Expected,
) -> Result<Shape, ParseError> {
    let gaps: Vec<Gap> = tokens.split(Token::is_cell).collect();
    let between = &gaps[1..values.len()];
    let lacks_blank = !values.contains(&0);
    let is_one_short = lacks_blank && expected.width(values.len() + 1).is_ok();

    // The space in "2831647 5" is the blank.
    let end = row_end(between).filter(|&(token, _)| !(token == Space && is_packed && is_one_short));
    let rows: Vec<_> = between.split(|gap| end.is_some_and(|end| has(gap, end))).collect();
    let mut lengths: Vec<_> = rows.iter().map(|row| row.len() + 1).collect();
    let may_have_empty_cell = end.map_or(is_one_short, |(token, _)| lacks_blank && token != Space);
    if may_have_empty_cell && let Some((row, column)) = empty_cell(&gaps, &lengths, is_packed) {
        values.insert(lengths[..row].iter().sum::<usize>() + column, 0);
        lengths[row] += 1;
    }

    let is_wrapped = end == Some((LineEnd, 1)) && tokens.contains(&Open) && are_wrapped(&lengths);
    let width = match uneven_rows(&lengths) {
        None if end.is_some() => lengths[0],
        Some((odd, usual)) if !is_wrapped => {
            let (count, other_cells) = (lengths[odd], lengths[usual]);
            let mut cause = message!(
                "board-uneven-rows",
                row = odd + 1,
                count,
                other_row = usual + 1,
                other_cells
            );
            if lacks_blank && count < other_cells {
                cause = message!("board-write-blank", cause);
            }
            let cells_above = rows[..odd].iter().map(|row| row.len() + 1).sum();
            let first_cell = super::tokens::cells(tokens).nth(cells_above);
            return Err(ParseError::at(first_cell.and_then(|cell| cell.line), cause));
        }
        _ => expected.width(values.len())?,
    };
    for mark in ['/', ';'] {
        let has_mark = |gap: &Gap| gap.contains(&Mark(mark));
        if rows.iter().any(|row| row.iter().any(has_mark) && !row.iter().all(has_mark)) {
            return Err(ParseError(message!("board-mixed-row-ends", mark)));
        }
    }
    Ok(Shape { width, height: values.len() / width })
}

/// The first kind of row end that some gaps have, but no more than half: most gaps are inside rows.
fn row_end<'a>(gaps: &[Gap<'a>]) -> Option<RowEnd<'a>> {
    let usual =
        [(Close, 2), (Close, 1), (LineEnd, 1), (Mark('/'), 1), (Mark(';'), 1), (LineEnd, 2)];
    let mut seen = HashSet::new();
    let tokens = gaps.iter().copied().flatten();
    let marks = tokens.filter(|&&token| matches!(token, Mark(_)) && seen.insert(token));
    let marks = marks.take(MAX_MARKS).map(|&mark| (mark, 1));
    usual.into_iter().chain(marks).chain([(Space, 1), (Quote, 2)]).find(|&end| {
        (1..=gaps.len() / 2).contains(&gaps.iter().filter(|gap| has(gap, end)).count())
    })
}

fn has(gap: Gap, (token, times): RowEnd) -> bool {
    let applies = match token {
        Close => gap.contains(&Open),
        // Spaces also pad other separators. The dot is NumPy's, in "[1. nan 2. 3.]".
        Space => gap.iter().all(|other| matches!(other, Space | Quote | Mark('.'))),
        _ => true,
    };
    applies && gap.iter().filter(|&&other| other == token).count() >= times
}

/// Programs break a long list at the margin, into lines that are longer than a square's rows.
fn are_wrapped(lengths: &[usize]) -> bool {
    let shortest = (lengths.iter().sum::<usize>().isqrt() + 2).max(10);
    lengths[..lengths.len() - 1].iter().all(|&length| length >= shortest)
}

/// The first row that differs from the median length, and the first row that has that length.
fn uneven_rows(lengths: &[usize]) -> Option<(usize, usize)> {
    let mut sorted = lengths.to_vec();
    let (_, &mut usual, _) = sorted.select_nth_unstable(lengths.len() / 2);
    let odd = lengths.iter().position(|&length| length != usual)?;
    Some((odd, lengths.iter().position(|&length| length == usual)?))
}

/// The row and the column of a blank that is written as nothing, as in "7,,5" or "|   | 1 | 3 |".
///
/// That is the one place where the shortest row has more delimiters than the other rows have. The
/// comparison discounts borders, empty columns and trailing commas.
fn empty_cell(gaps: &[Gap], lengths: &[usize], is_packed: bool) -> Option<(usize, usize)> {
    let (mut rows, mut start) = (Vec::new(), 0);
    for length in lengths {
        rows.push(&gaps[start..=start + length]);
        start += length;
    }
    let mut inside = rows.iter().flat_map(|row| inner(row).iter().copied().flatten());
    let mark = inside.find(|token| matches!(token, Mark(_)) && !is_packed).copied();
    let mut counts = Vec::from_iter(rows.iter().map(|row| delimiters(row, mark.unwrap_or(Space))));
    if mark.is_some() && counts.iter().any(|row| inner(row).contains(&0)) {
        return None;
    }

    let row = (0..lengths.len()).min_by_key(|&row| lengths[row])?;
    let short = counts.remove(row);
    // Padding aligns columns with one space more, while a missing cell leaves two.
    let padding = usize::from(mark.is_none() && !is_packed);
    if counts.is_empty() {
        // A single line is compared with its own narrowest gap, and spaces around it mean nothing.
        let narrowest = *inner(&short).iter().min()?;
        counts.push(vec![padding * short[0], narrowest, padding * short[lengths[row]]]);
    }
    let usual = |column| match column {
        0 => counts.iter().filter_map(|other| other.first()).max(),
        _ if column == lengths[row] => counts.iter().filter_map(|other| other.last()).max(),
        _ => counts.iter().flat_map(|other| inner(other)).max(),
    };
    let is_wider =
        |&column: &usize| usual(column).is_some_and(|usual| short[column] > usual + padding);
    let mut columns = (0..short.len()).filter(is_wider);
    let column = columns.next()?;
    columns.next().is_none().then_some((row, column))
}

/// All but the first and the last.
fn inner<T>(items: &[T]) -> &[T] {
    &items[1..items.len() - 1]
}

/// Counts the delimiters before, between and after a row's cells.
fn delimiters(gaps: &[Gap], delimiter: Token) -> Vec<usize> {
    let ends_row = |&token: &Token| {
        token != delimiter && token != Space && (token != Quote || delimiter == Space)
    };
    let count = |(column, gap): (usize, &Gap)| {
        let own =
            if column == 0 { gap.rsplit(ends_row).next() } else { gap.split(ends_row).next() };
        own.into_iter().flatten().filter(|&&token| token == delimiter).count()
    };
    gaps.iter().enumerate().map(count).collect()
}
