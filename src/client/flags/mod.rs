//! Flags for the fields of requests, in groups that commands share. Each group overrides only the
//! fields that were given, and leaves their values for the server to validate.

pub mod choice;
mod exercise;
mod format;
mod grid;
mod heuristic;
mod limits;
mod problem;
mod strategy;
mod tables;
mod trace;

pub use exercise::{ExerciseFlags, KindName};
pub use format::FormatFlags;
pub use heuristic::{HeuristicName, HeuristicParser};
pub use limits::LimitFlags;
pub use problem::{ProblemFlags, solve_request};
pub use strategy::StrategyFlags;
pub use tables::{ask_for_tables, check_open};
pub use trace::TraceFlags;

use super::exit::Failure;
use crate::text::{Message, message};

/// Overrides a field if its flag was given.
pub fn set<Field>(field: &mut Field, flag: Option<impl Into<Field>>) {
    if let Some(value) = flag {
        *field = value.into();
    }
}

/// Refuses the first flag that was given, where ignoring it would hide a mistake.
pub fn refuse(subject: Message, flags: &[(&str, bool)]) -> Result<(), Failure> {
    match flags.iter().find(|(_, given)| *given) {
        Some((flag, _)) => Err(Failure::bad_input(message!("flag-does-not-apply", flag, subject))),
        None => Ok(()),
    }
}

/// Refuses the first flag that was given, unless it is one of the kind's `own`.
fn allow_only(kind: KindName, own: &[&str], flags: &[(&str, bool)]) -> Result<(), Failure> {
    let foreign = flags.iter().copied().filter(|(flag, _)| !own.contains(flag));
    refuse(kind.noun(), &Vec::from_iter(foreign))
}

pub trait Switch {
    /// `--flag` turns the field on, and `--flag=false` turns it off in a request from a file.
    fn switch(self) -> Self;
}

impl Switch for clap::Arg {
    fn switch(self) -> Self {
        self.num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .value_name("BOOL")
            .hide_possible_values(true)
    }
}
