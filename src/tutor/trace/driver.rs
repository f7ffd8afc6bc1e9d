//! Runs the engine's own best-first loop, with a driver that chooses which node is taken at each
//! step.

use super::search_state::SearchState;
use super::task::Task;
use crate::search::best_first;
use crate::search::observer::Stop;
use crate::search::priority::Formula;
use crate::search::problem::{LinkedNode, Move, NodeOf, Problem};
use crate::search::rules::RepeatCheck;
use crate::search::tables::{HeapTables, Known, RandomAccess, Tables, TreeTables};
use crate::solve::host::Host;
use crate::solve::job::Watch;
use crate::solve::reporter::Reporter;

/// Returned to end a search early, once the caller has learnt all that it needs.
pub(crate) struct Finished;

/// Why a search that the tutor runs ended early.
pub(crate) enum EarlyExit {
    Finished,
    Stopped(Stop),
}

impl From<Finished> for EarlyExit {
    fn from(_: Finished) -> Self {
        Self::Finished
    }
}

impl From<Stop> for EarlyExit {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Chooses the nodes that the loop takes from OPEN.
pub(crate) trait Driver<P: Problem> {
    /// The number of the node to take, or `None` if OPEN is empty.
    fn choose(&mut self, search: &mut SearchState<'_, P>) -> Result<Option<u32>, Finished>;

    /// Called when the loop ends by itself, with the goal if it found one. Under the early goal
    /// test, that goal is still on OPEN.
    fn on_end(&mut self, _search: &mut SearchState<'_, P>, _goal: Option<u32>) {}

    /// Called after `search.last_opened` has been put on OPEN. Number 0 is the start, and begins a
    /// pass.
    fn on_opened(&mut self, _search: &SearchState<'_, P>) {}

    /// Called after a node has been pruned.
    fn on_pruned(&mut self, _number: u32) {}

    /// The memory that the driver holds.
    fn bytes(&self) -> usize {
        0
    }
}

/// Runs the task's search under `driver`, and returns how many successors it examined.
pub(crate) fn run<P: Problem, S>(
    task: &Task<'_, P, S>,
    driver: &mut dyn Driver<P>,
    watch: Watch,
    host: &mut dyn Host,
) -> Result<u64, Stop> {
    // Many short replays in a row would otherwise never reach a checkpoint.
    host.poll()?;
    let problem = task.problem;
    let mut priority = task.method.strategy.priority();
    priority.beam.iter_mut().for_each(|beam| beam.keeps_ties = !task.method.has_unique_order());
    let reporter = &mut Reporter::new(problem, host, watch, task.method.formula());
    match task.method.rules.repeat_check {
        RepeatCheck::OpenAndClosed => {
            run_on(task, HeapTables::new(problem, priority), driver, reporter)
        }
        check => run_on(task, TreeTables::new(problem, priority, check), driver, reporter),
    }
}

fn run_on<'a, P: Problem, S>(
    task: &Task<'a, P, S>,
    tables: impl Tables<P> + RandomAccess<P> + 'a,
    driver: &mut dyn Driver<P>,
    reporter: &mut Reporter<'_, P>,
) -> Result<u64, Stop> {
    let Task { problem, method, .. } = *task;
    let mut tables = DrivenTables { search: SearchState::new(problem, method, tables), driver };
    let (outcome, snapshot) =
        best_first::search(problem, &mut tables, method.rules, u64::MAX, reporter);
    let DrivenTables { mut search, driver } = tables;
    let goal = search.best_goal.unwrap_or(search.last_opened);
    match outcome {
        Ok(path) => driver.on_end(&mut search, path.map(|_| goal)),
        Err(EarlyExit::Stopped(Stop::Limit(limit))) if limit.is_by_rule() => {
            driver.on_end(&mut search, None)
        }
        Err(EarlyExit::Stopped(stop)) => return Err(stop),
        Err(EarlyExit::Finished) => {}
    }
    Ok(snapshot.statistics.generated + snapshot.statistics.discarded)
}

/// Tables whose "best" node is whichever the driver chooses.
struct DrivenTables<'a, 'b, P: Problem, T> {
    search: SearchState<'a, P, T>,
    driver: &'b mut dyn Driver<P>,
}

impl<P: Problem, T: RandomAccess<P>> DrivenTables<'_, '_, P, T> {
    fn on_pruned(&mut self, number: u32) -> LinkedNode<P> {
        self.search.on_pruned(number);
        self.driver.on_pruned(number);
        self.search.tables.link(number)
    }
}

impl<'a, P: Problem, T: Tables<P> + RandomAccess<P> + 'a> Tables<P, EarlyExit>
    for DrivenTables<'a, '_, P, T>
{
    type Slot = T::Slot;

    const HAS_IDS: bool = T::HAS_IDS;

    fn take_best(&mut self) -> Result<Option<NodeOf<P>>, EarlyExit> {
        Ok(self.driver.choose(&mut self.search)?.map(|number| self.search.take(number)))
    }

    fn find(&self, state: &P::State) -> (Self::Slot, Option<Known<P::Cost>>) {
        let (slot, known) = self.search.tables.find(state);
        (slot, known.filter(|known| known.closed || !self.search.is_forgotten(state)))
    }

    fn open(&mut self, slot: Self::Slot, node: &NodeOf<P>) {
        let node = self.search.before_opening(node);
        self.search.tables.open(slot, &node);
        self.search.on_opened(&node.state);
        self.driver.on_opened(&self.search);
    }

    fn clear(&mut self) {
        self.search.tables.clear();
        self.search.on_cleared();
    }

    fn depth(&self) -> Option<u32> {
        self.search.depth()
    }

    /// Not used, since a student's wrong values can make the parents form a cycle. Drivers call
    /// [`SearchState::path`] instead.
    fn moves_back(&self, _last: &NodeOf<P>) -> Vec<Move> {
        Vec::new()
    }

    fn bytes(&self) -> usize {
        self.search.tables.bytes() + self.search.bytes() + self.driver.bytes()
    }

    fn formula(&self) -> Formula {
        self.search.tables.formula()
    }

    fn known(&self, slot: &Self::Slot, repeat: &NodeOf<P>) -> LinkedNode<P> {
        self.search.tables.known(slot, repeat)
    }

    fn discard_best(&mut self) -> bool {
        self.search.tables.discard_best()
    }

    fn discarded(&self) -> [LinkedNode<P>; 2] {
        self.search.tables.discarded()
    }

    fn prune_best(&mut self, bound: P::Cost) -> Option<LinkedNode<P>> {
        self.search.tables.prune_first(bound).map(|number| self.on_pruned(number))
    }

    fn prune_level(&mut self) -> Option<LinkedNode<P>> {
        self.search.tables.prune_surplus().map(|number| self.on_pruned(number))
    }

    fn repeats_ancestor(&self) -> bool {
        self.search.tables.repeats_ancestor()
    }

    fn taken(&self, last: &NodeOf<P>) -> LinkedNode<P> {
        self.search.tables.taken(last)
    }

    fn best(&mut self, count: usize) -> Vec<LinkedNode<P>> {
        self.search.tables.best(count)
    }

    fn position(&self, newest: &NodeOf<P>) -> usize {
        self.search.tables.position(newest)
    }
}
