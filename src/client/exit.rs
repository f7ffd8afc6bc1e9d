//! How a command ends: its exit code, and the message of a failure.

use std::io;

use tonic::Status;
use tonic_types::StatusExt;

use super::language::{tr, translate};
use super::output;
use crate::proto::{Reason, error_metadata};
use crate::render::text::escape;
use crate::text::{Phrase, message};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Exit {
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
    pub(crate) fn answer(is_yes: bool) -> Self {
        if is_yes { Self::Solved } else { Self::NoPath }
    }

    /// The better of two searches' exit codes: a path, then no path, then a limit.
    pub(crate) fn better(self, other: Self) -> Self {
        std::cmp::min_by_key(self, other, |&exit| exit as u8)
    }
}

#[derive(Debug)]
pub(crate) struct Failure {
    exit: Exit,
    message: Option<Phrase>,
    field_error: Option<Box<FieldError>>,
}

/// The server's refusal of one field of a request, from its `ErrorInfo`.
#[derive(Debug)]
pub(crate) struct FieldError {
    /// As the API names it, such as `graph.text`.
    pub field: String,
    pub is_missing: bool,
    /// The line of the field's text, from 1.
    pub line: Option<usize>,
    /// What is wrong, for people, without the field and the line.
    pub cause: String,
}

impl FieldError {
    pub(crate) fn of(status: &Status) -> Option<Self> {
        let mut metadata = status.get_details_error_info()?.metadata;
        Some(Self {
            field: metadata.remove(error_metadata::FIELD)?,
            is_missing: Reason::FieldMissing.is_of(status),
            line: metadata.get(error_metadata::LINE).and_then(|line| line.parse().ok()),
            cause: metadata.remove(error_metadata::CAUSE)?,
        })
    }

    /// The cause, after its line if it has one.
    pub(crate) fn description(&self) -> Phrase {
        match self.line {
            Some(line) => message!("at-line", line, cause = &self.cause).into(),
            None => self.cause.as_str().into(),
        }
    }
}

impl Failure {
    pub(crate) fn new(exit: Exit, message: impl Into<Phrase>) -> Self {
        Self { exit, message: Some(message.into()), field_error: None }
    }

    pub(crate) fn bad_input(message: impl Into<Phrase>) -> Self {
        Self::new(Exit::BadInput, message)
    }

    pub(crate) fn silent(exit: Exit) -> Self {
        Self { exit, message: None, field_error: None }
    }

    /// A failure to write the command's output.
    pub(crate) fn writing(error: io::Error) -> Self {
        if output::pipe::is_closed(&error) {
            return Self::silent(Exit::ClosedPipe);
        }
        Self::new(Exit::Failed, message!("cannot-write-output", error))
    }

    /// A request that the server refused as invalid.
    pub(crate) fn refused(status: &Status) -> Self {
        Self {
            field_error: FieldError::of(status).map(Box::new),
            ..Self::bad_input(status.message())
        }
    }

    pub(crate) fn field_error(&self) -> Option<&FieldError> {
        self.field_error.as_deref()
    }

    /// Replaces the message, if this is a refusal of `field`, to speak of the user's flags and
    /// files.
    pub(crate) fn reword<P: Into<Phrase>>(
        self,
        field: &str,
        message: impl FnOnce(&FieldError) -> P,
    ) -> Self {
        self.reword_any(|error| (error.field == field).then(|| message(error)))
    }

    /// Like `reword`, for a refusal of any field. `None` leaves the message as it is.
    pub(crate) fn reword_any<P: Into<Phrase>>(
        self,
        message: impl FnOnce(&FieldError) -> Option<P>,
    ) -> Self {
        let reworded = self.field_error.as_deref().and_then(message);
        reworded.map_or(self, Self::bad_input)
    }

    /// Blames a flag for a refusal of `field`.
    pub(crate) fn blame_flag(self, field: &str, flag: &str) -> Self {
        self.reword(field, |error| message!("at-flag", flag, cause = error.description()))
    }

    /// The message of a refusal. Any other failure is passed on.
    pub(crate) fn into_refusal(self) -> Result<String, Self> {
        match self {
            Self { exit: Exit::BadInput, message: Some(message), .. } => Ok(translate(message)),
            other => Err(other),
        }
    }

    /// Prints the message, if there is one, and returns the exit code.
    pub(crate) fn report(self) -> Exit {
        if let Some(message) = self.message {
            output::warn(&tr!("error", message = escape(&translate(message))));
        }
        self.exit
    }
}
