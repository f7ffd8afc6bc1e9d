//! The client explains a refusal from its `ErrorInfo`, whatever the server's words.

use std::collections::HashMap;

use startrace::proto::Reason::{self, FieldInvalid, FieldMissing};
use startrace::proto::error_metadata::{CAUSE, FIELD, LINE};
use tonic::Status;
use tonic_types::StatusExt;

use super::client;
use super::mock::{Mock, Reply};

/// Words that would mislead a client that read them.
const WORDS: &str = "missing, line 99: no";

async fn assert_error(arguments: &str, reason: Reason, metadata: &[(&str, &str)], expected: &str) {
    let metadata = metadata.iter().chain(&[(CAUSE, WORDS)]);
    let metadata = HashMap::from_iter(metadata.map(|&(key, value)| (key.into(), value.into())));
    let status = Status::with_error_details(reason.code(), "Nope!", reason.details(metadata));
    let mock = Mock::start([Reply::refusal(status)]).await;
    let run = client(&format!("{arguments} --server {}", mock.address), "1203");
    run.fails(2, &format!("error: {expected}"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_refusal_points_to_the_file_and_the_line() {
    for (arguments, field, place) in [
        ("solve --graph romania.dot", "graph.text", "romania.dot, line 7"),
        ("hint --graph romania.dot", "graph.start", "romania.dot, line 7"),
        ("describe --grid -", "grid.map", "standard input, line 7"),
        ("grade 1203 --trace -", "text", "standard input, line 7"),
        ("grade 1203 1230", "text", "step 7"),
    ] {
        let metadata = [(FIELD, field), (LINE, "7")];
        assert_error(arguments, FieldInvalid, &metadata, &format!("{place}: {WORDS}\n")).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_refusal_points_to_the_flag() {
    for (arguments, reason, field, expected) in [
        (
            "solve --graph romania.dot",
            FieldMissing,
            "graph.start",
            "romania.dot has no start: give --start",
        ),
        ("solve --graph romania.dot", FieldInvalid, "graph.start", "romania.dot: missing, line 99"),
        ("hint --grid -", FieldMissing, "grid.goals", "standard input marks no goal: give --goal"),
        ("compare --random 5", FieldInvalid, "count", "--random: missing"),
        ("compare --batch -", FieldInvalid, "queries[0].start", "standard input, line 1: missing"),
    ] {
        assert_error(arguments, reason, &[(FIELD, field)], expected).await;
    }
}
