//! Every error has a reason that a program can act on, whatever the language of its message.

use std::collections::HashMap;

use http_body_util::BodyExt;
use prost::Message;
use serde_json::{Value, json};
use tonic_types::StatusExt;

use super::wire::{HEALTH, SOLVE, call, frame, post, short_frame};
use super::workloads::endless;
use crate::support::{Server, request};

fn search(json: Value) -> Vec<u8> {
    frame(&request(json).encode_to_vec())
}

#[tokio::test]
async fn each_kind_of_error_has_its_reason_in_every_language() {
    let server = Server::with_variables(&[], &[("STARTRACE_TOKEN", "secret")]);
    let channel = server.channel().await;
    let token = ("authorization", "Bearer secret");
    let mut too_late = endless();
    too_late.set_detail(startrace::proto::Detail::Expansions);
    too_late.limits.get_or_insert_default().max_time = Some(Default::default());
    too_late.resume_after = 9_000;
    let deep_boards = json!({"depths": [32]});
    let deep_boards: startrace::proto::ListStatesRequest =
        serde_json::from_value(deep_boards).unwrap();
    let list_states = "/startrace.v1.SearchService/ListStates";
    let unknown_service = frame(b"\x0a\x01x");
    let cases = [
        (SOLVE, vec![token], search(json!({})), "FIELD_MISSING"),
        (SOLVE, vec![token], search(json!({"graph": {"text": "S G"}})), "FIELD_MISSING"),
        (SOLVE, vec![token], search(json!({"puzzle": {"start": "1123"}})), "FIELD_INVALID"),
        (SOLVE, vec![token], frame(&[0xff; 20]), "REQUEST_MALFORMED"),
        (SOLVE, vec![token], vec![0, 0xff, 0, 0, 0], "REQUEST_TOO_LARGE"),
        (list_states, vec![token], frame(&deep_boards.encode_to_vec()), "OUT_OF_REACH"),
        (SOLVE, vec![], short_frame(), "TOKEN_MISSING"),
        (SOLVE, vec![("authorization", "Bearer other")], short_frame(), "TOKEN_WRONG"),
        (HEALTH, vec![], unknown_service, "NOT_FOUND"),
        (SOLVE, vec![token], frame(&too_late.encode_to_vec()), "ENDED_BEFORE_RESUME_POINT"),
        ("/startrace.v1.SearchService/Guess", vec![token], short_frame(), "UNSUPPORTED"),
        (SOLVE, vec![token, ("grpc-encoding", "snappy")], short_frame(), "UNSUPPORTED"),
        (
            SOLVE,
            vec![token, ("grpc-timeout", "20m")],
            frame(&endless().encode_to_vec()),
            "DEADLINE_PASSED",
        ),
    ];
    for (path, headers, body, reason) in cases {
        for language in ["en", "zh"] {
            let headers = [&headers[..], &[("accept-language", language)]].concat();
            let status = call(&channel, path, &headers, body.clone()).await;
            let info = status.get_details_error_info().unwrap_or_else(|| panic!("{status}"));
            assert_eq!((&*info.domain, &*info.reason), ("startrace", reason), "{status}");
        }
    }
}

#[tokio::test]
async fn the_refusal_of_a_text_gives_its_field_line_and_cause_apart() {
    let server = Server::start();
    let channel = server.channel().await;
    // The second is too long to be read as it arrives.
    for line in [2, 20_000] {
        let text = "S A 1\n".repeat(line - 1) + "A G -2";
        for language in ["en", "zh"] {
            let body = search(json!({"graph": {"text": text}}));
            let status = call(&channel, SOLVE, &[("accept-language", language)], body).await;
            let mut metadata = status.get_details_error_info().unwrap().metadata;
            let cause = metadata.remove("cause").unwrap();
            assert!(cause.contains("-2") && status.message().ends_with(&cause), "{status}");
            assert!(!cause.contains(&format!("{line} ")), "{cause}");
            let expected = [("field", "graph.text".to_owned()), ("line", line.to_string())];
            assert_eq!(
                metadata,
                HashMap::from(expected.map(|(key, value)| (key.to_owned(), value)))
            );
        }
    }
}

#[tokio::test]
async fn errors_in_json_have_their_reason_too() {
    let server = Server::start();
    let channel = server.channel().await;
    let json = ("content-type", "application/json");
    let deadline = ("grpc-timeout", "20m");
    for (path, headers, body, reason) in [
        ("/v1/solve", vec![json], b"{}".to_vec(), "FIELD_MISSING"),
        ("/v1/solve", vec![json], b"{".to_vec(), "REQUEST_MALFORMED"),
        ("/v1/solve", vec![("content-type", "text/plain")], vec![], "REQUEST_MALFORMED"),
        (SOLVE, vec![json], vec![], "REQUEST_MALFORMED"),
        ("/v1/guess", vec![json], vec![], "NOT_FOUND"),
        (
            "/v1/solve",
            vec![json, ("origin", "https://other.example")],
            vec![],
            "ORIGIN_NOT_ALLOWED",
        ),
        ("/v1/solve", vec![json, ("host", "other.example")], vec![], "HOST_NOT_ALLOWED"),
        (
            "/v1/solve",
            vec![json, deadline],
            serde_json::to_vec(&endless()).unwrap(),
            "DEADLINE_PASSED",
        ),
    ] {
        let response = post(&channel, path, &headers, body).await.into_body();
        let text = String::from_utf8(response.collect().await.unwrap().to_bytes().into()).unwrap();
        let last: Value = serde_json::from_str(text.lines().last().unwrap()).unwrap();
        let details = last.get("error").unwrap_or(&last)["details"].as_array().unwrap();
        let info = details.last().unwrap();
        assert_eq!(info["@type"], "type.googleapis.com/google.rpc.ErrorInfo", "{text}");
        assert_eq!(info["reason"], reason, "{text}");
    }
}
