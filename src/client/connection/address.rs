//! The forms in which a user names a server.

use std::net::IpAddr;

use http::Uri;

use crate::client::exit::Failure;
use crate::text::message;

const DEFAULT_PORT: u16 = 50051;

/// Reads a URL, or `host:port`, or a host alone for the default port. The last two get `scheme`.
pub(crate) fn parse(address: &str, scheme: &str) -> Result<Uri, Failure> {
    let url = match address.parse::<Uri>() {
        _ if has_scheme(address) => address.to_owned(),
        Ok(bare) if bare.host() == Some(address) => format!("{scheme}://{address}:{DEFAULT_PORT}"),
        _ => format!("{scheme}://{address}"),
    };
    let is_usable = |url: &Uri| {
        let host = url.host().unwrap_or_default();
        // `Uri` reads a port such as 99999 as no port, which would send the call to port 80.
        let has_valid_port = url.port().is_some() || authority(url) == host;
        matches!(url.scheme_str(), Some("http" | "https")) && !host.is_empty() && has_valid_port
    };
    url.parse()
        .ok()
        .filter(is_usable)
        .ok_or_else(|| Failure::bad_input(message!("not-an-address", address, port = DEFAULT_PORT)))
}

/// Refuses to send a token across a network in the clear, unless the user wrote `http://`. `url` is
/// what [`parse`] made of `address`.
pub(crate) fn check_safe_for_token(address: &str, url: &Uri) -> Result<(), Failure> {
    let is_encrypted = url.scheme_str() == Some("https");
    if is_encrypted || has_scheme(address) || url.host().is_some_and(is_loopback) {
        return Ok(());
    }
    Err(Failure::bad_input(message!("token-in-the-clear", server = authority(url))))
}

fn has_scheme(address: &str) -> bool {
    address.contains("://")
}

/// Goes by the text alone, since another name may resolve differently when it is next looked up.
fn is_loopback(host: &str) -> bool {
    let ip = host.trim_start_matches('[').trim_end_matches(']').parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost") || ip.is_ok_and(|ip| ip.to_canonical().is_loopback())
}

pub(crate) fn authority(url: &Uri) -> &str {
    url.authority().map_or("", |authority| authority.as_str())
}

#[cfg(test)]
mod tests {
    use super::{check_safe_for_token, parse};

    fn is_safe(address: &str, default_scheme: &str) -> bool {
        check_safe_for_token(address, &parse(address, default_scheme).unwrap()).is_ok()
    }

    #[test]
    fn a_bare_address_gets_the_token_only_on_loopback_or_with_tls() {
        for host in
            ["localhost", "LOCALHOST", "127.0.0.1", "127.255.0.9", "[::1]", "[::ffff:127.0.0.1]"]
        {
            assert!(is_safe(host, "http"), "{host}");
            assert!(is_safe(&format!("{host}:8080"), "http"), "{host}");
        }
        for host in [
            "server.example",
            "SERVER.EXAMPLE",
            "localhost.example",
            "127.0.0.1.example",
            "notlocalhost",
            "192.0.2.1",
            "128.0.0.1",
            "0.0.0.0",
            "[2001:db8::1]",
        ] {
            assert!(!is_safe(host, "http"), "{host}");
            assert!(!is_safe(&format!("{host}:8080"), "http"), "{host}");
            assert!(is_safe(host, "https"), "{host}");
        }
        assert!(!is_safe("localhost:1@server.example:8080", "http"));
    }

    #[test]
    fn an_address_with_a_scheme_gets_the_token() {
        for scheme in ["http", "HTTP", "https", "HTTPS"] {
            assert!(is_safe(&format!("{scheme}://server.example:8080"), "http"), "{scheme}");
        }
    }
}
