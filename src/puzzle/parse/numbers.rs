//! What the digits mean: "2.0" is one tile, "283" may be three, and "-1" is the blank.

use super::ParseError;
use super::tokens::{self, Token};
use crate::text::{Excerpt, message};

/// Whether each digit is a tile, as in "283164705" or "283 164 705".
pub(crate) fn are_packed(tokens: &[Token<'_>]) -> bool {
    let (mut runs, mut digits, mut significant, mut are_all_long) = (0, 0, 0, true);
    for token in tokens {
        let Token::Number(number) = token else { continue };
        if number.contains(".0") || number.contains('+') {
            return false;
        }
        for run in number.trim_start_matches('-').split('.') {
            runs += 1;
            digits += run.len();
            significant += run.trim_start_matches('0').len().max(1);
            are_all_long &= run.len() > 2;
        }
    }
    if digits > 10 {
        return are_all_long && significant >= 3 * runs;
    }
    // One long number among single digits is a mistake, and "01 02/03 00" is padded.
    2 * digits >= 3 * runs && significant > runs
}

/// Makes each digit a token if the digits are packed, and tells whether they are.
pub(crate) fn unpack(tokens: &mut Vec<Token<'_>>) -> bool {
    if !are_packed(tokens) {
        return false;
    }
    for token in std::mem::take(tokens) {
        match token {
            Token::Number(run) => tokens.extend(run.split_inclusive(|_| true).map(|it| match it {
                "-" => Token::Blank(it),
                "." => Token::Mark('.'),
                _ => Token::Number(it),
            })),
            _ => tokens.push(token),
        }
    }
    true
}

/// Each cell's tile. The blank is 0.
pub(crate) fn values(tokens: &[Token<'_>]) -> Result<Vec<u32>, ParseError> {
    tokens::cells(tokens).map(value).collect()
}

pub(crate) fn value(cell: Token<'_>) -> Result<u32, ParseError> {
    let Token::Number(text) = cell else { return Ok(0) };
    match text.parse().unwrap_or(f64::INFINITY) {
        -1.0 => Ok(0),
        _ if text.starts_with('-') => {
            Err(ParseError(message!("board-negative", text = Excerpt::of(text))))
        }
        1e9.. => Err(ParseError(message!("board-too-large", text = Excerpt::of(text)))),
        number if number.fract() != 0.0 => {
            Err(ParseError(message!("board-fraction", text = Excerpt::of(text))))
        }
        number => Ok(number as u32),
    }
}
