//! The channel to a server, remote or built in, and what its failures mean.

use std::error::Error;
use std::time::Duration;
use std::{future, io, iter};

use clap::Args;
use http::Uri;
use hyper_util::rt::TokioIo;
use tonic::transport::{Channel, Endpoint};
use tonic::{Code, Status};

use super::exit::{Exit, Failure};
use crate::proto::search_service_client::SearchServiceClient;
use crate::proto::{Outcome, SearchResult};
use crate::server::{self, Resources};

const DEFAULT_PORT: u16 = 50051;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const PING_INTERVAL: Duration = Duration::from_secs(5);
const PING_TIMEOUT: Duration = Duration::from_secs(10);
/// A graph's path can repeat long names until it is far larger than its request.
const LARGEST_RESPONSE: usize = 1 << 30;

#[derive(Args)]
#[command(next_help_heading = "Connection")]
pub struct ConnectionFlags {
    /// A server, such as localhost:50051 [default: one built into this program]
    #[arg(long, value_name = "URL", env = "STARTRACE_SERVER")]
    server: Option<String>,

    #[command(flatten, next_help_heading = "Built-in server (not used with --server)")]
    resources: Resources,
}

pub struct Connection {
    channel: Channel,
    /// The server, as messages call it.
    name: String,
}

impl ConnectionFlags {
    pub async fn connect(&self) -> Result<Connection, Failure> {
        // An empty STARTRACE_SERVER counts as unset.
        let (name, channel) = match self.server.as_deref().map(str::trim) {
            None | Some("") => ("the built-in server".into(), built_in(&self.resources).await),
            Some(address) => {
                let url = parse_address(address)?;
                (format!("the server at {}", authority(&url)), remote(url).await)
            }
        };
        match channel {
            Ok(channel) => Ok(Connection { channel, name }),
            Err(error) => {
                let message = format!("cannot reach {name}: {}", root_cause(&error));
                Err(Failure::new(Exit::Failed, message))
            }
        }
    }
}

impl Connection {
    pub fn client(&self) -> SearchServiceClient<Channel> {
        SearchServiceClient::new(self.channel.clone()).max_decoding_message_size(LARGEST_RESPONSE)
    }

    /// What a result means to the shell.
    pub fn exit(&self, result: &SearchResult) -> Result<Exit, Failure> {
        match result.outcome() {
            Outcome::Solved => Ok(Exit::Solved),
            Outcome::Unsolvable => Ok(Exit::NoPath),
            Outcome::LimitReached => Ok(Exit::LimitReached),
            Outcome::Unspecified => Err(self.fault("sent an unknown outcome")),
        }
    }

    /// What a call's error status means to the user.
    pub fn refusal(&self, status: &Status) -> Failure {
        match (status.code(), status.source()) {
            (Code::InvalidArgument, _) => Failure::bad_input(status.message()),
            // Time or memory ended the search before the point at which it was to resume.
            (Code::Aborted, _) => Failure::new(Exit::LimitReached, status.message()),
            (_, Some(source)) => {
                let message =
                    format!("the connection to {} failed: {}", self.name, root_cause(source));
                Failure::new(Exit::Failed, message)
            }
            (code, None) => self.fault(&format!("answered {code:?}: {}", status.message())),
        }
    }

    /// A failure of the server; `predicate` completes a sentence about it.
    pub fn fault(&self, predicate: &str) -> Failure {
        Failure::new(Exit::Failed, format!("{} {predicate}", self.name))
    }
}

async fn remote(url: Uri) -> Result<Channel, tonic::transport::Error> {
    // Without pings, a peer that accepts the connection and says nothing would hang us for good.
    Endpoint::from(url)
        .connect_timeout(CONNECT_TIMEOUT)
        .http2_keep_alive_interval(PING_INTERVAL)
        .keep_alive_timeout(PING_TIMEOUT)
        .keep_alive_while_idle(true)
        .connect()
        .await
}

async fn built_in(resources: &Resources) -> Result<Channel, tonic::transport::Error> {
    let mut stream = Some(server::in_process(resources));
    let connector = tower::service_fn(move |_: Uri| {
        let stream = stream.take().ok_or_else(|| io::Error::other("it has stopped"));
        future::ready(stream.map(TokioIo::new))
    });
    Endpoint::from_static("http://localhost").connect_with_connector(connector).await
}

/// A URL, or `host:port`, or a host alone, which means the server's default port.
fn parse_address(address: &str) -> Result<Uri, Failure> {
    let url = match address.parse::<Uri>() {
        _ if address.contains("://") => address.to_owned(),
        Ok(bare) if bare.host() == Some(address) => format!("http://{address}:{DEFAULT_PORT}"),
        _ => format!("http://{address}"),
    };
    let is_usable = |url: &Uri| {
        let host = url.host().unwrap_or_default();
        // `Uri` reads a port such as 99999 as no port, which would send the call to port 80.
        let has_valid_port = url.port().is_some() || authority(url) == host;
        url.scheme_str() == Some("http") && !host.is_empty() && has_valid_port
    };
    url.parse().ok().filter(is_usable).ok_or_else(|| {
        Failure::bad_input(format!(
            "--server: \"{address}\" is not an address such as localhost:{DEFAULT_PORT} or \
             http://localhost:{DEFAULT_PORT}"
        ))
    })
}

fn authority(url: &Uri) -> &str {
    url.authority().map_or("", |authority| authority.as_str())
}

/// The outer layers say only "transport error".
fn root_cause(error: &(dyn Error + 'static)) -> String {
    iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error).to_string()
}
