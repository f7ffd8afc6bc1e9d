//! Why text is not a board.

use crate::puzzle::board::Shape;
use crate::text::{Message, message};

/// A cause, to follow a field's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.english())]
pub struct ParseError(pub Message);

pub fn describe(shape: Shape) -> Message {
    message!("board-shape", height = shape.height, width = shape.width)
}
