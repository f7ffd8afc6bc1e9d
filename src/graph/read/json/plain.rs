//! Edges, estimates and positions as plain lists and objects.

use super::Reader;
use super::document::{Kind, Value};
use crate::graph::check_name;
use crate::graph::read::Draft;
use crate::graph::read::costs::Costs;
use crate::graph::read::nodes::Nodes;
use crate::graph::read::source::Fault;
use crate::graph::read::titles::{self, EDGE, NODE, Record, Role, Vocabulary};
use crate::text::{Excerpt, message};

impl Reader<'_, '_> {
    /// Reads a list of edges, or an object with the successors of each node.
    pub(super) fn edges(&mut self, graph: Value<'_>) -> Result<(), Fault> {
        check_collection(graph)?;
        check_not_matrix(graph)?;
        let mut edges = Edges::default();
        for edge in graph.items() {
            edges.add(&[], edge, self.draft)?;
        }
        for (source, successors) in graph.entries() {
            check_collection(successors)?;
            check_no_bare_costs(successors)?;
            for successor in successors.items() {
                edges.add(&[source], successor, self.draft)?;
            }
            for (target, cost) in successors.entries() {
                edges.add(&[source, target], cost, self.draft)?;
            }
        }
        for (name, _) in graph.entries() {
            self.draft.builder.add_node(name.text(), None).map_err(Fault::at(name.index))?;
            self.draft.checkpoint(0)?;
        }
        Ok(())
    }

    /// Reads `node_text`. It is a table of distances if its inner keys are nodes and not titles.
    pub(super) fn nodes_or_distances(&mut self, table: Value<'_>) -> Result<(), Fault> {
        let first_row = table.entries().take(1).flat_map(|(_, row)| row.entries());
        let is_node =
            |name| self.draft.builder.is_known(name) && titles::role(name, NODE).is_none();
        if !first_row.map(|(key, _)| key.text()).any(is_node) {
            return self.nodes(table, false);
        }
        table.check_keys_differ()?;
        let mut nodes = Nodes::default();
        for (goal, row) in table.entries() {
            if row.kind() != Kind::Object {
                return Err(row.fault(message!("json-expected-distances")));
            }
            row.check_keys_differ()?;
            for (node, h) in row.entries() {
                let added = nodes.add_distance([node.text(), goal.text()], h.scalar()?, self.draft);
                added.map_err(Fault::at(node.index))?;
                self.draft.checkpoint(nodes.bytes())?;
            }
        }
        nodes.finish_distances(self.draft).map_err(Fault::at(table.index))
    }

    /// Reads estimates and positions. If `declares`, each entry adds its node and needs no values.
    pub(super) fn nodes(&mut self, collection: Value<'_>, declares: bool) -> Result<(), Fault> {
        check_collection(collection)?;
        let listed = collection.items().map(|value| (None, value));
        let keyed = collection.entries().map(|(name, value)| (Some(name), value));
        let mut nodes = Nodes::default();
        for (name, value) in listed.chain(keyed) {
            // One number is an h, and two are a position.
            let has_position = name.iter().count() + value.items().count() > 2;
            let roles: &[Role] =
                if has_position { &[Role::Name, Role::X, Role::Y] } else { &[Role::Name, Role::H] };
            let record = record(name.as_slice(), value, roles, NODE)?;
            let mut add = || {
                if declares {
                    self.draft.builder.add_node(record.get(Role::Name).unwrap_or(""), None)?;
                } else if record.get(Role::H).or(record.get(Role::X)).is_none() {
                    return Err(message!("json-bare-node"));
                }
                nodes.add_position(&record, self.draft)?;
                nodes.add_estimate(&record, None, self.draft)
            };
            add().map_err(Fault::at(value.index))?;
            self.draft.checkpoint(nodes.bytes())?;
        }
        Ok(())
    }
}

/// Adds edges, of which all or none must have a cost.
#[derive(Default)]
struct Edges {
    costs: Costs,
    has_costs: bool,
    /// The fault of the first edge without a cost, in case another edge has one.
    missing_cost: Option<Fault>,
}

impl Edges {
    /// `keys` are the edge's source and target, as far as the enclosing objects give them.
    fn add(
        &mut self,
        keys: &[Value<'_>],
        edge: Value<'_>,
        draft: &mut Draft<'_>,
    ) -> Result<(), Fault> {
        let record = record(keys, edge, &[Role::Source, Role::Target, Role::Cost], EDGE)?;
        let [source, target, label] =
            [Role::Source, Role::Target, Role::Label].map(|role| record.get(role).unwrap_or(""));
        check_name(source).and(check_name(target)).map_err(Fault::at(edge.index))?;
        let cost = record.get(Role::Cost);
        self.has_costs |= cost.is_some();
        if cost.is_none() && self.missing_cost.is_none() {
            let [source, target] = [source, target].map(Excerpt::of);
            self.missing_cost = Some(edge.fault(message!("edge-without-cost", source, target)));
        }
        if let Some(fault) = self.missing_cost.take_if(|_| self.has_costs) {
            return Err(fault);
        }
        self.costs.add_edge([source, target], cost, label, draft).map_err(Fault::at(edge.index))?;
        Ok(draft.checkpoint(0)?)
    }
}

/// The fields of an edge or a node. `keys`, and then the value or its items, take the `roles` in
/// order. An object among them gives fields by their titles.
fn record<'a>(
    keys: &[Value<'a>],
    value: Value<'a>,
    roles: &[Role],
    vocabulary: &Vocabulary,
) -> Result<Record<'a>, Fault> {
    let mut record = Record::default();
    let mut set = |role, field: Value<'a>| match record.set(role, Some(field.scalar()?.into())) {
        Some(first) => Err(field.fault(message!("json-two-values", first = Excerpt::of(&first)))),
        None => Ok(()),
    };
    let single = Some(value).filter(|value| value.kind() != Kind::List);
    let mut roles = roles.iter();
    for field in keys.iter().copied().chain(single).chain(value.items()) {
        if field.kind() != Kind::Object {
            set(*roles.next().ok_or_else(|| field.fault(message!("json-long-list")))?, field)?;
        }
        for (key, field) in field.entries() {
            match titles::role(key.text(), vocabulary) {
                Some(Role::Comment) => {}
                Some(Role::Label) if field.kind() == Kind::Null => {}
                Some(role) => set(role, field)?,
                None => {
                    return Err(
                        key.fault(message!("json-key-unknown", key = Excerpt::of(key.text())))
                    );
                }
            }
        }
    }
    Ok(record)
}

/// Checks that the value is a list, an object without repeated keys, or null for an empty one.
fn check_collection(value: Value<'_>) -> Result<(), Fault> {
    match value.kind() {
        Kind::List | Kind::Object | Kind::Null => value.check_keys_differ(),
        _ => {
            Err(value.fault(message!("json-expected-collection", text = Excerpt::of(value.text()))))
        }
    }
}

/// Refuses `["A", 1]` and `[1, 2.5]` as lists of successors, since their numbers may be costs.
fn check_no_bare_costs(successors: Value<'_>) -> Result<(), Fault> {
    let has_strings = successors.items().any(|item| item.kind() == Kind::String);
    let mut numbers = successors.items().filter(|item| item.kind() == Kind::Number);
    match numbers.find(|number| has_strings || number.text().contains('.')) {
        Some(number) => {
            Err(number.fault(message!("json-cost-or-node", text = Excerpt::of(number.text()))))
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
