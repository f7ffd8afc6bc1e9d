//! Finds a blank that is written as nothing, as in "7,,5" or "|   | 1 | 3 |".
//!
//! A border or a trailing comma looks the same as an empty cell at the end of a row. So a place
//! counts only if a cell there evens out the rows, and it has more delimiters than its like.

use super::cells::Cells;
use super::rows::{self, Expected};
use super::tokens::Token;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    RowStart,
    Inside,
    RowEnd,
}

/// A run of delimiters that `cells_before` cells precede.
struct Place {
    cells_before: usize,
    side: Side,
    delimiters: usize,
}

/// Leaves `cells` as they are unless exactly one place fits best.
pub fn insert(cells: &mut Cells, tokens: &[Token<'_>], packed: bool, expected: Expected) {
    // The first few gaps show the delimiter, wherever the blank is.
    let early_gaps = tokens.split(|token| token.is_cell()).take(4).flatten();
    let mut delimiters: Vec<Token<'_>> = Vec::new();
    for &token in early_gaps.filter(|token| !packed && matches!(token, Token::Mark(_))) {
        if !delimiters.contains(&token) && delimiters.len() < 4 {
            delimiters.push(token);
        }
    }
    delimiters.push(Token::Space);
    let filled = delimiters.into_iter().find_map(|delimiter| {
        fill(cells, &places(tokens, delimiter, packed), delimiter, packed, expected)
    });
    if let Some(filled) = filled {
        *cells = filled;
    }
}

fn places(tokens: &[Token<'_>], delimiter: Token<'_>, packed: bool) -> Vec<Place> {
    let ends_row = |token: &Token<'_>| match token {
        Token::Space => false,
        Token::Quote => packed,
        _ => *token != delimiter,
    };
    let gaps: Vec<_> = tokens.split(|token| token.is_cell()).collect();
    let mut places = Vec::new();
    for (cells_before, gap) in gaps.iter().enumerate() {
        let (is_first, is_last) = (cells_before == 0, cells_before + 1 == gaps.len());
        let mut add = |side, run: Option<&[Token<'_>]>| {
            let delimiters = run.into_iter().flatten().filter(|&&token| token == delimiter).count();
            places.push(Place { cells_before, side, delimiters });
        };
        if !is_first && !is_last && !gap.iter().any(ends_row) {
            add(Side::Inside, Some(gap));
            continue;
        }
        if !is_first {
            add(Side::RowEnd, gap.split(ends_row).next());
        }
        if !is_last {
            add(Side::RowStart, gap.rsplit(ends_row).next());
        }
    }
    places
}

fn fill(
    cells: &Cells,
    places: &[Place],
    delimiter: Token<'_>,
    packed: bool,
    expected: Expected,
) -> Option<Cells> {
    let plainest = |side| {
        places.iter().filter(|place| place.side == side).min_by_key(|place| place.delimiters)
    };
    let inside = plainest(Side::Inside).filter(|place| packed || place.delimiters > 0)?;
    let usual = [plainest(Side::RowStart)?, inside, plainest(Side::RowEnd)?];
    let excess = |place: &Place| place.delimiters - usual[place.side as usize].delimiters;

    // Padding aligns columns with one space more, while a missing cell leaves two.
    let is_padded = delimiter == Token::Space && !packed;
    let candidates: Vec<_> = places
        .iter()
        .filter(|place| match place.side {
            _ if is_padded => excess(place) >= 2,
            Side::Inside => excess(place) > 0,
            _ => place.delimiters > 0,
        })
        .collect();
    if is_padded && candidates.len() > 1 || candidates.len() > 128 {
        return None;
    }

    let mut fits: Vec<_> = candidates
        .into_iter()
        .filter_map(|place| {
            let mut filled = cells.clone();
            filled.values.insert(place.cells_before, 0);
            let gap = cells.gaps[inside.cells_before - 1];
            let is_after_cell = place.side != Side::RowStart;
            filled.gaps.insert(place.cells_before - usize::from(is_after_cell), gap);
            if place.side == Side::Inside {
                filled.gaps[place.cells_before] = gap;
            }
            rows::shape(&filled, expected).ok()?;
            Some(((excess(place), place.delimiters), filled))
        })
        .collect();
    fits.sort_by_key(|(evidence, _)| *evidence);
    let (evidence, best) = fits.pop()?;
    // Two empty cells are no clearer for one being wider.
    let is_clear = fits.last().is_none_or(|(other, _)| other.0 == 0 && *other < evidence);
    is_clear.then_some(best)
}
