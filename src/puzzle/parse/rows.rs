//! Cuts the cells into rows, by the separators in the gaps between them.

use super::size::Expected;
use super::tokens::Token::{self, Close, LineEnd, Mark, Open, Quote, Space};
use super::{ParseError, empty_cell};
use crate::puzzle::board::Shape;
use crate::text::message;

/// How many kinds of mark are considered, which bounds the work.
const MAX_MARKS: usize = 16;

/// A token, and how often a gap must have it.
type Separator<'a> = (Token<'a>, usize);

/// Also adds the blank to `values`, where it is an empty cell.
pub(crate) fn shape(
    tokens: &[Token<'_>],
    values: &mut Vec<u32>,
    is_packed: bool,
    expected: Expected,
) -> Result<Shape, ParseError> {
    // `gaps[n]` precedes cell n, and the last gap follows the last cell.
    let gaps: Vec<_> = tokens.split(Token::is_cell).collect();
    let between = &gaps[1..values.len()];
    let lacks_blank = !values.contains(&0);
    let is_one_short = lacks_blank && expected.width(values.len() + 1).is_ok();

    // The space in "2831647 5" is the blank.
    let separator =
        row_separator(between).filter(|it| !(it.0 == Space && is_packed && is_one_short));
    let rows: Vec<_> = between.split(|gap| separator.is_some_and(|it| has(gap, it))).collect();
    let mut lengths: Vec<_> = rows.iter().map(|row| row.len() + 1).collect();
    let may_have_empty_cell = match separator {
        None => is_one_short,
        Some((token, _)) => lacks_blank && token != Space,
    };
    if may_have_empty_cell && let Some((row, cell)) = empty_cell::find(&gaps, &lengths, is_packed) {
        values.insert(cell, 0);
        lengths[row] += 1;
    }

    let is_even = lengths.iter().all(|&length| length == lengths[0]);
    let is_wrapped =
        separator == Some((LineEnd, 1)) && tokens.contains(&Open) && are_wrapped(&lengths);
    let width = match separator {
        Some(_) if is_even => lengths[0],
        Some(_) if !is_wrapped => return Err(uneven(&lengths, lacks_blank)),
        _ => expected.width(values.len())?,
    };
    for mark in ['/', ';'] {
        let has_mark = |gap: &&[Token<'_>]| gap.contains(&Mark(mark));
        if rows.iter().any(|row| row.iter().any(has_mark) && !row.iter().all(has_mark)) {
            return Err(ParseError(message!("board-mixed-row-ends", mark)));
        }
    }
    Ok(Shape { width, height: values.len() / width })
}

/// The first separator that some gaps have, but no more than half: most gaps are inside rows.
fn row_separator<'a>(gaps: &[&[Token<'a>]]) -> Option<Separator<'a>> {
    let mut marks = Vec::new();
    for &token in gaps.iter().copied().flatten() {
        if matches!(token, Mark(_)) && marks.len() < MAX_MARKS && !marks.contains(&(token, 1)) {
            marks.push((token, 1));
        }
    }
    let usual =
        [(Close, 2), (Close, 1), (LineEnd, 1), (Mark('/'), 1), (Mark(';'), 1), (LineEnd, 2)];
    usual.into_iter().chain(marks).chain([(Space, 1), (Quote, 2)]).find(|&separator| {
        (1..=gaps.len() / 2).contains(&gaps.iter().filter(|gap| has(gap, separator)).count())
    })
}

fn has(gap: &[Token<'_>], (token, times): Separator<'_>) -> bool {
    let applies = match token {
        Close => gap.contains(&Open),
        // Spaces also pad other separators. The dot is NumPy's, in "[1. nan 2. 3.]".
        Space => gap.iter().all(|it| matches!(it, Space | Quote | Mark('.'))),
        _ => true,
    };
    applies && gap.iter().filter(|&&it| it == token).count() >= times
}

/// Programs break a long list at the margin, into lines that are longer than a square's rows.
fn are_wrapped(lengths: &[usize]) -> bool {
    let shortest = (lengths.iter().sum::<usize>().isqrt() + 2).max(10);
    lengths[..lengths.len() - 1].iter().all(|&length| length >= shortest)
}

/// Blames the first row that differs from the commonest length.
fn uneven(lengths: &[usize], lacks_blank: bool) -> ParseError {
    let rows_like = |&row: &usize| lengths.iter().filter(|&&length| length == lengths[row]).count();
    let usual = (0..lengths.len()).rev().max_by_key(rows_like).unwrap_or(0);
    let odd = lengths.iter().position(|&length| length != lengths[usual]).unwrap_or(0);
    let (count, other_cells) = (lengths[odd], lengths[usual]);
    let cause =
        message!("board-uneven-rows", row = odd + 1, count, other_row = usual + 1, other_cells);
    ParseError(match lacks_blank && count < other_cells {
        true => message!("board-write-blank", cause),
        false => cause,
    })
}
