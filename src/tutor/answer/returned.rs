//! The path that a student says the search returns, and its cost.

use std::hash::Hash;

use super::entry::bare;
use super::values::{is_separator, leading_amount};
use super::words::strip_word;
use super::{Reader, Unread, at_line};
use crate::solve::domain::Domain;
use crate::solve::host::Host;
use crate::text::{Phrase, message};
use crate::tutor::path;

const NO_PATH: [&str; 9] = [
    "no path exists",
    "no path",
    "no solution",
    "there is no path",
    "none",
    "无解",
    "无路径",
    "没有路径",
    "搜索失败",
];
const COST_WORDS: [&str; 8] = ["cost", "代价", "耗散值", "耗散", "费用", "成本", "长度", "步数"];
const BEFORE_COST: [&str; 14] = [
    "total", "path", "the", "with", "at", "its", "of", "a", "路径", "总", "的", "其", "最小",
    "最优",
];

/// What `solve` prints for a path of no moves.
const AT_GOAL: &str = "the start is the goal";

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
    ) -> Result<Vec<S>, Unread> {
        let refuse = |cause: Phrase| at_line(line, cause);
        match self.path_states(text).filter(|it| !it.is_empty()) {
            Some(states) => return Ok(states),
            None if is_no_path(text) => return Ok(Vec::new()),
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

pub fn is_no_path(text: &str) -> bool {
    let text = bare(text).trim_end_matches(['.', '。', '!']);
    NO_PATH.iter().any(|it| it.eq_ignore_ascii_case(text))
}

/// What stands before `, cost 15`, `(total cost = 6+9 = 15)`, `代价为 15` or `(15)`, and the cost.
pub fn split_cost(text: &str) -> Option<(&str, f64)> {
    let is_gap = |it| is_separator(it) || "\"().。".contains(it);
    let text = text.trim_end_matches(is_gap);
    let start = text.ceil_char_boundary(text.len().saturating_sub(200));
    let amount = |rest: &str| leading_amount(rest).filter(|it| it.1.is_empty()).map(|it| it.0);
    let named = text[start..].char_indices().rev().find_map(|(at, _)| {
        let rest = COST_WORDS.iter().find_map(|word| strip_word(&text[start + at..], word))?;
        let rest =
            ["is", "of"].iter().find_map(|it| strip_word(rest.trim_start(), it)).unwrap_or(rest);
        Some((
            &text[..start + at],
            amount(rest.trim_start_matches(|it| is_separator(it) || ":=为是".contains(it)))?,
        ))
    });
    let Some((mut before, cost)) = named else {
        let (before, rest) = text.rsplit_once(['(', '='])?;
        return Some((before.trim_end(), amount(rest.trim())?)).filter(|it| !it.0.is_empty());
    };
    loop {
        before = before.trim_end_matches(|it| it != ')' && is_gap(it) || "-#".contains(it));
        // "A" is a node, and "a" a word.
        let shorter = BEFORE_COST.iter().find_map(|word| {
            let (rest, end) = before.split_at_checked(before.len().checked_sub(word.len())?)?;
            let is_word = !word.is_ascii() || !rest.ends_with(char::is_alphanumeric);
            (is_word && (end == *word || word.len() > 1 && end.eq_ignore_ascii_case(word)))
                .then_some(rest)
        });
        match shorter {
            Some(rest) => before = rest,
            None => return Some((before, cost)),
        }
    }
}
