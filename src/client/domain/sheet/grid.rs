//! A grid's sheet.

use super::Sheet;
use crate::proto::{Coordinates, Diagonals, Distance, Grid};
use crate::text::{Message, message};

impl Sheet for Grid {
    fn facts(&self) -> Vec<(Message, Message)> {
        let width = self.map.lines().next().map_or(0, |row| row.chars().count());
        let size = message!("sheet-map-size", width, height = self.map.lines().count());
        vec![
            (message!("sheet-label-grid"), size),
            (message!("sheet-label-start"), message!("sheet-value", value = &self.start)),
            (message!("sheet-label-goal"), message!("sheet-value", value = self.goals.join("; "))),
        ]
    }

    fn start(&self) -> &str {
        &self.start
    }

    fn move_rule(&self) -> Message {
        let corners = match self.diagonals() {
            Diagonals::Unspecified | Diagonals::None => None,
            Diagonals::NoCorners => Some(message!("rule-no-corners")),
            Diagonals::OneCorner => Some(message!("rule-one-corner")),
            Diagonals::Always => Some(message!("rule-any-corners")),
        };
        let diagonals = match corners {
            Some(rule) => message!("rule-diagonals", cost = self.diagonal_cost()).then([rule]),
            None => message!("rule-no-diagonals"),
        };
        message!("rule-steps").then([diagonals])
    }

    fn estimate_rule(&self) -> Message {
        let formula = match self.heuristic() {
            Distance::Unspecified | Distance::Manhattan => "dx + dy".into(),
            Distance::Euclidean => "√(dx² + dy²)".into(),
            Distance::Chebyshev => "max(dx, dy)".into(),
            Distance::Octile => format!("|dx − dy| + {} × min(dx, dy)", self.diagonal_cost()),
        };
        message!("rule-h-distance", formula)
    }

    fn listed_order(&self) -> Message {
        message!("order-of-steps", order = &self.move_order)
    }

    fn notation(&self) -> Message {
        let cell = match self.coordinates() {
            Coordinates::RowColumn => message!("answer-row-column"),
            _ => message!("answer-x-y"),
        };
        let goal = self.goals.first().map_or("", String::as_str);
        let has_roots = self.diagonals() != Diagonals::None;
        let cell = cell.then(has_roots.then(|| message!("answer-decimals")));
        cell.then([message!("answer-graph", start = &self.start, goal)])
    }
}
