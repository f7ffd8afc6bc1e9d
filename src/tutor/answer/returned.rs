//! The path that a student says the search returns, and its cost.

use std::hash::Hash;

use super::entry::bare;
use super::values::{is_separator, leading_amount};
use super::vocabulary;
use super::{ReadError, Reader, at_line};
use crate::solve::domain::Domain;
use crate::solve::host::Host;
use crate::text::{Phrase, message};
use crate::tutor::path;

/// What `solve` prints for a path of no moves.
const AT_GOAL: &str = "the start is the goal";

/// A size is looked for in this much of a text's end.
const MAX_SIZE_BYTES: usize = 200;

/// What an answer says of a path besides its states.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Size {
    pub cost: Option<f64>,
    pub length: Option<f64>,
}

impl<S: Clone + Eq + Hash> Reader<'_, S> {
    /// A path that is written as its states, with or without the names of its moves, as `solve` gives them.
    pub(super) fn path_states(&self, text: &str) -> Option<Vec<S>> {
        let text = text.replace("\n→ ", " → ");
        let state = |piece: &str| {
            let mut ends =
                std::iter::once(piece.len()).chain(piece.match_indices(" (by ").map(|it| it.0));
            ends.find_map(|end| self.entry(&piece[..end]).ok().filter(|_| self.has_names()))
        };
        let printed: Option<Vec<_>> = text.split(" → ").map(state).collect();
        let entries = printed.or_else(|| self.sequence(&text).ok()?)?;
        entries
            .into_iter()
            .map(|it| (it.values == Default::default()).then_some(it.state))
            .collect()
    }

    /// The states of a path in any form that `GradePath` takes. They are none for "no path".
    pub(super) fn path<D: Domain<State = S>>(
        &self,
        domain: &D,
        (line, text): (usize, &str),
        host: &mut dyn Host,
    ) -> Result<Vec<S>, ReadError> {
        let refuse = |cause: Phrase| at_line(line, cause);
        match self.path_states(text).filter(|it| !it.is_empty()) {
            Some(states) => return Ok(states),
            None if is_no_path(text) || self.is_blank(text) && !text.is_empty() => {
                return Ok(Vec::new());
            }
            None if text.starts_with(AT_GOAL) => return Ok(vec![domain.start()]),
            None if text.is_empty() => return Err(refuse(message!("path-empty").into())),
            None => {}
        }
        let names = domain.read_moves(&[text.to_owned()]).map_err(|it| refuse(it.cause.into()))?;
        let mut states = path::states(domain, &names, host)?;
        let rest = names[states.len() - 1..].iter().map(|name| (self.read_state)(name));
        match rest.collect::<Result<Vec<_>, _>>() {
            Ok(rest) => states.extend(rest),
            Err(cause) if self.has_names() => return Err(refuse(cause)),
            // A move that cannot be made leads nowhere.
            Err(_) => states.push(states[states.len() - 1].clone()),
        }
        Ok(states)
    }
}

pub(crate) fn is_no_path(text: &str) -> bool {
    vocabulary::NO_PATH.has(without_full_stop(text))
}

pub(crate) fn without_full_stop(text: &str) -> &str {
    bare(text).trim_end_matches(['.', '。', '!', '！'])
}

/// What stands before a cost and a length, of which it has at least one.
pub(crate) fn split_size(text: &str) -> Option<(&str, Size)> {
    let (before, last) = split_one_size(text)?;
    let other = split_one_size(before).filter(|it| it.1.cost.is_some() != last.cost.is_some());
    Some(other.map_or((before, last), |(before, Size { cost, length })| {
        (before, Size { cost: cost.or(last.cost), length: length.or(last.length) })
    }))
}

/// As in `, cost 15`, `(total cost = 6+9 = 15)`, `代价为 15`, `(g=15)`, `(15)`, `length 3` or `in 5 moves`.
fn split_one_size(text: &str) -> Option<(&str, Size)> {
    let is_gap = |it| is_separator(it) || "\"(.。-".contains(it);
    let text = text.trim_end_matches(|it| is_gap(it) || it == ')');
    let text = vocabulary::AFTER_SIZE.strip_end(text).unwrap_or(text).trim_end();
    let counted = vocabulary::MOVES.strip_end(text).map(str::trim_end);
    let text = counted.unwrap_or(text);
    let start = text.ceil_char_boundary(text.len().saturating_sub(MAX_SIZE_BYTES));
    let mut starts = text[start..].char_indices().map(|it| start + it.0).filter(|&at| {
        text[at..].starts_with(|it: char| it.is_ascii_digit())
            && !text[..at].ends_with(|it: char| it.is_ascii_alphanumeric() || it == '.')
    });
    let (at, amount) = starts
        .find_map(|at| Some((at, leading_amount(&text[at..]).filter(|it| it.1.is_empty())?.0)))?;
    let before = text[..at].trim_end_matches(|it| is_separator(it) || ":=为是".contains(it));
    let before = [" is", " of"].iter().find_map(|it| before.strip_suffix(it)).unwrap_or(before);
    let is_equation = text[before.len()..at].contains('=');
    let (cost, length) =
        (Size { cost: Some(amount), length: None }, Size { cost: None, length: Some(amount) });
    let (mut before, size) =
        match (vocabulary::COST.strip_end(before), vocabulary::LENGTH.strip_end(before)) {
            (Some(before), _) => (before, cost),
            (_, Some(before)) => (before, length),
            _ if counted.is_some() => (before, length),
            _ if is_equation || before.ends_with('(') => {
                let symbol = before
                    .strip_suffix(['f', 'g'])
                    .filter(|it| is_equation && it.ends_with(is_gap));
                return Some((symbol.unwrap_or(before).trim_end_matches(is_gap), cost))
                    .filter(|it| !it.0.is_empty());
            }
            _ => return None,
        };
    loop {
        before = before.trim_end_matches(is_gap);
        let is_word = |rest: &&str| {
            !before.ends_with(|it: char| it.is_ascii()) || !rest.ends_with(char::is_alphanumeric)
        };
        match vocabulary::BEFORE_SIZE.strip_end(before).filter(is_word) {
            Some(rest) => before = rest,
            None => return Some((before, size)),
        }
    }
}
