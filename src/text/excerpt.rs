//! A user's text, quoted in a message.

use std::fmt;

/// A user's text in quotes, cut short and escaped so that it is safe in a status and on a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt(String);

impl Excerpt {
    const MAX_CHARACTERS: usize = 24;

    pub(crate) fn of(text: &str) -> Self {
        match text.char_indices().nth(Self::MAX_CHARACTERS) {
            Some((end, _)) => Self(format!("{}...", &text[..end])),
            None => Self(text.to_owned()),
        }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}", self.0)
    }
}
