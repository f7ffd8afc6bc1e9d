//! A request that cannot be answered, with the field at fault.

use std::fmt::Display;

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::search::observer::Stop;
use crate::solve::notation::Unread;
use crate::text::{Language, Phrase, message};

#[derive(Debug)]
pub enum Refusal {
    Invalid {
        field: String,
        cause: Phrase,
    },
    /// It was not read to its end.
    Stopped(Stop),
    /// It is worded already.
    Status(Status),
}

impl Refusal {
    pub fn new(field: impl Display, cause: impl Into<Phrase>) -> Self {
        Self::Invalid { field: field.to_string(), cause: cause.into() }
    }

    pub fn of_text(field: &str, unread: Unread) -> Self {
        match unread {
            Unread::Invalid(cause) => Self::new(field, cause),
            Unread::Stopped(stop) => Self::Stopped(stop),
        }
    }

    pub fn status(self, language: Language) -> Status {
        match self {
            Self::Invalid { field, cause } => {
                let cause = cause.text(language);
                let message = format!("{field}: {cause}");
                let details = ErrorDetails::with_bad_request_violation(field, cause);
                Status::with_error_details(Code::InvalidArgument, message, details)
            }
            Self::Stopped(Stop::ServerFull) => {
                super::runner::full(message!("full-memory"), language)
            }
            Self::Stopped(Stop::TooLarge) => {
                Self::new("request", message!("request-too-large")).status(language)
            }
            Self::Stopped(_) => Status::cancelled("the caller left"),
            Self::Status(status) => status,
        }
    }
}

impl From<Status> for Refusal {
    fn from(status: Status) -> Self {
        Self::Status(status)
    }
}
