//! A table's header row, and the values under its titles.

use std::borrow::Cow;

use super::notes::{MAX_NOTES, Notes};
use crate::graph::GraphBuilder;
use crate::graph::read::titles::{EDGE, NODE, Record, Role, Vocabulary, role};
use crate::text::fields::Separator;
use crate::text::table::{Row, Table};
use crate::text::{Excerpt, LineError, Message, message, number};

/// What the rows of a table describe.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    vocabulary: &'static Vocabulary,
    /// The columns of names, in their usual order.
    names: &'static [Role],
}

pub(super) const EDGES: Subject =
    Subject { vocabulary: EDGE, names: &[Role::Source, Role::Target] };
pub(super) const NODES: Subject = Subject { vocabulary: NODE, names: &[Role::Name] };

impl Subject {
    /// The roles of a row's titles, or none if the row has a number or is a sentence.
    fn roles(self, row: &Row<'_>) -> Vec<Role> {
        let filled = row.filled();
        if filled.iter().any(|field| number::is_quantity(field) || number::is_infinity(field)) {
            return Vec::new();
        }
        let roles = Vec::from_iter(filled.iter().filter_map(|title| role(title, self.vocabulary)));
        let is_sentence = row.separator == Separator::Space
            && filled.len() > roles.len().max(self.names.len() + 1);
        if is_sentence { Vec::new() } else { roles }
    }

    /// A header row has titles for both ends of an edge, or for a value and room for the names.
    fn is_header(self, row: &Row<'_>) -> bool {
        let roles = self.roles(row);
        let has = |role| roles.contains(&role);
        has(Role::Source) && has(Role::Target)
            // Unknown titles above two numbers need not be x and y.
            || has(Role::Name) && row.filled().len() > 2
            || row.filled().len() > self.names.len()
                && (has(Role::Cost) || has(Role::H) || has(Role::X) && has(Role::Y))
    }

    /// The header row, if one is among the first rows and no record like it stands above it.
    pub(super) fn find_header<'a>(self, table: &Table<'a>) -> Option<Row<'a>> {
        let mut separators_of_records = Vec::new();
        table.clone().take(MAX_NOTES).find(|row| {
            if row.ends_in_number(self.names.len() + 1) {
                separators_of_records.push(row.separator);
            }
            !separators_of_records.contains(&row.separator) && self.is_header(row)
        })
    }
}

pub(super) fn is_edge_header(row: &Row<'_>) -> bool {
    EDGES.is_header(row) && !is_node_header(row)
}

/// Beside edges, a table of nodes must have a known title for its names too.
pub(super) fn is_node_header(row: &Row<'_>) -> bool {
    let roles = NODES.roles(row);
    roles.contains(&Role::Name)
        && (roles.contains(&Role::H) || roles.contains(&Role::X))
        && !EDGES.roles(row).contains(&Role::Target)
        && row.filled().iter().all(|title| role(title, NODE).is_some())
}

pub(super) struct Columns<'a> {
    header: Row<'a>,
    subject: Subject,
    /// `None` under an empty title.
    roles: Vec<Option<Role>>,
    /// Those that are not `None`.
    titled_roles: Vec<Option<Role>>,
}

impl<'a> Columns<'a> {
    /// Moves the table past its header row. Unknown titles stand for the names that no title gives,
    /// in their order.
    pub(super) fn take(
        table: &mut Table<'a>,
        header: Row<'a>,
        subject: Subject,
        notes: &mut Notes<'a>,
    ) -> Result<Self, LineError> {
        notes.take_above(table, &header);
        let titles = &header.fields;
        let mut roles = Vec::from_iter(titles.iter().map(|title| role(title, subject.vocabulary)));
        for (column, title) in titles.iter().enumerate() {
            let missing =
                || subject.names.iter().copied().find(|&name| !roles.contains(&Some(name)));
            let role = match roles[column] {
                Some(Role::Comment) => continue,
                // An untitled first column has the nodes, or the row numbers that pandas writes.
                None if title.is_empty() && column == 0 => {
                    missing().filter(|&role| role == Role::Name).unwrap_or(Role::Comment)
                }
                None if title.is_empty() => continue,
                role => role.or_else(missing).ok_or_else(|| {
                    header.error(message!("column-unknown", title = Excerpt::of(title)))
                })?,
            };
            if let Some(other) = roles[..column].iter().position(|&other| other == Some(role)) {
                let [first, second] = [other, column].map(|column| Excerpt::of(&titles[column]));
                return Err(header.error(message!("column-twice", first, second)));
            }
            roles[column] = Some(role);
        }
        let titled_roles = roles.iter().copied().filter(Option::is_some).collect();
        Ok(Self { header, subject, roles, titled_roles })
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.roles.contains(&Some(role))
    }

    pub(super) fn record<'r>(&self, row: &'r Row<'_>) -> Result<Record<'r>, Message> {
        let line = self.header.line;
        // Tabs that only align the columns differ in number from line to line.
        let is_aligned = row.separator == Separator::Tab
            && row.fields.len() != self.roles.len()
            && row.filled().len() == self.titled_roles.len();
        let mut roles = if is_aligned { &self.titled_roles } else { &self.roles }.iter();
        let mut record = Record::default();
        for field in row.fields.iter().filter(|field| !is_aligned || !field.is_empty()) {
            match roles.next() {
                _ if field.is_empty() => {}
                Some(&Some(role)) => drop(record.set(role, Some(Cow::Borrowed(field)))),
                _ => return Err(message!("field-untitled", field = Excerpt::of(field), line)),
            }
        }
        Ok(record)
    }

    /// Refuses a header row with a node in it: `S, A, km` is then an edge with a slip.
    pub(super) fn check(&self, builder: &GraphBuilder) -> Result<(), LineError> {
        let is_node = |title: &str| {
            role(title, self.subject.vocabulary).is_none() && builder.node(title).is_some()
        };
        match self.header.fields.iter().find(|title| is_node(title)) {
            Some(title) => {
                Err(self.header.error(message!("title-or-node", title = Excerpt::of(title))))
            }
            None => Ok(()),
        }
    }
}
