//! Splits a text into its edges, and the tables of nodes and the notes above and below them.
//!
//! A table of nodes gives estimates or positions. It has a header row, or is a block in which each
//! row is a name and numbers. [`super::ambiguity`] checks the split once the edges are read.

use super::notes::{self, MAX_NOTES, Notes};
use super::{COLONS, adjacency_list, columns, edge_list, node_list};
use crate::graph::Names;
use crate::graph::read::Draft;
use crate::graph::read::titles::Role;
use crate::solve::notation::ReadError;
use crate::text::table::{Row, Table};
use crate::text::{message, number};

/// One table may give the estimates, and another the positions.
const MAX_NODE_TABLES: usize = 2;

pub(super) struct Blocks<'a> {
    pub edges: Table<'a>,
    pub node_tables: Vec<Table<'a>>,
    pub notes: Notes<'a>,
}

impl<'a> Blocks<'a> {
    /// With `needs_headers`, rows that could be edges are a table of nodes only under a header row.
    pub(super) fn split(
        table: Table<'a>,
        needs_headers: bool,
        draft: &mut Draft<'_>,
    ) -> Result<Self, ReadError> {
        let mut splitter = Splitter::new(&table, needs_headers);
        let (mut edges, mut notes) = (table.clone(), Notes::default());
        let above = splitter.take_others(&mut edges, Side::Above, draft)?;
        if !edges.clone().next().is_some_and(|row| splitter.is_edge(&row)) {
            // The grammar of the edges will say what is wrong.
            return Ok(Self { edges: table, node_tables: Vec::new(), notes });
        }
        let below = splitter.cut_below(&mut edges, draft)?;
        notes.extend(above.notes.into_iter().chain(below.notes));
        let node_tables = above.node_tables.into_iter().chain(below.node_tables).collect();
        Ok(Self { edges, node_tables, notes })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Above,
    Below,
}

/// What stands on one side of the edges.
#[derive(Default)]
struct Others<'a> {
    node_tables: Vec<Table<'a>>,
    notes: Vec<Row<'a>>,
}

/// What the first rows of a text show of its edges, by which other rows are told from them.
#[derive(Default)]
struct Splitter {
    /// Most edges have a colon or an arrow.
    has_lists: bool,
    /// Some of those have a colon, so that `Start: A` and `G:` are lists too.
    has_colons: bool,
    /// The edges are rows with costs, so that a name and a number cannot be one.
    has_costs: bool,
    /// Any row of a name and two numbers may be an edge.
    numbers_are_names: bool,
    /// The number of columns under the edges' header row, if they have one.
    header_width: Option<usize>,
    /// The last line that was tried as a row of a table of nodes. No line is tried twice.
    last_tried: usize,
}

impl Splitter {
    fn new(table: &Table<'_>, needs_headers: bool) -> Self {
        let (mut splitter, mut lists, mut plain_rows) = (Self::default(), 0, 0);
        let is_numbered = |row: &Row| {
            let name = row.fields[0].split(COLONS).next().unwrap_or_default();
            number::is_attempted(name) && row.filled()[..] != [name]
        };
        // The first such row may give the counts.
        let mut numbered = table.sample().filter(is_numbered).enumerate();
        splitter.numbers_are_names = needs_headers
            || numbered.any(|(index, row)| index > 0 || notes::counts(&row).is_none());
        for row in table.sample() {
            if columns::is_edge_header(&row) {
                splitter.header_width.get_or_insert(row.fields.len());
            }
            if is_labelled(&row) || splitter.node_shape(&row).is_some() {
                continue;
            } else if adjacency_list::is_list(&row) {
                lists += 1;
                splitter.has_colons |= row.text.contains(COLONS);
            } else if !adjacency_list::has_mark(&row) && row.fields.len() > 1 {
                plain_rows += 1;
            }
        }
        splitter.has_lists = lists > plain_rows;
        splitter.has_colons &= splitter.has_lists;
        splitter.has_costs = !splitter.has_lists
            && table.sample().any(|row| {
                let has_cost = row.filled().iter().skip(2).any(|field| number::is_quantity(field));
                has_cost && splitter.is_edge(&row) && splitter.node_shape(&row).is_none()
            });
        splitter
    }

    fn is_edge(&self, row: &Row<'_>) -> bool {
        if is_labelled(row) {
            return self.has_colons;
        }
        edge_list::parse(row).is_ok()
            || self.has_lists && adjacency_list::is_list(row)
            || self.header_width == Some(row.fields.len()) && row.filled().len() > 1
    }

    /// `Role::H` or `Role::X`, if the row has the shape of an estimate or of a position, and the
    /// edges do not.
    fn node_shape(&self, row: &Row<'_>) -> Option<Role> {
        let record = node_list::parse(row, &|_| false).ok()?;
        let name = record.get(Role::Name)?;
        let shape = if record.get(Role::H).is_some() { Role::H } else { Role::X };
        // Without costs in the other rows, `A-B 5` may be an edge.
        let is_name = self.has_costs || name.chars().all(char::is_alphanumeric);
        let is_unlike_edges = self.has_costs && shape == Role::H
            || is_name && !self.numbers_are_names && !number::is_attempted(name);
        (is_unlike_edges && notes::labelled_end(row.text).is_none()).then_some(shape)
    }

    /// Takes tables of nodes and notes, up to the next edge.
    fn take_others<'a>(
        &mut self,
        rest: &mut Table<'a>,
        side: Side,
        draft: &mut Draft<'_>,
    ) -> Result<Others<'a>, ReadError> {
        let mut others = Others::default();
        while others.notes.len() < MAX_NOTES && others.node_tables.len() <= MAX_NODE_TABLES {
            let mut after = rest.clone();
            let Some(row) = after.next() else { break };
            let end = self.end_of_node_table(&row, after.clone(), draft)?;
            // A table above the edges must be set apart from them, as by an empty line or a count.
            let is_attached = |row: Row| {
                !row.begins_block && self.is_edge(&row) && !columns::is_edge_header(&row)
            };
            if let Some(end) = end
                .filter(|end| side == Side::Below || !end.clone().next().is_some_and(is_attached))
            {
                others.node_tables.push(rest.up_to(&end));
                *rest = end;
            } else if !self.is_edge(&row) || side == Side::Above && are_counts(&row, &after, draft)?
            {
                others.notes.push(row);
                *rest = after;
            } else {
                break;
            }
        }
        Ok(others)
    }

    /// The rows after the table of nodes that begins with `first`, if one does. A single row is no
    /// table, since it may be an edge with a slip.
    fn end_of_node_table<'a>(
        &mut self,
        first: &Row<'a>,
        mut rest: Table<'a>,
        draft: &mut Draft<'_>,
    ) -> Result<Option<Table<'a>>, ReadError> {
        let (shape, has_header) = (self.node_shape(first), columns::is_node_header(first));
        if first.line <= self.last_tried || shape.is_none() && !has_header {
            return Ok(None);
        }
        // Without a header row, one odd row is a slip within the table, which its grammar will name.
        let (mut end, mut may_pass_odd_row) = (None, !has_header);
        while let Some(row) = rest.next() {
            let is_member = match has_header {
                true => node_list::has_values(&row) && (end.is_none() || !row.begins_block),
                false => self.node_shape(&row) == shape && row.fields[0] != first.fields[0],
            };
            if is_member {
                (end, self.last_tried) = (Some(rest.clone()), row.line);
            } else if row.begins_block || !may_pass_odd_row || columns::is_edge_header(&row) {
                break;
            }
            may_pass_odd_row = is_member && !has_header;
            draft.checkpoint(0)?;
        }
        Ok(end)
    }

    /// Ends `edges` where only tables of nodes and notes follow, and returns those.
    fn cut_below<'a>(
        &mut self,
        edges: &mut Table<'a>,
        draft: &mut Draft<'_>,
    ) -> Result<Others<'a>, ReadError> {
        let has_digit = |text: &str| text.rfind(char::is_numeric).is_some();
        let (mut rest, mut follows_title) = (edges.lines.clone(), false);
        rest.next();
        loop {
            let before = rest.clone();
            let Some(line) = rest.next() else { return Ok(Others::default()) };
            let text = line.text.trim();
            // Splitting a line is slow, so only these can begin something else: a block, a single
            // word, a title or a label, the line after a title, and words above numbers.
            let may_begin_others = std::mem::replace(&mut follows_title, text.ends_with(COLONS))
                || line.begins_block
                || text.bytes().all(|byte| byte.is_ascii_alphanumeric())
                || !self.has_colons && (text.contains(':') || text.contains('：'))
                || !has_digit(text)
                    && rest
                        .clone()
                        .next()
                        .is_none_or(|next| self.has_costs || has_digit(next.text));
            if !may_begin_others {
                continue;
            }
            let start = edges.with_lines(before);
            let mut end = start.clone();
            let others = self.take_others(&mut end, Side::Below, draft)?;
            match end.next() {
                None => {
                    *edges = edges.up_to(&start);
                    return Ok(others);
                }
                Some(row) if !others.node_tables.is_empty() => {
                    let cause = message!("edges-below-nodes", line = line.number);
                    return Err(row.error(cause).into());
                }
                // So many rows that are no edges will be refused by the grammar of the edges.
                Some(_) if others.notes.len() == MAX_NOTES => return Ok(Others::default()),
                Some(_) => draft.checkpoint(0)?,
            }
        }
    }
}

/// Whether the row is like `Edges:` or `Start: S`, which is an edge only among lists with colons.
fn is_labelled(row: &Row<'_>) -> bool {
    row.text.ends_with(COLONS) || notes::labelled_end(row.text).is_some()
}

/// Whether the row is `n m`, the numbers of nodes and edges, and not an edge from n to m. Above
/// pairs, it is that only if their block has m of them, between nodes that n can count.
fn are_counts(row: &Row<'_>, rest: &Table<'_>, draft: &mut Draft<'_>) -> Result<bool, ReadError> {
    let Some(&[nodes, edges]) = notes::counts(row).as_deref() else { return Ok(false) };
    let (mut names, mut count) = (Names::default(), 0);
    for row in rest.clone() {
        let filled = row.filled();
        let is_pair = filled.len() == 2 && !adjacency_list::is_list(&row);
        if count == 0 && !is_pair {
            return Ok(true);
        } else if count == edges && count > 1 && (row.begins_block || !is_pair) {
            break;
        }
        count += 1;
        for name in filled {
            names.find_or_add(name);
            if count - 1 > edges || name.parse().is_ok_and(|node: usize| node > nodes) {
                return Ok(false);
            }
        }
        draft.checkpoint(names.bytes())?;
    }
    // Counts that are one row off are kept as counts, so that they are refused and add no edge.
    let is_one_off =
        count.abs_diff(edges) == 1 && names.count() == nodes && edges >= nodes.saturating_sub(1);
    Ok(is_one_off || count == edges && (names.count()..2 * names.count()).contains(&nodes))
}
