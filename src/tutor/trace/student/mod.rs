//! Drives the loop by a student's steps, and goes on after a mistake as the student did.

mod checks;
mod ending;
mod entries;
mod judge;
mod lists;

use super::choices::Choices;
use super::driver::Driver;
use super::explain::{Error, Moment};
use super::marks::Marks;
use super::order::{Order, Repair};
use super::search::Search;
use super::task::Task;
use super::values::Carry;
use crate::search::observer::Stop;
use crate::search::problem::{Linked, Problem};
use crate::search::rules::Depth;
use crate::tutor::answer::Step;
use entries::Entries;
use judge::Judge;
use lists::Lists;

/// The ways to go on from a slip, in the order in which they are tried.
const NOT_CARRIED_FIRST: &[Carry] = &[Carry::Nothing, Carry::G, Carry::H];
const CARRIED_FIRST: &[Carry] = &[Carry::G, Carry::H, Carry::Nothing];
const NOT_CARRIED: &[Carry] = &[Carry::Nothing];

/// How far ahead the values are looked for that made a student pass a node over.
const MAX_LOOK_AHEAD: usize = 1000;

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
        self.begin(search, index, NOT_CARRIED)?;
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
        self.after_search(search, goal)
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
