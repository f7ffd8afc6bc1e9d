//! One server shared by many callers, of whom some are greedy, slow or mistaken.

mod access;
mod admission;
mod class;
mod http1;
mod intake;
mod keepalive;
mod listener;
mod many;
mod media_type;
mod memory;
mod monitoring;
mod searches;
mod shutdown;
mod tcp_keepalive;
mod time;
mod unread_body;
mod wire;
