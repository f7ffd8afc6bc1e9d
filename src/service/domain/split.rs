//! Finds the bulky fields of a request's problem, without decoding them.

use std::ops::Range;

use prost::encoding::{WireType, encode_key, encode_varint};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::size::fields;
use crate::service::protocol::Protocol;

/// Less than this is read about as quickly as it is found.
const MIN_BYTES: usize = 2 << 10;
/// Encoders write a field's items together, so more pieces than this are not worth a key.
const MAX_PIECES: usize = 16;

/// The numbers of the bulky fields of a puzzle, a graph and a grid, which are fields 1 to 3 of a
/// request. The structs below have the same fields by their names.
const NUMBERS: [&[u32]; 3] = [&[7], &[1, 4, 6, 7, 8], &[1]];

#[derive(Deserialize)]
struct JsonRequest<'a> {
    #[serde(borrow)]
    puzzle: Option<JsonPuzzle<'a>>,
    graph: Option<JsonGraph<'a>>,
    grid: Option<JsonGrid<'a>>,
}

#[derive(Deserialize)]
struct JsonPuzzle<'a> {
    #[serde(borrow)]
    estimates: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct JsonGraph<'a> {
    #[serde(borrow)]
    edges: Option<&'a RawValue>,
    heuristic: Option<&'a RawValue>,
    text: Option<&'a RawValue>,
    #[serde(alias = "nodeText")]
    node_text: Option<&'a RawValue>,
    nodes: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct JsonGrid<'a> {
    #[serde(borrow)]
    map: Option<&'a RawValue>,
}

pub(crate) struct Split<'a> {
    /// The protocol's name, and then the bytes of the bulky fields.
    pub bulk: Vec<&'a [u8]>,
    /// The request without them.
    pub rest: Vec<u8>,
}

impl<'a> Split<'a> {
    /// `None` if those fields are short, or the request is malformed or unusual in its layout.
    pub(crate) fn new(protocol: Protocol, request: &'a [u8]) -> Option<Self> {
        let split = match protocol {
            _ if request.len() < MIN_BYTES => None,
            Protocol::Grpc => Self::of_protobuf(request),
            Protocol::Json => Self::of_json(request),
        };
        split.filter(|split| request.len() >= split.rest.len() + MIN_BYTES)
    }

    fn of_protobuf(request: &'a [u8]) -> Option<Self> {
        let mut problem = None;
        for field in fields(request) {
            let field = field.ok()?;
            if field.number <= 3 && problem.replace(field).is_some() {
                return None;
            }
        }
        let problem = problem?;
        let (mut pieces, mut kept) = (Vec::<Range<usize>>::new(), Vec::new());
        for field in fields(problem.content) {
            let field = field.ok()?;
            if !NUMBERS[problem.number as usize - 1].contains(&field.number) {
                kept.extend_from_slice(&problem.content[field.range]);
            } else if let Some(last) =
                pieces.last_mut().filter(|last| last.end == field.range.start)
            {
                last.end = field.range.end;
            } else if pieces.len() < MAX_PIECES {
                pieces.push(field.range);
            } else {
                return None;
            }
        }
        let mut rest = [&request[..problem.range.start], &request[problem.range.end..]].concat();
        encode_key(problem.number, WireType::LengthDelimited, &mut rest);
        encode_varint(kept.len() as u64, &mut rest);
        rest.extend(kept);
        let pieces = pieces.into_iter().map(|piece| &problem.content[piece]);
        Some(Self { bulk: std::iter::once(&b"protobuf"[..]).chain(pieces).collect(), rest })
    }

    fn of_json(request: &'a [u8]) -> Option<Self> {
        let JsonRequest { puzzle, graph, grid } = serde_json::from_slice(request).ok()?;
        let values = match (puzzle, graph, grid) {
            (Some(puzzle), None, None) => vec![puzzle.estimates],
            (None, Some(graph), None) => {
                vec![graph.edges, graph.heuristic, graph.text, graph.node_text, graph.nodes]
            }
            (None, None, Some(grid)) => vec![grid.map],
            _ => return None,
        };
        let values =
            values.into_iter().map(|value| value.map_or(&[][..], |raw| raw.get().as_bytes()));
        let bulk = Vec::from_iter(std::iter::once(&b"json"[..]).chain(values));
        let range_of = |value: &&[u8]| {
            let start = request.element_offset(value.first()?)?;
            Some(start..start + value.len())
        };
        let mut ranges = Vec::from_iter(bulk[1..].iter().filter_map(range_of));
        ranges.sort_by_key(|range| range.start);
        let (mut rest, mut copied) = (Vec::new(), 0);
        for range in ranges {
            rest.extend_from_slice(&request[copied..range.start]);
            rest.extend_from_slice(b"null");
            copied = range.end;
        }
        rest.extend_from_slice(&request[copied..]);
        Some(Self { bulk, rest })
    }
}
