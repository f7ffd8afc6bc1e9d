//! The dashboard's files, which are built into the program.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH, REFERRER_POLICY,
    X_CONTENT_TYPE_OPTIONS,
};
use http::{Method, StatusCode};

use super::origins::Origins;
use super::{media_type, reply};
use crate::proto::Reason;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'";

#[derive(rust_embed::Embed)]
#[folder = "dashboard/"]
struct Files;

/// The Content Security Policy of every page.
pub(crate) fn security_policy(origins: &Origins) -> Arc<str> {
    format!("{POLICY}; frame-ancestors {}", origins.frame_ancestors()).into()
}

/// Answers every path that is not the API's.
pub(crate) async fn serve(State(policy): State<Arc<str>>, request: Request) -> Response {
    let (request, _) = request.into_parts();
    if media_type::of(&request).starts_with("application/grpc") {
        return reply::in_protocol(
            &request,
            Reason::Unsupported.status("this server has no such service or method"),
        );
    }
    let name = match request.uri.path() {
        "/" => "index.html",
        path => path.trim_start_matches('/'),
    };
    let Some(file) =
        Files::get(name).filter(|_| matches!(request.method, Method::GET | Method::HEAD))
    else {
        return reply::as_json(&Reason::NotFound.status("nothing is served at this path"));
    };
    let version = format!("\"{:016x}\"", xxhash_rust::xxh3::xxh3_64(&file.data));
    let is_unchanged = request.headers.get(IF_NONE_MATCH).is_some_and(|known| known == &version);
    let headers = [
        (CONTENT_TYPE, file.metadata.mimetype().to_owned()),
        (CONTENT_SECURITY_POLICY, policy.to_string()),
        (X_CONTENT_TYPE_OPTIONS, "nosniff".to_owned()),
        (REFERRER_POLICY, "same-origin".to_owned()),
        // The browser asks each time, so that an upgrade never mixes old modules with new.
        (CACHE_CONTROL, "no-cache".to_owned()),
        (ETAG, version),
    ];
    if is_unchanged {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, file.data).into_response()
    }
}
