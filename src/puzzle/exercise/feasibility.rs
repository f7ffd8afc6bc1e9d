//! Refuses the conditions on an exercise that no board can meet.

use crate::puzzle::heuristic::Heuristic;
use crate::search::decimal::Decimal;
use crate::search::priority::TieBreak;
use crate::solve::strategy::{Algorithm, Strategy};
use crate::text::{Message, message};
use crate::tutor::exercise::Conditions;
use crate::tutor::trace::Misconception;

pub(crate) fn check(
    heuristic: Heuristic,
    depth: Option<usize>,
    conditions: &Conditions,
) -> Result<(), Message> {
    let Strategy { algorithm, weight, tie_break, .. } = conditions.strategy;
    let is_plain = algorithm == Algorithm::AStar && weight <= Decimal::ONE;
    if conditions.needs_reopening() && is_plain && heuristic.is_consistent(false) {
        return Err(message!("exercise-consistent"));
    }
    conditions.check_exposable(
        |misconception| misconception == Misconception::CountsBlank && !heuristic.can_count_blank(),
        message!("hidden-by-heuristic"),
    )?;
    // The last move lowers h by 1 or more, so the goal's f is no higher than its parent's.
    let may_take_goal_next = algorithm == Algorithm::AStar
        && weight >= Decimal::ONE
        && matches!(tie_break, None | Some(TieBreak::LowestH));
    conditions.check_exposable(
        |misconception| misconception == Misconception::EarlyGoalTest && may_take_goal_next,
        message!("hidden-goal-is-next"),
    )?;
    conditions.check_exposable(
        |misconception| match algorithm {
            Algorithm::UniformCost => misconception == Misconception::NeverImproves,
            Algorithm::BreadthFirst => misconception == Misconception::OrdersByG,
            _ => false,
        },
        message!("hidden-by-unit-costs"),
    )?;
    // With a consistent h, a student who takes the lowest g in a tie finds each cheapest path first.
    let may_never_improve = algorithm == Algorithm::AStar
        && weight <= Decimal::ONE
        && heuristic.is_consistent(false)
        && tie_break.is_none();
    conditions.check_exposable(
        |misconception| misconception == Misconception::NeverImproves && may_never_improve,
        message!("hidden-by-free-ties"),
    )?;
    match depth {
        Some(depth) if conditions.max_expansions.is_some_and(|max| max < depth as u64) => {
            Err(message!("exercise-too-few-expansions", depth))
        }
        _ => Ok(()),
    }
}
