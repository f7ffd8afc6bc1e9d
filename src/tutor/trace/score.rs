//! Scores a wrong answer. After each mistake it goes on in whichever way best explains the rest.

use super::choices::Choices;
use super::marks::{Marks, Mode};
use super::mistake::Mistake;
use super::task::{Question, Task};
use super::{reference, replay};
use crate::search::observer::Stop;
use crate::search::problem::Problem;
use crate::solve::host::Host;
use crate::solve::job::{SolveError, Watch};

/// A right trace is counted up to this many times the answer's length, which is worth 0.01 at most,
/// and up to this many steps more. A longer one may be out of reach.
const MAX_LENGTH_RATIO: usize = 100;
const MAX_EXTRA_STEPS: usize = 100_000;

/// The successors and entries that the replays may look at in all, besides the first and the last.
const MAX_WORK: u64 = 200_000;

/// In steps. One slip explains an answer better than several small ones that would cost a little less.
const MISTAKE_WEIGHT: f64 = 0.9;

pub struct Scored {
    /// It can be below 0.
    pub score: f64,
    /// At least one.
    pub mistakes: Vec<Mistake>,
    /// The steps are wrong as an order, and are the path that the search returns.
    pub is_path: bool,
}

pub struct Scoring;

impl Question for Scoring {
    type Output = Scored;

    fn ask<P: Problem, S>(
        self,
        task: &Task<'_, P, S>,
        host: &mut dyn Host,
    ) -> Result<Scored, SolveError> {
        let (step_count, has_steps) = (task.answer.steps.len(), !task.answer.has_only_path());
        let max_length = (MAX_LENGTH_RATIO * step_count.max(1)).min(step_count + MAX_EXTRA_STEPS);
        let max_length = has_steps.then_some(max_length);
        let right = reference::find(task, (step_count, &task.claimed_path()), max_length, host)?;
        let choices = if has_steps { replay::furthest(task, host)?.1 } else { Choices::default() };
        let right_count = if has_steps { right.length } else { 0 };
        let mut replay = |mode, picks: &[usize]| {
            let mut marks = Marks::new(mode, picks);
            replay::run(
                task,
                (&mut choices.again(), &mut marks),
                right.path.as_deref(),
                Watch::default(),
                host,
            )?;
            Ok((marks.loss(step_count, right_count), marks))
        };
        let picks = best_picks(|picks| replay(Mode::Score, picks))?;
        let (loss, marks) = replay(Mode::Explain, &picks)?;
        let score =
            1.0 - loss / (right_count + usize::from(task.answer.path.is_some())).max(1) as f64;
        let is_path = step_count < right.length && is_returned_path(task, max_length, host)?;
        Ok(Scored { score, mistakes: marks.mistakes, is_path })
    }
}

/// Tries each way to go on after the first mistake, keeps the best, and so on for the next.
fn best_picks(
    mut replay: impl FnMut(&[usize]) -> Result<(f64, Marks), Stop>,
) -> Result<Vec<usize>, Stop> {
    let mut rate = |picks: &[usize]| {
        replay(picks).map(|(loss, marks)| (loss + MISTAKE_WEIGHT * marks.count as f64, marks))
    };
    let (mut picks, mut work) = (Vec::new(), 0);
    let mut best = rate(&picks)?;
    while let Some(&count) = best.1.option_counts.get(picks.len()) {
        let mut best_pick = 0;
        for pick in 1..count {
            if work > MAX_WORK {
                break;
            }
            let other = rate(&[&picks[..], &[pick]].concat())?;
            work += other.1.work + 1;
            // Sums of the same shares can differ in their last bits.
            if other.0 < best.0 - 1e-9 {
                (best, best_pick) = (other, pick);
            }
        }
        picks.push(best_pick);
    }
    Ok(picks)
}

fn is_returned_path<P: Problem, S>(
    task: &Task<'_, P, S>,
    max_length: Option<usize>,
    host: &mut dyn Host,
) -> Result<bool, Stop> {
    let count = task.answer.steps.len();
    if !count
        .checked_sub(1)
        .and_then(|it| task.state(it))
        .is_some_and(|it| task.problem.is_goal(&it))
    {
        return Ok(false);
    }
    let states = Vec::from_iter((0..count).filter_map(|index| task.state(index)));
    let path = reference::find(task, (0, &states), max_length, host)?.path;
    Ok(path.is_some_and(|path| path.iter().map(|it| &it.node.state).eq(&states)))
}
