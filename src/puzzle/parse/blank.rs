//! Finds a blank that is written as a mark which could also be a separator, such as "-".

use super::numbers;
use super::tokens::{self, BLANK_SYMBOLS, Token};

/// Where no cell is the blank, it is a symbol that occurs once, since a separator recurs.
pub(crate) fn mark_symbol(tokens: &mut Vec<Token<'_>>, is_packed: bool) {
    if tokens::cells(tokens).any(|cell| numbers::value(cell) == Ok(0)) {
        return;
    }
    let place = BLANK_SYMBOLS.chars().chain("-.·•・".chars()).find_map(|symbol| {
        let is_symbol = |token: &Token<'_>| *token == Token::Mark(symbol);
        let run = tokens.iter().position(is_symbol)?..tokens.iter().rposition(is_symbol)? + 1;
        let mut neighbours = tokens[..run.start].last().into_iter().chain(tokens.get(run.end));
        let is_cell = is_packed || !neighbours.any(Token::is_cell);
        (is_cell && tokens[run.clone()].iter().all(is_symbol)).then_some(run)
    });
    let empty_brackets = || {
        let pair = |tokens: &[Token<'_>]| {
            tokens.iter().find(|&&it| it != Token::Space) == Some(&Token::Close)
        };
        let mut insides =
            (1..tokens.len()).filter(|&at| tokens[at - 1] == Token::Open && pair(&tokens[at..]));
        insides.next().filter(|_| insides.next().is_none()).map(|at| at..at)
    };
    if let Some(place) = place.or_else(empty_brackets) {
        tokens.splice(place, [Token::Blank("")]);
    }
}
