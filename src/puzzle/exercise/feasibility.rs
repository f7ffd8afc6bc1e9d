//! The conditions that no board can meet.

use crate::puzzle::heuristic::Heuristic;
use crate::search::decimal::Decimal;
use crate::solve::strategy::{Algorithm, Strategy};
use crate::text::{Message, message};
use crate::tutor::exercise::Conditions;

pub fn check(
    heuristic: Heuristic,
    depth: Option<usize>,
    conditions: &Conditions,
) -> Result<(), Message> {
    let Strategy { algorithm, weight, .. } = conditions.strategy;
    let is_plain = algorithm == Algorithm::AStar && weight <= Decimal::ONE;
    if conditions.needs_reopening() && is_plain && heuristic.is_consistent(false) {
        return Err(message!("exercise-consistent"));
    }
    match depth {
        Some(depth) if conditions.max_expansions.is_some_and(|max| max < depth as u64) => {
            Err(message!("exercise-too-few-expansions", depth))
        }
        _ => Ok(()),
    }
}
