//! The first step of reading: one form for characters that systems and keyboards write in several.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The byte order mark and the zero-width space, which come with pasted text and never show.
const INVISIBLE: [char; 2] = ['\u{feff}', '\u{200b}'];

/// Makes every line end in `\n`, and drops invisible characters. Every reader begins with this.
///
/// Full-width characters and wide spaces stay, since a name is shown as it was written. Separators,
/// numbers and cells are compared through [`narrow`].
pub(crate) fn normalise(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text.trim_start_matches(INVISIBLE));
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if INVISIBLE.iter().any(|&mark| text.contains(mark)) {
        text = text.replace(INVISIBLE, "").into();
    }
    text
}

/// The ASCII form of a full-width character or of any kind of space.
pub(crate) fn narrow(character: char) -> char {
    match character {
        '\0'..='\x7f' => character,
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// A name without its slips of case, and without the spaces around it.
pub(crate) fn fold(name: &str) -> String {
    name.trim().to_lowercase()
}

/// Drops Markdown's bold and code marks, and writes full-width characters and primes in ASCII.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains(['*', '`']) {
        return text.into();
    }
    let mut plain = String::new();
    // In "**F***", the last star marks a reopened node.
    for character in text.replace("**", "").replace("\\*", "*").chars() {
        match character {
            '`' | '\u{200b}' | '\u{feff}' => {}
            '①'..='⑳' => plain.extend(character.nfkc().chain(". ".chars())),
            // Two columns wide, so that an aligned table stays aligned.
            '\u{3000}' => plain.push_str("  "),
            '’' | '‘' | '′' => plain.push('\''),
            '″' => plain.push_str("''"),
            '【' => plain.push('['),
            '】' => plain.push(']'),
            _ => plain.push(narrow(character)),
        }
    }
    plain.into()
}
