//! The conditions that no problem of any domain can meet.

use super::Conditions;
use crate::search::decimal::Decimal;
use crate::solve::strategy::Algorithm;
use crate::text::{Message, message};

/// It bounds the work of one call, and the memory of a class set.
const MAX_CLASS_SIZE: usize = 10_000;

pub fn check(conditions: &Conditions) -> Result<(), Message> {
    let strategy = conditions.strategy;
    if conditions.index >= MAX_CLASS_SIZE {
        return Err(message!("exercise-last-index", last = MAX_CLASS_SIZE - 1));
    }
    if conditions.needs_reopening() && !strategy.rules().reopen {
        return Err(message!("exercise-never-reopens"));
    }
    let is_ordered_by_g =
        strategy.algorithm == Algorithm::UniformCost || strategy.weight == Decimal::ZERO;
    if conditions.needs_reopening() && is_ordered_by_g {
        return Err(message!("exercise-ordered-by-g"));
    }
    Ok(())
}
