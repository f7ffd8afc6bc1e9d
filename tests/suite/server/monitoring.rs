//! Logs and metrics.

use serde_json::{Value, json};

use super::wire::{metric, wait_for_metric};
use super::workloads::{hungry, short};
use crate::support::{Server, request};

#[tokio::test(flavor = "multi_thread")]
async fn a_callers_text_stays_out_of_the_log() {
    let server = Server::start();
    let client = server.client().await;
    let text = "a\nINFO forged\u{1b}[2J";
    let edges = json!([{"source": text, "target": "b", "label": text}]);
    client.solve(&request(json!({"graph": {"edges": edges, "start": text, "goals": ["b"]}}))).await;
    client.try_solve(&request(json!({"puzzle": {"start": text}}))).await.unwrap_err();
    server.wait_for_log("search finished", 1);
    server.wait_for_log("call refused", 1);
    assert_eq!([server.log("forged"), server.log("\u{1b}")].concat(), [""; 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn logs_can_be_json() {
    let server = Server::with_flags(&["--log-format", "json"]);
    server.client().await.solve(&short()).await;
    server.wait_for_log("search finished", 1);
    let lines = server.log("").into_iter().map(|line| serde_json::from_str(&line).unwrap());
    let last = Vec::<Value>::from_iter(lines).pop().unwrap();
    assert_eq!(
        json!([last["rpc"], last["outcome"], last["expanded"]]),
        json!(["Solve", "solved", 5])
    );
}

#[tokio::test]
async fn metrics_count_what_was_done() {
    let server = Server::with_flags(&["--memory", "64MiB"]);
    let client = server.client().await;
    let reopening = request(json!({"graph": {
        "edges": [
            {"source": "s", "target": "a"},
            {"source": "s", "target": "b", "cost": 3},
            {"source": "a", "target": "b"},
            {"source": "b", "target": "g", "cost": 9},
        ],
        "start": "s", "goals": ["g"], "heuristic": {"a": 5},
    }}));
    let mut limited = hungry();
    limited.limits.get_or_insert_default().max_expansions = Some(10_000);
    for search in [short(), reopening, limited] {
        client.solve(&search).await;
    }
    client.try_solve(&request(json!({}))).await.unwrap_err();

    wait_for_metric(&server, "memory_used_bytes", 0.0).await;
    for (name, expected) in [
        (r#"calls_total{rpc="Solve",outcome="solved"}"#, 2),
        (r#"calls_total{rpc="Solve",outcome="limit_reached"}"#, 1),
        (r#"calls_total{rpc="Solve",outcome="invalid_argument"}"#, 1),
        (r#"call_duration_seconds_count{rpc="Solve"}"#, 3),
        ("expansions_total", 5 + 4 + 10_000),
        ("reopenings_total", 1),
        ("searches_running", 0),
        ("searches_queued", 0),
        ("memory_budget_bytes", 64 << 20),
    ] {
        assert_eq!(metric(&server, name).await, f64::from(expected), "{name}");
    }
}
