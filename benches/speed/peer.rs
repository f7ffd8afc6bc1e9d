//! Builds and runs the programs of benches/peer, which we compare against. They use the
//! `pathfinding` crate with an efficient state type, and have their own build settings.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::Fallible;

const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/peer");

pub fn build() -> Fallible {
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peer/Cargo.toml");
    let arguments = ["build", "--quiet", "--release", "--locked", "--manifest-path", manifest];
    let status =
        Command::new(env!("CARGO")).args(arguments).args(["--target-dir", FOLDER]).status()?;
    if status.success() { Ok(()) } else { Err("the peer could not be built".into()) }
}

/// Runs a program. Returns the length that it found, and the seconds that its search alone took.
pub fn run(program: &str, arguments: &[String], input: &str) -> Fallible<(f64, f64)> {
    let mut child = Command::new(Path::new(FOLDER).join("release").join(program))
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    child.stdin.take().ok_or("no input")?.write_all(input.as_bytes())?;
    let output = String::from_utf8(child.wait_with_output()?.stdout)?;
    let (length, seconds) = output.trim().split_once(' ').ok_or("the peer failed")?;
    Ok((length.parse()?, seconds.parse()?))
}
