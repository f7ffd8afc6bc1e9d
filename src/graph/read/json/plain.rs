//! Edges, estimates and positions as plain lists and objects. Each is read as a row of a table.

use foldhash::HashMap;

use super::{check_collection, scalar};
use crate::graph::read::Draft;
use crate::graph::read::costs::Costs;
use crate::graph::read::nodes::Nodes;
use crate::graph::read::source::{Fault, SAMPLE_EDGES};
use crate::graph::read::titles::{self, EDGE, NODE, Record, Role, Vocabulary};
use crate::graph::read::tree::{Kind, Value};
use crate::text::{Excerpt, message};

/// Reads a list of edges, or an object with the successors of each node.
pub(super) fn add_edges(graph: Value<'_>, draft: &mut Draft<'_>) -> Result<(), Fault> {
    check_collection(graph, draft)?;
    check_not_matrix(graph)?;
    check_no_node_values(graph)?;
    for (_, successors) in graph.entries() {
        check_collection(successors, draft)?;
        check_no_bare_costs(successors)?;
    }
    let listed = graph.items().map(|edge| ([None, None], edge));
    let keyed = graph.entries().flat_map(|(source, successors)| {
        members(successors).map(move |(target, rest)| ([Some(source), target], rest))
    });
    let edges = listed.chain(keyed);
    let (mut titles, roles) = (Titles::new(EDGE), [Role::Source, Role::Target, Role::Cost]);
    let has_costs = edges.clone().take(SAMPLE_EDGES).any(|(keys, edge)| {
        titles.record(&keys, edge, &roles).is_ok_and(|record| record.get(Role::Cost).is_some())
    });
    let mut costs = Costs::new(false, Some(has_costs));
    for (keys, edge) in edges {
        let record = titles.record(&keys, edge, &roles)?;
        let [source, target, label] =
            [Role::Source, Role::Target, Role::Label].map(|role| record.get(role).unwrap_or(""));
        let added = costs.add_edge([source, target], record.get(Role::Cost), label, draft);
        added.map_err(Fault::at(edge.location()))?;
        draft.hold(0)?;
    }
    for (name, _) in graph.entries() {
        draft.builder.add_node(name.text(), None).map_err(Fault::at(name.location()))?;
        draft.hold(0)?;
    }
    Ok(())
}

/// Refuses a successor such as `h` or `x` that most nodes have and that has no entry of its own,
/// since it may be a value of each node.
fn check_no_node_values(graph: Value<'_>) -> Result<(), Fault> {
    let is_title =
        |key: &Value| matches!(titles::role(key.text(), NODE), Some(Role::H | Role::X | Role::Y));
    let first_keys = graph.entries().take(1).flat_map(|(_, row)| row.entries());
    let Some(key) = first_keys.take(SAMPLE_EDGES).map(|(key, _)| key).find(is_title) else {
        return Ok(());
    };
    let has_key = |object: Value| object.get(key.text()).is_some();
    let count = graph.entries().filter(|&(_, row)| has_key(row)).count();
    if count > 1 && count + 1 >= graph.entries().count() && !has_key(graph) {
        return Err(key.fault(message!("json-node-or-value", key = Excerpt::of(key.text()))));
    }
    Ok(())
}

/// Reads `node_text`. It is a table of distances if its inner keys are nodes and not titles.
pub(super) fn add_nodes_or_distances(table: Value<'_>, draft: &mut Draft<'_>) -> Result<(), Fault> {
    let first_row = table.entries().take(1).flat_map(|(_, row)| row.entries());
    let is_node = |name| draft.builder.names.is_known(name) && titles::role(name, NODE).is_none();
    if !first_row.map(|(key, _)| key.text()).any(is_node) {
        return add_nodes(table, false, draft);
    }
    check_collection(table, draft)?;
    let mut nodes = Nodes::default();
    for (goal, row) in table.entries() {
        if row.kind() != Kind::Object {
            return Err(row.fault(message!("json-expected-distances")));
        }
        check_collection(row, draft)?;
        for (node, h) in row.entries() {
            let added = nodes.add_distance([node.text(), goal.text()], scalar(h)?, draft);
            added.map_err(Fault::at(node.location()))?;
            draft.checkpoint(nodes.bytes())?;
        }
    }
    nodes.finish_distances(draft).map_err(Fault::at(table.location()))
}

/// Reads estimates and positions. If `declares`, each entry adds its node and needs no values.
pub(super) fn add_nodes(
    collection: Value<'_>,
    declares: bool,
    draft: &mut Draft<'_>,
) -> Result<(), Fault> {
    check_collection(collection, draft)?;
    let (mut nodes, mut titles) = (Nodes::default(), Titles::new(NODE));
    for (name, value) in members(collection) {
        // One number is an h, and two are a position.
        let has_position = name.iter().count() + value.items().count() > 2;
        let roles: &[Role] =
            if has_position { &[Role::Name, Role::X, Role::Y] } else { &[Role::Name, Role::H] };
        let record = titles.record(&[name], value, roles)?;
        let mut add = || {
            if declares {
                draft.builder.add_node(record.get(Role::Name).unwrap_or(""), None)?;
            } else if record.get(Role::H).or(record.get(Role::X)).is_none() {
                return Err(message!("json-bare-node"));
            }
            nodes.add_position(&record, draft)?;
            nodes.add_estimate(&record, None, draft)
        };
        add().map_err(Fault::at(value.location()))?;
        draft.checkpoint(nodes.bytes())?;
    }
    Ok(())
}

/// The values in a list or an object, each with its key if it has one.
fn members(collection: Value<'_>) -> impl Iterator<Item = (Option<Value<'_>>, Value<'_>)> + Clone {
    let listed = collection.items().map(|value| (None, value));
    listed.chain(collection.entries().map(|(key, value)| (Some(key), value)))
}

/// The roles of keys. Each key is looked up once, since every record repeats it.
struct Titles<'a> {
    vocabulary: &'static Vocabulary,
    roles: HashMap<&'a str, Option<Role>>,
}

impl<'a> Titles<'a> {
    fn new(vocabulary: &'static Vocabulary) -> Self {
        Self { vocabulary, roles: HashMap::default() }
    }

    /// The fields of an edge or a node. The `keys` above the value, and then the value or its items,
    /// take the `roles` in order. An object among them gives fields by their titles.
    fn record(
        &mut self,
        keys: &[Option<Value<'a>>],
        value: Value<'a>,
        roles: &[Role],
    ) -> Result<Record<'a>, Fault> {
        let mut record = Record::default();
        let mut set = |role, field: Value<'a>| match record.set(role, Some(scalar(field)?.into())) {
            Some(old) => Err(field.fault(message!("json-two-values", first = Excerpt::of(&old)))),
            None => Ok(()),
        };
        let single = Some(value).filter(|value| value.kind() != Kind::List);
        let mut roles = roles.iter();
        for field in keys.iter().flatten().copied().chain(single).chain(value.items()) {
            if field.kind() != Kind::Object {
                set(*roles.next().ok_or_else(|| field.fault(message!("json-long-list")))?, field)?;
            }
            for (key, field) in field.entries() {
                let title = key.text();
                let unknown = || key.fault(message!("json-key-unknown", key = Excerpt::of(title)));
                let look_up = || titles::role(title, self.vocabulary);
                match self.roles.entry(title).or_insert_with(look_up).ok_or_else(unknown)? {
                    Role::Comment => {}
                    Role::Label if field.kind() == Kind::Null => {}
                    role => set(role, field)?,
                }
            }
        }
        Ok(record)
    }
}

/// Refuses `["A", 1]` and `[1, 2.5]` as lists of successors, since their numbers may be costs.
fn check_no_bare_costs(successors: Value<'_>) -> Result<(), Fault> {
    let has_strings = successors.items().any(|item| item.kind() == Kind::String);
    let mut numbers = successors.items().filter(|item| item.kind() == Kind::Number);
    match numbers.find(|number| has_strings || number.text().contains('.')) {
        Some(cost) => {
            Err(cost.fault(message!("json-cost-or-node", text = Excerpt::of(cost.text()))))
        }
        None => Ok(()),
    }
}

/// Refuses a square of numbers with zeros on its diagonal, whose rows could pass for edges.
fn check_not_matrix(list: Value<'_>) -> Result<(), Fault> {
    let size = list.items().count();
    let is_matrix_row = |(index, row): (usize, Value<'_>)| {
        row.items().count() == size
            && row.items().all(|cell| cell.kind() == Kind::Number)
            && row.items().nth(index).is_some_and(|cell| cell.text() == "0")
    };
    if size > 2 && list.items().enumerate().all(is_matrix_row) {
        return Err(list.fault(message!("json-matrix")));
    }
    Ok(())
}
