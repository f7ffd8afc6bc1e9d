//! One node: a state, with perhaps a number before it, and marks and values after it.

use super::values::{self, Term, is_separator, is_value};
use super::vocabulary::MARKS;
use super::words::without_lead_in;
use super::{Entry, Reader, Values};
use crate::text::{Excerpt, Phrase, fields, list, message, split_letters, spreadsheet};

const MAX_MARKS: usize = 3;

impl<S: PartialEq> Reader<'_, S> {
    /// `A`, `2. A`, `A*(5)` or `A g=1 f=5`. Something is taken off only while the rest is no state,
    /// since a state may end in a star or a bracket of its own.
    pub(super) fn entry(&self, text: &str) -> Result<Entry<S>, Phrase> {
        let cause = match (self.read_state)(text) {
            Ok(state) => return Ok(Entry::bare(state)),
            Err(cause) => cause,
        };
        let (whole, rest) = (bare(text), bare(without_lead_in(text)));
        let read = |part: &str| self.with_values(part, (part == text).then(|| cause.clone()));
        let entry = read(rest);
        if entry.is_err() && whole != rest { read(whole).or(entry) } else { entry }
    }

    /// `cause` is why the text is no state, if that is known.
    fn with_values(&self, text: &str, cause: Option<Phrase>) -> Result<Entry<S>, Phrase> {
        let mut cause = match self.marked_state(text, cause) {
            Ok(state) => return Ok(Entry::bare(state)),
            Err(cause) => cause,
        };
        let pair = fields::inside(text, &[('(', ')')]).and_then(|it| it.rsplit_once(','));
        let pair = pair.and_then(|(one, other)| match [one, other].map(|it| is_value(it.trim())) {
            [false, true] => Some((one, other)),
            [true, false] => Some((other.trim(), one)),
            _ => None,
        });
        let pair = pair.map(|(state, f)| (state.trim_matches('\''), vec![Term::new("f", f)]));
        let unmarked = unmarked(text).last().unwrap_or(text);
        for (head, terms) in values::splits(unmarked).chain(pair) {
            let mut named = terms.iter().filter_map(|it| it.argument).filter(|&it| it != "n");
            let Some(head) = Some(bare(head)).filter(|it| !it.is_empty()).or_else(|| named.next())
            else {
                continue;
            };
            match self.marked_state(head, None) {
                Ok(state)
                    if named.all(|it| self.marked_state(it, None).is_ok_and(|it| it == state)) =>
                {
                    return self.add_values(Entry::bare(state), terms);
                }
                Ok(_) => {}
                Err(error) => cause = error,
            }
        }
        Err(cause)
    }

    fn marked_state(&self, text: &str, cause: Option<Phrase>) -> Result<S, Phrase> {
        cause.map_or_else(|| (self.read_state)(text), Err).or_else(|cause| {
            // The client spells out the characters that could drive a terminal.
            let texts = std::iter::once(text).chain(unmarked(text)).filter(|it| it.contains("\\u"));
            let mut unescaped = texts.flat_map(spreadsheet::unguarded);
            let state = unmarked(text).find_map(|it| (self.read_state)(it).ok());
            state.or_else(|| unescaped.find_map(|it| (self.read_state)(&it).ok())).ok_or(cause)
        })
    }

    /// `A 1 4 5`: an entry, then g, h and f. `None` where the text is not of that form.
    pub(super) fn entry_with_numbers(&self, text: &str) -> Option<Result<Entry<S>, Phrase>> {
        let (mut rest, mut terms) = (text, Vec::new());
        for label in ["f", "h", "g"] {
            let (before, value) = last_number(rest)?;
            terms.push(Term::new(label, value));
            rest = before.trim_end_matches(is_separator);
            if label != "g" && (self.read_state)(bare(rest)).is_ok() {
                return Some(Err(message!("needs-three-values", text = Excerpt::of(text)).into()));
            }
        }
        match self.entry(rest) {
            // After yet more numbers, the three may belong to a state with a typo.
            Err(_) if last_number(rest).is_some() => None,
            entry => Some(entry.and_then(|entry| self.add_values(entry, terms))),
        }
    }

    pub(super) fn add_values<'t>(
        &self,
        mut entry: Entry<S>,
        terms: impl IntoIterator<Item = Term<'t>>,
    ) -> Result<Entry<S>, Phrase> {
        terms.into_iter().try_for_each(|term| entry.values.add(term, self.formula))?;
        Ok(entry)
    }

    /// Several entries, between any separators or none. `None` where the text is not that.
    pub(super) fn sequence(&self, text: &str) -> Result<Option<Vec<Entry<S>>>, Phrase> {
        // The commonest list has only one reading, and looking for others takes ten times as long.
        if text.split_whitespace().all(|it| it.ends_with(')') && !it.starts_with('('))
            && let Ok(entries) = text.split_whitespace().map(|it| self.entry(it)).collect()
        {
            return Ok(Some(entries));
        }
        if let Some(items) = list::items(text, |item| self.entry(item).is_ok())? {
            return items
                .into_iter()
                .map(|item| self.entry(item))
                .collect::<Result<_, _>>()
                .map(Some);
        }
        let (head, terms) = values::splits(text).next().unwrap_or((text, Vec::new()));
        let is_name = |it: &str| (self.read_state)(it).is_ok();
        let Some(letters) = split_letters(head.trim(), &is_name) else { return Ok(None) };
        let mut entries: Vec<_> =
            letters.into_iter().map(|it| self.entry(it)).collect::<Result<_, _>>()?;
        let last = entries.pop().map(|last| self.add_values(last, terms)).transpose()?;
        Ok(last.map(|last| entries.into_iter().chain([last]).collect()))
    }

    /// A node, or the path to one: `S->A->D (11)`.
    pub(super) fn entry_or_path(&self, text: &str) -> Result<Entry<S>, Phrase> {
        let entry = self.entry(text);
        // A lenient grammar may take what stands before an arrow for a label.
        if entry.is_ok() && (self.has_names() || !list::has_arrow(text)) {
            return entry;
        }
        let path = self.sequence(text).ok().flatten().filter(|it| self.is_path(it));
        path.and_then(into_path).map_or(entry, Ok)
    }

    /// Whether the entries can be the path to the last of them.
    pub(super) fn is_path(&self, entries: &[Entry<S>]) -> bool {
        let Some((_, ancestors)) = entries.split_last() else { return false };
        self.start.as_ref().is_none_or(|start| entries[0].state == *start)
            && ancestors.iter().all(|it| it.values == Values::default() && it.ancestors.is_empty())
    }
}

/// The last entry, with the others as its ancestors.
pub(crate) fn into_path<S>(mut entries: Vec<Entry<S>>) -> Option<Entry<S>> {
    let last = entries.pop()?;
    Some(Entry { ancestors: entries.into_iter().map(|it| it.state).collect(), ..last })
}

/// The text with one mark less at its end, then two, and so on.
fn unmarked(text: &str) -> impl Iterator<Item = &str> {
    let shorter =
        std::iter::successors(Some(text), |text| MARKS.strip_end(text).map(str::trim_end));
    shorter.skip(1).take(MAX_MARKS)
}

fn last_number(text: &str) -> Option<(&str, &str)> {
    let (before, last) = text.trim_end_matches(is_separator).rsplit_once(is_separator)?;
    Some((before, last.trim_matches('"'))).filter(|(_, last)| is_value(last))
}

/// Without the separators and quotes around it.
pub(crate) fn bare(text: &str) -> &str {
    let text = text.trim_matches(is_separator);
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}
