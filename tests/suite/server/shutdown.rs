//! What SIGTERM does.
#![cfg(unix)]

use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper::client::conn::http2::{self, SendRequest};
use hyper_util::rt::{TokioExecutor, TokioIo};
use startrace::proto::solve_response::Update;
use startrace::proto::{Limit, Limits, Phase, SolveRequest};
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tonic::Code;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;

use super::http1::{JSON, post, read_head};
use super::wire::{HEALTH, SOLVE, frame, short_frame, wait_for_metric};
use super::workloads::*;
use crate::support::Server;

#[tokio::test(flavor = "multi_thread")]
async fn health_turns_and_a_search_may_finish_within_the_grace() {
    let mut server = Server::with_flags(&["--grace", "10m"]);
    let mut health = HealthClient::new(server.channel().await);
    let mut watch = health.watch(HealthCheckRequest::default()).await.unwrap().into_inner();
    assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::Serving);
    // It cannot finish until it is read.
    let limits = Some(Limits { max_expansions: Some(50_000), max_time: None });
    let client = narrow_client(&server).await;
    let stream = client.open(&SolveRequest { limits, ..traced(endless()) }).await.unwrap();

    server.send_sigterm();
    assert_eq!(soon(watch.message()).await.unwrap().unwrap().status(), ServingStatus::NotServing);
    let check =
        HealthClient::new(server.channel().await).check(HealthCheckRequest::default()).await;
    assert_eq!(check.unwrap().get_ref().status(), ServingStatus::NotServing);
    assert_eq!(server.client().await.open(&short()).await.unwrap_err().code(), Code::Unavailable);

    let Ok(Update::Result(result)) = ending(stream).await else { panic!("no result") };
    assert_eq!(result.limit(), Limit::Expansions);
    assert_eq!(server.exit_code(), Some(0));
}

#[tokio::test(flavor = "multi_thread")]
async fn what_outlasts_the_grace_ends_as_unavailable() {
    let mut server = Server::with_flags(&["--grace", "100ms", "--max-searches", "1"]);
    let client = narrow_client(&server).await;
    let mut running = client.open(&endless()).await.unwrap();
    read_until_long(&mut running).await;
    let _never_read = client.open(&traced(endless())).await.unwrap();
    let mut queued = client.open(&endless()).await.unwrap();
    read_to_phase(&mut queued, Phase::Queued).await;

    server.send_sigterm();
    for stream in [running, queued] {
        let status = ending(stream).await.unwrap_err();
        assert_eq!(status.code(), Code::Unavailable);
        assert!(status.message().contains("shutting down"), "{status}");
    }
    assert_eq!(server.exit_code(), Some(0));
}

/// One HTTP/2 connection. A tonic channel would hide a GOAWAY by connecting again.
struct Connection(SendRequest<Full<Bytes>>);

impl Connection {
    async fn open(server: &Server) -> Self {
        let socket = TokioIo::new(TcpStream::connect(&server.address).await.unwrap());
        let (sender, connection) = http2::handshake(TokioExecutor::new(), socket).await.unwrap();
        tokio::spawn(connection);
        Self(sender)
    }

    async fn call(&mut self, path: &str, body: Vec<u8>) -> Code {
        let request = http::Request::post(format!("http://localhost{path}"));
        let request = request.header("content-type", "application/grpc").body(body.into());
        let (head, body) = self.0.send_request(request.unwrap()).await.unwrap().into_parts();
        let trailers = body.collect().await.unwrap().trailers().cloned();
        Code::from_bytes(trailers.unwrap_or(head.headers)["grpc-status"].as_bytes())
    }

    async fn wait_for_goaway(&self) {
        soon(async {
            while !self.0.is_closed() {
                tokio::time::sleep(std::time::Duration::from_millis(2)).await;
            }
        })
        .await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn callers_are_sent_away_when_the_drain_begins() {
    let server = Server::with_flags(&["--grace", "10m"]);
    let _under_way = server.client().await.open(&endless()).await.unwrap();
    let mut early = Connection::open(&server).await;
    assert_eq!(early.call(SOLVE, short_frame()).await, Code::Ok);
    let mut http1 = post(&server, "/v1/list-options", JSON, b"{}").await;
    read_head(&mut http1).await;

    server.send_sigterm();
    early.wait_for_goaway().await;
    soon(http1.read_to_end(&mut Vec::new())).await.unwrap();

    // Health checks keep their connection, and a refused call does not.
    let mut late = Connection::open(&server).await;
    for _ in 0..10 {
        assert_eq!(late.call(HEALTH, frame(&[])).await, Code::Ok);
    }
    assert_eq!(late.call(SOLVE, short_frame()).await, Code::Unavailable);
    late.wait_for_goaway().await;
    wait_for_metric(&server, "searches_running", 1.0).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn calls_are_taken_during_the_delay_which_a_second_signal_ends() {
    let mut server = Server::with_flags(&["--shutdown-delay", "10m"]);
    let mut early = Connection::open(&server).await;
    assert_eq!(early.call(SOLVE, short_frame()).await, Code::Ok);
    server.send_sigterm();
    early.wait_for_goaway().await;

    let mut health = HealthClient::new(server.channel().await);
    let mut watch = health.watch(HealthCheckRequest::default()).await.unwrap().into_inner();
    assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::NotServing);
    assert_eq!(Connection::open(&server).await.call(SOLVE, short_frame()).await, Code::Ok);

    server.send_sigterm();
    assert_eq!(soon(watch.message()).await.unwrap(), None);
    assert_eq!(server.exit_code(), Some(0));
}
