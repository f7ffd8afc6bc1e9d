//! Misconceptions in words.

use crate::proto::Misconception;
use crate::text::{Message, message};

/// What a search with it does, to follow "a search that".
pub fn describe(misconception: Misconception) -> Option<Message> {
    Some(match misconception {
        Misconception::NeverReopens => message!("never-reopens"),
        Misconception::NeverImproves => message!("never-improves"),
        Misconception::EarlyGoalTest => message!("early-goal-test"),
        Misconception::CountsBlank => message!("counts-blank"),
        Misconception::OrdersByH => message!("orders-by-h"),
        Misconception::OrdersByG => message!("orders-by-g"),
        Misconception::IgnoresClosed => message!("ignores-closed"),
        Misconception::ReversesSuccessors => message!("reverses-successors"),
        Misconception::LastCostAsG => message!("last-cost-as-g"),
        Misconception::GivesPath => message!("gives-path"),
        Misconception::Unspecified => return None,
    })
}
