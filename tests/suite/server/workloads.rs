//! Searches that load a server in different ways.

use serde_json::json;
use startrace::proto::search_service_client::SearchServiceClient;
use startrace::proto::solve_response::Update;
use startrace::proto::{Outcome, Phase, SolveRequest, SolveResponse};
use tonic::transport::Channel;
use tonic::{Status, Streaming};

use crate::support::{Client, HARD_BOARD, Server, TIMEOUT, Transcript, request};

pub type Stream = Streaming<SolveResponse>;

/// Five moves, and five expansions.
pub fn short() -> SolveRequest {
    request(json!({"puzzle": {"start": "283164705", "goal": "snail"}, "detail": "DETAIL_FULL"}))
}

/// It fills any memory.
pub fn hungry() -> SolveRequest {
    request(json!({
        "puzzle": {"start": HARD_BOARD, "goal": "blank-first", "heuristic": "HEURISTIC_MANHATTAN"},
        "detail": "DETAIL_PROGRESS",
    }))
}

/// It takes only time.
pub fn endless() -> SolveRequest {
    request(json!({
        "puzzle": {"start": HARD_BOARD, "goal": "blank-first", "heuristic": "HEURISTIC_MISPLACED"},
        "strategy": {"algorithm": "ALGORITHM_IDA_STAR"},
        "limits": {"maxTime": "600s"},
        "detail": "DETAIL_PROGRESS",
    }))
}

/// The same search, with all of its events.
pub fn traced(search: SolveRequest) -> SolveRequest {
    let detail = startrace::proto::Detail::Expansions.into();
    SolveRequest { detail, max_events: Some(i32::MAX), ..search }
}

/// Its streams stall soon when they are not read, and without stalling each other.
pub async fn narrow_channel(server: &Server) -> Channel {
    let endpoint = Channel::from_shared(server.url()).unwrap();
    let endpoint =
        endpoint.initial_stream_window_size(64 << 10).initial_connection_window_size(1 << 30);
    endpoint.connect().await.unwrap()
}

pub async fn narrow_client(server: &Server) -> Client {
    Client(SearchServiceClient::new(narrow_channel(server).await))
}

pub async fn open_many(client: &Client, search: &SolveRequest, count: usize) -> Vec<Stream> {
    let mut streams = Vec::new();
    for _ in 0..count {
        streams.push(client.open(search).await.unwrap());
    }
    streams
}

pub async fn soon<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(TIMEOUT, future).await.expect("it did not happen")
}

pub async fn assert_short_call_succeeds(client: &Client) {
    assert_eq!(soon(client.solve(&short())).await.result.outcome(), Outcome::Solved);
}

pub async fn read_to_phase(stream: &mut Stream, phase: Phase) {
    soon(async {
        while !matches!(
            stream.message().await.unwrap().unwrap().update,
            Some(Update::Progress(progress)) if progress.phase() == phase
        ) {}
    })
    .await;
}

/// Reads until the search has computed for half a second, by which time it is a long one.
pub async fn read_until_long(stream: &mut Stream) {
    soon(async {
        while !matches!(
            stream.message().await.unwrap().unwrap().update,
            Some(Update::Progress(progress))
                if progress.statistics.and_then(|counts| counts.elapsed).is_some_and(|time| time.nanos >= 500_000_000)
        ) {}
    })
    .await;
}

/// The last update of a stream, or its error.
pub async fn ending(mut stream: Stream) -> Result<Update, Status> {
    let mut last = None;
    soon(async {
        while let Some(response) = stream.message().await? {
            last = response.update;
        }
        Ok(last.unwrap())
    })
    .await
}

pub fn assert_no_gap(found: &Transcript) {
    assert!(found.events.iter().zip(1..).all(|(event, number)| event.sequence == number));
}
