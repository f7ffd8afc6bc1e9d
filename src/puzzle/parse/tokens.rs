//! Splits a line into cells and punctuation, and skips the words of program code.

use std::borrow::Cow;

use unicode_general_category::{GeneralCategory as Category, get_general_category as category};
use unicode_normalization::UnicodeNormalization;

use crate::text::{Excerpt, Message, message, narrow, normalise, number};

/// One of these that touches no digit is a blank.
pub(super) const BLANK_SYMBOLS: &str = "_*?#□■▢▫▪◻◼☐⬜⬛∅␣×○";
const BLANK_WORDS: &str = "blank empty space gap hole null none nil nan na undefined 空 空格";
const KEYWORDS: [&str; 4] = ["new", "list", "quote", "vector"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Token<'a> {
    Cell(Cell<'a>),
    Space,
    LineEnd,
    Open,
    Close,
    Quote,
    /// Any other punctuation, or a tab.
    Mark(char),
}

impl Token<'_> {
    pub(super) fn is_cell(&self) -> bool {
        matches!(self, Self::Cell(_))
    }
}

/// A number, or else a blank.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    pub line: Option<usize>,
}

impl Cell<'_> {
    pub(super) fn is_number(&self) -> bool {
        self.text.ends_with(is_digit)
    }

    /// The tile, or 0 for the blank. `None` for a number that can be neither.
    pub(super) fn value(&self) -> Option<u32> {
        match if self.is_number() { number::read_plain(self.text).ok()? } else { 0.0 } {
            -1.0 => Some(0),
            number @ 0.0..1e9 if number.fract() == 0.0 => Some(number as u32),
            _ => None,
        }
    }
}

pub(super) fn cells<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = Cell<'a>> {
    tokens.iter().filter_map(|token| if let Token::Cell(cell) = token { Some(*cell) } else { None })
}

pub(super) fn not_a_cell(text: &str) -> Message {
    message!("board-word", text = Excerpt::of(text))
}

/// Normalises a text, and writes the digits, brackets, quotes and dashes of any script in ASCII.
pub(super) fn simplify(text: &str) -> Cow<'_, str> {
    let text = normalise(text);
    if text.is_ascii() && !text.contains('\\') {
        return text;
    }
    // A shell's quotes leave "\n" as two characters.
    let text = text.replace("\\r", "").replace("\\n", "\n").replace("\\t", "\t");
    let mut simplified = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            // A circled number is a whole tile, with or without spaces around it.
            '⓪' | '①'..='⑳' => {
                simplified.extend(" ".chars().chain(character.nfkc()).chain([' ']))
            }
            _ => simplified.extend(simplify_character(character)),
        }
    }
    simplified.into()
}

fn simplify_character(character: char) -> Option<char> {
    Some(match category(character) {
        _ if character.is_ascii() => character,
        Category::LineSeparator | Category::ParagraphSeparator => '\n',
        Category::DecimalNumber => ascii_digit(character),
        Category::OpenPunctuation if character != '„' => '(',
        Category::ClosePunctuation => ')',
        Category::InitialPunctuation | Category::FinalPunctuation => '"',
        Category::DashPunctuation => '-',
        Category::MathSymbol if character == '−' => '-',
        Category::Format | Category::NonspacingMark | Category::EnclosingMark => return None,
        _ => narrow(character),
    })
}

/// Unicode keeps each script's digits together, from 0 to 9.
fn ascii_digit(digit: char) -> char {
    let before = ('\0'..digit).rev().take_while(|&code| category(code) == Category::DecimalNumber);
    char::from(b'0' + (before.count() % 10) as u8)
}

/// Splits a line of [simplified](simplify) text. `line` is its number.
pub(super) fn split(text: &str, line: Option<usize>) -> Result<Vec<Token<'_>>, Message> {
    let (mut tokens, mut rest) = (Vec::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        let before = &text[..text.len() - rest.len()];
        let mut after = &rest[first.len_utf8()..];
        let cell =
            |after: &str| Token::Cell(Cell { text: &rest[..rest.len() - after.len()], line });
        let is_sign = first == '-'
            && after.starts_with(is_digit)
            && !matches!(tokens.last(), Some(Token::Cell(_) | Token::Mark('-')));
        match first {
            _ if is_digit(first) || is_sign => {
                after = after_number(
                    after,
                    matches!(tokens[..], [.., Token::Cell(_), Token::Mark('.')]),
                );
                tokens.push(cell(after));
            }
            ' ' => tokens.push(Token::Space),
            // Brackets around nothing are a blank.
            '[' | '(' if after.trim_start_matches(' ').starts_with([']', ')']) => {
                tokens.extend([Token::Open, cell(after)]);
            }
            '(' | '[' | '{' | '<' => tokens.push(Token::Open),
            ')' | ']' | '}' | '>' => tokens.push(Token::Close),
            '"' | '\'' | '`' => tokens.push(Token::Quote),
            '\\' if after.starts_with("begin{") || after.starts_with("end{") => {
                after = after.trim_start_matches(|next: char| next.is_alphabetic() || next == '{');
            }
            _ if BLANK_SYMBOLS.contains(first) => {
                after = after.trim_start_matches(first);
                let is_alone = !before.ends_with(is_digit) && !after.starts_with(is_digit);
                tokens.push(if is_alone { cell(after) } else { Token::Mark(first) });
            }
            _ if is_punctuation(first) => tokens.push(Token::Mark(first)),
            _ if let Some(after_blank) = after_blank_word(rest) => {
                after = after_blank;
                tokens.push(cell(after));
            }
            _ => after = after_code(rest).ok_or_else(|| not_a_cell(word_at(text, before.len())))?,
        }
        rest = after;
    }
    Ok(tokens)
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// Whether this may stand between cells. Controls and the marks of a failed decoding may not.
fn is_punctuation(character: char) -> bool {
    let is_sign = category(character).abbreviation().starts_with(['P', 'S']);
    character == '\t' || is_sign && character != char::REPLACEMENT_CHARACTER
}

/// One dot is a decimal point, while more, as in "2.8.3", separate tiles.
fn after_number(text: &str, follows_dot: bool) -> &str {
    fn after_digits<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
        let digits = text.strip_prefix(prefix).filter(|rest| rest.starts_with(is_digit))?;
        Some(digits.trim_start_matches(is_digit))
    }
    let rest = text.trim_start_matches(is_digit);
    let is_last_dot = |after: &&str| !follows_dot && after_digits(after, ".").is_none();
    let rest = after_digits(rest, ".").filter(is_last_dot).unwrap_or(rest);
    after_digits(rest, "e+").or(after_digits(rest, "E+")).unwrap_or(rest)
}

/// What follows a lone letter, or a word such as `None` or `np.nan`.
fn after_blank_word(text: &str) -> Option<&str> {
    let modules = ["np.", "numpy.", "math."];
    let text = modules.iter().find_map(|module| text.strip_prefix(module)).unwrap_or(text);
    let after = text.trim_start_matches(char::is_alphabetic);
    let word = &text[..text.len() - after.len()];
    // R writes a list as c(1, 2), and a trace has values such as f=5.
    let is_letter = word.len() == 1 && !text.starts_with("c(") && !after.starts_with('=');
    (is_letter || is_blank_word(word)).then_some(after)
}

pub(super) fn is_blank_word(word: &str) -> bool {
    BLANK_WORDS.split(' ').any(|blank| blank.eq_ignore_ascii_case(word))
}

/// What follows a keyword, `dtype=int32`, or a name before a bracket, such as `np.array` or `int[]`.
fn after_code(text: &str) -> Option<&str> {
    let is_in_name = |next: char| next.is_alphanumeric() || "_.!".contains(next);
    if let Some(name) = text.strip_prefix("dtype=") {
        return Some(name.trim_start_matches('\'').trim_start_matches(is_in_name));
    }
    let after = text.trim_start_matches(is_in_name);
    let is_call = text.starts_with(char::is_alphabetic) && after.starts_with(['(', '[', '{']);
    let is_keyword = KEYWORDS.contains(&&text[..text.len() - after.len()]);
    (is_call || is_keyword).then(|| after.trim_start_matches("[]"))
}

/// The whole word around an offset, so that "1st" is not reported as "st".
fn word_at(line: &str, offset: usize) -> &str {
    let is_inside = |character: char| character != ' ' && !is_punctuation(character);
    let start = line[..offset].trim_end_matches(is_inside).len();
    &line[start..line.len() - line[offset..].trim_start_matches(is_inside).len()]
}
