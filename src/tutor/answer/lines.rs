//! A trace in lines, each of which has steps, or OPEN and CLOSED.

use std::hash::Hash;

use super::entry::into_path;
use super::rows::{Row, Rows};
use super::words::without_ordinal;
use super::{Entry, Listings, PathClaim, ReadError, Reader, Values, at_line, values};

const MAX_TITLE_LINES: usize = 3;

impl<S: Clone + Eq + Hash> Reader<'_, S> {
    /// The lines are numbered.
    pub(super) fn lines(
        &self,
        lines: &[(usize, &str)],
        rows: &mut Rows<'_, S>,
    ) -> Result<(), ReadError> {
        let lines = Vec::from_iter(lines.iter().copied().filter(|it| !self.is_skipped(it.1)));
        let lines = &lines[self.title_count(&lines)..];
        // For each line that adds rows: how many there are then.
        let (mut rest, mut may_join, mut ends) = (lines, false, Vec::new());
        while let Some(&(line, text)) = rest.first() {
            // A step's number begins a row.
            may_join &= without_ordinal(text).len() == text.len();
            let mut add = |node, lists| {
                let row = Row { line, node, lists };
                if std::mem::replace(&mut may_join, true) { rows.join(row) } else { rows.push(row) }
            };
            if let Some(read) = self.line_with_lists(text) {
                let (node, lists) = read.map_err(|cause| at_line(line, cause))?;
                add(node, lists)?;
                rest = &rest[1..];
            } else {
                let read = self.line_or_block(rest, lines.len() == 1);
                let (entries, length) = read.map_err(|cause| at_line(line, cause))?;
                entries.into_iter().try_for_each(|entry| add(Some(entry), Listings::NONE))?;
                rest = &rest[length..];
            }
            if self.is_first_enough && rows.first_state().is_some() {
                return Ok(());
            }
            ends.extend(Some(rows.rows.len()).filter(|count| count > ends.last().unwrap_or(&0)));
        }
        rows.path = self.take_unlabelled_path(&mut rows.rows, &mut ends);
        if self.are_paths(&rows.rows, &ends) {
            fold_paths(&mut rows.rows, &ends);
        }
        Ok(())
    }

    /// The first lines are a title if they have words but no node or value, and the start follows them.
    fn title_count(&self, lines: &[(usize, &str)]) -> usize {
        let is_title = |(_, line): &&(usize, &str)| {
            line.matches(char::is_alphabetic).nth(1).is_some()
                && self.line_with_lists(line).is_none()
                && values::splits(line).next().is_none()
                && !line
                    .split(|it: char| !it.is_alphanumeric())
                    .any(|word| self.entry(word).is_ok())
                && self.line(line, true).is_err()
                && !reorders_values(line)
        };
        let count = lines.iter().take(MAX_TITLE_LINES).take_while(is_title).count();
        let mut checkpoint = |_| Ok(());
        let (mut rows, first) =
            (Rows::new(&mut checkpoint), Self { is_first_enough: true, start: None, ..*self });
        let is_at_start = count > 0
            && self.start.is_some()
            && first.lines(&lines[count..], &mut rows).is_ok()
            && rows.first_state() == self.start;
        if is_at_start { count } else { 0 }
    }

    /// A last line from the start to a goal is the path, if the steps have reached a goal before it.
    fn take_unlabelled_path(
        &self,
        rows: &mut Vec<Row<S>>,
        ends: &mut Vec<usize>,
    ) -> Option<PathClaim<S>> {
        let &[.., start, end] = &ends[..] else { return None };
        let is_goal =
            |index: usize| rows[index].node.as_ref().is_some_and(|it| (self.is_goal)(&it.state));
        let is_path =
            end - start > 1 && self.is_path_line(&rows[start..]) && self.is_at_start(&rows[start]);
        if !(is_path && is_goal(start - 1) && is_goal(end - 1) && rows[end - 1].lists.is_empty()) {
            return None;
        }
        ends.pop();
        let nodes = Vec::from_iter(rows.drain(start..).filter_map(|row| row.node));
        let cost = nodes.last().and_then(|it| it.values.g.or(it.values.f));
        Some(PathClaim {
            states: Some(nodes.into_iter().map(|it| it.state).collect()),
            cost,
            length: None,
        })
    }

    /// Whether the lines are the paths to the nodes.
    fn are_paths(&self, rows: &[Row<S>], ends: &[usize]) -> bool {
        let lines = || [0].iter().chain(ends).zip(ends).map(|(&start, &end)| &rows[start..end]);
        let from_start = || lines().filter(|line| self.is_at_start(&line[0]));
        // A line for each pass has the start alone only once.
        let are_passes = self.has_passes && from_start().filter(|line| line.len() == 1).count() < 2;
        matches!(ends, [1 | 2, _, ..])
            && 2 * from_start().count() > ends.len()
            && lines().all(|line| self.is_path_line(line))
            && !are_passes
    }

    /// Only its last node has values or lists.
    fn is_path_line(&self, line: &[Row<S>]) -> bool {
        line.iter().rev().enumerate().all(|(index, Row { node, lists, .. })| {
            let is_bare = |it: &Entry<S>| it.values == Values::default() && it.ancestors.is_empty();
            node.as_ref().is_some_and(|node| index == 0 || is_bare(node) && lists.is_empty())
        })
    }

    fn is_at_start(&self, row: &Row<S>) -> bool {
        row.node.as_ref().map(|it| &it.state) == self.start.as_ref()
    }
}

/// Whether a line has the titles of values in another order than that in which bare numbers are read.
fn reorders_values(line: &str) -> bool {
    let words =
        line.split(|it: char| !it.is_alphanumeric()).filter(|it| ["g", "h", "f"].contains(it));
    let order = String::from_iter(words);
    order.len() > 1 && order != "ghf" && !line.contains(['=', '+'])
}

/// Makes one row of each line that has several.
fn fold_paths<S>(rows: &mut Vec<Row<S>>, ends: &[usize]) {
    let mut flat = std::mem::take(rows).into_iter();
    rows.extend([0].iter().chain(ends).zip(ends).filter_map(|(start, end)| {
        let ancestors =
            Vec::from_iter(flat.by_ref().take(end - start - 1).filter_map(|it| it.node));
        let last = flat.next()?;
        if ancestors.is_empty() {
            return Some(last);
        }
        Some(Row { node: into_path(ancestors.into_iter().chain(last.node).collect()), ..last })
    }));
}
