//! Checks the OPEN and CLOSED that a student wrote. A node that is missing, or one too many, counts
//! only in the first list that has that fault.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::entries::Entries;
use crate::search::problem::{Linked, Problem, State};
use crate::search::rules::RepeatCheck;
use crate::text::message;
use crate::tutor::answer::{Entry, List, Listing};
use crate::tutor::trace::explain::{self, Fault};
use crate::tutor::trace::mistake::{Expected, MAX_EXPECTED, Mistake, MistakeKind};
use crate::tutor::trace::search::Search;
use crate::tutor::trace::task::Task;
use crate::tutor::trace::values::Carry;

/// Of a state's nodes, an entry is compared with this many. It keeps the work linear.
const MAX_COMPARED: usize = 200;

pub enum Difference<'a, S> {
    Missing(u32),
    Extra(&'a Entry<S>),
    Faulty(&'a Entry<S>, u32, Fault),
}

pub struct Lists<'a, P: Problem, S> {
    task: &'a Task<'a, P, S>,
    /// The nodes that each list must have.
    open: BTreeSet<u32>,
    closed: BTreeMap<P::State, u32>,
    /// Each state, as it was each time that it was taken.
    taken: HashMap<P::State, Vec<(u32, Linked<P>)>>,
    /// The states that a list may have, or not.
    optional: HashSet<(List, P::State)>,
}

impl<'a, P: Problem, S> Lists<'a, P, S> {
    pub fn new(task: &'a Task<'a, P, S>) -> Self {
        let (open, closed, taken, optional) = Default::default();
        Self { task, open, closed, taken, optional }
    }

    pub fn note_opened(&mut self, search: &Search<'_, P>) {
        let number = search.last_opened;
        if number == 0 {
            *self = Self::new(self.task);
        }
        self.open.insert(number);
        if !search.has_ids() {
            self.closed.remove(&search.tables.node(number).state);
        }
    }

    /// Just before the node is taken.
    pub fn note_taken(&mut self, search: &Search<'_, P>, number: u32) {
        let node = search.tables.link(number);
        self.open.remove(&number);
        if self.task.method.rules.repeat_check == RepeatCheck::Closed {
            search.nodes_of(&node.node.state, 0).for_each(|it| _ = self.open.remove(&it));
        }
        self.closed.insert(node.node.state.clone(), number);
        self.taken.entry(node.node.state.clone()).or_default().push((number, node));
    }

    /// From now on OPEN need not have the node.
    pub fn forget(&mut self, number: u32) {
        self.open.remove(&number);
    }

    /// From now on neither list need have the state, and either may.
    pub fn make_optional(&mut self, search: &Search<'_, P>, state: P::State) {
        search.nodes_of(&state, 0).for_each(|it| _ = self.open.remove(&it));
        self.closed.remove(&state);
        self.optional.extend([(List::Open, state.clone()), (List::Closed, state)]);
    }

    pub fn differences(
        &self,
        search: &Search<'_, P>,
        entries: &Entries<'_, P, S>,
        (list, listing): (List, &'a Listing<S>),
    ) -> Vec<Difference<'a, S>> {
        let (mut differences, mut listed) = (Vec::new(), HashSet::new());
        let mut unlisted = HashMap::<P::State, Vec<u32>>::new();
        for entry in &listing.entries {
            let state = (self.task.state_of)(&entry.state);
            let fault = |number, node: &Linked<P>| entries.faults(entry, number, node).pop();
            let found = match list {
                List::Open => {
                    let nodes = unlisted.entry(state.clone()).or_insert_with(|| {
                        let nodes = search
                            .nodes_of(&state, 0)
                            .chain(search.dropped(&state))
                            .chain(search.repeats_of(&state));
                        let mut nodes =
                            Vec::from_iter(nodes.take(listing.entries.len() + MAX_COMPARED));
                        // The best come last, and among them those that must be listed.
                        nodes.reverse();
                        nodes.sort_by_key(|it| self.open.contains(it));
                        nodes
                    });
                    let fault = |&it: &u32| fault(it, &search.tables.link(it));
                    let right =
                        nodes.iter().rev().take(MAX_COMPARED).position(|it| fault(it).is_none());
                    let place = nodes.len().checked_sub(1 + right.unwrap_or(0));
                    place
                        .map(|it| nodes.remove(it))
                        .map(|it| (it, right.map_or_else(|| fault(&it), |_| None)))
                }
                List::Closed => {
                    self.taken.get(&state).filter(|_| search.is_closed(&state)).map(|nodes| {
                        let mut recent = nodes.iter().rev().take(MAX_COMPARED);
                        let (number, node) = &nodes[nodes.len() - 1];
                        let is_right = recent.any(|(number, node)| fault(*number, node).is_none());
                        (*number, if is_right { None } else { fault(*number, node) })
                    })
                }
            };
            match found {
                Some((number, fault)) => {
                    listed.insert(number);
                    differences.extend(fault.map(|it| Difference::Faulty(entry, number, it)));
                }
                None if self.optional.contains(&(list, state)) => {}
                None => differences.push(Difference::Extra(entry)),
            }
        }
        if !listing.is_partial {
            let missing = self.required(list).filter(|it| !listed.contains(it));
            differences.extend(missing.map(Difference::Missing));
        }
        differences
    }

    /// Takes note of the differences, so that they do not count again, and goes on as `carry` says.
    pub fn excuse(
        &mut self,
        search: &mut Search<'_, P>,
        entries: &mut Entries<'_, P, S>,
        (list, differences): (List, &[Difference<'a, S>]),
        carry: Carry,
    ) {
        // A node in the wrong list is one slip, and not one in each.
        for difference in differences {
            let misplaced = match *difference {
                Difference::Missing(number) => search.tables.node(number).state,
                Difference::Extra(entry) => (self.task.state_of)(&entry.state),
                Difference::Faulty(entry, number, _) => {
                    entries.excuse(entry, number);
                    if list == List::Open {
                        entries.carry(search, entry, number, carry);
                    }
                    continue;
                }
            };
            let not_on_open = match (difference, list) {
                (&Difference::Missing(number), List::Open) => Some(number),
                (Difference::Extra(_), List::Closed) if !search.has_ids() => {
                    search.nodes_of(&misplaced, 0).next()
                }
                _ => None,
            };
            if let Some(number) = not_on_open {
                self.open.remove(&number);
                if carry != Carry::Nothing {
                    if carry == Carry::G {
                        search.undo_improvement(number);
                    }
                    search.drop_node(number);
                }
                self.optional.insert((List::Closed, misplaced));
            } else {
                self.closed.remove(&misplaced);
                self.optional.extend([(List::Open, misplaced.clone()), (List::Closed, misplaced)]);
            }
        }
    }

    /// `is_after` says on which side of the step the list stands.
    pub fn explain(
        &self,
        search: &mut Search<'_, P>,
        (step, is_after): (usize, bool),
        (list, differences): (List, &[Difference<'a, S>]),
    ) -> Mistake {
        let text = |number| self.task.text(&search.tables.link(number));
        let (kind, name) = match list {
            List::Open => (MistakeKind::WrongOpen, message!("open")),
            List::Closed => (MistakeKind::WrongClosed, message!("closed")),
        };
        let (given, story) = match differences[0] {
            Difference::Missing(number) => {
                (None, message!("list-lacks", list = name, node = explain::with_f(&text(number))))
            }
            Difference::Faulty(entry, number, fault) => {
                let (state, fault) = (self.task.name(&entry.state), fault.explain(&text(number)));
                (Some(entry), message!("list-entry", list = name, state, fault))
            }
            Difference::Extra(entry) => {
                let (own, state) =
                    ((self.task.state_of)(&entry.state), self.task.name(&entry.state));
                let is_open = search.nodes_of(&own, 0).next().is_some();
                let story = match list {
                    List::Open if is_open => message!("list-too-often", list = name, state),
                    List::Closed if is_open => message!("list-extra-open", list = name, state),
                    _ if search.is_closed(&own) => {
                        message!("list-extra-closed", list = name, state)
                    }
                    _ => message!("list-extra", list = name, state),
                };
                (Some(entry), story)
            }
        };
        let explanation = match is_after {
            true => message!("list-after", step, story),
            false => message!("list-before", step, story),
        };
        let right = match list {
            List::Open => search.tables.best_numbers(MAX_EXPECTED + 1),
            List::Closed => self.required(list).take(MAX_EXPECTED + 1).collect(),
        };
        let expected =
            Expected::from_iter(right.iter().map(|&it| self.task.text(&search.tables.link(it))));
        Mistake {
            given: given.map(|it| self.task.given(it)),
            ..Mistake::new(step, kind, explanation, expected)
        }
    }

    pub fn bytes(&self) -> usize {
        let state_bytes = self.closed.first_key_value().map_or(0, |it| size_of_val(it.0.words()));
        12 * self.open.len() + self.taken.len() * (6 * size_of::<Linked<P>>() + 4 * state_bytes)
    }

    fn required(&self, list: List) -> Box<dyn Iterator<Item = u32> + '_> {
        match list {
            List::Open => Box::new(self.open.iter().copied()),
            List::Closed => Box::new(self.closed.values().copied()),
        }
    }
}
