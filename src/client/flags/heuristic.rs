//! The value of `--heuristic`, which only the problem can tell to be a board's or a grid's.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};

use super::choice::{self, Choice};
use crate::client::exit::Failure;
use crate::client::output::names::{ApiEnum, short_name, values};
use crate::proto::{Distance, Heuristic};

#[derive(Clone)]
pub struct HeuristicName(String);

impl HeuristicName {
    /// As one of the heuristics of `problem`.
    pub fn of<T: ApiEnum>(&self, problem: &str) -> Result<T, Failure> {
        choice::find(&self.0).ok_or_else(|| {
            let names = Vec::from_iter(values::<T>().map(short_name)).join(", ");
            let name = &self.0;
            Failure::bad_input(format!(
                "the heuristic {name} does not apply to {problem}, which has {names}"
            ))
        })
    }
}

#[derive(Clone)]
pub struct HeuristicParser;

impl TypedValueParser for HeuristicParser {
    type Value = HeuristicName;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        typed: &OsStr,
    ) -> Result<HeuristicName, clap::Error> {
        let text = typed.to_string_lossy();
        let name = choice::find::<Heuristic>(&text).map(short_name);
        let name = name.or_else(|| choice::find::<Distance>(&text).map(short_name));
        name.map(HeuristicName).ok_or_else(|| choice::unknown(names(), command, argument, typed))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(names()))
    }
}

fn names() -> impl Iterator<Item = PossibleValue> {
    let is_new = |name: &PossibleValue| choice::find::<Heuristic>(name.get_name()).is_none();
    Choice::<Heuristic>::names().chain(Choice::<Distance>::names().filter(is_new))
}
