//! Solves a domain's problem by a strategy: chooses the algorithm and its tables, runs it, and
//! reports to the host.

mod adjusted;
pub mod bound;
mod dispatch;
pub mod distance;
pub mod domain;
pub mod dominance;
mod execute;
pub mod fallback;
pub mod host;
pub mod job;
pub mod notation;
pub mod query;
pub mod reporter;
pub mod shared_table;
pub mod strategy;
pub mod text;

pub use execute::{checks_solvability_first, reason, run, run_if_instant};
