//! Drives the loop by a student's steps, and goes on after a mistake as the student did.

use super::choices::Choices;
use super::driver::Driver;
use super::entries::Entries;
use super::explain::{Error, Moment};
use super::judge::Judge;
use super::lists::Lists;
use super::marks::Marks;
use super::order::{Order, Repair};
use super::returned;
use super::search::Search;
use super::task::Task;
use super::values::Carry;
use crate::search::observer::Stop;
use crate::search::problem::{Linked, Problem};
use crate::search::rules::Depth;
use crate::tutor::answer::{List, Listings, Step};

/// How far ahead the values are looked for that made a student pass a node over.
const MAX_LOOK_AHEAD: usize = 1000;

const NOT_CARRIED_FIRST: [Carry; 3] = [Carry::Nothing, Carry::G, Carry::H];
const CARRIED_FIRST: [Carry; 3] = [Carry::G, Carry::H, Carry::Nothing];

pub struct Student<'a, P: Problem, S> {
    task: &'a Task<'a, P, S>,
    marks: &'a mut Marks,
    order: Order,
    judge: Judge<'a, P, S>,
    entries: Entries<'a, P, S>,
    /// Only for an answer that has some.
    lists: Option<Lists<'a, P, S>>,
    /// The step whose lists after it are yet to be checked.
    unfinished: Option<usize>,
    /// The last step whose lists before it have been checked.
    begun: Option<usize>,
    /// What the student's own search returns, where the answer says what that is. Empty for no path.
    pub returned: Option<Vec<Linked<P>>>,
    /// It would end as an earlier replay did.
    pub is_repeating: bool,
}

impl<'a, P: Problem, S> Student<'a, P, S> {
    pub fn new(task: &'a Task<'a, P, S>, choices: &'a mut Choices, marks: &'a mut Marks) -> Self {
        Self {
            task,
            marks,
            order: Order::new(task.answer.steps.len()),
            judge: Judge::new(task, choices),
            entries: Entries::new(task),
            lists: task.answer.has_lists.then(|| Lists::new(task)),
            unfinished: None,
            begun: None,
            returned: None,
            is_repeating: false,
        }
    }

    fn step(&self, index: usize) -> &'a Step<S> {
        &self.task.answer.steps[index]
    }

    /// Takes the step at `index`, or else changes something so that it can be tried again.
    fn try_step(
        &mut self,
        search: &mut Search<'_, P>,
        index: usize,
        first: u32,
    ) -> Result<Option<u32>, Stop> {
        let step = self.step(index);
        let state = (self.task.state_of)(&step.node.state);
        let named = search.nodes_of(&state, 0).next();
        if self.order.is_omitting(named.is_some()) {
            return Ok(Some(self.omit(search, first)));
        }
        let verdict = self.judge.check(search, step, first);
        let has_lists = self.has_unchecked_lists(index);
        if has_lists && verdict.is_ok() {
            return self.begin(search, index, NOT_CARRIED_FIRST).map(|()| None);
        }
        let error = match verdict {
            Ok(usual) => {
                let number = self.judge.pick(search, &self.entries, step, usual);
                self.is_repeating = number.is_none() && self.marks.count == 0;
                let number =
                    number.or((!self.is_repeating).then_some(usual)).ok_or(Stop::Superseded)?;
                self.check_entry(search, index, number, true)?;
                return self.take(search, index, number).map(Some);
            }
            Err(error) => error,
        };
        let repair = self.order.repair(named.is_some(), has_lists, self.marks);
        if repair != Repair::Misled {
            self.fail(search, (index, 0.0), error, |search| search.right_nodes())?;
        }
        match repair {
            Repair::Misled => self.begin(search, index, CARRIED_FIRST)?,
            Repair::Omitted => return Ok(Some(self.omit(search, first))),
            Repair::Taken => {
                let number = named.expect("it is on OPEN");
                self.check_entry(search, index, number, false)?;
                return self.take(search, index, number).map(Some);
            }
            Repair::Misnamed => return self.take(search, index, first).map(Some),
            Repair::Extra => {
                self.lists.iter_mut().for_each(|it| it.make_optional(search, state.clone()))
            }
            Repair::PassedOver(carry) => self.pass_over(search, index, first, carry),
            Repair::Swapped => {}
        }
        Ok(None)
    }

    /// The student has higher values for the node, where it comes up in the answer, or missed its
    /// cheaper path, or else forgot it.
    fn pass_over(&mut self, search: &mut Search<'_, P>, index: usize, number: u32, carry: Carry) {
        let state = Some(search.tables.node(number).state);
        let later = (index..self.task.answer.steps.len())
            .take(MAX_LOOK_AHEAD)
            .find(|&it| self.task.state(it) == state);
        if later.is_some_and(|it| self.entries.carry(search, &self.step(it).node, number, carry)) {
            return;
        }
        if carry != Carry::G || !search.undo_improvement(number) {
            search.drop_node(number);
        }
        self.lists.iter_mut().for_each(|lists| lists.forget(number));
    }

    fn omit(&mut self, search: &Search<'_, P>, number: u32) -> u32 {
        self.marks.omitted += 1;
        self.note_taken(search, number)
    }

    fn take(&mut self, search: &mut Search<'_, P>, index: usize, number: u32) -> Result<u32, Stop> {
        self.begin(search, index, [Carry::Nothing; 3])?;
        self.order.advance(self.marks);
        self.unfinished = Some(index);
        Ok(self.note_taken(search, number))
    }

    fn note_taken(&mut self, search: &Search<'_, P>, number: u32) -> u32 {
        self.entries.steps += 1;
        self.judge.note_taken(number);
        self.lists.iter_mut().for_each(|lists| lists.note_taken(search, number));
        number
    }

    /// A step with the wrong node earns nothing, so its faults do not count, but they are carried.
    fn check_entry(
        &mut self,
        search: &mut Search<'_, P>,
        index: usize,
        number: u32,
        counts: bool,
    ) -> Result<(), Stop> {
        let entry = &self.step(index).node;
        let faults = self.entries.faults(entry, number, &search.tables.link(number));
        for &fault in faults.iter().filter(|_| counts) {
            let error = Error::Faulty(self.task.text(&search.tables.link(number)).into(), fault);
            let right = |search: &mut Search<'_, P>| {
                Some(search.right_nodes()).filter(|it| it.contains(&number)).unwrap_or(vec![number])
            };
            self.fail(search, (index, self.task.share(index)), error, right)?;
        }
        if !faults.is_empty() {
            self.entries.excuse(entry, number);
            // The lists before the step are of the node as it was.
            self.begin(search, index, [Carry::Nothing; 3])?;
            self.entries.carry(search, entry, number, self.marks.pick(&NOT_CARRIED_FIRST));
        }
        Ok(())
    }

    fn has_unchecked_lists(&self, index: usize) -> bool {
        self.begun != Some(index) && self.step(index).lists.is_some() && {
            let timing = self.task.method.timing;
            self.step(index).listings().any(|(list, _)| !timing.is_after(list))
        }
    }

    fn begin(
        &mut self,
        search: &mut Search<'_, P>,
        index: usize,
        carries: [Carry; 3],
    ) -> Result<(), Stop> {
        if self.begun.replace(index) == Some(index) {
            return Ok(());
        }
        self.check_step_lists(search, (index, false), carries)
    }

    fn finish_step(&mut self, search: &mut Search<'_, P>) -> Result<(), Stop> {
        let Some(index) = self.unfinished.take() else { return Ok(()) };
        self.check_step_lists(search, (index, true), NOT_CARRIED_FIRST)?;
        if self.order.next().is_none() {
            self.check_lists(
                search,
                (index, true),
                &self.task.answer.last_lists,
                |_| true,
                NOT_CARRIED_FIRST,
            )?;
        }
        Ok(())
    }

    fn check_step_lists(
        &mut self,
        search: &mut Search<'_, P>,
        when: (usize, bool),
        carries: [Carry; 3],
    ) -> Result<(), Stop> {
        let Some(listings) = &self.step(when.0).lists else { return Ok(()) };
        let timing = self.task.method.timing;
        self.check_lists(search, when, listings, |list| timing.is_after(list) == when.1, carries)
    }

    fn check_lists(
        &mut self,
        search: &mut Search<'_, P>,
        (index, is_after): (usize, bool),
        listings: &'a Listings<S>,
        is_due: impl Fn(List) -> bool,
        carries: [Carry; 3],
    ) -> Result<(), Stop> {
        let Some(lists) = &mut self.lists else { return Ok(()) };
        for (list, listing) in listings.iter().filter(|it| is_due(it.0)) {
            self.marks.work += listing.entries.len() as u64;
            let differences = lists.differences(search, &self.entries, (list, listing));
            if !differences.is_empty() {
                let explain = || lists.explain(search, (index + 1, is_after), (list, &differences));
                self.marks.record(index, self.task.share(index), explain)?;
                let carry = self.marks.pick(&carries);
                lists.excuse(search, &mut self.entries, (list, &differences), carry);
            }
        }
        Ok(())
    }

    /// The steps are at an end, and the search is not.
    fn stop(&mut self, search: &mut Search<'_, P>, first: u32) -> Result<(), Stop> {
        let mut goals = search.right_goals(first).peekable();
        if let Some(&usual) = goals.peek() {
            self.marks.is_goal_left_off = true;
            if self.task.answer.path.is_some() {
                let mut paths = goals.take(MAX_LOOK_AHEAD).filter_map(|it| search.path(it));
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

    fn fail(
        &mut self,
        search: &mut Search<'_, P>,
        (index, share): (usize, f64),
        error: Error,
        right: impl FnOnce(&mut Search<'_, P>) -> Vec<u32>,
    ) -> Result<(), Stop> {
        let (task, rules) = (self.task, self.task.method.rules);
        self.marks.record(index, share, || {
            let (depth_limit, has_passes) = match rules.depth {
                Depth::Unlimited => (None, false),
                Depth::Limit(limit) => (Some(limit), false),
                Depth::Rising => (Some(search.passes), true),
            };
            let given = task.answer.steps.get(index).map(|step| task.given(&step.node));
            let repeat_check = Some(rules.repeat_check);
            let moment = Moment { step: index + 1, repeat_check, depth_limit, has_passes };
            let right = right(search).into_iter().map(|it| task.text(&search.tables.link(it)));
            error.explain(moment, given, right.collect())
        })
    }
}

impl<P: Problem, S> Driver<P> for Student<'_, P, S> {
    fn choose(&mut self, search: &mut Search<'_, P>) -> Result<Option<u32>, Stop> {
        if self.entries.steps == 0 {
            self.check_lists(
                search,
                (0, false),
                &self.task.answer.first_lists,
                |_| true,
                [Carry::Nothing; 3],
            )?;
        }
        self.finish_step(search)?;
        loop {
            let (index, first) = (self.order.next(), search.first());
            // It was charged when it was passed over, and earns nothing now.
            if let Some((index, state)) = index.and_then(|it| Some((it, self.task.state(it)?)))
                && let Some(number) = search.dropped(&state)
                && search.nodes_of(&state, 0).next().is_none()
            {
                self.marks.deduct(index, 1.0);
                self.check_entry(search, index, number, false)?;
                return self.take(search, index, number).map(Some);
            }
            let Some(first) = first else { return Ok(None) };
            let Some(index) = index else {
                return self.stop(search, first).and(Err(Stop::Superseded));
            };
            if let taken @ Some(_) = self.try_step(search, index, first)? {
                return Ok(taken);
            }
        }
    }

    fn end(&mut self, search: &mut Search<'_, P>, goal: Option<u32>) -> Result<(), Stop> {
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

    fn note_opened(&mut self, search: &Search<'_, P>) {
        self.judge.note_opened(search);
        self.entries.note_opened(search);
        self.lists.iter_mut().for_each(|lists| lists.note_opened(search));
    }

    fn bytes(&self) -> usize {
        self.judge.bytes() + self.entries.bytes() + self.lists.as_ref().map_or(0, Lists::bytes)
    }
}
