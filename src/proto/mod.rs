//! The API's messages, their JSON form, and the gRPC stubs, generated from proto/.

mod codec;

use bytes::{Buf, BufMut, Bytes};
use prost::encoding::{DecodeContext, WireType, skip_field};
use prost::{DecodeError, Message};

pub use generated::*;

#[allow(clippy::all)]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/startrace.v1.rs"));
    include!(concat!(env!("OUT_DIR"), "/startrace.v1.serde.rs"));
    include!(concat!(env!("OUT_DIR"), "/servers/startrace.v1.rs"));
}

/// The API with its comments, for reflection.
pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));

/// A [`SolveResponse`] in wire format. A worker encodes each event as it happens, which spares it
/// an allocation for every string and makes a stream's buffers a known size.
#[derive(Clone, Debug, Default)]
pub struct EncodedResponse(pub Bytes);

impl From<solve_response::Update> for EncodedResponse {
    fn from(update: solve_response::Update) -> Self {
        Self(SolveResponse { update: Some(update) }.encode_to_vec().into())
    }
}

impl Message for EncodedResponse {
    fn encode_raw(&self, buffer: &mut impl BufMut) {
        buffer.put_slice(&self.0);
    }

    /// The type is only ever written: readers decode a [`SolveResponse`].
    fn merge_field(
        &mut self,
        tag: u32,
        wire_type: WireType,
        buffer: &mut impl Buf,
        context: DecodeContext,
    ) -> Result<(), DecodeError> {
        skip_field(wire_type, tag, buffer, context)
    }

    fn encoded_len(&self) -> usize {
        self.0.len()
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}
