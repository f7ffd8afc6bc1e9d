//! `Strategy` messages, to and from strategies.

use super::number;
use crate::proto;
use crate::search::decimal::Rounding;
use crate::search::priority::TieBreak;
use crate::service::refusal::Refusal;
use crate::solve::strategy::{Algorithm, Strategy};

const ALGORITHMS: [(proto::Algorithm, Algorithm); 7] = [
    (proto::Algorithm::AStar, Algorithm::AStar),
    (proto::Algorithm::Greedy, Algorithm::Greedy),
    (proto::Algorithm::UniformCost, Algorithm::UniformCost),
    (proto::Algorithm::BreadthFirst, Algorithm::BreadthFirst),
    (proto::Algorithm::DepthFirst, Algorithm::DepthFirst),
    (proto::Algorithm::IdaStar, Algorithm::IdaStar),
    (proto::Algorithm::Fastest, Algorithm::Fastest),
];

const TIE_BREAKS: [(proto::TieBreak, TieBreak); 4] = [
    (proto::TieBreak::LowestH, TieBreak::LowestH),
    (proto::TieBreak::Oldest, TieBreak::Oldest),
    (proto::TieBreak::Newest, TieBreak::Newest),
    (proto::TieBreak::Alphabetical, TieBreak::Alphabetical),
];

pub fn read(message: &proto::Strategy) -> Result<Strategy, Refusal> {
    let named: proto::Algorithm = number::variant("strategy.algorithm", message.algorithm)?;
    let (named, algorithm) =
        ALGORITHMS.into_iter().find(|it| it.0 == named).unwrap_or(ALGORITHMS[0]);
    let tie_break: proto::TieBreak = number::variant("strategy.tie_break", message.tie_break)?;
    let tie_break = TIE_BREAKS.into_iter().find(|it| it.0 == tie_break).map(|it| it.1);

    let has_ties = algorithm.default_tie_break().is_some();
    let options = [
        ("weight", message.weight.is_some(), takes_weight(algorithm)),
        ("tie_break", tie_break.is_some(), has_ties),
        ("skip_reopening", message.skip_reopening, has_ties),
        ("depth_as_cost", message.depth_as_cost, algorithm != Algorithm::Fastest),
        ("early_goal_test", message.early_goal_test, algorithm.has_open()),
    ];
    if let Some((field, ..)) = options.iter().find(|(_, is_set, applies)| *is_set && !applies) {
        let cause = format!("does not apply to {}", named.as_str_name());
        return Err(Refusal::new(format_args!("strategy.{field}"), cause));
    }

    Ok(Strategy {
        algorithm,
        weight: number::decimal("strategy.weight", message.weight.unwrap_or(1.0), Rounding::Down)?,
        tie_break,
        skip_reopening: message.skip_reopening,
        depth_as_cost: message.depth_as_cost,
        early_goal_test: message.early_goal_test,
    })
}

/// With the defaults that apply filled in.
pub fn write(strategy: &Strategy) -> proto::Strategy {
    let algorithm = ALGORITHMS.into_iter().find(|it| it.1 == strategy.algorithm);
    let tie_break = strategy.tie_break.or(strategy.algorithm.default_tie_break());
    let tie_break = TIE_BREAKS.into_iter().find(|it| Some(it.1) == tie_break);
    proto::Strategy {
        algorithm: algorithm.map_or(0, |it| it.0.into()),
        weight: takes_weight(strategy.algorithm).then(|| strategy.weight.to_f64()),
        tie_break: tie_break.map_or(0, |it| it.0.into()),
        skip_reopening: strategy.skip_reopening,
        depth_as_cost: strategy.depth_as_cost,
        early_goal_test: strategy.early_goal_test,
    }
}

fn takes_weight(algorithm: Algorithm) -> bool {
    matches!(algorithm, Algorithm::AStar | Algorithm::IdaStar)
}
