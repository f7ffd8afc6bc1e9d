//! Where the output goes, and how much of it is welcome there.

use std::borrow::Cow;
use std::future;

use console::Term;
use unicode_width::UnicodeWidthStr;

use super::text;

const DEFAULT_WIDTH: usize = 80;

#[derive(Clone, Copy)]
pub struct Screen {
    pub is_terminal: bool,
    pub width: usize,
    /// The user asked for everything, however long.
    pub shows_all: bool,
}

impl Screen {
    pub fn detect(shows_all: bool) -> Self {
        let terminal = Term::stdout();
        let width = terminal.size_checked().map_or(DEFAULT_WIDTH, |(_, columns)| columns.into());
        Self { is_terminal: terminal.is_term(), width, shows_all }
    }

    /// Whether long output is cut short, for a person who is watching.
    pub fn abridges(self) -> bool {
        self.is_terminal && !self.shows_all
    }

    /// Escapes a state and, where output is abridged, cuts it to leave `reserved` columns free.
    pub fn state(self, state: &str, reserved: usize) -> Cow<'_, str> {
        // A cut state identifies nothing, so a 4x4 board stays whole on the narrowest screen.
        const SMALLEST_ROOM: usize = 37;
        let room = self.width.saturating_sub(reserved).max(SMALLEST_ROOM);
        let state = text::escape(state);
        if self.abridges() && state.width() > room {
            return console::truncate_str(&state, room, "…").into_owned().into();
        }
        state
    }

    /// Escapes a sentence, and wraps it on a terminal.
    pub fn paragraph(self, sentence: &str) -> String {
        let width = if self.is_terminal { self.width } else { usize::MAX };
        text::wrap(text::escape(sentence).split(' '), width)
    }
}

/// Resolves when the pipe on standard output loses its reader. A failed write tells the same, but
/// a search can run for a minute with nothing to write.
pub async fn reader_gone() {
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        use tokio::{io::Interest, net::unix::pipe::Sender};

        // The checked constructor would make standard output non-blocking.
        let output = std::io::stdout().as_fd().try_clone_to_owned();
        if let Ok(pipe) = output.and_then(Sender::from_owned_fd_unchecked)
            && pipe.ready(Interest::ERROR).await.is_ok()
        {
            return;
        }
    }
    future::pending().await
}
