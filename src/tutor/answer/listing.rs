//! OPEN or CLOSED as written: in a cell, or after `OPEN =` in a line.

use super::entry::bare;
use super::values::is_separator;
use super::vocabulary::EMPTY;
use super::{Entry, List, Listing, Reader};
use crate::text::{Excerpt, Phrase, list, message};

const ELLIPSES: [&str; 3] = ["……", "…", "..."];
pub(crate) const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

impl<S: PartialEq> Reader<'_, S> {
    /// Whether the text stands for nothing.
    pub(super) fn is_blank(&self, text: &str) -> bool {
        EMPTY.has(text.trim()) && (self.read_state)(text).is_err()
    }

    pub(super) fn listing(&self, list: List, text: &str) -> Result<Listing<S>, Phrase> {
        let whole = self.unbracketed_listing(list, text.trim());
        let text = bare(text).trim_end_matches(['.', '。']);
        let inner = BRACKETS.iter().find_map(|it| text.strip_prefix(it.0)?.strip_suffix(it.1));
        whole.or_else(|cause| {
            inner.map_or(Err(cause), |it| self.unbracketed_listing(list, it.trim()))
        })
    }

    fn unbracketed_listing(&self, list: List, text: &str) -> Result<Listing<S>, Phrase> {
        let shown = ELLIPSES.iter().find_map(|ellipsis| {
            let head =
                text.rsplit_once(ellipsis).filter(|it| it.1.is_empty() || it.1.ends_with(" more"));
            let tail = text
                .split_once(ellipsis)
                .filter(|it| it.0.is_empty() || it.0.ends_with(" earlier "));
            head.map(|it| it.0).or(tail.map(|it| it.1))
        });
        let read =
            |text, is_partial| Ok(Listing { entries: self.entries(list, text)?, is_partial });
        match shown.map(|it| read(it.trim_matches(is_separator), true)) {
            Some(Err(cause)) => read(text, false).or(Err(cause)),
            partial => partial.unwrap_or_else(|| read(text, false)),
        }
    }

    fn entries(&self, list: List, text: &str) -> Result<Vec<Entry<S>>, Phrase> {
        if self.is_blank(text) {
            return Ok(Vec::new());
        }
        let plain = text.split(", ").map(|it| self.entry(it)).collect::<Result<Vec<_>, _>>();
        if plain.is_ok() && (self.has_names() || !list::has_arrow(text)) {
            return plain;
        }
        // CLOSED in its order of expansion may be written with arrows too.
        if let Some(paths) = self.paths(text).filter(|it| it.len() > 1 || list == List::Open) {
            return Ok(paths);
        }
        self.sequence(text)?.ok_or_else(|| {
            let words = text.split_whitespace().filter(|_| self.has_names() && !text.contains(','));
            let typo = list::pieces(text)
                .into_iter()
                .chain(words)
                .filter_map(|it| self.entry(it).err())
                .last();
            let typo = if text.contains(',') { plain.err() } else { typo };
            typo.unwrap_or_else(|| message!("no-list", text = Excerpt::of(text)).into())
        })
    }

    /// Nodes that are each written as their path: `S->A(8), S->C(15)`.
    pub(super) fn paths(&self, text: &str) -> Option<Vec<Entry<S>>> {
        let read = |pieces: Vec<&str>| {
            let paths = pieces.iter().map(|it| {
                self.entry_or_path(it)
                    .ok()
                    .filter(|it| !it.ancestors.is_empty() || self.start.as_ref() == Some(&it.state))
            });
            paths
                .collect::<Option<Vec<_>>>()
                .filter(|it| it.iter().any(|it| !it.ancestors.is_empty()))
        };
        let by_commas = split_outside_brackets(text, |it| ",;、\n".contains(it));
        let by_spaces = || split_outside_brackets(text, char::is_whitespace);
        let has_links = list::has_arrow(text) || text.contains(['-', '–', '—']);
        match by_commas.len() {
            1 => read(by_spaces()).or_else(|| has_links.then(|| read(by_commas)).flatten()),
            _ => read(by_commas),
        }
    }
}

pub(crate) fn split_outside_brackets(text: &str, is_separator: fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0;
    let pieces = text.split(|it| {
        depth += i32::from("([{".contains(it)) - i32::from(")]}".contains(it));
        depth == 0 && is_separator(it)
    });
    pieces.map(str::trim).filter(|it| !it.is_empty()).collect()
}
