//! Speed on one core, through gRPC on loopback, beside the `pathfinding` crate in the same run.

mod boards;
mod peer;
#[path = "../support/mod.rs"]
mod support;

use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use serde_json::json;
use startrace::proto::SearchResult;
use startrace::puzzle::board::Board;

use boards::{Case, GOAL};
use support::{Fallible, Server, request, solve};

/// The boards of Korf's hundred that A* with Manhattan solves in seconds.
const THE_TEN: [usize; 10] = [2, 5, 9, 12, 13, 19, 23, 28, 30, 45];

#[derive(Parser)]
struct Arguments {
    /// Korf's hundred 15-puzzles; without it, seeded boards
    #[arg(long)]
    korf100: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible {
    let arguments = Arguments::parse();
    let ten = match arguments.korf100.as_deref().map(boards::read).transpose()? {
        Some(hundred) => THE_TEN.map(|number| hundred[number - 1].clone()).to_vec(),
        None => boards::seeded(4, 10, 70),
    };
    race("A*", &ten, "ALGORITHM_A_STAR", peer::a_star).await?;
    memory(&ten[0]).await
}

async fn search(server: &Server, case: &Case, algorithm: &str) -> Fallible<SearchResult> {
    let request = request(json!({
        "puzzle": {"start": case.board.text(), "goal": GOAL.name(), "heuristic": "HEURISTIC_MANHATTAN"},
        "strategy": {"algorithm": algorithm},
        "detail": "DETAIL_PROGRESS",
    }));
    Ok(solve(&server.client().await?, request).await?.0)
}

/// Takes turns with the peer, board by board, so that both meet the same noise. Returns its time.
async fn race(
    name: &str,
    cases: &[Case],
    algorithm: &str,
    peer: fn(&Board) -> usize,
) -> Fallible<f64> {
    let server = Server::start(&[])?;
    let (mut ours, mut theirs, mut expanded) = (0.0, 0.0, 0);
    for case in cases {
        let start = Instant::now();
        let length = peer(&case.board);
        theirs += start.elapsed().as_secs_f64();
        let start = Instant::now();
        let result = search(&server, case, algorithm).await?;
        ours += start.elapsed().as_secs_f64();
        assert_eq!(result.path.ok_or("no path")?.moves.len(), length);
        assert!(case.length.is_none_or(|published| published == length));
        expanded += result.statistics.unwrap_or_default().expanded_count();
    }
    let ratio = theirs / ours;
    println!(
        "{name}, Manhattan: {ours:.2} s for {expanded} expansions; peer {theirs:.2} s; {ratio:.1} times as fast"
    );
    Ok(theirs)
}

async fn memory(case: &Case) -> Fallible {
    let server = Server::start(&[])?;
    let result = search(&server, case, "ALGORITHM_A_STAR").await?;
    let states = result.statistics.unwrap_or_default().generated_count();
    let bytes = server.status("VmHWM")? * 1024.0 / states as f64;
    println!("A*, memory: {bytes:.1} bytes a state at the server's peak, for {states} states");
    Ok(())
}
