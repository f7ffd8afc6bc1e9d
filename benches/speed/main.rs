//! Speed on one core, through gRPC on loopback, beside other crates in the same run.

mod all_goals;
mod boards;
mod find_path;
mod grids;
mod large;
mod peer;
mod roads;
mod routes;
mod scale;
mod strategies;
mod stream;
#[path = "../support/mod.rs"]
mod support;

use std::path::PathBuf;
use std::time::Instant;

use clap::{Parser, ValueEnum};
use serde_json::json;
use startrace::proto::SearchResult;

use boards::{Case, GOAL};
use support::{Fallible, Server, request, solve};

/// The ten boards of Korf's hundred that A* with Manhattan distance solves in seconds.
const EASY_KORF_NUMBERS: [usize; 10] = [2, 5, 9, 12, 13, 19, 23, 28, 30, 45];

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
    /// A folder of roads in DIMACS form; without it, seeded roads
    #[arg(long)]
    roads: Option<PathBuf>,
    /// The parts to run [default: all]
    parts: Vec<Part>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    AStar,
    Strategies,
    /// IDA*, then the pattern databases, which are measured against the peer's IDA*
    Shortest,
    Anytime,
    Large,
    Latency,
    Grids,
    GridStrategies,
    GridMemory,
    Roads,
    AllGoals,
    Stream,
    /// Every RPC and command, on small and large problems
    Scale,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible {
    let arguments = Arguments::parse();
    let read = |path: &Option<PathBuf>| path.as_deref().map(boards::read).transpose();
    let (easy_15_puzzles, all_15_puzzles) = match read(&arguments.korf100)? {
        Some(all_15_puzzles) => (
            EASY_KORF_NUMBERS.map(|number| all_15_puzzles[number - 1].clone()).to_vec(),
            all_15_puzzles,
        ),
        None => (boards::seeded(4, 10, 70), boards::seeded(4, 100, 1001)),
    };
    let all_24_puzzles =
        read(&arguments.korf_felner50)?.unwrap_or_else(|| boards::seeded(5, 10, 5001));
    let is_wanted = |part| arguments.parts.is_empty() || arguments.parts.contains(&part);
    peer::build()?;

    if is_wanted(Part::AStar) {
        against_peer("A*", &easy_15_puzzles, "ALGORITHM_A_STAR", "astar").await?;
    }
    if is_wanted(Part::Strategies) {
        strategies::run().await?;
    }
    if is_wanted(Part::Shortest) {
        let peer_seconds =
            against_peer("IDA*", &easy_15_puzzles, "ALGORITHM_IDA_STAR", "idastar").await?;
        find_path::shortest(&all_15_puzzles, peer_seconds).await?;
    }
    if is_wanted(Part::Anytime) {
        find_path::anytime(&all_24_puzzles).await?;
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
    if is_wanted(Part::GridStrategies) {
        grids::strategies(arguments.maps.as_deref()).await?;
    }
    if is_wanted(Part::Roads) {
        roads::against_peers(arguments.roads.as_deref()).await?;
    }
    if is_wanted(Part::Scale) {
        scale::run().await?;
    }
    if is_wanted(Part::AllGoals) {
        all_goals::run().await?;
    }
    if is_wanted(Part::Stream) {
        stream::run(&easy_15_puzzles[0]).await?;
    }
    Ok(())
}

async fn search(server: &Server, case: &Case, algorithm: &str) -> Fallible<SearchResult> {
    let request = request(json!({
        "puzzle": {"start": case.board.text(), "goal": GOAL.name(), "heuristic": "HEURISTIC_MANHATTAN"},
        "strategy": {"algorithm": algorithm},
        "detail": "DETAIL_PROGRESS",
    }));
    let (result, _) = solve(&server.client().await?, request).await?;
    Ok(result)
}

/// Times an algorithm against the peer's. They take turns board by board, so that both meet the
/// same noise. Returns the peer's seconds.
async fn against_peer(
    name: &str,
    cases: &[Case],
    algorithm: &str,
    peer_algorithm: &str,
) -> Fallible<f64> {
    let server = Server::start(&[])?;
    let (mut our_seconds, mut peer_seconds, mut expanded) = (0.0, 0.0, 0);
    for case in cases {
        let tiles = case.board.tiles.iter().map(ToString::to_string);
        let arguments = Vec::from_iter([peer_algorithm.to_owned()].into_iter().chain(tiles));
        let (length, seconds) = peer::run("puzzle", &arguments, "")?;
        let length = length as usize;
        peer_seconds += seconds;
        let start = Instant::now();
        let result = search(&server, case, algorithm).await?;
        our_seconds += start.elapsed().as_secs_f64();
        assert_eq!(result.path.ok_or("no path")?.moves.len(), length);
        assert!(case.length.is_none_or(|published| published == length));
        expanded += result.statistics.unwrap_or_default().expanded_count();
    }
    let ratio = peer_seconds / our_seconds;
    println!(
        "{name}, Manhattan: {our_seconds:.2} s for {expanded} expansions; peer {peer_seconds:.2} s; {ratio:.1} times as fast"
    );
    Ok(peer_seconds)
}
