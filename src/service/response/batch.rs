//! Encodes events straight into a `SolveResponse` that holds a `Trace`.

use super::wire::{double, integer, nested, text};
use crate::proto::{self, by_name};
use crate::search::observer::EventKind;
use crate::search::priority::Score;
use crate::solve::text::{TextEvent, TextNode};

#[derive(Default)]
pub(crate) struct Batch {
    /// The fields of a `Trace`.
    events: Vec<u8>,
}

impl Batch {
    pub(crate) fn bytes(&self) -> usize {
        self.events.len()
    }

    pub(crate) fn push(&mut self, event: &TextEvent<'_>) {
        let kind = by_name!(event.kind, EventKind: Expanded | Generated | Improved | Reopened
            | Discarded | GoalReached | BoundRaised | Pruned | BackedUp);
        nested(&mut self.events, 1, |buffer| {
            integer(buffer, 1, event.sequence.into());
            integer(buffer, 2, kind as u64);
            integer(buffer, 3, event.step);
            node(buffer, 4, event.node);
            integer(buffer, 5, event.open_size);
            integer(buffer, 6, event.closed_size);
            event.previous.into_iter().for_each(|previous| node(buffer, 7, previous));
            event.open.iter().for_each(|row| node(buffer, 8, row));
            event
                .open_position
                .into_iter()
                .for_each(|position| integer(buffer, 9, position as u64));
            double(buffer, 10, event.f_limit.map(Score::to_f64));
        });
    }

    /// One event as its generated struct.
    pub(crate) fn message_of(event: &TextEvent<'_>) -> proto::Event {
        let mut batch = Self { events: Vec::with_capacity(128) };
        batch.push(event);
        batch.to_trace().events.pop().expect("it was just pushed")
    }

    pub(crate) fn to_trace(&self) -> proto::Trace {
        prost::Message::decode(&self.events[..]).expect("it holds whole events")
    }

    /// The events so far as an encoded `SolveResponse`, if there are any.
    pub(crate) fn take(&mut self) -> Option<Vec<u8>> {
        if self.events.is_empty() {
            return None;
        }
        let mut response = Vec::with_capacity(self.events.len() + 8);
        text(&mut response, 2, &self.events);
        self.events.clear();
        Some(response)
    }
}

fn node(buffer: &mut Vec<u8>, field: u8, node: &TextNode) {
    nested(buffer, field, |buffer| {
        text(buffer, 1, node.state.as_bytes());
        text(buffer, 2, node.parent.as_bytes());
        text(buffer, 3, node.via.as_bytes());
        double(buffer, 4, Some(node.g.to_f64()));
        double(buffer, 5, node.h.map(|h| h.to_f64()));
        double(buffer, 6, node.f.map(|f| f.to_f64()));
        for (field, value) in [(7, node.id), (8, node.parent_id), (9, node.is_backward.into())] {
            if value != 0 {
                integer(buffer, field, value.into());
            }
        }
    });
}
