//! Sliding-tile puzzles: boards, their text, moves and heuristics.

pub mod board;
pub mod goal;
pub mod parse;
