//! Which ways an edge leads, by the arrowheads that Graphviz draws on it.

use super::Fault;
use super::attributes::{Attributes, Key};
use crate::text::{Excerpt, message};

/// Parts of the names of the shapes that point.
const POINTED: [&str; 4] = ["normal", "vee", "open", "empty"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Forward,
    Back,
    Both,
}

pub(crate) fn read(edge: Attributes<'_>, is_directed: bool) -> Result<Direction, Fault> {
    let Some(dir) = edge.get(Key::Dir) else {
        let has_head = is_directed && edge.text(Key::ArrowHead) != "none";
        return Ok(if has_head { Direction::Forward } else { Direction::Both });
    };
    let [head, tail] = [Key::ArrowHead, Key::ArrowTail].map(|key| edge.text(key));
    let points = |shape: &str| shape.is_empty() || POINTED.iter().any(|it| shape.contains(it));
    match (&*dir.text, head != "none", tail != "none") {
        ("forward", true, _) | ("both", true, false) => Ok(Direction::Forward),
        ("back", _, true) | ("both", false, true) => Ok(Direction::Back),
        ("both", true, true) if points(head) != points(tail) => {
            Err(dir.fault(message!("dot-mixed-arrows")))
        }
        ("forward" | "back" | "both" | "none", ..) => Ok(Direction::Both),
        (other, ..) => Err(dir.fault(message!("dot-unknown-dir", text = Excerpt::of(other)))),
    }
}
