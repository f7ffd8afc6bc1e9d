//! Checks the path that a student says the search returns, and its cost.

use super::marks::Marks;
use super::mistake::{Mistake, MistakeKind};
use super::task::Task;
use super::values;
use crate::search::problem::{Cost, Linked, Problem};
use crate::text::{Message, message};
use crate::tutor::answer::{Entry, PathClaim, Values};

/// `paths` are what the student's own search returns and then what a right one does, where those
/// are known. An empty one is no path.
pub fn check<P: Problem, S>(
    task: &Task<'_, P, S>,
    paths: [Option<&[Linked<P>]>; 2],
    marks: &mut Marks,
) {
    let (Some(claim), index) = (&task.answer.path, task.answer.steps.len()) else { return };
    if marks.is_over() {
        return marks.deduct(index, 1.0);
    }
    let paths = paths.into_iter().flatten();
    let mut claimed = paths.clone().filter(|path| has_states(task, claim, path)).peekable();
    let (share, path) = match claimed.peek().copied() {
        Some(_) if claimed.any(|path| has_cost(task, claim, path)) => return,
        Some(path) => (if claim.states.is_some() { 0.5 } else { 1.0 }, Some(path)),
        None => (1.0, paths.clone().next()),
    };
    // It is the last mistake, so there is nothing for it to end.
    _ = marks.record(index, share, || {
        let (explanation, given) = explain(task, claim, path);
        let expected = path.into_iter().flatten().map(|node| task.text(node)).collect();
        Mistake { given, ..Mistake::new(index + 1, MistakeKind::WrongPath, explanation, expected) }
    });
}

pub fn is_claimed<P: Problem, S>(task: &Task<'_, P, S>, path: &[Linked<P>]) -> bool {
    task.answer
        .path
        .as_ref()
        .is_some_and(|it| has_states(task, it, path) && has_cost(task, it, path))
}

fn has_states<P: Problem, S>(
    task: &Task<'_, P, S>,
    claim: &PathClaim<S>,
    path: &[Linked<P>],
) -> bool {
    let states = path.iter().map(|it| it.node.state.clone());
    claim.states.as_ref().is_none_or(|claimed| claimed.iter().map(task.state_of).eq(states))
}

/// The goal's g will do too: it can be above the cost after a reopening, or carry a slip.
fn has_cost<P: Problem, S>(
    task: &Task<'_, P, S>,
    claim: &PathClaim<S>,
    path: &[Linked<P>],
) -> bool {
    let costs = |goal: &Linked<P>| [cost(task, path), goal.node.g.decimal().to_f64()];
    let is_right = |given| {
        path.last()
            .map(costs)
            .into_iter()
            .flatten()
            .any(|it| values::agrees::<P>(given, it, path.len()))
    };
    let is_length = |given| given + 1.0 == path.len() as f64 || is_right(given);
    claim.cost.is_none_or(is_right) && claim.length.is_none_or(is_length)
}

fn cost<P: Problem, S>(task: &Task<'_, P, S>, path: &[Linked<P>]) -> f64 {
    (task.cost_of)(&Vec::from_iter(path.iter().filter_map(|it| it.node.via))).to_f64()
}

/// With the first state that is wrong, or else the goal with the cost as its g.
fn explain<P: Problem, S>(
    task: &Task<'_, P, S>,
    claim: &PathClaim<S>,
    path: Option<&[Linked<P>]>,
) -> (Message, Option<Entry<String>>) {
    let Some(path) = path else { return (message!("returned-unknown"), None) };
    let name = |index: usize| path.get(index).map(|it| task.problem.text(&it.node.state));
    let Some(goal) = path.len().checked_sub(1).and_then(name) else {
        return (message!("returned-none"), None);
    };
    let Some(states) = claim.states.as_ref().filter(|_| !has_states(task, claim, path)) else {
        let right = cost(task, path);
        let (explanation, g) = match (claim.cost, claim.length) {
            (Some(given), _) if !values::agrees::<P>(given, right, path.len()) => {
                (message!("returned-cost", given, right), Some(given))
            }
            (_, given) => (
                message!(
                    "returned-length",
                    given = given.unwrap_or_default(),
                    count = path.len() - 1,
                    right
                ),
                None,
            ),
        };
        return (
            explanation,
            Some(Entry { values: Values { g, ..Values::default() }, ..Entry::bare(goal) }),
        );
    };
    let same = states
        .iter()
        .zip(path)
        .take_while(|(own, it)| (task.state_of)(own) == it.node.state)
        .count();
    let given = states.get(same).map(|state| task.name(state));
    let explanation = match (same.checked_sub(1).and_then(name), &given, name(same)) {
        (None, _, _) => message!("returned-some", goal),
        (Some(before), Some(given), _) if before == *given => message!("returned-illegal", before),
        (Some(before), Some(given), Some(right)) => {
            message!("returned-other", before, given, right)
        }
        (Some(end), None, Some(right)) => message!("returned-short", end, right),
        (Some(end), _, None) => message!("returned-long", end),
    };
    (explanation, given.map(Entry::bare))
}
