//! The memory that a request will take, estimated before it is decoded: two bytes on the wire can
//! be an edge that takes hundreds in memory.

use std::ops::Range;

use prost::DecodeError;
use prost::encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field};

use super::query;
use crate::graph::check_edge_count;
use crate::service::failure::Failure;

/// An edge as it is decoded. The graph that is made of it is charged as it is built.
const EDGE_BYTES: usize = 200;
/// An object in the tree of a JSON document.
const OBJECT_BYTES: usize = 300;
/// Any other field or list item, decoded and checked.
const ITEM_BYTES: usize = 150;
/// How many copies of a request's bytes there may be while it is decoded and read.
pub(crate) const COPIES: usize = 3;

/// What a JSON request's objects and lists will take.
pub(crate) fn of_json(json: &[u8]) -> usize {
    let (mut objects, mut items, mut is_in_string) = (0_usize, 0_usize, false);
    let mut bytes = json.iter();
    while let Some(byte) = bytes.next() {
        match (byte, is_in_string) {
            (b'"', _) => is_in_string = !is_in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'{', false) => objects += 1,
            (b',' | b'[', false) => items += 1,
            _ => {}
        }
    }
    // The fields of an edge are counted with its brace.
    objects * (OBJECT_BYTES + EDGE_BYTES) + items.saturating_sub(3 * objects) * ITEM_BYTES
}

/// What a request's lists will take. In every request that has one, the problem is field 1, 2 or 3. The
/// graph is field 2, and its edges are its field 1.
pub(crate) fn of_protobuf(rpc: &str, message: &[u8]) -> Result<usize, Failure> {
    // In other requests the field is a text.
    let queries_field = (rpc == "SolveMany").then_some(7);
    let (mut edges, mut queries, mut items) = (0, 0, 0);
    let malformed = |error| Failure::malformed("request", error);
    for field in fields(message) {
        let Field { number, content, .. } = field.map_err(malformed)?;
        let is_query = Some(number) == queries_field;
        (items, queries) = (items + 1, queries + usize::from(is_query));
        for inner in fields(if number <= 3 || is_query { content } else { &[] }) {
            let is_edge = (number, inner.map_err(malformed)?.number) == (2, 1);
            *(if is_edge { &mut edges } else { &mut items }) += 1;
        }
    }
    check_edge_count(edges).map_err(|cause| Failure::invalid("graph.edges", cause))?;
    if queries > 0 {
        query::check_count(queries)?;
    }
    Ok(edges * EDGE_BYTES + items * ITEM_BYTES)
}

/// A field of a protobuf message, or one item of a list.
pub(crate) struct Field<'a> {
    pub number: u32,
    /// Where it is in the message, with its key.
    pub range: Range<usize>,
    /// This is empty for a field that has no length.
    pub content: &'a [u8],
}

/// A message's fields. None that follows an error may be used.
pub(crate) fn fields(message: &[u8]) -> impl Iterator<Item = Result<Field<'_>, DecodeError>> {
    let mut rest = message;
    std::iter::from_fn(move || (!rest.is_empty()).then(|| read_field(&mut rest, message.len())))
}

#[inline]
fn read_field<'a>(rest: &mut &'a [u8], message_length: usize) -> Result<Field<'a>, DecodeError> {
    let start = message_length - rest.len();
    let (number, wire_type) = decode_key(rest)?;
    let value = *rest;
    skip_field(wire_type, number, rest, DecodeContext::default())?;
    let mut content = &value[..value.len() - rest.len()];
    match wire_type {
        WireType::LengthDelimited => _ = decode_varint(&mut content)?,
        _ => content = &[],
    }
    Ok(Field { number, range: start..message_length - rest.len(), content })
}
