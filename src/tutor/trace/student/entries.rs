//! Checks what a student wrote of one node, in a step or a list. A slip counts only the first time.

use std::collections::{HashMap, HashSet};

use crate::search::problem::{Linked, Problem};
use crate::tutor::answer::{Entry, Values};
use crate::tutor::trace::explain::Fault;
use crate::tutor::trace::search::Search;
use crate::tutor::trace::task::Task;
use crate::tutor::trace::values::{self, Carry};

pub struct Entries<'a, P: Problem, S> {
    task: &'a Task<'a, P, S>,
    /// How many steps there have been.
    pub steps: usize,
    /// By the node's number, until it gets another path.
    slips: HashMap<u32, Values>,
    wrong_h: HashMap<P::State, f64>,
    /// Where the answer gives ancestors: each parent and child that there has been.
    links: Option<HashSet<[P::State; 2]>>,
    wrong_links: HashSet<[P::State; 2]>,
}

impl<'a, P: Problem, S> Entries<'a, P, S> {
    pub fn new(task: &'a Task<'a, P, S>) -> Self {
        let (slips, wrong_h, wrong_links) = Default::default();
        let links = task.answer.has_ancestors.then(HashSet::new);
        Self { task, steps: 0, slips, wrong_h, links, wrong_links }
    }

    pub fn note_opened(&mut self, search: &Search<'_, P>) {
        self.slips.remove(&search.last_opened);
        if let Some(links) = &mut self.links {
            let Linked { node, parent, .. } = search.tables.link(search.last_opened);
            links.extend(parent.map(|parent| [parent, node.state]));
        }
    }

    pub fn faults(&self, entry: &Entry<S>, number: u32, node: &Linked<P>) -> Vec<Fault> {
        let mut earlier = self.slips.get(&number).copied().unwrap_or_default();
        earlier.h = earlier.h.or(self.wrong_h.get(&node.node.state).copied());
        let wrong = values::wrong::<P>(
            &self.task.method,
            (entry.values, earlier),
            &node.node,
            self.steps + 1,
        );
        let has_wrong_path = !entry.ancestors.is_empty() && !self.has_right_ancestors(entry, node);
        wrong
            .into_iter()
            .map(Fault::Value)
            .chain(has_wrong_path.then_some(Fault::Ancestors))
            .collect()
    }

    /// Takes note of the entry's faults, so that they do not count again.
    pub fn excuse(&mut self, entry: &Entry<S>, number: u32) {
        self.slips.insert(number, entry.values);
        self.wrong_h.extend(entry.values.h.map(|h| ((self.task.state_of)(&entry.state), h)));
        self.wrong_links.extend(Vec::from_iter(self.links_of(entry)));
    }

    /// Goes on from the entry's values, for a node that is not in CLOSED. Returns whether they differ.
    pub fn carry(
        &self,
        search: &mut Search<'_, P>,
        entry: &Entry<S>,
        number: u32,
        carry: Carry,
    ) -> bool {
        let node = search.tables.node(number);
        let (g, h) = values::carried(&self.task.method, entry.values, &node, carry);
        let differs = (g, h) != (node.g, node.h);
        if differs {
            search.revalue(number, g, h);
        }
        differs
    }

    pub fn bytes(&self) -> usize {
        self.links.as_ref().map_or(0, |links| 4 * links.len() * size_of::<[P::State; 2]>())
    }

    /// An ancestor may have been given a cheaper path since, so only the parent must be the present one.
    fn has_right_ancestors(&self, entry: &Entry<S>, node: &Linked<P>) -> bool {
        let last = entry.ancestors.len() - 1;
        self.links_of(entry).enumerate().all(|(index, link)| {
            let is_right = match index == last {
                true => node.parent.as_ref() == Some(&link[0]),
                false => self.links.as_ref().is_some_and(|links| links.contains(&link)),
            };
            is_right || self.wrong_links.contains(&link)
        })
    }

    fn links_of(&self, entry: &Entry<S>) -> impl Iterator<Item = [P::State; 2]> {
        let children = entry.ancestors.iter().chain([&entry.state]).skip(1);
        entry
            .ancestors
            .iter()
            .zip(children)
            .map(|link| <[&S; 2]>::from(link).map(self.task.state_of))
    }
}
