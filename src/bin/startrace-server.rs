use std::process::ExitCode;

use clap::Parser;
use startrace::server::{self, Options};

#[tokio::main]
async fn main() -> ExitCode {
    let options = Options::parse();
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_target(false)
        .with_ansi(false)
        .init();
    match server::run(options).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("startrace-server: {error}");
            ExitCode::FAILURE
        }
    }
}
