//! Encodes a path straight into the fields of a `Path`.

use prost::Message;

use super::MAX_MESSAGE_BYTES;
use super::wire::{double, integer, nested, text};
use crate::proto;
use crate::solve::text::TextPath;

pub(crate) fn path(path: TextPath<'_>) -> proto::Path {
    let mut encoded = Vec::new();
    encode(path, &mut encoded);
    proto::Path::decode(&encoded[..]).expect("it was just encoded")
}

/// Appends the path as the field of a `SearchResult`.
pub(crate) fn add_to_result(path: TextPath<'_>, result: &mut Vec<u8>) {
    nested(result, 2, |buffer| encode(path, buffer));
}

/// Leaves all the steps out if they would not fit in a message.
fn encode(TextPath { cost, moves, visit_steps }: TextPath<'_>, buffer: &mut Vec<u8>) {
    let limit = buffer.len() + MAX_MESSAGE_BYTES;
    double(buffer, 1, Some(cost.to_f64()));
    moves.for_each(|name| text(buffer, 2, name.as_bytes()));
    let before_steps = buffer.len();
    visit_steps(&mut |step| {
        nested(buffer, 3, |buffer| {
            text(buffer, 1, step.state.as_bytes());
            text(buffer, 2, step.via.as_bytes());
            if step.piece != 0 {
                integer(buffer, 3, step.piece.into());
            }
            double(buffer, 4, Some(step.g.to_f64()));
        });
        buffer.len() <= limit
    });
    if buffer.len() > limit {
        buffer.truncate(before_steps);
        integer(buffer, 4, true.into());
    }
}
