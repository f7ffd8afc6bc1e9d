//! Remote servers, and the ways in which a stream ends early.

use std::convert::Infallible;
use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpListener};
use std::thread;

use http_body_util::{BodyExt, Full};
use hyper::server::conn::http2;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo};
use prost::Message;
use startrace::proto::solve_response::Update;
use startrace::proto::{Outcome, SearchResult, SolveResponse};
use tonic::Status;

use super::{ENDLESS, command, run, solve};
use crate::support::Server;

/// A server that answers the calls of one connection with nothing but this status.
async fn answering(status: Status) -> SocketAddr {
    serving(move || status.clone().into_http::<String>()).await
}

async fn serving<Body>(respond: impl Fn() -> http::Response<Body> + Send + 'static) -> SocketAddr
where
    Body: http_body::Body<Data: Send, Error = Infallible> + Send + 'static,
{
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    let answer = service_fn(move |_| std::future::ready(Ok::<_, Infallible>(respond())));
    tokio::spawn(async move {
        let stream = TokioIo::new(listener.accept().await.unwrap().0);
        http2::Builder::new(TokioExecutor::new()).serve_connection(stream, answer).await
    });
    address
}

#[test]
fn a_server_is_named_with_or_without_a_scheme() {
    let server = Server::start();
    for address in [&server.url(), &server.address] {
        solve(&format!("123456708 --server {address}")).prints(0, "Solved in 1 move,");
    }
    for address in ["localhost:99999", "ftp://localhost:1", ":50051"] {
        solve(&format!("123456708 --server {address}")).fails(2, "is not an address");
    }
}

#[test]
fn a_failed_connection_names_the_address() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || listener.incoming().for_each(drop));
    run(command("123456708").env("STARTRACE_SERVER", &address), "").fails(4, &address);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stream_without_a_result_is_a_failure() {
    for (status, cause) in [
        (Status::ok(""), "ended the stream without a result"),
        (Status::unavailable("closing\u{1b}[2J"), r"answered Unavailable: closing\u001b[2J"),
    ] {
        let address = answering(status).await;
        solve(&format!("123456708 --server {address}")).fails(4, &format!("{address} {cause}"));
    }
}

#[test]
fn a_closed_pipe_ends_the_client_quietly() {
    for flags in ["--detail full", "--json", "--detail progress"] {
        let mut child = command(&format!("{ENDLESS} {flags}")).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let finished = child.wait_with_output().unwrap();
        assert_eq!((finished.status.code(), finished.stderr), (Some(141), Vec::new()), "{flags}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_response_may_be_larger_than_4_mib() {
    let reason = "long".repeat(2 << 20);
    let result = SearchResult { outcome: Outcome::Unsolvable.into(), reason, ..Default::default() };
    let message = SolveResponse { update: Some(Update::Result(result)) }.encode_to_vec();
    let frame = [&[0][..], &(message.len() as u32).to_be_bytes(), &message].concat();
    let address =
        serving(move || http::Response::new(Full::<bytes::Bytes>::from(frame.clone()).boxed()))
            .await;
    solve(&format!("123456708 --server {address}")).prints(1, "longlong");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_failing_server_stops_a_batch() {
    let address = answering(Status::unavailable("closing")).await;
    run(&mut command(&format!("--batch - --server {address}")), "1230\n1203\n").fails(4, "closing");
}
