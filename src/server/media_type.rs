//! The media types of requests.

use axum::extract::Request;
use http::HeaderValue;
use http::header::{ACCEPT, CONTENT_TYPE};
use http::request::Parts;

pub(crate) const GRPC_TYPES: [&str; 6] = [
    "application/grpc",
    "application/grpc+proto",
    "application/grpc-web",
    "application/grpc-web+proto",
    "application/grpc-web-text",
    "application/grpc-web-text+proto",
];

/// A request's media type, without its parameters.
pub(crate) fn of(request: &Parts) -> &str {
    let header = request.headers.get(CONTENT_TYPE).and_then(|header| header.to_str().ok());
    header.and_then(|header| header.split(';').next()).unwrap_or_default().trim()
}

/// Gives gRPC's media types one spelling. HTTP allows any case, and parameters such as `charset`, but
/// tonic-web compares whole headers.
pub(crate) async fn normalize(mut request: Request) -> Request {
    let headers = request.headers_mut();
    if let Some(plain) = headers.get(CONTENT_TYPE).and_then(|header| grpc_type(header.as_bytes())) {
        headers.insert(CONTENT_TYPE, plain);
    }
    // `Accept` chooses between a binary and a base64 response, and may be a list.
    let first_in =
        |list: &HeaderValue| list.as_bytes().split(|&byte| byte == b',').find_map(grpc_type);
    if let Some(plain) = headers.get_all(ACCEPT).iter().find_map(first_in) {
        headers.insert(ACCEPT, plain);
    }
    request
}

fn grpc_type(media_type: &[u8]) -> Option<HeaderValue> {
    let name = media_type.split(|&byte| byte == b';').next()?.trim_ascii();
    let known = GRPC_TYPES.into_iter().find(|known| known.as_bytes().eq_ignore_ascii_case(name));
    known.map(HeaderValue::from_static)
}
