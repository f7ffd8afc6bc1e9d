//! A node and its successors a line: `S: A 1, G 5` or `S -> A(1), G(5)`. With one successor it is
//! an edge a line: `A -> B 5`.

use std::iter;

use super::COLONS;
use super::notes::Notes;
use crate::graph::read::Draft;
use crate::graph::read::costs::Costs;
use crate::graph::{Format, Names, check_name};
use crate::solve::notation::ReadError;
use crate::text::fields::{self, BRACKETS, Separator};
use crate::text::table::{Row, Table};
use crate::text::{Excerpt, LineError, Message, message, number};

/// The mark of the forms that [`List::of_pair`] reads.
const PAIR: &str = "-";
const TWO_WAY: [&str; 3] = ["<->", "↔", "--"];
const NO_SUCCESSORS: [&str; 9] = ["-", "—", "∅", "none", "None", "null", "NULL", "无", "空"];
const ARROWS: [&str; 10] = ["<->", "↔", "-->", "->", "=>", "→", "--", " - ", " – ", " — "];

/// A line, split at the colon or the arrow that follows its node.
struct List<'a> {
    node: &'a str,
    mark: &'a str,
    successors: &'a str,
}

impl<'a> List<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let split_at_any = |marks: &[&'static str]| {
            let is_in_name =
                |&(_, mark): &(usize, char)| !fields::is_comma(mark) && !";；|".contains(mark);
            fields::unquoted(text).take_while(is_in_name).find_map(|(at, character)| {
                let mut marks = marks.iter().take_while(|_| !character.is_alphanumeric());
                let mark = marks.find(|mark| text[at..].starts_with(**mark))?;
                let (node, successors) = (text[..at].trim_end(), text[at + mark.len()..].trim());
                Some(Self { node, mark, successors })
            })
        };
        let first = [split_at_any(&ARROWS), split_at_any(&[": ", "："])].into_iter().flatten();
        // A colon or a hyphen within a word may be part of a name, so those come last.
        let mut list = match first.min_by_key(|list| list.node.len()) {
            Some(list) if list.mark != ": " => list,
            list => Self::of_pair(text).or(list).or_else(|| split_at_any(&[":"]))?,
        };
        if list.has_colon() && NO_SUCCESSORS.contains(&list.successors) {
            list.successors = "";
        }
        (!list.node.is_empty() && !list.node.contains('\t')).then_some(list)
    }

    /// Reads `A-B 5`, `A-B: 5` or `A B: 5`.
    fn of_pair(text: &'a str) -> Option<Self> {
        let before_colon = || text.split_once([',', ' ']).filter(|(_, rest)| rest.contains(": "));
        let (node, successors) = text.split_once(['-', '–', '—']).or_else(before_colon)?;
        let successors = successors.trim_start();
        let is_word = |name: &str| !name.is_empty() && name.chars().all(char::is_alphanumeric);
        let (target, cost) = split_cost(successors);
        (is_word(node) && is_word(target) && cost.is_some()).then_some(Self {
            node,
            mark: PAIR,
            successors,
        })
    }

    fn has_colon(&self) -> bool {
        self.mark.starts_with(COLONS)
    }
}

/// Whether the row has a colon or an arrow after a name.
pub(super) fn has_mark(row: &Row<'_>) -> bool {
    List::of(row.text).is_some()
}

/// Whether the row has such a mark, and is not an edge whose names hold one,
/// as `10:30 11:00 5` is.
pub(super) fn is_list(row: &Row<'_>) -> bool {
    let Some(list) = List::of(row.text) else { return false };
    let is_apart = matches!(list.mark, ": " | "：")
        || row.text[list.node.len()..].starts_with(char::is_whitespace);
    match row.filled()[..] {
        [_, target] => is_apart || !list.has_colon() || target.contains([' ', '(']),
        [source, target, _] if row.ends_in_number(3) => {
            [source, target]
                .iter()
                .any(|name| name.ends_with(COLONS) || name.starts_with(list.mark.trim()))
                || source.ends_with(list.mark)
                || is_apart
                    && (target.starts_with(char::is_numeric) || split_cost(source).1.is_some())
        }
        _ => true,
    }
}

/// Whether most rows have a colon or an arrow, and some show that it is no part of a name.
pub(super) fn is_one(table: &Table<'_>) -> bool {
    let marked = table.sample().filter(has_mark).count();
    2 * marked > table.sample().count() && table.sample().any(|row| is_list(&row))
}

/// Returns [`Format::EdgeList`] if each line is one edge with an arrow.
pub(super) fn read<'a>(
    mut table: Table<'a>,
    undirected: Option<bool>,
    notes: &mut Notes<'a>,
    draft: &mut Draft<'_>,
) -> Result<Format, ReadError> {
    notes.take_until(&mut table, has_mark);
    let layout = Layout::of(table.clone(), draft)?;
    // Most successors decide whether there are costs, so that a refusal names the odd one.
    let sample = table.sample().filter_map(|row| List::of(row.text));
    let sample = sample.flat_map(|list| layout.successors(&list).take(10));
    let balance: i32 = sample.map(|(_, cost)| if cost.is_some() { 1 } else { -1 }).sum();
    notes.has_costs = Some(balance >= 0);
    let (mut costs, mut format) = (Costs::new(false, notes.has_costs), Format::EdgeList);
    let mut names_with_spaces = Vec::new();
    let mut count = 0;
    for line in table.lines {
        let list = List::of(line.text.trim()).expect("the layout has read every row");
        // Among lists after colons, `a-b: 5` may as well be the list of the node `a-b`.
        if list.mark == PAIR && layout.has_colons {
            return Err(line.error(message!("edge-or-list")).into());
        }
        let source = fields::unquote(list.node);
        let is_two_way = TWO_WAY.contains(&list.mark) && undirected.is_none();
        let mut successor_count = 0;
        for (written, cost) in layout.successors(&list) {
            let target = fields::unquote(written);
            let is_word = written.bytes().all(|byte| byte.is_ascii_alphanumeric());
            if !is_word && target == written && layout.nodes.find(written).is_none() {
                check_marks(written).map_err(|cause| line.error(cause))?;
                names_with_spaces.extend(
                    written.contains(char::is_whitespace).then_some((line.number, written)),
                );
            }
            for ends in
                iter::once([&*source, &*target]).chain(is_two_way.then_some([&*target, &*source]))
            {
                costs.add_edge(ends, cost, "", draft).map_err(|cause| line.error(cause))?;
            }
            successor_count += 1;
            draft.checkpoint(layout.nodes.bytes() + size_of_val(&names_with_spaces[..]))?;
        }
        if list.has_colon() || successor_count != 1 {
            format = Format::AdjacencyList;
        }
        count += 1;
        notes.add_record(line.number, draft)?;
    }
    notes.add_count(count);
    notes.add_count(draft.builder.edges().len());
    for node in layout.nodes.iter() {
        draft.builder.add_node(node, None).map_err(|cause| LineError { line: 1, cause })?;
    }
    for (line, name) in names_with_spaces {
        if name.split_whitespace().any(|word| draft.builder.node(word).is_some()) {
            let cause = message!("one-name-or-several", name = Excerpt::of(name));
            return Err(LineError { line, cause }.into());
        }
    }
    Ok(format)
}

/// How the successors are written, which holds for all lines.
#[derive(Default)]
struct Layout {
    /// The nodes that have a line.
    nodes: Names,
    has_colons: bool,
    has_commas: bool,
    has_semicolons: bool,
    /// A name may then have spaces, so that spaces cannot separate successors.
    allows_spaces: bool,
    /// Some list is not made of pairs of a name and a number.
    has_unpaired: bool,
}

impl Layout {
    fn of(table: Table<'_>, draft: &mut Draft<'_>) -> Result<Self, ReadError> {
        let (mut layout, mut first_line, mut has_only_numbers) = (Self::default(), None, true);
        for line in table.lines {
            let list =
                List::of(line.text.trim()).ok_or_else(|| line.error(message!("adjacency-form")))?;
            let node = fields::unquote(list.node);
            // `S (h=3):` would be another node than `S`.
            if node == list.node && node.contains('=') {
                return Err(line.error(message!("adjacency-form")).into());
            }
            check_name(&node).map_err(|cause| line.error(cause))?;
            layout.nodes.find_or_add(&node);
            let successors = list.successors.trim_end_matches([',', ';']);
            layout.has_colons |= list.has_colon() && !successors.is_empty();
            layout.has_commas |= fields::unquoted(successors).any(|(_, mark)| is_comma(mark));
            layout.has_semicolons |= Separator::Semicolon.is_in(successors);
            layout.allows_spaces |=
                !list.has_colon() || node == list.node && node.contains(char::is_whitespace);
            if !successors.is_empty() {
                let separator = if list.has_colon() { Separator::Space } else { Separator::Comma };
                let mut are_numbers = fields::split(list.successors, separator)
                    .map(|word| word.parse::<f64>().is_ok());
                let count = are_numbers.clone().count();
                let is_paired = count % 2 == 0
                    && (list.has_colon() || count == 2)
                    && are_numbers.clone().skip(1).step_by(2).all(|is_number| is_number);
                layout.has_unpaired |= !is_paired;
                has_only_numbers &= is_paired && are_numbers.all(|is_number| is_number);
                first_line.get_or_insert(line.number);
            }
            draft.checkpoint(layout.nodes.bytes())?;
        }
        match first_line.filter(|_| has_only_numbers) {
            Some(line) => Err(LineError { line, cause: message!("costs-or-successors") }.into()),
            None => Ok(layout),
        }
    }

    /// Each successor as it is written, with its cost.
    fn successors<'s, 'a>(
        &'s self,
        list: &List<'a>,
    ) -> impl Iterator<Item = (&'a str, Option<&'a str>)> + use<'s, 'a> {
        let text = list.successors.trim_end_matches([',', ';']);
        let text = fields::inside(text, &[('[', ']'), ('{', '}')]).unwrap_or(text);
        let is_separator = match self {
            Self { has_semicolons: true, .. } => |mark| Separator::Semicolon.matches(mark),
            Self { has_commas: false, allows_spaces: false, .. } => char::is_whitespace,
            _ => is_comma,
        };
        let is_node = |name| self.nodes.find(name).is_some();
        let bare = |item| fields::inside(item, &BRACKETS).unwrap_or(item);
        let mut items = split_items(text, is_separator).peekable();
        iter::from_fn(move || {
            let item = items.next()?;
            let (name, cost) = if is_node(item) { (item, None) } else { split_cost(item) };
            // In `S: A, 1` the number is a cost, unless it may be a name.
            let is_cost = |&next: &&'a str| {
                let may_be_name = self.has_unpaired
                    && bare(next) == next
                    && (number::is_attempted(name) || is_node(next));
                number::is_attempted(bare(next)) && !may_be_name
            };
            Some((name.trim_end_matches(COLONS), cost.or_else(|| items.next_if(is_cost).map(bare))))
        })
    }
}

fn is_comma(character: char) -> bool {
    fields::is_comma(character) || character == '、'
}

/// Splits a list outside quotes and brackets, and after a cost in brackets.
fn split_items(mut list: &str, is_separator: fn(char) -> bool) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        list = list.trim_start_matches(|mark: char| mark.is_whitespace() || is_separator(mark));
        let mut depth = 0;
        let end = fields::unquoted(list).find(|&(at, character)| {
            let follows_cost = || {
                list[..at].strip_suffix(')').is_some_and(|cost| cost.ends_with(char::is_numeric))
            };
            depth += i64::from(matches!(character, '(' | '[' | '（'))
                - i64::from(matches!(character, ')' | ']' | '）'));
            depth == 0 && (is_separator(character) || character == ' ' && follows_cost())
        });
        let item;
        (item, list) = list.split_at(end.map_or(list.len(), |(at, _)| at));
        (!item.is_empty()).then(|| item.trim_end())
    })
}

/// Splits `A 1`, `A: 1`, `A=1`, `A(1)` or `(A, 1)`. Any other item is all name.
fn split_cost(item: &str) -> (&str, Option<&str>) {
    let pair = fields::inside(item, &BRACKETS);
    let is_gap = |mark: char| {
        mark.is_whitespace() || ":：=([（".contains(mark) || pair.is_some() && is_comma(mark)
    };
    let text = pair.unwrap_or(item.strip_suffix([')', ']', '）']).unwrap_or(item)).trim();
    let before_unit = text.trim_end_matches(char::is_alphabetic).trim_end();
    let before_cost = before_unit.trim_end_matches(|mark| !is_gap(mark));
    let (name, cost) = (before_cost.trim_end_matches(is_gap), &text[before_cost.len()..]);
    if !name.is_empty() && number::is_quantity(cost) { (name, Some(cost)) } else { (item, None) }
}

/// Refuses a successor with punctuation, which is more likely part of a form that is not read.
fn check_marks(name: &str) -> Result<(), Message> {
    let count = |marks: [char; 3]| name.matches(marks).count();
    let has_punctuation = ARROWS.iter().any(|arrow| name.contains(arrow))
        || name.contains(": ")
        || name.contains(|mark| is_comma(mark) || "=：{}\"".contains(mark))
        || name.ends_with(" -")
        || name.starts_with(['(', '['])
        || count(['(', '[', '（']) != count([')', ']', '）']);
    if has_punctuation {
        let form = message!("adjacency-form");
        return Err(message!("not-one-successor", name = Excerpt::of(name), form));
    }
    Ok(())
}
