//! The search tree, as the events so far have left it.

use std::collections::{HashMap, HashSet};
use std::iter::successors;

use crate::proto::{Event, EventKind, Node, Path, PathStep};

#[derive(Default)]
pub(crate) struct Tree {
    /// In the order in which they were generated, so each pass begins with its root.
    pub vertices: Vec<Vertex>,
    /// Empty for a search that has none.
    pub passes: Vec<Pass>,
    /// IDA* has no OPEN and no ids, so its nodes are told apart by their place on the path.
    pub has_open: bool,
    current_path: Vec<usize>,
    /// Each vertex's index, by id and state. Where there are no ids, a state has one node in a
    /// pass.
    indices: HashMap<(i32, String), usize>,
}

pub(crate) struct Pass {
    /// The pass's limit on f, or on the depth.
    pub bound: f64,
    pub root: usize,
}

#[derive(Default)]
pub(crate) struct Vertex {
    pub node: Node,
    pub parent: Option<usize>,
    /// Each parent that a cheaper path replaced, and the node's g at that time.
    pub former_parents: Vec<(usize, f64)>,
    /// The steps at which the node was taken from OPEN.
    pub steps: Vec<i32>,
    /// The node's latest event.
    pub kind: EventKind,
    pub was_reopened: bool,
}

impl Tree {
    pub(crate) fn add(&mut self, event: &Event) {
        let Some(node) = &event.node else { return };
        let kind = event.kind();
        match (kind, self.find(node.id, &node.state)) {
            (EventKind::BoundRaised, _) => {
                // IDA* can have a pass for each value of f, so only its last is kept.
                if !self.has_open {
                    *self = Self::default();
                }
                self.passes.push(Pass { bound: node.f(), root: self.vertices.len() });
            }
            (EventKind::Generated | EventKind::Pruned, _) => self.add_vertex(event, node),
            (EventKind::Improved | EventKind::Reopened, Some(index)) => {
                let parent = self.find(node.parent_id, &node.parent);
                let vertex = &mut self.vertices[index];
                vertex.former_parents.extend(vertex.parent.map(|former| (former, vertex.node.g())));
                vertex.node = node.clone();
                vertex.parent = parent;
                vertex.kind = kind;
                vertex.was_reopened |= kind == EventKind::Reopened;
            }
            (EventKind::Expanded | EventKind::GoalReached, Some(index)) => {
                self.vertices[index].steps.push(event.step());
                self.vertices[index].kind = kind;
                self.current_path.push(index);
            }
            (EventKind::Discarded, Some(index)) if node.id != 0 => self.vertices[index].kind = kind,
            _ => {}
        }
    }

    fn find(&self, id: i32, state: &str) -> Option<usize> {
        self.indices.get(&(id, state.into())).copied()
    }

    fn add_vertex(&mut self, event: &Event, node: &Node) {
        let parent = if self.has_open {
            self.find(node.parent_id, &node.parent)
        } else {
            self.current_path.truncate(event.closed_size().unsigned_abs() as usize);
            self.current_path.last().copied()
        };
        let kind = event.kind();
        self.indices.insert((node.id, node.state.clone()), self.vertices.len());
        self.vertices.push(Vertex { node: node.clone(), parent, kind, ..Vertex::default() });
    }

    /// The vertices that `path` follows, as far as the last pass has them.
    pub(crate) fn along(&self, path: &Path) -> HashSet<usize> {
        let vertices = &self.vertices;
        if let goal @ Some(_) =
            vertices.iter().position(|vertex| vertex.kind == EventKind::GoalReached)
        {
            return successors(goal, |&index| vertices[index].parent).collect();
        }
        let mut children: HashMap<_, Vec<_>> = HashMap::new();
        for (index, vertex) in
            vertices.iter().enumerate().filter(|(_, vertex)| vertex.kind != EventKind::Pruned)
        {
            children.entry((vertex.parent, vertex.node.state.as_str())).or_default().push(index);
        }
        let descend = |parent: &mut Option<usize>, step: &PathStep| {
            // Parallel edges give a node several children of one state.
            let twins = children.get(&(*parent, step.state.as_str()))?;
            *parent = twins.iter().copied().max_by_key(|&twin| vertices[twin].node.g == step.g);
            *parent
        };
        path.steps.iter().scan(None, descend).collect()
    }
}
