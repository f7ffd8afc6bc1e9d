//! A refusal, in the protocol that its request spoke.

use axum::response::{IntoResponse, Response};
use http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use http::request::Parts;
use http::{HeaderValue, StatusCode};
use serde::Serialize;
use serde_json::{Value, json};
use tonic::{Code, Status};
use tonic_types::StatusExt;

use crate::service::Service;

const RPCS: [&str; 12] = [
    "Describe",
    "ListOptions",
    "ListStates",
    "CompareHeuristics",
    "Solve",
    "SolveMany",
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

/// Counts and logs the refusal too.
pub fn refuse(service: &Service, request: &Parts, status: Status) -> Response {
    count(service, request, &status);
    in_protocol(request, status)
}

pub fn count(service: &Service, request: &Parts, status: &Status) {
    // Only known names become labels, or callers could grow the metrics without end.
    let method = request.uri.path().rsplit('/').next().unwrap_or_default().replace('-', "");
    let rpc = RPCS.into_iter().find(|rpc| rpc.eq_ignore_ascii_case(&method));
    service.note_refusal(rpc.unwrap_or("other"), status);
}

pub fn in_protocol(request: &Parts, status: Status) -> Response {
    if !content_type(request).starts_with("application/grpc") {
        return http(&status);
    }
    // gRPC-Web expects its own content type back.
    let mut response: Response = status.into_http();
    response.headers_mut().insert(CONTENT_TYPE, request.headers[CONTENT_TYPE].clone());
    response
}

/// As `google.rpc.Status` in JSON, under the HTTP code that `google.rpc.Code` gives it.
pub fn http(status: &Status) -> Response {
    let code = match status.code() {
        Code::InvalidArgument | Code::FailedPrecondition | Code::OutOfRange => {
            StatusCode::BAD_REQUEST
        }
        Code::Unauthenticated => StatusCode::UNAUTHORIZED,
        Code::PermissionDenied => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::Aborted => StatusCode::CONFLICT,
        Code::ResourceExhausted => StatusCode::TOO_MANY_REQUESTS,
        Code::Cancelled => StatusCode::from_u16(499).expect("it has three digits"),
        Code::Unimplemented => StatusCode::NOT_IMPLEMENTED,
        Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        Code::DeadlineExceeded => StatusCode::GATEWAY_TIMEOUT,
        _ => StatusCode::INTERNAL_SERVER_ERROR,
    };
    let mut response =
        (code, [(CONTENT_TYPE, "application/json")], line(&status_json(status))).into_response();
    if let Some(delay) = status.get_details_retry_info().and_then(|info| info.retry_delay) {
        response.headers_mut().insert(RETRY_AFTER, delay.as_secs().into());
    }
    if code == StatusCode::UNAUTHORIZED {
        response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response
}

pub fn status_json(status: &Status) -> Value {
    let bad_request = status.get_details_bad_request().map(|details| {
        let violations = details.field_violations.iter();
        let violations = violations.map(|it| json!({"field": it.field, "description": it.description}));
        json!({"@type": "type.googleapis.com/google.rpc.BadRequest", "fieldViolations": violations.collect::<Value>()})
    });
    let retry = status.get_details_retry_info().and_then(|info| info.retry_delay).map(|delay| {
        json!({"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": pbjson_types::Duration::from(delay)})
    });
    let info = status.get_details_error_info().map(|info| {
        json!({
            "@type": "type.googleapis.com/google.rpc.ErrorInfo",
            "reason": info.reason,
            "domain": info.domain,
            "metadata": info.metadata,
        })
    });
    let details: Value = bad_request.into_iter().chain(retry).chain(info).collect();
    json!({"code": status.code() as i32, "message": status.message(), "details": details})
}

pub fn line(message: &impl Serialize) -> String {
    crate::proto::json::write(message) + "\n"
}
