//! Replays an answer under one method.

use super::choices::Choices;
use super::scorecard::Scorecard;
use super::student::Student;
use super::task::{Analysis, Task};
use super::{driver, ida_star, path_claim, reference};
use crate::search::observer::Stop;
use crate::search::problem::{LinkedNode, Problem};
use crate::solve::host::Host;
use crate::solve::job::{Detail, SolveError, Watch};
use crate::text::message;

/// How many successors the replays after the first may examine in total. That takes about a second.
const MAX_EXTRA_WORK: u64 = 2_000_000;

/// Finds the first wrong step, counted from 1. The `Watch` selects the events of the student's
/// search that go to the host.
pub(crate) struct FirstWrongStep(pub Watch);

impl Analysis for FirstWrongStep {
    type Output = Option<usize>;

    fn run<P: Problem, S>(
        self,
        task: &Task<'_, P, S>,
        host: &mut dyn Host,
    ) -> Result<Option<usize>, SolveError> {
        let Self(watch) = self;
        if task.answer.has_only_path() {
            let mut scorecard = Scorecard::default();
            let path = reference::find(task, 0, &task.claimed_path(), None, host)?.path;
            path_claim::check(task, path.as_deref(), None, &mut scorecard);
            return Ok(scorecard.first_wrong_step);
        }
        let (step, choices) = best_choices(task, host)?;
        if watch.detail != Detail::Progress {
            run(task, &mut choices.for_rerun(), &mut Scorecard::default(), None, watch, host)?;
        }
        Ok(step)
    }
}

/// Finds the choices among tied nodes of one state that postpone the first mistake the longest.
/// Returns that first wrong step, if there is one, and those choices.
pub(crate) fn best_choices<P: Problem, S>(
    task: &Task<'_, P, S>,
    host: &mut dyn Host,
) -> Result<(Option<usize>, Choices), SolveError> {
    let mut replay = |choices: &mut Choices| {
        let mut scorecard = Scorecard::default();
        let is_distinct = run(task, choices, &mut scorecard, None, Watch::default(), host)?;
        Ok::<_, Stop>((scorecard, is_distinct))
    };
    let mut choices = Choices::default();
    let mut extra_work = 0;
    let (scorecard, _) = replay(&mut choices)?;
    let mut first_wrong_step = scorecard.first_wrong_step;
    let mut best = choices.for_rerun();
    while let Some(furthest) = first_wrong_step
        && choices.advance()
    {
        let (scorecard, is_distinct) = replay(&mut choices)?;
        if is_distinct && scorecard.first_wrong_step.is_none_or(|step| step > furthest) {
            first_wrong_step = scorecard.first_wrong_step;
            best = choices.for_rerun();
        }
        extra_work += scorecard.work;
        if extra_work > MAX_EXTRA_WORK && first_wrong_step.is_some() {
            return Err(SolveError::OutOfReach(message!("too-many-tied-readings")));
        }
    }
    Ok((first_wrong_step, best))
}

/// Runs one replay, and records its mistakes in `scorecard`. An answer with wrong steps still gets
/// credit for claiming `correct_path`. Returns false if the replay was abandoned as a duplicate of
/// an earlier one.
pub(crate) fn run<P: Problem, S>(
    task: &Task<'_, P, S>,
    choices: &mut Choices,
    scorecard: &mut Scorecard,
    correct_path: Option<&[LinkedNode<P>]>,
    watch: Watch,
    host: &mut dyn Host,
) -> Result<bool, Stop> {
    let (student_path, is_distinct) = if task.answer.has_only_path() {
        (None, true)
    } else if task.is_ida_star() {
        let walk = ida_star::follow(task, scorecard, watch, host)?;
        scorecard.work += walk.work;
        (walk.path, true)
    } else {
        let mut student = Student::new(task, choices, scorecard);
        let work = driver::run(task, &mut student, watch, host)?;
        let Student { returned_path, is_duplicate, .. } = student;
        scorecard.work += work;
        (returned_path, !is_duplicate)
    };
    // If every step is correct, only the path that those steps lead to is correct.
    let correct_path =
        correct_path.filter(|_| scorecard.mistake_count > 0 || student_path.is_none());
    path_claim::check(task, student_path.as_deref(), correct_path, scorecard);
    Ok(is_distinct)
}
