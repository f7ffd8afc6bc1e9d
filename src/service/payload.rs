//! A request as it arrived, and how it is decoded within its job's memory.

use std::borrow::Cow;
use std::io::Read;

use bytes::Bytes;
use flate2::read::MultiGzDecoder;
use http::HeaderMap;
use http::header::CONTENT_ENCODING;
use prost::Message;
use serde::de::DeserializeOwned;

use super::domain::size;
use super::failure::Failure;
use super::intake::check_length;
use super::protocol::{FRAME_HEADER_BYTES, Protocol};
use crate::proto::{Reason, json};
use crate::solve::host::Host;

/// How much is inflated between two checkpoints.
const INFLATE_STEP: u64 = 64 << 10;

pub(crate) struct Payload {
    is_gzip: bool,
    /// The message, with no frame around it.
    bytes: Bytes,
}

/// Whether the headers name gzip. Any other compression is refused.
pub(crate) fn names_gzip(protocol: Protocol, headers: &HeaderMap) -> Result<bool, Failure> {
    let encoding = match protocol {
        Protocol::Grpc => headers.get("grpc-encoding"),
        Protocol::Json => headers.get(CONTENT_ENCODING),
    };
    match encoding.map(|name| name.as_bytes().to_ascii_lowercase()).as_deref() {
        None | Some(b"identity") => Ok(false),
        Some(b"gzip") => Ok(true),
        Some(_) => {
            Err(Failure::new(Reason::Unsupported, "this server takes no compression but gzip"))
        }
    }
}

impl Payload {
    pub(crate) fn new(
        protocol: Protocol,
        names_gzip: bool,
        mut bytes: Bytes,
    ) -> Result<Self, Failure> {
        if protocol == Protocol::Json {
            return Ok(Self { is_gzip: names_gzip, bytes });
        }
        let is_gzip = is_frame_compressed(&bytes)?;
        if is_gzip && !names_gzip {
            // The specification of gRPC asks for this code.
            return Err(Failure::new(Reason::Internal, "a compressed message needs grpc-encoding"));
        }
        Ok(Self { is_gzip, bytes: bytes.split_off(FRAME_HEADER_BYTES) })
    }

    pub(crate) fn length(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn inflated(&self, host: &mut dyn Host) -> Result<Cow<'_, [u8]>, Failure> {
        Ok(if self.is_gzip {
            inflate(&self.bytes, host)?.into()
        } else {
            Cow::Borrowed(&self.bytes)
        })
    }
}

/// About the most memory that a message takes while it is decoded and read. A short one can take much.
pub(crate) fn decoded_bytes(
    message: &[u8],
    protocol: Protocol,
    rpc: &str,
) -> Result<usize, Failure> {
    let list_bytes = match protocol {
        Protocol::Grpc => size::of_protobuf(rpc, message)?,
        Protocol::Json => size::of_json(message),
    };
    Ok(size::COPIES * message.len() + list_bytes)
}

pub(crate) fn decode<Request: Message + DeserializeOwned + Default>(
    message: &[u8],
    protocol: Protocol,
) -> Result<Request, Failure> {
    match protocol {
        Protocol::Grpc => {
            Request::decode(message).map_err(|error| Failure::malformed("request", error))
        }
        Protocol::Json => decode_json(message),
    }
}

/// Reads the flag of a body that is exactly one gRPC frame.
fn is_frame_compressed(body: &[u8]) -> Result<bool, Failure> {
    match body.split_first_chunk::<FRAME_HEADER_BYTES>() {
        Some((&[flag @ (0 | 1), ref length @ ..], message))
            if u32::from_be_bytes(*length) as usize == message.len() =>
        {
            Ok(flag == 1)
        }
        _ => {
            Err(Failure::malformed("request", "the body must be one whole message in a gRPC frame"))
        }
    }
}

fn inflate(compressed: &[u8], host: &mut dyn Host) -> Result<Vec<u8>, Failure> {
    let (mut decoder, mut inflated) = (MultiGzDecoder::new(compressed), Vec::new());
    loop {
        let step = (&mut decoder).take(INFLATE_STEP).read_to_end(&mut inflated);
        if step.map_err(|error| Failure::malformed("request", format!("bad gzip: {error}")))? == 0 {
            return Ok(inflated);
        }
        check_length(inflated.len() as u64)?;
        host.hold(inflated.len())?;
    }
}

fn decode_json<Request: DeserializeOwned>(bytes: &[u8]) -> Result<Request, Failure> {
    let (text, _, false) = encoding_rs::UTF_8.decode(bytes) else {
        return Err(Failure::malformed("request", "it is not UTF-8 text"));
    };
    let request = json::Document::parse(&text).and_then(|document| document.message());
    request.map_err(|error| Failure::malformed(error.field, error.cause))
}
