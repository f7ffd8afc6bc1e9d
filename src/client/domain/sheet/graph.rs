//! A graph's sheet.

use super::Sheet;
use crate::proto::Graph;
use crate::text::{Message, message};

impl Sheet for Graph {
    fn facts(&self) -> Vec<(Message, Message)> {
        let size = message!("sheet-edges", count = self.edges.len(), undirected = self.undirected);
        vec![
            (message!("sheet-label-graph"), size),
            (message!("sheet-label-start"), message!("sheet-value", value = &self.start)),
            (message!("sheet-label-goal"), message!("sheet-value", value = self.goals.join(", "))),
        ]
    }

    fn start(&self) -> &str {
        &self.start
    }

    fn move_rule(&self) -> Message {
        if self.undirected { message!("rule-undirected") } else { message!("rule-directed") }
    }

    fn estimate_rule(&self) -> Message {
        message!("rule-h-table")
    }

    fn listed_order(&self) -> Message {
        message!("order-of-edges")
    }

    fn notation(&self) -> Message {
        message!("answer-graph", start = &self.start, goal = self.goals.join(", "))
    }
}
