//! Grades a student's moves. Every shortest path is right.

mod index;
mod walks;

use crate::search::decimal::Decimal;
use crate::search::observer::Stop;
use crate::search::problem::State;
use crate::solve::domain::{Distances, Domain};
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::text::{Message, message};
use index::MoveIndex;
use walks::Walks;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Optimal,
    Suboptimal,
    GoalNotReached,
    IllegalMove,
}

pub struct PathGrade {
    pub verdict: Verdict,
    /// Of the moves before any illegal one.
    pub cost: Decimal,
    pub optimal_cost: Option<Decimal>,
    /// The first move that is illegal or, if all are legal, on no shortest path. Counted from 1.
    pub first_wrong_move: Option<usize>,
    pub explanation: Message,
}

/// `names` come from `Notation::read_moves`.
pub fn grade<D: Domain>(
    domain: &D,
    names: &[String],
    host: &mut dyn Host,
) -> Result<PathGrade, SolveError> {
    let distances = domain.distances(host)?;
    let mut index = MoveIndex::new(domain, names, host)?;
    let mut walks = Walks::new(domain.start());
    walks.follow(names, &mut index, host)?;
    // The spaces around a name can be as long as the whole answer, which no response could hold.
    let name_at = |place: usize| names.get(place).map(|name| name.trim());
    let illegal = name_at(walks.length);
    let (optimal_cost, has_no_path) = match distances.of(&domain.start(), host) {
        // That a move is illegal is exact, however far the goal is.
        Err(SolveError::OutOfReach(_) | SolveError::Stopped(Stop::Limit(_)))
            if illegal.is_some() =>
        {
            (None, false)
        }
        Err(unanswered) => return Err(unanswered),
        Ok(distance) => (distance, distance.is_none()),
    };
    host.control().extend_time();

    let mut ranked = Vec::new();
    for (state, walk) in &walks.ends {
        // A distance can take a long search, and one walk needs no ranking.
        let rest = if walks.ends.len() > 1 { distances.of(state, host)? } else { None };
        let total = rest.map(|rest| walk.cost + rest);
        ranked.push((!domain.is_goal(state), total.is_none(), total, walk.cost, state));
    }
    let (is_short, _, _, cost, end) = ranked.into_iter().min().expect("there is a walk");

    let (verdict, wrong, explanation) = match (illegal, optimal_cost) {
        (Some(name), _) => {
            let (number, cause) = (walks.length + 1, domain.why_illegal(end, name));
            (Verdict::IllegalMove, walks.length, message!("path-illegal", number, cause))
        }
        (None, None) => (Verdict::GoalNotReached, 0, message!("path-ends", end = domain.text(end))),
        (None, Some(best)) if cost == best && !is_short => {
            (Verdict::Optimal, names.len(), message!("path-optimal", cost))
        }
        (None, Some(best)) => {
            let right = right_moves(domain, &distances, (names, &mut index), (end, best), host)?;
            let detour = match name_at(right).map(|name| domain.describe_move(name)) {
                Some(name) => message!("path-strays", number = right + 1, name),
                None => message!("path-not-strayed"),
            };
            let (verdict, words) = match is_short {
                true => {
                    (Verdict::GoalNotReached, message!("path-short", end = domain.text(end), best))
                }
                false => (Verdict::Suboptimal, message!("path-dearer", cost, best)),
            };
            (verdict, right, words.then([detour]))
        }
    };
    let explanation = explanation
        .then(is_short.then(|| domain.remark_on_path(names)).flatten())
        .then(has_no_path.then(|| domain.why_no_path()));
    let first_wrong_move = (wrong < names.len()).then_some(wrong + 1);
    Ok(PathGrade { verdict, cost, optimal_cost, first_wrong_move, explanation })
}

/// The start, and the state after each of `names` up to the first that is no move.
pub fn states<D: Domain>(
    domain: &D,
    names: &[String],
    host: &mut dyn Host,
) -> Result<Vec<D::State>, Stop> {
    let (mut index, mut states) = (MoveIndex::new(domain, names, host)?, vec![domain.start()]);
    for name in names {
        let mut walks = Walks::new(states[states.len() - 1].clone());
        walks.follow(std::slice::from_ref(name), &mut index, host)?;
        match walks.ends.into_iter().min_by_key(|it| it.1).filter(|_| walks.length == 1) {
            Some((state, _)) => states.push(state),
            None => break,
        }
        if states.len().is_power_of_two() {
            host.hold(2 * states.len() * (size_of::<D::State>() + size_of_val(states[0].words())))?;
        }
    }
    Ok(states)
}

/// How many moves of the best walk to `end` are on a path that costs `best`. After one that is
/// not, none is, so it can be bisected.
fn right_moves<D: Domain>(
    domain: &D,
    distances: &impl Distances<D::State>,
    (names, index): (&[String], &mut MoveIndex<'_, D>),
    (end, best): (&D::State, Decimal),
    host: &mut dyn Host,
) -> Result<usize, SolveError> {
    let (mut right, mut wrong) = (Walks::new(domain.start()), names.len() + 1);
    while right.length + 1 < wrong {
        let middle = right.length.midpoint(wrong);
        let mut walks = right.clone();
        walks.follow(&names[right.length..middle], index, host)?;
        for (state, walk) in &mut walks.ends {
            walk.has_strayed =
                walk.cost > best || !distances.is_within(state, best - walk.cost, host)?;
        }
        let strayed = walks.ends.values().filter(|walk| walk.has_strayed).count();
        let has_strayed = if strayed == 0 || strayed == walks.ends.len() {
            strayed > 0
        } else {
            let mut whole = walks.clone();
            whole.follow(&names[middle..], index, host)?;
            whole.ends[end].has_strayed
        };
        if has_strayed {
            wrong = middle;
        } else {
            right = walks;
        }
    }
    Ok(right.length)
}
