//! The lines of an answer that are no steps: the path and its cost, and what `solve` prints around them.

use std::hash::Hash;

use super::entry::bare;
use super::values::{is_separator, leading_amount};
use super::words::{Label, split_label, strip_word};
use super::{Reader, Unread, at_line};
use crate::solve::domain::Domain;
use crate::solve::host::Host;
use crate::text::{Phrase, list, message};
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

/// How `solve` ends its heading, and begins the paragraphs after its table.
const LAST_HEADING: &str = "Search  ";
const NOTES: &str = "OPEN and CLOSED are as they stand";
const PICTURES: &str = "start";
const VERDICTS: [&str; 3] = ["Solved in ", "No path exists.", "Limit reached: "];
const AT_GOAL: &str = "the start is the goal";

#[derive(Default)]
pub struct Closing {
    /// The text, with the lines that are used here left empty.
    pub rest: String,
    /// Each of these is a line's number and a text.
    pub path: Option<(usize, String)>,
    /// The order of the nodes, where a table or the lists give it too.
    pub order: Option<(usize, String)>,
    pub cost: Option<f64>,
}

impl<S: Clone + Eq + Hash> Reader<'_, S> {
    /// With `has_rows`, an order under a caption is set aside too.
    pub(super) fn closing(&self, text: &str, has_rows: bool) -> Result<Closing, Unread> {
        let lines = Vec::from_iter(text.lines());
        let is_report =
            VERDICTS.iter().any(|verdict| lines.iter().any(|it| it.starts_with(verdict)));
        let heading =
            lines.iter().take(100).position(|it| is_report && it.starts_with(LAST_HEADING));
        let mut closing =
            Closing { rest: "\n".repeat(heading.map_or(0, |it| it + 1)), ..Closing::default() };
        let (mut index, mut has_steps) = (closing.rest.len(), false);
        while let Some(&line) = lines.get(index) {
            let used = self.closing_lines(
                (index + 1, &lines[index..]),
                (has_steps, has_rows),
                &mut closing,
            )?;
            closing.rest.extend([if used == 0 { line } else { "" }, &"\n".repeat(used.max(1))]);
            has_steps = has_steps || used == 0 && !self.is_skipped(line);
            index += used.max(1);
        }
        Ok(closing)
    }

    /// How many of the lines, the first of which has this `number`, are no steps.
    fn closing_lines(
        &self,
        (number, lines): (usize, &[&str]),
        (has_steps, has_rows): (bool, bool),
        closing: &mut Closing,
    ) -> Result<usize, Unread> {
        let line = lines[0];
        let up_to = |is_end: &dyn Fn(&str) -> bool| {
            1 + lines[1..].iter().take_while(|it| !is_end(it)).count()
        };
        let to_blank = || up_to(&|line| line.trim().is_empty());
        let is_verdict = |line: &str| VERDICTS.iter().any(|it| line.starts_with(it));
        let mut set_cost = |cost: Option<f64>| match cost.zip(closing.cost) {
            Some((cost, other)) if cost != other => Err(at_line(number, message!("cost-twice"))),
            _ => Ok(closing.cost = closing.cost.or(cost)),
        };
        let (label, cost) = (split_label(line), split_cost(line).filter(|it| it.0.is_empty()));
        let is_no_path = is_no_path(line) && !bare(line).eq_ignore_ascii_case("none");
        let is_pictures = closing.path.is_some() && line.split("  ").next() == Some(PICTURES);
        let is_special =
            label.is_some() || cost.is_some() || is_no_path || is_pictures || is_verdict(line);
        if !(is_special || line.starts_with(NOTES)) || self.has_names() && self.entry(line).is_ok()
        {
            return Ok(0);
        }
        let (path, used) = match label {
            _ if line.starts_with(NOTES) => (None, to_blank()),
            _ if is_pictures => (None, up_to(&is_verdict)),
            _ if is_verdict(line) => {
                let cost = line.split_once(" at cost ").and_then(|it| leading_amount(it.1));
                set_cost(cost.map(|it| it.0))?;
                (is_no_path.then(|| line.to_owned()), to_blank())
            }
            _ if is_no_path => (Some(line.to_owned()), 1),
            _ if cost.is_some() => (set_cost(cost.map(|it| it.1)).map(|()| None)?, 1),
            Some((Label::Identity, rest)) => (None, usize::from(!rest.is_empty() && !has_steps)),
            Some((Label::Order, rest))
                if has_rows
                    && closing.order.is_none()
                    && self.line(rest, true).is_ok_and(|it| it.len() > 1) =>
            {
                closing.order = Some((number, rest.to_owned()));
                (None, 1)
            }
            // With nothing after it, a label at the head of an answer may be a title.
            Some((label @ (Label::Path | Label::Solution), rest))
                if has_steps && (label == Label::Path || !bare(rest).is_empty())
                    || label == Label::Path && !bare(rest).is_empty() =>
            {
                let is_other = |line: &str| {
                    split_label(line).is_some()
                        || split_cost(line).is_some_and(|it| it.0.is_empty())
                        || is_verdict(line)
                };
                let goes_on =
                    |line: &str| list::ARROWS.iter().any(|it| line.trim_start().starts_with(it));
                let used = match bare(rest).is_empty() {
                    true => up_to(&is_other),
                    false if has_steps => up_to(&|line| is_other(line) || self.is_skipped(line)),
                    false => up_to(&|line| !goes_on(line)),
                };
                let more = lines[1..used].iter().copied().filter(|it| !self.is_skipped(it));
                // A spreadsheet quotes a line that has a comma.
                let rest = rest.trim_matches(is_separator);
                let rest = rest.strip_suffix('"').filter(|_| line.starts_with('"')).unwrap_or(rest);
                let text = Vec::from_iter([rest].into_iter().chain(more)).join("\n");
                let cost = split_cost(&text).filter(|_| self.path_states(&text).is_none());
                set_cost(cost.map(|it| it.1))?;
                (Some(cost.map_or(&*text, |it| it.0).trim().to_owned()), used)
            }
            _ => (None, 0),
        };
        if let Some(path) = path
            && closing.path.replace((number, path)).is_some()
        {
            return Err(at_line(number, message!("path-twice")));
        }
        Ok(used)
    }

    /// A path that is written as its states, with or without the names of its moves, as `solve` gives them.
    fn path_states(&self, text: &str) -> Option<Vec<S>> {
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

fn is_no_path(text: &str) -> bool {
    let text = bare(text).trim_end_matches(['.', '。', '!']);
    NO_PATH.iter().any(|it| it.eq_ignore_ascii_case(text))
}

/// What stands before `, cost 15`, `(total cost = 6+9 = 15)`, `代价为 15` or `(15)`, and the cost.
fn split_cost(text: &str) -> Option<(&str, f64)> {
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
