//! A request that cannot be answered, with the field at fault.

use std::collections::HashMap;
use std::fmt::Display;

use tonic::Status;
use tonic_types::StatusExt;

use crate::proto::{Reason, error_metadata};
use crate::search::observer::Stop;
use crate::solve::notation::ReadError;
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

    pub fn of_text(field: &str, unread: ReadError) -> Self {
        match unread {
            ReadError::Invalid(cause) => Self::new(field, cause),
            ReadError::Stopped(stop) => Self::Stopped(stop),
        }
    }

    pub fn status(self, language: Language) -> Status {
        match self {
            Self::Invalid { field, cause } => {
                let is_missing =
                    matches!(&cause, Phrase::Message(it) if it.id.starts_with("missing-"));
                let reason = if is_missing { Reason::FieldMissing } else { Reason::FieldInvalid };
                let (line, bare_cause) = cause.split_line();
                let mut metadata = HashMap::from([
                    (error_metadata::FIELD.to_owned(), field.clone()),
                    (error_metadata::CAUSE.to_owned(), bare_cause.text(language)),
                ]);
                metadata.extend(
                    line.map(|line| (error_metadata::LINE.to_owned(), line.text(language))),
                );
                let description = cause.text(language);
                let message = format!("{field}: {description}");
                let mut details = reason.details(metadata);
                details.add_bad_request_violation(field, description);
                Status::with_error_details(reason.code(), message, details)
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
