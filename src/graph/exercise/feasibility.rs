//! Refuses the conditions on an exercise that no graph of the requested size can meet.

use super::Size;
use crate::solve::strategy::Algorithm;
use crate::text::{Message, message};
use crate::tutor::exercise::Conditions;
use crate::tutor::trace::Misconception;

pub(crate) fn check(size: Size, conditions: &Conditions) -> Result<(), Message> {
    let Size { node_count, edge_count, .. } = size;
    let Conditions { strategy, min_expansions, .. } = *conditions;
    let is_tree = edge_count == Some(node_count - 1);
    if conditions.needs_reopening() && node_count < 4 {
        return Err(message!("exercise-too-few-nodes"));
    }
    let one_path = message!("exercise-one-path", edges = node_count);
    if conditions.needs_reopening() && is_tree {
        return Err(one_path);
    }
    let needs_two_paths = |misconception| {
        matches!(misconception, Misconception::NeverImproves | Misconception::IgnoresClosed)
    };
    conditions
        .check_exposable(|misconception| is_tree && needs_two_paths(misconception), one_path)?;
    conditions.check_exposable(
        |misconception| misconception == Misconception::CountsBlank,
        message!("hidden-no-blank"),
    )?;
    let can_reopen = strategy.rules().reopen
        && strategy.algorithm != Algorithm::UniformCost
        && node_count >= 4
        && !is_tree;
    if !can_reopen && !conditions.can_repeat_states() && min_expansions >= node_count as u64 {
        let (nodes, max) = (node_count, node_count - 1);
        return Err(message!("exercise-too-many-expansions", nodes, max, min = min_expansions));
    }
    Ok(())
}
