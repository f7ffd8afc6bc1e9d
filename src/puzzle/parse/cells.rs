//! From cells to tiles: "283" may be three cells, "-" may be the blank, and each tile occurs once.

use super::tokens::{self, BLANK_SYMBOLS, Cell, Token};
use super::{MAX_CELLS, MIN_TILES, ParseError};
use crate::puzzle::board::{SIDES, Tile};
use crate::text::{Message, message};

/// A larger board has tiles of two digits, which need a separator.
const MAX_PACKED_CELLS: usize = 10;

/// Whether each digit is a tile, as in "283164705" or "283 164 705".
pub(super) fn are_packed(tokens: &[Token<'_>]) -> bool {
    let numbers = || tokens::cells(tokens).filter(Cell::is_number).map(|cell| cell.text);
    if numbers().any(|number| number.contains(".0") || number.contains('+')) {
        return false;
    }
    let runs = || numbers().flat_map(|number| number.trim_start_matches('-').split('.'));
    let count = runs().count();
    let digits: usize = runs().map(str::len).sum();
    let significant: usize = runs().map(|run| run.trim_start_matches('0').len().max(1)).sum();
    if digits > MAX_PACKED_CELLS {
        return runs().all(|run| run.len() > 2) && significant >= 3 * count;
    }
    // One long number among single digits is a mistake, and "01 02/03 00" is padded.
    2 * digits >= 3 * count && significant > count
}

/// Makes each digit a cell if the digits are packed, and tells whether they are.
pub(super) fn unpack(tokens: &mut Vec<Token<'_>>) -> bool {
    if !are_packed(tokens) {
        return false;
    }
    for token in std::mem::take(tokens) {
        match token {
            Token::Cell(cell) if cell.is_number() => {
                tokens.extend(cell.text.split_inclusive(|_| true).map(|text| match text {
                    "." => Token::Mark('.'),
                    _ => Token::Cell(Cell { text, ..cell }),
                }));
            }
            _ => tokens.push(token),
        }
    }
    true
}

/// Where no cell is the blank, it is a mark such as "-" that occurs once, since a separator recurs.
pub(super) fn find_blank_mark(tokens: &mut Vec<Token<'_>>, is_packed: bool) {
    if tokens::cells(tokens).any(|cell| cell.value() == Some(0)) {
        return;
    }
    let place = BLANK_SYMBOLS.chars().chain("-.·•・".chars()).find_map(|mark| {
        let is_mark = |token: &Token<'_>| *token == Token::Mark(mark);
        let run = tokens.iter().position(is_mark)?..tokens.iter().rposition(is_mark)? + 1;
        let mut neighbours = tokens[..run.start].last().into_iter().chain(tokens.get(run.end));
        let is_cell = is_packed || !neighbours.any(Token::is_cell);
        (is_cell && tokens[run.clone()].iter().all(is_mark)).then_some(run)
    });
    if let Some(place) = place {
        tokens.splice(place, [Token::Cell(Cell::default())]);
    }
}

/// The value of each cell. Refuses a count of cells that cannot be one board.
pub(super) fn values(tokens: &[Token<'_>], is_packed: bool) -> Result<Vec<u32>, ParseError> {
    let value = |cell: Cell| {
        cell.value().ok_or_else(|| ParseError::at(cell.line, tokens::not_a_cell(cell.text)))
    };
    let values: Vec<_> = tokens::cells(tokens).map(value).collect::<Result<_, _>>()?;
    Err(ParseError(match values.len() {
        0 => message!("board-empty"),
        _ if are_several_boards(&values) => message!("board-several"),
        count if is_packed && count > MAX_PACKED_CELLS => message!("board-run-together", count),
        count if count > MAX_CELLS => message!("board-too-many-cells", count, side = SIDES.end()),
        _ => return Ok(values),
    }))
}

/// Whether the cells begin with two boards of one size, such as a start and a goal.
fn are_several_boards(values: &[u32]) -> bool {
    let highest = values.iter().max().map_or(0, |&value| value as usize);
    let cells = highest + usize::from(values.contains(&0));
    (MIN_TILES + 1..=values.len() / 2).contains(&cells)
        && values.chunks(cells).take(2).all(|board| tiles(board).is_ok())
}

/// Checks that each tile occurs once. Where there is no 0, the highest number is the blank.
pub(super) fn tiles(values: &[u32]) -> Result<Vec<Tile>, Message> {
    let cells = values.len() as u32;
    let blank = if values.contains(&0) { 0 } else { cells };
    let mut tiles = values.iter().map(|&value| if value == blank { 0 } else { value });
    let mut counts = vec![0_u16; values.len()];
    for tile in tiles.clone().filter(|&tile| tile < cells) {
        counts[tile as usize] += 1;
    }
    let Some(missing) = counts.iter().position(|&count| count == 0) else {
        return Ok(tiles.map(|tile| tile as Tile).collect());
    };
    let repeated = counts.iter().position(|&count| count > 1).unwrap_or(0);
    let name = match (repeated, blank) {
        (0, 0) => message!("the-blank"),
        (0, _) => message!("the-blank-numbered", blank),
        (tile, _) => message!("tile", tile),
    };
    let fault = match (tiles.find(|&tile| tile >= cells), counts[repeated]) {
        (Some(tile), _) => message!("tile-too-high", tile, highest = cells - 1),
        (None, 2) => message!("tile-twice", name),
        (None, times) => message!("tile-times", name, times),
    };
    Err(match missing {
        0 => message!("tile-missing", fault, tile = message!("the-blank")),
        tile => message!("tile-missing", fault, tile),
    })
}
