//! A trace in lines, each of which is a step, a list of steps, OPEN and CLOSED, or a comment.

use std::hash::Hash;

use super::entry::{bare, into_path};
use super::listing::{split_lists, split_outside_brackets};
use super::rows::{Row, Rows};
use super::values::is_separator;
use super::words::{Label, split_label, without_lead_in, without_ordinal};
use super::{Entry, List, Listings, Reader, Unread, at_line};
use crate::text::table::{SPREADSHEET_ERRORS, is_rule};
use crate::text::{Excerpt, Phrase, list, message, number};

/// In place of a node, beside the lists before the first step.
const INITIAL: [&str; 8] =
    ["initial", "initially", "init", "start", "初始", "初始化", "初始状态", "开始"];

type NodeAndLists<S> = (Option<Entry<S>>, Listings<S>);

impl<S: Clone + Eq + Hash> Reader<'_, S> {
    /// The lines are numbered.
    pub(super) fn lines(
        &self,
        lines: &[(usize, &str)],
        rows: &mut Rows<'_, S>,
    ) -> Result<(), Unread> {
        let lines = Vec::from_iter(lines.iter().copied().filter(|it| !self.is_skipped(it.1)));
        let (mut rest, mut has_row, mut line_ends) = (&lines[..], false, Vec::new());
        while let Some(&(line, text)) =
            rest.first().filter(|_| !self.is_first_enough || rows.rows.len() < 2)
        {
            // A step's number begins a row.
            let mut may_join = has_row && without_ordinal(text).len() == text.len();
            let mut add = |node, lists| {
                let row = Row { line, node, lists };
                if std::mem::replace(&mut may_join, true) { rows.join(row) } else { rows.push(row) }
            };
            let (mut length, is_alone) = (1, lines.len() == 1);
            if let Some(read) = self.line_with_lists(text) {
                let (node, lists) = read.map_err(|cause| at_line(line, cause))?;
                add(node, lists)?;
            } else {
                let (entries, used) =
                    self.line_or_block(rest, is_alone).map_err(|cause| at_line(line, cause))?;
                entries.into_iter().try_for_each(|entry| add(Some(entry), Listings::NONE))?;
                length = used;
            }
            (rest, has_row) = (&rest[length..], may_join);
            line_ends.extend(
                (line_ends.last().unwrap_or(&0) < &rows.rows.len()).then_some(rows.rows.len()),
            );
            if self.is_first_enough && rows.first_state().is_some() {
                break;
            }
        }
        self.fold_paths(&mut rows.rows, &line_ends);
        Ok(())
    }

    /// An empty line or row, a rule, a code fence, or a comment.
    pub(super) fn is_skipped(&self, line: &str) -> bool {
        // A spreadsheet quotes a comment that has a comma.
        let start = line.trim_start().trim_start_matches('"');
        let Some(comment) = start.strip_prefix('#') else {
            let is_empty = line
                .chars()
                .all(|it| is_separator(it) || "\"↓⇓".contains(it) || ('─'..='╿').contains(&it));
            let is_rule =
                is_rule(line.replace(',', "").trim()) || list::ARROWS.contains(&line.trim());
            return (is_empty || is_rule) && (start.is_empty() || self.entry(line).is_err());
        };
        let is_read = |text: &str| self.line(text, true).is_ok();
        let begins_a_state = match self.has_names() {
            true => is_read(line) || line.split(is_separator).next().is_some_and(is_read),
            false => is_read(line) && !is_read(comment),
        };
        !begins_a_state && !SPREADSHEET_ERRORS.iter().any(|error| start.starts_with(error))
    }

    /// The node of a row that has lists, if it names one.
    pub(super) fn node_beside_lists(&self, text: &str) -> Result<Option<Entry<S>>, Phrase> {
        self.entry_or_path(text).map(Some).or_else(|cause| {
            let word = bare(without_lead_in(text)).trim_end_matches([':', '.']);
            if self.is_blank(word) || INITIAL.contains(&&*word.to_lowercase()) {
                Ok(None)
            } else {
                Err(cause)
            }
        })
    }

    /// `Expand A: OPEN=(B C) CLOSED=(S A)`. `None` where the line has no lists.
    fn line_with_lists(&self, line: &str) -> Option<Result<NodeAndLists<S>, Phrase>> {
        let (before, texts) =
            split_lists(line).filter(|_| !self.has_names() || self.entry(line).is_err())?;
        let node =
            |text| self.node_beside_lists(bare(text).trim_end_matches([':', '-', '>', '→', ' ']));
        let read = || {
            let is_counter = number::is_attempted(bare(before))
                && before.len() < 4
                && self.entry(before).is_err();
            let (mut named, mut lists) =
                (if is_counter { None } else { node(before)? }, Listings::NONE);
            for (list, text) in texts {
                let listing = self.listing(list, text).or_else(|cause| {
                    // The node may follow a list in brackets.
                    let first = split_outside_brackets(text, is_separator)
                        .first()
                        .copied()
                        .unwrap_or_default();
                    let after = text[first.len()..]
                        .trim_start_matches(|it| is_separator(it) || "-=>→⇒".contains(it));
                    let is_split = named.is_none() && first.starts_with(['(', '[', '{']);
                    named =
                        Some(is_split.then(|| node(after).ok().flatten()).flatten().ok_or(cause)?);
                    self.listing(list, first)
                })?;
                if lists.0[list as usize].replace(listing).is_some() {
                    let name = if list == List::Open { "OPEN" } else { "CLOSED" };
                    return Err(message!("value-twice", name).into());
                }
            }
            Ok((named, lists))
        };
        Some(read())
    }

    /// `is_alone` says that the trace has no other line.
    pub(super) fn line(&self, text: &str, is_alone: bool) -> Result<Vec<Entry<S>>, Phrase> {
        let has_arrow = list::has_arrow(text);
        let cause = match self.entry(text) {
            // A lenient grammar may take what stands before an arrow for a label.
            Ok(entry) if self.has_names() || !has_arrow => return Ok(vec![entry]),
            entry => entry.err(),
        };
        let caption = split_label(text).filter(|it| matches!(it.0, Label::Order | Label::Solution));
        let text = without_lead_in(caption.map_or(text, |it| it.1)).trim();
        if bare(text).is_empty() {
            return Ok(Vec::new());
        }
        // Under passes, each of them begins at the start too.
        if let Some(paths) = self.paths(text).filter(|it| it.len() > 1 && !self.has_passes) {
            return Ok(paths);
        }
        let pieces = list::pieces(text);
        let may_be_value = |text: &str| self.has_names() && number::is_attempted(text);
        // Where nodes are numbers, "1 5" among other lines is a node and a value.
        let words = || text.split(is_separator).filter(|it| !it.is_empty()).skip(1);
        let is_list = is_alone || has_arrow || caption.is_some() || !words().any(may_be_value);
        let inner = text
            .trim_end_matches(['.', '。'])
            .strip_prefix('[')
            .and_then(|it| it.strip_suffix(']'));
        let items = match self.sequence(text) {
            Ok(None) if inner.is_some() => {
                self.sequence(&inner.unwrap_or_default().replace('\'', ""))
            }
            items => items,
        };
        let items = items.map(|it| {
            it.filter(|items| is_list || items.iter().any(|it| it.values != Default::default()))
        });
        // Where a number can only be a state, it makes the line a list, even one with a typo.
        let has_more_states =
            !self.has_names() && (has_arrow || words().any(|it| self.entry(it).is_ok()));
        match (
            self.entry_with_numbers(text).filter(|_| !has_more_states && caption.is_none()),
            items,
        ) {
            (Some(Ok(_)), Ok(Some(_))) if self.has_names() => {
                Err(message!("values-or-list", text = Excerpt::of(text)).into())
            }
            (_, Ok(Some(items))) => Ok(items),
            (Some(entry), _) => Ok(vec![entry?]),
            (None, Err(cause)) => Err(cause),
            (None, Ok(None)) => {
                // In a list with a typo, the piece that is no state is the one to name.
                let words = Vec::from_iter(text.split([' ', '-']).filter(|it| !it.is_empty()));
                let typo = |pieces: &[&str]| {
                    let is_list = !pieces.iter().any(|it| may_be_value(it))
                        && pieces.iter().any(|it| self.entry(it).is_ok());
                    pieces.iter().find_map(|it| self.entry(it).err()).filter(|_| is_list)
                };
                let typo =
                    typo(&pieces).or_else(|| typo(&words).filter(|_| !text.contains(['=', ':'])));
                let cause = typo
                    .or(cause)
                    .unwrap_or_else(|| message!("no-list", text = Excerpt::of(text)).into());
                Err(if self.has_names() { message!("with-forms", cause).into() } else { cause })
            }
        }
    }

    /// Makes one step of each line, where the lines are the paths to the nodes. `ends` has the
    /// number of rows up to the end of each line.
    fn fold_paths(&self, rows: &mut Vec<Row<S>>, ends: &[usize]) {
        let is_at_start =
            |row: &Row<S>| row.node.as_ref().map(|it| &it.state) == self.start.as_ref();
        let lines = || [0].iter().chain(ends).zip(ends).map(|(&start, &end)| &rows[start..end]);
        let is_plain = |row: &Row<S>| {
            row.lists.is_empty()
                && row
                    .node
                    .as_ref()
                    .is_some_and(|it| it.values == Default::default() && it.ancestors.is_empty())
        };
        let has_paths = ends.len() > 1
            && 2 * lines().filter(|line| is_at_start(&line[0])).count() > ends.len()
            && lines().all(|line| line[..line.len() - 1].iter().all(is_plain) && line[line.len() - 1].node.is_some())
            // A line for each pass has the start alone only once.
            && (!self.has_passes || lines().filter(|line| line.len() == 1 && is_at_start(&line[0])).count() > 1);
        if !has_paths || ends.len() == rows.len() {
            return;
        }
        let lengths = Vec::from_iter(lines().map(<[_]>::len));
        let mut flat = std::mem::take(rows).into_iter();
        rows.extend(lengths.into_iter().filter_map(|length| {
            let ancestors = Vec::from_iter(flat.by_ref().take(length - 1).filter_map(|it| it.node));
            let last = flat.next()?;
            Some(Row { node: into_path(ancestors.into_iter().chain(last.node).collect()), ..last })
        }));
    }
}
