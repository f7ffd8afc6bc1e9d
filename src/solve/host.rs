//! What a job needs from whoever runs it: somewhere to report, and leave to go on.

use std::sync::Arc;

use super::task::Task;
use crate::puzzle::pattern::Patterns;
use crate::search::decimal::Decimal;
use crate::search::observer::{EventKind, Snapshot, Stop};
use crate::search::priority::{Formula, Score};
use crate::search::problem::{Cost, Move, Node, Problem};

pub trait Host {
    /// Called every few hundred microseconds. The host may pause the job here, or stop it.
    fn checkpoint(&mut self, progress: &Progress) -> Result<(), Stop>;

    fn event(&mut self, _event: &TextEvent<'_>) -> Result<(), Stop> {
        Ok(())
    }

    /// A path that is shorter than every one before it.
    fn better_path(&mut self, _task: &Task, _moves: &[Move]) -> Result<(), Stop> {
        Ok(())
    }

    /// The pattern databases, if they are in memory now.
    fn ready_patterns(&mut self) -> Option<Arc<Patterns>> {
        None
    }

    /// Has them loaded or built. `None` if there is no memory for them, or patience ran out.
    fn await_patterns(&mut self, _patience: Patience) -> Result<Option<Arc<Patterns>>, Stop> {
        Ok(None)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    Unlimited,
    /// The job can do something without them, so it keeps part of the time to its deadline.
    Limited,
}

/// For a job that is too short to need watching.
pub struct NoHost;

impl Host for NoHost {
    fn checkpoint(&mut self, _progress: &Progress) -> Result<(), Stop> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub snapshot: Snapshot,
    /// Whether the snapshot's f means anything.
    pub has_f: bool,
    /// No path costs less.
    pub lower_bound: Option<Decimal>,
}

/// An event with no trace of its domain's types.
pub struct TextEvent<'a> {
    pub sequence: u32,
    pub kind: EventKind,
    pub step: u64,
    pub node: &'a TextNode,
    pub previous: Option<&'a TextNode>,
    pub open: &'a [TextNode],
    pub open_size: u64,
    pub closed_size: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextNode {
    pub state: String,
    /// These two are empty for the start.
    pub parent: String,
    pub via: String,
    pub g: Decimal,
    /// These two are absent in the algorithms that have no f.
    pub h: Option<Decimal>,
    pub f: Option<Score>,
}

impl TextNode {
    pub fn new<P: Problem>(problem: &P, formula: Formula, node: &Node<P>) -> Self {
        let mut text = Self::default();
        text.rewrite(problem, formula, node);
        text
    }

    /// Reuses the strings, since a trace may have millions of nodes.
    pub fn rewrite<P: Problem>(&mut self, problem: &P, formula: Formula, node: &Node<P>) {
        self.state.clear();
        self.parent.clear();
        self.via.clear();
        problem.write_state(&node.state, &mut self.state);
        if let Some(via) = node.via {
            problem.write_state(&problem.parent(&node.state, via), &mut self.parent);
            self.via.push_str(problem.move_name(via));
        }
        let has_f = formula != Formula::NONE;
        self.g = node.g.decimal();
        self.h = has_f.then(|| node.h.decimal());
        self.f = has_f.then(|| formula.f(node.g, node.h));
    }
}
