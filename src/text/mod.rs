//! What every reader of people's text shares.

mod excerpt;
pub(crate) mod fields;
mod language;
pub(crate) mod list;
mod message;
mod names;
pub(crate) mod number;
mod numbering;
pub(crate) mod spreadsheet;
mod strings;
pub(crate) mod table;
mod typo;

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

pub(crate) use excerpt::Excerpt;
pub use language::Language;
pub(crate) use message::message;
pub use message::{Message, Phrase};
pub(crate) use names::{read_names, split_letters};
pub(crate) use numbering::without_numbering;
pub(crate) use strings::Strings;
pub(crate) use typo::did_you_mean;

#[derive(Debug)]
pub struct LineError {
    /// From 1.
    pub(crate) line: usize,
    pub(crate) cause: Message,
}

impl From<LineError> for Phrase {
    fn from(LineError { line, cause }: LineError) -> Self {
        message!("at-line", line, cause).into()
    }
}

impl Phrase {
    /// The number of the line that this phrase is about, if it names one, and the rest of it.
    pub(crate) fn split_line(&self) -> (Option<&Self>, &Self) {
        match self {
            Self::Message(Message { id: "at-line", arguments }) => {
                let argument =
                    |name| arguments.iter().find(|(key, _)| *key == name).map(|(_, value)| value);
                (argument("line"), argument("cause").unwrap_or(self))
            }
            _ => (None, self),
        }
    }
}

/// What is left of a name when slips of case and spacing are passed over.
pub(crate) fn fold(name: &str) -> String {
    name.trim().to_lowercase()
}

/// A full-width character or a wide space as its ASCII form.
pub(crate) fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        '\u{3000}' | '\u{a0}' => ' ',
        _ => character,
    }
}

/// Without Markdown's bold and code marks, and with full-width characters and primes in ASCII.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains(['*', '`']) {
        return text.into();
    }
    let mut plain = String::new();
    // In "**F***", the last star marks a reopened node.
    for character in text.replace("**", "").replace("\\*", "*").chars() {
        match character {
            '`' | '\u{200b}' | '\u{feff}' => {}
            '！'..='～' => plain.extend(character.nfkc()),
            '①'..='⑳' => plain.extend(character.nfkc().chain(". ".chars())),
            '\u{3000}' => plain.push_str("  "),
            '\u{a0}' => plain.push(' '),
            '’' | '‘' | '′' => plain.push('\''),
            '″' => plain.push_str("''"),
            '【' => plain.push('['),
            '】' => plain.push(']'),
            _ => plain.push(character),
        }
    }
    plain.into()
}

/// Enough columns for all but unusually long names, so that a column of them seldom has to move.
pub(crate) fn usual_width(names: impl Iterator<Item = impl AsRef<str>>) -> usize {
    let widths = names.map(|name| unicode_width::UnicodeWidthStr::width(name.as_ref()));
    widths.filter(|&width| width <= 36).max().unwrap_or(0)
}

/// With `\n` for every line ending, whichever system saved the text.
pub(crate) fn normalise_newlines(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}
