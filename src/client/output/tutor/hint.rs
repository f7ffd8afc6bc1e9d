//! The moves from the start, best first.

use crate::client::output::Screen;
use crate::client::output::table::{self, Align};
use crate::client::output::text::{escape, sections};
use crate::proto::{GetHintResponse, RatedMove};

pub fn hint(hint: &GetHintResponse, screen: Screen) -> String {
    let titles = [
        ("move", Align::Left),
        ("leads to", Align::Left),
        ("total cost", Align::Right),
        ("", Align::Left),
    ];
    let row = |rated: &RatedMove| {
        [
            escape(&rated.r#move).into(),
            screen.state(&rated.state, 26).into(),
            rated.total_cost.map_or_else(|| "no path".into(), |cost| cost.to_string()),
            if rated.optimal() { "best" } else { "" }.into(),
        ]
    };
    sections([
        screen.paragraph(&hint.explanation),
        table::whole(titles, hint.moves.iter().map(row)),
    ])
}
