//! Reads a board, by the rules under "Writing a board" in docs/boards.md.
//!
//! The board's [`lines`] are split into [`tokens`]. The tokens that are [`cells`] give the tiles,
//! and the punctuation between them gives the [`rows`], which must agree with any known [`size`].

mod cells;
mod lines;
mod rows;
mod size;
mod tokens;

use super::board::{Board, SIDES, Shape};
use super::goal::NamedGoal;
use crate::text::{Excerpt, LineError, Message, Phrase, message};
use size::Expected;

/// The longest text that is read. A 32x32 board in a ruled table takes about half of it.
pub const MAX_BYTES: usize = 64 * 1024;
const MAX_CELLS: usize = SIDES.end().pow(2);
/// The smallest board has this many tiles.
const MIN_TILES: usize = 3;

/// Why a text is not a board: a cause, to follow a field's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(pub Message);

impl ParseError {
    /// A text of one line has no line number.
    fn at(line: Option<usize>, cause: Message) -> Self {
        match line {
            Some(line) => Self(LineError { line, cause }.into()),
            None => Self(cause),
        }
    }
}

impl From<ParseError> for Phrase {
    fn from(error: ParseError) -> Self {
        error.0.into()
    }
}

/// Reads a board. Text without rows is cut into rows of `width`, or else must be square.
pub fn board(text: &str, width: Option<usize>) -> Result<Board, ParseError> {
    read(text, width.map_or(Expected::Anything, Expected::Width))
}

/// Reads a board that must have this shape, which text without rows takes.
pub fn board_of_shape(text: &str, shape: Shape) -> Result<Board, ParseError> {
    read(text, Expected::Shape(shape))
}

/// Reads a goal's name, or a board of this shape. Empty text is the ordered goal.
pub fn goal(text: &str, shape: Shape) -> Result<Board, ParseError> {
    check_length(text)?;
    if text.trim().is_empty() {
        Ok(NamedGoal::Ordered.board(shape))
    } else if let Some(goal) = NamedGoal::from_name(text) {
        Ok(goal.board(shape))
    } else if text.matches(char::is_numeric).count() < MIN_TILES {
        let names = NamedGoal::ALL.map(NamedGoal::name).join(", ");
        Err(ParseError(message!("board-unknown-goal", text = Excerpt::of(text.trim()), names)))
    } else {
        board_of_shape(text, shape)
    }
}

fn check_length(text: &str) -> Result<(), ParseError> {
    match text.len() {
        ..=MAX_BYTES => Ok(()),
        bytes => Err(ParseError(message!("board-too-long", bytes, limit = MAX_BYTES / 1024))),
    }
}

fn read(text: &str, expected: Expected) -> Result<Board, ParseError> {
    check_length(text)?;
    if let Some(board) = read_canonical(text).filter(|board| expected.check(board.shape).is_ok()) {
        return Ok(board);
    }
    let text = tokens::simplify(text);
    let mut tokens = lines::tokens(&text)?;
    let size = size::take_line(&mut tokens);
    let is_packed = cells::unpack(&mut tokens);
    cells::find_blank_mark(&mut tokens, is_packed);

    let mut values = cells::values(&tokens, is_packed)?;
    if !values.contains(&0) {
        lines::check_no_row_is_hidden(&text)?;
    }
    let shape = rows::shape(&tokens, &mut values, is_packed, expected.or(size))?;
    size::check_line(size, shape)?;
    expected.check(shape)?;
    let tiles = cells::tiles(&values).map_err(|cause| {
        let is_too_high = |value| value as usize > values.len();
        let culprit = tokens::cells(&tokens).find(|cell| cell.value().is_some_and(is_too_high));
        ParseError::at(culprit.and_then(|cell| cell.line), cause)
    })?;
    Ok(Board { shape, tiles })
}

/// The fast path, for the form in which the API writes boards. A trace sends back hundreds.
fn read_canonical(text: &str) -> Option<Board> {
    let (first_row, _) = text.split_once('/')?;
    let width = first_row.split(' ').count();
    let values: Vec<u32> =
        text.split([' ', '/']).map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
    let shape = Shape { width, height: values.len() / width };
    if shape.cells() != values.len() || values.len() > MAX_CELLS {
        return None;
    }
    Some(Board { shape, tiles: cells::tiles(&values).ok()? }).filter(|board| board.text() == text)
}
