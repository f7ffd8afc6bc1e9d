//! Finds a blank that is written as punctuation, which may as well be a separator.

use std::ops::Range;

use super::tokens::Token::{self, Mark, Number};

/// One of these that stands alone is a blank, even beside a 0.
const LIKELY: &str = "_*?#□■▢▫▪◻◼☐⬜⬛∅␣×○";
/// These are a blank only where nothing else is.
const POSSIBLE: &str = "-.·•・";

/// Replaces such a blank with [`Token::Blank`], and tells whether the text now has a blank.
pub fn mark(tokens: &mut Vec<Token<'_>>, packed: bool) -> bool {
    let has_blank = tokens.iter().any(|token| match token {
        Number(digits) => digits.bytes().all(|digit| digit == b'0'),
        _ => matches!(token, Token::Blank | Token::Decimal(0)),
    });
    let is_symbol = |token: &Token<'_>| match *token {
        Mark(',' | '/') => false,
        Mark(mark) => LIKELY.contains(mark) || !has_blank && POSSIBLE.contains(mark),
        _ => false,
    };
    if has_blank && !tokens.iter().any(is_symbol) {
        return true;
    }

    let mut runs: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    for run in tokens.chunk_by(|left, right| left == right) {
        if is_symbol(&run[0]) {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    // A separator recurs, so the blank is a symbol that does not. Two are kept for the error.
    let occurring = |times: usize, symbols: &str| {
        symbols.chars().find_map(|symbol| {
            let own: Vec<_> =
                runs.iter().filter(|run| tokens[run.start] == Mark(symbol)).cloned().collect();
            let is_cell = |run| (packed && !has_blank && times == 1) || stands_alone(tokens, run);
            (own.len() == times && own.iter().all(is_cell)).then_some(own)
        })
    };
    let mut blanks = occurring(1, LIKELY);
    if !has_blank {
        blanks = blanks
            .or_else(|| occurring(1, POSSIBLE))
            .or_else(|| empty_pair(tokens).map(|pair| vec![pair]))
            .or_else(|| occurring(2, LIKELY));
    }
    let Some(blanks) = blanks else { return has_blank };
    for run in blanks.into_iter().rev() {
        tokens.splice(run, [Token::Blank]);
    }
    true
}

fn stands_alone(tokens: &[Token<'_>], run: &Range<usize>) -> bool {
    let neighbours = tokens[..run.start].last().into_iter().chain(tokens.get(run.end));
    !neighbours.copied().any(Token::is_cell)
}

/// The inside of the only pair of quotes or brackets that holds nothing.
fn empty_pair(tokens: &[Token<'_>]) -> Option<Range<usize>> {
    let mut is_quoted = false;
    let mut pairs = tokens.iter().enumerate().filter_map(|(index, &token)| {
        is_quoted ^= token == Token::Quote;
        let closing = match token {
            Token::Open => Token::Close,
            Token::Quote if is_quoted => Token::Quote,
            _ => return None,
        };
        let start = index + 1;
        let end = start + tokens[start..].iter().position(|&next| next != Token::Space)?;
        (tokens[end] == closing).then_some(start..end)
    });
    pairs.next().filter(|_| pairs.next().is_none())
}
