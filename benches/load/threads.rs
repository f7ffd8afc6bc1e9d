//! A server that the system allows few threads, as in a container with a limit on processes.

#[path = "../../tests/suite/support/thread_limit.rs"]
mod thread_limit;

use std::process::Command;
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use serde_json::json;
use startrace::proto::Outcome;

use crate::searches::eight_puzzle;
use crate::support::{Fallible, SERVER, Server, percentile, request, solve};

const MAX_THREADS: usize = 24;
const SEARCHES: usize = 60;

pub async fn under_a_limit() -> Fallible {
    let search = request(json!({
        "puzzle": {"start": "867254301"},
        "strategy": {"algorithm": "ALGORITHM_BREADTH_FIRST"},
    }));
    let folder = tempfile::tempdir()?;
    let copy = thread_limit::copy_for_anyone(SERVER, folder.path())?;
    let server = Server::spawn(thread_limit::not_as_root(&mut Command::new(copy)), &[])?;
    thread_limit::limit(&server.process, MAX_THREADS)?;
    let client = server.client().await?;
    let began = Instant::now();
    let searches = try_join_all((0..SEARCHES).map(|_| solve(&client, search.clone())));

    let (mut small_times, mut peak_threads) = (Vec::new(), 0.0_f64);
    let small_calls = async {
        let client = server.client().await?;
        loop {
            let began = Instant::now();
            solve(&client, eight_puzzle()).await?;
            small_times.push(began.elapsed().as_secs_f64() * 1e3);
            peak_threads = peak_threads.max(server.status("Threads")?);
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    let results = tokio::select! {
        results = searches => results?,
        failure = small_calls => return failure,
    };
    println!(
        "{SEARCHES} breadth-first searches under a limit of {MAX_THREADS} threads: {} solved in {:.1} s \
         on {peak_threads} threads; the slowest 8-puzzle beside them {:.0} ms",
        results.iter().filter(|(result, _)| result.outcome() == Outcome::Solved).count(),
        began.elapsed().as_secs_f64(),
        percentile(&mut small_times, 1.0),
    );
    Ok(())
}
