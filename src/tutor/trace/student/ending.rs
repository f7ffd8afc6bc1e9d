//! The end of a student's steps, and the end of the search, whichever comes first.

use super::Student;
use crate::search::observer::Stop;
use crate::search::problem::Problem;
use crate::tutor::trace::explain::Error;
use crate::tutor::trace::returned;
use crate::tutor::trace::search::Search;

/// Of the goals that tie, this many are compared with the student's path.
const MAX_GOALS: usize = 1000;

impl<P: Problem, S> Student<'_, P, S> {
    pub(super) fn after_search(
        &mut self,
        search: &mut Search<'_, P>,
        goal: Option<u32>,
    ) -> Result<(), Stop> {
        if self.task.answer.path.is_some() {
            self.returned = goal.map_or(Some(Vec::new()), |goal| search.path(goal));
        }
        let early_goal = goal.filter(|&it| it != search.last_taken);
        if let Some(lists) = &mut self.lists {
            // Courses differ on where the goal ends up, and on whether its siblings are generated.
            let siblings = early_goal.map(|_| search.tables.node(search.last_taken));
            let siblings = siblings.iter().flat_map(|it| self.task.problem.successors(it));
            let siblings = siblings.map(|it| it.state).filter(|it| search.tables.get(it).is_none());
            let new = siblings.filter(|it| search.nodes_of(it, 0).next().is_none());
            let goal = goal.map(|it| search.tables.node(it).state);
            new.chain(goal).for_each(|state| lists.make_optional(search, state));
        }
        self.finish_step(search)?;
        let unlisted = early_goal.map(|it| self.list_early_goal(search, it)).transpose()?.flatten();
        // The steps that are left are not graded, and so earn nothing.
        let Some(index) = self.order.next() else { return Ok(()) };
        let error = match goal {
            Some(_) => Error::WentPastGoal(self.task.name(&self.step(index).node.state)),
            None => self.judge.not_on_open(search, self.step(index)),
        };
        self.marks.is_goal_left_off = false;
        self.fail(search, (index, 1.0), error, |_| Vec::from_iter(unlisted))
    }

    /// The steps are at an end, and the search is not.
    pub(super) fn stop(&mut self, search: &mut Search<'_, P>, first: u32) -> Result<(), Stop> {
        let mut goals = search.right_goals(first).peekable();
        if let Some(&usual) = goals.peek() {
            self.marks.is_goal_left_off = true;
            if self.task.answer.path.is_some() {
                let mut paths = goals.take(MAX_GOALS).filter_map(|it| search.path(it));
                self.returned = paths
                    .find(|it| returned::is_claimed(self.task, it))
                    .or_else(|| search.path(usual));
            }
            return Ok(());
        }
        drop(goals);
        self.marks.has_stopped_early = true;
        let right = |search: &mut Search<'_, P>| search.right_nodes();
        let index = self.task.answer.steps.len();
        self.fail(search, (index, 0.0), Error::StoppedEarly, right)
    }

    /// Under the early test the student may still list the goal. Returns it, if not.
    fn list_early_goal(
        &mut self,
        search: &mut Search<'_, P>,
        goal: u32,
    ) -> Result<Option<u32>, Stop> {
        let (node, last) =
            (search.tables.link(goal), self.task.answer.steps.len().saturating_sub(1));
        let task = self.task;
        let is_goal = |index| task.state(index).as_ref() == Some(&node.node.state);
        if let Some(index) = self.order.next().filter(|&it| !is_goal(it) && is_goal(last)) {
            let error = Error::WentPastGoal(self.task.name(&self.step(index).node.state));
            self.fail(search, (index, 1.0), error, |_| vec![goal])?;
            while let Some(index) = self.order.next().filter(|&it| it != last) {
                self.marks.deduct(index, 1.0);
                self.order.advance(self.marks);
            }
        }
        let Some(index) = self.order.next().filter(|&it| is_goal(it)) else {
            self.marks.is_goal_left_off = true;
            return Ok(Some(goal));
        };
        if search.has_ids() && ![0, node.id].contains(&self.step(index).id) {
            let error = self.judge.not_on_open(search, self.step(index));
            self.fail(search, (index, 1.0), error, |_| vec![goal])?;
        } else {
            self.check_entry(search, index, goal, true)?;
        }
        self.take(search, index, goal)?;
        self.lists
            .iter_mut()
            .for_each(|lists| lists.make_optional(search, node.node.state.clone()));
        self.finish_step(search).map(|()| None)
    }
}
