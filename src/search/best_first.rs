//! The textbook's search with OPEN and CLOSED: Nilsson's procedure A, or another course's by its
//! rules. docs/procedure.md numbers its steps as here.

use super::observer::{
    Countdown, Event, EventKind, Limit, Observer, SearchOutcome, Snapshot, Statistics, Stop,
};
use super::priority::{Formula, Score};
use super::problem::{Linked, NodeOf, Problem};
use super::rules::{Depth, RepeatCheck, Rules, SuccessorOrder};
use super::tables::{Known, Tables};

/// The expansions between two checkpoints, in tables that have a loop of their own.
const UNWATCHED_RUN: u64 = 4096;

/// Searches from the problem's start. `tables` must be empty; they decide which node is best.
pub fn search<P: Problem>(
    problem: &P,
    tables: &mut impl Tables<P>,
    rules: Rules,
    max_expansions: u64,
    observer: &mut impl Observer<P>,
) -> (SearchOutcome, Snapshot) {
    let start = problem.root(problem.start());
    let mut search = BestFirst {
        problem,
        formula: tables.formula(),
        tables,
        observer,
        rules,
        statistics: Statistics::default(),
        step: 0,
        open_size: 0,
        closed_size: 0,
        best: (start.g, start.h),
        depth_limit: match rules.depth {
            Depth::Unlimited => None,
            Depth::Limit(limit) => Some(limit),
            Depth::Rising => Some(0),
        },
        open_below: Vec::new(),
        successor_bytes: 0,
        countdown: Countdown::new(&start.state),
    };
    let ending = search.run(&start, max_expansions);
    (ending, search.snapshot())
}

struct BestFirst<'a, P: Problem, T, O> {
    problem: &'a P,
    tables: &'a mut T,
    observer: &'a mut O,
    formula: Formula,
    rules: Rules,
    statistics: Statistics,
    step: u64,
    open_size: u64,
    closed_size: u64,
    /// g and h of the node that was last the best on OPEN.
    best: (P::Cost, P::Cost),
    depth_limit: Option<u32>,
    /// Under a depth limit OPEN is a stack. For each node of the current path: how many nodes lie
    /// below its successors.
    open_below: Vec<u64>,
    /// Of the successors that were last put in order. A graph's node can have millions.
    successor_bytes: usize,
    countdown: Countdown,
}

impl<P: Problem, T: Tables<P>, O: Observer<P>> BestFirst<'_, P, T, O> {
    fn run(&mut self, start: &NodeOf<P>, max_expansions: u64) -> SearchOutcome {
        let is_deepening = self.rules.depth == Depth::Rising;
        loop {
            if is_deepening && self.observer.wants(EventKind::BoundRaised) {
                self.report(EventKind::BoundRaised, &Linked::new(start.clone(), None), None, &[])?;
            }
            match self.pass(start, max_expansions) {
                Err(Stop::Limit(Limit::Depth)) if is_deepening => {
                    self.tables.clear();
                    (self.closed_size, self.depth_limit) = (0, self.depth_limit.map(|it| it + 1));
                }
                ending => return ending,
            }
        }
    }

    fn pass(&mut self, start: &NodeOf<P>, max_expansions: u64) -> SearchOutcome {
        let (problem, mut is_cut_off) = (self.problem, false);
        self.open_below.clear();

        // 1. Put the start on OPEN.
        self.consider(start, None)?;
        loop {
            self.expand_unwatched(max_expansions)?;
            self.discard_closed()?;
            if self.statistics.expanded == max_expansions {
                self.stop_unless_finished()?;
            }
            let rows = self.open_rows();

            // 2. If OPEN is empty, there is no path.
            // 3. Move the best node from OPEN to CLOSED. If it is a goal, the search is over.
            let Some(node) = self.tables.take_best()? else {
                return if is_cut_off { Err(Stop::Limit(Limit::Depth)) } else { Ok(None) };
            };
            self.best = (node.g, node.h);
            if problem.is_goal(&node.state) {
                self.close(EventKind::GoalReached, |it| it.tables.taken(&node), &rows)?;
                return Ok(Some(self.tables.moves_back(&node).into_iter().rev().collect()));
            }
            self.statistics.expanded += 1;
            self.close(EventKind::Expanded, |it| it.tables.taken(&node), &rows)?;

            // 4. Compare each successor with what is known.
            let goal = if self.is_at_depth_limit() {
                is_cut_off = true;
                None
            } else if self.rules.successor_order == SuccessorOrder::LISTED {
                self.expand(&node, problem.successors(&node))?
            } else {
                self.expand_in_order(node.clone())?
            };
            if let Some(goal) = goal {
                return self.finish_early(&goal, &node);
            }
            self.tick()?;
        }
    }

    /// Leaves a run of steps to the tables, where they are quicker at it and nobody would see a difference.
    #[inline(always)]
    fn expand_unwatched(&mut self, max_expansions: u64) -> Result<(), Stop> {
        let Rules { improve, early_goal_test, successor_order, .. } = self.rules;
        let count = (max_expansions - self.statistics.expanded).min(UNWATCHED_RUN);
        if improve
            && !early_goal_test
            && successor_order == SuccessorOrder::LISTED
            && !self.observer.wants(EventKind::Expanded)
            && let Some(added) = self.tables.expand_unwatched(count, self.open_size)
        {
            self.statistics = self.statistics + added;
            self.open_size = self.open_size + added.generated - added.expanded;
            (self.step, self.closed_size) =
                (self.step + added.expanded, self.closed_size + added.expanded);
            if added.expanded == UNWATCHED_RUN {
                self.observer.checkpoint(&self.snapshot())?;
            }
        }
        Ok(())
    }

    /// Ends at a goal that the early test finds, and returns it.
    #[inline(always)]
    fn expand(
        &mut self,
        node: &NodeOf<P>,
        successors: impl Iterator<Item = NodeOf<P>>,
    ) -> Result<Option<NodeOf<P>>, Stop> {
        let is_checked = !T::HAS_IDS || self.rules.repeat_check != RepeatCheck::None;
        let back = node.via.filter(|_| is_checked).and_then(|via| self.problem.reverse(via));
        for successor in successors {
            if successor.via == back && !self.observer.wants(EventKind::Discarded) {
                // The way back to the parent is never cheaper, so it needs no look-up.
                self.statistics.discarded += 1;
            } else {
                self.consider(&successor, Some(node))?;
            }
            if self.rules.early_goal_test && self.problem.is_goal(&successor.state) {
                return Ok(Some(successor));
            }
            self.tick()?;
        }
        Ok(None)
    }

    #[cold]
    fn expand_in_order(&mut self, node: NodeOf<P>) -> Result<Option<NodeOf<P>>, Stop> {
        let mut successors = Vec::from_iter(self.problem.successors(&node));
        self.successor_bytes = size_of_val(&successors[..]);
        self.rules.successor_order.arrange(self.problem, &mut successors);
        self.expand(&node, successors.into_iter())
    }

    /// The four things that can happen to a successor.
    #[inline(always)]
    fn consider(&mut self, node: &NodeOf<P>, parent: Option<&NodeOf<P>>) -> Result<(), Stop> {
        let (slot, known) = self.tables.find(&node.state);
        let kind = match known {
            None => {
                self.statistics.generated += 1;
                self.open_size += 1;
                EventKind::Generated
            }
            Some(Known { g, closed: false }) if node.g < g && self.rules.improve => {
                self.statistics.improved += 1;
                EventKind::Improved
            }
            // Its descendants keep their g until the cheaper path reaches them in turn.
            Some(Known { g, closed: true }) if node.g < g && self.rules.reopen => {
                self.statistics.reopened += 1;
                self.closed_size -= 1;
                self.open_size += 1;
                EventKind::Reopened
            }
            Some(_) => {
                self.statistics.discarded += 1;
                EventKind::Discarded
            }
        };
        let is_wanted = self.observer.wants(kind);
        let previous = (is_wanted && known.is_some()).then(|| self.tables.known(&slot, node));
        if kind != EventKind::Discarded {
            self.tables.open(slot, node);
            self.statistics.peak_open = self.statistics.peak_open.max(self.open_size);
        }
        if is_wanted {
            let linked = self.link_successor(node, parent, kind != EventKind::Discarded);
            self.report(kind, &linked, previous.as_ref(), &[])?;
        }
        Ok(())
    }

    fn link_successor(
        &self,
        node: &NodeOf<P>,
        parent: Option<&NodeOf<P>>,
        is_new: bool,
    ) -> Linked<P> {
        let mut linked = Linked::new(node.clone(), parent.map(|it| it.state.clone()));
        if T::HAS_IDS {
            linked.id = if is_new { self.statistics.generated as u32 } else { 0 };
            linked.parent_id = parent.map_or(0, |it| self.tables.taken(it).id);
        }
        linked
    }

    #[inline(always)]
    fn close(
        &mut self,
        kind: EventKind,
        node: impl FnOnce(&Self) -> Linked<P>,
        rows: &[Linked<P>],
    ) -> Result<(), Stop> {
        self.step += 1;
        self.open_size -= 1;
        self.closed_size += 1;
        if self.observer.wants(kind) {
            self.report(kind, &node(self), None, rows)?;
        }
        Ok(())
    }

    /// Under a closed set, a node whose state was closed while it waited is dropped as it comes up.
    #[inline(always)]
    fn discard_closed(&mut self) -> Result<(), Stop> {
        while let Some([node, closed]) = self.tables.discard_best() {
            self.statistics.discarded += 1;
            self.open_size -= 1;
            if self.observer.wants(EventKind::Discarded) {
                self.report(EventKind::Discarded, &node, Some(&closed), &[])?;
            }
            self.tick()?;
        }
        Ok(())
    }

    /// Of the node just taken.
    #[inline(always)]
    fn is_at_depth_limit(&mut self) -> bool {
        let Some(limit) = self.depth_limit else { return false };
        if let Some(depth) = self.tables.depth() {
            return depth >= limit;
        }
        while self.open_below.pop_if(|below| *below > self.open_size).is_some() {}
        let is_at_limit = self.open_below.len() == limit as usize;
        if !is_at_limit {
            self.open_below.push(self.open_size);
        }
        is_at_limit
    }

    /// A goal that is tested early jumps the queue.
    #[cold]
    fn finish_early(&mut self, goal: &NodeOf<P>, parent: &NodeOf<P>) -> SearchOutcome {
        let link = |it: &Self| it.link_successor(goal, Some(parent), true);
        let others = self.open_rows().into_iter().filter(|row| row.node.state != goal.state);
        let rows = std::iter::once(link(self)).chain(others).take(self.observer.open_rows());
        self.close(EventKind::GoalReached, link, &Vec::from_iter(rows))?;
        Ok(Some(self.tables.moves_back(parent).into_iter().rev().chain(goal.via).collect()))
    }

    /// With no expansion left, a search may still take a goal, or find OPEN empty.
    #[cold]
    fn stop_unless_finished(&mut self) -> Result<(), Stop> {
        match self.tables.best(1).first() {
            Some(Linked { node: next, .. }) if !self.problem.is_goal(&next.state) => {
                self.best = (next.g, next.h);
                Err(Stop::Limit(Limit::Expansions))
            }
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn open_rows(&mut self) -> Vec<Linked<P>> {
        match self.observer.open_rows() {
            0 => Vec::new(),
            count => self.tables.best(count),
        }
    }

    #[inline(never)]
    fn report(
        &mut self,
        kind: EventKind,
        node: &Linked<P>,
        previous: Option<&Linked<P>>,
        open: &[Linked<P>],
    ) -> Result<(), Stop> {
        let Self { step, open_size, closed_size, .. } = *self;
        let has_position = self.observer.wants_positions()
            && matches!(kind, EventKind::Generated | EventKind::Improved | EventKind::Reopened);
        self.observer.event(&Event {
            kind,
            step,
            node,
            bound: self.depth_limit.filter(|_| kind == EventKind::BoundRaised).map(Score::of),
            previous,
            open,
            open_position: has_position.then(|| self.tables.position(&node.node)),
            open_size,
            closed_size,
        })
    }

    /// Checkpoints fall at the same nodes at every detail, since a lower bound is drawn from them.
    /// Where f never falls, that does not matter.
    #[inline(always)]
    fn tick(&mut self) -> Result<(), Stop> {
        if self.countdown.is_due() { self.observer.checkpoint(&self.snapshot()) } else { Ok(()) }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot {
            statistics: self.statistics,
            open_size: self.open_size,
            closed_size: self.closed_size,
            f: self.depth_limit.map_or_else(|| self.formula.f(self.best.0, self.best.1), Score::of),
            bytes: self.tables.bytes() + size_of_val(&self.open_below[..]) + self.successor_bytes,
        }
    }
}
