//! Orders that no problem can meet.

use super::{Kind, Order};
use crate::search::decimal::Decimal;
use crate::solve::strategy::{Algorithm, Strategy};

/// Why no problem at all can meet the order, where that is plain without a search.
pub fn cause(order: &Order) -> Option<String> {
    let Strategy { algorithm, weight, .. } = order.strategy;
    let never_reopens = !order.strategy.rules().reopen || algorithm == Algorithm::UniformCost;
    if order.require_reopening {
        let consistent =
            matches!(order.kind, Kind::Puzzle { heuristic, .. } if heuristic.is_consistent(false));
        if !order.strategy.rules().reopen {
            return Some("this strategy never reopens a node".to_owned());
        } else if algorithm == Algorithm::UniformCost || weight == Decimal::ZERO {
            return Some("a search ordered by g alone never reopens a node".to_owned());
        } else if algorithm == Algorithm::AStar && weight <= Decimal::ONE && consistent {
            return Some(
                "the heuristic is consistent, so A* never reopens a node; try INDEX_DISTANCE or a weight above 1".to_owned(),
            );
        }
    }
    match order.kind {
        Kind::Puzzle { depth: Some(depth), .. }
            if order.max_expansions.is_some_and(|most| most < depth as u64) =>
        {
            Some(format!("a path of {depth} moves takes at least {depth} expansions"))
        }
        Kind::Graph { node_count: ..4 } if order.require_reopening => Some(
            "a reopening takes 4 nodes: the start, the node, another way to it, and the goal"
                .to_owned(),
        ),
        Kind::Graph { node_count }
            if (never_reopens || node_count < 4) && order.min_expansions >= node_count as u64 =>
        {
            Some(format!(
                "{node_count} nodes allow {} expansions at most, not {}",
                node_count - 1,
                order.min_expansions
            ))
        }
        _ => None,
    }
}
