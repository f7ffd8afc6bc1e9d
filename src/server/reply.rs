//! A refusal, in the protocol that its request spoke.

use axum::response::{IntoResponse, Response};
use http::StatusCode;
use http::header::{CONTENT_TYPE, WWW_AUTHENTICATE};
use http::request::Parts;
use tonic::{Code, Status};

use crate::service::Service;

const RPCS: [&str; 7] = [
    "Solve",
    "FindPath",
    "GradeTrace",
    "GradePath",
    "GetHint",
    "AuditHeuristic",
    "GenerateExercise",
];

/// The media type, without its parameters.
pub fn content_type(request: &Parts) -> &str {
    let header = request.headers.get(CONTENT_TYPE).and_then(|it| it.to_str().ok());
    header.and_then(|it| it.split(';').next()).unwrap_or_default().trim()
}

pub fn refuse(service: &Service, request: &Parts, status: Status) -> Response {
    // Only known names become labels, or callers could grow the metrics without end.
    let method = request.uri.path().rsplit('/').next();
    service.note_refusal(
        RPCS.into_iter().find(|&rpc| Some(rpc) == method).unwrap_or("other"),
        &status,
    );
    if content_type(request).starts_with("application/grpc") {
        return status.into_http();
    }
    let message = format!("{}\n", status.message());
    match status.code() {
        Code::Unauthenticated => {
            (StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, "Bearer")], message).into_response()
        }
        _ => (StatusCode::FORBIDDEN, message).into_response(),
    }
}
