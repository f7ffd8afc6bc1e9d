//! What a tutor needs around a search: grading, hints, audits and exercises. Every answer is
//! exact; where that is out of reach there is no answer.

pub mod audit;
pub mod exercise;
pub mod hint;
mod oracle;
pub mod path;
pub mod trace;
mod walk;

use std::sync::Arc;

use crate::puzzle::pattern::Patterns;
use crate::search::observer::{Limit, Stop};
use crate::solve::host::{Host, Patience};
use crate::solve::{Abandoned, reason};

#[derive(Debug, PartialEq, Eq)]
pub enum Unanswered {
    Abandoned,
    /// With the reason, for people.
    OutOfReach(String),
}

impl From<Abandoned> for Unanswered {
    fn from(Abandoned: Abandoned) -> Self {
        Self::Abandoned
    }
}

impl From<Stop> for Unanswered {
    fn from(stop: Stop) -> Self {
        let Stop::Limit(limit) = stop else { return Self::Abandoned };
        let resource = resource(limit);
        Self::OutOfReach(format!("an exact answer needs more {resource} than the server allows"))
    }
}

/// The tutor sets no limit on expansions.
fn resource(limit: Limit) -> &'static str {
    if limit == Limit::Memory { "memory" } else { "time" }
}

fn patterns(host: &mut dyn Host) -> Result<Arc<Patterns>, Unanswered> {
    let patterns = host.await_patterns(Patience::Unlimited)?;
    patterns.ok_or_else(|| Unanswered::OutOfReach(reason::NO_ROOM_FOR_PATTERNS.to_owned()))
}

/// "1 move", "2 moves".
fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
