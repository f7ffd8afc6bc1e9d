//! A state that is written over several lines, with its values above, beside or below it.

use std::hash::Hash;

use super::values::{self, Term};
use super::words::without_lead_in;
use super::{Entry, Reader};
use crate::text::Phrase;

/// Where the size of a state is not yet known.
const MAX_LINES: usize = 32;

impl<S: Clone + Eq + Hash> Reader<'_, S> {
    /// The entries with which the numbered lines begin, and how many lines they take.
    pub(super) fn line_or_block(
        &self,
        lines: &[(usize, &str)],
        is_alone: bool,
    ) -> Result<(Vec<Entry<S>>, usize), Phrase> {
        let line = self.line(lines[0].1, is_alone).map(|entries| (entries, 1));
        let is_caption = line.as_ref().is_ok_and(|it| it.0.is_empty());
        let block =
            |count| self.block(lines, count).map(|it| it.map(|(entry, used)| (vec![entry], used)));
        match self.block_lines {
            _ if is_caption => line,
            Some(1) => line,
            Some(count) => line.or_else(|cause| block(count).unwrap_or(Err(cause))),
            // The first lines of a large state can be a small one.
            None => (2..=MAX_LINES).rev().find_map(|count| block(count)?.ok()).map_or(line, Ok),
        }
    }

    /// `None` where the lines are too few, or one of them is a state of its own.
    fn block(
        &self,
        lines: &[(usize, &str)],
        count: usize,
    ) -> Option<Result<(Entry<S>, usize), Phrase>> {
        let (mut rows, mut terms, mut used) = (Vec::new(), Vec::new(), 0);
        for &(number, line) in lines.iter().take(count + 3) {
            let text = without_name(without_lead_in(line));
            let (row, values) = split_values(text);
            // After an empty line they head the next block, if it follows at once.
            let heads_next = || {
                number > lines[used - 1].0 + 1
                    && lines.get(used + 1).is_some_and(|it| it.0 == number + 1)
            };
            let is_below = used > 0 && text == line.trim_start() && !heads_next();
            // Values between two blocks belong to the first, unless it has some above or beside it.
            let has_own = |term: &Term| terms.iter().any(|it: &Term| it.label == term.label);
            if rows.len() == count && (!row.is_empty() || !is_below || values.iter().any(has_own)) {
                break;
            }
            rows.extend((!row.is_empty()).then_some(row));
            terms.extend(values);
            used += 1;
        }
        let is_whole = |row: &&str| self.block_lines.is_some() && self.entry(row).is_ok();
        let longest = rows.iter().map(|row| row.matches(char::is_numeric).count()).max()?;
        let is_block =
            rows.len() == count && !rows.iter().any(is_whole) && longest <= 4 * MAX_LINES;
        let state = is_block.then(|| (self.read_state)(&rows.join("\n")))?;
        Some(state.and_then(|state| Ok((self.add_values(Entry::bare(state), terms)?, used))))
    }
}

/// Textbooks number the states S0, S1 and so on.
fn without_name(text: &str) -> &str {
    let number = text.strip_prefix('S').filter(|it| it.starts_with(|it: char| it.is_ascii_digit()));
    number.map_or(text, |it| {
        it.trim_start_matches(|it: char| it.is_ascii_digit()).trim_start_matches([':', ' '])
    })
}

/// A row of numbers in brackets is no g, h and f, so these need labels or a sum, or stand alone.
fn split_values(text: &str) -> (&str, Vec<Term<'_>>) {
    let are_values = |(head, terms): &(&str, Vec<Term>)| {
        let tail = &text[head.len()..];
        terms.len() == 1 || tail.contains(['=', ':'])
    };
    let (row, terms) = values::splits(text).filter(are_values).last().unwrap_or((text, Vec::new()));
    (row.trim(), terms)
}
