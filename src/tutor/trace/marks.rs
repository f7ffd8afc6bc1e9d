//! What one replay finds: the mistakes, what they cost, and how it went on after each.

use std::collections::BTreeMap;

use super::mistake::{MAX_EXPECTED_BYTES, Mistake};
use crate::search::observer::Stop;

/// Grading ends at this one.
const MAX_MISTAKES: usize = 100;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    FirstMistake,
    Score,
    Explain,
}

#[derive(Default)]
pub struct Marks {
    mode: Mode,
    /// After a mistake there are several ways to go on. These are the ones to take, and then the first.
    picks: Vec<usize>,
    /// How many there were, each time.
    pub option_counts: Vec<usize>,
    pub count: usize,
    pub first_step: Option<usize>,
    /// Under [`Mode::Explain`], as many as a response could hold.
    pub mistakes: Vec<Mistake>,
    bytes: usize,
    /// By the index of a step: how much of it is lost. The path follows the last step.
    lost: BTreeMap<usize, f64>,
    /// How many of the answer's steps have been graded.
    pub graded: usize,
    /// Steps that the student's search must have taken, but that are not in the answer.
    pub omitted: usize,
    pub is_goal_left_off: bool,
    pub has_stopped_early: bool,
    /// The entries of lists that were looked at.
    pub work: u64,
}

impl Marks {
    pub fn new(mode: Mode, picks: &[usize]) -> Self {
        Self { mode, picks: picks.to_vec(), ..Self::default() }
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        let pick = self.picks.get(self.option_counts.len()).copied();
        self.option_counts.push(options.len());
        options[pick.unwrap_or(0)]
    }

    /// A mistake that costs `share` of the step at `index`. The error ends the replay.
    pub fn record(
        &mut self,
        index: usize,
        share: f64,
        explain: impl FnOnce() -> Mistake,
    ) -> Result<(), Stop> {
        self.deduct(index, share);
        self.count += 1;
        self.first_step.get_or_insert(index + 1);
        if self.mode == Mode::Explain && self.bytes <= MAX_EXPECTED_BYTES {
            let mistake = explain();
            self.bytes +=
                mistake.expected.bytes + mistake.given.as_ref().map_or(0, |it| it.state.len());
            self.mistakes.push(mistake);
        }
        if self.is_over() { Err(Stop::Superseded) } else { Ok(()) }
    }

    pub fn is_over(&self) -> bool {
        self.count >= if self.mode == Mode::FirstMistake { 1 } else { MAX_MISTAKES }
    }

    pub fn deduct(&mut self, index: usize, share: f64) {
        let lost = self.lost.entry(index).or_default();
        *lost = (*lost + share).min(1.0);
    }

    /// How many steps are lost by an answer of `step_count` steps, where a right one has `right_count`.
    pub fn loss(&self, step_count: usize, right_count: usize) -> f64 {
        let covered = step_count + self.omitted + usize::from(self.is_goal_left_off);
        let missing = right_count.saturating_sub(covered).max(self.has_stopped_early.into());
        let ungraded = step_count - self.graded;
        let lost = self.lost.iter().filter(|it| !(self.graded..step_count).contains(it.0));
        lost.map(|it| it.1).sum::<f64>() + (missing + self.omitted + ungraded) as f64
    }
}
