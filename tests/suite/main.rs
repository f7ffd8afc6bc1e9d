//! Tests of the real programs over loopback. They share one binary, which is linked only once.

mod arbitrary;
mod cases;
mod client;
mod decimals;
mod discovery;
mod heuristics;
mod layout;
mod limits;
mod naive;
mod procedure;
mod random;
mod refusals;
mod stream;
mod support;
