//! The resident size under pressure, and afterwards.

use std::time::Duration;

use futures_util::future::try_join_all;
use serde_json::json;
use startrace::proto::Limit;

use crate::searches::{HARD_BOARD, a_star, hard, reversed_board};
use crate::support::{Fallible, Server, solve};

/// An idle thread of the blocking pool ends after ten seconds.
const SETTLING: Duration = Duration::from_secs(13);

pub async fn peak() -> Fallible {
    let server = Server::start(&["--memory", "512MiB"])?;
    let client = server.client().await?;
    let searches = [
        a_star("DETAIL_PROGRESS"),
        hard(HARD_BOARD, json!({"tieBreak": "TIE_BREAK_OLDEST"}), "DETAIL_PROGRESS"),
        hard(&reversed_board(5), json!({}), "DETAIL_PROGRESS"),
        hard(&reversed_board(10), json!({}), "DETAIL_PROGRESS"),
    ];
    let calls = searches.iter().cycle().take(16).map(|search| solve(&client, search.clone()));
    let results = try_join_all(calls).await?.into_iter().map(|(result, _)| result);
    let bounded =
        results.filter(|it| it.limit() == Limit::Memory && it.lower_bound() > 0.0).count();
    let peak = server.status("VmHWM")? / 1024.0;
    tokio::time::sleep(Duration::from_secs(2)).await;
    println!("16 hungry searches in 512 MiB: {bounded} ended with a lower bound");
    println!("  peak {peak:.0} MiB, {:.2} times the budget (target: 1.25)", peak / 512.0);
    report("afterwards", &server)
}

pub async fn after_cancelled_streams() -> Fallible {
    let server = Server::start(&[])?;
    let clients = try_join_all((0..10).map(|_| server.client())).await?;
    println!("10,000 streams, each cancelled after its first event");
    report("before", &server)?;
    let callers = clients.iter().cycle().take(100).map(async |client| -> Fallible {
        for _ in 0..100 {
            let mut stream = client.clone().solve(a_star("DETAIL_FULL")).await?.into_inner();
            crate::leaving::read_to_work(&mut stream).await?;
        }
        Ok(())
    });
    try_join_all(callers).await?;
    report("at once", &server)?;
    tokio::time::sleep(SETTLING).await;
    report("at idle", &server)
}

fn report(moment: &str, server: &Server) -> Fallible {
    let (threads, resident) = (server.status("Threads")?, server.status("VmRSS")? / 1024.0);
    println!("  {moment}: {threads} threads, {resident:.1} MiB");
    Ok(())
}
