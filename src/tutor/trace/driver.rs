//! Runs the engine's own loop, with a driver that chooses each node.

use super::search::Search;
use super::task::Task;
use crate::search::best_first;
use crate::search::observer::{Limit, Stop};
use crate::search::priority::Formula;
use crate::search::problem::{Linked, Move, NodeOf, Problem};
use crate::search::rules::RepeatCheck;
use crate::search::tables::{HeapTables, Known, Numbered, Tables, TreeTables};
use crate::solve::host::Host;
use crate::solve::job::Watch;
use crate::solve::reporter::Reporter;

/// Any method may end the search with `Stop::Superseded`.
pub trait Driver<P: Problem> {
    /// The node to take; `None` where OPEN is empty.
    fn choose(&mut self, search: &mut Search<'_, P>) -> Result<Option<u32>, Stop>;

    /// The loop has ended. Under the early test, the goal is still on OPEN.
    fn end(&mut self, _search: &mut Search<'_, P>, _goal: Option<u32>) -> Result<(), Stop> {
        Ok(())
    }

    /// `search.last_opened` has been put on OPEN. The start, as number 0, begins a pass.
    fn note_opened(&mut self, _search: &Search<'_, P>) {}

    fn bytes(&self) -> usize {
        0
    }
}

/// Returns how many successors it looked at.
pub fn run<P: Problem, S>(
    task: &Task<'_, P, S>,
    driver: &mut dyn Driver<P>,
    watch: Watch,
    host: &mut dyn Host,
) -> Result<u64, Stop> {
    // Many short replays in a row would otherwise never reach a checkpoint.
    host.poll()?;
    let (problem, priority) = (task.problem, task.method.strategy.priority());
    let reporter = &mut Reporter::new(problem, host, watch, priority.formula);
    match task.method.rules.repeat_check {
        RepeatCheck::OpenAndClosed => {
            run_on(task, HeapTables::new(problem, priority), driver, reporter)
        }
        check => run_on(task, TreeTables::new(problem, priority, check), driver, reporter),
    }
}

fn run_on<'a, P: Problem, S>(
    task: &Task<'a, P, S>,
    tables: impl Tables<P> + Numbered<P> + 'a,
    driver: &mut dyn Driver<P>,
    reporter: &mut Reporter<'_, P>,
) -> Result<u64, Stop> {
    let Task { problem, method, .. } = *task;
    let mut tables = Driven { search: Search::new(problem, method, tables), driver };
    let (ending, snapshot) =
        best_first::search(problem, &mut tables, method.rules, u64::MAX, reporter);
    let Driven { mut search, driver } = tables;
    let is_taken = problem.is_goal(&search.tables.node(search.last_taken).state);
    let goal = if is_taken { search.last_taken } else { search.last_opened };
    let ended = match ending {
        Ok(path) => driver.end(&mut search, path.map(|_| goal)),
        Err(Stop::Limit(Limit::Depth)) => driver.end(&mut search, None),
        Err(stop) => Err(stop),
    };
    match ended {
        Ok(()) | Err(Stop::Superseded) => {
            Ok(snapshot.statistics.generated + snapshot.statistics.discarded)
        }
        Err(stop) => Err(stop),
    }
}

struct Driven<'a, 'b, P: Problem, T> {
    search: Search<'a, P, T>,
    driver: &'b mut dyn Driver<P>,
}

impl<'a, P: Problem, T: Tables<P> + Numbered<P> + 'a> Tables<P> for Driven<'a, '_, P, T> {
    type Slot = T::Slot;

    const HAS_IDS: bool = T::HAS_IDS;

    fn take_best(&mut self) -> Result<Option<NodeOf<P>>, Stop> {
        Ok(self.driver.choose(&mut self.search)?.map(|number| self.search.take(number)))
    }

    fn find(&self, state: &P::State) -> (Self::Slot, Option<Known<P::Cost>>) {
        let (slot, known) = self.search.tables.find(state);
        (slot, known.filter(|it| it.closed || !self.search.is_forgotten(state)))
    }

    fn open(&mut self, slot: Self::Slot, node: &NodeOf<P>) {
        let node = self.search.note_opening(node);
        self.search.tables.open(slot, &node);
        self.search.note_opened(&node.state);
        self.driver.note_opened(&self.search);
    }

    fn clear(&mut self) {
        self.search.tables.clear();
        self.search.note_cleared();
    }

    fn depth(&self) -> Option<u32> {
        self.search.depth()
    }

    /// A driver asks [`Search::path`], since these parents can lead in a circle.
    fn moves_back(&self, _last: &NodeOf<P>) -> Vec<Move> {
        Vec::new()
    }

    fn bytes(&self) -> usize {
        self.search.tables.bytes() + self.search.bytes() + self.driver.bytes()
    }

    fn formula(&self) -> Formula {
        self.search.tables.formula()
    }

    fn known(&self, slot: &Self::Slot, repeat: &NodeOf<P>) -> Linked<P> {
        self.search.tables.known(slot, repeat)
    }

    fn discard_best(&mut self) -> Option<[Linked<P>; 2]> {
        self.search.tables.discard_best()
    }

    fn taken(&self, last: &NodeOf<P>) -> Linked<P> {
        self.search.tables.taken(last)
    }

    fn best(&mut self, count: usize) -> Vec<Linked<P>> {
        self.search.tables.best(count)
    }

    fn position(&self, newest: &NodeOf<P>) -> usize {
        self.search.tables.position(newest)
    }
}
