//! Speed on one core, through gRPC on loopback, beside the `pathfinding` crate in the same run.

mod boards;
mod deepening;
mod find_path;
mod grids;
mod large;
mod peer;
#[path = "../support/mod.rs"]
mod support;

use std::path::PathBuf;
use std::time::Instant;

use clap::{Parser, ValueEnum};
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
    /// Korf and Felner's fifty 24-puzzles; without it, seeded boards
    #[arg(long)]
    korf_felner50: Option<PathBuf>,
    /// DeepCubeA's 24-, 35- and 48-puzzles; without it, seeded boards
    #[arg(long)]
    deepcubea: Option<PathBuf>,
    /// A folder of MovingAI maps and their scenarios; without it, seeded maps
    #[arg(long)]
    maps: Option<PathBuf>,
    /// The parts to run [default: all]
    parts: Vec<Part>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    AStar,
    Deepening,
    /// IDA*, then the pattern databases, which are measured against the peer's IDA*
    Shortest,
    Anytime,
    Large,
    Latency,
    Grids,
    GridMemory,
    Stream,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible {
    let arguments = Arguments::parse();
    let read = |path: &Option<PathBuf>| path.as_deref().map(boards::read).transpose();
    let (ten, hundred) = match read(&arguments.korf100)? {
        Some(hundred) => (THE_TEN.map(|number| hundred[number - 1].clone()).to_vec(), hundred),
        None => (boards::seeded(4, 10, 70), boards::seeded(4, 100, 1001)),
    };
    let fifty = read(&arguments.korf_felner50)?.unwrap_or_else(|| boards::seeded(5, 10, 5001));
    let is_wanted = |part| arguments.parts.is_empty() || arguments.parts.contains(&part);

    if is_wanted(Part::AStar) {
        against_peer("A*", &ten, "ALGORITHM_A_STAR", peer::a_star).await?;
        memory(&ten[0]).await?;
    }
    if is_wanted(Part::Deepening) {
        deepening::against_a_star(&ten[0]).await?;
    }
    if is_wanted(Part::Shortest) {
        let peer_seconds = against_peer("IDA*", &ten, "ALGORITHM_IDA_STAR", peer::ida_star).await?;
        find_path::shortest(&hundred, peer_seconds).await?;
    }
    if is_wanted(Part::Anytime) {
        find_path::anytime(&fifty).await?;
    }
    if is_wanted(Part::Large) {
        large::lengths(arguments.deepcubea.as_deref()).await?;
    }
    if is_wanted(Part::Latency) {
        find_path::latency().await?;
    }
    if is_wanted(Part::Grids) {
        grids::against_peer(arguments.maps.as_deref()).await?;
    }
    if is_wanted(Part::GridMemory) {
        grids::memory().await?;
    }
    if is_wanted(Part::Stream) {
        stream(&ten[0]).await?;
    }
    Ok(())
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
async fn against_peer(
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

/// The server is held to one core and this process to another, so it comes last.
async fn stream(case: &Case) -> Fallible {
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
        let (client, start, mut events) = (server.client().await?, Instant::now(), 0);
        while events < 6_000_000 {
            events += solve(&client, request.clone()).await?.1;
        }
        let rate = f64::from(events) / start.elapsed().as_secs_f64() / 1e6;
        println!("DETAIL_FULL, {name}: {rate:.2} million events a second");
    }
    Ok(())
}
