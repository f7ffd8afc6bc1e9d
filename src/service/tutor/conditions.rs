//! Checks the conditions on an exercise.

use std::collections::BTreeSet;

use prost::Message;

use super::request::traced_strategy;
use crate::proto;
use crate::service::failure::Failure;
use crate::service::request::number;
use crate::text::message;
use crate::tutor::exercise::{self, Conditions};
use crate::tutor::trace::Misconception;

pub(crate) const MISCONCEPTIONS: [(proto::Misconception, Misconception); 10] = [
    (proto::Misconception::NeverReopens, Misconception::NeverReopens),
    (proto::Misconception::NeverImproves, Misconception::NeverImproves),
    (proto::Misconception::EarlyGoalTest, Misconception::EarlyGoalTest),
    (proto::Misconception::CountsBlank, Misconception::CountsBlank),
    (proto::Misconception::OrdersByH, Misconception::OrdersByH),
    (proto::Misconception::OrdersByG, Misconception::OrdersByG),
    (proto::Misconception::IgnoresClosed, Misconception::IgnoresClosed),
    (proto::Misconception::ReversesSuccessors, Misconception::ReversesSuccessors),
    (proto::Misconception::LastCostAsG, Misconception::LastCostAsG),
    (proto::Misconception::GivesPath, Misconception::GivesPath),
];

pub(crate) fn read(message: &proto::GenerateExerciseRequest) -> Result<Conditions, Failure> {
    let min = message.min_expansions.unwrap_or(0);
    let min_expansions =
        number::within("min_expansions", min, 0..=exercise::MAX_EXPANSIONS as usize)? as u64;
    let max_expansions: Option<u64> =
        message.max_expansions.map(|max| number::count("max_expansions", max)).transpose()?;
    if let Some(max) = max_expansions.filter(|&max| max < min_expansions) {
        return Err(Failure::invalid("min_expansions", message!("min-above-max", min, max)));
    }
    let first = proto::GenerateExerciseRequest { index: 0, ..message.clone() };
    Ok(Conditions {
        seed: message.seed as u64,
        strategy: traced_strategy(message.strategy.unwrap_or_default())?,
        min_expansions,
        max_expansions,
        require_reopening: message.require_reopening,
        forbid_ties: message.forbid_ties,
        must_expose: misconceptions(&message.must_expose)?,
        questions: super::question::read_kinds(&message.questions)?,
        index: number::count("index", message.index)?,
        class_set: first.encode_to_vec(),
    })
}

/// The misconceptions that the numbers name, with no repeats.
fn misconceptions(numbers: &[i32]) -> Result<Vec<Misconception>, Failure> {
    let read = |(index, &number): (usize, &i32)| {
        let field = format!("must_expose[{index}]");
        let meaning = number::enumerated(&field, number, &MISCONCEPTIONS)?;
        meaning.ok_or_else(|| Failure::missing(field, message!("missing-misconception")))
    };
    let all: Result<BTreeSet<_>, _> = numbers.iter().enumerate().map(read).collect();
    all.map(Vec::from_iter)
}
