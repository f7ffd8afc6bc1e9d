//! Which of an answer's steps comes next, and the ways to go on after a wrong choice.

use super::marks::Marks;
use super::values::Carry;

/// The most steps in a row that count as one omission.
const MAX_OMITTED: usize = 10;

/// What the student may have done, at a step whose node is not a right one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repair {
    /// Took that node, and went on from it.
    Taken,
    /// Wrote a step too many.
    Extra,
    /// Took the right node, and did not write it down.
    Omitted,
    /// Took the right node, and wrote another's name.
    Misnamed,
    /// Wrote this step and the next in the wrong order.
    Swapped,
    /// Forgot the right node, or had higher values for it.
    PassedOver(Carry),
    /// Chose rightly from the step's own lists, which have a slip.
    Misled,
}

pub struct Order {
    count: usize,
    done: usize,
    /// The first of the last two steps that were swapped.
    swapped: Option<usize>,
    /// How many more steps the present omission may have.
    omissions_left: usize,
}

impl Order {
    pub fn new(count: usize) -> Self {
        Self { count, done: 0, swapped: None, omissions_left: 0 }
    }

    /// The index of the step.
    pub fn next(&self) -> Option<usize> {
        Some(match self.swapped {
            Some(first) if self.done <= first + 1 => 2 * first + 1 - self.done,
            _ => self.done,
        })
        .filter(|&index| index < self.count)
    }

    pub fn advance(&mut self, marks: &mut Marks) {
        (self.done, self.omissions_left) = (self.done + 1, 0);
        marks.graded = self.done;
    }

    /// An omission goes on until the node of the next step is within reach.
    pub fn is_omitting(&mut self, is_within_reach: bool) -> bool {
        let left = if is_within_reach { 0 } else { self.omissions_left };
        self.omissions_left = left.saturating_sub(1);
        left > 0
    }

    /// Picks a repair for the next step, and does what it means for the order and the marks.
    pub fn repair(&mut self, is_on_open: bool, has_lists: bool, marks: &mut Marks) -> Repair {
        let can_swap =
            self.done + 1 < self.count && self.swapped.is_none_or(|it| self.done > it + 1);
        let mut options = Vec::from_iter(is_on_open.then_some(Repair::Taken));
        options.extend([Repair::Extra, Repair::Omitted, Repair::Misnamed]);
        options.extend(can_swap.then_some(Repair::Swapped));
        options.extend([Carry::G, Carry::H].map(Repair::PassedOver).iter().filter(|_| is_on_open));
        options.extend(has_lists.then_some(Repair::Misled));
        let repair = marks.pick(&options);
        if !matches!(repair, Repair::Omitted | Repair::Misled) {
            marks.deduct(self.next().expect("there is a step"), 1.0);
        }
        match repair {
            Repair::Omitted => self.omissions_left = MAX_OMITTED - 1,
            Repair::Extra => self.advance(marks),
            Repair::Swapped => self.swapped = Some(self.done),
            _ => {}
        }
        repair
    }
}
