//! What the title of a column says that it holds.

use super::List;
use super::vocabulary::{self, Words};
use super::words::longest;
use crate::text::plain;

const MAX_TITLE_BYTES: usize = 200;

/// The rank of a column of paths, which is the last.
pub(crate) const PATH_RANK: usize = vocabulary::NODE_TITLES.len() - 1;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Title {
    /// With its rank: the lowest is the best claim.
    State(usize),
    /// With its label: g, h or f.
    Value(&'static str),
    List(List),
    Kind,
    /// Known, and not graded.
    Ignored,
    Other,
}

impl Title {
    pub(crate) fn of(cell: &str) -> Self {
        if cell.trim().len() > MAX_TITLE_BYTES {
            return Self::Other;
        }
        let (outside, inside) = split(cell);
        let is_of_another = ["parent", "previous", "old"].iter().any(|it| inside.contains(it));
        let of_lists =
            [vocabulary::OPEN, vocabulary::CLOSED, vocabulary::LIST_NOUNS, vocabulary::AROUND_LIST];
        let of_nodes = [&vocabulary::NODE_TITLES[..], &[vocabulary::IN_NODE_TITLE]].concat();
        if vocabulary::IGNORED_TITLES.has(&outside) {
            Self::Ignored
        } else if let Some(index @ ..2) = first_used(&of_lists, &outside) {
            Self::List([List::Open, List::Closed][index])
        } else if let Some(rank @ ..=PATH_RANK) = first_used(&of_nodes, &outside) {
            Self::State(rank)
        } else if let Some(label) = value(&outside).or(value(&inside)).filter(|_| !is_of_another) {
            Self::Value(label)
        } else {
            match &*outside {
                "kind" => Self::Kind,
                "n" => Self::State(1),
                _ => Self::Other,
            }
        }
    }

    /// Of a value or a list.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Value(label) => label,
            Self::List(List::Open) => "OPEN",
            _ => "CLOSED",
        }
    }
}

/// The column of the states.
pub(crate) fn state_column(titles: &[Title]) -> Option<usize> {
    (0..=PATH_RANK).find_map(|rank| titles.iter().position(|it| *it == Title::State(rank)))
}

/// The value that the title has in brackets, as in `Node (g)`.
pub(crate) fn bracketed_value(cell: &str) -> Option<&'static str> {
    value(&split(cell).1)
}

/// The words outside brackets with a space between each two, and the text inside the first pair.
fn split(cell: &str) -> (String, String) {
    let cell = plain(cell).to_lowercase();
    // "f = g + h" is f.
    let title = cell.split('=').next().unwrap_or_default().trim().trim_matches(['"', '$', ':']);
    let mut parts = title.split(['(', ')', '[', ']']);
    let words = parts.clone().step_by(2).flat_map(|it| it.split([' ', '\n', '_', '-']));
    (
        Vec::from_iter(words.filter(|it| !it.is_empty())).join(" "),
        parts.nth(1).unwrap_or_default().into(),
    )
}

/// The first of the lists that the text has a word of, if it has only their words.
fn first_used(lists: &[Words], mut text: &str) -> Option<usize> {
    let mut used = Vec::new();
    while !text.is_empty() {
        let (index, rest) = longest(lists.iter().copied(), text)?;
        used.push(index);
        text = rest.trim_start();
    }
    used.into_iter().min()
}

fn value(title: &str) -> Option<&'static str> {
    let (name, fillers) = (title.replace(' ', ""), vocabulary::IN_VALUE_TITLE);
    let stems =
        std::iter::successors(Some(&*name), |it| fillers.strip_end(it).or(fillers.strip(it)));
    stems
        .take(3)
        .find_map(|stem| vocabulary::VALUE_TITLES.iter().find(|it| it.1.has(stem)))
        .map(|it| it.0)
}
