//! The text that names or spells out a goal.

use super::{ParseError, board_of_shape, check_length};
use crate::puzzle::board::{Board, Shape};
use crate::puzzle::goal::NamedGoal;
use crate::text::{Excerpt, message};

/// A goal's name, or a board of this shape. Empty text is the ordered goal.
pub fn goal(text: &str, shape: Shape) -> Result<Board, ParseError> {
    check_length(text)?;
    if text.trim().is_empty() {
        return Ok(NamedGoal::Ordered.board(shape));
    }
    if let Some(goal) = NamedGoal::from_name(text) {
        return Ok(goal.board(shape));
    }
    // Even the smallest board has three numbers.
    if text.chars().filter(|character| character.is_numeric()).count() < 3 {
        let names = NamedGoal::ALL.map(NamedGoal::name).join(", ");
        return Err(ParseError(message!(
            "board-unknown-goal",
            text = Excerpt::of(text.trim()),
            names
        )));
    }
    board_of_shape(text, shape)
}
