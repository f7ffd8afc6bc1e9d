//! Refusals that come before their request has been read. tests/deployment has them behind HAProxy.

use std::time::Duration;

use tokio::io::AsyncWriteExt;

use super::http1::{JSON, begin, post, read_head};
use super::wire::{SOLVE, wait_for_metric};
use super::workloads::soon;
use crate::support::Server;

#[tokio::test]
async fn a_caller_that_writes_everything_first_gets_its_refusal() {
    let server = Server::with_flags(&["--memory", "16MiB"]);
    // More than the sockets' buffers hold, and than the budget.
    let body = vec![b' '; 32 << 20];
    for (path, headers, expected) in [
        ("/v1/solve", JSON, "HTTP/1.1 400"),
        ("/v1/solve", "content-type: text/plain", "HTTP/1.1 415"),
        ("/v1/solve", "origin: http://other.example", "HTTP/1.1 403"),
        ("/nowhere", JSON, "HTTP/1.1 404"),
        ("/metrics", JSON, "HTTP/1.1 405"),
        (SOLVE, "content-type: application/grpc-web", "grpc-status: 3"),
    ] {
        let head = read_head(&mut post(&server, path, headers, &body).await).await;
        assert!(head.contains(expected), "{path}, {headers}: {head}");
    }
}

#[tokio::test]
async fn a_refusal_does_not_wait_for_the_rest_which_holds_no_memory() {
    let server = Server::with_flags(&["--stall-timeout", "10m"]);
    let mut socket = begin(&server, "/v1/solve", JSON, 1 << 30).await;
    socket.write_all(b"{").await.unwrap();
    assert!(read_head(&mut socket).await.starts_with("HTTP/1.1 400"));
    soon(socket.write_all(&vec![b' '; 32 << 20])).await.unwrap();
    wait_for_metric(&server, "memory_used_bytes", 0.0).await;
}

#[tokio::test]
async fn a_refused_caller_is_not_asked_to_continue() {
    let server = Server::with_variables(&[], &[("STARTRACE_TOKEN", "secret")]);
    let mut socket = begin(&server, "/v1/solve", "expect: 100-continue", 1 << 20).await;
    assert!(read_head(&mut socket).await.starts_with("HTTP/1.1 401"));
}

#[tokio::test]
async fn a_rest_that_trickles_is_cut_off() {
    let server = Server::with_flags(&["--stall-timeout", "500ms"]);
    let mut socket = begin(&server, "/nowhere", JSON, 1 << 30).await;
    soon(async {
        while socket.write_all(b" ").await.is_ok() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    })
    .await;
}
