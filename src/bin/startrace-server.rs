use std::process::ExitCode;

use clap::Parser;
use startrace::server::{self, Options};

fn main() -> ExitCode {
    match server::run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("startrace-server: {error}");
            ExitCode::FAILURE
        }
    }
}
