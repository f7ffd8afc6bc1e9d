//! What is known of the shape beforehand: from the caller, or from a first line such as "3".

use super::error::describe;
use super::tokens::{self, Token};
use super::{ParseError, numbers};
use crate::puzzle::board::{SIDES, Shape};
use crate::text::message;

/// Removes a first line that gives the size: "3", "2 3" or "2x3". Its numbers occur again as
/// tiles, which those of a row never do.
pub(crate) fn take_line(tokens: &mut Vec<Token<'_>>) -> Option<Shape> {
    let start = tokens.iter().position(Token::is_cell)?;
    let end = start + tokens[start..].iter().position(|&it| it == Token::LineEnd)?;
    let (line, rest) = tokens.split_at(end);
    let side = |cell| {
        let Token::Number(digits) = cell else { return None };
        let side = digits.parse().ok().filter(|side| SIDES.contains(side))?;
        let is_packed = numbers::are_packed(rest);
        let is_side = |tile| match tile {
            Token::Number(run) if is_packed => run.contains(digits),
            _ => numbers::value(tile) == Ok(side as u32),
        };
        tokens::cells(rest).any(is_side).then_some(side)
    };
    let (rows, columns) = match tokens::cells(line).take(4).collect::<Vec<_>>()[..] {
        [both] => (both, both),
        [rows, columns] | [rows, Token::Blank("x" | "X" | "×" | "*"), columns] => (rows, columns),
        _ => return None,
    };
    let size = Shape { height: side(rows)?, width: side(columns)? };
    tokens.drain(..=end);
    Some(size)
}

#[derive(Clone, Copy)]
pub(crate) enum Expected {
    Anything,
    Width(usize),
    Shape(Shape),
}

impl Expected {
    pub(crate) fn or(self, size: Option<Shape>) -> Self {
        match (self, size) {
            (Self::Anything, Some(size)) => Self::Shape(size),
            _ => self,
        }
    }

    /// The width of a board that is written without rows.
    pub(crate) fn width(self, cells: usize) -> Result<usize, ParseError> {
        match self {
            Self::Anything if cells.isqrt().pow(2) == cells => Ok(cells.isqrt()),
            Self::Anything => Err(ParseError(message!("board-needs-width", count = cells))),
            Self::Width(width) if cells.is_multiple_of(width) => Ok(width),
            Self::Width(width) => {
                Err(ParseError(message!("board-partial-row", count = cells, width)))
            }
            Self::Shape(shape) if shape.cells() == cells => Ok(shape.width),
            Self::Shape(expected) => {
                let (cells, count, shape) = (expected.cells(), cells, describe(expected));
                Err(ParseError(message!("board-other-count", count, cells, shape)))
            }
        }
    }

    pub(crate) fn check(self, found: Shape, size: Option<Shape>) -> Result<(), ParseError> {
        // Some files give the columns first, which the rows below make plain.
        let transposed = Shape { width: found.height, height: found.width };
        if let Some(size) = size.filter(|&size| size != found && size != transposed) {
            return Err(ParseError(message!(
                "board-other-size",
                size = describe(size),
                found = describe(found)
            )));
        }
        match self {
            Self::Width(width) if width != found.width => {
                Err(ParseError(message!("board-other-width", found = found.width, width)))
            }
            Self::Shape(expected) if expected != found => {
                let (found, expected) = (describe(found), describe(expected));
                Err(ParseError(message!("board-other-shape", found, expected)))
            }
            _ if SIDES.contains(&found.width) && SIDES.contains(&found.height) => Ok(()),
            _ => {
                let (Shape { width, height: count }, min, max) =
                    (found, SIDES.start(), SIDES.end());
                Err(ParseError(message!("board-side", count, width, min, max)))
            }
        }
    }
}
