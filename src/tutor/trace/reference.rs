//! The right search that is most like a student's: it breaks each tie as the answer does.

use std::collections::HashSet;

use super::driver::{self, Driver};
use super::ida_star;
use super::search::Search;
use super::task::Task;
use crate::search::observer::Stop;
use crate::search::problem::{Linked, Problem};
use crate::solve::host::Host;
use crate::solve::job::Watch;

/// After a wrong step, the answer is searched this far for a right one.
const LOOK_AHEAD: usize = 4;
/// A search that has a limit on its steps also ends after generating this many nodes more.
const MAX_EXTRA_NODES: usize = 1_000_000;

pub struct Reference<P: Problem> {
    /// Its steps, the goal included.
    pub length: usize,
    /// Empty where there is no path, and `None` if the search was cut short.
    pub path: Option<Vec<Linked<P>>>,
}

/// Follows the first `step_count` steps of the answer, and then `path`, as far as ties allow.
pub fn find<P: Problem, S>(
    task: &Task<'_, P, S>,
    (step_count, path): (usize, &[P::State]),
    max_length: Option<usize>,
    host: &mut dyn Host,
) -> Result<Reference<P>, Stop> {
    let mut reference = Reference { length: 0, path: None };
    if task.is_ida_star() {
        reference.path = ida_star::walk(task, Watch::default(), host, &mut |_, _| {
            reference.length += 1;
            if Some(reference.length) == max_length { Err(Stop::Superseded) } else { Ok(()) }
        })?
        .0;
        return Ok(reference);
    }
    let on_path = path.iter().collect();
    let (next_step, extra_nodes, reached) = (0, 0, Vec::new());
    let mut guide = Guide {
        task,
        step_count,
        next_step,
        path,
        on_path,
        reached,
        max_length,
        extra_nodes,
        reference,
    };
    driver::run(task, &mut guide, Watch::default(), host)?;
    Ok(guide.reference)
}

struct Guide<'a, P: Problem, S> {
    task: &'a Task<'a, P, S>,
    step_count: usize,
    next_step: usize,
    path: &'a [P::State],
    on_path: HashSet<&'a P::State>,
    /// The nodes of the path that have been taken, each as the child of the one before.
    reached: Vec<u32>,
    max_length: Option<usize>,
    extra_nodes: usize,
    reference: Reference<P>,
}

impl<P: Problem, S> Guide<'_, P, S> {
    fn is_next_on_path(&self, search: &Search<'_, P>, number: u32) -> bool {
        self.path.get(self.reached.len()) == Some(&search.tables.node(number).state)
            && search.tables.parent(number) == self.reached.last().copied()
    }

    fn by_steps(&mut self, search: &Search<'_, P>, first: u32) -> Option<u32> {
        let (index, number) =
            (self.next_step..self.step_count).take(LOOK_AHEAD).find_map(|index| {
                Some((index, self.right_node(search, &self.task.state(index)?, first)?))
            })?;
        self.next_step = index + 1;
        Some(number)
    }

    fn right_node(&self, search: &Search<'_, P>, state: &P::State, first: u32) -> Option<u32> {
        let is_first = search.tables.node(first).state == *state;
        let tied = search.nodes_of(state, 0).take_while(|&it| search.is_right(it, first));
        let mut nodes = is_first.then_some(first).into_iter().chain(tied).peekable();
        let usual = *nodes.peek()?;
        let may_be_on_path = self.path.get(self.reached.len()) == Some(state);
        may_be_on_path
            .then(|| nodes.find(|&it| self.is_next_on_path(search, it)))
            .flatten()
            .or(Some(usual))
    }

    fn by_path(&self, search: &mut Search<'_, P>, first: u32) -> Option<u32> {
        let Some(state) = self.path.get(self.reached.len()) else {
            return search.right_goals(first).next();
        };
        let next =
            self.right_node(search, state, first).filter(|&it| self.is_next_on_path(search, it));
        // A goal or a node of the path that came by another way waits, in case the right way finds it.
        let should_wait = |search: &Search<'_, P>, number| {
            let state = search.tables.node(number).state;
            self.task.problem.is_goal(&state) || self.on_path.contains(&state)
        };
        next.or_else(|| {
            let tied = should_wait(search, first).then(|| search.right_nodes())?;
            tied.into_iter().find(|&it| !should_wait(search, it))
        })
    }
}

impl<P: Problem, S> Driver<P> for Guide<'_, P, S> {
    fn choose(&mut self, search: &mut Search<'_, P>) -> Result<Option<u32>, Stop> {
        let Some(first) = search.tables.first() else { return Ok(None) };
        self.reference.length += 1;
        if self
            .max_length
            .is_some_and(|max| self.reference.length == max || self.extra_nodes > MAX_EXTRA_NODES)
        {
            return Err(Stop::Superseded);
        }
        let number =
            self.by_steps(search, first).or_else(|| self.by_path(search, first)).unwrap_or(first);
        if self.is_next_on_path(search, number) {
            self.reached.push(number);
        }
        Ok(Some(number))
    }

    fn end(&mut self, search: &mut Search<'_, P>, goal: Option<u32>) -> Result<(), Stop> {
        self.reference.length += usize::from(goal.is_some_and(|it| it != search.last_taken));
        self.reference.path = goal.map_or(Some(Vec::new()), |goal| search.path(goal));
        Ok(())
    }

    fn note_opened(&mut self, search: &Search<'_, P>) {
        self.extra_nodes += usize::from(self.reference.length > self.step_count);
        if search.last_opened == 0 {
            self.reached.clear();
        }
    }
}
