//! Says whether a step takes a right node, and which of the nodes of its state it means.

use std::collections::HashSet;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::entries::Entries;
use crate::search::decimal::Decimal;
use crate::search::priority::{Score, TieBreak};
use crate::search::problem::{Cost, Problem};
use crate::search::rules::RepeatCheck;
use crate::tutor::answer::Step;
use crate::tutor::trace::choices::Choices;
use crate::tutor::trace::explain::Error;
use crate::tutor::trace::search::Search;
use crate::tutor::trace::task::Task;

pub struct Judge<'a, P: Problem, S> {
    task: &'a Task<'a, P, S>,
    choices: &'a mut Choices,
    /// By number: a hash that is equal for nodes of which the answer may as well mean either.
    kinds: Vec<u64>,
    /// Of the node taken last, and of all that were taken.
    last_kind: u64,
    taken_hash: u64,
}

impl<'a, P: Problem, S> Judge<'a, P, S> {
    pub fn new(task: &'a Task<'a, P, S>, choices: &'a mut Choices) -> Self {
        Self { task, choices, kinds: Vec::new(), last_kind: 0, taken_hash: 0 }
    }

    pub fn note_opened(&mut self, search: &Search<'_, P>) {
        if search.has_ids() {
            let (number, node) = (search.last_opened, search.tables.node(search.last_opened));
            let ancestors = if self.do_ancestors_matter() { self.last_kind } else { 0 };
            // With ids no two nodes are alike, and no two orders of taking them.
            let id = self.task.answer.has_ids.then_some(number);
            self.kinds.truncate(number as usize);
            self.kinds.push(FixedState::default().hash_one((
                ancestors,
                &node.state,
                node.g.decimal().0,
                id,
            )));
        }
    }

    pub fn note_taken(&mut self, number: u32) {
        self.last_kind = self.kinds.get(number as usize).copied().unwrap_or_default();
        self.taken_hash = match self.task.answer.has_ids {
            true => FixedState::default().hash_one((self.taken_hash, self.last_kind)),
            false => self.taken_hash.wrapping_add(self.last_kind),
        };
    }

    /// The node that the step means, if it may be taken when `first` is first on OPEN. Of several,
    /// it is the engine's own choice.
    pub fn check(&self, search: &Search<'_, P>, step: &Step<S>, first: u32) -> Result<u32, Error> {
        let state = (self.task.state_of)(&step.node.state);
        let meant = || search.nodes_of(&state, step.id);
        let text = |number| self.task.text(&search.tables.link(number)).into();
        let lowest = meant().next().ok_or_else(|| self.not_on_open(search, step))?;
        if search.f(lowest) > search.f(first) {
            return Err(Error::NotLowestF(text(lowest)));
        }
        let is_first_meant = search.tables.node(first).state == state
            && (step.id == 0 || !search.has_ids() || search.tables.link(first).id == step.id);
        if self.task.method.has_one_order() && !is_first_meant {
            let rule = self.task.method.strategy.priority().tie_break;
            // On a stack, the newest is the nearest to its turn.
            let newest = meant().next_back().filter(|_| rule == TieBreak::LatestFamily);
            return Err(Error::OutOfTurn(text(newest.unwrap_or(lowest)), rule));
        }
        Ok(if is_first_meant { first } else { lowest })
    }

    /// One of the nodes that tie with `usual` and fit the step. `None` if an earlier replay has
    /// tried all that can follow.
    pub fn pick(
        &mut self,
        search: &Search<'_, P>,
        entries: &Entries<'_, P, S>,
        step: &Step<S>,
        usual: u32,
    ) -> Option<u32> {
        let f = search.f(usual);
        if !search.has_ids() || !self.can_differ(f) {
            return Some(usual);
        }
        let state = search.tables.node(usual).state;
        let others = search.nodes_of(&state, step.id).take_while(|&it| search.f(it) == f);
        let mut kinds = HashSet::new();
        let fitting = std::iter::once(usual).chain(others).filter(|&it| {
            kinds.insert(self.kinds[it as usize])
                && entries.faults(&step.node, it, &search.tables.link(it)).is_empty()
        });
        match &Vec::from_iter(fitting.take(self.choices.look_ahead()))[..] {
            [] => Some(usual),
            nodes => self.choices.pick(nodes.len(), self.taken_hash).map(|index| nodes[index]),
        }
    }

    /// Why a step means no node on OPEN.
    pub fn not_on_open(&self, search: &Search<'_, P>, step: &Step<S>) -> Error {
        let (state, name) =
            ((self.task.state_of)(&step.node.state), self.task.name(&step.node.state));
        match search.tables.get(&state) {
            _ if search.nodes_of(&state, 0).next().is_some() => Error::WrongId(name, step.id),
            Some((number, true)) => {
                Error::AlreadyClosed(self.task.text(&search.tables.link(number)).into())
            }
            _ => Error::NotGenerated(name),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.kinds[..])
    }

    /// Whether the rest of the answer can depend on which node of one state and this f is taken.
    fn can_differ(&self, f: Score) -> bool {
        let Task { method, answer, .. } = self.task;
        let hides_g = method.formula().g_weight == Decimal::ZERO || f == Score::INFINITY;
        !method.has_one_order()
            && (answer.has_ids || answer.has_values && hides_g || self.do_ancestors_matter())
    }

    fn do_ancestors_matter(&self) -> bool {
        let Task { method, answer, .. } = self.task;
        method.rules.repeat_check == RepeatCheck::Path
            || answer.has_ancestors
            || answer.path.is_some()
    }
}
