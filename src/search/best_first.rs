//! The textbook search with OPEN and CLOSED: Nilsson's procedure A, varied by a course's [`Rules`].
//! The numbered steps are those of docs/procedure.md.

use std::marker::PhantomData;

use super::observer::{
    Countdown, Event, EventKind, Limit, Observer, SearchOutcome, Snapshot, Statistics, Stop,
};
use super::priority::{Formula, Score};
use super::problem::{LinkedNode, Move, NodeOf, Problem};
use super::rules::{RepeatCheck, Rules, SuccessorOrder};
use super::tables::{Batch, Known, Tables};

/// The number of expansions between two checkpoints in [`Tables::expand_unwatched`].
const UNWATCHED_BATCH: u64 = 4096;

/// Searches from the problem's start. `tables` must be empty; they decide which node is best.
pub(crate) fn search<P: Problem, E: From<Stop>>(
    problem: &P,
    tables: &mut impl Tables<P, E>,
    rules: Rules,
    max_expansions: u64,
    observer: &mut impl Observer<P>,
) -> (SearchOutcome<E>, Snapshot) {
    let start = problem.root(problem.start());
    let mut search = BestFirst::new(problem, tables, rules, &start, observer);
    let outcome = search.run(&start, max_expansions);
    if let Some((_, moves)) = search.best_path.take() {
        search.observer.keep_path(moves);
    }
    (outcome, search.snapshot())
}

enum PassOutcome {
    Path(Vec<Move>),
    /// OPEN ran empty.
    Exhausted,
    /// OPEN ran empty, but the depth limit had cut a path off.
    CutOff,
}

/// The state of a search. Bidirectional search has its own loop over the same steps.
pub(super) struct BestFirst<'a, P: Problem, T, O, E> {
    pub problem: &'a P,
    pub tables: &'a mut T,
    pub observer: &'a mut O,
    formula: Formula,
    rules: Rules,
    pub statistics: Statistics,
    step: u64,
    open_size: u64,
    closed_size: u64,
    /// The g and h of the node that was most recently the best on OPEN.
    pub best: (P::Cost, P::Cost),
    /// In branch and bound, the g of the cheapest goal so far, and the moves to it.
    best_path: Option<(P::Cost, Vec<Move>)>,
    depth_limit: Option<u32>,
    /// Gives the depth when OPEN is a stack. For each node of the current path, this holds the
    /// number of nodes on the stack below its successors.
    open_below: Vec<u64>,
    /// Room for the successors of a node, while they are sorted.
    successors: Vec<NodeOf<P>>,
    /// The size of the last such list. A node can have millions.
    successor_bytes: usize,
    countdown: Countdown,
    error: PhantomData<E>,
}

impl<'a, P: Problem, T: Tables<P, E>, O: Observer<P>, E: From<Stop>> BestFirst<'a, P, T, O, E> {
    pub(super) fn new(
        problem: &'a P,
        tables: &'a mut T,
        rules: Rules,
        start: &NodeOf<P>,
        observer: &'a mut O,
    ) -> Self {
        Self {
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
            best_path: None,
            depth_limit: rules.depth.limit(0),
            open_below: Vec::new(),
            successors: Vec::new(),
            successor_bytes: 0,
            countdown: Countdown::new(&start.state),
            error: PhantomData,
        }
    }

    fn run(&mut self, start: &NodeOf<P>, max_expansions: u64) -> SearchOutcome<E> {
        let is_deepening = self.rules.depth.is_rising();
        loop {
            if is_deepening && self.observer.wants(EventKind::BoundRaised) {
                let stored_f = self.depth_limit.map(Score::of);
                let start = LinkedNode { stored_f, ..LinkedNode::new(start.clone(), None) };
                self.report(EventKind::BoundRaised, &start, None, &[])?;
            }
            match self.pass(start, max_expansions)? {
                PassOutcome::Path(moves) => return Ok(Some(moves)),
                PassOutcome::Exhausted if self.statistics.pruned > 0 => {
                    return Err(Stop::Limit(Limit::Beam).into());
                }
                PassOutcome::Exhausted => return Ok(None),
                PassOutcome::CutOff if is_deepening => {
                    self.tables.clear();
                    self.closed_size = 0;
                    self.depth_limit = self.depth_limit.map(|limit| limit + 1);
                }
                PassOutcome::CutOff => return Err(Stop::Limit(Limit::Depth).into()),
            }
        }
    }

    /// One search from the start. Iterative deepening runs one for each depth limit.
    fn pass(&mut self, start: &NodeOf<P>, max_expansions: u64) -> Result<PassOutcome, E> {
        let problem = self.problem;
        let mut is_cut_off = false;
        self.open_below.clear();

        // 1. Put the start on OPEN.
        self.consider(start, None)?;
        loop {
            self.expand_unwatched(max_expansions)?;
            self.drop_waiting()?;
            if self.statistics.expanded == max_expansions {
                self.stop_unless_finished()?;
            }
            let rows = self.open_rows();

            // 2. If OPEN is empty, there is no path.
            // 3. Move the best node from OPEN to CLOSED. If it is a goal, the search is over.
            let Some(node) = self.tables.take_best()? else {
                return Ok(match self.best_path.take() {
                    Some((_, moves)) => PassOutcome::Path(moves),
                    None if is_cut_off => PassOutcome::CutOff,
                    None => PassOutcome::Exhausted,
                });
            };
            self.best = (node.g, node.h);
            if problem.is_goal(&node.state) {
                self.close(EventKind::GoalReached, |search| search.tables.taken(&node), &rows)?;
                let moves = self.tables.moves_back(&node).into_iter().rev().collect();
                if !self.rules.seeks_cheaper_goals {
                    return Ok(PassOutcome::Path(moves));
                }
                self.keep_if_cheaper(node.g, moves)?;
                continue;
            }
            self.statistics.expanded += 1;
            self.close(EventKind::Expanded, |search| search.tables.taken(&node), &rows)?;

            // 4. Compare each successor with what is known.
            let goal = if self.is_at_depth_limit() {
                is_cut_off = true;
                None
            } else if T::HAS_IDS && self.tables.repeats_ancestor() {
                None
            } else if self.rules.successor_order == SuccessorOrder::LISTED {
                self.expand(&node, problem.successors(&node))?
            } else {
                let node = node.clone();
                self.expand_in_order(&node, problem.successors(&node))?
            };
            if let Some(goal) = goal {
                return Ok(PassOutcome::Path(self.finish_early(&goal, &node)?));
            }
            self.tick()?;
        }
    }

    /// Lets tables that have a faster loop of their own expand a batch of nodes, if no events are
    /// wanted.
    #[inline(always)]
    fn expand_unwatched(&mut self, max_expansions: u64) -> Result<(), Stop> {
        let count = (max_expansions - self.statistics.expanded).min(UNWATCHED_BATCH);
        let batch = Batch { count, open_size: self.open_size, rules: self.rules };
        if !self.rules.early_goal_test
            && self.depth_limit.is_none()
            && !self.observer.wants(EventKind::Expanded)
            && let Some(outcome) = self.tables.expand_unwatched(batch)
        {
            let added = outcome.statistics;
            self.statistics = self.statistics + added;
            self.open_size = outcome.open_size;
            self.step += added.expanded;
            self.closed_size = self.closed_size + added.expanded - added.reopened;
            if added.expanded + added.generated + added.improved + added.discarded
                >= UNWATCHED_BATCH
            {
                self.observer.checkpoint(&self.snapshot())?;
            }
        }
        Ok(())
    }

    /// Considers each successor. Under the early goal test, stops at the first goal and returns it.
    #[inline(always)]
    fn expand(
        &mut self,
        node: &NodeOf<P>,
        successors: impl Iterator<Item = NodeOf<P>>,
    ) -> Result<Option<NodeOf<P>>, Stop> {
        let checks_repeats = !T::HAS_IDS || self.rules.repeat_check.discards_successors();
        let reverse_move =
            node.via.filter(|_| checks_repeats).and_then(|via| self.problem.reverse(via));
        for successor in successors {
            if successor.via == reverse_move && !self.observer.wants(EventKind::Discarded) {
                // Going back to the parent is never cheaper, so it needs no look-up.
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
    pub(super) fn expand_in_order(
        &mut self,
        node: &NodeOf<P>,
        successors: impl Iterator<Item = NodeOf<P>>,
    ) -> Result<Option<NodeOf<P>>, Stop> {
        let mut sorted = std::mem::take(&mut self.successors);
        sorted.extend(successors);
        self.successor_bytes = size_of_val(&sorted[..]);
        self.rules.successor_order.arrange(self.problem, &mut sorted);
        let goal = self.expand(node, sorted.drain(..));
        self.successors = sorted;
        goal
    }

    /// The four things that can happen to a successor.
    #[inline(always)]
    pub(super) fn consider(
        &mut self,
        node: &NodeOf<P>,
        parent: Option<&NodeOf<P>>,
    ) -> Result<(), Stop> {
        let (slot, known) = self.tables.find(&node.state);
        let is_added = |known: Known<_>| T::HAS_IDS && self.rules.add_cheaper && node.g < known.g;
        let kind = match known.filter(|&known| !is_added(known)) {
            None => {
                self.statistics.generated += 1;
                self.open_size += 1;
                EventKind::Generated
            }
            Some(Known { g, closed: false }) if node.g < g && self.rules.improve => {
                self.statistics.improved += 1;
                EventKind::Improved
            }
            // The node's descendants keep their g until the cheaper path reaches them in turn.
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
    ) -> LinkedNode<P> {
        let mut linked = LinkedNode::new(node.clone(), parent.map(|parent| parent.state.clone()));
        linked.is_backward = self.tables.is_backward();
        if T::HAS_IDS {
            linked.id = if is_new { self.statistics.generated as u32 } else { 0 };
            linked.parent_id = parent.map_or(0, |parent| self.tables.taken(parent).id);
        }
        linked
    }

    /// Counts a node's move from OPEN to CLOSED, and reports it.
    #[inline(always)]
    pub(super) fn close(
        &mut self,
        kind: EventKind,
        node: impl FnOnce(&Self) -> LinkedNode<P>,
        rows: &[LinkedNode<P>],
    ) -> Result<(), Stop> {
        self.step += 1;
        self.open_size -= 1;
        self.closed_size += 1;
        if self.observer.wants(kind) {
            self.report(kind, &node(self), None, rows)?;
        }
        Ok(())
    }

    /// Drops the nodes that leave OPEN without a step: those that are pruned and, under
    /// [`RepeatCheck::Closed`], those at the front whose states were closed while they waited.
    #[inline(always)]
    fn drop_waiting(&mut self) -> Result<(), Stop> {
        loop {
            if let Some(node) = self.tables.prune_level() {
                self.count_pruned(&node)?;
            } else if self.rules.repeat_check == RepeatCheck::Closed && self.tables.discard_best() {
                self.statistics.discarded += 1;
                self.open_size -= 1;
                if self.observer.wants(EventKind::Discarded) {
                    let [node, closed] = self.tables.discarded();
                    self.report(EventKind::Discarded, &node, Some(&closed), &[])?;
                }
            } else if let Some((bound, _)) = self.best_path
                && let Some(node) = self.tables.prune_best(bound)
            {
                self.count_pruned(&node)?;
            } else {
                return Ok(());
            }
            self.tick()?;
        }
    }

    #[inline(always)]
    fn count_pruned(&mut self, node: &LinkedNode<P>) -> Result<(), Stop> {
        self.statistics.pruned += 1;
        self.open_size -= 1;
        match self.observer.wants(EventKind::Pruned) {
            true => self.report(EventKind::Pruned, node, None, &[]),
            false => Ok(()),
        }
    }

    /// Records a goal of branch and bound. Its path can be long, so a checkpoint follows.
    #[cold]
    fn keep_if_cheaper(&mut self, g: P::Cost, moves: Vec<Move>) -> Result<(), Stop> {
        if self.best_path.as_ref().is_none_or(|&(best, _)| g < best) {
            self.best_path = Some((g, moves));
        }
        self.observer.checkpoint(&self.snapshot())
    }

    /// Whether the node just taken is at the depth limit.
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

    /// Takes a goal that the early test found, ahead of the rest of OPEN, and returns the path to
    /// it.
    #[cold]
    fn finish_early(&mut self, goal: &NodeOf<P>, parent: &NodeOf<P>) -> Result<Vec<Move>, Stop> {
        let link = |search: &Self| search.link_successor(goal, Some(parent), true);
        let others = self.open_rows().into_iter().filter(|row| row.node.state != goal.state);
        let rows = std::iter::once(link(self)).chain(others).take(self.observer.open_rows());
        self.close(EventKind::GoalReached, link, &Vec::from_iter(rows))?;
        Ok(self.tables.moves_back(parent).into_iter().rev().chain(goal.via).collect())
    }

    /// Stops at the limit on expansions, unless the next step ends the search without expanding: it
    /// takes a goal, or finds OPEN empty.
    #[cold]
    fn stop_unless_finished(&mut self) -> Result<(), Stop> {
        match self.tables.best(1).first() {
            Some(LinkedNode { node: next, .. }) if !self.problem.is_goal(&next.state) => {
                self.best = (next.g, next.h);
                Err(Stop::Limit(Limit::Expansions))
            }
            _ => Ok(()),
        }
    }

    #[inline(always)]
    pub(super) fn open_rows(&mut self) -> Vec<LinkedNode<P>> {
        match self.observer.open_rows() {
            0 => Vec::new(),
            count => self.tables.best(count),
        }
    }

    #[inline(never)]
    fn report(
        &mut self,
        kind: EventKind,
        node: &LinkedNode<P>,
        previous: Option<&LinkedNode<P>>,
        open: &[LinkedNode<P>],
    ) -> Result<(), Stop> {
        let Self { step, open_size, closed_size, .. } = *self;
        let has_position = self.observer.wants_positions()
            && matches!(kind, EventKind::Generated | EventKind::Improved | EventKind::Reopened);
        let bound = self.best_path.as_ref().map(|&(bound, _)| Score::of(bound));
        self.observer.event(&Event {
            kind,
            step,
            node,
            f_limit: bound.filter(|_| kind == EventKind::Pruned),
            previous,
            open,
            open_position: has_position.then(|| self.tables.position(&node.node)),
            open_size,
            closed_size,
        })
    }

    /// Counts one node towards the next checkpoint. Lower bounds are computed at checkpoints, so
    /// those must fall at the same nodes whichever events are wanted. Only a search in which f
    /// never decreases, or raises no bound, may differ.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> Result<(), Stop> {
        if self.countdown.is_due() { self.observer.checkpoint(&self.snapshot()) } else { Ok(()) }
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let (g, h) = self.best;
        Snapshot {
            statistics: self.statistics,
            open_size: self.open_size,
            closed_size: self.closed_size,
            f: self.depth_limit.map_or_else(|| self.formula.f(g, h), Score::of),
            bytes: self.tables.bytes()
                + size_of_val(&self.open_below[..])
                + self.successor_bytes
                + self.best_path.as_ref().map_or(0, |(_, moves)| 2 * size_of_val(&moves[..])),
        }
    }
}
