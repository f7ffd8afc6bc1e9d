//! Requests that a generated client would not send.

use std::time::Duration;

use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use prost::Message;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tonic::Status;
use tonic::transport::Channel;
use tower::ServiceExt;

use super::workloads::{short, soon};
use crate::support::Server;

pub const SOLVE: &str = "/startrace.v1.SearchService/Solve";
pub const FIND_PATH: &str = "/startrace.v1.SearchService/FindPath";
pub const DESCRIBE: &str = "/startrace.v1.SearchService/Describe";
pub const HEALTH: &str = "/grpc.health.v1.Health/Check";

pub fn frame(message: &[u8]) -> Vec<u8> {
    [&[0][..], &(message.len() as u32).to_be_bytes(), message].concat()
}

pub fn short_frame() -> Vec<u8> {
    frame(&short().encode_to_vec())
}

pub async fn post(
    channel: &Channel,
    path: &str,
    headers: &[(&'static str, &str)],
    body: Vec<u8>,
) -> http::Response<tonic::body::Body> {
    let body = tonic::body::Body::new(Full::new(Bytes::from(body)));
    let mut request = http::Request::post(path).body(body).unwrap();
    for &(name, value) in [("content-type", "application/grpc")].iter().chain(headers) {
        request.headers_mut().insert(name, value.parse().unwrap());
    }
    soon(channel.clone().oneshot(request)).await.unwrap()
}

/// The status that a call ends with, which may be OK.
pub async fn call(
    channel: &Channel,
    path: &str,
    headers: &[(&'static str, &str)],
    body: Vec<u8>,
) -> Status {
    let (head, body) = post(channel, path, headers, body).await.into_parts();
    match Status::from_header_map(&head.headers) {
        Some(status) => status,
        None => {
            let body = soon(body.collect()).await.unwrap();
            Status::from_header_map(body.trailers().unwrap()).unwrap()
        }
    }
}

/// The whole response to a GET over HTTP/1.1. `headers` are lines without the last line break.
pub async fn get(server: &Server, path: &str, headers: &str) -> String {
    let mut socket = TcpStream::connect(&server.address).await.unwrap();
    let request = format!("GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n");
    socket.write_all(request.as_bytes()).await.unwrap();
    let mut response = String::new();
    soon(socket.read_to_string(&mut response)).await.unwrap();
    response
}

/// `name` has its labels, and lacks the prefix.
pub async fn metric(server: &Server, name: &str) -> f64 {
    let (text, name) =
        (get(server, "/metrics", "Host: localhost").await, format!("startrace_{name} "));
    let value = text.lines().find_map(|line| line.strip_prefix(&name));
    value.unwrap_or_else(|| panic!("no {name}in {text}")).parse().unwrap()
}

pub async fn wait_for_metric(server: &Server, name: &str, expected: f64) {
    soon(async {
        while metric(server, name).await != expected {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    })
    .await;
}

/// Completes when every search waits for its reader.
pub async fn wait_for_standstill(server: &Server) {
    let mut before = -1.0;
    soon(async {
        loop {
            let now = metric(server, "expansions_total").await;
            if std::mem::replace(&mut before, now) == now {
                break;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    })
    .await;
}
