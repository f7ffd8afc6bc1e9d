//! Finds the row of a table's titles.

use std::hash::Hash;

use super::list_line::split_lists;
use super::title::{Title, state_column};
use super::{Reader, aligned};

const MAX_TITLE_LINE: usize = 100;
/// Up to the last that has a title. Each row takes time in step with them.
const MAX_COLUMNS: usize = 200;
/// Of those that are equally frequent in the title row, the last is the delimiter.
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];

/// Of several, the least is the table's.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Heading {
    /// A state's title alone may be a caption, such as "Expanded nodes", or a node's name.
    pub is_weak: bool,
    /// How many lines are above it.
    pub above: usize,
    /// `None` where the columns are lined up.
    pub delimiter: Option<char>,
}

impl<S: Clone + Eq + Hash> Reader<'_, S> {
    pub(super) fn find_titles(&self, text: &str) -> Option<Heading> {
        text.lines()
            .take(MAX_TITLE_LINE)
            .enumerate()
            .filter_map(|(above, line)| self.heading(above, line))
            .min()
    }

    pub(super) fn heading(&self, above: usize, line: &str) -> Option<Heading> {
        let delimiter = DELIMITERS.into_iter().max_by_key(|&it| line.matches(it).count());
        let delimiter = delimiter.filter(|&it| line.contains(it));
        let cells = Some(title_cells(line, delimiter)).filter(|it| it.len() <= MAX_COLUMNS)?;
        let titles = Vec::from_iter(cells.iter().copied().map(Title::of));
        let has_list = titles.iter().any(|it| matches!(it, Title::List(_)));
        let state = state_column(&titles).map(|it| cells[it]);
        let is_weak =
            !has_list && !titles.iter().any(|it| matches!(it, Title::Value(_) | Title::Kind));
        let is_steps = || {
            is_weak && state.is_some_and(|it| self.entry(it).is_ok())
                || self.line(line, true).is_ok_and(|it| !it.is_empty())
                || split_lists(line).is_some()
        };
        ((has_list || state.is_some()) && !is_steps()).then_some(Heading {
            is_weak,
            above,
            delimiter,
        })
    }

    /// The nodes of the lines above the titles that are an order of their own, and the first such line.
    pub(super) fn order_above(&self, text: &str, heading: &Heading) -> Option<(usize, Vec<S>)> {
        let lines = (1..).zip(text.lines()).take(heading.above).filter(|it| !self.is_skipped(it.1));
        let (mut first, mut states) = (None, Vec::new());
        for (index, (number, line)) in lines.enumerate() {
            let entries = self.line(line, true).unwrap_or_default();
            // A copy of the problem has nodes too, but with labels or costs.
            let is_bare_list =
                entries.len() > 1 && entries.iter().all(|it| it.values == Default::default());
            let is_at_top = (index == 0 || first.is_some()) && !line.contains([':', '：']);
            if !entries.is_empty() && (is_bare_list || is_at_top) {
                first.get_or_insert(number);
                states.extend(entries.into_iter().map(|it| it.state));
            }
        }
        first.filter(|_| states.len() > 1).zip(Some(states))
    }
}

pub(crate) fn title_cells(line: &str, delimiter: Option<char>) -> Vec<&str> {
    let cells = match delimiter {
        Some(it) => line.trim_end_matches([it, ' ']).split(it).take(MAX_COLUMNS + 1).collect(),
        None => aligned::titles(line),
    };
    // Single spaces will do between titles of one word.
    let words = || line.split_whitespace().take(MAX_COLUMNS + 1);
    let is_known = |word| !matches!(Title::of(word), Title::Other | Title::List(_));
    let has_words = cells.len() == 1 && words().all(is_known) && Title::of(line) == Title::Other;
    if has_words { words().collect() } else { cells }
}
