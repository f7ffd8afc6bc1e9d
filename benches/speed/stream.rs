//! Measures the events a second of a full trace, sent to a client that uses tonic's own codec. The
//! project's client has a quicker codec.

use std::time::Instant;

use http::uri::PathAndQuery;
use serde_json::json;
use startrace::proto::solve_response::Update;
use startrace::proto::{SolveRequest, SolveResponse};
use tonic::client::Grpc;
use tonic::transport::Channel;
use tonic_prost::ProstCodec;

use crate::boards::{Case, GOAL};
use crate::support::{Fallible, Server, request};

/// Pins the server to one core and this process to another. That lasts, so this part must run last.
pub async fn run(case: &Case) -> Fallible {
    let server = Server::start(&[])?;
    for (core, process) in [("0", server.process.id()), ("1", std::process::id())] {
        let arguments = ["--all-tasks", "--cpu-list", "--pid", core, &process.to_string()];
        assert!(std::process::Command::new("taskset").args(arguments).output()?.status.success());
    }
    let small = json!({"start": "867254301"});
    let large = json!({"start": case.board.text(), "goal": GOAL.name(), "heuristic": "HEURISTIC_MANHATTAN"});
    for (name, puzzle) in [("8-puzzle", small), ("15-puzzle", large)] {
        let request = request(json!({
            "puzzle": puzzle,
            "limits": {"maxExpansions": 500_000},
            "detail": "DETAIL_FULL",
            "maxEvents": i32::MAX,
        }));
        let (mut client, start, mut events) =
            (Grpc::new(server.channel().await?), Instant::now(), 0);
        while events < 6_000_000 {
            events += count_events(&mut client, request.clone()).await?;
        }
        let rate = f64::from(events) / start.elapsed().as_secs_f64() / 1e6;
        println!("DETAIL_FULL, {name}: {rate:.2} million events a second");
    }
    Ok(())
}

async fn count_events(client: &mut Grpc<Channel>, request: SolveRequest) -> Fallible<u32> {
    let path = PathAndQuery::from_static("/startrace.v1.SearchService/Solve");
    let codec = ProstCodec::<SolveRequest, SolveResponse>::default();
    client.ready().await?;
    let mut stream =
        client.server_streaming(tonic::Request::new(request), path, codec).await?.into_inner();
    let mut count = 0;
    while let Some(response) = stream.message().await? {
        if let Some(Update::Trace(trace)) = response.update {
            count += trace.events.len() as u32;
        }
    }
    Ok(count)
}
