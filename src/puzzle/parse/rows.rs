//! Finds a board's shape. The separator that cuts the cells into equal rows is the rows' own.

use super::ParseError;
use super::cells::{Cells, Gap, LINE_END, QUOTE, SEMICOLON, SLASH};
use crate::puzzle::board::{SIDES, Shape};

/// What the caller knows of the shape.
#[derive(Clone, Copy)]
pub enum Expected {
    Anything,
    Width(usize),
    Shape(Shape),
}

impl Expected {
    pub fn check(self, found: Shape) -> Result<Shape, ParseError> {
        match self {
            Self::Width(width) if width != found.width => {
                Err(ParseError::OtherWidth { found: found.width, width })
            }
            Self::Shape(expected) if expected != found => {
                Err(ParseError::OtherShape { found, expected })
            }
            _ if SIDES.contains(&found.width) && SIDES.contains(&found.height) => Ok(found),
            _ => Err(ParseError::Side(found)),
        }
    }

    /// The width of a board that is written without rows.
    fn width(self, cells: usize) -> Result<usize, ParseError> {
        match self {
            Self::Anything if cells.isqrt().pow(2) == cells => Ok(cells.isqrt()),
            Self::Anything => Err(ParseError::NeedsWidth(cells)),
            Self::Width(width) if cells.is_multiple_of(width) => Ok(width),
            Self::Width(width) => Err(ParseError::PartialRow { cells, width }),
            Self::Shape(shape) if shape.cells() == cells => Ok(shape.width),
            Self::Shape(expected) => Err(ParseError::OtherCount { cells, expected }),
        }
    }
}

pub fn shape(cells: &Cells, expected: Expected) -> Result<Shape, ParseError> {
    let count = cells.values.len();
    let width = match written_width(cells)? {
        Some(width) => width,
        None => expected.width(count)?,
    };
    expected.check(Shape { width, height: count / width })
}

fn written_width(cells: &Cells) -> Result<Option<usize>, ParseError> {
    let gaps = &cells.gaps[..];
    let present = gaps.iter().fold(0, |all, gap| all | gap);
    // Most gaps are inside rows, so a separator that most gaps have does not end one.
    let ends_rows = |&kind: &Gap| {
        present & kind != 0 && 2 * gaps.iter().filter(|&gap| gap & kind != 0).count() <= gaps.len()
    };
    let kinds = (0..Gap::BITS).map(|bit| 1 << bit).filter(ends_rows);
    let mixed = Some(LINE_END | SLASH | SEMICOLON).filter(ends_rows);

    let even_width = |kind| {
        let width = lengths(gaps, kind).next()?;
        lengths(gaps, kind).all(|length| length == width).then_some(width)
    };
    match (kinds.clone().find_map(even_width), mixed.and_then(even_width)) {
        (Some(wide), Some(narrow)) if narrow < wide => {
            return Err(ParseError::TwoWidths { narrow, wide });
        }
        (Some(width), _) | (None, Some(width)) => return Ok(Some(width)),
        (None, None) => {}
    }
    // Quotes may be on the blank alone.
    match kinds.into_iter().find(|&kind| kind != QUOTE) {
        Some(LINE_END) if is_wrapped_list(cells) => Ok(None),
        Some(kind) => Err(uneven(&lengths(gaps, kind).collect::<Vec<_>>())),
        None => Ok(None),
    }
}

fn lengths(gaps: &[Gap], row_end: Gap) -> impl Iterator<Item = usize> {
    gaps.split(move |gap| gap & row_end != 0).map(|inside| inside.len() + 1)
}

/// Programs break a long list at the margin. Lines that hold more than a square's row are that.
fn is_wrapped_list(cells: &Cells) -> bool {
    let shortest = (cells.values.len().isqrt() + 2).max(10);
    let lines: Vec<_> = lengths(&cells.gaps, LINE_END).collect();
    cells.is_bracketed && lines[..lines.len() - 1].iter().all(|&length| length >= shortest)
}

/// Blames the first row that differs from the commonest length.
fn uneven(lengths: &[usize]) -> ParseError {
    let rows_like = |&row: &usize| lengths.iter().filter(|&&length| length == lengths[row]).count();
    let usual = (0..lengths.len()).rev().max_by_key(rows_like).unwrap_or(0);
    let odd = lengths.iter().position(|&length| length != lengths[usual]).unwrap_or(0);
    ParseError::UnevenRows {
        row: odd + 1,
        cells: lengths[odd],
        other_row: usual + 1,
        other_cells: lengths[usual],
    }
}
