//! Short calls on a busy server.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use startrace::proto::{FindPathRequest, Puzzle, find_path_request};

use crate::searches::{a_star, eight_puzzle, ida_star};
use crate::support::{Fallible, Server, percentile, solve};

const CALLS: usize = 500;

pub async fn beside_long_ones() -> Fallible {
    let server = Server::start(&[])?;
    let mut streams = Vec::new();
    let endless = [a_star, ida_star].repeat(4).into_iter().map(|search| search("DETAIL_PROGRESS"));
    for search in endless.chain(vec![ida_star("DETAIL_FULL"); 100]) {
        streams.push(server.client().await?.solve(search).await?);
    }
    // The readers' windows fill meanwhile.
    tokio::time::sleep(Duration::from_secs(3)).await;

    let mut client = server.client().await?;
    let puzzle = Puzzle { start: "724506831".into(), ..Puzzle::default() };
    let problem = Some(find_path_request::Problem::Puzzle(puzzle));
    let (mut solves, mut paths) = (Vec::new(), Vec::new());
    for _ in 0..CALLS {
        let began = Instant::now();
        solve(&client, eight_puzzle()).await?;
        solves.push(began.elapsed().as_secs_f64() * 1e3);
        let began = Instant::now();
        client.find_path(FindPathRequest { problem: problem.clone(), limits: None }).await?;
        paths.push(began.elapsed().as_secs_f64() * 1e3);
    }
    println!("8-puzzles beside 8 endless searches and 100 stalled readers (target: p99 50 ms)");
    for (rpc, mut times) in [("Solve", solves), ("FindPath", paths)] {
        let [median, p99, most] = [0.5, 0.99, 1.0].map(|share| percentile(&mut times, share));
        println!("  {rpc}: median {median:.1} ms, p99 {p99:.1} ms, longest {most:.1} ms");
    }
    Ok(())
}

pub async fn all_at_once() -> Fallible {
    let server = Server::start(&[])?;
    let clients = try_join_all((0..50).map(|_| server.client())).await?;
    let (_, events) = solve(&clients[0], eight_puzzle()).await?;
    let began = Instant::now();
    let calls = clients.iter().cycle().take(1000).map(|client| solve(client, eight_puzzle()));
    let complete = try_join_all(calls).await?.iter().filter(|found| found.1 == events).count();
    println!(
        "1,000 streams of {events} events over 50 connections: {complete} complete in {:.2} s, peak {:.0} MiB",
        began.elapsed().as_secs_f64(),
        server.status("VmHWM")? / 1024.0
    );
    Ok(())
}
