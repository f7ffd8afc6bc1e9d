//! `startrace hint`: how good each move from the start is.

use clap::Args;

use crate::client::call;
use crate::client::connection::ConnectionFlags;
use crate::client::exit::{Exit, Failure};
use crate::client::flags::{FormatFlags, ProblemFlags};
use crate::client::output::tutor;
use crate::proto::GetHintRequest;

const AFTER_HELP: &str = "\
Examples:
  startrace hint 283164705 --goal snail
  startrace hint --graph romania.dot --start Sibiu

Exit codes: 0 a path exists, 1 no path, 2 bad input, 3 out of reach, 4 server or connection failure";

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = AFTER_HELP)]
pub struct Hint {
    #[command(flatten)]
    problem: ProblemFlags,

    #[command(flatten)]
    format: FormatFlags,

    #[command(flatten)]
    connection: ConnectionFlags,
}

impl Hint {
    pub async fn run(self) -> Result<Exit, Failure> {
        let request = GetHintRequest { problem: self.problem.request()?.problem.map(Into::into) };
        let connection = self.connection.connect().await?;
        let hint = call::ask(&connection, &request, async |mut tutor, it| tutor.get_hint(it).await)
            .await?;
        self.format.print(&hint, tutor::hint)?;
        Ok(Exit::answer(hint.distance.is_some()))
    }
}
