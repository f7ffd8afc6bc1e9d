//! What is known of the shape beforehand: from the caller, or from a first line such as "3".

use super::tokens::{self, Cell, Token};
use super::{ParseError, cells};
use crate::puzzle::board::{SIDES, Shape};
use crate::text::{Message, message};

/// Removes a first line that gives the size: "3", "2 3" or "2x3". Its numbers occur again as
/// tiles, which those of a row never do.
pub(super) fn take_line(tokens: &mut Vec<Token<'_>>) -> Option<Shape> {
    let start = tokens.iter().position(Token::is_cell)?;
    let end = start + tokens[start..].iter().position(|&token| token == Token::LineEnd)?;
    let (line, rest) = tokens.split_at(end);
    let side = |cell: Cell| {
        let side = cell.text.parse().ok().filter(|side| SIDES.contains(side))?;
        let is_packed = cells::are_packed(rest);
        let is_side =
            |tile: Cell| tile.value() == cell.value() || is_packed && tile.text.contains(cell.text);
        tokens::cells(rest).any(is_side).then_some(side)
    };
    let (rows, columns) = match Vec::from_iter(tokens::cells(line).take(4))[..] {
        [both] => (both, both),
        [rows, columns] | [rows, Cell { text: "x" | "X" | "×" | "*", .. }, columns] => {
            (rows, columns)
        }
        _ => return None,
    };
    let size = Shape { height: side(rows)?, width: side(columns)? };
    tokens.drain(..=end);
    Some(size)
}

/// Refuses rows that disagree with the size line. Some files give the columns first.
pub(super) fn check_line(size: Option<Shape>, found: Shape) -> Result<(), ParseError> {
    let transposed = Shape { width: found.height, height: found.width };
    let Some(size) = size.filter(|&size| size != found && size != transposed) else {
        return Ok(());
    };
    Err(ParseError(message!("board-other-size", size = describe(size), found = describe(found))))
}

#[derive(Clone, Copy)]
pub(super) enum Expected {
    Anything,
    Width(usize),
    Shape(Shape),
}

impl Expected {
    pub(super) fn or(self, size: Option<Shape>) -> Self {
        match (self, size) {
            (Self::Anything, Some(size)) => Self::Shape(size),
            _ => self,
        }
    }

    /// The width of a board of `count` cells that is written without rows.
    pub(super) fn width(self, count: usize) -> Result<usize, ParseError> {
        Err(ParseError(match self {
            Self::Anything if count.isqrt().pow(2) == count => return Ok(count.isqrt()),
            Self::Width(width) if count.is_multiple_of(width) => return Ok(width),
            Self::Shape(shape) if shape.cells() == count => return Ok(shape.width),
            Self::Anything => message!("board-needs-width", count),
            Self::Width(width) => message!("board-partial-row", count, width),
            Self::Shape(shape) => {
                message!("board-other-count", count, cells = shape.cells(), shape = describe(shape))
            }
        }))
    }

    pub(super) fn check(self, found: Shape) -> Result<(), ParseError> {
        let (min, max) = (SIDES.start(), SIDES.end());
        Err(ParseError(match self {
            Self::Width(width) if width != found.width => {
                message!("board-other-width", found = found.width, width)
            }
            Self::Shape(shape) if shape != found => {
                message!("board-other-shape", found = describe(found), expected = describe(shape))
            }
            _ if SIDES.contains(&found.width) && SIDES.contains(&found.height) => return Ok(()),
            _ => message!("board-side", count = found.height, width = found.width, min, max),
        }))
    }
}

fn describe(shape: Shape) -> Message {
    message!("board-shape", height = shape.height, width = shape.width)
}
