//! The general tables of tree search, in which a state can have many nodes. They keep the whole
//! search tree.

use std::cmp::Ordering;

use super::ancestors::{Ancestors, Path};
use super::node_store::{NodeStore, Vacancy};
use super::queue::{Entry, Queue, QueuedNodes};
use super::{Known, RandomAccess, Tables};
use crate::search::observer::Stop;
use crate::search::priority::{Formula, Priority, Score};
use crate::search::problem::{LinkedNode, Move, Node, NodeOf, Problem, State};
use crate::search::rules::RepeatCheck;

struct Record<C> {
    g: C,
    h: C,
    /// The state's number in the store.
    state: u32,
    via: Move,
    parent: u32,
    /// The path to the node's parent. Used only by the checks that look at it.
    path: Path,
    /// The stamp of the node's live entry in the queue, or 0 once it has left OPEN.
    stamp: u32,
}

struct Tree<'a, P: Problem> {
    problem: &'a P,
    store: NodeStore<P::State>,
    /// All nodes, in the order of generation.
    records: Vec<Record<P::Cost>>,
}

impl<P: Problem> QueuedNodes for Tree<'_, P> {
    fn is_live(&self, entry: Entry) -> bool {
        self.records[entry.number as usize].stamp == entry.stamp as u32
    }

    fn alphabetical(&self, left: u32, right: u32) -> Ordering {
        let words = |number: u32| self.store.words(self.records[number as usize].state);
        self.problem.alphabetical(words(left), words(right))
    }
}

pub(crate) struct TreeTables<'a, P: Problem> {
    tree: Tree<'a, P>,
    queue: Queue,
    repeat_check: RepeatCheck,
    /// For each state, by its number: the node of that state that was taken last.
    taken: Vec<Option<u32>>,
    /// Under [`RepeatCheck::Reached`], for each state: its newest node, which is its cheapest.
    reached: Vec<u32>,
    last_taken: u32,
    /// The node that was dropped last, and the closed one that it repeats.
    last_discarded: [u32; 2],
    /// Whether the node taken last has the state of one of its ancestors.
    is_last_a_repeat: bool,
    /// The first nodes are the roots: the start, or the goals of a backward search.
    root_count: u32,
    ancestors: Ancestors,
    /// The path to the node taken last. Used only by the checks that look at it.
    path: Path,
    /// The id of the start, in this pass.
    first_id: u32,
}

impl<'a, P: Problem> TreeTables<'a, P> {
    pub(crate) fn new(problem: &'a P, priority: Priority, repeat_check: RepeatCheck) -> Self {
        let tree = Tree { problem, store: NodeStore::new(&problem.start()), records: Vec::new() };
        let queue = Queue::new(priority);
        Self {
            tree,
            queue,
            repeat_check,
            taken: Vec::new(),
            reached: Vec::new(),
            last_taken: 0,
            last_discarded: [0; 2],
            is_last_a_repeat: false,
            root_count: 0,
            ancestors: Ancestors::default(),
            path: Path::EMPTY,
            first_id: 1,
        }
    }

    fn record(&self, number: u32) -> &Record<P::Cost> {
        &self.tree.records[number as usize]
    }

    fn state(&self, number: u32) -> P::State {
        P::State::from_words(self.tree.store.words(self.record(number).state))
    }

    /// The node that a successor with this state would repeat.
    fn repeated(&self, state: u32) -> Option<u32> {
        let last = || self.taken[state as usize];
        match self.repeat_check {
            RepeatCheck::None | RepeatCheck::PathWhenTaken => None,
            RepeatCheck::Closed | RepeatCheck::OpenAndClosed => last(),
            RepeatCheck::Path => last().and_then(|_| self.ancestors.find(self.path, state)),
            RepeatCheck::Reached => Some(self.reached[state as usize]),
        }
    }
}

impl<P: Problem> RandomAccess<P> for TreeTables<'_, P> {
    fn first(&mut self) -> Option<u32> {
        self.queue.peek(&self.tree).map(|entry| entry.number)
    }

    fn best_numbers(&mut self, count: usize) -> Vec<u32> {
        self.queue.best(&self.tree, count)
    }

    fn node(&self, number: u32) -> NodeOf<P> {
        let Record { g, h, via, .. } = *self.record(number);
        Node { state: self.state(number), g, h, via: (number >= self.root_count).then_some(via) }
    }

    fn link(&self, number: u32) -> LinkedNode<P> {
        let parent = self.parent(number);
        LinkedNode {
            id: self.first_id.wrapping_add(number),
            parent_id: parent.map_or(0, |parent| self.first_id.wrapping_add(parent)),
            ..LinkedNode::new(self.node(number), parent.map(|parent| self.state(parent)))
        }
    }

    fn parent(&self, number: u32) -> Option<u32> {
        (number >= self.root_count).then(|| self.record(number).parent)
    }

    fn is_open(&self, number: u32) -> bool {
        self.record(number).stamp != 0
    }

    fn get(&self, state: &P::State) -> Option<(u32, bool)> {
        let last = self.taken[self.tree.store.find(state).ok()? as usize]?;
        Some((last, true))
    }

    fn cheapest(&self, state: &P::State) -> Option<u32> {
        self.reached.get(self.tree.store.find(state).ok()? as usize).copied()
    }

    fn queue(&self) -> &Queue {
        &self.queue
    }

    fn is_in_next_level(&self, number: u32) -> bool {
        self.queue.is_in_next_level(number, self.record(number).stamp.into())
    }

    fn count_open(&self, accepts: &dyn Fn(Score) -> bool) -> usize {
        self.queue.count(&self.tree, accepts)
    }

    fn prune_surplus(&mut self) -> Option<u32> {
        self.queue.pop_surplus(&self.tree).map(|number| self.prune(number))
    }

    fn take(&mut self, number: u32) {
        let record = &mut self.tree.records[number as usize];
        record.stamp = 0;
        self.taken[record.state as usize] = Some(number);
        self.is_last_a_repeat = self.repeat_check == RepeatCheck::PathWhenTaken
            && self.ancestors.find(record.path, record.state).is_some();
        if self.repeat_check.looks_at_path() && !self.is_last_a_repeat {
            self.path = self.ancestors.extend(record.path, record.state, number);
        }
        self.queue.count_turn();
        self.last_taken = number;
    }

    fn remove(&mut self, number: u32) {
        self.tree.records[number as usize].stamp = 0;
    }

    fn requeue(&mut self, number: u32, g: P::Cost, h: P::Cost) {
        let record = &mut self.tree.records[number as usize];
        record.g = g;
        record.h = h;
        let old_stamp = std::mem::replace(&mut record.stamp, self.queue.next_stamp() as u32);
        self.queue.add_again(&self.tree, (number, old_stamp.into()), g, h);
    }
}

impl<P: Problem> Tables<P> for TreeTables<'_, P> {
    /// The state's number, and the node that it repeats.
    type Slot = (Result<u32, Vacancy>, Option<u32>);

    const HAS_IDS: bool = true;

    fn formula(&self) -> Formula {
        self.queue.priority.formula
    }

    fn find(&self, state: &P::State) -> (Self::Slot, Option<Known<P::Cost>>) {
        let state = self.tree.store.find(state);
        let repeated = state.ok().and_then(|state| self.repeated(state));
        ((state, repeated), repeated.map(|number| Known { g: self.record(number).g, closed: true }))
    }

    fn known(&self, (_, repeated): &Self::Slot, _repeat: &NodeOf<P>) -> LinkedNode<P> {
        self.link(repeated.expect("the state is a repeat"))
    }

    fn open(&mut self, (state, _): Self::Slot, node: &NodeOf<P>) {
        let state = state.unwrap_or_else(|vacancy| {
            self.taken.push(None);
            self.tree.store.insert(vacancy, &node.state)
        });
        let record = Record {
            g: node.g,
            h: node.h,
            state,
            via: node.via.unwrap_or_default(),
            parent: self.last_taken,
            path: self.path,
            stamp: self.queue.next_stamp() as u32,
        };
        let number =
            u32::try_from(self.tree.records.len()).expect("memory runs out before 2^32 nodes");
        self.tree.records.push(record);
        self.root_count += u32::from(node.via.is_none());
        if self.repeat_check == RepeatCheck::Reached {
            self.reached.resize(self.taken.len(), number);
            self.reached[state as usize] = number;
        }
        self.queue.add(&self.tree, number, node.g, node.h);
    }

    fn discard_best(&mut self) -> bool {
        let Some(best) = self.first() else { return false };
        let Some(closed) = self.repeated(self.record(best).state) else { return false };
        self.remove(best);
        self.queue.count_turn();
        self.last_discarded = [best, closed];
        true
    }

    fn discarded(&self) -> [LinkedNode<P>; 2] {
        self.last_discarded.map(|number| self.link(number))
    }

    fn repeats_ancestor(&self) -> bool {
        self.is_last_a_repeat
    }

    fn prune_best(&mut self, bound: P::Cost) -> Option<LinkedNode<P>> {
        self.prune_first(bound).map(|number| self.link(number))
    }

    #[inline]
    fn prune_level(&mut self) -> Option<LinkedNode<P>> {
        self.prune_surplus().map(|number| self.link(number))
    }

    fn take_best(&mut self) -> Result<Option<NodeOf<P>>, Stop> {
        Ok(self.queue.pop(&self.tree).map(|entry| self.take_node(entry.number)))
    }

    fn taken(&self, _last: &NodeOf<P>) -> LinkedNode<P> {
        self.link(self.last_taken)
    }

    fn moves_back(&self, _last: &NodeOf<P>) -> Vec<Move> {
        self.moves_back_from(self.last_taken)
    }

    fn best(&mut self, count: usize) -> Vec<LinkedNode<P>> {
        self.best_linked(count)
    }

    fn position(&self, _newest: &NodeOf<P>) -> usize {
        self.queue.position(&self.tree)
    }

    fn clear(&mut self) {
        let first_id = self.first_id.wrapping_add(self.tree.records.len() as u32);
        *self = Self::new(self.tree.problem, self.queue.priority, self.repeat_check);
        self.first_id = first_id;
    }

    fn bytes(&self) -> usize {
        let Tree { store, records, .. } = &self.tree;
        store.bytes()
            + size_of_val(&records[..])
            + size_of_val(&self.taken[..])
            + size_of_val(&self.reached[..])
            + self.ancestors.bytes()
            + self.queue.bytes()
    }
}
