//! OPEN and CLOSED as a student has them: any node can be taken, dropped or given other values.

use std::collections::{BTreeSet, HashMap};

use super::method::Method;
use super::mistake::MAX_EXPECTED;
use crate::search::priority::Score;
use crate::search::problem::{Linked, NodeOf, Problem, State};
use crate::search::rules::{Depth, RepeatCheck};
use crate::search::tables::Numbered;

/// The path that a node had before it was given a cheaper one.
struct Replaced<P: Problem> {
    node: NodeOf<P>,
    parent: Option<u32>,
    was_closed: bool,
    /// The student missed the cheaper one.
    is_kept: bool,
}

pub struct Search<'a, P: Problem, T: ?Sized = dyn Numbered<P> + 'a> {
    problem: &'a P,
    method: Method,
    /// How many passes are over.
    pub passes: u32,
    /// Of the nodes in this pass.
    count: u32,
    /// Where OPEN can hold a state twice: its nodes by state and f.
    by_state: BTreeSet<(P::State, Score, u32)>,
    /// The goals that were put on OPEN, by their f at that time.
    goals: BTreeSet<(Score, u32)>,
    /// By number, under a depth limit.
    depths: Vec<u32>,
    /// The nodes that the student lost sight of.
    dropped: HashMap<P::State, u32>,
    /// The estimates that the student got wrong.
    own_h: HashMap<P::State, P::Cost>,
    replaced: HashMap<u32, Replaced<P>>,
    pub last_taken: u32,
    pub last_opened: u32,
    pub tables: T,
}

impl<'a, P: Problem, T: Numbered<P>> Search<'a, P, T> {
    pub fn new(problem: &'a P, method: Method, tables: T) -> Self {
        let (by_state, goals, depths, dropped, own_h, replaced) = Default::default();
        let [passes, count, last_taken, last_opened] = [0; 4];
        Self {
            problem,
            method,
            passes,
            count,
            by_state,
            goals,
            depths,
            dropped,
            own_h,
            replaced,
            last_taken,
            last_opened,
            tables,
        }
    }
}

impl<P: Problem, T: Numbered<P> + ?Sized> Search<'_, P, T> {
    /// Whether OPEN can hold a state twice.
    pub fn has_ids(&self) -> bool {
        self.method.rules.repeat_check != RepeatCheck::OpenAndClosed
    }

    pub fn f(&self, number: u32) -> Score {
        let node = self.tables.node(number);
        self.method.formula().f(node.g, node.h)
    }

    pub fn is_closed(&self, state: &P::State) -> bool {
        self.tables.get(state).is_some_and(|(_, is_closed)| is_closed)
    }

    /// Under a closed set, its nodes may still wait on OPEN, but only to be discarded.
    pub fn is_closed_for_good(&self, state: &P::State) -> bool {
        self.method.rules.repeat_check == RepeatCheck::Closed && self.is_closed(state)
    }

    /// The nodes on OPEN that a state and an id, if not 0, may mean: by f, and then the oldest first.
    pub fn nodes_of(&self, state: &P::State, id: u32) -> impl DoubleEndedIterator<Item = u32> {
        let only = self.tables.get(state).map(|it| it.0).filter(|&it| self.tables.is_open(it));
        let key = |f, number| (state.clone(), f, number);
        let keys = if !self.has_ids() || self.is_closed_for_good(state) {
            None
        } else if id == 0 {
            Some(key(Score::default(), 0)..=key(Score::INFINITY, u32::MAX))
        } else {
            let number = id.wrapping_sub(self.tables.link(0).id);
            let f = (number < self.count).then(|| self.f(number));
            f.map(|f| key(f, number)..=key(f, number))
        };
        let others = keys.into_iter().flat_map(|it| self.by_state.range(it)).map(|it| it.2);
        only.into_iter().chain(others)
    }

    /// The best node on OPEN. The loop discards those that come up, but not behind one that is dropped.
    pub fn first(&mut self) -> Option<u32> {
        loop {
            let first = self.tables.first()?;
            if !self.is_closed_for_good(&self.tables.node(first).state) {
                return Some(first);
            }
            self.tables.remove(first);
        }
    }

    /// The nodes of a state that is closed for good, which wait to be discarded or have been.
    pub fn repeats_of(&self, state: &P::State) -> impl Iterator<Item = u32> {
        let keys =
            (state.clone(), Score::default(), 0)..=(state.clone(), Score::INFINITY, u32::MAX);
        self.is_closed_for_good(state)
            .then(|| self.by_state.range(keys))
            .into_iter()
            .flatten()
            .map(|it| it.2)
    }

    pub fn dropped(&self, state: &P::State) -> Option<u32> {
        self.dropped.get(state).copied()
    }

    /// Whether the node may be taken, when `first` is first on OPEN.
    pub fn is_right(&self, number: u32, first: u32) -> bool {
        number == first || !self.method.has_one_order() && self.f(number) == self.f(first)
    }

    /// The nodes that may be taken now, up to one more than a mistake lists. Millions can tie.
    pub fn right_nodes(&mut self) -> Vec<u32> {
        let Some(first) = self.tables.first() else { return Vec::new() };
        let count = if self.method.has_one_order() { return vec![first] } else { MAX_EXPECTED + 1 };
        // Nodes that only wait to be discarded can be among the best.
        let mut looked_at = 4;
        loop {
            let mut numbers = self.tables.best_numbers(looked_at);
            numbers.retain(|&it| self.is_right(it, first));
            let is_all = numbers.len() < looked_at;
            numbers.retain(|&it| !self.is_closed_for_good(&self.tables.node(it).state));
            if is_all || numbers.len() >= count {
                return numbers;
            }
            looked_at *= 4;
        }
    }

    /// The goals that may be taken, when `first` is first on OPEN. The engine's own choice leads.
    pub fn right_goals(&self, first: u32) -> impl Iterator<Item = u32> {
        let (f, is_goal) = (self.f(first), self.problem.is_goal(&self.tables.node(first).state));
        let tied = (!self.method.has_one_order()).then(|| self.goals.range((f, 0)..=(f, u32::MAX)));
        let tied = tied.into_iter().flatten().map(|it| it.1);
        let waiting = tied.filter(move |&it| self.tables.is_open(it) && self.f(it) == f);
        is_goal.then_some(first).into_iter().chain(waiting)
    }

    /// The nodes from the start to this one. `None` where wrong values have led the parents in a circle.
    pub fn path(&self, number: u32) -> Option<Vec<Linked<P>>> {
        let kept = |number| self.replaced.get(&number).filter(|it| it.is_kept);
        let parent = |&it: &u32| kept(it).map_or_else(|| self.tables.parent(it), |it| it.parent);
        let numbers = std::iter::successors(Some(number), parent);
        let numbers = Vec::from_iter(numbers.take(self.count as usize + 1));
        let nodes = numbers.iter().rev().map(|&number| match kept(number) {
            Some(it) => {
                Linked::new(it.node.clone(), it.parent.map(|it| self.tables.node(it).state))
            }
            None => self.tables.link(number),
        });
        (numbers.len() <= self.count as usize).then(|| nodes.collect())
    }

    pub fn depth(&self) -> Option<u32> {
        self.depths.get(self.last_taken as usize).copied()
    }

    /// Takes it that the student missed the node's cheaper path. Returns whether it had one.
    pub fn undo_improvement(&mut self, number: u32) -> bool {
        let Some(&Replaced { ref node, was_closed, is_kept: false, .. }) =
            self.replaced.get(&number)
        else {
            return false;
        };
        self.revalue(number, node.g, node.h);
        if was_closed {
            self.drop_node(number);
        }
        true
    }

    /// Whether a path to the state would be new to the student.
    pub fn is_forgotten(&self, state: &P::State) -> bool {
        self.dropped(state).is_some_and(|it| !self.replaced.get(&it).is_some_and(|it| it.is_kept))
    }

    pub fn drop_node(&mut self, number: u32) {
        let state = self.unlist(number);
        self.tables.remove(number);
        self.dropped.insert(state, number);
    }

    /// Gives a node that is not in CLOSED the student's own values.
    pub fn revalue(&mut self, number: u32, g: P::Cost, h: P::Cost) {
        let state = self.unlist(number);
        if h != self.tables.node(number).h {
            self.own_h.insert(state, h);
        }
        self.replaced.entry(number).and_modify(|it| it.is_kept = it.node.g == g);
        self.tables.requeue(number, g, h);
        self.list(number);
    }

    /// A successor is about to be put on OPEN. Returns it as the student sees it.
    pub fn note_opening(&mut self, node: &NodeOf<P>) -> NodeOf<P> {
        if let Some((number, was_closed)) = self.tables.get(&node.state).filter(|_| !self.has_ids())
        {
            let (node, parent) = (self.tables.node(number), self.tables.parent(number));
            self.replaced.insert(number, Replaced { node, parent, was_closed, is_kept: false });
        }
        NodeOf::<P> { h: self.own_h.get(&node.state).copied().unwrap_or(node.h), ..node.clone() }
    }

    /// Returns the node, as its successors are to be worked out from it.
    pub fn take(&mut self, number: u32) -> NodeOf<P> {
        self.unlist(number);
        self.tables.take(number);
        self.last_taken = number;
        let mut node = self.tables.node(number);
        if self.own_h.contains_key(&node.state) {
            node.h = self.problem.estimate(&node.state);
        }
        if self.method.forgets_g {
            node.g = P::Cost::default();
        }
        node
    }

    /// The tables have put a node of `state` on OPEN.
    pub fn note_opened(&mut self, state: &P::State) {
        let known = if self.has_ids() { None } else { self.tables.get(state) };
        let number = known.map_or(self.count, |it| it.0);
        (self.last_opened, self.count) = (number, self.count.max(number + 1));
        if self.method.rules.depth != Depth::Unlimited {
            let depth = self.depth().map_or(0, |depth| depth + 1);
            self.depths.resize(self.count as usize, 0);
            self.depths[number as usize] = depth;
        }
        self.list(number);
    }

    /// The tables have been emptied for another pass.
    pub fn note_cleared(&mut self) {
        (self.by_state, self.goals, self.depths, self.dropped, self.replaced) = Default::default();
        (self.passes, self.count, self.last_taken) = (self.passes + 1, 0, 0);
    }

    /// Besides those of the tables.
    pub fn bytes(&self) -> usize {
        let entry = self.by_state.first().map(|it| 2 * size_of_val(it) + size_of_val(it.0.words()));
        self.by_state.len() * entry.unwrap_or(0)
            + 64 * self.goals.len()
            + 8 * self.depths.len()
            + 3 * self.replaced.len() * size_of::<Replaced<P>>()
    }

    fn list(&mut self, number: u32) {
        let (state, f) = (self.tables.node(number).state, self.f(number));
        if self.dropped(&state) == Some(number) {
            self.dropped.remove(&state);
        }
        if self.problem.is_goal(&state) {
            self.goals.insert((f, number));
        }
        if self.has_ids() {
            self.by_state.insert((state, f, number));
        }
    }

    fn unlist(&mut self, number: u32) -> P::State {
        let key = (self.tables.node(number).state, self.f(number), number);
        self.by_state.remove(&key);
        if self.dropped(&key.0) == Some(number) {
            self.dropped.remove(&key.0);
        }
        key.0
    }
}
