//! The value of `--heuristic`, which only the problem can tell to be a board's or a grid's.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};

use super::KindName;
use super::choice::{self, Choice};
use crate::client::exit::Failure;
use crate::client::output::names::{ApiEnum, short_name, values};
use crate::client::output::text::comma_list;
use crate::proto::{Distance, Heuristic};
use crate::text::message;

#[derive(Clone)]
pub struct HeuristicName(String);

impl HeuristicName {
    /// The heuristic of this name among those of one kind of problem.
    pub fn of<T: ApiEnum>(&self, kind: KindName) -> Result<T, Failure> {
        choice::find(&self.0).ok_or_else(|| {
            let names = comma_list(values::<T>().map(short_name));
            Failure::bad_input(message!(
                "heuristic-does-not-apply",
                name = &self.0,
                kind = kind.noun(),
                names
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
