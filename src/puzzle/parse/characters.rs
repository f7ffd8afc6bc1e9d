//! Folds the scripts of the world onto the few characters that the later stages know.

use std::borrow::Cow;

use unicode_general_category::{GeneralCategory as Category, get_general_category as category};
use unicode_normalization::UnicodeNormalization;

/// Digits become ASCII, line ends "\n", brackets "(" and ")", quotes "\"" and dashes "-", and
/// invisible characters go. ASCII punctuation and unknown characters stay as they are.
pub(crate) fn normalise(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t') && byte != b'\\') {
        return Cow::Borrowed(text);
    }
    // A shell's quotes leave "\n" as two characters.
    let text = text.replace("\r\n", "\n").replace("\\r", "").replace("\\n", "\n");
    let mut folded = String::with_capacity(text.len());
    for character in text.replace("\\t", "\t").chars() {
        match character {
            // Circled numbers are whole tiles, with or without spaces between them.
            '①'..='⑳' | '⓪' | '㉑'..='㉟' => {
                folded.extend([' '].into_iter().chain(character.nfkc()).chain([' ']));
            }
            // Compatibility forms would turn "2³" into 23, and "½" into two tiles.
            _ if category(character) == Category::OtherNumber => folded.push(character),
            '´' => folded.push('"'),
            '…' | '‥' => folded.push(character),
            _ => folded.extend(character.nfkc().filter_map(fold)),
        }
    }
    Cow::Owned(folded)
}

fn fold(character: char) -> Option<char> {
    Some(match character {
        '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        _ if character.is_ascii() => character,
        '„' | '‚' | '〝' | '〞' | '〟' => '"',
        '−' => '-',
        '〇' => '0',
        '؛' => ';',
        '⁄' | '∕' => '/',
        // The Hangul fillers are letters, and the empty Braille cell is a symbol.
        '\u{115f}' | '\u{1160}' | '\u{2800}' => ' ',
        _ => match category(character) {
            Category::DecimalNumber => ascii_digit(character),
            Category::OpenPunctuation => '(',
            Category::ClosePunctuation => ')',
            Category::InitialPunctuation | Category::FinalPunctuation => '"',
            Category::DashPunctuation => '-',
            Category::SpaceSeparator => ' ',
            Category::Format | Category::NonspacingMark | Category::EnclosingMark => return None,
            _ => character,
        },
    })
}

/// Unicode keeps each script's digits together, from 0 to 9.
fn ascii_digit(digit: char) -> char {
    let before = ('\0'..digit).rev().take_while(|&code| category(code) == Category::DecimalNumber);
    char::from(b'0' + (before.count() % 10) as u8)
}

/// Whether this may stand between cells. Controls and the marks of a failed decoding may not.
pub(crate) fn is_punctuation(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_punctuation() || character == '\t';
    }
    character != char::REPLACEMENT_CHARACTER
        && category(character).abbreviation().starts_with(['P', 'S'])
}
