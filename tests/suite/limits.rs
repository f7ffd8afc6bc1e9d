//! A limit ends a search with a result that says so.

use serde_json::{Value, json};
use startrace::proto::{EventKind, Limit, Outcome, SearchResult};

use crate::support::{HARD_BOARD, Server, Transcript, request};

async fn hard_search(server: &Server, strategy: Value, limits: Value) -> SearchResult {
    let search = request(json!({
        "puzzle": {"start": HARD_BOARD, "goal": "blank-first", "heuristic": "HEURISTIC_MANHATTAN"},
        "strategy": strategy,
        "limits": limits,
    }));
    let Transcript { progress, result, .. } = server.client().await.solve(&search).await;
    assert!(progress.iter().all(|update| update.lower_bound() <= result.lower_bound()));
    assert_eq!((result.outcome(), &result.path), (Outcome::LimitReached, &None));
    assert!(result.lower_bound() <= 65.0 && !result.reason.is_empty(), "{result:?}");
    result
}

#[tokio::test]
async fn a_search_that_needs_exactly_the_limit_succeeds() {
    let server = Server::start();
    let client = server.client().await;
    for (allowed, outcome, limit) in
        [(4, Outcome::LimitReached, Limit::Expansions), (5, Outcome::Solved, Limit::Unspecified)]
    {
        let search = request(json!({
            "puzzle": {"start": "283164705", "goal": "snail"},
            "limits": {"maxExpansions": allowed},
        }));
        let result = client.solve(&search).await.result;
        assert_eq!((result.outcome(), result.limit()), (outcome, limit));
        assert_eq!(result.statistics.unwrap().expanded_count, Some(allowed));
    }
}

#[tokio::test]
async fn zero_expansions_still_test_the_start() {
    let server = Server::start();
    let client = server.client().await;
    for (start, outcome, kinds) in [
        ("1 2/0 3", Outcome::LimitReached, &[EventKind::Generated][..]),
        ("1 2/3 0", Outcome::Solved, &[EventKind::Generated, EventKind::GoalReached]),
    ] {
        let search = request(json!({
            "puzzle": {"start": start},
            "limits": {"maxExpansions": 0},
            "detail": "DETAIL_FULL",
        }));
        let found = client.solve(&search).await;
        assert_eq!(found.result.outcome(), outcome);
        assert_eq!(Vec::from_iter(found.events.iter().map(|event| event.kind())), kinds);
    }
}

#[tokio::test]
async fn time_ends_a_hard_search() {
    let result = hard_search(&Server::start(), json!({}), json!({"maxTime": "0.05s"})).await;
    assert_eq!(result.limit(), Limit::Time);
}

#[tokio::test]
async fn memory_ends_a_hard_search_and_is_given_back() {
    let server = Server::with_flags(&["--memory", "64MiB"]);
    for strategy in [json!({}), json!({"tieBreak": "TIE_BREAK_OLDEST"}), json!({})] {
        let result = hard_search(&server, strategy, json!({})).await;
        assert_eq!(result.limit(), Limit::Memory);
        let states = result.statistics.unwrap().generated_count();
        assert!((50_000..(64 << 20) / 8).contains(&states), "{states} states in 64 MiB");
    }
}

#[tokio::test]
async fn no_limit_comes_between_the_goals_event_and_its_path() {
    let server = Server::start();
    let search = request(json!({"puzzle": {"start": "123456780"}, "limits": {"maxTime": "0s"}}));
    let Transcript { events, result, .. } = server.client().await.solve(&search).await;
    assert_eq!((events[0].kind(), result.outcome()), (EventKind::GoalReached, Outcome::Solved));
}
