//! Receives a request's bytes within the memory budget.

use std::io::Read;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::{Buf, Bytes};
use flate2::read::MultiGzDecoder;
use http::HeaderMap;
use http::header::CONTENT_ENCODING;
use http_body::Body;
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;
use tonic::Status;
use tonic::metadata::MetadataValue;

use super::domain::size;
use super::reading::Reading;
use super::refusal::Refusal;
use super::runner::{self, CALL_BYTES, Lease};
use super::{MAX_REQUEST_BYTES, Service, language, off_the_runtime};
use crate::proto::json;
use crate::solve::host::Host;
use crate::text::{Language, message};

/// A gRPC frame begins with a flag and a length.
const FRAME_HEADER: usize = 5;

/// A request that comes more slowly falls behind, and may be `--stall-timeout` behind at most.
const MIN_BYTES_PER_SECOND: f64 = 8192.0;

const INFLATE_STEP: usize = 256 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Protocol {
    Grpc,
    Json,
}

impl Service {
    /// The body of a gRPC call, uncompressed, for tonic to decode.
    pub async fn receive_grpc(
        &self,
        path: &str,
        headers: &mut HeaderMap,
        body: impl Body<Data = Bytes> + Unpin,
    ) -> Result<(Bytes, Arc<Lease>), Status> {
        let language = language::of(headers);
        let received = async {
            let is_gzip = is_gzip(headers.remove("grpc-encoding").as_ref())?;
            let (mut bytes, lease) = self.receive(body, Protocol::Grpc, language).await?;
            match (flag_of_only_frame(&bytes)?, is_gzip) {
                (0, _) => {}
                (_, true) => {
                    bytes = inflate(bytes, FRAME_HEADER, &lease).await?;
                    let length = (bytes.len() - FRAME_HEADER) as u32;
                    bytes[1..FRAME_HEADER].copy_from_slice(&length.to_be_bytes());
                }
                // The specification of gRPC asks for this code.
                (_, false) => {
                    return Err(Status::internal("a compressed message needs grpc-encoding").into());
                }
            }
            hold(
                &lease,
                size::COPIES * bytes.len() + size::of_message(path, &bytes[FRAME_HEADER..])?,
            )
            .await?;
            Ok((bytes.into(), lease))
        };
        received.await.map_err(|refusal: Refusal| refusal.status(language))
    }

    pub async fn receive_json<R: DeserializeOwned + Send + 'static>(
        &self,
        headers: &HeaderMap,
        body: impl Body<Data = Bytes> + Unpin,
    ) -> Result<(R, Arc<Lease>), Status> {
        let language = language::of(headers);
        let received = async {
            let is_gzip = is_gzip(headers.get(CONTENT_ENCODING))?;
            let (mut bytes, lease) = self.receive(body, Protocol::Json, language).await?;
            if is_gzip {
                bytes = inflate(bytes, 0, &lease).await?;
            }
            hold(&lease, size::COPIES * bytes.len() + size::of_json(&bytes)).await?;
            let read = off_the_runtime(bytes.len(), move || {
                let text = encoding_rs::UTF_8.decode(&bytes);
                let (text, _, false) = text else {
                    return Err(Refusal::new("request", "it is not UTF-8 text"));
                };
                let message = json::Document::parse(&text).and_then(|it| it.message());
                Ok((message.map_err(|it| Refusal::new(it.field, it.cause))?, lease))
            });
            read.await?
        };
        received.await.map_err(|refusal| refusal.status(language))
    }

    async fn receive(
        &self,
        mut body: impl Body<Data = Bytes> + Unpin,
        protocol: Protocol,
        language: Language,
    ) -> Result<(Vec<u8>, Arc<Lease>), Refusal> {
        let (lease, mut bytes) = (Arc::new(self.runner.budget.lease()), Vec::new());
        // When the bytes so far were due.
        let mut due = Instant::now();
        while !body.is_end_stream() {
            let time_left = self.runner.settings.stall_timeout.saturating_sub(due.elapsed());
            let frame = tokio::select! {
                biased;
                frame = body.frame() => frame,
                () = lease.until_revoked() => {
                    return Err(runner::full(message!("full-slow-request"), language).into());
                }
                () = tokio::time::sleep(time_left) => {
                    let cause = message!("request-stalled").text(language);
                    return Err(Status::deadline_exceeded(cause).into());
                }
            };
            let Some(frame) = frame else { break };
            let frame = frame.map_err(|_| Status::cancelled("the request broke off"))?;
            let data = frame.data_ref().map_or(&[][..], |data| data);
            bytes.extend_from_slice(data);
            check_length(announced_length(&bytes, body.size_hint().lower(), protocol))?;
            hold(&lease, bytes.len()).await?;
            due += Duration::from_secs_f64(data.len() as f64 / MIN_BYTES_PER_SECOND);
            due = due.min(Instant::now());
            lease.set_stalled(Some(due), None);
        }
        lease.set_stalled(None, None);
        Ok((bytes, lease))
    }
}

async fn hold(lease: &Lease, bytes: usize) -> Result<(), Refusal> {
    lease.hold_request(CALL_BYTES + bytes).await.map_err(Refusal::Stopped)
}

/// So that a refusal does not wait for the rest of the request.
fn announced_length(bytes: &[u8], still_to_come: u64, protocol: Protocol) -> u64 {
    match (protocol, bytes.get(1..FRAME_HEADER)) {
        (Protocol::Json, _) => bytes.len() as u64 + still_to_come,
        (Protocol::Grpc, Some(mut length)) => {
            u64::from(length.get_u32()).max((bytes.len() - FRAME_HEADER) as u64)
        }
        (Protocol::Grpc, None) => 0,
    }
}

fn check_length(length: u64) -> Result<(), Refusal> {
    if length > MAX_REQUEST_BYTES as u64 {
        return Err(Refusal::new("request", message!("too-many-bytes", length, limit = "128 MiB")));
    }
    Ok(())
}

/// It says whether the message is compressed.
fn flag_of_only_frame(body: &[u8]) -> Result<u8, Refusal> {
    match body.split_first_chunk::<FRAME_HEADER>() {
        Some((&[flag @ (0 | 1), ref length @ ..], message))
            if u32::from_be_bytes(*length) as usize == message.len() =>
        {
            Ok(flag)
        }
        _ => Err(Refusal::new("request", "the body must be one whole message in a gRPC frame")),
    }
}

fn is_gzip(encoding: Option<&http::HeaderValue>) -> Result<bool, Status> {
    match encoding.map(|name| name.as_bytes().to_ascii_lowercase()).as_deref() {
        None | Some(b"identity") => Ok(false),
        Some(b"gzip") => Ok(true),
        Some(_) => {
            let mut status = Status::unimplemented("this server takes no compression but gzip");
            let accepted = MetadataValue::from_static("gzip,identity");
            status.metadata_mut().insert("grpc-accept-encoding", accepted);
            Err(status)
        }
    }
}

/// The first `header` bytes are not compressed, and come back as zeros.
async fn inflate(bytes: Vec<u8>, header: usize, lease: &Arc<Lease>) -> Result<Vec<u8>, Refusal> {
    let (mut reading, _stop_on_drop) = Reading::new(lease.clone());
    // A short request can inflate to a long one.
    let inflated = off_the_runtime(usize::MAX, move || {
        let (mut decoder, mut inflated) = (MultiGzDecoder::new(&bytes[header..]), vec![0; header]);
        loop {
            let step = (&mut decoder).take(INFLATE_STEP as u64).read_to_end(&mut inflated);
            if step.map_err(|error| Refusal::new("request", format!("bad gzip: {error}")))? == 0 {
                return Ok(inflated);
            }
            check_length((inflated.len() - header) as u64)?;
            reading.control().checkpoint(inflated.len(), None).map_err(Refusal::Stopped)?;
        }
    });
    inflated.await?
}
