//! The forms in which a user names a server.

use http::Uri;

use crate::client::exit::Failure;

const DEFAULT_PORT: u16 = 50051;

/// A URL, or `host:port`, or a host alone, which means the server's default port. The last two
/// get `scheme`.
pub fn parse(address: &str, scheme: &str) -> Result<Uri, Failure> {
    let url = match address.parse::<Uri>() {
        _ if address.contains("://") => address.to_owned(),
        Ok(bare) if bare.host() == Some(address) => format!("{scheme}://{address}:{DEFAULT_PORT}"),
        _ => format!("{scheme}://{address}"),
    };
    let is_usable = |url: &Uri| {
        let host = url.host().unwrap_or_default();
        // `Uri` reads a port such as 99999 as no port, which would send the call to port 80.
        let has_valid_port = url.port().is_some() || authority(url) == host;
        matches!(url.scheme_str(), Some("http" | "https")) && !host.is_empty() && has_valid_port
    };
    url.parse().ok().filter(is_usable).ok_or_else(|| {
        Failure::bad_input(format!(
            "--server: \"{address}\" is not an address such as localhost:{DEFAULT_PORT} or \
             https://localhost:{DEFAULT_PORT}"
        ))
    })
}

pub fn authority(url: &Uri) -> &str {
    url.authority().map_or("", |authority| authority.as_str())
}
