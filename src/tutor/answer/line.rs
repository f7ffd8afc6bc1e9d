//! One line of a trace: a step, several steps, or nothing.

use super::entry::bare;
use super::listing::BRACKETS;
use super::values::is_separator;
use super::words::{Label, split_label, without_lead_in};
use super::{Entry, Reader, Values};
use crate::text::lines::{is_fence, is_rule, spreadsheet_error};
use crate::text::{Excerpt, Phrase, list, message, number};

impl<S: PartialEq> Reader<'_, S> {
    /// An empty line or row, a rule, a code fence, or a comment.
    pub(super) fn is_skipped(&self, line: &str) -> bool {
        // A spreadsheet quotes a comment that has a comma.
        let start = line.trim_start().trim_start_matches('"');
        let Some(comment) = start.strip_prefix('#') else {
            let is_empty = line
                .chars()
                .all(|it| is_separator(it) || "\"↓⇓".contains(it) || ('─'..='╿').contains(&it));
            let is_rule = is_fence(line)
                || is_rule(line.replace(',', "").trim())
                || list::ARROWS.contains(&line.trim());
            return (is_empty || is_rule) && (start.is_empty() || self.entry(line).is_err());
        };
        let is_read = |text: &str| self.line(text, true).is_ok();
        let begins_a_state = match self.has_names() {
            true => is_read(line) || line.split(is_separator).next().is_some_and(is_read),
            false => is_read(line) && !is_read(comment),
        };
        !begins_a_state && spreadsheet_error(start).is_none()
    }

    /// `is_alone` says that the trace has no other line.
    pub(super) fn line(&self, text: &str, is_alone: bool) -> Result<Vec<Entry<S>>, Phrase> {
        let has_arrow = list::has_arrow(text);
        let cause = match self.entry(text) {
            Ok(_) if self.is_numbered_or_valued(text) => {
                return Err(message!("ordinal-or-value", text = Excerpt::of(text)).into());
            }
            // A lenient grammar may take what stands before an arrow for a label.
            Ok(entry) if self.has_names() || !has_arrow => return Ok(vec![entry]),
            entry => entry.err(),
        };
        let caption = split_label(text).filter(|it| matches!(it.0, Label::Order | Label::Solution));
        let text = self.without_counter(without_lead_in(caption.map_or(text, |it| it.1)).trim());
        if bare(text).is_empty() {
            return Ok(Vec::new());
        }
        // Under passes, each of them begins at the start too.
        if let Some(paths) = self.paths(text).filter(|it| it.len() > 1 && !self.has_passes) {
            return Ok(paths);
        }
        let words =
            || text.split(|it| is_separator(it) || it == '、').filter(|it| !it.is_empty()).skip(1);
        // Where nodes are numbers, "1 5" among other lines is a node and a value.
        let is_list =
            is_alone || has_arrow || caption.is_some() || !words().any(|it| self.may_be_value(it));
        let has_values =
            |items: &Vec<Entry<S>>| items.iter().any(|it| it.values != Values::default());
        let items =
            self.written_list(text).map(|it| it.filter(|items| is_list || has_values(items)));
        // Where a number can only be a state, it makes the line a list, even one with a typo.
        let has_more_states =
            !self.has_names() && (has_arrow || words().any(|it| self.entry(it).is_ok()));
        let entry = self.entry_with_numbers(text).filter(|_| !has_more_states && caption.is_none());
        match (entry, items) {
            (Some(Ok(_)), Ok(Some(_))) if self.has_names() => {
                Err(message!("values-or-list", text = Excerpt::of(text)).into())
            }
            (_, Ok(Some(items))) => Ok(items),
            (Some(entry), _) => Ok(vec![entry?]),
            (None, Err(cause)) => Err(cause),
            (None, Ok(None)) => {
                let no_list = || message!("no-list", text = Excerpt::of(text)).into();
                let cause = self.typo(text).or(cause).unwrap_or_else(no_list);
                Err(if self.has_names() { message!("with-forms", cause).into() } else { cause })
            }
        }
    }

    /// Also in brackets, as a program prints it, or with "and" before the last.
    fn written_list(&self, text: &str) -> Result<Option<Vec<Entry<S>>>, Phrase> {
        let whole = text.trim_end_matches(['.', '。']);
        let inner = BRACKETS.iter().find_map(|it| whole.strip_prefix(it.0)?.strip_suffix(it.1));
        let plainer = inner.map_or_else(|| text.replace(" and ", ", "), |it| it.replace('\'', ""));
        match self.sequence(text)? {
            None if plainer != text => self.sequence(&plainer),
            entries => Ok(entries),
        }
    }

    /// In a list with a typo, the piece that is no state is the one to name.
    fn typo(&self, text: &str) -> Option<Phrase> {
        let among = |pieces: Vec<&str>| {
            let is_list = !pieces.iter().any(|it| self.may_be_value(it))
                && pieces.iter().any(|it| self.entry(it).is_ok());
            pieces.iter().find_map(|it| self.entry(it).err()).filter(|_| is_list)
        };
        let words =
            text.split([' ', '-']).filter(|it| !it.is_empty() && !text.contains(['=', ':']));
        among(list::pieces(text)).or_else(|| among(words.collect()))
    }

    fn may_be_value(&self, text: &str) -> bool {
        self.has_names() && number::is_attempted(text)
    }

    /// Whether it is `2: 3`, where both are nodes.
    fn is_numbered_or_valued(&self, text: &str) -> bool {
        let is_both = |it: &str| self.may_be_value(it.trim()) && (self.read_state)(it).is_ok();
        text.split_once(':').is_some_and(|it| is_both(it.0) && is_both(it.1))
            && (self.read_state)(text).is_err()
    }

    /// What follows the `1` of `1 S` or `1、S`, where that cannot belong to a state.
    fn without_counter<'t>(&self, text: &'t str) -> &'t str {
        let rest = text.trim_start_matches(|it: char| it.is_ascii_digit());
        let number = &text[..text.len() - rest.len()];
        let marks: &[char] = if self.has_names() { &[' ', '\t', '、'] } else { &['、'] };
        let is_counter = |rest: &&str| {
            let is_before_state = || {
                self.entry(rest).is_ok()
                    || self.entry_with_numbers(rest).is_some_and(|it| it.is_ok())
            };
            matches!(number.len(), 1..4)
                && (self.read_state)(number).is_err()
                && !self.may_be_value(rest)
                && is_before_state()
        };
        rest.strip_prefix(marks).map(str::trim_start).filter(is_counter).unwrap_or(text)
    }
}
