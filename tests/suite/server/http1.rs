//! HTTP/1.1 on a socket that the test keeps.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::workloads::soon;
use crate::support::Server;

pub const JSON: &str = "content-type: application/json";

/// Sends the head of a POST that announces `length` bytes. `headers` lack the last line break.
pub async fn begin(server: &Server, path: &str, headers: &str, length: usize) -> TcpStream {
    let mut socket = TcpStream::connect(&server.address).await.unwrap();
    let head = format!(
        "POST {path} HTTP/1.1\r\nhost: localhost\r\ncontent-length: {length}\r\n{headers}\r\n\r\n"
    );
    socket.write_all(head.as_bytes()).await.unwrap();
    socket
}

pub async fn post(server: &Server, path: &str, headers: &str, body: &[u8]) -> TcpStream {
    let mut socket = begin(server, path, headers, body.len()).await;
    soon(socket.write_all(body)).await.unwrap();
    socket
}

/// The status line and the headers.
pub async fn read_head(socket: &mut TcpStream) -> String {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        head.push(soon(socket.read_u8()).await.unwrap().into());
    }
    head
}
