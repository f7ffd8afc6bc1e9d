//! A line that has OPEN or CLOSED: `Expand A: OPEN=(B C) CLOSED=(S A)`.

use super::entry::bare;
use super::listing::split_outside_brackets;
use super::title::Title;
use super::values::is_separator;
use super::words::{strip_list_name, without_lead_in};
use super::{Entry, List, Listings, Reader, vocabulary};
use crate::text::{Phrase, message};

pub(crate) type NodeAndLists<S> = (Option<Entry<S>>, Listings<S>);

impl<S: PartialEq> Reader<'_, S> {
    /// `None` where the line has no lists.
    pub(super) fn line_with_lists(&self, line: &str) -> Option<Result<NodeAndLists<S>, Phrase>> {
        let (before, texts) =
            split_lists(line).filter(|_| !self.has_names() || self.entry(line).is_err())?;
        Some(self.node_and_lists(before, &texts))
    }

    fn node_and_lists(
        &self,
        before: &str,
        texts: &[(List, &str)],
    ) -> Result<NodeAndLists<S>, Phrase> {
        let is_link = |it| is_separator(it) || ":-=>→⇒".contains(it);
        let (mut node, mut lists) =
            (self.node_beside_lists(before.trim_end_matches(is_link))?, Listings::NONE);
        for &(list, text) in texts {
            let listing = self.listing(list, text).or_else(|cause| {
                // The node may follow a list in brackets.
                let first =
                    split_outside_brackets(text, is_separator).first().copied().unwrap_or_default();
                let after = text[first.len()..].trim_start_matches(is_link);
                let is_split = node.is_none() && first.starts_with(['(', '[', '{']);
                node = Some(self.entry_or_path(after).ok().filter(|_| is_split).ok_or(cause)?);
                self.listing(list, first)
            })?;
            if lists.0[list as usize].replace(listing).is_some() {
                return Err(message!("value-twice", name = Title::List(list).name()).into());
            }
        }
        Ok((node, lists))
    }

    /// The node of a row that has lists, if it names one.
    pub(super) fn node_beside_lists(&self, text: &str) -> Result<Option<Entry<S>>, Phrase> {
        self.entry_or_path(text).map(Some).or_else(|cause| {
            let word = bare(without_lead_in(text)).trim_matches([':', '.', '(', ')', '、']);
            let is_counter = word.len() < 4 && word.parse::<u16>().is_ok();
            let is_none = is_counter || self.is_blank(word) || vocabulary::INITIAL.has(word);
            if is_none { Ok(None) } else { Err(cause) }
        })
    }
}

/// What stands before the first `OPEN =` or `CLOSED:` of a line, and then the text of each list.
pub(crate) fn split_lists(line: &str) -> Option<(&str, Vec<(List, &str)>)> {
    let has_mark = line.contains(['=', ':', '[', '{']);
    let starts = line.match_indices(char::is_alphabetic).map(|it| it.0).filter(|_| has_mark);
    let starts = starts.filter(|&at| !line[..at].ends_with(|it: char| it.is_ascii_alphabetic()));
    let mut labels = Vec::from_iter(starts.filter_map(|at| {
        let (list, rest) = strip_list_name(&line[at..])?;
        let rest =
            rest.strip_prefix(['=', ':']).or(rest.starts_with(['[', '{']).then_some(rest))?;
        Some((at, list, line.len() - rest.len()))
    }));
    // "priority queue" is one name.
    labels.dedup_by_key(|it| it.2);
    let ends = labels.iter().skip(1).map(|it| it.0).chain([line.len()]);
    let lists =
        labels.iter().zip(ends).map(|(&(_, list, start), end)| (list, bare(&line[start..end])));
    Some((&line[..labels.first()?.0], lists.collect()))
}
