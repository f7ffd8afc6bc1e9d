//! Splits a text into its edges, and the tables of nodes and the notes above and below them.
//!
//! A table of nodes gives estimates or positions. It is told from edges by its header row, or else
//! by its shape: each row is a name and numbers, in a text whose edges do not look like that.

use super::notes::{self, MAX_NOTES, Notes};
use super::{adjacency_list, columns, edge_list, node_list};
use crate::graph::read::Draft;
use crate::graph::read::titles::Role;
use crate::solve::notation::ReadError;
use crate::text::table::{Row, Table};
use crate::text::{fold, message, number};

/// One table may give the estimates, and another the positions.
const MAX_NODE_TABLES: usize = 2;
const COLONS: [char; 2] = [':', '：'];
const START_LABELS: [&str; 6] = ["start", "start node", "source", "initial", "起点", "初始状态"];
const GOAL_LABELS: [&str; 8] =
    ["goal", "goals", "goal node", "end", "target", "destination", "终点", "目标"];

pub(super) struct Blocks<'a> {
    pub edges: Table<'a>,
    pub node_tables: Vec<Table<'a>>,
    pub notes: Notes<'a>,
}

impl<'a> Blocks<'a> {
    /// Also gives the draft the start and the goal of rows such as `Start: S`.
    pub(super) fn split(table: Table<'a>, draft: &mut Draft<'_>) -> Result<Self, ReadError> {
        let mut splitter = Splitter::new(&table);
        let (mut edges, mut notes) = (table.clone(), Notes::default());
        let above = splitter.take_others(&mut edges, Side::Above, draft)?;
        if !edges.clone().next().is_some_and(|row| splitter.is_edge(&row)) {
            // The grammar of the edges will say what is wrong.
            return Ok(Self { edges: table, node_tables: Vec::new(), notes });
        }
        let below = splitter.cut_below(&mut edges, draft)?;
        for row in above.notes.into_iter().chain(below.notes) {
            let (end, name) = match splitter.labelled_end(row.text) {
                Some((End::Start, name)) => (&mut draft.start, name),
                Some((End::Goal, name)) => (&mut draft.goals, name),
                None => {
                    notes.extend([row]);
                    continue;
                }
            };
            if let Some((line, _)) = end.replace((row.line, name.into())) {
                return Err(row.error(message!("end-twice", line)).into());
            }
        }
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

enum End {
    Start,
    Goal,
}

struct Splitter<'a> {
    table: Table<'a>,
    /// The first rows have an edge a line, with costs. A row of two fields is then something else.
    has_costs: bool,
    /// The first rows have lists of successors. A name and a colon is then a node, and no title.
    has_lists: bool,
    /// The number of columns under the edges' header row, if they have one.
    header_width: Option<usize>,
    /// Whether some row begins with a number. It takes a pass, so it is found only when needed.
    has_numbered_nodes: Option<bool>,
    /// The last line that was tried as a row of a table of nodes. No line is tried twice.
    last_tried: usize,
}

impl<'a> Splitter<'a> {
    fn new(table: &Table<'a>) -> Self {
        let mut splitter = Self {
            table: table.clone(),
            has_costs: table
                .sample()
                .any(|row| row.ends_in_number(3) && !adjacency_list::is_list(&row)),
            has_lists: false,
            header_width: table.sample().find(columns::is_edge_header).map(|row| row.fields.len()),
            has_numbered_nodes: None,
            last_tried: 0,
        };
        splitter.has_lists = table.sample().filter(adjacency_list::is_list).any(|row| {
            !row.text.ends_with(COLONS)
                && splitter.labelled_end(row.text).is_none()
                && splitter.node_shape(&row).is_none()
        });
        splitter
    }

    fn is_edge(&self, row: &Row<'_>) -> bool {
        if row.text.ends_with(COLONS) {
            return self.has_lists;
        }
        self.labelled_end(row.text).is_none()
            && (edge_list::parse(row).is_ok()
                || self.has_lists && adjacency_list::is_list(row)
                || self.header_width == Some(row.fields.len()) && row.filled().len() > 1)
    }

    /// Reads `Start: S` or `goal = G`. Among edges without costs, that could be an edge.
    fn labelled_end<'t>(&self, text: &'t str) -> Option<(End, &'t str)> {
        let (label, name) = text.split_once([':', '：', '='])?;
        let (label, name) = (&*fold(label), name.trim());
        match label {
            _ if !self.has_costs || name.is_empty() => None,
            _ if START_LABELS.contains(&label) => Some((End::Start, name)),
            _ => GOAL_LABELS.contains(&label).then_some((End::Goal, name)),
        }
    }

    /// `Role::H` or `Role::X`, if the row has the shape of an estimate or of a position.
    fn node_shape(&self, row: &Row<'_>) -> Option<Role> {
        let record = node_list::parse(row, &|_| false).ok()?;
        let name = record.get(Role::Name)?;
        let shape = if record.get(Role::H).is_some() { Role::H } else { Role::X };
        let could_be_edge = match number::is_attempted(name) {
            true => !self.has_costs || shape == Role::X,
            // As in `A-B 5`.
            false => !self.has_costs && !name.chars().all(char::is_alphanumeric),
        };
        (!could_be_edge && self.labelled_end(row.text).is_none()).then_some(shape)
    }

    /// Takes tables of nodes and notes, up to the next edge.
    fn take_others(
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
            // Rows that run on into the edges are of their block.
            let runs_on = |row: Row| {
                !row.begins_block && self.is_edge(&row) && !columns::is_edge_header(&row)
            };
            if let Some(end) =
                end.filter(|end| side == Side::Below || !end.clone().next().is_some_and(runs_on))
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
    fn end_of_node_table(
        &mut self,
        first: &Row<'a>,
        mut rest: Table<'a>,
        draft: &mut Draft<'_>,
    ) -> Result<Option<Table<'a>>, ReadError> {
        let shape = self.node_shape(first);
        let has_header = columns::is_node_header(first);
        if first.line <= self.last_tried || shape.is_none() && !has_header {
            return Ok(None);
        }
        let is_unlike_edges = has_header || self.has_costs && shape == Some(Role::H);
        if !is_unlike_edges && self.has_numbered_nodes(draft)? {
            return Ok(None);
        }
        let (mut end, mut is_after_odd_row) = (None, false);
        while let Some(row) = rest.next() {
            let is_member = match has_header {
                true => node_list::has_values(&row) && (end.is_none() || !row.begins_block),
                false => self.node_shape(&row) == shape,
            };
            if is_member {
                (end, self.last_tried) = (Some(rest.clone()), row.line);
            } else if row.begins_block || is_after_odd_row || columns::is_edge_header(&row) {
                break;
            }
            // One odd row within the table is a slip, which the table's grammar will name.
            is_after_odd_row = !is_member;
            draft.checkpoint(0)?;
        }
        Ok(end)
    }

    fn has_numbered_nodes(&mut self, draft: &mut Draft<'_>) -> Result<bool, ReadError> {
        if let Some(known) = self.has_numbered_nodes {
            return Ok(known);
        }
        let (mut may_be_counts, mut found) = (true, false);
        for row in self.table.clone() {
            draft.checkpoint(0)?;
            let name = row.fields[0].split(COLONS).next().unwrap_or_default();
            if number::is_attempted(name) && row.filled()[..] != [name] {
                found = !(std::mem::take(&mut may_be_counts) && notes::counts(&row).is_some());
            }
            if found {
                break;
            }
        }
        Ok(*self.has_numbered_nodes.insert(found))
    }

    /// Ends `edges` where only tables of nodes and notes follow, and returns those.
    fn cut_below(
        &mut self,
        edges: &mut Table<'a>,
        draft: &mut Draft<'_>,
    ) -> Result<Others<'a>, ReadError> {
        let (mut rest, mut follows_title) = (edges.clone(), false);
        rest.next();
        loop {
            let before = rest.lines.clone();
            let Some(line) = rest.lines.next() else { return Ok(Others::default()) };
            let text = line.text.trim();
            // Splitting a line is slow, so most edges are passed by this quick test.
            let may_begin_others = line.begins_block
                || follows_title
                || text.ends_with(COLONS)
                || text.bytes().all(|byte| byte.is_ascii_alphanumeric())
                || self.has_costs
                    && (text.rfind(char::is_numeric).is_none()
                        || text.contains(':')
                        || text.contains('：')
                        || text.contains('='));
            follows_title = text.ends_with(COLONS);
            if !may_begin_others {
                continue;
            }
            let start = rest.with_lines(before);
            let mut end = start.clone();
            let others = self.take_others(&mut end, Side::Below, draft)?;
            match end.next() {
                None => {
                    *edges = edges.up_to(&start);
                    return Ok(others);
                }
                Some(row) if !others.node_tables.is_empty() => {
                    return Err(row
                        .error(message!("edges-below-nodes", line = line.number))
                        .into());
                }
                Some(_) => draft.checkpoint(0)?,
            }
        }
    }
}

/// Whether the row is `n m`, the numbers of nodes and edges, and not an edge from n to m.
fn are_counts(row: &Row<'_>, rest: &Table<'_>, draft: &mut Draft<'_>) -> Result<bool, ReadError> {
    let Some(&[nodes, edges]) = notes::counts(row).as_deref() else { return Ok(false) };
    let mut count = 0;
    for row in rest.clone() {
        let filled = row.filled();
        if count == 0 && (filled.len() != 2 || adjacency_list::is_list(&row)) {
            return Ok(true);
        }
        count += 1;
        if count > edges
            || filled.iter().any(|name| name.parse().is_ok_and(|node: usize| node > nodes))
        {
            return Ok(false);
        }
        draft.checkpoint(0)?;
    }
    Ok(count == edges && count > 0)
}
