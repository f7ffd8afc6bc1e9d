//! How a response is written for its caller: the protocol, and the language of its messages.

use http::HeaderMap;
use http::header::ACCEPT_LANGUAGE;
use prost::Message;
use serde::Serialize;

use crate::proto::json;
use crate::text::Language;

/// A gRPC frame begins with a flag for compression, and the message's length.
pub(crate) const FRAME_HEADER_BYTES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Protocol {
    /// gRPC or gRPC-Web, with each message in a frame.
    Grpc,
    /// Proto JSON, with each message on a line.
    Json,
}

#[derive(Clone, Copy)]
pub(crate) struct Caller {
    pub protocol: Protocol,
    pub language: Language,
}

impl Caller {
    pub(crate) fn new(protocol: Protocol, headers: &HeaderMap) -> Self {
        let accepted = headers.get(ACCEPT_LANGUAGE).and_then(|header| header.to_str().ok());
        Self { protocol, language: accepted.map(Language::accepted).unwrap_or_default() }
    }
}

impl Protocol {
    pub(crate) fn encode(self, message: &(impl Message + Serialize)) -> Vec<u8> {
        match self {
            Self::Grpc => {
                let mut frame = empty_frame(message.encoded_len());
                message.encode(&mut frame).expect("a vector has room");
                frame
            }
            Self::Json => (json::write(message) + "\n").into_bytes(),
        }
    }

    /// For a stream of `M`, whose job writes protobuf.
    pub(crate) fn transcoder<M: Message + Serialize + Default>(self) -> Transcoder {
        match self {
            Self::Grpc => Transcoder {
                convert: |protobuf| {
                    let mut frame = empty_frame(protobuf.len());
                    frame.extend_from_slice(&protobuf);
                    frame
                },
                growth_factor: 1,
            },
            Self::Json => Transcoder {
                convert: |protobuf| {
                    Self::Json.encode(&M::decode(&*protobuf).expect("the service encoded it"))
                },
                growth_factor: 3,
            },
        }
    }
}

/// Puts the messages that a job writes into the call's protocol, as the transport takes them.
#[derive(Clone, Copy)]
pub(crate) struct Transcoder {
    pub convert: fn(Vec<u8>) -> Vec<u8>,
    /// About how many times as large that makes a message.
    pub growth_factor: usize,
}

impl Transcoder {
    /// For a job that writes the call's protocol itself.
    pub(crate) const NONE: Self = Self { convert: std::convert::identity, growth_factor: 1 };
}

/// A frame's header, with room for its message. tonic's encoder is not used, since it keeps a buffer
/// for each stream, which the memory budget could not take back from a job that waits.
fn empty_frame(length: usize) -> Vec<u8> {
    let mut frame = Vec::with_capacity(FRAME_HEADER_BYTES + length);
    frame.push(0);
    frame.extend((length as u32).to_be_bytes());
    frame
}
