//! The record of one replay: its mistakes, what they cost, and how it continued after each.

use std::collections::BTreeMap;

use super::driver::Finished;
use super::mistake::{MAX_EXPECTED_BYTES, Mistake};

/// Grading ends after this many mistakes.
const MAX_MISTAKES: usize = 100;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    /// End at the first mistake.
    #[default]
    FirstMistake,
    /// Continue after mistakes, and add up what they cost.
    Score,
    /// Like `Score`, and also word each mistake.
    Explain,
}

#[derive(Default)]
pub(crate) struct Scorecard {
    mode: Mode,
    /// After a mistake there are several ways to continue. This holds the index of the way to take
    /// at each such point. Beyond its end, the first way is taken.
    picks: Vec<usize>,
    /// How many ways there were at each such point so far.
    pub option_counts: Vec<usize>,
    pub mistake_count: usize,
    /// Counted from 1.
    pub first_wrong_step: Option<usize>,
    /// Filled only under [`Mode::Explain`], with as many as a response can hold.
    pub mistakes: Vec<Mistake>,
    mistake_bytes: usize,
    /// The fraction of each step's credit that is lost, by the step's index. The claimed path
    /// counts as one more step after the last.
    lost: BTreeMap<usize, f64>,
    pub graded_steps: usize,
    /// Steps that the student's search must have taken, but that are not in the answer.
    pub omitted_steps: usize,
    /// The answer ends just before it would take the goal, which is allowed.
    pub is_goal_omitted: bool,
    pub has_stopped_early: bool,
    /// How many successors and entries of lists were examined.
    pub work: u64,
}

impl Scorecard {
    pub(crate) fn new(mode: Mode, picks: &[usize]) -> Self {
        Self { mode, picks: picks.to_vec(), ..Self::default() }
    }

    /// Chooses how to continue after a mistake.
    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        let pick = self.picks.get(self.option_counts.len()).copied();
        self.option_counts.push(options.len());
        options[pick.unwrap_or(0)]
    }

    /// Records a mistake that costs `share` of the step at `index`. Returns `Err` if the replay
    /// should end.
    pub(crate) fn record(
        &mut self,
        index: usize,
        share: f64,
        explain: impl FnOnce() -> Mistake,
    ) -> Result<(), Finished> {
        self.deduct(index, share);
        self.mistake_count += 1;
        self.first_wrong_step.get_or_insert(index + 1);
        if self.mode == Mode::Explain && self.mistake_bytes <= MAX_EXPECTED_BYTES {
            let mistake = explain();
            self.mistake_bytes += mistake.expected.bytes
                + mistake.given.as_ref().map_or(0, |given| given.state.len());
            self.mistakes.push(mistake);
        }
        if self.is_over() { Err(Finished) } else { Ok(()) }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.mistake_count >= if self.mode == Mode::FirstMistake { 1 } else { MAX_MISTAKES }
    }

    pub(crate) fn deduct(&mut self, index: usize, share: f64) {
        let lost = self.lost.entry(index).or_default();
        *lost = (*lost + share).min(1.0);
    }

    /// The credit lost, in steps, by an answer of `step_count` steps when a correct one has
    /// `correct_count`.
    pub(crate) fn loss(&self, step_count: usize, correct_count: usize) -> f64 {
        let covered = step_count + self.omitted_steps + usize::from(self.is_goal_omitted);
        let missing = correct_count.saturating_sub(covered).max(self.has_stopped_early.into());
        let ungraded = step_count - self.graded_steps;
        let lost =
            self.lost.iter().filter(|&(index, _)| !(self.graded_steps..step_count).contains(index));
        lost.map(|(_, share)| share).sum::<f64>() + (missing + self.omitted_steps + ungraded) as f64
    }
}
