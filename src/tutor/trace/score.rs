//! Scores a wrong answer. After each mistake, grading continues in whichever way best explains the
//! rest of the answer.

use super::choices::Choices;
use super::mistake::Mistake;
use super::scorecard::{Mode, Scorecard};
use super::task::{Analysis, Task};
use super::{reference, replay};
use crate::search::observer::Stop;
use crate::search::problem::Problem;
use crate::solve::host::Host;
use crate::solve::job::{SolveError, Watch};

/// The correct search is run to at most this many times the answer's length, since running it to
/// its end may be too expensive. An answer that is so much too short scores at most 0.01 anyway.
const MAX_LENGTH_RATIO: usize = 100;
/// The correct search is also run to at most this many steps beyond the answer's length.
const MAX_EXTRA_STEPS: usize = 100_000;

/// How many successors and entries the replays may examine in total, apart from the first and the
/// last.
const MAX_WORK: u64 = 200_000;

/// The penalty, in steps, for each mistake when replays are compared. One mistake explains an
/// answer better than several small ones that together cost slightly less.
const MISTAKE_WEIGHT: f64 = 0.9;

pub(crate) struct Scored {
    /// At most 1. It can be negative.
    pub score: f64,
    /// Never empty.
    pub mistakes: Vec<Mistake>,
    /// The steps are not the order of expansion, but the path that the search returns.
    pub is_path: bool,
}

/// The analysis that scores a wrong answer.
pub(crate) struct Scoring;

impl Analysis for Scoring {
    type Output = Scored;

    fn run<P: Problem, S>(
        self,
        task: &Task<'_, P, S>,
        host: &mut dyn Host,
    ) -> Result<Scored, SolveError> {
        let step_count = task.answer.steps.len();
        let has_steps = !task.answer.has_only_path();
        let max_length = (MAX_LENGTH_RATIO * step_count.max(1)).min(step_count + MAX_EXTRA_STEPS);
        let max_length = has_steps.then_some(max_length);
        let correct = reference::find(task, step_count, &task.claimed_path(), max_length, host)?;
        let (_, choices) =
            if has_steps { replay::best_choices(task, host)? } else { (None, Choices::default()) };
        let correct_count = if has_steps { correct.length } else { 0 };
        let mut replay = |mode, picks: &[usize]| {
            let mut scorecard = Scorecard::new(mode, picks);
            replay::run(
                task,
                &mut choices.for_rerun(),
                &mut scorecard,
                correct.path.as_deref(),
                Watch::default(),
                host,
            )?;
            Ok((scorecard.loss(step_count, correct_count), scorecard))
        };
        let picks = best_picks(|picks| replay(Mode::Score, picks))?;
        let (loss, scorecard) = replay(Mode::Explain, &picks)?;
        let score =
            1.0 - loss / (correct_count + usize::from(task.answer.path.is_some())).max(1) as f64;
        let is_path = step_count < correct.length && is_returned_path(task, max_length, host)?;
        Ok(Scored { score, mistakes: scorecard.mistakes, is_path })
    }
}

/// Chooses greedily how to continue after each mistake: tries every way after the first, keeps the
/// best, and moves on to the next.
fn best_picks(
    mut replay: impl FnMut(&[usize]) -> Result<(f64, Scorecard), Stop>,
) -> Result<Vec<usize>, Stop> {
    let mut rate = |picks: &[usize]| {
        replay(picks).map(|(loss, scorecard)| {
            (loss + MISTAKE_WEIGHT * scorecard.mistake_count as f64, scorecard)
        })
    };
    let mut picks = Vec::new();
    let mut work = 0;
    let (mut best_penalty, mut best) = rate(&picks)?;
    while let Some(&count) = best.option_counts.get(picks.len()) {
        let mut best_pick = 0;
        for pick in 1..count {
            if work > MAX_WORK {
                break;
            }
            let (penalty, scorecard) = rate(&[&picks[..], &[pick]].concat())?;
            work += scorecard.work + 1;
            // Sums of the same shares can differ in their last bits.
            if penalty < best_penalty - 1e-9 {
                best_penalty = penalty;
                best = scorecard;
                best_pick = pick;
            }
        }
        picks.push(best_pick);
    }
    Ok(picks)
}

/// Whether the answer's steps are the path that a correct search returns.
fn is_returned_path<P: Problem, S>(
    task: &Task<'_, P, S>,
    max_length: Option<usize>,
    host: &mut dyn Host,
) -> Result<bool, Stop> {
    let count = task.answer.steps.len();
    let last_state = count.checked_sub(1).and_then(|last| task.step_state(last));
    if !last_state.is_some_and(|state| task.problem.is_goal(&state)) {
        return Ok(false);
    }
    let states = Vec::from_iter((0..count).filter_map(|index| task.step_state(index)));
    let path = reference::find(task, 0, &states, max_length, host)?.path;
    Ok(path.is_some_and(|path| path.iter().map(|linked| &linked.node.state).eq(&states)))
}
