//! Which other sites' pages may call the server from a browser, and show its dashboard in a frame.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use http::header::{HOST, ORIGIN};
use http::{HeaderName, HeaderValue, Method, Uri};
use tonic::Status;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use crate::proto::Reason;

/// A page can read only the response headers that are named to it.
const EXPOSED: [&str; 5] = [
    "grpc-status",
    "grpc-message",
    "grpc-status-details-bin",
    "grpc-retry-pushback-ms",
    "retry-after",
];

/// An origin as a browser writes it, from one as a person does. `*` is every origin.
pub(crate) fn parse(text: &str) -> Result<String, String> {
    let text = text.trim().to_ascii_lowercase();
    if matches!(text.as_str(), "" | "*" | "null") {
        return Ok(text);
    }
    let url: Option<Uri> = text.parse().ok();
    let parts = url.as_ref().and_then(|url| url.scheme_str().zip(url.authority()));
    let (scheme, authority) =
        parts.ok_or("write it with its scheme, as in https://tutor.example")?;
    Ok(match (scheme, authority.port_u16()) {
        ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{}", authority.host()),
        _ => format!("{scheme}://{authority}"),
    })
}

#[derive(Clone)]
pub(crate) struct Origins(Arc<[String]>);

impl Origins {
    pub(crate) fn new(allowed: &[String]) -> Self {
        Self(allowed.iter().filter(|origin| !origin.is_empty()).cloned().collect())
    }

    pub(crate) fn check(&self, request: &Request) -> Result<(), Status> {
        match request.headers().get(ORIGIN) {
            Some(origin) if !self.is_named(origin) && !is_own(origin, request) => {
                Err(Reason::OriginNotAllowed.status(
                    "pages of this origin may not call the server; name it in --allow-origin",
                ))
            }
            _ => Ok(()),
        }
    }

    /// The layer that answers preflights, or `None` where no origin is named.
    pub(crate) fn cors(&self) -> Option<CorsLayer> {
        let origins = self.clone();
        let cors = CorsLayer::new()
            .allow_origin(AllowOrigin::predicate(move |origin, _| origins.is_named(origin)))
            .allow_methods([Method::GET, Method::POST])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers(EXPOSED.map(HeaderName::from_static))
            .max_age(Duration::from_secs(7200));
        (!self.0.is_empty()).then_some(cors)
    }

    /// The value of the Content Security Policy's `frame-ancestors`.
    pub(crate) fn frame_ancestors(&self) -> String {
        let origins = self.0.iter().map(String::as_str);
        let sources =
            Vec::from_iter(origins.filter(|&origin| origin == "*" || is_host_source(origin)));
        if sources.is_empty() { "'none'".into() } else { sources.join(" ") }
    }

    fn is_named(&self, origin: &HeaderValue) -> bool {
        self.0.iter().any(|allowed| allowed == "*" || allowed == origin)
    }
}

/// Whether a policy would read it as one origin. It has no way to write `null`, and to it a `*` in a
/// host is a wildcard and a `;` begins another directive.
fn is_host_source(origin: &str) -> bool {
    let Some((scheme, authority)) = origin.split_once("://") else { return false };
    let host = match authority.split_once(':') {
        Some((host, port)) if port.parse::<u16>().is_ok() => host,
        _ => authority,
    };
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "-.".contains(character);
    [scheme, host].iter().all(|part| !part.is_empty() && part.chars().all(is_plain))
}

/// Whether the origin is this server's own. The scheme is not compared, since a proxy in front may have ended TLS.
fn is_own(origin: &HeaderValue, request: &Request) -> bool {
    let authority = request.uri().authority().map(|authority| authority.as_str());
    let own = authority.or_else(|| request.headers().get(HOST)?.to_str().ok());
    let theirs = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
    own.zip(theirs).is_some_and(|(own, (_, theirs))| own.eq_ignore_ascii_case(theirs))
}
