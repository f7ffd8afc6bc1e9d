//! One server under the load of a class, on loopback.

mod calls;
mod class;
mod formats;
mod graphs;
mod leaving;
mod many;
mod memory;
mod probes;
mod searches;
#[path = "../support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod threads;

use std::time::Duration;

use clap::{Parser, ValueEnum};

use support::Fallible;

/// No part takes nearly this long unless the server hangs.
const TIMEOUT: Duration = Duration::from_secs(300);

#[derive(Parser)]
struct Arguments {
    /// The parts to run [default: all]
    parts: Vec<Part>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Latency,
    Streams,
    ColdStart,
    Equal,
    Flood,
    Starvation,
    #[cfg(target_os = "linux")]
    Threads,
    Memory,
    Unread,
    Audits,
    Trickle,
    Idle,
    Leaving,
    Graphs,
    Roads,
    Formats,
    Estimates,
    Queries,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible {
    let Arguments { parts, .. } = Arguments::parse();
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        let measurement = async {
            match part {
                Part::Latency => calls::beside_long_ones().await,
                Part::Streams => calls::all_at_once().await,
                #[cfg(target_os = "linux")]
                Part::Threads => threads::under_a_limit().await,
                Part::Memory => memory::peak().await,
                Part::ColdStart => class::cold_start().await,
                Part::Equal => class::equal_searches().await,
                Part::Flood => class::flood().await,
                Part::Starvation => class::long_among_short().await,
                Part::Unread => memory::unread_answers().await,
                Part::Audits => memory::audits().await,
                Part::Trickle => memory::trickled_requests().await,
                Part::Idle => memory::after_cancelled_streams().await,
                Part::Leaving => leaving::time_to_stop().await,
                Part::Graphs => graphs::growth().await,
                Part::Roads => graphs::road_map().await,
                Part::Formats => formats::read_each().await,
                Part::Estimates => many::own_heuristics().await,
                Part::Queries => many::short_queries().await,
            }
        };
        tokio::time::timeout(TIMEOUT, measurement).await??;
    }
    Ok(())
}
