//! From an answer's rows, each with a node or lists or both, to its steps.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::{Answer, Checkpoint, Entry, List, Listings, Step, Unread, at_line};
use crate::text::message;

const MAX_STEPS: usize = 1_000_000;

pub struct Row<S> {
    pub line: usize,
    pub node: Option<Entry<S>>,
    pub lists: Listings<S>,
}

pub struct Rows<'a, S> {
    pub rows: Vec<Row<S>>,
    /// The states in them.
    count: usize,
    checkpoint: Checkpoint<'a>,
}

impl<'a, S: Clone + Eq + Hash> Rows<'a, S> {
    pub fn new(checkpoint: Checkpoint<'a>) -> Self {
        Self { rows: Vec::new(), count: 0, checkpoint }
    }

    pub fn push(&mut self, row: Row<S>) -> Result<(), Unread> {
        if self.rows.len() == MAX_STEPS {
            return Err(at_line(row.line, message!("too-many-steps", limit = MAX_STEPS)));
        }
        let entries = row.node.iter().chain(row.lists.entries());
        self.count += 1 + entries.map(|it| 1 + it.ancestors.len()).sum::<usize>();
        self.rows.push(row);
        Ok((self.checkpoint)(self.count)?)
    }

    /// Adds its parts to the last row, if that has none of them yet.
    pub fn join(&mut self, mut row: Row<S>) -> Result<(), Unread> {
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

    pub fn first_state(&self) -> Option<S> {
        let Row { node, lists, .. } = self.rows.first()?;
        let closed = lists.get(List::Closed).and_then(|it| it.entries.first());
        let entry = node.as_ref().or(closed).or_else(|| lists.entries().next())?;
        Some(entry.ancestors.first().unwrap_or(&entry.state).clone())
    }

    pub fn into_answer(self, start: &S) -> Result<Answer<S>, Unread> {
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
        Ok(Answer::between(first, steps.collect::<Result<_, Unread>>()?, last))
    }
}

/// Where only the lists are given, a row's node is the one that has left OPEN since the row before.
fn name_nodes<S: Clone + Eq + Hash>(rows: &mut [Row<S>], start: &S) -> Result<(), Unread> {
    if let Some(first) = rows.first_mut() {
        let count = |list| first.lists.get(list).map(|it| it.entries.len());
        let has_start = |list| states(&first.lists, list).contains(start);
        let is_initial = has_start(List::Open) && count(List::Open) == Some(1)
            || count(List::Closed) == Some(0) && count(List::Open).is_none();
        first.node = (!is_initial).then(|| Entry::bare(start.clone()));
    }
    for index in 1..rows.len() {
        let state = taken(&rows[index - 1].lists, &rows[index].lists);
        let state =
            state.ok_or_else(|| at_line(rows[index].line, message!("nothing-left-open")))?;
        rows[index].node = Some(Entry::bare(state));
    }
    Ok(())
}

/// A slip in a list can make it several nodes, or show only in one list.
fn taken<S: Clone + Eq + Hash>(before: &Listings<S>, after: &Listings<S>) -> Option<S> {
    let only_in = |one, other, list| {
        let mut others = HashMap::<&S, usize>::new();
        entries(other, list).iter().for_each(|it| *others.entry(&it.state).or_default() += 1);
        let mut own = Vec::from_iter(entries(one, list));
        own.retain(|it| {
            others.get_mut(&it.state).filter(|it| **it > 0).map(|it| *it -= 1).is_none()
        });
        own
    };
    let (left, closed) = (only_in(before, after, List::Open), only_in(after, before, List::Closed));
    let has_left = HashSet::<&S>::from_iter(left.iter().map(|it| &it.state));
    let both = closed.iter().find(|it| has_left.contains(&it.state));
    let f = |entry: &Entry<S>| entry.values.f.unwrap_or(0.0);
    let best = left.iter().min_by(|one, other| f(one).total_cmp(&f(other)));
    // A node that was missing from one CLOSED is new in the next, but was not on OPEN.
    let was_open = states(before, List::Open);
    let new = closed.iter().rfind(|it| was_open.contains(&it.state)).or(closed.last());
    Some(both.or(new).or(best)?.state.clone())
}

fn entries<S>(lists: &Listings<S>, list: List) -> &[Entry<S>] {
    lists.get(list).map_or(&[], |it| &it.entries)
}

fn states<S: Eq + Hash>(lists: &Listings<S>, list: List) -> HashSet<&S> {
    entries(lists, list).iter().map(|it| &it.state).collect()
}
