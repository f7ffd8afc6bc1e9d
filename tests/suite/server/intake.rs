//! Requests that are too large, or are not requests.

use std::io::Write;
use std::time::Duration;

use fastrand::Rng;
use flate2::{Compression, write::GzEncoder};
use prost::Message;
use prost::encoding::bytes::encode;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tonic::Code;

use super::http1::{JSON, begin};
use super::wire::*;
use super::workloads::{short, soon};
use crate::support::{Server, request};

fn field(number: u32, content: Vec<u8>) -> Vec<u8> {
    let mut message = Vec::new();
    encode(number, &content, &mut message);
    message
}

fn empty_edges(count: usize) -> Vec<u8> {
    field(2, field(1, Vec::new()).repeat(count))
}

async fn assert_refused(server: &Server, cases: impl IntoIterator<Item = (Vec<u8>, &str)>) {
    let channel = server.channel().await;
    for (body, cause) in cases {
        let status = call(&channel, SOLVE, &[], body).await;
        assert_eq!(status.code(), Code::InvalidArgument, "{status}, for {cause}");
        assert!(status.message().contains(cause), "{status}, for {cause}");
    }
    wait_for_metric(server, "memory_used_bytes", 0.0).await;
}

#[tokio::test]
async fn a_refusal_names_the_limit() {
    let too_long = [&[0][..], &((128_u32 << 20) + 1).to_be_bytes()].concat();
    let edges = json!([{"source": "a".repeat((128 << 10) + 1), "target": "b"}]);
    let long_name = request(json!({"graph": {"edges": edges, "start": "b", "goals": ["b"]}}));
    let cases = [
        // The announced length is enough.
        (too_long, "128 MiB"),
        (frame(&empty_edges(2_000_001)), "2000000"),
        (frame(&empty_edges(3_000_000)), "2000000"),
        // Protobuf merges a field that is sent twice.
        (frame(&empty_edges(1_100_000).repeat(2)), "2000000"),
        (frame(&empty_edges(400_000)), "--memory"),
        (frame(&field(2, field(3, Vec::new()).repeat(2_000_000))), "--memory"),
        (frame(&long_name.encode_to_vec()), "128 KiB"),
    ];
    assert_refused(&Server::with_flags(&["--memory", "64MiB"]), cases).await;
}

#[tokio::test]
async fn a_text_is_charged_for_what_it_makes() {
    let in_graph = |number, text: String| frame(&field(2, field(number, text.into())));
    let positions = String::from_iter((0..400_000).map(|node| format!("n{node} 1 1\n")));
    let group = Vec::from_iter((0..1000).map(|node| node.to_string())).join(" ");
    let cases = [
        (in_graph(6, "a b\n".repeat(1_000_000)), "--memory"),
        (
            frame(&field(2, [field(6, "a b".into()), field(7, positions.into())].concat())),
            "--memory",
        ),
        (in_graph(6, format!("graph {{ {{{group}}} -- {{{group}}} }}")), "--memory"),
        // These are read.
        (in_graph(6, "a b\n".repeat(40_000)), "graph.start"),
        (in_graph(6, format!("graph {{ {{{group}}} -- {{a b}} }}")), "graph.start"),
    ];
    assert_refused(&Server::with_flags(&["--memory", "64MiB"]), cases).await;
}

#[tokio::test]
async fn malformed_protobuf_is_refused() {
    let cases = [(frame(&[0xff; 20]), "request: "), (frame(&[0x0b; 100_000]), "recursion limit")];
    let server = Server::start();
    assert_refused(&server, cases).await;

    let not_text = frame(&field(1, field(1, vec![0xff])));
    let status = call(&server.channel().await, SOLVE, &[], not_text).await;
    assert!(
        status.code() == Code::InvalidArgument && status.message().contains("Puzzle.start"),
        "{status}"
    );
}

#[tokio::test]
async fn arbitrary_bytes_get_a_result_or_a_refusal() {
    let server = Server::with_flags(&["--max-time", "20ms"]);
    let (channel, mut random) = (server.channel().await, Rng::with_seed(1));
    let edges = json!([{"source": "a", "target": "b", "cost": 2}]);
    let graph = json!({"edges": edges, "start": "a", "goals": ["b"], "heuristic": {"a": 1}});
    let noise = Vec::from_iter((0..40).map(|_| random.u8(..)));
    let seeds = [short().encode_to_vec(), request(json!({"graph": graph})).encode_to_vec(), noise];
    for round in 0..1500 {
        let mut message = seeds[round % 3].clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..message.len());
            message[at] = random.u8(..);
        }
        let status = call(&channel, [SOLVE, FIND_PATH][round % 2], &[], frame(&message)).await;
        let is_answered = matches!(status.code(), Code::Ok | Code::InvalidArgument);
        assert!(is_answered, "{status}: {message:?}");
    }
    assert_eq!(server.log("panicked"), [""; 0]);
}

#[tokio::test]
async fn a_body_that_is_not_one_message_is_refused() {
    let whole = short_frame();
    let bodies = [vec![], whole[..3].to_vec(), frame(&[8, 1, 8, 1])[..7].to_vec(), whole.repeat(2)];
    assert_refused(&Server::start(), bodies.map(|body| (body, "one whole message"))).await;
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn compressed_frame(content: &[u8]) -> Vec<u8> {
    [&[1], &frame(content)[1..]].concat()
}

#[tokio::test]
async fn a_request_may_be_compressed_with_gzip() {
    let server = Server::with_flags(&["--memory", "64MiB"]);
    let (channel, search) = (server.channel().await, gzip(&short().encode_to_vec()));
    let in_text = |text: String| gzip(&field(2, field(6, text.into())));
    for (encoding, body, code, cause) in [
        ("gzip", compressed_frame(&search), Code::Ok, ""),
        // A client may leave a short message as it is.
        ("gzip", short_frame(), Code::Ok, ""),
        ("gzip", compressed_frame(&search[..20]), Code::InvalidArgument, "gzip"),
        (
            "gzip",
            compressed_frame(&in_text(" ".repeat(60 << 20))),
            Code::InvalidArgument,
            "--memory",
        ),
        ("identity", compressed_frame(&search), Code::Internal, "grpc-encoding"),
        ("snappy", compressed_frame(&search), Code::Unimplemented, "gzip"),
    ] {
        let status = call(&channel, SOLVE, &[("grpc-encoding", encoding)], body).await;
        assert!(status.code() == code && status.message().contains(cause), "{status}");
    }
    server.wait_for_log("outcome=unimplemented", 1);
    let health = compressed_frame(&gzip(&[]));
    assert_eq!(call(&channel, HEALTH, &[("grpc-encoding", "gzip")], health).await.code(), Code::Ok);

    let headers = [("content-type", "application/json"), ("content-encoding", "gzip")];
    let json = gzip(br#"{"puzzle": {"start": "724506831"}}"#);
    assert_eq!(post(&channel, "/v1/find-path", &headers, json).await.status(), 200);
    wait_for_metric(&server, "memory_used_bytes", 0.0).await;
}

#[tokio::test]
async fn a_trickled_request_does_not_keep_its_memory() {
    let server = Server::with_flags(&["--stall-timeout", "1s"]);
    let (mut reader, mut writer) = begin(&server, "/v1/solve", JSON, 2_000_000).await.into_split();
    writer.write_all(" ".repeat(1_000_000).as_bytes()).await.unwrap();
    tokio::spawn(async move {
        while writer.write_all(b" ").await.is_ok() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    });
    let mut status = [0; 12];
    soon(reader.read_exact(&mut status)).await.unwrap();
    assert_eq!(&status, b"HTTP/1.1 504");
    wait_for_metric(&server, "memory_used_bytes", 0.0).await;
}
