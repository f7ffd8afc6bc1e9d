//! A node and its successors a line: `S: A 1, G 5` or `S -> A(1), G(5)`. With one successor it is
//! an edge a line: `A -> B 5`.

use std::borrow::Cow;
use std::iter;

use super::Draft;
use super::costs::Costs;
use super::preamble::Preamble;
use crate::graph::{Format, Names, check_name};
use crate::solve::notation::ReadError;
use crate::text::fields::{self, BRACKETS, Separator};
use crate::text::table::Table;
use crate::text::{Excerpt, LineError, Message, message, number};

const COLONS: [char; 2] = [':', '：'];
const TWO_WAY: [&str; 3] = ["<->", "↔", "--"];
const NO_SUCCESSORS: [&str; 9] = ["-", "—", "∅", "none", "None", "null", "NULL", "无", "空"];
const ARROWS: [&str; 10] = ["<->", "↔", "-->", "->", "=>", "→", "--", " - ", " – ", " — "];

struct Line<'a> {
    head: &'a str,
    mark: &'a str,
    successors: &'a str,
}

impl<'a> Line<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let split = |at: usize, mark: &'a str| Self {
            head: text[..at].trim_end(),
            mark,
            successors: text[at + mark.len()..].trim(),
        };
        let ends_head = |it| fields::is_comma(it) || ";；|".contains(it);
        let head = || fields::unquoted(text).take_while(|it| !ends_head(it.1));
        let find = |marks: &mut dyn FnMut(&str) -> Option<&'static str>| {
            head().find_map(|(at, _)| Some(split(at, marks(&text[at..])?)))
        };
        // A colon or a hyphen within a word may be part of a name, so it comes last.
        let line = find(&mut |rest| {
            ARROWS.into_iter().chain([": ", "："]).find(|it| rest.starts_with(it))
        })
        .filter(|line| line.mark != ": " || Self::pair(text).is_none())
        .or_else(|| Self::pair(text))
        .or_else(|| find(&mut |rest| rest.starts_with(':').then_some(":")))?;
        let is_none = line.has_colon() && NO_SUCCESSORS.contains(&line.successors);
        let successors = if is_none { "" } else { line.successors };
        (!line.head.is_empty() && !line.head.contains('\t')).then_some(Self { successors, ..line })
    }

    /// `A-B 5`, `A-B: 5` or `A B: 5`.
    fn pair(text: &'a str) -> Option<Self> {
        let has_colon = || text.split_once([',', ' ']).filter(|it| it.1.contains(": "));
        let (head, successors) = text.split_once(['-', '–', '—']).or_else(has_colon)?;
        let successors = successors.trim_start();
        let is_word = |name: &str| !name.is_empty() && name.chars().all(char::is_alphanumeric);
        let (target, cost) = split_cost(successors);
        (is_word(head) && is_word(target) && cost.is_some()).then_some(Self {
            head,
            mark: "-",
            successors,
        })
    }

    fn has_colon(&self) -> bool {
        self.mark.starts_with(COLONS)
    }
}

/// A colon or an arrow can be part of a name in an edge a line, so the rows must show that it is not.
pub(crate) fn is_one(table: &Table<'_>) -> bool {
    let (mut count, mut marked, mut is_likely, mut is_certain) = (0, 0, false, false);
    for row in table.sample() {
        let (filled, is_edge) = (row.filled(), row.ends_in_number(3));
        let Some(line) = Line::of(row.text) else {
            // Any other row above the first mark may be a title.
            count += usize::from(marked > 0 || is_edge || filled.len() == 2);
            continue;
        };
        (count, marked) = (count + 1, marked + 1);
        let has_space = row.text[line.head.len()..].starts_with(char::is_whitespace);
        let is_apart = has_space || matches!(line.mark, ": " | "：");
        let has_cost = |field| split_cost(field).1.is_some();
        match filled[..] {
            [_] => is_certain = true,
            [_, second] | [_, second, _] if is_apart && has_cost(second) => {
                is_certain |= has_cost(filled[0]) || !is_edge
            }
            [_, second] => {
                let is_list = number::is_quantity(second) || row.separator == Separator::Comma;
                is_likely |= is_apart || is_list && !line.has_colon();
                is_certain |= filled.iter().all(|it| has_cost(it) && it.contains([' ', '(']));
            }
            [first, second, _] if is_edge => {
                is_likely |= [first, second].iter().any(|it| it.ends_with(COLONS))
                    || second == line.mark.trim()
                    || is_apart && number::is_attempted(second);
            }
            _ => {
                is_certain |= is_apart
                    || !line.has_colon()
                    || matches!(row.separator, Separator::Space | Separator::Comma)
                        && !number::is_quantity(filled[2])
            }
        }
    }
    is_certain && 2 * marked > count || is_likely && marked == count
}

/// What the lines show of how successors are separated.
#[derive(Default)]
struct Survey {
    heads: Names,
    has_commas: bool,
    has_semicolons: bool,
    has_spaces_in_names: bool,
    has_unpaired: bool,
}

pub(crate) fn read(
    mut table: Table<'_>,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<Format, ReadError> {
    let preamble = Preamble::before(&mut table, |row| Line::of(row.text).is_some());
    let survey = Survey::of(table.clone(), draft)?;
    let (mut costs, mut count, mut format) = (Costs::default(), 0, Format::EdgeList);
    let mut with_spaces = Vec::new();
    for row in table {
        let line = Line::of(row.text).ok_or_else(|| row.error(message!("adjacency-form")))?;
        let (source, mut successor_count) = (name(line.head), 0);
        for (written, cost) in survey.successors(&line) {
            let target = name(written);
            if target == written && survey.heads.find(written).is_none() {
                check_marks(written).map_err(|cause| row.error(cause))?;
                with_spaces
                    .extend(written.contains(char::is_whitespace).then_some((row.line, written)));
            }
            let is_two_way = TWO_WAY.contains(&line.mark) && undirected.is_none();
            for ends in
                iter::once([&*source, &*target]).chain(is_two_way.then_some([&*target, &*source]))
            {
                costs.add_edge(ends, cost, "", draft).map_err(|cause| row.error(cause))?;
            }
            successor_count += 1;
            draft.checkpoint(survey.heads.bytes() + size_of_val(&with_spaces[..]))?;
        }
        if line.has_colon() || successor_count != 1 {
            format = Format::AdjacencyList;
        }
        count += 1;
    }
    for head in survey.heads.iter() {
        draft.builder.add_node(head, None).map_err(|cause| LineError { line: 1, cause })?;
    }
    for (line, name) in with_spaces {
        if name.split_whitespace().any(|word| draft.builder.node(word).is_some()) {
            let cause = message!("one-name-or-several", name = Excerpt::of(name));
            return Err(LineError { line, cause }.into());
        }
    }
    preamble.check(&draft.builder, count, |_| Some(message!("adjacency-form")))?;
    Ok(format)
}

impl Survey {
    fn of(table: Table<'_>, draft: &mut Draft<'_>) -> Result<Self, ReadError> {
        let (mut survey, mut first, mut has_only_numbers) = (Self::default(), None, true);
        for row in table {
            let line = Line::of(row.text).ok_or_else(|| row.error(message!("adjacency-form")))?;
            let (head, list) = (name(line.head), line.successors.trim_end_matches([',', ';']));
            check_name(&head).map_err(|cause| row.error(cause))?;
            survey.heads.find_or_add(&head);
            survey.has_commas |= fields::unquoted(list).any(|it| is_comma(it.1));
            survey.has_semicolons |= Separator::Semicolon.is_in(list);
            survey.has_spaces_in_names |=
                !line.has_colon() || head == line.head && head.contains(char::is_whitespace);
            if !list.is_empty() {
                let (is_paired, is_numeric) = pairs(&line);
                survey.has_unpaired |= !is_paired;
                has_only_numbers &= is_numeric;
                first.get_or_insert(row);
            }
            draft.checkpoint(survey.heads.bytes())?;
        }
        match first.filter(|_| has_only_numbers) {
            Some(row) => Err(row.error(message!("costs-or-successors")).into()),
            None => Ok(survey),
        }
    }

    /// Each as it is written, with its cost.
    fn successors<'a>(&self, line: &Line<'a>) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
        let list = line.successors.trim_end_matches([',', ';']);
        let list = [('[', ']'), ('{', '}')]
            .into_iter()
            .find_map(|it| fields::inside(list, &[it]))
            .unwrap_or(list);
        let is_separator = match self {
            Self { has_semicolons: true, .. } => |it| Separator::Semicolon.matches(it),
            Self { has_commas: false, has_spaces_in_names: false, .. } => char::is_whitespace,
            _ => is_comma,
        };
        let mut items = items(list, is_separator).peekable();
        iter::from_fn(move || {
            let item = items.next()?;
            let (name, cost) =
                if self.heads.find(item).is_some() { (item, None) } else { split_cost(item) };
            // In `S: A, 1` the number is a cost, unless it may be a name.
            let bare = |item| fields::inside(item, &BRACKETS).unwrap_or(item);
            let is_cost = |next: &&'a str| {
                let may_be_name = number::is_attempted(name) || self.heads.find(next).is_some();
                cost.is_none()
                    && number::is_attempted(bare(next))
                    && !(may_be_name && self.has_unpaired && bare(next) == *next)
            };
            Some((name.trim_end_matches(COLONS), cost.or(items.next_if(is_cost).map(bare))))
        })
    }
}

fn is_comma(character: char) -> bool {
    fields::is_comma(character) || character == '、'
}

/// Whether the successors are pairs, as in `S: A 1 G 5` or `S -> A, 1`, and whether they are all
/// numbers.
fn pairs(line: &Line<'_>) -> (bool, bool) {
    let separator = if line.has_colon() { Separator::Space } else { Separator::Comma };
    let words = fields::split(line.successors, separator).map(|it| it.parse::<f64>().is_ok());
    let count = words.clone().count();
    let is_paired = count % 2 == 0
        && (line.has_colon() || count == 2)
        && words.clone().skip(1).step_by(2).all(|it| it);
    (is_paired, is_paired && words.into_iter().all(|it| it))
}

/// Split outside quotes and brackets, and after a cost in brackets.
fn items(mut list: &str, is_separator: fn(char) -> bool) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        list = list.trim_start_matches(|it: char| it.is_whitespace() || is_separator(it));
        let mut depth = 0;
        let end = fields::unquoted(list).find(|&(at, character)| {
            let is_after_cost =
                || list[..at].strip_suffix(')').is_some_and(|it| it.ends_with(char::is_numeric));
            depth += i64::from("([（".contains(character)) - i64::from(")]）".contains(character));
            depth == 0 && (is_separator(character) || character == ' ' && is_after_cost())
        });
        let item;
        (item, list) = list.split_at(end.map_or(list.len(), |it| it.0));
        (!item.is_empty()).then(|| item.trim_end())
    })
}

/// `A 1`, `A: 1`, `A=1`, `A(1)` or `(A, 1)`.
fn split_cost(item: &str) -> (&str, Option<&str>) {
    let pair = fields::inside(item, &BRACKETS);
    let is_gap =
        |it: char| it.is_whitespace() || ":：=([（".contains(it) || pair.is_some() && is_comma(it);
    let text = pair.unwrap_or(item.strip_suffix([')', ']', '）']).unwrap_or(item)).trim();
    let before_unit = text.trim_end_matches(char::is_alphabetic).trim_end();
    let before_cost = before_unit.trim_end_matches(|it| !is_gap(it));
    let (name, cost) = (before_cost.trim_end_matches(is_gap), &text[before_cost.len()..]);
    if !name.is_empty() && number::is_quantity(cost) { (name, Some(cost)) } else { (item, None) }
}

fn name(written: &str) -> Cow<'_, str> {
    fields::unquote(written)
}

/// A mark in a name is more likely part of a form that is not read.
fn check_marks(name: &str) -> Result<(), Message> {
    let count = |marks: [char; 3]| name.matches(marks).count();
    let has_mark = ARROWS.iter().any(|arrow| name.contains(arrow))
        || name.contains(": ")
        || name.contains(|it| is_comma(it) || "=：{}\"".contains(it))
        || name.ends_with(" -")
        || name.starts_with(['(', '['])
        || count(['(', '[', '（']) != count([')', ']', '）']);
    if has_mark {
        let form = message!("adjacency-form");
        return Err(message!("not-one-successor", name = Excerpt::of(name), form));
    }
    Ok(())
}
