//! The board parser. It reads a text once, by the rules under "Writing a board" in docs/boards.md.

mod blank;
mod characters;
mod empty_cell;
mod error;
mod goal;
mod lines;
mod numbers;
mod rows;
mod size;
mod tiles;
mod tokens;

pub(crate) use error::ParseError;
pub use goal::goal;

use super::board::{Board, SIDES, Shape};
use crate::text::message;
use size::Expected;

/// The longest text that is read. A 32x32 board in a ruled table takes about half of it.
pub const MAX_BYTES: usize = 64 * 1024;

/// Reads a board. Text without rows is cut into rows of `width`, or else must be square.
pub fn board(text: &str, width: Option<usize>) -> Result<Board, ParseError> {
    read(text, width.map_or(Expected::Anything, Expected::Width))
}

/// Reads a board that must have this shape, which text without rows takes.
pub fn board_of_shape(text: &str, shape: Shape) -> Result<Board, ParseError> {
    read(text, Expected::Shape(shape))
}

fn check_length(text: &str) -> Result<(), ParseError> {
    if text.len() > MAX_BYTES {
        Err(ParseError(message!("board-too-long", bytes = text.len(), limit = MAX_BYTES / 1024)))
    } else {
        Ok(())
    }
}

fn read(text: &str, expected: Expected) -> Result<Board, ParseError> {
    check_length(text)?;
    if let Some(board) = read_canonical(text).filter(|it| expected.check(it.shape, None).is_ok()) {
        return Ok(board);
    }
    let text = characters::normalise(text);
    let (mut tokens, possible_row) = lines::read(&text)?;
    let size = size::take_line(&mut tokens);
    let is_packed = numbers::unpack(&mut tokens);
    blank::mark_symbol(&mut tokens, is_packed);

    let mut values = numbers::values(&tokens)?;
    match (values.len(), possible_row) {
        (0, _) => return Err(ParseError(message!("board-empty"))),
        _ if tiles::are_several_boards(&values) => {
            return Err(ParseError(message!("board-several")));
        }
        (count @ 11.., _) if is_packed => {
            return Err(ParseError(message!("board-run-together", count)));
        }
        (count, _) if count > SIDES.end().pow(2) => {
            return Err(ParseError(message!("board-too-many-cells", count, side = SIDES.end())));
        }
        (_, Some(comment)) if !values.contains(&0) => {
            return Err(ParseError(message!("board-row-or-comment", comment)));
        }
        _ => {}
    }
    let shape = rows::shape(&tokens, &mut values, is_packed, expected.or(size))?;
    expected.check(shape, size)?;
    Ok(Board { shape, tiles: tiles::check(&values)? })
}

/// The fast path, for the form in which the API writes boards. A trace sends back hundreds.
fn read_canonical(text: &str) -> Option<Board> {
    let width = text.split_once('/')?.0.split(' ').count();
    let values: Vec<u32> =
        text.split([' ', '/']).map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let shape = Shape { width, height: values.len() / width };
    let is_board = shape.cells() == values.len() && values.len() <= SIDES.end().pow(2);
    Some(Board { shape, tiles: tiles::check(&values).ok().filter(|_| is_board)? })
        .filter(|it| it.text() == text)
}
