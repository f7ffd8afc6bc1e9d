//! The API's routes, over gRPC and as JSON. Both lead to the same RPCs of the service.

use std::convert::Infallible;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::routing::any;
use futures_util::StreamExt;
use http::header::{ALLOW, CACHE_CONTROL, CONTENT_LENGTH, CONTENT_TYPE};
use http::{HeaderMap, HeaderName, Method, StatusCode};
use http_body::Frame;
use http_body_util::StreamBody;
use tonic::Status;

use super::media_type::{self, GRPC_TYPES};
use super::reply;
use crate::proto::Reason;
use crate::service::{BodyPart, Protocol, RPCS, Responses, Rpc, Service};

pub(crate) fn routes(service: &Service, protocol: Protocol) -> Router {
    RPCS.iter().fold(Router::new(), |router, rpc| {
        let service = service.clone();
        let handler = async move |request: Request| match protocol {
            Protocol::Grpc => call_grpc(&service, rpc, request).await,
            Protocol::Json => call_json(&service, rpc, request).await,
        };
        router.route(&rpc.path(protocol), any(handler))
    })
}

async fn call_grpc(service: &Service, rpc: &'static Rpc, request: Request) -> Response {
    let (request, body) = request.into_parts();
    let responses = match service.call(rpc, Protocol::Grpc, &request.headers, body).await {
        Ok(responses) => responses,
        Err(status) => return reply::in_protocol(&request, status),
    };
    let frames = responses.map(|part| match part {
        BodyPart::Data(bytes) => Ok::<_, Status>(Frame::data(bytes)),
        BodyPart::End(end) => {
            let mut trailers = HeaderMap::new();
            end.err().unwrap_or_else(|| Status::ok("")).add_header(&mut trailers)?;
            Ok(Frame::trailers(trailers))
        }
    });
    ([(CONTENT_TYPE, "application/grpc")], Body::new(StreamBody::new(frames))).into_response()
}

async fn call_json(service: &Service, rpc: &'static Rpc, request: Request) -> Response {
    let (request, body) = request.into_parts();
    if request.method != Method::POST {
        return wrong_method();
    }
    // Any page can make a browser send a form or plain text, so neither may run anything.
    if !media_type::of(&request).eq_ignore_ascii_case("application/json") {
        let advice = "content-type: it must be application/json; with curl, use --json or -H";
        service.note_refusal(rpc.name, Reason::RequestMalformed.code());
        return wrong_content_type(advice);
    }
    match service.call(rpc, Protocol::Json, &request.headers, body).await {
        Ok(responses) if rpc.is_streaming() => {
            let headers = [
                (CONTENT_TYPE, "application/x-ndjson"),
                (CACHE_CONTROL, "no-store"),
                // Otherwise nginx in front would hold the stream back.
                (HeaderName::from_static("x-accel-buffering"), "no"),
            ];
            (headers, json_lines(responses)).into_response()
        }
        Ok(response) => {
            let length = [(CONTENT_LENGTH, response.first_length())];
            ([(CONTENT_TYPE, "application/json")], length, json_lines(response)).into_response()
        }
        Err(status) => reply::as_json(&status),
    }
}

/// The HTTP status has been sent by the time a stream fails, so a failure is a last line.
fn json_lines(responses: Responses) -> Body {
    let lines = responses.filter_map(async |part| match part {
        BodyPart::Data(bytes) => Some(bytes),
        BodyPart::End(end) => end.err().map(|status| reply::error_line(&status).into()),
    });
    Body::from_stream(lines.map(Ok::<_, Infallible>))
}

/// Guards the paths of gRPC, since a browser lets any page send a POST as `text/plain`.
pub(crate) async fn only_grpc(request: Request, next: Next) -> Response {
    let (request, body) = request.into_parts();
    if request.method != Method::POST {
        return wrong_method();
    }
    if !GRPC_TYPES.contains(&media_type::of(&request)) {
        return wrong_content_type(
            "this path takes gRPC or gRPC-Web; JSON goes to /v1/solve and the like",
        );
    }
    next.run(Request::from_parts(request, body)).await
}

fn wrong_method() -> Response {
    let refusal = reply::as_json(&Reason::RequestMalformed.status("a call is a POST"));
    (StatusCode::METHOD_NOT_ALLOWED, [(ALLOW, "POST")], refusal).into_response()
}

fn wrong_content_type(advice: &str) -> Response {
    let refusal = reply::as_json(&Reason::RequestMalformed.status(advice));
    (StatusCode::UNSUPPORTED_MEDIA_TYPE, refusal).into_response()
}
