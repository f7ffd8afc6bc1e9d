//! Events as the lines of a table.

use std::borrow::Cow;

use console::Style;
use unicode_width::UnicodeWidthStr;

use super::table::{Align, Column, Table, cell};
use super::text::{count, counted, escape};
use super::{Screen, TraceText};
use crate::client::flags::choice::{short_name, values};
use crate::proto::{Event, EventKind, Graph, Node, SearchResult};

/// Enough for a search that one would follow by hand.
const TERMINAL_LINES: usize = 200;
/// What the columns other than the state take, with their gaps.
const OTHER_COLUMNS: usize = 43;

pub struct EventLines {
    screen: Screen,
    is_graph: bool,
    table: Table<8>,
    kind_names: Vec<(EventKind, String)>,
    line_count: usize,
    hidden_count: usize,
    last_sequence: i32,
}

impl EventLines {
    pub fn new(graph: Option<&Graph>, screen: Screen) -> Self {
        let column = |title, align, width| Column { title, align, width };
        let number_width = if graph.is_some() { 6 } else { 3 };
        let table = Table::new([
            column("step", Align::Right, 5),
            column("event", Align::Left, 9),
            column("state", Align::Left, graph.map_or(0, name_width).max("state".len())),
            column("g", Align::Right, number_width),
            column("h", Align::Right, number_width),
            column("f", Align::Right, number_width),
            column("OPEN", Align::Right, 6),
            column("CLOSED", Align::Right, 6),
        ]);
        Self {
            screen,
            is_graph: graph.is_some(),
            table,
            kind_names: values().map(|kind| (kind, kind_name(kind))).collect(),
            line_count: 0,
            hidden_count: 0,
            last_sequence: 0,
        }
    }

    fn write_event(&mut self, text: &mut String, event: &Event) {
        let Some(node) = &event.node else { return };
        let kind = event.kind();
        let name = self.kind_names.iter().find(|(named, _)| *named == kind);
        let name = name.map_or("unknown", |(_, name)| name).to_owned();
        let [step, open, closed] = [event.step, event.open_size, event.closed_size].map(cell);
        let row = Row { step: &step, name: &name, sizes: [&open, &closed], style: style(kind) };
        self.write_row(text, row, node, &self.note(event, node));

        for (index, node) in event.open.iter().enumerate() {
            let name = format!("  open {}", index + 1);
            let row =
                Row { step: "", name: &name, sizes: ["", ""], style: Some(Style::new().dim()) };
            self.write_row(text, row, node, "");
        }
    }

    fn write_row(&mut self, text: &mut String, row: Row, node: &Node, note: &str) {
        let state = self.screen.state(&node.state, OTHER_COLUMNS);
        let [g, h, f] = [node.g, node.h, node.f].map(cell);
        let cells = [row.step, row.name, &state, &g, &h, &f, row.sizes[0], row.sizes[1]];
        if let Some(titles) = self.table.fit(cells) {
            *text += &format!("\n{}\n", console::style(titles).bold());
        }
        let line = self.table.row(cells, note);
        match row.style {
            Some(style) => *text += &style.apply_to(line).to_string(),
            None => *text += &line,
        }
        text.push('\n');
        self.line_count += 1;
    }

    /// How the node was reached, and what the tables held for it before.
    fn note(&self, event: &Event, node: &Node) -> Cow<'static, str> {
        let origin = || match self.is_graph {
            true => format!("from {}", self.screen.state(&node.parent, OTHER_COLUMNS)),
            false => format!("via {}", escape(&node.r#move)),
        };
        let previous_g = event.previous.as_ref().and_then(|previous| previous.g);
        match (event.kind(), previous_g) {
            (EventKind::Improved | EventKind::Reopened, Some(g)) => {
                format!("g was {g}, now {}", origin()).into()
            }
            (EventKind::BoundRaised, _) => format!("a new pass, up to f {}", node.f()).into(),
            (EventKind::Pruned, _) => format!("{}; f is above the bound", origin()).into(),
            (_, Some(g)) => format!("{}; keeps g {g}", origin()).into(),
            _ if node.parent.is_empty() => "".into(),
            // A board's move has been shown where it was generated, or is not asked for.
            (EventKind::Expanded | EventKind::GoalReached, _) if !self.is_graph => "".into(),
            _ => origin().into(),
        }
    }
}

impl TraceText for EventLines {
    fn lines(&mut self, events: &[Event]) -> String {
        let mut text = String::new();
        for event in events {
            self.last_sequence = event.sequence;
            if !self.screen.abridges() || self.line_count < TERMINAL_LINES {
                self.write_event(&mut text, event);
            } else {
                if self.hidden_count == 0 {
                    text += "    … the rest is not shown; --all shows every event\n";
                }
                self.hidden_count += 1;
            }
        }
        text
    }

    /// Says what the lines above have left out.
    fn footer(&mut self, result: &SearchResult) -> String {
        let mut text = String::new();
        if self.hidden_count > 0 {
            text += &self.screen.paragraph(&format!(
                "{} not shown. To see them, add --all, or send the output to a pipe or a file.",
                counted(self.hidden_count, "more event")
            ));
        }
        if result.trace_truncated {
            let place = match self.last_sequence {
                0 => String::new(),
                sequence => format!(" after event {}", count(sequence.into())),
            };
            text += &self.screen.paragraph(&format!(
                "The trace was truncated{place}; the search went on. Raise --max-events for more."
            ));
        }
        text
    }
}

/// The parts of a line that do not come from its node.
struct Row<'a> {
    step: &'a str,
    name: &'a str,
    sizes: [&'a str; 2],
    style: Option<Style>,
}

/// Capitals mark the rare events where there is no colour.
fn kind_name(kind: EventKind) -> String {
    match kind {
        EventKind::GoalReached => "GOAL".into(),
        EventKind::BoundRaised => "BOUND".into(),
        EventKind::Improved | EventKind::Reopened => short_name(kind).to_uppercase(),
        _ => short_name(kind),
    }
}

fn style(kind: EventKind) -> Option<Style> {
    match kind {
        EventKind::GoalReached => Some(Style::new().green().bold()),
        EventKind::Improved => Some(Style::new().cyan().bold()),
        EventKind::Reopened => Some(Style::new().magenta().bold()),
        EventKind::BoundRaised => Some(Style::new().yellow().bold()),
        EventKind::Discarded | EventKind::Pruned => Some(Style::new().dim()),
        _ => None,
    }
}

/// Room for all but unusually long names, so that the columns seldom have to move.
fn name_width(graph: &Graph) -> usize {
    const USUAL_WIDTH: usize = 36;
    let names = graph.edges.iter().flat_map(|edge| [&edge.source, &edge.target]);
    names.map(|name| escape(name).width()).filter(|&width| width <= USUAL_WIDTH).max().unwrap_or(0)
}
