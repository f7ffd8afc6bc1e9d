//! Grades a student's search, by letting the student's choices drive the engine's own loop. A wrong
//! answer is then scored, and replayed under each misconception.

mod choices;
mod driver;
mod explain;
mod expose;
mod ida_star;
mod marks;
mod method;
mod mistake;
mod order;
mod reference;
mod replay;
mod returned;
mod score;
mod search;
mod student;
mod task;
mod timing;
mod values;

pub use expose::exposes;
pub use method::Misconception;
pub use mistake::{Mistake, MistakeKind};

use std::collections::HashSet;

use super::answer::Answer;
use crate::search::rules::RepeatCheck;
use crate::solve::domain::{Distances, Domain};
use crate::solve::host::Host;
use crate::solve::job::{Detail, SolveError, Watch};
use crate::solve::strategy::{Algorithm, Strategy};
use crate::text::message;
use method::Method;
use replay::FirstWrongStep;
use score::{Scored, Scoring};
use timing::Timing;

pub struct Grade {
    /// The check under which the answer is right, or else goes furthest.
    pub repeat_check: RepeatCheck,
    pub score: f64,
    pub mistakes: Vec<Mistake>,
    /// Each of them, taken alone, makes the whole answer right.
    pub misconceptions: Vec<Misconception>,
}

/// `watch` picks the events of the student's search that go to the host.
pub fn grade<D: Domain>(
    domain: &D,
    strategy: &Strategy,
    has_heuristic: bool,
    answer: &Answer<D::State>,
    watch: Watch,
    host: &mut dyn Host,
) -> Result<Grade, SolveError> {
    let (repeat_check, timings) = (strategy.rules().repeat_check, Timing::possible(answer));
    let mut grade =
        Grade { repeat_check, score: 1.0, mistakes: Vec::new(), misconceptions: Vec::new() };
    if answer.steps.is_empty() && has_no_events(domain, strategy, host)? {
        if answer.path.as_ref().is_some_and(|it| !it.is_no_path()) {
            let expected = std::iter::empty().collect();
            let mistake =
                Mistake::new(1, MistakeKind::WrongPath, message!("returned-none"), expected);
            (grade.score, grade.mistakes) = (0.0, vec![mistake]);
        }
        return Ok(grade);
    }
    let right = Method::accepted(strategy);
    let (method, is_right) = furthest(domain, (&right, &timings), answer, host)?;
    if watch.detail != Detail::Progress {
        task::ask(domain, (method, answer), FirstWrongStep(watch), host)?;
    }
    grade.repeat_check = method.rules.repeat_check;
    if is_right {
        return Ok(grade);
    }

    let (method, Scored { score, mistakes, is_path }) =
        best_scored(domain, (method, &timings), answer, host)?;
    let right = Vec::from_iter(right.iter().map(|&it| Method { timing: method.timing, ..it }));
    let could_show = |misconception| match misconception {
        Misconception::OrdersByH => has_heuristic && strategy.algorithm.uses_estimates(),
        // Where every node of a depth has one g, a wrong order among them says nothing of g.
        Misconception::OrdersByG => strategy.algorithm.uses_f() || mistakes[0].took_lower_g,
        // Where every move costs the same, its order is that of h alone.
        Misconception::LastCostAsG => answer.has_values || !D::HAS_UNIT_COSTS,
        Misconception::IgnoresClosed => {
            let states = answer.steps.iter().map(|step| &step.node.state);
            HashSet::<_>::from_iter(states).len() < answer.steps.len()
        }
        _ => true,
    };
    let (miscounted, mut misconceptions) = (domain.miscounted(), Vec::new());
    // A whole search under each would be too dear for what a path alone can show.
    let forms = if answer.steps.is_empty() {
        Vec::new()
    } else {
        misconceived((domain, miscounted.as_ref()), &right)
    };
    for (misconception, domain, method) in forms {
        // One who never reopens would fit this form too.
        let is_known = misconceptions.contains(&misconception)
            || method.forgets_g
                && !answer.has_values
                && misconceptions.contains(&Misconception::NeverReopens);
        if !is_known && could_show(misconception) {
            match task::ask(domain, (method, answer), FirstWrongStep(Watch::default()), host) {
                Ok(None) => misconceptions.push(misconception),
                Ok(Some(_)) | Err(SolveError::OutOfReach(_)) => {}
                Err(stop) => return Err(stop),
            }
        }
    }
    misconceptions.extend(is_path.then_some(Misconception::GivesPath));
    misconceptions.sort_unstable();
    Ok(Grade { score: score.max(0.0), mistakes, misconceptions, ..grade })
}

/// Whether the engine's own trace is empty.
fn has_no_events<D: Domain>(
    domain: &D,
    strategy: &Strategy,
    host: &mut dyn Host,
) -> Result<bool, SolveError> {
    let looks_first = D::IS_SMALL && strategy.algorithm == Algorithm::IdaStar;
    Ok(domain.is_plainly_unsolvable()
        || looks_first && domain.distances(host)?.of(&domain.start(), host)?.is_none())
}

/// The first method under which the answer is right, with any of the timings; or else the one
/// under which it goes furthest, with the first of them.
fn furthest<D: Domain>(
    domain: &D,
    (methods, timings): (&[Method], &[Timing]),
    answer: &Answer<D::State>,
    host: &mut dyn Host,
) -> Result<(Method, bool), SolveError> {
    let mut best = (methods[0], 0);
    for (rank, &timing) in timings.iter().enumerate() {
        for method in methods.iter().map(|&it| Method { timing, ..it }) {
            match task::ask(domain, (method, answer), FirstWrongStep(Watch::default()), host)? {
                None => return Ok((method, true)),
                Some(step) if rank == 0 && step > best.1 => best = (method, step),
                Some(_) => {}
            }
        }
    }
    Ok((best.0, false))
}

/// With the first of the timings, unless it finds a wrong list among several mistakes and another scores higher.
fn best_scored<D: Domain>(
    domain: &D,
    (method, timings): (Method, &[Timing]),
    answer: &Answer<D::State>,
    host: &mut dyn Host,
) -> Result<(Method, Scored), SolveError> {
    let mut best = (method, task::ask(domain, (method, answer), Scoring, host)?);
    for method in timings[1..].iter().map(|&timing| Method { timing, ..method }) {
        let has_list =
            |it: &Mistake| matches!(it.kind, MistakeKind::WrongOpen | MistakeKind::WrongClosed);
        if best.1.mistakes.len() == 1 || !best.1.mistakes.iter().any(has_list) {
            break;
        }
        let scored = task::ask(domain, (method, answer), Scoring, host)?;
        if scored.score > best.1.score && scored.mistakes.len() <= best.1.mistakes.len() {
            best = (method, scored);
        }
    }
    Ok(best)
}

/// Each form of each misconception, with the problem as it makes the student see it.
fn misconceived<'a, D>(
    (domain, miscounted): (&'a D, Option<&'a D>),
    right: &[Method],
) -> Vec<(Misconception, &'a D, Method)> {
    Vec::from_iter(Method::misconceptions(right).into_iter().filter_map(
        |(misconception, method)| {
            let seen =
                if misconception == Misconception::CountsBlank { miscounted? } else { domain };
            Some((misconception, seen, method))
        },
    ))
}
