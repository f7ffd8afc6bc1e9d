//! From a domain and a strategy to an algorithm and its tables.

mod adjusted;
pub mod bound;
mod dispatch;
pub mod distance;
pub mod domain;
pub mod dominance;
pub mod fallback;
pub mod host;
pub mod job;
pub mod notation;
pub mod query;
pub mod reporter;
mod second_search;
pub mod shared_table;
pub mod strategy;
pub mod text;

pub use dispatch::{instantly, reason, run};
