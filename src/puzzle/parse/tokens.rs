//! Splits a line into numbers, blanks and punctuation, and skips the words of program code.

use super::ParseError;
use super::characters::is_punctuation;
use crate::text::{Excerpt, message};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'text> {
    /// With its sign, fraction and exponent.
    Number(&'text str),
    Blank(&'text str),
    Space,
    LineEnd,
    Open,
    Close,
    Quote,
    /// Any other punctuation, or a tab.
    Mark(char),
}

impl Token<'_> {
    pub(crate) fn is_cell(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Blank(_))
    }
}

/// One of these that touches no digit is a blank.
pub(crate) const BLANK_SYMBOLS: &str = "_*?#□■▢▫▪◻◼☐⬜⬛∅␣×○";
const BLANK_WORDS: &str = "blank empty space gap hole null none nil nan na undefined 空 空格";
const KEYWORDS: [&str; 4] = ["new", "list", "quote", "vector"];

pub(crate) fn is_blank_word(word: &str) -> bool {
    BLANK_WORDS.split(' ').any(|blank| blank.eq_ignore_ascii_case(word))
}

pub(crate) fn cells<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = Token<'a>> {
    tokens.iter().copied().filter(Token::is_cell)
}

pub(crate) fn split(line: &str) -> Result<Vec<Token<'_>>, ParseError> {
    let (mut tokens, mut rest) = (Vec::with_capacity(line.len()), line);
    while let Some(first) = rest.chars().next() {
        let before = &line[..line.len() - rest.len()];
        let mut after = &rest[first.len_utf8()..];
        let up_to = |after: &str| &rest[..rest.len() - after.len()];
        let is_sign = first == '-'
            && after.starts_with(is_digit)
            && !tokens.last().is_some_and(|it: &Token<'_>| it.is_cell() || *it == Token::Mark('-'));
        let token = match first {
            _ if is_digit(first) || is_sign => {
                let is_in_list = matches!(tokens[..], [.., Token::Number(_), Token::Mark('.')]);
                after = after_number(after, is_in_list);
                Some(Token::Number(up_to(after)))
            }
            ' ' => Some(Token::Space),
            '(' | '[' | '{' | '<' => Some(Token::Open),
            ')' | ']' | '}' | '>' => Some(Token::Close),
            '"' | '\'' | '`' => Some(Token::Quote),
            '\\' if after.starts_with("begin{") || after.starts_with("end{") => {
                after = after.trim_start_matches(|it: char| it.is_alphabetic() || it == '{');
                None
            }
            _ if BLANK_SYMBOLS.contains(first) => {
                after = after.trim_start_matches(first);
                let is_alone = !before.ends_with(is_digit) && !after.starts_with(is_digit);
                Some(if is_alone { Token::Blank(up_to(after)) } else { Token::Mark(first) })
            }
            _ if is_punctuation(first) => Some(Token::Mark(first)),
            _ => {
                let token;
                (token, after) = word(rest).ok_or_else(|| unknown_word(line, before.len()))?;
                token
            }
        };
        tokens.extend(token);
        rest = after;
    }
    Ok(tokens)
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// One dot is a decimal point, while more, as in "2.8.3", separate tiles.
fn after_number(text: &str, is_in_list: bool) -> &str {
    fn digits_after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
        let digits = text.strip_prefix(prefix).filter(|it| it.starts_with(is_digit))?;
        Some(digits.trim_start_matches(is_digit))
    }
    let rest = text.trim_start_matches(is_digit);
    let fraction =
        digits_after(rest, ".").filter(|it| !is_in_list && digits_after(it, ".").is_none());
    let rest = fraction.unwrap_or(rest);
    digits_after(rest, "e+").or(digits_after(rest, "E+")).unwrap_or(rest)
}

/// A blank, or code such as `np.array(`, `new int[]{` or `dtype=int32`, and the text after it.
fn word(text: &str) -> Option<(Option<Token<'_>>, &str)> {
    let is_in_name = |it: char| it.is_ascii_alphanumeric() || "_.!".contains(it);
    let text =
        ["np.", "numpy.", "math."].iter().find_map(|it| text.strip_prefix(it)).unwrap_or(text);
    let (word, after) =
        text.split_at(text.find(|it: char| !it.is_alphabetic()).unwrap_or(text.len()));
    // R writes a list as c(1, 2), and a trace has values such as f=5.
    let is_letter = word.len() == 1 && !text.starts_with("c(") && !after.starts_with('=');
    if is_letter || is_blank_word(word) {
        Some((Some(Token::Blank(word)), after))
    } else if KEYWORDS.contains(&word) {
        Some((None, after))
    } else if let Some(name) = text.strip_prefix("dtype=") {
        Some((None, name.trim_start_matches('\'').trim_start_matches(is_in_name)))
    } else {
        let after = after.trim_start_matches(is_in_name);
        let is_call = !word.is_empty() && after.starts_with(['(', '[', '{']);
        is_call.then(|| (None, after.trim_start_matches("[]")))
    }
}

/// Quotes the whole word around `position`, so that "1st" is not reported as "st".
fn unknown_word(line: &str, position: usize) -> ParseError {
    let is_inside = |it: char| it != ' ' && !is_punctuation(it);
    let start = line[..position].trim_end_matches(is_inside).len();
    let end = line.len() - line[position..].trim_start_matches(is_inside).len();
    ParseError(message!("board-word", text = Excerpt::of(&line[start..end])))
}
