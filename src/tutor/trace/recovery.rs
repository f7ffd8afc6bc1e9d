//! The ways to continue grading after a step with a wrong node, and the position in the answer.

use super::scorecard::Scorecard;
use super::values::CarryForward;

/// The most steps in a row that count as one omission.
const MAX_OMITTED: usize = 10;

/// A guess at what the student did in a step whose node is wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Recovery {
    /// Really took that node, and continued from it.
    Taken,
    /// Wrote a step too many.
    Extra,
    /// Took the correct node, but did not write it down.
    Omitted,
    /// Took the correct node, but wrote another's name.
    Misnamed,
    /// Wrote this step and the next in the wrong order.
    Swapped,
    /// Forgot the correct node, or had higher values for it.
    Overlooked(CarryForward),
    /// Chose correctly from the lists written for this step, which contain a mistake.
    FollowedOwnLists,
}

/// Tracks which of the answer's steps is graded next.
pub(crate) struct StepCursor {
    step_count: usize,
    graded_count: usize,
    /// The index of the first step of the most recently swapped pair.
    swapped: Option<usize>,
    /// How many more steps the current omission may cover.
    omissions_left: usize,
}

impl StepCursor {
    pub(crate) fn new(step_count: usize) -> Self {
        Self { step_count, graded_count: 0, swapped: None, omissions_left: 0 }
    }

    /// The index of the next step, or `None` after the last.
    pub(crate) fn next(&self) -> Option<usize> {
        let index = match self.swapped {
            Some(first) if self.graded_count <= first + 1 => 2 * first + 1 - self.graded_count,
            _ => self.graded_count,
        };
        (index < self.step_count).then_some(index)
    }

    pub(crate) fn advance(&mut self, scorecard: &mut Scorecard) {
        self.graded_count += 1;
        self.omissions_left = 0;
        scorecard.graded_steps = self.graded_count;
    }

    /// Whether the search's next node belongs to the current omission, and if so counts it. An
    /// omission continues until the node of the answer's next step can be taken.
    pub(crate) fn is_omitting(&mut self, can_take_next_step: bool) -> bool {
        let left = if can_take_next_step { 0 } else { self.omissions_left };
        self.omissions_left = left.saturating_sub(1);
        left > 0
    }

    /// Picks a recovery for the next step, and applies it to this cursor and to the scorecard.
    /// `is_on_open` says whether the step's node is on OPEN.
    pub(crate) fn recover(
        &mut self,
        is_on_open: bool,
        has_lists: bool,
        scorecard: &mut Scorecard,
    ) -> Recovery {
        let can_swap = self.graded_count + 1 < self.step_count
            && self.swapped.is_none_or(|first| self.graded_count > first + 1);
        let mut options = Vec::from_iter(is_on_open.then_some(Recovery::Taken));
        options.extend([Recovery::Extra, Recovery::Omitted, Recovery::Misnamed]);
        options.extend(can_swap.then_some(Recovery::Swapped));
        options.extend(
            [CarryForward::G, CarryForward::H]
                .map(Recovery::Overlooked)
                .iter()
                .filter(|_| is_on_open),
        );
        options.extend(has_lists.then_some(Recovery::FollowedOwnLists));
        let recovery = scorecard.pick(&options);
        if !matches!(recovery, Recovery::Omitted | Recovery::FollowedOwnLists) {
            scorecard.deduct(self.next().expect("there is a step"), 1.0);
        }
        match recovery {
            Recovery::Omitted => self.omissions_left = MAX_OMITTED - 1,
            Recovery::Extra => self.advance(scorecard),
            Recovery::Swapped => self.swapped = Some(self.graded_count),
            _ => {}
        }
        recovery
    }
}
