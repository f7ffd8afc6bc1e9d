//! Marks what a step gives besides its node: values, ancestors and lists, each at its moment.

use super::{NOT_CARRIED, NOT_CARRIED_FIRST, Student};
use crate::search::observer::Stop;
use crate::search::problem::Problem;
use crate::tutor::answer::{List, Listings};
use crate::tutor::trace::explain::Error;
use crate::tutor::trace::search::Search;
use crate::tutor::trace::values::Carry;

impl<'a, P: Problem, S> Student<'a, P, S> {
    /// A step with the wrong node earns nothing, so its faults do not count, but they are carried.
    pub(super) fn check_entry(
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
            self.begin(search, index, NOT_CARRIED)?;
            self.entries.carry(search, entry, number, self.marks.pick(NOT_CARRIED_FIRST));
        }
        Ok(())
    }

    pub(super) fn has_unchecked_lists(&self, index: usize) -> bool {
        self.begun != Some(index) && self.step(index).lists.is_some() && {
            let timing = self.task.method.timing;
            self.step(index).listings().any(|(list, _)| !timing.is_after(list))
        }
    }

    /// Checks the lists before the step, once.
    pub(super) fn begin(
        &mut self,
        search: &mut Search<'_, P>,
        index: usize,
        carries: &[Carry],
    ) -> Result<(), Stop> {
        if self.begun.replace(index) == Some(index) {
            return Ok(());
        }
        self.check_step_lists(search, (index, false), carries)
    }

    /// Checks the lists after the step taken last or, at first, those that stand before all steps.
    pub(super) fn finish_step(&mut self, search: &mut Search<'_, P>) -> Result<(), Stop> {
        if self.entries.steps == 0 {
            let lists = &self.task.answer.first_lists;
            return self.check_lists(search, (0, false), lists, |_| true, NOT_CARRIED);
        }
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
        carries: &[Carry],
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
        carries: &[Carry],
    ) -> Result<(), Stop> {
        let Some(lists) = &mut self.lists else { return Ok(()) };
        for (list, listing) in listings.iter().filter(|it| is_due(it.0)) {
            self.marks.work += listing.entries.len() as u64;
            let differences = lists.differences(search, &self.entries, (list, listing));
            if !differences.is_empty() {
                let explain = || lists.explain(search, (index + 1, is_after), (list, &differences));
                self.marks.record(index, self.task.share(index), explain)?;
                let carry = self.marks.pick(carries);
                lists.excuse(search, &mut self.entries, (list, &differences), carry);
            }
        }
        Ok(())
    }
}
