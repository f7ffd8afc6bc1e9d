//! How a command ends: its exit code, and the message of a failure.

use std::io;

use tonic::Status;
use tonic_types::StatusExt;

use super::language::{tr, translate};
use super::output::{self, text::escape};
use crate::text::{Phrase, message};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Solved = 0,
    NoPath = 1,
    BadInput = 2,
    LimitReached = 3,
    Failed = 4,
    /// What a shell reports for SIGPIPE. 0 would claim a solution that nobody has seen.
    ClosedPipe = 141,
}

impl Exit {
    /// For a command that answers a question: 0 for yes and 1 for no, as from a search.
    pub fn answer(is_yes: bool) -> Self {
        if is_yes { Self::Solved } else { Self::NoPath }
    }

    /// Of two searches that are compared.
    pub fn better(self, other: Self) -> Self {
        std::cmp::min_by_key(self, other, |&exit| exit as u8)
    }
}

#[derive(Debug)]
pub struct Failure {
    exit: Exit,
    message: Option<Phrase>,
    /// The field that the server refused, and why.
    violation: Option<(String, String)>,
}

impl Failure {
    pub fn new(exit: Exit, message: impl Into<Phrase>) -> Self {
        Self { exit, message: Some(message.into()), violation: None }
    }

    pub fn bad_input(message: impl Into<Phrase>) -> Self {
        Self::new(Exit::BadInput, message)
    }

    pub fn silent(exit: Exit) -> Self {
        Self { exit, message: None, violation: None }
    }

    /// Reads and connections name their own failures, so that only output comes through here.
    pub fn writing(error: io::Error) -> Self {
        if output::pipe::is_closed(&error) {
            return Self::silent(Exit::ClosedPipe);
        }
        Self::new(Exit::Failed, message!("cannot-write-output", error))
    }

    pub fn refused(status: &Status) -> Self {
        let violations = status.get_details_bad_request().map(|it| it.field_violations);
        let violation =
            violations.into_iter().flatten().next().map(|it| (it.field, it.description));
        Self { violation, ..Self::bad_input(status.message()) }
    }

    /// Puts a refusal of `field` in the user's terms, given the server's description of it.
    pub fn reword(self, field: &str, message: impl FnOnce(&str) -> String) -> Self {
        self.reword_any(|refused, cause| (refused == field).then(|| message(cause)))
    }

    /// The same, given the field and the description. `None` leaves the refusal as it is.
    pub fn reword_any(self, message: impl FnOnce(&str, &str) -> Option<String>) -> Self {
        let reworded = self.violation.as_ref().and_then(|(field, cause)| message(field, cause));
        reworded.map_or(self, Self::bad_input)
    }

    /// The message of a refusal. Any other failure is passed on.
    pub fn into_refusal(self) -> Result<String, Self> {
        match self {
            Self { exit: Exit::BadInput, message: Some(message), .. } => Ok(translate(message)),
            other => Err(other),
        }
    }

    pub fn report(self) -> Exit {
        if let Some(message) = self.message {
            output::warn(&tr!("error", message = escape(&translate(message))));
        }
        self.exit
    }
}
