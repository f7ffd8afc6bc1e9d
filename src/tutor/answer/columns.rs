//! The columns of a table, and what their cells have shown of them.

use super::title::{PATH_RANK, Title, bracketed_value, state_column};
use super::{Entry, Values};
use crate::text::{Excerpt, Message, Phrase, message, number};

pub(crate) struct Column {
    name: Phrase,
    pub title: Title,
    /// What a number in brackets after a node is.
    bracketed: Option<&'static str>,
    /// Of the cells so far that are not empty.
    cell_count: usize,
    has_only_numbers: bool,
    counts_from_one: bool,
    has_only_nodes: bool,
}

pub(crate) struct Columns {
    pub all: Vec<Column>,
    /// That of the nodes, and any other that has their paths.
    pub state: Option<usize>,
    pub path: Option<usize>,
}

impl Columns {
    pub(crate) fn new(titles: &[String]) -> Self {
        let all = Vec::from_iter((1..).zip(titles).map(|(number, title)| Column {
            name: if title.is_empty() {
                message!("column", number).into()
            } else {
                Excerpt::of(title).into()
            },
            title: Title::of(title),
            bracketed: bracketed_value(title),
            cell_count: 0,
            has_only_numbers: true,
            counts_from_one: true,
            has_only_nodes: true,
        }));
        let state = state_column(&Vec::from_iter(all.iter().map(|it| it.title)));
        let path = all
            .iter()
            .position(|it| it.title == Title::State(PATH_RANK))
            .filter(|&it| Some(it) != state);
        Self { all, state, path }
    }

    pub(crate) fn lists(&self) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(|&it| matches!(self.all[it].title, Title::List(_)))
    }

    /// Takes note of a row's cells that are not graded.
    pub(crate) fn add(&mut self, cells: &[String], are_nodes: impl Fn(&str) -> bool) {
        for (index, cell) in cells.iter().enumerate().filter(|it| !["", "-"].contains(&&**it.1)) {
            if self.is_unused(index) {
                let column = &mut self.all[index];
                column.cell_count += 1;
                column.has_only_numbers &= number::is_attempted(cell);
                column.counts_from_one &= cell.parse() == Ok(column.cell_count);
                column.has_only_nodes = column.has_only_nodes && are_nodes(cell);
            }
        }
    }

    /// Refuses titles that leave the values or the lists in doubt.
    pub(crate) fn check(&self) -> Result<(), Message> {
        for (index, column) in self.all.iter().enumerate() {
            let (name, is_graded) =
                (column.name.clone(), matches!(column.title, Title::Value(_) | Title::List(_)));
            if let Some(first) =
                self.all[..index].iter().find(|it| is_graded && it.title == column.title)
            {
                return Err(message!(
                    "titles-twice",
                    first = first.name.clone(),
                    second = name,
                    name = column.title.name()
                ));
            }
            match column {
                Column { counts_from_one: true, .. } => {}
                Column { has_only_numbers: true, .. } => {
                    return Err(message!("untitled-numbers", column = name));
                }
                Column { has_only_nodes: true, .. } => {
                    return Err(message!("untitled-nodes", column = name));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn is_unused(&self, index: usize) -> bool {
        let is_unknown = |it: &Column| matches!(it.title, Title::Other | Title::State(_));
        ![self.state, self.path].contains(&Some(index))
            && self.all.get(index).is_some_and(is_unknown)
    }
}

impl Column {
    /// A value with no label was read as f, but the title may say otherwise.
    pub(crate) fn relabel<S>(&self, entry: &mut Entry<S>) {
        entry.values = match (self.bracketed, entry.values) {
            (Some("g"), Values { g: None, h: None, f }) => Values { g: f, ..Values::default() },
            (Some("h"), Values { g: None, h: None, f }) => Values { h: f, ..Values::default() },
            (_, values) => values,
        };
    }
}
