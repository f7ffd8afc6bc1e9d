//! The choice between text and JSON, for commands with one response.

use clap::Args;
use serde::Serialize;

use crate::client::exit::Failure;
use crate::client::output::{self, Screen};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct FormatFlags {
    /// Print the response as one line of canonical proto JSON
    #[arg(long)]
    pub json: bool,
}

impl FormatFlags {
    pub fn print<Response: Serialize>(
        &self,
        response: &Response,
        as_text: impl FnOnce(&Response, Screen) -> String,
    ) -> Result<(), Failure> {
        let printed = match self.json {
            true => output::print_json(response),
            false => output::print(&as_text(response, Screen::detect(false))),
        };
        printed.map_err(Failure::writing)
    }
}
