//! What became of a line.

use crate::client::exit::Exit;
use crate::proto::{Outcome, SearchResult};

/// A result, or the server's reason for refusing the line.
pub type Answer = Result<SearchResult, String>;

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Shortest,
    Solved,
    NoPath,
    Limit,
    Error,
}

impl Verdict {
    pub fn of(answer: &Answer) -> Self {
        let Ok(result) = answer else { return Self::Error };
        match result.outcome() {
            Outcome::Solved if result.proven_optimal() => Self::Shortest,
            Outcome::Solved => Self::Solved,
            Outcome::Unsolvable => Self::NoPath,
            Outcome::LimitReached => Self::Limit,
            Outcome::Unspecified => Self::Error,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Shortest => "shortest",
            Self::Solved => "solved",
            Self::NoPath => "no-path",
            Self::Limit => "limit",
            Self::Error => "error",
        }
    }

    pub fn exit(self) -> Exit {
        match self {
            Self::Shortest | Self::Solved => Exit::Solved,
            Self::NoPath => Exit::NoPath,
            Self::Limit => Exit::LimitReached,
            Self::Error => Exit::BadInput,
        }
    }
}
