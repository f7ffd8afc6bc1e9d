//! The Solve stream: truncation, resuming, batch sizes, progress, and readers that are slow or
//! leave.

use std::time::Duration;

use bytesize::ByteSize;
use prost::Message;
use serde_json::json;
use startrace::proto::solve_request::Problem;
use startrace::proto::solve_response::Update;
use startrace::proto::{Detail, Outcome, Phase, SolveRequest};
use startrace::puzzle::board::{Board, Shape};
use tonic::Code;

use crate::support::{Client, HARD_BOARD, Server, Service, Transcript, request};

/// A search that has 106 events.
fn short_search() -> SolveRequest {
    request(json!({
        "puzzle": {"start": "152408763", "heuristic": "HEURISTIC_INDEX_DISTANCE"},
        "detail": "DETAIL_FULL",
    }))
}

fn endless_search() -> SolveRequest {
    request(json!({
        "puzzle": {"start": HARD_BOARD, "goal": "blank-first", "heuristic": "HEURISTIC_MANHATTAN"},
    }))
}

#[tokio::test]
async fn max_events_cuts_the_trace_and_not_the_search() {
    let client = Service::start().client();
    let whole = client.solve(&short_search()).await;
    for (max_events, sent) in [(0, 0), (1, 1), (105, 105), (106, 106), (107, 106)] {
        let cut = SolveRequest { max_events: Some(max_events), ..short_search() };
        let cut = client.solve(&cut).await;
        assert_eq!(cut.events, whole.events[..sent]);
        assert_eq!(cut.result.trace_truncated, sent < 106, "{max_events}");
        assert_eq!(cut.result.path, whole.result.path);
    }
}

#[tokio::test]
async fn a_larger_board_sends_10000_events_by_default() {
    let client = Service::start().client();
    let limits = request(json!({"limits": {"maxExpansions": 11_000}})).limits;
    let found = client.solve(&SolveRequest { limits, ..endless_search() }).await;
    assert_eq!(found.started.max_events, Some(10_000));
    assert_eq!(found.events.len(), 10_000);
    assert!(found.result.trace_truncated);
}

#[tokio::test]
async fn another_service_resumes_with_the_same_sequence_numbers() {
    let (first_client, second_client) = (Service::start().client(), Service::start().client());
    for detail in [Detail::Full, Detail::Expansions] {
        let search = SolveRequest { detail: detail.into(), open_rows: 3, ..short_search() };
        let whole = first_client.solve(&search).await;
        let count = whole.events.len();
        for seen in [1, 17, count - 1, count, count + 1] {
            let resumed = SolveRequest { resume_after: seen as i32, ..search.clone() };
            let resumed = second_client.solve(&resumed).await;
            assert_eq!(resumed.events, whole.events[seen.min(count)..]);
            assert_eq!(resumed.result.path, whole.result.path);
        }
        let window = SolveRequest { resume_after: 5, max_events: Some(9), ..search };
        assert_eq!(second_client.solve(&window).await.events, whole.events[5..9]);
    }
}

#[tokio::test]
async fn any_strategy_resumes_with_the_same_events() {
    let client = Service::start().client();
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..400 {
        let draw = if round % 8 == 0 { crate::random::ida_star } else { crate::random::strategy };
        let is_full = random.bool();
        let search = SolveRequest {
            problem: Some(crate::tutor::small_problem(&mut random)),
            strategy: Some(draw(&mut random)),
            detail: if is_full { Detail::Full } else { Detail::Expansions }.into(),
            open_positions: is_full,
            ..request(json!({"limits": {"maxExpansions": 30}, "openRows": 3}))
        };
        let whole = client.solve(&search).await;
        let seen = random.usize(..=whole.events.len());
        let resumed = SolveRequest { resume_after: seen as i32, ..search };
        assert_eq!(client.solve(&resumed).await.events, whole.events[seen..], "{resumed:?}");
    }
}

#[tokio::test]
async fn resuming_beyond_a_time_or_memory_limit_is_aborted() {
    let client = Service::with_memory(ByteSize::mib(64)).client();
    for max_time in ["0.02s", "60s"] {
        let search = SolveRequest {
            limits: request(json!({"limits": {"maxTime": max_time}})).limits,
            resume_after: 1_000_000_000,
            max_events: Some(i32::MAX),
            ..endless_search()
        };
        assert_eq!(client.try_solve(&search).await.unwrap_err().code(), Code::Aborted);
    }
}

#[tokio::test]
async fn started_fills_in_the_defaults() {
    let client = Service::start().client();
    let search = request(json!({"puzzle": {"start": "[[4,1,2],[5,null,3]]"}}));
    let started = client.solve(&search).await.started;
    let started = serde_json::to_value(started).unwrap();
    for (field, expected) in [
        ("/puzzle/start", json!("4 1 2/5 0 3")),
        ("/puzzle/goal", json!("1 2 3/4 5 0")),
        ("/puzzle/heuristic", json!("HEURISTIC_MANHATTAN")),
        ("/puzzle/moveOrder", json!("UDLR")),
        ("/strategy/algorithm", json!("ALGORITHM_A_STAR")),
        ("/strategy/weight", json!(1.0)),
        ("/strategy/tieBreak", json!("TIE_BREAK_LOWEST_H")),
        ("/limits/maxTime", json!("60s")),
        ("/detail", json!("DETAIL_EXPANSIONS")),
        ("/maxEvents", json!(1_000_000)),
    ] {
        assert_eq!(started.pointer(field), Some(&expected), "{field}");
    }
}

#[tokio::test]
async fn started_can_be_sent_back_as_it_is() {
    let client = Service::start().client();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let shape = Shape { width: random.usize(2..=3), height: 3 };
        let search = SolveRequest {
            problem: Some(Problem::Puzzle(crate::random::puzzle(&mut random, shape, 6))),
            strategy: Some(crate::random::strategy(&mut random)),
            ..request(json!({"limits": {"maxExpansions": 50}}))
        };
        let first = client.solve(&search).await;
        let echo = request(serde_json::to_value(&first.started).unwrap());
        let second = client.solve(&echo).await;
        assert_eq!(second.started, first.started);
        assert_eq!(second.events, first.events);
    }
}

/// The size is in bytes.
async fn largest_message_and_event_count(client: &Client, search: &SolveRequest) -> (usize, usize) {
    let mut stream = client.open(search).await.unwrap();
    let (mut largest, mut events) = (0, 0);
    while let Some(response) = stream.message().await.unwrap() {
        largest = largest.max(response.encoded_len());
        if let Some(Update::Trace(trace)) = response.update {
            events += trace.events.len();
        }
    }
    (largest, events)
}

#[tokio::test]
async fn batches_stay_under_1_mib() {
    let client = Service::start().client();
    let small_events = request(json!({"puzzle": {"start": "867254301"}, "detail": "DETAIL_FULL"}));
    let (largest, events) = largest_message_and_event_count(&client, &small_events).await;
    assert!(largest < 1 << 20 && events == 24_438, "{largest} bytes, {events} events");

    // With 100 rows of OPEN, one event of the largest board takes most of a batch.
    let mut board = Board { shape: Shape { width: 32, height: 32 }, tiles: (0..1024).collect() };
    board.tiles.rotate_left(528);
    let mut goal = board.clone();
    goal.tiles[..3].rotate_left(1);
    let large_events = request(json!({
        "puzzle": {"start": board.to_string(), "goal": goal.to_string()},
        "strategy": {"algorithm": "ALGORITHM_BREADTH_FIRST"},
        "limits": {"maxExpansions": 70},
        "openRows": 100,
    }));
    let (largest, events) = largest_message_and_event_count(&client, &large_events).await;
    assert!(
        (700_000..1 << 20).contains(&largest) && events == 70,
        "{largest} bytes, {events} events"
    );
}

#[tokio::test]
async fn a_slow_reader_holds_the_search_back_and_loses_nothing() {
    let server = Server::start();
    // About 25 MB, far more than the buffers on the way hold.
    let search = SolveRequest {
        limits: request(json!({"limits": {"maxExpansions": 40_000}})).limits,
        detail: Detail::Full.into(),
        max_events: Some(i32::MAX),
        ..endless_search()
    };
    let stalled = server.client().await.open(&search).await.unwrap();
    tokio::time::sleep(Duration::from_millis(700)).await;
    assert_eq!(server.log("search finished"), [""; 0]);

    let slow = Transcript::read(stalled).await.unwrap();
    let quick = server.client().await.solve(&search).await;
    assert!(slow.events.iter().zip(1..).all(|(event, sequence)| event.sequence == sequence));
    assert!(slow.events.len() > 150_000 && slow.events == quick.events);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_client_that_leaves_stops_its_search() {
    let server = Server::start();
    let client = server.client().await;
    let searches = [Detail::Progress, Detail::Expansions, Detail::Full]
        .map(|detail| SolveRequest { detail: detail.into(), ..endless_search() });
    // This search sends no events while it works towards the point at which it resumes.
    let silent =
        SolveRequest { resume_after: 1 << 30, max_events: Some(i32::MAX), ..endless_search() };
    for (index, search) in searches.into_iter().chain([silent]).enumerate() {
        let mut stream = client.open(&search).await.unwrap();
        for _ in 0..2 {
            stream.message().await.unwrap().unwrap();
        }
        drop(stream);
        let line = &server.wait_for_log("search finished", index + 1)[index];
        assert!(line.contains("outcome=cancelled"), "{line}");
    }
}

#[tokio::test]
async fn progress_has_growing_counts_and_a_valid_bound() {
    let client = Service::start().client();
    let search = SolveRequest { detail: Detail::Progress.into(), ..endless_search() };
    let mut stream = client.open(&search).await.unwrap();
    let mut expanded = Vec::new();
    while expanded.len() < 2 {
        let Some(Update::Progress(progress)) = stream.message().await.unwrap().unwrap().update
        else {
            continue;
        };
        let statistics = progress.statistics.unwrap_or_default();
        if progress.phase() == Phase::Searching && statistics.expanded_count() > 0 {
            assert_eq!(progress.open_size() + progress.closed_size(), statistics.generated_count());
            // The bound lies between the board's Manhattan distance and its true distance.
            assert!((43.0..=65.0).contains(&progress.lower_bound()), "{progress:?}");
            expanded.push(statistics.expanded_count());
        }
    }
    assert!(expanded[0] < expanded[1]);
}

#[tokio::test]
async fn parity_settles_an_unsolvable_board_without_a_search() {
    let client = Service::start().client();
    for (start, reachable) in [
        ("283164705", Some("snail")),
        ("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", Some("blank-first")),
        ("2 1 3/4 5 0", None),
    ] {
        let search = request(json!({"puzzle": {"start": start}, "detail": "DETAIL_FULL"}));
        let Transcript { events, result, .. } = client.solve(&search).await;
        assert_eq!((result.outcome(), &result.path), (Outcome::Unsolvable, &None), "{start}");
        assert_eq!(events, []);
        assert!(result.reason.contains("parity"), "{}", result.reason);
        assert!(reachable.is_none_or(|goal| result.reason.contains(goal)), "{}", result.reason);
    }
}

#[tokio::test]
async fn the_last_progress_of_a_truncated_trace_matches_the_last_event_of_the_search() {
    let client = Service::start().client();
    let whole = client.solve(&short_search()).await;
    let cut = client.solve(&SolveRequest { max_events: Some(3), ..short_search() }).await;
    let (event, progress) = (whole.events.last().unwrap(), cut.progress.last().unwrap());
    assert_eq!(progress.f, event.node.as_ref().unwrap().f);
    assert_eq!(progress.open_size, event.open_size.map(i64::from));
}
