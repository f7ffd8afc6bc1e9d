//! The table that students write by hand: OPEN and CLOSED before each step, and the node taken.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::client::domain::Domain;
use crate::client::language::{Slot, Template, tr};
use crate::client::output::Screen;
use crate::client::output::table::{self, Left, Right, cell};
use crate::client::output::text::{count, remarks, sentences, wrap};
use crate::proto::{Event, EventKind, Limit, Node, Outcome, RepeatCheck, SearchResult};

/// About what the columns other than OPEN and CLOSED take.
const OTHER_COLUMNS: usize = 30;
const WIDTH_OFF_TERMINAL: usize = 120;

pub(crate) struct StepTable<'a> {
    pub repeat_check: RepeatCheck,
    screen: Screen,
    domain: &'a dyn Domain,
    /// The most entries that a row shows of OPEN, and of CLOSED.
    max_entries: usize,
    /// The states in CLOSED, by the step that closed them.
    closed: BTreeMap<i32, String>,
    closing_steps: HashMap<String, i32>,
    reopened: HashSet<String>,
    /// The nodes discarded from OPEN since the last step. Their rows wait for the next step, whose
    /// event shows the rest of OPEN.
    discarded: Vec<Event>,
    /// The depth limit of a new pass, until its first row shows it.
    depth_limit: Option<f64>,
    has_discarded: bool,
    has_cut_list: bool,
    last_step: i32,
    more_entries: Template,
    earlier_entries: Template,
    discarded_mark: String,
    /// The lines are held back until the end, when the widths of the columns are known.
    lines: Vec<[String; 9]>,
}

impl<'a> StepTable<'a> {
    pub(crate) fn new(domain: &'a dyn Domain, max_entries: usize, screen: Screen) -> Self {
        Self {
            repeat_check: RepeatCheck::Unspecified,
            screen,
            domain,
            max_entries,
            closed: BTreeMap::new(),
            closing_steps: HashMap::new(),
            reopened: HashSet::new(),
            discarded: Vec::new(),
            depth_limit: None,
            has_discarded: false,
            has_cut_list: false,
            last_step: 0,
            more_entries: Template::new(tr!("table-more", number = Slot(0))),
            earlier_entries: Template::new(tr!("table-earlier", number = Slot(0))),
            discarded_mark: tr!("table-discarded"),
            lines: Vec::new(),
        }
    }

    pub(crate) fn add(&mut self, event: &Event) {
        let Some(node) = &event.node else { return };
        match (event.kind(), self.closing_steps.get(&node.state)) {
            (EventKind::Expanded | EventKind::GoalReached, _) => {
                self.add_discarded(&event.open);
                self.last_step += 1;
                self.add_row(Some(self.last_step), event, &event.open);
                self.closed.insert(self.last_step, self.domain.short_state(&node.state));
                self.closing_steps.insert(node.state.clone(), self.last_step);
            }
            (EventKind::Reopened, Some(step)) => {
                self.closed.remove(step);
                self.reopened.insert(node.state.clone());
            }
            (EventKind::Discarded, _) if node.id != 0 => self.discarded.push(event.clone()),
            (EventKind::BoundRaised, _) => {
                self.add_discarded(&[]);
                self.closed.clear();
                self.depth_limit = node.f;
            }
            _ => {}
        }
    }

    fn add_discarded(&mut self, behind: &[Node]) {
        let events = std::mem::take(&mut self.discarded);
        let nodes = events.iter().filter_map(|event| event.node.as_ref());
        let open = Vec::from_iter(nodes.chain(behind).cloned());
        for (index, event) in events.iter().enumerate() {
            self.add_row(None, event, &open[index..]);
            self.has_discarded = true;
        }
    }

    /// Adds the row in which the event's node leaves the head of `open`. A discarded node has no
    /// `step`.
    fn add_row(&mut self, step: Option<i32>, event: &Event, open: &[Node]) {
        let open = &open[..open.len().min(self.max_entries)];
        // The event's size is from just after the node left OPEN.
        let size = i64::from(event.open_size()) + i64::from(event.node.is_some());
        let hidden = size - open.len() as i64;
        let more = (hidden > 0).then(|| self.more_entries.fill(&[&count(hidden)]));
        let hidden = self.closed.len().saturating_sub(self.max_entries);
        let earlier = (hidden > 0).then(|| self.earlier_entries.fill(&[&count(hidden as i64)]));
        self.has_cut_list |= more.is_some() || earlier.is_some();
        let open = open.iter().map(|node| self.open_entry(node)).chain(more).collect();
        let newest = self.closed.values().rev().take(self.max_entries).cloned();
        let mut closed: Vec<_> = newest.chain(earlier).collect();
        closed.reverse();

        let width = if self.screen.is_terminal { self.screen.width } else { WIDTH_OFF_TERMINAL };
        let room = width.saturating_sub(OTHER_COLUMNS);
        let (open, closed) = (list(open, room * 3 / 5), list(closed, room * 2 / 5));
        let node = event.node.clone().unwrap_or_default();
        let [limit, g, h, f] = [self.depth_limit.take(), node.g, node.h, node.f].map(cell);
        let taken = self.domain.short_state(&node.state);
        let note = if step.is_none() { self.discarded_mark.clone() } else { String::new() };
        let mut line = [limit, cell(step), String::new(), String::new(), taken, g, h, f, note];
        for index in 0..open.len().max(closed.len()) {
            line[2] = open.get(index).cloned().unwrap_or_default();
            line[3] = closed.get(index).cloned().unwrap_or_default();
            self.lines.push(std::mem::take(&mut line));
        }
    }

    fn open_entry(&self, node: &Node) -> String {
        let mark = if self.reopened.contains(&node.state) { "*" } else { "" };
        let f = node.f.map(|f| format!("({f})")).unwrap_or_default();
        format!("{}{mark}{f}", self.domain.short_state(&node.state))
    }

    fn notes(&self, result: &SearchResult) -> String {
        let has_f = self.lines.iter().any(|[.., f, _]| !f.is_empty());
        let has_passes = self.lines.iter().any(|[limit, ..]| !limit.is_empty());
        let ignores_closed = matches!(self.repeat_check, RepeatCheck::Path | RepeatCheck::None);
        let notes = [
            Some(tr!("table-note-lists")),
            has_f.then(|| tr!("table-note-f")),
            (!self.reopened.is_empty()).then(|| tr!("table-note-reopened")),
            self.has_discarded.then(|| tr!("table-note-discarded")),
            ignores_closed.then(|| tr!("table-note-closed")),
            has_passes.then(|| tr!("table-note-passes")),
            self.has_cut_list.then(|| tr!("table-note-long-lists")),
            result.trace_truncated.then(|| tr!("table-note-truncated", step = self.last_step)),
        ];
        remarks(&self.screen.paragraph(&sentences(notes.into_iter().flatten())))
    }

    pub(crate) fn finish(mut self, result: &SearchResult) -> String {
        if self.lines.is_empty() {
            return String::new();
        }
        self.add_discarded(&[]);
        let is_open_empty =
            result.outcome() == Outcome::Unsolvable || result.limit() == Limit::Depth;
        if is_open_empty && !result.trace_truncated {
            self.add_row(Some(self.last_step + 1), &Event::default(), &[]);
        }
        let titles = [
            (tr!("title-depth-limit"), Right),
            (tr!("key-step"), Right),
            (tr!("title-open"), Left),
            (tr!("title-closed"), Left),
            (tr!("key-taken"), Left),
            ("g".into(), Right),
            ("h".into(), Right),
            ("f".into(), Right),
            (String::new(), Left),
        ];
        let notes = self.notes(result);
        format!("\n{}\n{notes}", table::whole(titles, self.lines))
    }
}

/// Entries separated by commas, on as many lines as they need.
fn list(mut entries: Vec<String>, width: usize) -> Vec<String> {
    let Some((_, others)) = entries.split_last_mut() else { return vec!["-".into()] };
    others.iter_mut().for_each(|entry| entry.push(','));
    wrap(entries, width).lines().map(String::from).collect()
}
