//! Sliding-tile puzzles: boards, their text, moves and heuristics.

pub mod board;
