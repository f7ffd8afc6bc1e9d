//! One server shared by many callers, of whom some are greedy, slow or mistaken.

mod access;
mod admission;
mod errors;
mod http1;
mod intake;
mod keepalive;
mod listener;
mod load_independence;
mod many;
mod media_type;
mod memory;
mod monitoring;
mod problem_cache;
mod shutdown;
mod tcp_keepalive;
mod threads;
mod time;
mod unread_body;
mod wire;
mod workloads;
