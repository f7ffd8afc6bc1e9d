//! Room for many connections.
#![cfg(unix)]

use tokio::net::TcpStream;

use super::wire::get;
use super::workloads::soon;
use crate::support::Server;

const WARNING: &str = "limit on open files";

async fn connect_many(server: &Server, count: usize) -> Vec<TcpStream> {
    let mut sockets = Vec::new();
    for _ in 0..count {
        sockets.push(soon(TcpStream::connect(&server.address)).await.unwrap());
    }
    sockets
}

#[tokio::test]
async fn the_soft_limit_on_open_files_is_raised() {
    let server = Server::with_ulimit("-S -n 40", &["--max-searches", "50", "--max-queue", "50"]);
    let _idle = connect_many(&server, 100).await;
    assert!(get(&server, "/metrics", "Host: localhost").await.starts_with("HTTP/1.1 200"));
    assert_eq!(server.log(WARNING), [""; 0]);
}

#[test]
fn a_hard_limit_that_is_too_low_is_logged() {
    let warnings = Server::with_ulimit("-n 200", &[]).log(WARNING);
    assert!(warnings.concat().contains("limit=200 needed=4672"), "{warnings:?}");
}

/// Other systems allow a backlog of only 128.
#[tokio::test]
#[cfg(target_os = "linux")]
async fn a_burst_of_connections_waits_to_be_accepted() {
    let server = Server::start();
    server.send_signal("STOP");
    connect_many(&server, 200).await;
}
