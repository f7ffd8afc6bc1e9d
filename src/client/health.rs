//! `startrace health`: whether a server takes calls.

use std::time::Duration;

use clap::Args;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;

use super::connection::AccessFlags;
use super::exit::{Exit, Failure};
use super::output;
use crate::text::message;

const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Args)]
#[command(after_help = "Exit codes: 0 serving, 2 bad input, 4 not serving or out of reach")]
pub(crate) struct Health {
    /// The server to ask
    #[arg(long, value_name = "URL", env = "STARTRACE_SERVER", default_value = "127.0.0.1:50051")]
    server: String,

    #[command(flatten)]
    access: AccessFlags,
}

impl Health {
    pub(crate) async fn run(self) -> Result<Exit, Failure> {
        let connection = self.access.connect(self.server.trim()).await?;
        let mut client = HealthClient::new(connection.transport());
        let response = tokio::time::timeout(TIMEOUT, client.check(HealthCheckRequest::default()))
            .await
            .map_err(|_| connection.fault(message!("fault-silent")))?
            .map_err(|status| connection.failure(&status))?;
        match response.get_ref().status() {
            ServingStatus::Serving => {
                output::print("SERVING\n").map(|()| Exit::Solved).map_err(Failure::writing)
            }
            other => Err(connection.fault(message!("fault-health", status = other.as_str_name()))),
        }
    }
}
