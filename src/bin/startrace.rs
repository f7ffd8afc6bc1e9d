//! The command-line client.

fn main() -> std::process::ExitCode {
    startrace::client::run(std::env::args_os())
}
