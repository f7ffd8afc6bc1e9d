//! Why a call gets no answer, and the status that says so to programs and to people.

use std::collections::HashMap;
use std::fmt::Display;
use std::time::Duration;

use tonic::{Code, Status};
use tonic_types::StatusExt;

use crate::proto::{Reason, error_metadata};
use crate::search::observer::Stop;
use crate::solve::job::{SolveError, resource};
use crate::solve::notation::ReadError;
use crate::text::{Language, Message, Phrase, message};

/// How long a caller should wait before it tries a full server again.
const RETRY_DELAY: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(crate) enum Failure {
    Error {
        reason: Reason,
        /// The request's field that is at fault, if one is.
        field: Option<String>,
        cause: Phrase,
    },
    /// A written answer gets no grade. `reading` has the steps that it is likeliest to mean.
    Unclear { cause: Phrase, reading: String },
    /// The work did not reach its end.
    Stopped(Stop),
    /// The request was decoded without its bulky fields, and must be decoded again with them.
    NeedsBulk,
}

impl Failure {
    pub(crate) fn new(reason: Reason, cause: impl Into<Phrase>) -> Self {
        Self::Error { reason, field: None, cause: cause.into() }
    }

    fn of_field(reason: Reason, field: impl Display, cause: impl Into<Phrase>) -> Self {
        Self::Error { reason, field: Some(field.to_string()), cause: cause.into() }
    }

    /// A field that is needed and absent.
    pub(crate) fn missing(field: impl Display, cause: impl Into<Phrase>) -> Self {
        Self::of_field(Reason::FieldMissing, field, cause)
    }

    /// A field whose value cannot be used.
    pub(crate) fn invalid(field: impl Display, cause: impl Into<Phrase>) -> Self {
        Self::of_field(Reason::FieldInvalid, field, cause)
    }

    /// The same failure, for a field of the message at `parent`.
    pub(crate) fn within(mut self, parent: &str) -> Self {
        if let Self::Error { field: Some(field), .. } = &mut self {
            *field = format!("{parent}.{field}");
        }
        self
    }

    /// A field that is needed, and whose `text` was refused.
    pub(crate) fn missing_or_invalid(
        field: impl Display,
        text: &str,
        cause: impl Into<Phrase>,
    ) -> Self {
        if text.is_empty() { Self::missing(field, cause) } else { Self::invalid(field, cause) }
    }

    /// A field whose text was not read to its end.
    pub(crate) fn unreadable(field: &str, error: ReadError) -> Self {
        match error {
            ReadError::Invalid(cause) => Self::invalid(field, cause),
            ReadError::Stopped(stop) => Self::Stopped(stop),
        }
    }

    /// `mistake` is the first one in that reading. It earns no mark, but may help to debug a program.
    pub(crate) fn unclear(
        line: usize,
        cause: impl Into<Phrase>,
        reading: String,
        mistake: Option<Message>,
    ) -> Self {
        let mut cause = cause.into();
        if !reading.is_empty() {
            cause = message!("unclear-with-reading", cause, reading = &reading).into();
        }
        if let Some(mistake) = mistake.filter(|_| !reading.is_empty()) {
            cause = message!("unclear-with-mistake", cause, mistake).into();
        }
        Self::Unclear { cause: message!("at-line", line, cause).into(), reading }
    }

    /// A request that is not a message of its RPC.
    pub(crate) fn malformed(field: impl Display, cause: impl Into<Phrase>) -> Self {
        Self::of_field(Reason::RequestMalformed, field, cause)
    }

    pub(crate) fn too_large(cause: impl Into<Phrase>) -> Self {
        Self::of_field(Reason::RequestTooLarge, "request", cause)
    }

    /// A request that even an idle server has no room for.
    pub(crate) fn too_large_for_memory() -> Self {
        Self::too_large(message!("request-too-large"))
    }

    pub(crate) fn caller_left() -> Self {
        Self::new(Reason::CallerLeft, "the caller left")
    }

    pub(crate) fn internal() -> Self {
        Self::new(Reason::Internal, "the search failed inside the server; its log has the cause")
    }

    pub(crate) fn status(self, language: Language) -> Status {
        match self {
            Self::Error { reason, field: Some(field), cause } => {
                bad_request(reason, field, &cause, HashMap::new(), language)
            }
            Self::Unclear { cause, reading } => {
                let metadata = HashMap::from([(error_metadata::READING.to_owned(), reading)]);
                bad_request(Reason::AnswerUnclear, "text".into(), &cause, metadata, language)
            }
            Self::Error { reason, cause, .. } if reason.code() == Code::ResourceExhausted => {
                with_retry_hint(reason, cause.text(language))
            }
            Self::Error { reason, cause, .. } => reason.status(cause.text(language)),
            Self::Stopped(Stop::Limit(limit)) => {
                let cause = message!("answer-out-of-reach", resource = resource(limit));
                Reason::OutOfReach.status(cause.text(language))
            }
            // Whoever interrupts a job gives the failure for it.
            Self::Stopped(Stop::Interrupted) | Self::NeedsBulk => Self::internal().status(language),
        }
    }
}

fn bad_request(
    reason: Reason,
    field: String,
    cause: &Phrase,
    mut metadata: HashMap<String, String>,
    language: Language,
) -> Status {
    let (line, cause_alone) = cause.split_line();
    metadata.extend([
        (error_metadata::FIELD.to_owned(), field.clone()),
        (error_metadata::CAUSE.to_owned(), cause_alone.text(language)),
    ]);
    metadata.extend(line.map(|line| (error_metadata::LINE.to_owned(), line.text(language))));

    let description = cause.text(language);
    let message = format!("{field}: {description}");
    let mut details = reason.details(metadata);
    details.add_bad_request_violation(field, description);
    Status::with_error_details(reason.code(), message, details)
}

/// The hint has two forms: the one that gRPC's own retries obey, and the one that programs read.
fn with_retry_hint(reason: Reason, message: String) -> Status {
    let mut details = reason.details(HashMap::new());
    details.set_retry_info(Some(RETRY_DELAY));
    let mut status = Status::with_error_details(reason.code(), message, details);
    status.metadata_mut().insert("grpc-retry-pushback-ms", (RETRY_DELAY.as_millis() as u64).into());
    status
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Stopped(stop) => Self::Stopped(stop),
            SolveError::OutOfReach(cause) => Self::new(Reason::OutOfReach, cause),
        }
    }
}
