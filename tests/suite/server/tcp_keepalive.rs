//! Dead and paused peers on HTTP/1.1, which has no pings.
#![cfg(target_os = "linux")]

use std::time::Duration;

use serde_json::json;
use socket2::{SockFilter, SockRef};
use startrace::proto::{Limits, SolveRequest};
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;

use super::http1::{JSON, post, read_head};
use super::wire::{metric, wait_for_metric, wait_for_standstill};
use super::workloads::{endless, soon, traced};
use crate::support::Server;

const FLAGS: [&str; 4] = ["--keepalive", "1s", "--stall-timeout", "10m"];
/// Well over twice the keepalive time.
const PAUSE: Duration = Duration::from_secs(5);

async fn solve(server: &Server, search: &SolveRequest) -> TcpStream {
    let (headers, body) = (format!("{JSON}\r\nconnection: close"), serde_json::to_vec(search));
    let mut socket = post(server, "/v1/solve", &headers, &body.unwrap()).await;
    read_head(&mut socket).await;
    socket
}

/// The socket acknowledges nothing from now on, like a host that has lost its power.
fn drop_all_packets(socket: &TcpStream) {
    const BPF_RET: u16 = 6;
    SockRef::from(socket).attach_filter(&[SockFilter::new(BPF_RET, 0, 0, 0)]).unwrap();
}

#[tokio::test]
async fn an_idle_peer_is_kept_while_it_lives_and_dropped_when_it_dies() {
    let server = Server::with_flags(&FLAGS);
    // FindPath sends nothing until it ends, and it cannot prove a path for this board.
    let start = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13";
    let puzzle = json!({"start": start, "goal": "blank-first"});
    let body = json!({"puzzle": puzzle, "limits": {"maxTime": "600s"}}).to_string();
    let socket = post(&server, "/v1/find-path", JSON, body.as_bytes()).await;
    tokio::time::sleep(PAUSE).await;
    assert_eq!(metric(&server, "searches_running").await, 1.0);
    drop_all_packets(&socket);
    wait_for_metric(&server, "searches_running", 0.0).await;
}

#[tokio::test]
async fn the_stall_timeout_ends_the_search_of_a_peer_that_dies_in_a_stream() {
    let server = Server::with_flags(&["--stall-timeout", "2s"]);
    let socket = solve(&server, &traced(endless())).await;
    wait_for_metric(&server, "searches_running", 1.0).await;
    drop_all_packets(&socket);
    wait_for_metric(&server, "searches_running", 0.0).await;
}

#[tokio::test]
async fn a_reader_that_only_pauses_is_kept() {
    let server = Server::with_flags(&FLAGS);
    let limits = Some(Limits { max_expansions: Some(100_000), max_time: None });
    let mut socket = solve(&server, &SolveRequest { limits, ..traced(endless()) }).await;
    wait_for_standstill(&server).await;
    tokio::time::sleep(PAUSE).await;
    assert_eq!(metric(&server, "searches_running").await, 1.0);
    let mut rest = String::new();
    soon(socket.read_to_string(&mut rest)).await.unwrap();
    assert!(rest.contains("LIMIT_EXPANSIONS"));
}
