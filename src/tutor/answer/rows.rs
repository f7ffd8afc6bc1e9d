//! From an answer's rows, each with a node or lists or both, to its steps.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::{Answer, Checkpoint, Entry, List, Listings, PathClaim, ReadError, Step, at_line};
use crate::text::message;

const MAX_STEPS: usize = 1_000_000;

pub(crate) struct Row<S> {
    pub line: usize,
    pub node: Option<Entry<S>>,
    pub lists: Listings<S>,
}

pub(crate) struct Rows<'a, S> {
    pub rows: Vec<Row<S>>,
    /// One that had no label, and was first taken for steps.
    pub path: Option<PathClaim<S>>,
    /// The states in the rows.
    count: usize,
    checkpoint: Checkpoint<'a>,
}

impl<'a, S: Clone + Eq + Hash> Rows<'a, S> {
    pub(crate) fn new(checkpoint: Checkpoint<'a>) -> Self {
        Self { rows: Vec::new(), path: None, count: 0, checkpoint }
    }

    pub(crate) fn push(&mut self, row: Row<S>) -> Result<(), ReadError> {
        if self.rows.len() == MAX_STEPS {
            return Err(at_line(row.line, message!("too-many-steps", limit = MAX_STEPS)));
        }
        let entries = row.node.iter().chain(row.lists.entries());
        self.count += 1 + entries.map(|it| 1 + it.ancestors.len()).sum::<usize>();
        self.rows.push(row);
        Ok((self.checkpoint)(self.count)?)
    }

    /// Adds its parts to the last row, if that has none of them yet.
    pub(crate) fn join(&mut self, mut row: Row<S>) -> Result<(), ReadError> {
        let is_free = |last: &mut Row<S>| {
            (last.node.is_none() || row.node.is_none())
                && row.lists.iter().all(|it| last.lists.get(it.0).is_none())
        };
        if let Some(last) = self.rows.pop_if(is_free) {
            let [open, closed] = last.lists.0;
            let [own_open, own_closed] = row.lists.0;
            row = Row {
                line: last.line,
                node: last.node.or(row.node),
                lists: Listings([open.or(own_open), closed.or(own_closed)]),
            };
        }
        self.push(row)
    }

    pub(crate) fn first_state(&self) -> Option<S> {
        let Row { node, lists, .. } = self.rows.first()?;
        let closed = lists.get(List::Closed).and_then(|it| it.entries.first());
        let entry = node.as_ref().or(closed).or_else(|| lists.entries().next())?;
        Some(entry.ancestors.first().unwrap_or(&entry.state).clone())
    }

    pub(crate) fn into_answer(self, start: &S) -> Result<Answer<S>, ReadError> {
        let mut rows = self.rows;
        if rows.iter().all(|row| row.node.is_none()) {
            name_nodes(&mut rows, start)?;
        }
        let is_first_alone = rows.first().is_some_and(|row| row.node.is_none());
        let first = is_first_alone.then(|| rows.remove(0));
        let [first, last] = [first, rows.pop_if(|it| it.node.is_none())]
            .map(|it| it.map_or(Listings::NONE, |it| it.lists));
        let steps = rows.into_iter().map(|Row { line, node, lists }| {
            Ok(Step::with_lists(
                node.ok_or_else(|| at_line(line, message!("row-without-node")))?,
                lists,
            ))
        });
        Ok(Answer {
            path: self.path,
            ..Answer::between(first, steps.collect::<Result<_, ReadError>>()?, last)
        })
    }
}

/// Where only the lists are given, a row's node is the one that has left OPEN since the row before.
fn name_nodes<S: Clone + Eq + Hash>(rows: &mut Vec<Row<S>>, start: &S) -> Result<(), ReadError> {
    // One CLOSED, with nothing else, is the order.
    if let [Row { line, lists: Listings([None, closed]), .. }] = &mut rows[..] {
        let (line, order) = (*line, closed.take().into_iter().flat_map(|it| it.entries));
        *rows = order.map(|it| Row { line, node: Some(it), lists: Listings::NONE }).collect();
        return Ok(());
    }
    let (mut nodes, mut taken) = (Vec::new(), HashSet::new());
    for (index, Row { line, lists, .. }) in rows.iter().enumerate() {
        let is_only_start = |list| matches!(entries(lists, list), [it] if it.state == *start);
        let state = match index.checked_sub(1) {
            Some(before) => taken_between(&rows[before].lists, lists, &taken),
            None if is_only_start(List::Open) || lists.entries().next().is_none() => {
                nodes.push(None);
                continue;
            }
            None => taken_between(&Listings::NONE, lists, &taken).or(Some(start)),
        };
        let state = state.ok_or_else(|| at_line(*line, message!("nothing-left-open")))?;
        taken.insert(state);
        nodes.push(Some(Entry::bare(state.clone())));
    }
    rows.iter_mut().zip(nodes).for_each(|(row, node)| row.node = node);
    Ok(())
}

/// The node that has left OPEN. A slip in a list, or a row left out, can make it several or none.
fn taken_between<'a, S: Eq + Hash>(
    before: &'a Listings<S>,
    after: &'a Listings<S>,
    taken: &HashSet<&S>,
) -> Option<&'a S> {
    let (left, closed) = (only_in(before, after, List::Open), only_in(after, before, List::Closed));
    let has_left = HashSet::<&S>::from_iter(left.iter().map(|it| &it.state));
    let is_open = HashSet::<&S>::from_iter(entries(after, List::Open).iter().map(|it| &it.state));
    // The last to be closed is the one that the lists are after.
    let is_taken_now =
        |state| has_left.contains(state) || !taken.contains(state) && !is_open.contains(state);
    let newest = closed.iter().rfind(|it| is_taken_now(&it.state));
    // A node whose state was taken before may only have been discarded.
    let rank =
        |entry: &Entry<S>| (taken.contains(&entry.state), entry.values.f.unwrap_or(0.0).to_bits());
    Some(&newest.or(left.iter().min_by_key(|it| rank(it))).or(closed.last())?.state)
}

/// The entries of `one` that `other` has no entry for.
fn only_in<'a, S: Eq + Hash>(
    one: &'a Listings<S>,
    other: &Listings<S>,
    list: List,
) -> Vec<&'a Entry<S>> {
    let mut counts = HashMap::<&S, usize>::new();
    entries(other, list).iter().for_each(|it| *counts.entry(&it.state).or_default() += 1);
    let mut own = Vec::from_iter(entries(one, list));
    own.retain(|it| counts.get_mut(&it.state).filter(|it| **it > 0).map(|it| *it -= 1).is_none());
    own
}

fn entries<S>(lists: &Listings<S>, list: List) -> &[Entry<S>] {
    lists.get(list).map_or(&[], |it| &it.entries)
}
