//! What an answer says does not depend on who else is asking.

use std::time::Duration;

use fastrand::Rng;
use futures_util::future::join_all;
use serde_json::json;
use startrace::proto::{Limit, Outcome, SolveRequest};
use startrace::puzzle::pattern::SOURCE;

use super::wire::{metric, wait_for_metric};
use super::workloads::*;
use crate::random::{plain_puzzle, shuffled_puzzle};
use crate::support::{Server, Transcript, filled_cache, hard_puzzle, puzzle_request, request};
use crate::tutor::{Tutor, problem};

/// It takes about 12 MiB.
fn breadth_first(detail: &str) -> SolveRequest {
    request(json!({
        "puzzle": {"start": "867254301"},
        "strategy": {"algorithm": "ALGORITHM_BREADTH_FIRST"},
        "detail": detail,
        "maxEvents": 60_000,
    }))
}

#[tokio::test(flavor = "multi_thread")]
async fn equal_searches_that_fit_alone_all_get_the_same_events_and_path() {
    let server = Server::with_flags(&["--memory", "32MiB"]);
    let (client, search) = (narrow_client(&server).await, breadth_first("DETAIL_EXPANSIONS"));
    let alone = client.solve(&search).await;
    assert_eq!(alone.result.outcome(), Outcome::Solved);
    for found in soon(join_all((0..8).map(|_| client.solve(&search)))).await {
        assert!(found.events == alone.events, "an event is missing or repeated");
        assert_eq!(found.result.path, alone.result.path);
        let counts =
            found.progress.iter().map(|progress| progress.statistics.unwrap().expanded_count());
        assert!(counts.is_sorted());
    }
    assert!(metric(&server, "restarts_total").await > 0.0);
    wait_for_metric(&server, "memory_used_bytes", 0.0).await;
}

#[tokio::test]
async fn a_search_that_cannot_fit_ends_where_it_would_alone() {
    let server = Server::with_flags(&["--memory", "32MiB"]);
    let (client, search) = (server.client().await, hungry());
    let summary = async || {
        let result = client.solve(&search).await.result;
        (result.limit(), result.lower_bound, result.statistics.unwrap().expanded_count)
    };
    let alone = summary().await;
    assert_eq!(alone.0, Limit::Memory);
    assert_eq!(soon(join_all((0..6).map(|_| summary()))).await, [alone; 6]);
}

#[tokio::test(flavor = "multi_thread")]
async fn boards_that_come_before_the_tables_wait_for_them() {
    // The tables fit, but not beside what the searches take before they ask for them.
    let (memory, cache) = ((SOURCE.resident_bytes)() / 3 * 4 + (8 << 20), filled_cache());
    let flags = ["--memory", &memory.to_string(), "--cache-dir", cache.to_str().unwrap()];
    let server = Server::with_flags(&flags);
    let (client, random) = (server.client().await, &mut Rng::with_seed(1));
    let searches = Vec::from_iter(
        (0..30).map(|_| puzzle_request(&shuffled_puzzle(random, (4, 4)), json!({}))),
    );
    let cold = soon(join_all(searches.iter().map(|search| client.find_path(search)))).await;
    for (cold, search) in cold.into_iter().zip(&searches) {
        assert!(cold.proven_optimal(), "{}", cold.reason);
        assert_eq!(cold.path, client.find_path(search).await.path);
    }
    assert_eq!(server.log("pattern databases loaded").len(), 1);
}

#[tokio::test]
async fn an_easy_board_gets_the_same_answer_once_another_has_loaded_the_tables() {
    let server = Server::with_tables();
    let (client, random) = (server.client().await, &mut Rng::with_seed(2));
    let searches = Vec::from_iter(
        (0..20).map(|_| puzzle_request(&plain_puzzle(random, (4, 4), 26), json!({}))),
    );
    let answers = async || {
        let results = join_all(searches.iter().map(|search| client.find_path(search))).await;
        Vec::from_iter(
            results
                .into_iter()
                .map(|result| (result.path, result.statistics.unwrap().expanded_count)),
        )
    };
    let cold = answers().await;
    assert_eq!(server.log("pattern databases"), [""; 0]);
    assert!(client.find_path(&puzzle_request(&hard_puzzle(), json!({}))).await.proven_optimal());
    assert_eq!(answers().await, cold);
}

#[tokio::test(flavor = "multi_thread")]
async fn every_board_has_a_path_at_its_deadline_however_short_memory_is() {
    let server = Server::with_flags(&["--memory", "32MiB"]);
    let client = server.client().await;
    let _hungry = open_many(&client, &hungry(), 20).await;
    let search = puzzle_request(&shuffled_puzzle(&mut Rng::with_seed(1), (8, 8)), json!({}));
    let calls = (0..10).map(|_| client.find_path_within(&search, Duration::from_secs(8)));
    for result in join_all(calls).await {
        assert_eq!(result.outcome(), Outcome::Solved);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_flood_of_unread_searches_holds_up_no_hint_and_no_small_search() {
    let easy = problem(json!({"puzzle": {"start": "724506831"}}));
    for search in [traced(endless()), endless(), hungry()] {
        let server = Server::with_flags(&["--memory", "64MiB"]);
        // On a slow machine the flood lasts long enough to fill the server, which may then refuse its rest.
        let (client, mut unread) = (narrow_client(&server).await, Vec::new());
        for _ in 0..700 {
            match client.open(&search).await {
                Ok(stream) => unread.push(stream),
                Err(status) => assert_eq!(status.code(), tonic::Code::ResourceExhausted),
            }
        }
        soon(Tutor::of(&server).await.hint(&easy)).await.unwrap();
        assert_short_call_succeeds(&server.client().await).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_long_search_advances_under_a_steady_flow_of_short_ones() {
    let server = Server::with_flags(&["--cores", "1"]);
    let client = server.client().await;
    let short = request(json!({"puzzle": {"start": "724506831"}, "detail": "DETAIL_PROGRESS"}));
    let flow = join_all((0..32).map(async |_| while client.try_solve(&short).await.is_ok() {}));
    let limits = request(json!({"limits": {"maxTime": "0.7s"}})).limits;
    let long = SolveRequest { limits, ..endless() };
    tokio::select! {
        _ = flow => panic!("a short search failed"),
        found = soon(client.solve(&long)) => assert_eq!(found.result.limit(), Limit::Time),
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_preempted_search_gives_its_best_path_at_its_deadline() {
    let server = Server::with_flags(&["--memory", "32MiB"]);
    let client = server.client().await;
    let board = shuffled_puzzle(&mut Rng::with_seed(1), (5, 5));
    let fastest = puzzle_request(&board, json!({"strategy": {"algorithm": "ALGORITHM_FASTEST"}}));
    let call = async || {
        let mut call = tonic::Request::new(fastest.clone());
        call.set_timeout(Duration::from_secs(5));
        let stream = client.0.clone().solve(call).await.unwrap().into_inner();
        Transcript::read(stream).await.unwrap()
    };
    for found in join_all((0..4).map(|_| call())).await {
        let costs = Vec::from_iter(found.better_paths.iter().map(|path| path.cost()));
        assert!(costs.is_sorted_by(|earlier, later| earlier > later), "{costs:?}");
        let cost = found.result.path.unwrap().cost();
        assert!(costs.iter().all(|&sent| cost <= sent), "{cost} after {costs:?}");
    }
    assert!(metric(&server, "restarts_total").await > 0.0);
}
