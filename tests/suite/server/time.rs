//! The server's cap on time, and the caller's deadline.

use prost::Message;
use startrace::proto::Limit;
use tonic::Code;

use super::wire::{SOLVE, call, frame, post};
use super::workloads::*;
use crate::support::Server;

#[tokio::test]
async fn max_time_is_capped_and_started_says_so() {
    let server = Server::with_flags(&["--max-time", "50ms"]);
    let client = server.client().await;
    for search in [endless(), hungry()] {
        let found = soon(client.solve(&search)).await;
        let in_force = found.started.limits.unwrap().max_time.unwrap();
        assert_eq!((in_force.seconds, in_force.nanos), (0, 50_000_000));
        assert_eq!(found.result.limit(), Limit::Time);
    }
}

#[tokio::test]
async fn the_deadline_ends_a_search() {
    let server = Server::start();
    let body = frame(&endless().encode_to_vec());
    let status = call(&server.channel().await, SOLVE, &[("grpc-timeout", "500m")], body).await;
    assert_eq!(status.code(), Code::DeadlineExceeded);
}

#[tokio::test]
async fn the_deadline_ends_a_wait_in_the_queue() {
    let server = Server::with_flags(&["--max-searches", "1"]);
    let mut running = server.client().await.open(&endless()).await.unwrap();
    read_until_long(&mut running).await;
    let (headers, body) = ([("grpc-timeout", "1500000u")], frame(&endless().encode_to_vec()));
    let status = call(&server.channel().await, SOLVE, &headers, body).await;
    assert_eq!(status.code(), Code::DeadlineExceeded);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_deadline_ends_a_wait_for_the_reader() {
    let server = Server::start();
    let body = frame(&traced(endless()).encode_to_vec());
    let _unread = post(&server.channel().await, SOLVE, &[("grpc-timeout", "1S")], body).await;
    server.wait_for_log("outcome=deadline_exceeded", 1);
}
