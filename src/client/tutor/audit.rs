//! `startrace audit`: whether a heuristic is admissible and consistent.

use clap::Args;

use crate::client::connection::ConnectionFlags;
use crate::client::exit::{Exit, Failure};
use crate::client::flags::{FormatFlags, ProblemFlags};
use crate::client::output::tutor;
use crate::client::{call, estimates};
use crate::proto::AuditHeuristicRequest;

const AFTER_HELP: &str = "\
Examples:
  startrace audit --graph romania.dot
  startrace audit 123456780 --heuristic index-distance

A board gives only the size: the boards that are checked are those that can reach the goal.

Exit codes: 0 no fault found, 1 not admissible or not consistent, 2 bad input, 3 out of reach,
4 server or connection failure";

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = AFTER_HELP)]
pub struct Audit {
    #[command(flatten)]
    problem: ProblemFlags,

    #[command(flatten)]
    format: FormatFlags,

    #[command(flatten)]
    connection: ConnectionFlags,
}

impl Audit {
    pub async fn run(self) -> Result<Exit, Failure> {
        let problem = self.problem.request()?.problem;
        estimates::warn_if_absent(problem.as_ref());
        let connection = self.connection.connect().await?;
        let request = AuditHeuristicRequest { problem: problem.map(Into::into) };
        let audit =
            call::ask(&connection, &request, async |mut tutor, it| tutor.audit_heuristic(it).await)
                .await?;
        self.format.print(&audit, tutor::audit)?;
        Ok(Exit::answer(![audit.admissible, audit.consistent].contains(&Some(false))))
    }
}
