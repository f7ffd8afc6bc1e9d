//! Solves a domain's problem by a strategy: chooses the algorithm and its tables, runs it, and
//! reports to the host.

pub(crate) mod adjusted;
pub mod all_goals;
pub(crate) mod bound;
pub(crate) mod cache;
pub(crate) mod dispatch;
pub mod distance;
pub mod domain;
pub(crate) mod dominance;
mod execute;
pub(crate) mod fallback;
pub mod host;
pub mod job;
pub mod notation;
pub(crate) mod query;
pub(crate) mod reporter;
pub mod shared_table;
pub mod strategy;
pub mod text;

pub use execute::{has_no_events, reason, run, run_if_instant};
