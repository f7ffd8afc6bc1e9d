//! Long searches and slow readers hold up nobody else, and the queue is bounded.

use futures_util::future::join_all;
use startrace::proto::{Outcome, Phase, Reason};
use tonic::Code;
use tonic_types::StatusExt;

use super::wire::{metric, wait_for_metric};
use super::workloads::*;
use crate::support::Server;

#[tokio::test]
async fn short_calls_succeed_beside_endless_searches_and_stalled_readers() {
    let server = Server::with_flags(&["--cores", "1"]);
    let (others, client) = (narrow_client(&server).await, server.client().await);
    let endless_streams = open_many(&others, &endless(), 8).await;
    let stalled_streams = open_many(&others, &traced(endless()), 100).await;
    wait_for_metric(&server, "searches_running", 108.0).await;
    for _ in 0..20 {
        assert_short_call_succeeds(&client).await;
        assert_eq!(client.find_path(&short()).await.outcome(), Outcome::Solved);
    }
    wait_for_metric(&server, "searches_running", 108.0).await;

    drop((endless_streams, stalled_streams));
    wait_for_metric(&server, "searches_running", 0.0).await;
    wait_for_metric(&server, "memory_used_bytes", 0.0).await;
}

#[tokio::test]
async fn a_thousand_streams_at_once_are_all_complete() {
    let server = Server::start();
    let clients = join_all((0..50).map(|_| server.client())).await;
    let (search, alone) = (short(), clients[0].solve(&short()).await);
    let calls = clients.iter().cycle().take(1000).map(|client| client.solve(&search));
    for found in soon(join_all(calls)).await {
        assert_eq!((&found.events, &found.result.path), (&alone.events, &alone.result.path));
    }
}

#[tokio::test]
async fn a_long_search_waits_in_the_queue_and_the_next_call_is_refused_with_a_hint() {
    let server = Server::with_flags(&["--max-searches", "1", "--max-queue", "1"]);
    let client = server.client().await;
    let mut running = client.open(&endless()).await.unwrap();
    read_until_long(&mut running).await;
    assert_short_call_succeeds(&client).await;
    let mut queued = client.open(&endless()).await.unwrap();
    wait_for_metric(&server, "restarts_total", 1.0).await;
    read_to_phase(&mut queued, Phase::Queued).await;
    wait_for_metric(&server, "searches_queued", 1.0).await;

    let refusal = client.open(&short()).await.unwrap_err();
    assert_eq!(refusal.code(), Code::ResourceExhausted);
    assert!(Reason::QueueFull.is_of(&refusal) && refusal.message().contains("--max-queue"));
    assert_eq!(refusal.metadata().get("grpc-retry-pushback-ms").unwrap(), "1000");
    assert_eq!(refusal.get_details_retry_info().unwrap().retry_delay.unwrap().as_secs(), 1);

    drop(running);
    read_to_phase(&mut queued, Phase::Searching).await;
}

#[tokio::test]
async fn a_caller_who_leaves_the_queue_frees_its_place() {
    let server = Server::with_flags(&["--max-searches", "1", "--max-queue", "1"]);
    let client = server.client().await;
    let mut running = client.open(&endless()).await.unwrap();
    read_until_long(&mut running).await;
    for _ in 0..2 {
        let mut queued = client.open(&endless()).await.unwrap();
        read_to_phase(&mut queued, Phase::Queued).await;
        drop(queued);
        wait_for_metric(&server, "searches_queued", 0.0).await;
    }
    assert_eq!(metric(&server, "searches_running").await, 1.0);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stalled_reader_is_cut_off_and_told_why() {
    let server = Server::with_flags(&["--stall-timeout", "200ms"]);
    let stalled = narrow_client(&server).await.open(&traced(endless())).await.unwrap();
    server.wait_for_log("outcome=unavailable", 1);

    let status = ending(stalled).await.unwrap_err();
    assert_eq!(status.code(), Code::Unavailable);
    assert!(Reason::ReaderStalled.is_of(&status) && status.message().contains("--stall-timeout"));
}

#[tokio::test]
async fn readers_that_never_come_back_do_not_keep_others_out() {
    let server = Server::with_flags(&["--memory", "16MiB", "--stall-timeout", "100ms"]);
    let client = narrow_client(&server).await;
    // Their buffers are more than the whole budget.
    let _stalled = open_many(&client, &traced(endless()), 60).await;
    assert_short_call_succeeds(&client).await;
}
