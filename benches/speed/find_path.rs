//! `FindPath` on boards of each size.

use std::time::{Duration, Instant};

use startrace::proto::find_path_request::Problem;
use startrace::proto::{FindPathRequest, Limits, Puzzle, SearchResult};
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;

use crate::boards::{self, Case, GOAL};
use crate::strategies::HARDEST;
use crate::support::{Client, Fallible, Server, percentile};

/// The result, and the seconds that it took.
async fn find(
    client: &mut Client,
    start: &str,
    time: Option<Duration>,
) -> Fallible<(SearchResult, f64)> {
    let puzzle = Puzzle { start: start.into(), goal: GOAL.name().into(), ..Puzzle::default() };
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

pub async fn shortest(cases: &[Case], peer_seconds: f64) -> Fallible {
    let folder = tempfile::tempdir()?;
    let flags = ["--cache-dir", folder.path().to_str().ok_or("the folder's name is not text")?];
    let hard = cases[0].board.text();
    let mut server = None;
    for how in ["built", "loaded"] {
        let server = server.insert(Server::start(&flags)?);
        let seconds = find(&mut server.client().await?, &hard, None).await?.1;
        let [held, peak] =
            [server.status("VmRSS")?, server.status("VmHWM")?].map(|it| it * 1024.0 / 1e6);
        println!(
            "Tables {how}: first answer in {seconds:.2} s; {held:.0} MB resident, {peak:.0} MB at the peak"
        );
    }

    let mut client = server.as_ref().ok_or("no server")?.client().await?;
    let (mut moves, mut seconds) = (0, 0.0);
    for case in cases {
        let (result, time) = find(&mut client, &case.board.text(), None).await?;
        assert!(result.proven_optimal() && case.length.is_none_or(|it| it == length(&result)));
        (moves, seconds) = (moves + length(&result), seconds + time);
    }
    let (count, share) = (cases.len(), peer_seconds / seconds);
    println!(
        "FindPath, {count} 15-puzzles: {seconds:.3} s, 1/{share:.0} of the peer's IDA* on the ten; {moves} moves"
    );

    let (result, seconds) = find(&mut client, HARDEST, Some(Duration::from_secs(60))).await?;
    assert!(result.proven_optimal());
    println!("FindPath, a 15-puzzle of {} moves: {seconds:.2} s", length(&result));
    Ok(())
}

pub async fn anytime(cases: &[Case]) -> Fallible {
    let server = Server::start(&[])?;
    let mut client = server.client().await?;
    let (mut moves, mut bounds) = (0, 0.0);
    for case in cases {
        let (result, _) =
            find(&mut client, &case.board.text(), Some(Duration::from_secs(1))).await?;
        (moves, bounds) = (moves + length(&result), bounds + result.lower_bound());
    }
    let shortest: Option<usize> = cases.iter().map(|case| case.length).sum();
    let (name, base) = shortest.map_or(("lower bounds", bounds), |it| ("shortest", it as f64));
    let (count, ratio) = (cases.len(), moves as f64 / base);
    println!(
        "FindPath, {count} 24-puzzles at 1 s each: {moves} moves, {ratio:.3} times the {name}"
    );
    Ok(())
}

pub async fn latency() -> Fallible {
    let server = Server::start(&[])?;
    let channel = server.channel().await?;
    let (mut client, mut health) = (Client::new(channel.clone()), HealthClient::new(channel));
    let (mut paths, mut checks) = (Vec::new(), Vec::new());
    for case in boards::seeded(3, 5000, 201) {
        paths.push(find(&mut client, &case.board.text(), None).await?.1 * 1e6);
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
