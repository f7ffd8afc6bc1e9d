//! A whole class that does the same thing at once, and one member that floods the server.

use std::time::{Duration, Instant};

use futures_util::future::{join_all, try_join_all};
use serde_json::{Value, json};
use startrace::proto::tutor_service_client::TutorServiceClient;
use startrace::proto::{FindPathRequest, GetHintRequest, Outcome};

use crate::searches::{a_star, eight_puzzle, ida_star, shuffled_board};
use crate::support::{Fallible, Server, percentile, request, solve};

const CLASS: usize = 100;
const FLOOD: usize = 700;

pub fn message<T: serde::de::DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).expect("the benchmark's requests are valid")
}

/// The first calls after a restart, with no tables on disk, and then with them.
pub async fn cold_start() -> Fallible {
    let cache = tempfile::tempdir()?;
    let cache = cache.path().to_str().ok_or("the folder's name is not text")?;
    for tables in ["built", "loaded"] {
        let server = Server::start(&["--memory", "512MiB", "--cache-dir", cache])?;
        let (client, mut random) = (server.client().await?, fastrand::Rng::with_seed(1));
        let began = Instant::now();
        let calls = (0..CLASS).map(|_| {
            let puzzle = json!({"start": shuffled_board(&mut random), "goal": "blank-first"});
            let (mut client, call) = (client.clone(), message(json!({"puzzle": puzzle})));
            async move { client.find_path(tonic::Request::<FindPathRequest>::new(call)).await }
        });
        let results = try_join_all(calls)
            .await?
            .into_iter()
            .flat_map(|response| response.into_inner().result);
        println!(
            "{CLASS} 15-puzzles by FindPath while the tables are {tables}: {} proven in {:.1} s; {}",
            results.filter(|result| result.proven_optimal()).count(),
            began.elapsed().as_secs_f64(),
            server.peak(512)?,
        );
    }
    Ok(())
}

pub async fn equal_searches() -> Fallible {
    let search = request(json!({
        "puzzle": {"start": "867254301"},
        "strategy": {"algorithm": "ALGORITHM_BREADTH_FIRST"},
    }));
    // The first has room for all of them at once.
    for mebibytes in [4096, 256] {
        let server = Server::start(&["--memory", &format!("{mebibytes}MiB")])?;
        let clients = try_join_all((0..CLASS).map(|_| server.client())).await?;
        let began = Instant::now();
        let results =
            try_join_all(clients.iter().map(|client| solve(client, search.clone()))).await?;
        println!(
            "{CLASS} equal breadth-first searches in {mebibytes} MiB: {} solved in {:.1} s, after {} restarts; {}",
            results.iter().filter(|(result, _)| result.outcome() == Outcome::Solved).count(),
            began.elapsed().as_secs_f64(),
            server.metric("restarts_total").await.unwrap_or(0),
            server.peak(mebibytes)?,
        );
    }
    Ok(())
}

pub async fn flood() -> Fallible {
    println!("Beside {FLOOD} long Solves that nobody reads, in 256 MiB (target: 1,000 ms)");
    let hint: GetHintRequest = message(json!({"puzzle": {"start": "724506831"}}));
    for (kind, search) in [
        ("IDA* with events", ida_star("DETAIL_FULL")),
        ("IDA* without", ida_star("DETAIL_PROGRESS")),
        ("A* without", a_star("DETAIL_PROGRESS")),
    ] {
        let server = Server::start(&["--memory", "256MiB"])?;
        let (flooder, client) = (server.client().await?, server.client().await?);
        let mut tutor = TutorServiceClient::new(server.channel().await?);
        let mut unread = Vec::new();
        for _ in 0..FLOOD {
            // A full window of the connection does not hold up the headers.
            unread.push(flooder.clone().solve(search.clone()).await?);
        }
        let (mut hints, mut searches, start) = (Vec::new(), Vec::new(), Instant::now());
        while start.elapsed() < Duration::from_secs(10) {
            let began = Instant::now();
            tutor.get_hint(hint.clone()).await?;
            hints.push(began.elapsed().as_secs_f64() * 1e3);
            let began = Instant::now();
            solve(&client, eight_puzzle()).await?;
            searches.push(began.elapsed().as_secs_f64() * 1e3);
        }
        let [hint, search] = [hints, searches].map(|mut times| percentile(&mut times, 1.0));
        println!(
            "  {kind}: the slowest hint {hint:.0} ms, the slowest 8-puzzle {search:.0} ms; {}",
            server.peak(256)?
        );
    }
    Ok(())
}

/// One long search, alone and beside callers who each send a short one as soon as the last is answered.
pub async fn long_among_short() -> Fallible {
    let server = Server::start(&[])?;
    let client = server.client().await?;
    let mut long = a_star("DETAIL_PROGRESS");
    long.limits = Some(message(json!({"maxExpansions": 3_000_000})));
    let short = request(json!({"puzzle": {"start": "867254301"}, "detail": "DETAIL_PROGRESS"}));
    let mut seconds = Vec::new();
    for callers in [0, 64] {
        let flow = join_all((0..callers).map(
            async |_| {
                while solve(&client, short.clone()).await.is_ok() {}
            },
        ));
        let began = Instant::now();
        tokio::select! {
            _ = flow, if callers > 0 => return Err("the short searches failed".into()),
            result = solve(&client, long.clone()) => result?,
        };
        seconds.push(began.elapsed().as_secs_f64());
    }
    println!(
        "3 M expansions: {:.1} s alone, {:.1} s beside 64 loops of short searches",
        seconds[0], seconds[1]
    );
    Ok(())
}
