//! How long a search outlives its caller.

use std::time::{Duration, Instant};

use serde_json::json;
use startrace::proto::solve_response::Update;
use startrace::proto::{Phase, SolveRequest, SolveResponse};
use tonic::Streaming;

use crate::searches::{DETAILS, HARD_BOARD, a_star, hard};
use crate::support::{Fallible, Server};

pub async fn time_to_stop() -> Fallible {
    let server = Server::start(&["--memory", "2GiB"])?;
    println!(
        "From a caller leaving until its search has stopped and freed its memory (target: 100 ms)"
    );
    let in_heap = |detail| hard(HARD_BOARD, json!({"tieBreak": "TIE_BREAK_ALPHABETICAL"}), detail);
    for detail in DETAILS {
        for (kind, search, mebibytes, rounds) in [
            ("small", a_star(detail), 0, 20),
            ("256 MiB in buckets", a_star(detail), 256, 1),
            ("256 MiB in a heap", in_heap(detail), 256, 1),
        ] {
            let mut longest = 0.0_f64;
            for _ in 0..rounds {
                longest = longest.max(leave(&server, search.clone(), mebibytes << 20).await?);
            }
            println!("  {detail}, {kind}: {longest:.1} ms, the longest of {rounds}");
        }
    }
    Ok(())
}

/// Leaves once the search holds `bytes`, which is often just as a table grows. In milliseconds.
async fn leave(server: &Server, search: SolveRequest, bytes: u64) -> Fallible<f64> {
    let mut stream = server.client().await?.solve(search).await?.into_inner();
    read_to_work(&mut stream).await?;
    while server.metric("memory_used_bytes").await? < bytes {
        let began = Instant::now();
        while began.elapsed() < Duration::from_millis(50) {
            read_to_work(&mut stream).await?;
        }
    }
    let began = Instant::now();
    drop(stream);
    while server.metric("searches_running").await? > 0 {
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
    Ok(began.elapsed().as_secs_f64() * 1e3)
}

/// Reads up to the next sign that the search is computing.
pub async fn read_to_work(stream: &mut Streaming<SolveResponse>) -> Fallible {
    loop {
        match stream.message().await?.ok_or("the search ended")?.update {
            Some(Update::Trace(_)) => return Ok(()),
            Some(Update::Progress(it)) if it.phase() == Phase::Searching => return Ok(()),
            _ => {}
        }
    }
}
