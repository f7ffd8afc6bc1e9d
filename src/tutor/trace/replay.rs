//! Replays an answer under one method, up to its first mistake.

use super::choices::Choices;
use super::marks::Marks;
use super::student::Student;
use super::task::{Question, Task};
use super::{driver, ida_star, reference, returned};
use crate::search::observer::Stop;
use crate::search::problem::{Linked, Problem};
use crate::solve::host::Host;
use crate::solve::job::{Detail, SolveError, Watch};
use crate::text::message;

/// The successors that replays after the first may look at in all. That takes about a second.
const MAX_EXTRA_WORK: u64 = 2_000_000;

/// The first wrong step, from 1. The events of the student's search go to the host.
pub struct FirstWrongStep(pub Watch);

impl Question for FirstWrongStep {
    type Output = Option<usize>;

    fn ask<P: Problem, S>(
        self,
        task: &Task<'_, P, S>,
        host: &mut dyn Host,
    ) -> Result<Option<usize>, SolveError> {
        if task.answer.has_only_path() {
            let mut marks = Marks::default();
            let path = reference::find(task, (0, &task.claimed_path()), None, host)?.path;
            returned::check(task, [path.as_deref(), None], &mut marks);
            return Ok(marks.first_step);
        }
        let (step, choices) = furthest(task, host)?;
        if self.0.detail != Detail::Progress {
            run(task, (&mut choices.again(), &mut Marks::default()), None, self.0, host)?;
        }
        Ok(step)
    }
}

/// The first wrong step, and the choices among tied nodes of one state that put it off longest.
pub fn furthest<P: Problem, S>(
    task: &Task<'_, P, S>,
    host: &mut dyn Host,
) -> Result<(Option<usize>, Choices), SolveError> {
    let mut replay = |choices: &mut Choices| {
        let mut marks = Marks::default();
        let is_new = run(task, (choices, &mut marks), None, Watch::default(), host)?;
        Ok::<_, Stop>((marks, is_new))
    };
    let (mut choices, mut extra_work) = (Choices::default(), 0);
    let mut best = (replay(&mut choices)?.0.first_step, choices.again());
    while let Some(furthest) = best.0
        && choices.advance()
    {
        let (marks, is_new) = replay(&mut choices)?;
        if is_new && marks.first_step.is_none_or(|step| step > furthest) {
            best = (marks.first_step, choices.again());
        }
        extra_work += marks.work;
        if extra_work > MAX_EXTRA_WORK && best.0.is_some() {
            return Err(SolveError::OutOfReach(message!("too-many-tied-readings")));
        }
    }
    Ok(best)
}

/// One replay. `right_path` earns the path's credit too. Returns false if it was given up, since it
/// would end as an earlier one did.
pub fn run<P: Problem, S>(
    task: &Task<'_, P, S>,
    (choices, marks): (&mut Choices, &mut Marks),
    right_path: Option<&[Linked<P>]>,
    watch: Watch,
    host: &mut dyn Host,
) -> Result<bool, Stop> {
    let ((own_path, work), is_new) = if task.answer.has_only_path() {
        ((None, 0), true)
    } else if task.is_ida_star() {
        (ida_star::follow(task, marks, watch, host)?, true)
    } else {
        let mut student = Student::new(task, choices, marks);
        let work = driver::run(task, &mut student, watch, host)?;
        ((student.returned, work), !student.is_repeating)
    };
    marks.work += work;
    // With right steps, only the path that they lead to is right.
    let right_path = right_path.filter(|_| marks.count > 0 || own_path.is_none());
    returned::check(task, [own_path.as_deref(), right_path], marks);
    Ok(is_new)
}
