//! The API's enums as people type them.

use std::ffi::OsStr;
use std::marker::PhantomData;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::client::output::names::{ApiEnum, full_name, short_name, values};

/// Other names that textbooks use, and the short names that they stand for.
const ALIASES: [(&str, &str); 7] = [
    ("bfs", "breadth-first"),
    ("dfs", "depth-first"),
    ("ids", "iterative-deepening"),
    ("iddfs", "iterative-deepening"),
    ("ucs", "uniform-cost"),
    ("dijkstra", "uniform-cost"),
    ("hamming", "misplaced"),
];

/// Reads a short name, a full name or an alias, whatever its case and punctuation.
#[derive(Clone, Default)]
pub struct Choice<T>(PhantomData<T>);

impl<T: ApiEnum> TypedValueParser for Choice<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        typed: &OsStr,
    ) -> Result<T, clap::Error> {
        find(&typed.to_string_lossy())
            .ok_or_else(|| unknown(Self::names(), command, argument, typed))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Self::names()))
    }
}

impl<T: ApiEnum> Choice<T> {
    pub fn names() -> impl Iterator<Item = PossibleValue> {
        // clap wants static names, and these few live until the program ends anyway.
        values::<T>().map(|value| PossibleValue::new(&*short_name(value).leak()))
    }
}

pub fn find<T: ApiEnum>(typed: &str) -> Option<T> {
    let wanted = fold(typed);
    let alias = ALIASES.iter().find(|(alias, _)| *alias == wanted);
    let wanted = alias.map_or(wanted, |(_, name)| fold(name));
    values().find(|&value| fold(&short_name(value)) == wanted || fold(&full_name(value)) == wanted)
}

/// clap's own parser words the error, with the choices and the nearest of them.
pub fn unknown(
    names: impl Iterator<Item = PossibleValue>,
    command: &clap::Command,
    argument: Option<&clap::Arg>,
    typed: &OsStr,
) -> clap::Error {
    let parsed = PossibleValuesParser::new(names).parse_ref(command, argument, typed);
    parsed.expect_err("a listed name has already matched")
}

fn fold(name: &str) -> String {
    name.to_lowercase().replace('*', "star").replace(['-', '_', ' '], "")
}
