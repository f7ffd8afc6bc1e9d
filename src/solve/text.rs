//! Events, nodes and paths as text, independent of their domain's types.

use crate::search::decimal::Decimal;
use crate::search::observer::EventKind;
use crate::search::priority::{Formula, Score};
use crate::search::problem::{Cost, LinkedNode, Problem};

/// An [`Event`](crate::search::observer::Event) as text.
pub struct TextEvent<'a> {
    /// The event's number in the trace, from 1.
    pub(crate) sequence: u32,
    pub kind: EventKind,
    pub step: u64,
    pub node: &'a TextNode,
    pub previous: Option<&'a TextNode>,
    pub f_limit: Option<Score>,
    pub open: &'a [TextNode],
    pub open_position: Option<usize>,
    pub open_size: u64,
    pub closed_size: u64,
}

/// A path whose moves and states are formatted lazily.
pub struct TextPath<'a> {
    /// Summed along the path. After a reopening it can be below the goal's g.
    pub cost: Decimal,
    pub moves: Box<dyn Iterator<Item = &'a str> + 'a>,
    /// Gives its argument the start, and then the state after each move, until that returns false.
    pub(crate) visit_steps: Box<dyn FnOnce(&mut StepVisitor<'_>) + 'a>,
}

pub(crate) type StepVisitor<'a> = dyn FnMut(&TextStep<'_>) -> bool + 'a;

impl TextPath<'_> {
    pub fn states(self) -> Vec<String> {
        let mut states = Vec::new();
        (self.visit_steps)(&mut |step| {
            states.push(step.state.to_owned());
            true
        });
        states
    }
}

pub(crate) struct TextStep<'a> {
    pub state: &'a str,
    /// The move that led here; empty for the start.
    pub via: &'a str,
    /// The number of the piece that moved, or 0.
    pub piece: u32,
    pub g: Decimal,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextNode {
    pub state: String,
    /// `parent` and `via` are empty for the start.
    pub parent: String,
    pub via: String,
    pub g: Decimal,
    /// `h` and `f` are absent in the algorithms that have no f.
    pub h: Option<Decimal>,
    pub f: Option<Score>,
    /// `id` and `parent_id` are 0 if the state alone identifies the node.
    pub id: u32,
    pub parent_id: u32,
    pub is_backward: bool,
}

impl TextNode {
    pub(crate) fn new<P: Problem>(problem: &P, formula: Formula, node: &LinkedNode<P>) -> Self {
        NodeWriter::new(problem, formula).write(node).clone()
    }
}

/// Formats nodes into reused strings, since a trace may have millions.
pub(crate) struct NodeWriter<'a, P: Problem> {
    problem: &'a P,
    formula: Formula,
    text: TextNode,
    /// The state whose text is in `text.parent`. Siblings are consecutive, so they reuse it.
    parent: Option<P::State>,
}

impl<'a, P: Problem> NodeWriter<'a, P> {
    pub(crate) fn new(problem: &'a P, formula: Formula) -> Self {
        Self { problem, formula, text: TextNode::default(), parent: None }
    }

    pub(crate) fn write(&mut self, linked: &LinkedNode<P>) -> &TextNode {
        let LinkedNode { node, parent, id, parent_id, stored_f, is_backward } = linked;
        let Self { problem, formula, ref mut text, .. } = *self;
        text.state.clear();
        problem.write_state(&node.state, &mut text.state);
        text.via.clear();
        text.via.push_str(node.via.map_or("", |via| problem.move_name(via)));
        if *parent != self.parent {
            text.parent.clear();
            parent.iter().for_each(|parent| problem.write_state(parent, &mut text.parent));
            self.parent.clone_from(parent);
        }
        let has_f = formula != Formula::NONE;
        text.id = *id;
        text.parent_id = *parent_id;
        text.g = node.g.decimal();
        text.h = has_f.then(|| node.h.decimal());
        text.f = (has_f || stored_f.is_some()).then(|| linked.f(formula));
        text.is_backward = *is_backward;
        text
    }
}
