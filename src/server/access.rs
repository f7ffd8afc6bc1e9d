//! Who may call: the host that a request names, its origin, and its token.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
use http::header::{AUTHORIZATION, HOST};
use http::uri::Authority;
use subtle::ConstantTimeEq;
use tonic::Status;

use super::{options::AccessOptions, origins::Origins, reply, token};
use crate::proto::Reason;
use crate::service::Service;

/// It has no `Debug`, so that the token cannot reach a log.
pub(crate) struct Access {
    token: Option<String>,
    /// `None` where any host will do.
    allowed_hosts: Option<Vec<String>>,
    pub origins: Origins,
    /// Counts the refusals.
    service: Service,
}

impl Access {
    pub(crate) fn new(options: &AccessOptions, service: Service) -> Result<Self, String> {
        let token =
            token::read(options.token_file.as_deref()).map_err(|error| error.to_string())?;
        // A page that rebinds its own name to this address has neither the token nor a certificate.
        let is_open = token.is_none() && options.tls_cert.is_none();
        let names = options.allow_host.iter().filter(|name| !name.trim().is_empty()).map(|name| {
            let authority =
                name.trim().parse::<http::Uri>().ok().and_then(|uri| uri.into_parts().authority);
            authority
                .map(|authority| host_name(&authority))
                .ok_or_else(|| format!("--allow-host: {name:?} is no host name"))
        });
        let allowed_hosts = Some(names.collect::<Result<_, _>>()?).filter(|_| is_open);
        Ok(Self { token, allowed_hosts, origins: Origins::new(&options.allow_origin), service })
    }

    fn check_host(&self, request: &Request) -> Result<(), Status> {
        let Some(allowed) = &self.allowed_hosts else { return Ok(()) };
        let headers =
            request.headers().get_all(HOST).iter().map(|host| host.as_bytes().try_into().ok());
        for authority in request.uri().authority().cloned().map(Some).into_iter().chain(headers) {
            let Some(authority): Option<Authority> = authority else {
                return Err(Reason::HostNotAllowed
                    .status("the Host header is no host name; see --allow-host"));
            };
            let (host, name) = (authority.host(), host_name(&authority));
            let is_address = host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
            if host.contains('.') && !is_address && !allowed.contains(&name) {
                return Err(Reason::HostNotAllowed.status(format!(
                    "this server does not answer to the name {name:?}; start it with --allow-host, a token or TLS"
                )));
            }
        }
        Ok(())
    }

    fn check_token(&self, request: &Request) -> Result<(), Status> {
        let Some(token) = &self.token else { return Ok(()) };
        let header = request.headers().get(AUTHORIZATION).and_then(|header| header.to_str().ok());
        let offered = header.and_then(|header| header.split_once(' '));
        match offered.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
            Some((_, offered)) if offered.trim().as_bytes().ct_eq(token.as_bytes()).into() => {
                Ok(())
            }
            Some(_) => Err(Reason::TokenWrong.status("the token is wrong")),
            None => Err(Reason::TokenMissing
                .status("this server needs a token: authorization: Bearer TOKEN")),
        }
    }
}

fn host_name(authority: &Authority) -> String {
    authority.host().trim_end_matches('.').to_ascii_lowercase()
}

/// Checks the host and the origin of every request. CORS alone only hides a response from a page; this keeps its request from running.
pub(crate) async fn known_caller(
    State(access): State<Arc<Access>>,
    request: Request,
    next: Next,
) -> Response {
    if let Err(status) = access.check_host(&request) {
        return reply::refuse(&access.service, &request.into_parts().0, status);
    }
    if let Err(status) = access.origins.check(&request) {
        reply::count(&access.service, &request.into_parts().0, &status);
        return reply::as_json(&status);
    }
    next.run(request).await
}

/// Checks the token of every request but those for health, pages and preflights.
pub(crate) async fn require_token(
    State(access): State<Arc<Access>>,
    request: Request,
    next: Next,
) -> Response {
    match access.check_token(&request) {
        Ok(()) => next.run(request).await,
        Err(status) => reply::refuse(&access.service, &request.into_parts().0, status),
    }
}
