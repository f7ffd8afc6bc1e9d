//! The flags that choose a server, and the opening of a channel to it.

use std::path::PathBuf;
use std::time::Duration;
use std::{future, io};

use clap::Args;
use http::Uri;
use hyper_util::rt::TokioIo;
use tonic::transport::{ClientTlsConfig, Endpoint};

use super::transport::Token;
use super::trust::Verifier;
use super::{Connection, address};
use crate::client::exit::Failure;
use crate::client::input::FileFlag;
use crate::client::language::tr;
use crate::server::{self, Resources};
use crate::text::message;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const PING_INTERVAL: Duration = Duration::from_secs(5);
const PING_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(next_help_heading = "Connection")]
pub(crate) struct ConnectionFlags {
    /// A server, such as localhost:50051 or https://example.org [default: one built into this
    /// program]
    #[arg(long, value_name = "URL", env = "STARTRACE_SERVER")]
    server: Option<String>,

    #[command(flatten)]
    access: AccessFlags,

    /// How long to keep trying when a stream breaks or the server is full; 0 gives up at once
    #[arg(long, value_name = "TIME", env = "STARTRACE_RETRY_FOR", default_value = "30s", value_parser = crate::client::input::parse_time)]
    retry_for: Duration,

    #[command(flatten, next_help_heading = "Built-in server (not used with --server)")]
    resources: Resources,
}

#[derive(Args)]
pub(crate) struct AccessFlags {
    /// Use TLS, and trust the certificates in this PEM file in place of the system's
    #[arg(long, value_name = "FILE", env = "STARTRACE_TLS_CA")]
    tls_ca: Option<PathBuf>,

    /// A file that holds the server's bearer token, in place of STARTRACE_TOKEN
    #[arg(long, value_name = "FILE", env = "STARTRACE_TOKEN_FILE")]
    token_file: Option<PathBuf>,
}

impl ConnectionFlags {
    pub(crate) fn files(&self) -> [FileFlag<'_>; 2] {
        let AccessFlags { tls_ca, token_file } = &self.access;
        [("--tls-ca", tls_ca.as_deref()), ("--token-file", token_file.as_deref())]
    }

    pub(crate) async fn connect(&self) -> Result<Connection, Failure> {
        // An empty STARTRACE_SERVER counts as unset.
        let connection = match self.server.as_deref().map(str::trim) {
            None | Some("") => built_in(&self.resources).await?,
            Some(address) => self.access.connect(address).await?,
        };
        Ok(Connection { retry_for: self.retry_for, ..connection })
    }
}

impl AccessFlags {
    /// Where to connect, and the token to send there.
    fn target(&self, address: &str) -> Result<(Uri, Token), Failure> {
        let url = address::parse(address, if self.tls_ca.is_some() { "https" } else { "http" })?;
        let token = Token::read(self.token_file.as_deref())?;
        if token.is_given() {
            address::check_safe_for_token(address, &url)?;
        }
        Ok((url, token))
    }

    pub(crate) async fn connect(&self, address: &str) -> Result<Connection, Failure> {
        let (url, token) = self.target(address)?;
        let name = tr!("remote-server", address = address::authority(&url));
        // Without pings, a peer that accepts the connection and says nothing would hang us for
        // good.
        let endpoint = Endpoint::from(url.clone())
            .connect_timeout(CONNECT_TIMEOUT)
            .http2_keep_alive_interval(PING_INTERVAL)
            .keep_alive_timeout(PING_TIMEOUT)
            .keep_alive_while_idle(true);
        let endpoint = match (url.scheme_str(), self.tls_ca.as_deref()) {
            (Some("https"), authorities) => endpoint
                .tls_config_with_verifier(ClientTlsConfig::new(), Verifier::load(authorities)?),
            (_, None) => Ok(endpoint),
            (_, Some(_)) => return Err(Failure::bad_input(message!("tls-needs-https"))),
        };
        Connection::new(name, async { endpoint?.connect().await }.await, token)
    }
}

async fn built_in(resources: &Resources) -> Result<Connection, Failure> {
    server::release_freed_memory();
    let mut stream = Some(server::in_process(resources));
    let connector = tower::service_fn(move |_: Uri| {
        let stream = stream.take().ok_or_else(|| io::Error::other(tr!("built-in-server-stopped")));
        future::ready(stream.map(TokioIo::new))
    });
    let channel = Endpoint::from_static("http://localhost").connect_with_connector(connector).await;
    Connection::new(tr!("built-in-server"), channel, Token::default())
}

#[cfg(test)]
mod tests {
    use std::env;
    use std::process::Command;

    use clap::{Args, FromArgMatches};

    use super::ConnectionFlags;

    /// Setting a variable is unsafe among threads, so the test runs itself again with them set.
    #[test]
    fn a_bare_address_in_the_variable_is_refused_with_both_ways_out() {
        const ADDRESS: &str = "server.example:8080";
        if env::var("STARTRACE_SERVER").as_deref() != Ok(ADDRESS) {
            let mut again = Command::new(env::current_exe().unwrap());
            again.arg("a_bare_address_in_the_variable_is_refused_with_both_ways_out");
            again.env("STARTRACE_SERVER", ADDRESS).env("STARTRACE_TOKEN", "sesame");
            again.env_remove("STARTRACE_TLS_CA").env_remove("STARTRACE_TOKEN_FILE");
            let printed = String::from_utf8(again.output().unwrap().stdout).unwrap();
            assert!(printed.contains("ok. 1 passed"), "{printed}");
            return;
        }
        let command = ConnectionFlags::augment_args(clap::Command::new("test"));
        let flags = ConnectionFlags::from_arg_matches(&command.get_matches_from(["test"])).unwrap();
        let refusal = flags.access.target(&flags.server.unwrap()).err().unwrap();
        let message = refusal.into_refusal().unwrap();
        for scheme in ["https", "http"] {
            assert!(message.contains(&format!("{scheme}://{ADDRESS}")), "{message}");
        }
    }
}
