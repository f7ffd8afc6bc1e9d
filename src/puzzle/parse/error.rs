//! Why text is not a board.

use crate::puzzle::board::Shape;
use crate::text::{Message, Phrase, message};

/// A cause, to follow a field's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(pub Message);

impl From<ParseError> for Phrase {
    fn from(error: ParseError) -> Self {
        error.0.into()
    }
}

pub(crate) fn describe(shape: Shape) -> Message {
    message!("board-shape", height = shape.height, width = shape.width)
}
