//! What SIGTERM does.
#![cfg(unix)]

use startrace::proto::solve_response::Update;
use startrace::proto::{Limit, Limits, Phase, SolveRequest};
use tonic::Code;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;

use super::searches::*;
use super::wire::wait_for_metric;
use crate::support::Server;

#[tokio::test(flavor = "multi_thread")]
async fn health_turns_and_a_search_may_finish_within_the_grace() {
    let mut server = Server::with_flags(&["--grace", "10m"]);
    let mut health = HealthClient::new(server.channel().await);
    let mut watch = health.watch(HealthCheckRequest::default()).await.unwrap().into_inner();
    assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::Serving);
    // It cannot finish until it is read.
    let limits = Some(Limits { max_expansions: Some(50_000), max_time: None });
    let client = narrow_client(&server).await;
    let stream = client.open(&SolveRequest { limits, ..traced(endless()) }).await.unwrap();

    server.send_sigterm();
    assert_eq!(soon(watch.message()).await.unwrap().unwrap().status(), ServingStatus::NotServing);
    let check =
        HealthClient::new(server.channel().await).check(HealthCheckRequest::default()).await;
    assert_eq!(check.unwrap().get_ref().status(), ServingStatus::NotServing);
    assert_eq!(client.open(&short()).await.unwrap_err().code(), Code::Unavailable);

    let Ok(Update::Result(result)) = ending(stream).await else { panic!("no result") };
    assert_eq!(result.limit(), Limit::Expansions);
    assert_eq!(server.exit_code(), Some(0));
}

#[tokio::test(flavor = "multi_thread")]
async fn what_outlasts_the_grace_ends_as_unavailable() {
    let mut server = Server::with_flags(&["--grace", "100ms", "--max-searches", "2"]);
    let client = narrow_client(&server).await;
    let running = client.open(&endless()).await.unwrap();
    let _never_read = client.open(&traced(endless())).await.unwrap();
    wait_for_metric(&server, "searches_running", 2.0).await;
    let mut queued = client.open(&endless()).await.unwrap();
    read_to_phase(&mut queued, Phase::Queued).await;

    server.send_sigterm();
    for stream in [running, queued] {
        let status = ending(stream).await.unwrap_err();
        assert_eq!(status.code(), Code::Unavailable);
        assert!(status.message().contains("shutting down"), "{status}");
    }
    assert_eq!(server.exit_code(), Some(0));
}
