//! What an exercise's sheet says of each kind of problem.

mod graph;
mod grid;
mod puzzle;

use crate::text::Message;

pub trait Sheet {
    /// The first lines of the heading, each with its label.
    fn facts(&self) -> Vec<(Message, Message)>;
    fn start(&self) -> &str;
    /// What a move is.
    fn move_rule(&self) -> Message;
    /// What h is.
    fn estimate_rule(&self) -> Message;
    /// The problem's own order of successors, to follow "in".
    fn listed_order(&self) -> Message;
    /// How to write a state, and a path.
    fn notation(&self) -> Message;
}
