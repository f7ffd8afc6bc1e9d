//! tonic's protobuf codec, but reading each message from one slice. Going through tonic's buffer
//! checks its bounds again at every byte, which is a third of the cost of reading a trace.

use std::marker::PhantomData;

use bytes::Buf;
use prost::Message;
use tonic::Status;
use tonic::codec::{BufferSettings, Codec, DecodeBuf, Decoder};
use tonic_prost::ProstEncoder;

#[derive(Default)]
pub(crate) struct SliceCodec<Sent, Received>(PhantomData<(Sent, Received)>);

impl<Sent, Received> Codec for SliceCodec<Sent, Received>
where
    Sent: Message + 'static,
    Received: Message + Default + 'static,
{
    type Encode = Sent;
    type Decode = Received;
    type Encoder = ProstEncoder<Sent>;
    type Decoder = Self;

    fn encoder(&mut self) -> Self::Encoder {
        ProstEncoder::new(BufferSettings::default())
    }

    fn decoder(&mut self) -> Self {
        Self(PhantomData)
    }
}

impl<Sent, Received: Message + Default> Decoder for SliceCodec<Sent, Received> {
    type Item = Received;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<Received>, Status> {
        let bytes = buffer.copy_to_bytes(buffer.remaining());
        Received::decode(&*bytes).map(Some).map_err(|error| Status::data_loss(error.to_string()))
    }
}
