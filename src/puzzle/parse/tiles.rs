//! Checks that the cells hold each tile once.

use super::ParseError;
use crate::puzzle::board::Tile;
use crate::text::{Message, Phrase, message};

/// Where there is no 0, the highest number is the blank, as in boards that count from 1.
pub(crate) fn check(values: &[u32]) -> Result<Vec<Tile>, ParseError> {
    let cells = values.len() as u32;
    let blank = if values.contains(&0) { 0 } else { cells };
    let tiles = values.iter().map(|&value| if value == blank { 0 } else { value });

    let mut counts = vec![0_u16; values.len()];
    for tile in tiles.clone().filter(|&tile| tile < cells) {
        counts[tile as usize] += 1;
    }
    let missing: Vec<_> = (0..counts.len()).filter(|&tile| counts[tile] == 0).collect();
    if missing.is_empty() {
        return Ok(tiles.map(|tile| tile as Tile).collect());
    }

    let too_high = tiles.clone().find(|&tile| tile >= cells);
    let fault = match too_high {
        Some(tile) => message!("tile-too-high", tile, highest = cells - 1),
        None => repeated(&counts, blank),
    };
    Err(ParseError(message!("tiles-missing", fault, tiles = list(&missing), count = missing.len())))
}

/// Whether the cells are two or more boards of one size, such as a start and a goal.
pub(crate) fn are_several_boards(values: &[u32]) -> bool {
    let highest = values.iter().max().map_or(0, |&value| value as usize);
    let cells = highest + usize::from(values.contains(&0));
    (4..=values.len() / 2).contains(&cells)
        && values.chunks(cells).all(|board| board.len() == cells && check(board).is_ok())
}

fn repeated(counts: &[u16], blank: u32) -> Message {
    let tile = counts.iter().position(|&count| count > 1).unwrap_or(0);
    let name = match (tile, blank) {
        (0, 0) => message!("the-blank"),
        (0, _) => message!("the-blank-numbered", blank),
        _ => message!("tile", tile),
    };
    match counts[tile] {
        2 => message!("tile-twice", name),
        times => message!("tile-times", name, times),
    }
}

fn list(tiles: &[usize]) -> Phrase {
    const SHOWN: usize = 4;
    let name = |&tile: &usize| if tile == 0 { message!("the-blank").into() } else { tile.into() };
    let mut names: Vec<Phrase> = tiles.iter().take(SHOWN).map(name).collect();
    if tiles.len() > SHOWN {
        names.push(message!("tiles-more", more = tiles.len() - SHOWN).into());
    }
    let last = names.pop().expect("one is missing");
    let others = names.into_iter().reduce(|first, second| message!("comma", first, second).into());
    others.map_or(last.clone(), |first| message!("and", first, second = last).into())
}
