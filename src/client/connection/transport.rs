//! The HTTP layer under the gRPC clients. It adds the token and the language to each request, and
//! records whether a status came from the server.

use std::path::Path;

use http::{HeaderMap, HeaderValue, Response, StatusCode};
use http_body_util::BodyExt;
use tonic::body::Body;
use tonic::metadata::{AsciiMetadataValue, MetadataValue};
use tonic::service::Interceptor;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::Channel;
use tonic::{Request, Status};
use tower::util::MapResponse;

use crate::client::exit::Failure;
use crate::client::language;
use crate::server::token::{self, TokenError};
use crate::text::message;

/// A header of our own, which marks a status that the peer sent.
const RECEIVED: &str = "startrace-received";

/// Adds the headers to each call, and connects again if the last connection was lost.
pub(crate) type Transport =
    InterceptedService<MapResponse<Channel, fn(Response<Body>) -> Response<Body>>, Headers>;

pub(crate) fn new(channel: Channel, token: Token) -> Transport {
    InterceptedService::new(MapResponse::new(channel, inspect), Headers { token })
}

#[derive(Clone)]
pub(crate) struct Headers {
    token: Token,
}

impl Interceptor for Headers {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        let language = MetadataValue::from_static(language::current().tag());
        request.metadata_mut().insert("accept-language", language);
        self.token.call(request)
    }
}

/// Whether the peer sent the status. tonic makes its own, as for a stream that ends inside a
/// message.
pub(crate) fn was_received(status: &Status) -> bool {
    status.metadata().contains_key(RECEIVED)
}

fn inspect(mut response: Response<Body>) -> Response<Body> {
    mark_received(response.headers_mut());
    // tonic would read a proxy's error page as a message. With no body, it goes by the HTTP status.
    if response.status() != StatusCode::OK {
        return response.map(|_| Body::empty());
    }
    response.map(|body| {
        Body::new(body.map_frame(|mut frame| {
            frame.trailers_mut().map(mark_received);
            frame
        }))
    })
}

fn mark_received(headers: &mut HeaderMap) {
    if headers.contains_key(Status::GRPC_STATUS) {
        headers.insert(RECEIVED, HeaderValue::from_static("true"));
    }
}

/// The bearer token, if there is one. The type has no `Debug`, so that it cannot get into a
/// message.
#[derive(Clone, Default)]
pub(crate) struct Token(Option<AsciiMetadataValue>);

impl Token {
    pub(crate) fn read(file: Option<&Path>) -> Result<Self, Failure> {
        let token = token::read(file).map_err(|error| {
            Failure::bad_input(match error {
                TokenError::UnreadableFile(path, error) => {
                    message!("token-file-unreadable", path = path.display(), error)
                }
                TokenError::NotOneWord => message!("token-not-one-word"),
            })
        })?;
        Ok(Self(token.map(|token| {
            let mut header: AsciiMetadataValue =
                format!("Bearer {token}").parse().expect("a token is printable ASCII");
            header.set_sensitive(true);
            header
        })))
    }

    pub(crate) fn is_given(&self) -> bool {
        self.0.is_some()
    }
}

impl Interceptor for Token {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        if let Some(header) = &self.0 {
            request.metadata_mut().insert("authorization", header.clone());
        }
        Ok(request)
    }
}
