//! The API as JSON over HTTP. Each path calls the same service method that gRPC does.

use std::convert::Infallible;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use http::header::{CACHE_CONTROL, CONTENT_TYPE};
use http::request::Parts;
use http::{HeaderName, StatusCode};
use prost::Message;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio_stream::{Stream, StreamExt};
use tonic::Status;

use super::reply;
use crate::proto::search_service_server::SearchService;
use crate::proto::tutor_service_server::TutorService;
use crate::proto::{EncodedResponse, SolveManyResponse, SolveResponse};
use crate::service::{Service, deliver};

pub fn api(service: &Service) -> Router {
    macro_rules! route {
        ($method:ident, $write:expr) => {
            rpc(service, |it, request| async move { it.$method(request).await }, $write)
        };
    }
    Router::new()
        .route("/v1/solve", route!(solve, lines::<SolveResponse>))
        .route("/v1/solve-many", route!(solve_many, lines::<SolveManyResponse>))
        .route("/v1/find-path", route!(find_path, one))
        .route("/v1/describe", route!(describe, one))
        .route("/v1/list-options", route!(list_options, one))
        .route("/v1/list-states", route!(list_states, one))
        .route("/v1/compare-heuristics", route!(compare_heuristics, one))
        .route("/v1/grade-trace", route!(grade_trace, one))
        .route("/v1/grade-path", route!(grade_path, one))
        .route("/v1/get-hint", route!(get_hint, one))
        .route("/v1/audit-heuristic", route!(audit_heuristic, one))
        .route("/v1/generate-exercise", route!(generate_exercise, one))
}

fn rpc<Input, Output, Call>(
    service: &Service,
    call: fn(Service, tonic::Request<Input>) -> Call,
    write: fn(Output) -> Response,
) -> MethodRouter
where
    Input: DeserializeOwned + Send + 'static,
    Output: Send + 'static,
    Call: Future<Output = Result<tonic::Response<Output>, Status>> + Send + 'static,
{
    let service = service.clone();
    post(async move |request: Request| {
        let (parts, body) = request.into_parts();
        if !reply::content_type(&parts).eq_ignore_ascii_case("application/json") {
            return wrong_content_type(&service, &parts);
        }
        let (message, lease) = match service.receive_json(&parts.headers, body).await {
            Ok(read) => read,
            Err(status) => return reply::refuse(&service, &parts, status),
        };
        let mut request = tonic::Request::from_http(http::Request::from_parts(parts, message));
        request.extensions_mut().insert(lease.clone());
        match call(service, request).await {
            Ok(response) => deliver(write(response.into_inner()), lease).await,
            Err(status) => reply::http(&status),
        }
    })
}

/// Any page can make a browser send a form or plain text, so neither may run anything.
fn wrong_content_type(service: &Service, request: &Parts) -> Response {
    let status = Status::invalid_argument(
        "content-type: it must be application/json; with curl, use --json or -H",
    );
    (StatusCode::UNSUPPORTED_MEDIA_TYPE, reply::refuse(service, request, status)).into_response()
}

fn one(message: impl Serialize) -> Response {
    ([(CONTENT_TYPE, "application/json")], reply::line(&message)).into_response()
}

/// One response a line. The status code has gone by then, so a failure is a last line.
fn lines<M: Message + Default + Serialize>(
    stream: impl Stream<Item = Result<EncodedResponse, Status>> + Send + 'static,
) -> Response {
    let lines = stream.map(|item| {
        Ok::<_, Infallible>(match item {
            Ok(encoded) => reply::line(&M::decode(&*encoded.0).expect("the service encoded it")),
            Err(status) => reply::line(&serde_json::json!({"error": reply::status_json(&status)})),
        })
    });
    let headers = [
        (CONTENT_TYPE, "application/x-ndjson"),
        (CACHE_CONTROL, "no-store"),
        // Otherwise nginx in front would hold the stream back.
        (HeaderName::from_static("x-accel-buffering"), "no"),
    ];
    (headers, Body::from_stream(lines)).into_response()
}
