//! A server that says what a test tells it to.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use http_body_util::combinators::BoxBody;
use http_body_util::{BodyExt, Full};
use hyper::server::conn::http2;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo};
use prost::Message;
use serde_json::{Value, json};
use startrace::proto::{ListOptionsResponse, SolveResponse};
use tonic::Status;

#[derive(Clone)]
pub struct Reply {
    pub http_status: u16,
    pub body: Vec<u8>,
    pub status: Option<Status>,
}

impl Reply {
    /// `responses` are a list in proto JSON.
    pub fn new(responses: Value, status: Status) -> Self {
        let responses: Vec<SolveResponse> = serde_json::from_value(responses).unwrap();
        Self {
            http_status: 200,
            body: responses.iter().flat_map(frame).collect(),
            status: Some(status),
        }
    }

    pub fn refusal(status: Status) -> Self {
        Self { http_status: 200, body: Vec::new(), status: Some(status) }
    }

    fn into_http(self) -> http::Response<BoxBody<Bytes, Infallible>> {
        let trailers =
            self.status.map(|status| Ok(status.into_http::<()>().into_parts().0.headers));
        let body = Full::from(self.body).with_trailers(std::future::ready(trailers));
        http::Response::builder().status(self.http_status).body(body.boxed()).unwrap()
    }
}

/// A message as gRPC sends it: uncompressed, after its length.
fn frame(message: &impl Message) -> Vec<u8> {
    let bytes = message.encode_to_vec();
    [&[0][..], &(bytes.len() as u32).to_be_bytes(), &bytes].concat()
}

pub struct Mock {
    pub address: SocketAddr,
    calls: Arc<Mutex<usize>>,
}

impl Mock {
    /// Answers each call with the replies in turn, and then the last one for good, on one
    /// connection. ListOptions is answered apart from them, with no options.
    pub async fn start(replies: impl Into<Vec<Reply>>) -> Self {
        Self::with_options(json!({}), replies).await
    }

    /// `options` are a `ListOptionsResponse` in proto JSON.
    pub async fn with_options(options: Value, replies: impl Into<Vec<Reply>>) -> Self {
        let options: ListOptionsResponse = serde_json::from_value(options).unwrap();
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mock = Self { address: listener.local_addr().unwrap(), calls: Arc::default() };
        let (replies, calls) = (replies.into(), mock.calls.clone());
        let answer = service_fn(move |request: http::Request<hyper::body::Incoming>| {
            let mut calls = calls.lock().unwrap();
            let reply = if request.uri().path().ends_with("/ListOptions") {
                Reply { body: frame(&options), ..Reply::refusal(Status::ok("")) }
            } else {
                *calls += 1;
                replies[(*calls).min(replies.len()) - 1].clone()
            };
            async move { request.into_body().collect().await.map(|_| reply.into_http()) }
        });
        tokio::spawn(async move {
            let stream = TokioIo::new(listener.accept().await.unwrap().0);
            http2::Builder::new(TokioExecutor::new()).serve_connection(stream, answer).await
        });
        mock
    }

    pub fn calls(&self) -> usize {
        *self.calls.lock().unwrap()
    }
}
