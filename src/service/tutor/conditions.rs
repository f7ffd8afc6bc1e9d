//! Checks the conditions on an exercise.

use prost::Message;
use xxhash_rust::xxh3::xxh3_128;

use super::request::traced_strategy;
use crate::proto;
use crate::service::refusal::Refusal;
use crate::service::request::number;
use crate::text::Language;
use crate::tutor::exercise::{self, Conditions};

pub fn read(
    message: &proto::GenerateExerciseRequest,
    language: Language,
) -> Result<Conditions, Refusal> {
    let min = message.min_expansions.unwrap_or(0);
    let min_expansions =
        number::within("min_expansions", min, 0..=exercise::MAX_EXPANSIONS as usize)? as u64;
    let max_expansions =
        message.max_expansions.map(|max| number::count("max_expansions", max)).transpose()?;
    if let Some(max) = max_expansions.filter(|&max| max < min_expansions) {
        return Err(Refusal::new(
            "min_expansions",
            format!("{min} is above max_expansions, {max}"),
        ));
    }
    let first = proto::GenerateExerciseRequest { index: 0, ..message.clone() };
    Ok(Conditions {
        seed: message.seed as u64,
        strategy: traced_strategy(message.strategy.unwrap_or_default())?,
        min_expansions,
        max_expansions,
        require_reopening: message.require_reopening,
        forbid_ties: message.forbid_ties,
        must_expose: Vec::new(),
        index: number::count("index", message.index)?,
        class_set: xxh3_128(&first.encode_to_vec()),
        language,
    })
}
