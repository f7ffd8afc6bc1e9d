//! A request that cannot be answered, with the field at fault.

use std::fmt::Display;

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

#[derive(Debug)]
pub struct Refusal {
    field: String,
    cause: String,
}

impl Refusal {
    pub fn new(field: impl Display, cause: impl Display) -> Self {
        Self { field: field.to_string(), cause: cause.to_string() }
    }
}

impl From<Refusal> for Status {
    fn from(Refusal { field, cause }: Refusal) -> Self {
        let message = format!("{field}: {cause}");
        let details = ErrorDetails::with_bad_request_violation(field, cause);
        Self::with_error_details(Code::InvalidArgument, message, details)
    }
}
