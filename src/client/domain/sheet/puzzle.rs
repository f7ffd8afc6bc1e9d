//! A puzzle's sheet.

use super::Sheet;
use crate::proto::{Heuristic, Puzzle};
use crate::text::{Message, message};

impl Sheet for Puzzle {
    fn facts(&self) -> Vec<(Message, Message)> {
        vec![
            (message!("sheet-label-start"), message!("sheet-value", value = &self.start)),
            (message!("sheet-label-goal"), message!("sheet-value", value = &self.goal)),
        ]
    }

    fn start(&self) -> &str {
        &self.start
    }

    fn move_rule(&self) -> Message {
        message!("rule-slide")
    }

    fn estimate_rule(&self) -> Message {
        let rule = match self.heuristic() {
            Heuristic::Unspecified | Heuristic::Manhattan => message!("rule-h-manhattan"),
            Heuristic::Misplaced => message!("rule-h-misplaced"),
            Heuristic::IndexDistance => message!("rule-h-index-distance"),
            Heuristic::Sequence => message!("rule-h-sequence"),
            Heuristic::LinearConflict => message!("rule-h-linear-conflict"),
            Heuristic::PatternDatabase => message!("rule-h-pattern-database"),
        };
        rule.then((!self.count_blank).then(|| message!("rule-blank")))
    }

    fn listed_order(&self) -> Message {
        message!("order-of-moves", order = &self.move_order)
    }

    fn notation(&self) -> Message {
        message!("answer-puzzle")
    }
}
