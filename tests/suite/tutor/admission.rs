//! The tutor's calls take their turn with searches, and end when their caller leaves.

use std::time::Duration;

use fastrand::Rng;
use serde_json::json;
use startrace::proto::solve_request::Problem;
use tokio::time::timeout;
use tonic::Code;

use super::{Tutor, problem};
use crate::random::shuffled_puzzle;
use crate::support::{Server, puzzle_request};

#[tokio::test]
async fn a_server_that_is_full_of_searches_refuses_the_tutor() {
    let server = Server::with_flags(&["--max-searches", "1", "--max-queue", "0"]);
    let endless = shuffled_puzzle(&mut Rng::with_seed(1), (5, 5));
    let endless = puzzle_request(&endless, json!({"strategy": {"weight": 1}}));
    let mut stream = server.client().await.open(&endless).await.unwrap();
    stream.message().await.unwrap();

    let (tutor, easy) =
        (Tutor::of(&server).await, problem(json!({"puzzle": {"start": "1 2/0 3"}})));
    for status in [
        tutor.grade_steps(&endless, Vec::new()).await.unwrap_err(),
        tutor.grade_path(&easy, &["R"]).await.unwrap_err(),
        tutor.hint(&easy).await.unwrap_err(),
        tutor.audit(&easy).await.unwrap_err(),
        tutor.exercise(&json!({"graph": {}})).await.unwrap_err(),
    ] {
        assert_eq!(status.code(), Code::ResourceExhausted, "{status}");
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_caller_that_leaves_stops_its_work() {
    let server = Server::start();
    let tutor = Tutor::of(&server).await;
    let far = Problem::Puzzle(shuffled_puzzle(&mut Rng::with_seed(1), (5, 5)));
    let wait = Duration::from_millis(300);
    timeout(wait, tutor.hint(&far)).await.unwrap_err();
    timeout(wait, tutor.grade_path(&far, &[""; 0])).await.unwrap_err();
    server.wait_for_log("outcome=cancelled", 2);
}
