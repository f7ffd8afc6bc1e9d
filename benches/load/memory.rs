//! The resident size under pressure, and afterwards.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use serde_json::json;
use startrace::proto::tutor_service_client::TutorServiceClient;
use startrace::proto::{AuditHeuristicRequest, Limit};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::class::message;
use crate::searches::{HARD_BOARD, a_star, hard, reversed_board};
use crate::support::{Fallible, Server, solve};

/// An idle thread ends after ten seconds.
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
    let began = Instant::now();
    let calls = searches.iter().cycle().take(16).map(|search| solve(&client, search.clone()));
    let results = try_join_all(calls).await?.into_iter().map(|(result, _)| result);
    let bounded = results
        .filter(|result| result.limit() == Limit::Memory && result.lower_bound() > 0.0)
        .count();
    let (peak, seconds) = (server.peak(512)?, began.elapsed().as_secs_f64());
    tokio::time::sleep(Duration::from_secs(2)).await;
    println!(
        "16 hungry searches in 512 MiB: {bounded} ended with a lower bound in {seconds:.0} s; {peak}"
    );
    report("afterwards", &server)
}

/// Each is a graph of 90,000 edges, which a short text spells.
pub async fn unread_answers() -> Fallible {
    let server = Server::start(&["--memory", "128MiB"])?;
    let group = Vec::from_iter((0..300).map(|node| format!("crossing_number_{node}"))).join(" ");
    let graph = json!({
        "text": format!("digraph {{ {{{group}}} -> {{{group}}} }}"),
        "start": "crossing_number_0",
        "goals": ["crossing_number_1"],
    });
    let body = json!({"graph": graph}).to_string();
    let mut unread = Vec::new();
    for _ in 0..100 {
        unread.push(post(&server, "describe", body.len(), body.as_bytes()).await?);
        tokio::time::sleep(Duration::from_millis(150)).await;
    }
    println!("100 answers of 6 MB that nobody reads, in 128 MiB: {}", server.peak(128)?);
    Ok(())
}

pub async fn audits() -> Fallible {
    let server = Server::start(&["--memory", "128MiB"])?;
    let tutor = TutorServiceClient::new(server.channel().await?);
    let audit: AuditHeuristicRequest = message(json!({"puzzle": {"start": "724506831"}}));
    let began = Instant::now();
    try_join_all((0..300).map(async |_| tutor.clone().audit_heuristic(audit.clone()).await))
        .await?;
    let seconds = began.elapsed().as_secs_f64();
    println!("300 audits in 128 MiB: all answered in {seconds:.1} s; {}", server.peak(128)?);
    Ok(())
}

/// Each sends 4 MB at once, and then a byte a second.
pub async fn trickled_requests() -> Fallible {
    let server = Server::start(&["--memory", "128MiB", "--stall-timeout", "3s"])?;
    let mut sockets = Vec::new();
    for _ in 0..100 {
        sockets.extend(post(&server, "solve", 5_000_000, &vec![b' '; 4_000_000]).await);
    }
    let began = Instant::now();
    while server.metric("memory_used_bytes").await? > 0 && began.elapsed() < SETTLING {
        for socket in &mut sockets {
            let _ = socket.write_all(b" ").await;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    println!(
        "100 trickled requests in 128 MiB, with --stall-timeout 3s: {} bytes held after {:.0} s; {}",
        server.metric("memory_used_bytes").await?,
        began.elapsed().as_secs_f64(),
        server.peak(128)?
    );
    Ok(())
}

/// Begins a JSON call whose body has this length.
async fn post(server: &Server, rpc: &str, length: usize, body: &[u8]) -> Fallible<TcpStream> {
    let mut socket = TcpStream::connect(&server.address).await?;
    let head = format!(
        "POST /v1/{rpc} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n\
         Content-Length: {length}\r\n\r\n"
    );
    socket.write_all(&[head.as_bytes(), body].concat()).await?;
    Ok(socket)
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
