//! Iterative-deepening A*: depth-first passes under a rising bound on f. It keeps only the
//! current path, which is its CLOSED.

use foldhash::HashMap;

use super::observer::{
    Ending, Event, EventKind, Limit, Observer, Pace, Snapshot, Statistics, Stop,
};
use super::priority::{Formula, Score};
use super::problem::{Node, Problem, State};

/// Takes over from the start of a pass once nobody watches the events, and must end as the passes
/// here would. It is given the snapshot to keep up, the most expansions, and the checkpoint.
pub type Shortcut<'a> =
    &'a dyn Fn(&mut Snapshot, u64, &mut dyn FnMut(&Snapshot) -> Result<(), Stop>) -> Ending;

pub struct Passes<'a> {
    pub formula: Formula,
    pub max_expansions: u64,
    pub shortcut: Option<Shortcut<'a>>,
}

pub fn search<P: Problem>(
    problem: &P,
    passes: &Passes<'_>,
    observer: &mut impl Observer<P>,
) -> (Ending, Snapshot) {
    let start = problem.start();
    let mut search = IdaStar {
        problem,
        observer,
        passes,
        bound: passes.formula.f(start.g, start.h),
        statistics: Statistics::default(),
        step: 0,
        path: Vec::new(),
        depths: HashMap::default(),
        waiting: Vec::new(),
        pace: Pace::new(&start.state),
        node_bytes: size_of::<(Node<P>, usize)>() + size_of_val(start.state.words()) + 16,
    };
    loop {
        if let Some(shortcut) = passes.shortcut
            && !search.observer.wants(EventKind::Expanded)
        {
            let mut snapshot = search.snapshot();
            let checkpoint = &mut |snapshot: &Snapshot| search.observer.checkpoint(snapshot);
            return (shortcut(&mut snapshot, passes.max_expansions, checkpoint), snapshot);
        }
        match search.pass(start.clone()) {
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
    passes: &'a Passes<'a>,
    bound: Score,
    statistics: Statistics,
    step: u64,
    /// Each node, and where its successors begin in `waiting`. A loop rather than recursion, since
    /// a path may be longer than the stack is deep.
    path: Vec<(Node<P>, usize)>,
    /// The places in `path`, kept only where moves have no reverse.
    depths: HashMap<P::State, usize>,
    /// The successors still to be looked at, the next one last.
    waiting: Vec<Node<P>>,
    pace: Pace,
    node_bytes: usize,
}

impl<P: Problem, O: Observer<P>> IdaStar<'_, P, O> {
    fn pass(&mut self, start: Node<P>) -> Result<Pass, Stop> {
        self.report(EventKind::BoundRaised, Some(&start), None)?;
        let mut lowest_pruned: Option<Score> = None;
        let mut next = Some(start);
        while let Some(node) = next {
            let f = self.passes.formula.f(node.g, node.h);
            if let Some(depth) = self.depth_of_repeat(&node) {
                self.statistics.discarded += 1;
                self.report(EventKind::Discarded, Some(&node), Some(depth))?;
            } else if f > self.bound {
                self.statistics.pruned += 1;
                lowest_pruned = Some(lowest_pruned.map_or(f, |lowest| lowest.min(f)));
                self.report(EventKind::Pruned, Some(&node), None)?;
            } else if self.enter(node)? {
                return Ok(Pass::ReachedGoal);
            }
            if self.pace.is_due() {
                self.observer.checkpoint(&self.snapshot())?;
            }
            next = self.next_successor();
        }
        Ok(Pass::Exhausted(lowest_pruned))
    }

    /// Adds `node` to the path, and returns whether it is a goal.
    fn enter(&mut self, node: Node<P>) -> Result<bool, Stop> {
        self.statistics.generated += 1;
        self.report(EventKind::Generated, Some(&node), None)?;
        let is_goal = self.problem.is_goal(&node.state);
        let first = self.waiting.len();
        if !is_goal {
            if self.statistics.expanded == self.passes.max_expansions {
                return Err(Stop::Limit(Limit::Expansions));
            }
            self.statistics.expanded += 1;
            self.waiting.extend(self.problem.successors(&node));
            self.waiting[first..].reverse();
        }
        if !self.has_reverse_moves() {
            self.depths.insert(node.state.clone(), self.path.len());
        }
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
    fn next_successor(&mut self) -> Option<Node<P>> {
        let done = self.waiting.len();
        while let Some((node, _)) = self.path.pop_if(|(_, first)| *first == done) {
            if !self.has_reverse_moves() {
                self.depths.remove(&node.state);
            }
        }
        self.waiting.pop()
    }

    fn has_reverse_moves(&self) -> bool {
        self.problem.reverse(0).is_some()
    }

    /// In a puzzle only the move back is a repeat, since longer cycles are rare and cost more than
    /// the bound allows. A graph's cycles may cost nothing, so there any node on the path is one.
    fn depth_of_repeat(&self, node: &Node<P>) -> Option<usize> {
        if !self.has_reverse_moves() {
            return self.depths.get(&node.state).copied();
        }
        let back = self.problem.reverse(self.path.last()?.0.via?);
        (node.via == back).then(|| self.path.len() - 2)
    }

    /// With no `node`, the event is about the end of the path.
    #[inline]
    fn report(
        &mut self,
        kind: EventKind,
        node: Option<&Node<P>>,
        previous: Option<usize>,
    ) -> Result<(), Stop> {
        if !self.observer.wants(kind) {
            return Ok(());
        }
        self.observer.event(&Event {
            kind,
            step: self.step,
            node: node.unwrap_or_else(|| &self.path[self.path.len() - 1].0),
            bound: (kind == EventKind::BoundRaised).then_some(self.bound),
            previous: previous.map(|depth| &self.path[depth].0),
            open: &[],
            open_size: 0,
            closed_size: self.path.len() as u64,
        })
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot {
            statistics: self.statistics,
            open_size: 0,
            closed_size: self.path.len() as u64,
            f: self.bound,
            bytes: (self.path.capacity() + self.waiting.capacity()) * self.node_bytes,
        }
    }
}
