//! SolveMany on a server that it shares.

use serde_json::{Value, json};
use startrace::proto::{Limit, Outcome};

use super::wire::{metric, wait_for_metric, wait_for_standstill};
use super::workloads::*;
use crate::own_heuristic::puzzle_with_estimates;
use crate::solve_many::{open, read};
use crate::support::{HARD_BOARD, Server};

const NEAR_BOARD: &str = "1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15";

fn series(algorithm: &str, limits: Value, starts: &[&str]) -> Value {
    json!({
        "puzzle": {"goal": "blank-first", "heuristic": "HEURISTIC_MANHATTAN"},
        "strategy": {"algorithm": algorithm},
        "limits": limits,
        "queries": Vec::from_iter(starts.iter().map(|start| json!({"start": start}))),
    })
}

#[tokio::test(flavor = "multi_thread")]
async fn each_search_has_its_own_limits_and_all_are_counted() {
    let server = Server::with_flags(&["--memory", "32MiB"]);
    let client = server.client().await;
    let starts = [HARD_BOARD, NEAR_BOARD, HARD_BOARD, NEAR_BOARD];
    let mut expanded = 0;
    for (algorithm, limits, limit) in [
        ("ALGORITHM_A_STAR", json!({"maxExpansions": 5000}), Limit::Expansions),
        ("ALGORITHM_IDA_STAR", json!({"maxTime": "0.05s"}), Limit::Time),
        ("ALGORITHM_A_STAR", json!({}), Limit::Memory),
    ] {
        let results = read(open(&client, series(algorithm, limits, &starts)).await.unwrap()).await;
        let limits = Vec::from_iter(results.iter().map(|result| result.limit()));
        assert_eq!(limits, [limit, Limit::Unspecified].repeat(2));
        let counts = Vec::from_iter(
            results.iter().map(|result| result.statistics.unwrap().expanded_count()),
        );
        assert!(counts[2] >= 5000, "{counts:?}");
        expanded += counts.iter().sum::<i64>();
    }
    assert!(server.wait_for_log("SolveMany", 3)[0].contains("results=4 expanded=10002"));
    wait_for_metric(&server, "memory_used_bytes", 0.0).await;
    assert_eq!(metric(&server, r#"calls_total{rpc="SolveMany",outcome="ok"}"#).await, 3.0);
    assert_eq!(metric(&server, "expansions_total").await, expanded as f64);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_series_that_is_preempted_sends_each_result_once() {
    let server = Server::with_flags(&["--memory", "32MiB"]);
    let client = server.client().await;
    let starts = [NEAR_BOARD, HARD_BOARD].repeat(3);
    let request = series("ALGORITHM_A_STAR", json!({}), &starts);
    let run = async || soon(read(open(&client, request.clone()).await.unwrap())).await;
    let alone = run().await;
    assert_eq!(metric(&server, "restarts_total").await, 0.0);
    let (first, second, third) = tokio::join!(run(), run(), run());
    assert!(metric(&server, "restarts_total").await > 0.0);
    assert_eq!([&first, &second, &third], [&alone; 3]);
}

#[tokio::test(flavor = "multi_thread")]
async fn results_come_while_a_later_search_runs_and_a_caller_that_leaves_ends_it() {
    let server = Server::with_flags(&["--cores", "1"]);
    let client = server.client().await;
    let mut request =
        series("ALGORITHM_IDA_STAR", json!({"maxTime": "600s"}), &[NEAR_BOARD, HARD_BOARD]);
    request["puzzle"]["heuristic"] = json!("HEURISTIC_MISPLACED");
    let mut stream = soon(open(&client, request)).await.unwrap();
    let results = soon(stream.message()).await.unwrap().unwrap().results;
    assert_eq!(results[0].outcome(), Outcome::Solved);
    assert_short_call_succeeds(&client).await;
    drop(stream);
    assert!(server.wait_for_log("SolveMany", 1)[0].contains("outcome=cancelled results=1"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_long_series_lets_other_long_searches_in() {
    let server = Server::with_flags(&["--max-searches", "1"]);
    let client = server.client().await;
    let request = series("ALGORITHM_IDA_STAR", json!({"maxTime": "0.2s"}), &[HARD_BOARD; 1000]);
    let mut stream = open(&client, request).await.unwrap();
    for _ in 0..4 {
        soon(stream.message()).await.unwrap();
    }
    let mut long = endless();
    long.limits.as_mut().unwrap().max_time = Some(std::time::Duration::from_millis(700).into());
    assert_eq!(soon(client.solve(&long)).await.result.limit(), Limit::Time);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_slow_reader_holds_the_series_back_and_loses_nothing() {
    let server = Server::start();
    let starts = [NEAR_BOARD, "1 2 0 3/4 5 6 7/8 9 10 11/12 13 14 15"].repeat(5000);
    let request = series("ALGORITHM_A_STAR", json!({}), &starts);
    let stream = open(&narrow_client(&server).await, request).await.unwrap();
    wait_for_standstill(&server).await;
    assert_eq!(server.log("search finished"), [""; 0]);
    let costs = read(stream).await.into_iter().map(|result| result.path.unwrap().cost());
    assert!(costs.eq([1.0, 2.0].repeat(5000)));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_series_keeps_only_the_table_of_its_estimates() {
    let server = Server::start();
    let client = server.client().await;
    let request = json!({
        "puzzle": puzzle_with_estimates(&client, "1 2 3/4 5 6/7 8 0", |_| 0.0).await,
        "strategy": {"algorithm": "ALGORITHM_IDA_STAR"},
        "queries": [{}, {"start": "867254301"}],
    });
    let _running = open(&client, request).await.unwrap();
    let mebibytes = metric(&server, "memory_used_bytes").await / f64::from(1 << 20);
    assert!((3.0..12.0).contains(&mebibytes), "{mebibytes}");
}
