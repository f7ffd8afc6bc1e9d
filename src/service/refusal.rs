//! A request that cannot be answered, with the field at fault.

use std::fmt::Display;

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::search::observer::Stop;
use crate::solve::notation::Unread;
use crate::text::{Language, Phrase};

#[derive(Debug)]
pub enum Refusal {
    Invalid {
        field: String,
        cause: Phrase,
    },
    /// It was not read to its end.
    Stopped(Stop),
}

impl Refusal {
    pub fn new(field: impl Display, cause: impl Into<Phrase>) -> Self {
        Self::Invalid { field: field.to_string(), cause: cause.into() }
    }

    /// Left to itself, a refusal is in English.
    pub fn in_language(self, language: Language) -> Self {
        match self {
            Self::Invalid { field, cause } => Self::new(field, cause.text(language)),
            stopped => stopped,
        }
    }

    pub fn of_text(field: &str, unread: Unread) -> Self {
        match unread {
            Unread::Invalid(cause) => Self::new(field, cause),
            Unread::Stopped(stop) => Self::Stopped(stop),
        }
    }
}

impl From<Refusal> for Status {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Invalid { field, cause } => {
                let cause = cause.text(Language::English);
                let message = format!("{field}: {cause}");
                let details = ErrorDetails::with_bad_request_violation(field, cause);
                Self::with_error_details(Code::InvalidArgument, message, details)
            }
            Refusal::Stopped(Stop::ServerFull) => {
                super::runner::full("this request needs more of its --memory than is free")
            }
            Refusal::Stopped(Stop::TooLarge) => Refusal::new(
                "request",
                "needs more memory than this server's --memory allows one request",
            )
            .into(),
            Refusal::Stopped(_) => Self::cancelled("the caller left"),
        }
    }
}
