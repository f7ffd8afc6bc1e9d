//! Where the output goes, and how much of it is shown there.

use std::borrow::Cow;
use std::iter;

use console::{Alignment, Term, pad_str};
use unicode_width::UnicodeWidthStr;

use super::text;
use crate::client::language::{tr, translate};
use crate::text::Message;

const DEFAULT_WIDTH: usize = 80;
pub(crate) const LABEL_WIDTH: usize = 8;
const TERMINAL_MOVES: usize = 1000;

#[derive(Clone, Copy)]
pub(crate) struct Screen {
    pub is_terminal: bool,
    pub width: usize,
    /// The user asked for everything, however long.
    pub shows_all: bool,
}

impl Screen {
    pub(crate) fn detect(shows_all: bool) -> Self {
        let terminal = Term::stdout();
        let width = terminal.size_checked().map_or(DEFAULT_WIDTH, |(_, columns)| columns.into());
        Self { is_terminal: terminal.is_term(), width, shows_all }
    }

    /// The message as a paragraph, in the user's language.
    pub(crate) fn say(self, message: Message) -> String {
        self.paragraph(&translate(message))
    }

    /// Whether long output is cut short, for a person who is watching.
    pub(crate) fn abridges(self) -> bool {
        self.is_terminal && !self.shows_all
    }

    /// Escapes a state and, where output is abridged, cuts it to leave `reserved` columns free.
    pub(crate) fn state(self, state: &str, reserved: usize) -> Cow<'_, str> {
        // A cut state identifies nothing, so a 4x4 board stays whole on the narrowest screen.
        const MIN_WIDTH: usize = 37;
        let room = self.width.saturating_sub(reserved).max(MIN_WIDTH);
        let state = text::escape(state);
        if self.abridges() && state.width() > room {
            return console::truncate_str(&state, room, "…").into_owned().into();
        }
        state
    }

    /// Escapes a sentence, and wraps it on a terminal.
    pub(crate) fn paragraph(self, sentence: &str) -> String {
        self.wrap(text::escape(sentence).split(' '))
    }

    /// Joins words into a line, or on a terminal into as many as they need.
    pub(crate) fn wrap(self, words: impl Iterator<Item = impl AsRef<str>>) -> String {
        text::wrap(words, self.wrap_width())
    }

    /// A sentence made of clauses, which a terminal breaks only between them.
    pub(crate) fn sentence(self, mut clauses: Vec<String>) -> String {
        if let Some((last, others)) = clauses.split_last_mut() {
            others.iter_mut().for_each(|clause| *clause += &tr!("comma-mark"));
            *last += &tr!("full-stop");
        }
        text::wrap_with_gap(clauses, &tr!("space"), self.wrap_width())
    }

    fn wrap_width(self) -> usize {
        if self.is_terminal { self.width } else { usize::MAX }
    }

    /// A line of a heading.
    pub(crate) fn labelled(self, label: &str, value: &str) -> String {
        let label = pad_label(label);
        format!("{label}{}\n", self.state(value, label.width()))
    }

    /// Escapes and wraps a path's moves, after a title.
    pub(crate) fn moves(self, title: &str, moves: impl ExactSizeIterator<Item = String>) -> String {
        let shown = if self.abridges() { TERMINAL_MOVES } else { usize::MAX };
        let hidden = moves.len().saturating_sub(shown);
        let rest = (hidden > 0).then(|| tr!("moves-hidden", count = hidden));
        let words = iter::once(title.to_owned()).chain(moves.take(shown)).chain(rest);
        text::wrap(words.map(|word| text::escape(&word).into_owned()), self.width)
    }
}

/// Pads a heading's label to the column at which the values begin.
pub(crate) fn pad_label(label: &str) -> Cow<'_, str> {
    pad_str(label, LABEL_WIDTH, Alignment::Left, None)
}
