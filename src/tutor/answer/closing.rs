//! The lines of an answer that are no steps: the path and its cost, and what `solve` prints around them.

use std::hash::Hash;

use super::entry::bare;
use super::returned::{Size, is_no_path, split_size, without_full_stop};
use super::values::{is_separator, leading_amount};
use super::words::{Label, split_label};
use super::{ReadError, Reader, at_line, vocabulary};
use crate::text::{list, message};

/// How `solve` ends its heading, and how it or an answer key begins what follows its table.
const LAST_HEADING: &str = "Search  ";
const NOTES: &str = "OPEN and CLOSED are as they stand";
const PICTURES: [&str; 2] = ["start", "初始"];
const VERDICTS: [&str; 6] = [
    "Solved in ",
    "No path exists.",
    "Limit reached: ",
    "The search finds no path ",
    "解路径共 ",
    "在深度界限内没有找到",
];
const MAX_HEADING_LINES: usize = 100;

#[derive(Default)]
pub(crate) struct Closing {
    /// The text, with the lines that are used here left empty.
    pub rest: String,
    /// Each of these is a line's number and a text.
    pub path: Option<(usize, String)>,
    /// The order of the nodes, where a table or the lists give it too.
    pub order: Option<(usize, String)>,
    pub size: Size,
    /// The path stood under a label that may as well mean the order.
    pub may_be_order: bool,
    /// Some line so far is left in `rest`.
    has_steps: bool,
}

/// Some lines that are no steps, and what they say.
#[derive(Default)]
struct Passage {
    length: usize,
    path: Option<String>,
    order: Option<String>,
    size: Size,
    may_be_order: bool,
}

impl Closing {
    fn add(
        &mut self,
        line: usize,
        Passage { length, path, order, size, may_be_order }: Passage,
    ) -> Result<(), ReadError> {
        if path.is_some() && self.path.is_some() {
            return Err(at_line(line, message!("path-twice")));
        }
        let pairs = [size.cost.zip(self.size.cost), size.length.zip(self.size.length)];
        if pairs.into_iter().flatten().any(|(one, other)| one != other) {
            return Err(at_line(line, message!("cost-twice")));
        }
        self.path = self.path.take().or(path.map(|it| (line, it)));
        self.order = self.order.take().or(order.map(|it| (line, it)));
        self.size =
            Size { cost: self.size.cost.or(size.cost), length: self.size.length.or(size.length) };
        self.may_be_order |= may_be_order;
        self.rest += &"\n".repeat(length);
        Ok(())
    }
}

impl<S: Clone + Eq + Hash> Reader<'_, S> {
    /// With `has_rows`, an order under a caption is set aside too.
    pub(super) fn closing(&self, text: &str, has_rows: bool) -> Result<Closing, ReadError> {
        let lines = Vec::from_iter(text.lines());
        let heading =
            lines.iter().take(MAX_HEADING_LINES).position(|it| it.starts_with(LAST_HEADING));
        let mut index =
            heading.filter(|_| lines.iter().any(|it| is_verdict(it))).map_or(0, |it| it + 1);
        let mut closing = Closing { rest: "\n".repeat(index), ..Closing::default() };
        while let Some(&line) = lines.get(index) {
            let passage = self
                .report_passage(&lines[index..], &closing)
                .or_else(|| self.passage(&lines[index..], &closing, has_rows))
                .filter(|_| !self.has_names() || self.entry(line).is_err());
            let (number, length) = (index + 1, passage.as_ref().map_or(1, |it| it.length));
            match passage {
                Some(passage) => closing.add(number, passage)?,
                None => {
                    closing.rest.extend([line, "\n"]);
                    closing.has_steps = closing.has_steps || !self.is_skipped(line);
                }
            }
            index += length;
        }
        Ok(closing)
    }

    /// The one with which the lines begin, if a student wrote one there.
    fn passage(&self, lines: &[&str], closing: &Closing, has_rows: bool) -> Option<Passage> {
        let (line, one_line) = (lines[0], Passage { length: 1, ..Passage::default() });
        if is_no_path(line) {
            return Some(Passage { path: Some(line.into()), ..one_line });
        }
        if let Some(("", size)) = split_size(line) {
            return Some(Passage { size, ..one_line });
        }
        if closing.has_steps && vocabulary::SUCCESS.has(without_full_stop(line)) {
            return Some(one_line);
        }
        let (label, rest) = split_label(line)?;
        // "Path | f" is a row of titles, and "Path,S,F,G" is not.
        let is_from_start =
            || self.path_states(bare(rest)).is_some_and(|it| it.first() == self.start.as_ref());
        if self.heading(0, line).is_some_and(|it| !it.is_weak || !closing.has_steps)
            && !is_from_start()
        {
            return None;
        }
        match (label, !bare(rest).is_empty(), closing.has_steps) {
            (Label::Identity, true, false) => Some(one_line),
            (Label::Order, true, _) if has_rows && closing.order.is_none() => {
                let is_order = self.line(rest, true).is_ok_and(|it| it.len() > 1);
                is_order.then(|| Passage { order: Some(rest.into()), ..one_line })
            }
            // At the head of an answer, "Path" alone may be a title, and a solution is the order.
            (Label::Path, true, _) | (Label::Path, _, true) | (Label::Solution, true, true) => {
                let may_be_order = label == Label::Solution;
                Some(Passage { may_be_order, ..self.path_passage(lines, rest, closing.has_steps) })
            }
            _ => None,
        }
    }

    /// `rest` is what follows the label. Before the steps, only a line that begins with an arrow goes on with it.
    fn path_passage(&self, lines: &[&str], rest: &str, is_after_steps: bool) -> Passage {
        let is_other = |line: &str| {
            split_label(line).is_some()
                || matches!(split_size(line), Some(("", _)))
                || is_verdict(line)
        };
        let length = length_up_to(lines, |line| match bare(rest) {
            "" => is_other(line),
            _ if is_after_steps => is_other(line) || self.is_skipped(line),
            _ => !list::ARROWS.iter().any(|it| line.trim_start().starts_with(it)),
        });
        // A spreadsheet quotes a line that has a comma.
        let rest = rest.trim_matches(is_separator);
        let rest = rest.strip_suffix('"').filter(|_| lines[0].starts_with('"')).unwrap_or(rest);
        let more = lines[1..length].iter().copied().filter(|it| !self.is_skipped(it));
        let text = Vec::from_iter([rest].into_iter().chain(more)).join("\n");
        let (path, size) = split_size(&text).filter(|_| self.path_states(&text).is_none()).unzip();
        let path = Some(path.unwrap_or(&text).trim().into());
        Passage { length, path, size: size.unwrap_or_default(), ..Passage::default() }
    }

    /// The one with which the lines begin, if `solve` printed one there.
    fn report_passage(&self, lines: &[&str], closing: &Closing) -> Option<Passage> {
        let line = lines[0];
        if closing.path.is_some() && PICTURES.contains(&line.split("  ").next().unwrap_or_default())
        {
            return Some(Passage { length: length_up_to(lines, is_verdict), ..Passage::default() });
        }
        let cost = [" at cost ", "代价为 "].into_iter().find_map(|it| line.split_once(it));
        let cost = cost.and_then(|it| Some(leading_amount(it.1)?.0));
        (line.starts_with(NOTES) || is_verdict(line)).then(|| Passage {
            length: length_up_to(lines, |line| self.line(line, true).is_ok()),
            path: is_no_path(line).then(|| line.into()),
            size: Size { cost, length: None },
            ..Passage::default()
        })
    }
}

/// The first line, and those after it up to the end.
fn length_up_to(lines: &[&str], is_end: impl Fn(&str) -> bool) -> usize {
    1 + lines[1..].iter().take_while(|line| !is_end(line)).count()
}

fn is_verdict(line: &str) -> bool {
    VERDICTS.iter().any(|verdict| line.starts_with(verdict))
}
