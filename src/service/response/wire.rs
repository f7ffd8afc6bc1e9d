//! Writes protobuf's fields straight into a buffer, for the messages that are many or long.
//!
//! Going through the generated structs would copy every string and measure every message three times.
//! The callers' field numbers are those of search.proto; the tests decode with the generated code.

use prost::encoding::{WireType, encode_varint};

/// Every field number is below 16, so its key is one byte.
#[inline(always)]
fn key(field: u8, wire_type: WireType) -> u8 {
    field << 3 | wire_type as u8
}

/// Writes a key and a number. Each write to a vector waits for the one before, so they are few.
#[inline(always)]
fn key_and_varint(buffer: &mut Vec<u8>, key: u8, value: u64) {
    if value < 0x80 {
        buffer.extend_from_slice(&[key, value as u8]);
    } else {
        buffer.push(key);
        varint(buffer, value);
    }
}

/// prost's is a call that reserves room for each byte.
#[inline(always)]
fn varint(buffer: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        buffer.push(value as u8 | 0x80);
        value >>= 7;
    }
    buffer.push(value as u8);
}

#[inline(always)]
pub(super) fn integer(buffer: &mut Vec<u8>, field: u8, value: u64) {
    key_and_varint(buffer, key(field, WireType::Varint), value);
}

#[inline(always)]
pub(super) fn double(buffer: &mut Vec<u8>, field: u8, value: Option<f64>) {
    if let Some(value) = value {
        let mut bytes = [key(field, WireType::SixtyFourBit); 9];
        bytes[1..].copy_from_slice(&value.to_le_bytes());
        buffer.extend_from_slice(&bytes);
    }
}

#[inline(always)]
pub(super) fn text(buffer: &mut Vec<u8>, field: u8, value: &[u8]) {
    let key = key(field, WireType::LengthDelimited);
    // The names of moves are the commonest texts, and too short to be worth a call that copies them.
    match *value {
        [] => {}
        [only] => buffer.extend_from_slice(&[key, 1, only]),
        [first, second] => buffer.extend_from_slice(&[key, 2, first, second]),
        _ => {
            key_and_varint(buffer, key, value.len() as u64);
            buffer.extend_from_slice(value);
        }
    }
}

/// Writes a message, and then its length in front of it.
#[inline(always)]
pub(super) fn nested(buffer: &mut Vec<u8>, field: u8, write: impl FnOnce(&mut Vec<u8>)) {
    key_and_varint(buffer, key(field, WireType::LengthDelimited), 0);
    let start = buffer.len();
    write(buffer);
    let length = buffer.len() - start;
    // One byte was left for the length. A longer one pushes the message along.
    match prost::length_delimiter_len(length) - 1 {
        0 => buffer[start - 1] = length as u8,
        extra => {
            buffer.resize(buffer.len() + extra, 0);
            buffer.copy_within(start..start + length, start + extra);
            encode_varint(length as u64, &mut &mut buffer[start - 1..]);
        }
    }
}
