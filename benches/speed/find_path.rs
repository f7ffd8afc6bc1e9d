//! `FindPath` on boards of each size.

use std::time::{Duration, Instant};

use startrace::proto::find_path_request::Problem;
use startrace::proto::{FindPathRequest, Limits, Puzzle, SearchResult};
use startrace::puzzle::goal::NamedGoal;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;

use crate::boards::{self, Case, GOAL, HARDEST};
use crate::support::{Client, Fallible, Server, percentile};

/// Calls FindPath. Returns the result, and the seconds that it took.
async fn find(
    client: &mut Client,
    start: &str,
    goal: NamedGoal,
    time: Option<Duration>,
) -> Fallible<(SearchResult, f64)> {
    let puzzle = Puzzle { start: start.into(), goal: goal.name().into(), ..Puzzle::default() };
    let limits = time.map(|time| Limits { max_time: Some(time.into()), max_expansions: None });
    let began = Instant::now();
    let response = client
        .find_path(FindPathRequest { problem: Some(Problem::Puzzle(puzzle)), limits })
        .await?;
    Ok((response.into_inner().result.ok_or("no result")?, began.elapsed().as_secs_f64()))
}

fn length(result: &SearchResult) -> usize {
    result.path.as_ref().expect("every board has a path").moves.len()
}

/// Times shortest paths for 15-puzzles, and the building and loading of the pattern databases.
pub async fn shortest(cases: &[Case], peer_seconds: f64) -> Fallible {
    let folder = tempfile::tempdir()?;
    let flags = ["--cache-dir", folder.path().to_str().ok_or("the folder's name is not text")?];
    let hard = cases[0].board.text();
    let mut server = None;
    for how in ["built", "loaded"] {
        let server = server.insert(Server::start(&flags)?);
        let (_, seconds) = find(&mut server.client().await?, &hard, GOAL, None).await?;
        let [held, peak] =
            [server.status("VmRSS")?, server.status("VmHWM")?].map(|kib| kib * 1024.0 / 1e6);
        println!(
            "Tables {how}: first answer in {seconds:.2} s; {held:.0} MB resident, {peak:.0} MB at the peak"
        );
    }

    let mut client = server.as_ref().ok_or("no server")?.client().await?;
    let (mut moves, mut seconds) = (0, 0.0);
    for case in cases {
        let (result, time) = find(&mut client, &case.board.text(), GOAL, None).await?;
        assert!(
            result.proven_optimal()
                && case.length.is_none_or(|published| published == length(&result))
        );
        moves += length(&result);
        seconds += time;
    }
    let (count, share) = (cases.len(), peer_seconds / seconds);
    println!(
        "FindPath, {count} 15-puzzles: {seconds:.3} s, 1/{share:.0} of the peer's IDA* on the ten; {moves} moves"
    );

    let (result, seconds) = find(&mut client, HARDEST, GOAL, Some(Duration::from_secs(60))).await?;
    assert!(result.proven_optimal());
    println!("FindPath, a 15-puzzle of {} moves: {seconds:.2} s", length(&result));
    Ok(())
}

/// The total length of the paths for some boards, and how it compares.
pub struct PathLengths {
    pub moves: usize,
    /// `moves` divided by the total of the published lengths, or else of the proven lower bounds.
    pub ratio: f64,
    pub has_published: bool,
}

/// Solves each board within `time`.
pub async fn path_lengths(
    client: &mut Client,
    cases: &[Case],
    goal: NamedGoal,
    time: Duration,
) -> Fallible<PathLengths> {
    let (mut moves, mut bounds) = (0, 0.0);
    for case in cases {
        let (result, _) = find(client, &case.board.text(), goal, Some(time)).await?;
        moves += length(&result);
        bounds += result.lower_bound();
    }
    let published: Option<usize> = cases.iter().map(|case| case.length).sum();
    let ratio = moves as f64 / published.map_or(bounds, |total| total as f64);
    Ok(PathLengths { moves, ratio, has_published: published.is_some() })
}

/// Measures how short the paths for 24-puzzles are after one second.
pub async fn anytime(cases: &[Case]) -> Fallible {
    let server = Server::start(&[])?;
    let mut client = server.client().await?;
    let PathLengths { moves, ratio, has_published } =
        path_lengths(&mut client, cases, GOAL, Duration::from_secs(1)).await?;
    let count = cases.len();
    let name = if has_published { "shortest" } else { "lower bounds" };
    println!(
        "FindPath, {count} 24-puzzles at 1 s each: {moves} moves, {ratio:.3} times the {name}"
    );
    Ok(())
}

/// Compares the time of a call for an 8-puzzle with that of a health check.
pub async fn latency() -> Fallible {
    let server = Server::start(&[])?;
    let channel = server.channel().await?;
    let (mut client, mut health) = (Client::new(channel.clone()), HealthClient::new(channel));
    let (mut paths, mut checks) = (Vec::new(), Vec::new());
    for case in boards::seeded(3, 5000, 201) {
        let (_, seconds) = find(&mut client, &case.board.text(), GOAL, None).await?;
        paths.push(seconds * 1e6);
        let began = Instant::now();
        health.check(HealthCheckRequest::default()).await?;
        checks.push(began.elapsed().as_secs_f64() * 1e6);
    }
    let (path, check) = (percentile(&mut paths, 0.5), percentile(&mut checks, 0.5));
    println!(
        "FindPath, 8-puzzles: median {path:.0} µs, {:.2} times a health check's {check:.0} µs",
        path / check
    );
    Ok(())
}
