//! The token that the client sends.

use std::path::Path;

use tonic::metadata::AsciiMetadataValue;
use tonic::service::Interceptor;
use tonic::{Request, Status};

use crate::client::exit::Failure;
use crate::server;

/// It has no `Debug`, so that it cannot reach a message.
#[derive(Clone, Default)]
pub struct Token(Option<AsciiMetadataValue>);

impl Token {
    pub fn read(file: Option<&Path>) -> Result<Self, Failure> {
        let token = server::token::read(file).map_err(Failure::bad_input)?;
        Ok(Self(token.map(|token| {
            let mut header: AsciiMetadataValue =
                format!("Bearer {token}").parse().expect("a token is printable ASCII");
            header.set_sensitive(true);
            header
        })))
    }

    pub fn is_given(&self) -> bool {
        self.0.is_some()
    }
}

impl Interceptor for Token {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        if let Some(header) = &self.0 {
            request.metadata_mut().insert("authorization", header.clone());
        }
        Ok(request)
    }
}
