//! A peer that has gone silent is dropped, and one that is only idle is not.

use std::time::Duration;

use startrace::proto::Phase;
use startrace::proto::search_service_client::SearchServiceClient;
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::CancellationToken;
use tonic::transport::Channel;

use super::wire::{metric, wait_for_metric};
use super::workloads::*;
use crate::support::{Client, Server};

#[tokio::test]
async fn a_search_ends_when_its_peer_goes_silent() {
    let server = Server::with_flags(&["--keepalive", "400ms"]);
    let relay = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", relay.local_addr().unwrap());
    let (mut far, silence) =
        (TcpStream::connect(&server.address).await.unwrap(), CancellationToken::new());
    let silenced = silence.clone();
    // The task's handle keeps both sockets open, as a closed laptop would.
    let _sockets = tokio::spawn(async move {
        let (mut near, _) = relay.accept().await.unwrap();
        silenced.run_until_cancelled(copy_bidirectional(&mut near, &mut far)).await;
        (near, far)
    });
    let channel = Channel::from_shared(url).unwrap().connect().await.unwrap();
    let client = Client(SearchServiceClient::new(channel));
    let mut stream = client.open(&endless()).await.unwrap();
    read_to_phase(&mut stream, Phase::Searching).await;
    tokio::time::sleep(Duration::from_secs(1)).await;
    assert_eq!(metric(&server, "searches_running").await, 1.0);

    silence.cancel();
    wait_for_metric(&server, "searches_running", 0.0).await;
}

#[tokio::test]
async fn a_peer_that_never_finishes_its_greeting_is_dropped() {
    let server = Server::with_flags(&["--keepalive", "100ms"]);
    for greeting in ["", "PRI * HT", "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"] {
        let mut socket = TcpStream::connect(&server.address).await.unwrap();
        socket.write_all(greeting.as_bytes()).await.unwrap();
        // An end and a reset are equally good.
        let _ = soon(socket.read_to_end(&mut Vec::new())).await;
    }
}
