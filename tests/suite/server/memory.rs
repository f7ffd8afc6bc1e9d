//! One budget covers searches, tables, requests and buffers.

use futures_util::future::join_all;
use http_body_util::BodyExt;
use prost::Message;
use serde_json::json;
use startrace::proto::solve_response::Update;
use startrace::proto::{DescribeRequest, Limit, Outcome, SolveRequest, Strategy, TieBreak};
use startrace::puzzle::pattern::SOURCE;

use super::wire::{DESCRIBE, frame, metric, post, wait_for_metric, wait_for_standstill};
use super::workloads::*;
use crate::support::{Server, filled_cache, hard_puzzle, puzzle_request, request};
use crate::tutor::{Tutor, problem};

const MIB: usize = 1 << 20;

/// It keeps OPEN in a heap, where the plain one has buckets.
fn hungrier() -> SolveRequest {
    let strategy = Strategy { tie_break: TieBreak::Oldest.into(), ..Strategy::default() };
    SolveRequest { strategy: Some(strategy), ..hungry() }
}

#[tokio::test]
async fn hungry_searches_each_get_a_bound_while_small_ones_succeed() {
    let server = Server::with_flags(&["--memory", "64MiB"]);
    let client = server.client().await;
    let searches = [hungry(), hungrier()];
    let large = join_all(searches.iter().cycle().take(8).map(|search| client.solve(search)));
    let small = async {
        while server.log("outcome=limit_reached").len() < 8 {
            assert_short_call_succeeds(&client).await;
            assert!(metric(&server, "memory_used_bytes").await <= (64 * MIB) as f64);
        }
    };
    for found in soon(async { tokio::join!(large, small).0 }).await {
        assert_eq!(found.result.limit(), Limit::Memory);
        assert!((43.0..=65.0).contains(&found.result.lower_bound()), "{:?}", found.result);
    }
    wait_for_metric(&server, "memory_used_bytes", 0.0).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_large_search_gives_way_though_its_reader_is_stalled() {
    let server = Server::with_flags(&["--memory", "64MiB"]);
    let client = narrow_client(&server).await;
    let mut large = client.open(&traced(hungrier())).await.unwrap();
    while metric(&server, "memory_used_bytes").await < (28 * MIB) as f64 {
        large.message().await.unwrap().unwrap();
    }
    wait_for_standstill(&server).await;
    assert_eq!(server.log("search finished"), [""; 0]);

    assert_eq!(soon(client.solve(&hungry())).await.result.limit(), Limit::Memory);
    assert_eq!(metric(&server, "restarts_total").await, 1.0);
    let Ok(Update::Result(result)) = ending(large).await else { panic!("no result") };
    assert_eq!(result.limit(), Limit::Memory);
}

#[tokio::test(flavor = "multi_thread")]
async fn idle_tables_make_room_and_come_back() {
    let (memory, cache) = ((SOURCE.resident_bytes)() / 3 * 4 + 16 * MIB, filled_cache());
    let flags = ["--memory", &memory.to_string(), "--cache-dir", cache.to_str().unwrap()];
    let server = Server::with_flags(&flags);
    let client = server.client().await;
    let with_tables = puzzle_request(&hard_puzzle(), json!({"limits": {"maxExpansions": 10}}));
    assert_eq!(client.solve(&with_tables).await.result.limit(), Limit::Expansions);
    assert!(metric(&server, "memory_used_bytes").await >= (SOURCE.resident_bytes)() as f64);

    let large = client.open(&hungrier()).await.unwrap();
    server.wait_for_log("pattern databases evicted", 1);
    drop(large);
    assert_eq!(client.solve(&with_tables).await.result.limit(), Limit::Expansions);
    server.wait_for_log("pattern databases loaded", 2);
}

#[tokio::test]
async fn a_request_that_fills_its_share_still_gets_buffers() {
    let server = Server::with_flags(&["--memory", "16MiB"]);
    // The edges take nearly all that requests may have, and the long name needs large buffers.
    let mut edges = vec![json!({"source": "a", "target": "b"}); 18_000];
    edges.push(json!({"source": "b", "target": "c".repeat(100_000)}));
    let search = request(json!({"graph": {"edges": edges, "start": "a", "goals": ["b"]}}));
    let found = soon(server.client().await.try_solve(&search)).await.unwrap();
    assert_eq!(found.result.outcome(), Outcome::Solved);
    assert_no_gap(&found);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_unread_answer_is_charged_until_another_call_needs_its_memory() {
    let server = Server::with_flags(&["--memory", "32MiB", "--stall-timeout", "1s"]);
    let group = Vec::from_iter((0..150).map(|node| format!("{node:060}"))).join(" ");
    let text = format!("digraph {{ a -> b; {{{group}}} -> {{{group}}} }}");
    let graph = json!({"graph": {"text": text, "start": "a", "goals": ["b"]}});
    let body = frame(&serde_json::from_value::<DescribeRequest>(graph).unwrap().encode_to_vec());
    let channel = narrow_channel(&server).await;
    let describe = async || post(&channel, DESCRIBE, &[], body.clone()).await.into_body();

    let first = describe().await;
    assert!(metric(&server, "memory_used_bytes").await > (2 * MIB) as f64);
    let mut unread = Vec::new();
    for _ in 0..12 {
        unread.push(describe().await);
        assert!(metric(&server, "memory_used_bytes").await <= (32 * MIB) as f64);
    }
    assert!(first.collect().await.is_err());
    assert!(unread.pop().unwrap().collect().await.unwrap().to_bytes().len() > 2 * MIB);
    drop(unread);
    wait_for_metric(&server, "memory_used_bytes", 0.0).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn audits_are_charged_and_wait_for_memory() {
    let server = Server::with_flags(&["--memory", "16MiB"]);
    let (tutor, board) =
        (Tutor::of(&server).await, problem(json!({"puzzle": {"start": "724506831"}})));
    for audit in soon(join_all((0..40).map(|_| tutor.audit(&board)))).await {
        assert_eq!(audit.unwrap().admissible, Some(true));
    }
    assert!(metric(&server, "restarts_total").await > 0.0);
}
