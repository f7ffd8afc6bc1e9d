//! `startrace completions`: a shell completion script for either program.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::exit::{Exit, Failure};
use super::output;
use crate::server;

const AFTER_HELP: &str = "\
Examples:
  source <(startrace completions bash)
  startrace completions zsh > ~/.zfunc/_startrace
  startrace completions fish startrace-server > ~/.config/fish/completions/startrace-server.fish";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Completions {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,

    /// The program to complete
    #[arg(default_value = "startrace", value_parser = ["startrace", "startrace-server"])]
    program: String,
}

impl Completions {
    pub(crate) fn run(self, client: clap::Command) -> Result<Exit, Failure> {
        let is_client = self.program == client.get_name();
        let mut command = if is_client { client } else { server::Options::command() };
        let mut script = Vec::new();
        // Written here first, since the generator panics on a closed pipe.
        clap_complete::generate(self.shell, &mut command, self.program, &mut script);
        output::print(&String::from_utf8_lossy(&script)).map_err(Failure::writing)?;
        Ok(Exit::Solved)
    }
}
