//! Flags for the fields of requests, in groups that commands share. Each group overrides only the
//! fields that were given, and leaves their values for the server to judge.

pub mod choice;
mod limits;
mod problem;
mod strategy;
mod trace;

pub use limits::LimitFlags;
pub use problem::ProblemFlags;
pub use strategy::StrategyFlags;
pub use trace::TraceFlags;

/// Overrides a field if its flag was given.
fn set<Field>(field: &mut Field, flag: Option<impl Into<Field>>) {
    if let Some(value) = flag {
        *field = value.into();
    }
}

trait Switch {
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
