//! Iterative-deepening A*: depth-first passes under a rising bound on f. It keeps only the
//! current path, which is its CLOSED.

use super::observer::{
    Countdown, Event, EventKind, Limit, Observer, SearchOutcome, Snapshot, Statistics, Stop,
};
use super::path_index::PathIndex;
use super::priority::{Formula, Score};
use super::problem::{CycleCheck, Linked, NodeOf, Problem, State};
use super::rules::SuccessorOrder;

/// The expansions between two checkpoints of a [`SubtreeCounter`].
pub const CHECKPOINT_INTERVAL: u64 = 32_768;

/// A tuned way through the nodes that nobody watches. It is for whole values, an admissible
/// f = g + h, and a problem in which only the way back is discarded.
pub trait SubtreeCounter<P: Problem> {
    /// What entering `node` and searching below it would add. Nothing if it declines, as it must where
    /// that would reach a goal or take more than `max_expansions`.
    fn count(
        &mut self,
        node: &NodeOf<P>,
        bound: u32,
        max_expansions: u64,
        checkpoint: &mut dyn FnMut() -> Result<(), Stop>,
    ) -> Result<Option<Subtree>, Stop>;
}

pub struct Subtree {
    pub statistics: Statistics,
    /// Its f. It means nothing if none was pruned.
    pub lowest_pruned: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Settings {
    pub formula: Formula,
    pub successor_order: SuccessorOrder,
    /// Whether f is known never to exceed the cost of the best path through a node.
    pub is_admissible: bool,
}

pub fn search<P: Problem>(
    problem: &P,
    settings: Settings,
    max_expansions: u64,
    counter: Option<Box<dyn SubtreeCounter<P>>>,
    observer: &mut impl Observer<P>,
) -> (SearchOutcome, Snapshot) {
    let start = problem.root(problem.start());
    let Settings { formula, successor_order, is_admissible } = settings;
    let checks_path = P::CYCLE_CHECK == CycleCheck::Path || !is_admissible;
    let mut counter = counter.filter(|_| formula == Formula::A_STAR && !checks_path);
    let mut search = IdaStar {
        problem,
        observer,
        formula,
        successor_order,
        max_expansions,
        bound: formula.f(start.g, start.h),
        statistics: Statistics::default(),
        step: 0,
        path: Vec::new(),
        index: checks_path.then(PathIndex::default),
        waiting: Vec::new(),
        countdown: Countdown::new(&start.state),
        node_bytes: size_of::<(NodeOf<P>, usize)>() + size_of_val(start.state.words()) + 16,
    };
    loop {
        match search.pass(start.clone(), &mut counter) {
            Ok(Pass::Exhausted(Some(next_bound))) => search.bound = next_bound,
            Ok(Pass::Exhausted(None)) => return (Ok(None), search.snapshot()),
            Ok(Pass::ReachedGoal) => {
                let moves = search.path.iter().filter_map(|(node, _)| node.via).collect();
                return (Ok(Some(moves)), search.snapshot());
            }
            Err(stop) => return (Err(stop), search.snapshot()),
        }
    }
}

enum Pass {
    ReachedGoal,
    /// With the lowest f that was pruned.
    Exhausted(Option<Score>),
}

struct IdaStar<'a, P: Problem, O> {
    problem: &'a P,
    observer: &'a mut O,
    formula: Formula,
    successor_order: SuccessorOrder,
    max_expansions: u64,
    bound: Score,
    statistics: Statistics,
    step: u64,
    /// Each node, and where its successors begin in `waiting`. A loop rather than recursion, since
    /// a path may be longer than the stack is deep.
    path: Vec<(NodeOf<P>, usize)>,
    /// `None` where only the way back is discarded.
    index: Option<PathIndex>,
    /// The successors still to be looked at, the next one last.
    waiting: Vec<NodeOf<P>>,
    countdown: Countdown,
    node_bytes: usize,
}

impl<P: Problem, O: Observer<P>> IdaStar<'_, P, O> {
    fn pass(
        &mut self,
        start: NodeOf<P>,
        counter: &mut Option<Box<dyn SubtreeCounter<P>>>,
    ) -> Result<Pass, Stop> {
        self.report(EventKind::BoundRaised, Some(&start), None)?;
        let mut lowest_pruned: Option<Score> = None;
        let mut note_pruned = |f| lowest_pruned = Some(lowest_pruned.map_or(f, |it| it.min(f)));
        let mut next = Some(start);
        while let Some(node) = next {
            let f = self.formula.f(node.g, node.h);
            if let Some(depth) = self.depth_of_repeat(&node) {
                self.statistics.discarded += 1;
                self.report(EventKind::Discarded, Some(&node), Some(depth))?;
            } else if f > self.bound {
                self.statistics.pruned += 1;
                note_pruned(f);
                self.report(EventKind::Pruned, Some(&node), None)?;
            } else if let Some(counter) = counter
                && !self.observer.wants(EventKind::Expanded)
                && let Some(subtree) = self.skip(&node, counter.as_mut())?
            {
                if subtree.statistics.pruned > 0 {
                    note_pruned(Score::of(subtree.lowest_pruned));
                }
            } else if self.enter(node)? {
                return Ok(Pass::ReachedGoal);
            }
            if self.countdown.is_due() {
                self.observer.checkpoint(&self.snapshot())?;
            }
            next = self.next_successor();
        }
        Ok(Pass::Exhausted(lowest_pruned))
    }

    /// Has `node` and all below it counted, and not entered.
    fn skip(
        &mut self,
        node: &NodeOf<P>,
        counter: &mut dyn SubtreeCounter<P>,
    ) -> Result<Option<Subtree>, Stop> {
        let (snapshot, before) = (self.snapshot(), self.statistics.expanded);
        let (bound, left) = (self.bound.to_f64() as u32, self.max_expansions - before);
        let subtree =
            counter.count(node, bound, left, &mut || self.observer.checkpoint(&snapshot))?;
        if let Some(Subtree { statistics, .. }) = subtree {
            self.statistics = self.statistics + statistics;
            self.step += statistics.expanded;
            if before % CHECKPOINT_INTERVAL + statistics.expanded >= CHECKPOINT_INTERVAL {
                self.observer.checkpoint(&self.snapshot())?;
            }
        }
        Ok(subtree)
    }

    /// Adds `node` to the path, and returns whether it is a goal.
    fn enter(&mut self, node: NodeOf<P>) -> Result<bool, Stop> {
        self.statistics.generated += 1;
        self.report(EventKind::Generated, Some(&node), None)?;
        let is_goal = self.problem.is_goal(&node.state);
        let first = self.waiting.len();
        if !is_goal {
            if self.statistics.expanded == self.max_expansions {
                return Err(Stop::Limit(Limit::Expansions));
            }
            self.statistics.expanded += 1;
            self.waiting.extend(self.problem.successors(&node));
            self.successor_order.reversed().arrange(self.problem, &mut self.waiting[first..]);
        }
        self.index.iter_mut().for_each(|index| index.push(&node.state));
        self.path.push((node, first));
        self.step += 1;
        self.report(
            if is_goal { EventKind::GoalReached } else { EventKind::Expanded },
            None,
            None,
        )?;
        Ok(is_goal)
    }

    /// Backs up the path as far as it must.
    fn next_successor(&mut self) -> Option<NodeOf<P>> {
        let done = self.waiting.len();
        while self.path.pop_if(|(_, first)| *first == done).is_some() {
            self.index.iter_mut().for_each(PathIndex::pop);
        }
        self.waiting.pop()
    }

    fn depth_of_repeat(&self, node: &NodeOf<P>) -> Option<usize> {
        let state_at = |depth: usize| &self.path[depth].0.state;
        match &self.index {
            Some(index) => index.find(&node.state, state_at),
            None => self.path.len().checked_sub(2).filter(|&depth| *state_at(depth) == node.state),
        }
    }

    fn link(&self, node: &NodeOf<P>, depth: usize) -> Linked<P> {
        let parent = depth.checked_sub(1).map(|above| self.path[above].0.state.clone());
        Linked::new(node.clone(), parent)
    }

    /// With no `node`, the event is about the end of the path.
    #[inline]
    fn report(
        &mut self,
        kind: EventKind,
        node: Option<&NodeOf<P>>,
        previous: Option<usize>,
    ) -> Result<(), Stop> {
        if !self.observer.wants(kind) {
            return Ok(());
        }
        let on_path = |depth: usize| self.link(&self.path[depth].0, depth);
        let length = self.path.len();
        let node = node.map_or_else(|| on_path(length - 1), |node| self.link(node, length));
        let previous = previous.map(on_path);
        self.observer.event(&Event {
            kind,
            step: self.step,
            node: &node,
            bound: (kind == EventKind::BoundRaised).then_some(self.bound),
            previous: previous.as_ref(),
            open: &[],
            open_position: None,
            open_size: 0,
            closed_size: length as u64,
        })
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot {
            statistics: self.statistics,
            open_size: 0,
            closed_size: self.path.len() as u64,
            f: self.bound,
            bytes: (self.path.capacity() + self.waiting.capacity()) * self.node_bytes
                + self.index.as_ref().map_or(0, PathIndex::bytes),
        }
    }
}
