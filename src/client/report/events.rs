//! Events as the lines of a table.

use std::fmt::Write;

use console::Style;

use crate::client::domain::Domain;
use crate::client::output::Screen;
use crate::client::output::table::{self, Column, Left, Right, Table, cell};
use crate::client::output::text::{count, counted};
use crate::client::strategy::has_ids;
use crate::proto::{Event, EventKind, ListOptionsResponse, Node, SearchResult, Started};

/// Enough for a search that one would follow by hand.
const TERMINAL_LINES: usize = 200;
/// What the columns other than the state take, with their gaps.
const OTHER_COLUMNS: usize = 43;

pub struct EventLines<'a> {
    screen: Screen,
    domain: &'a dyn Domain,
    table: Table<'static, 10>,
    /// If not, the f that begins a pass is a depth limit.
    has_f: bool,
    line_count: usize,
    hidden_count: usize,
    last_sequence: i32,
}

impl<'a> EventLines<'a> {
    pub fn new(
        domain: &'a dyn Domain,
        started: &Started,
        options: &ListOptionsResponse,
        screen: Screen,
    ) -> Self {
        let strategy = started.strategy.unwrap_or_default();
        let table = table(domain, started, has_ids(strategy, options));
        let has_f = options.of(strategy.algorithm()).has_f;
        Self { screen, domain, table, has_f, line_count: 0, hidden_count: 0, last_sequence: 0 }
    }

    fn write_event(&mut self, text: &mut String, event: &Event) {
        let Some(node) = &event.node else { return };
        let (name, style) = name_and_style(event.kind());
        let [step, open, closed] = [event.step, event.open_size, event.closed_size].map(cell);
        self.write_row(text, [&step, name, &open, &closed], node, &self.note(event, node), style);
        for (node, rank) in event.open.iter().zip(1..) {
            let name = format!("  open {rank}");
            self.write_row(text, ["", &name, "", ""], node, "", Style::new().dim());
        }
    }

    fn write_row(
        &mut self,
        text: &mut String,
        [step, name, open, closed]: [&str; 4],
        node: &Node,
        note: &str,
        style: Style,
    ) {
        let state = self.screen.state(&node.state, OTHER_COLUMNS);
        let [g, h, f] = [node.g, node.h, node.f].map(cell);
        let [id, parent] = [node.id, node.parent_id].map(table::id);
        let cells = [step, name, &state, &g, &h, &f, open, closed, &id, &parent];
        if let Some(titles) = self.table.fit(cells) {
            *text += &format!("\n{}\n", console::style(titles).bold());
        }
        let _ = writeln!(text, "{}", style.apply_to(self.table.row(cells, note)));
        self.line_count += 1;
    }

    /// How the node was reached, and what the tables held for it before.
    fn note(&self, event: &Event, node: &Node) -> String {
        let is_taken = matches!(event.kind(), EventKind::Expanded | EventKind::GoalReached);
        let write = |state: &str| self.screen.state(state, OTHER_COLUMNS).into_owned();
        let origin = self.domain.origin(node, is_taken, &write);
        let repeated = event.previous.as_ref().map_or(0, |previous| previous.id);
        match (event.kind(), event.previous.as_ref().and_then(|previous| previous.g)) {
            (EventKind::Improved | EventKind::Reopened, Some(g)) => {
                format!("g was {g}, now {origin}")
            }
            (EventKind::BoundRaised, _) => {
                format!("a new pass, up to {} {}", if self.has_f { "f" } else { "depth" }, node.f())
            }
            (EventKind::Discarded, _) if node.id != 0 => {
                format!("{origin}; repeats id {repeated}, and leaves OPEN")
            }
            (EventKind::Discarded, _) if repeated != 0 => {
                format!("{origin}; repeats id {repeated}")
            }
            (EventKind::Pruned, _) => format!("{origin}; f is above the bound"),
            (_, Some(g)) => format!("{origin}; keeps g {g}"),
            _ if node.parent.is_empty() => String::new(),
            _ => origin,
        }
    }

    pub fn lines(&mut self, events: &[Event]) -> String {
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
    pub fn footer(&self, result: &SearchResult) -> String {
        let mut text = String::new();
        if self.hidden_count > 0 || result.trace_truncated {
            text.push('\n');
        }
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

/// Capitals mark the rare events where there is no colour.
fn name_and_style(kind: EventKind) -> (&'static str, Style) {
    let plain = Style::new();
    match kind {
        EventKind::Expanded => ("expanded", plain),
        EventKind::Generated => ("generated", plain),
        EventKind::Discarded => ("discarded", plain.dim()),
        EventKind::Pruned => ("pruned", plain.dim()),
        EventKind::Improved => ("IMPROVED", plain.cyan().bold()),
        EventKind::Reopened => ("REOPENED", plain.magenta().bold()),
        EventKind::BoundRaised => ("BOUND", plain.yellow().bold()),
        EventKind::GoalReached => ("GOAL", plain.green().bold()),
        EventKind::Unspecified => ("unknown", plain),
    }
}

fn table(domain: &dyn Domain, started: &Started, has_ids: bool) -> Table<'static, 10> {
    let column = |title, align, width| Column { title, align, width };
    let id = |title| if has_ids { column(title, Right, 6) } else { column("", Right, 0) };
    let number_width = domain.number_width(started);
    Table::new([
        column("step", Right, 5),
        column("event", Left, 9),
        column("state", Left, domain.state_width(started).max("state".len())),
        column("g", Right, number_width),
        column("h", Right, number_width),
        column("f", Right, number_width),
        column("OPEN", Right, 6),
        column("CLOSED", Right, 6),
        id("id"),
        id("parent"),
    ])
}
