//! A server that the system allows few threads, as in a container with a limit on processes.
#![cfg(target_os = "linux")]

use futures_util::future::join_all;
use serde_json::json;

use super::workloads::{assert_short_call_succeeds, endless, open_many, soon};
use crate::support::{Server, request};

#[tokio::test(flavor = "multi_thread")]
async fn searches_share_the_threads_that_there_are() {
    let search = request(json!({"puzzle": {"start": "867254301"}, "maxEvents": 2000}));
    // The first limit is below the threads that the server starts with.
    for max_threads in [1, 24] {
        let server = Server::with_thread_limit(max_threads);
        let client = server.client().await;
        let alone = client.solve(&search).await;
        for found in soon(join_all((0..60).map(|_| client.solve(&search)))).await {
            assert_eq!((&found.events, &found.result.path), (&alone.events, &alone.result.path));
        }

        let _endless = open_many(&client, &endless(), 60).await;
        server.wait_for_log("cannot start another thread", 1);
        for _ in 0..3 {
            assert_short_call_succeeds(&client).await;
        }
    }
}
