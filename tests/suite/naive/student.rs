//! The procedure one step at a time, with the choice among ties left to the caller.

use startrace::proto::solve_request::Problem;
use startrace::proto::{
    Algorithm, Event, EventKind, Misconception, MistakeKind, Node, RepeatCheck, SolveRequest,
    TieBreak, TraceStep,
};

use super::Search;

#[derive(Clone)]
pub struct Student {
    search: Search,
    /// The goal that an early test has found.
    found: Option<Node>,
    has_taken_goal: bool,
}

impl Student {
    /// With `Misconception::Unspecified`, one who has understood.
    pub fn new(request: &SolveRequest, misconception: Misconception) -> Self {
        let mut request = SolveRequest { open_rows: 0, open_positions: false, ..request.clone() };
        let strategy = request.strategy.get_or_insert_default();
        match (misconception, &mut request.problem) {
            (Misconception::NeverReopens, _) => strategy.skip_reopening = true,
            (Misconception::EarlyGoalTest, _) => strategy.early_goal_test = true,
            (Misconception::CountsBlank, Some(Problem::Puzzle(it))) => it.count_blank = true,
            (Misconception::OrdersByH, _) => strategy.set_algorithm(Algorithm::Greedy),
            (Misconception::OrdersByG, _) => strategy.set_algorithm(Algorithm::UniformCost),
            (Misconception::IgnoresClosed, _) => strategy.set_repeat_check(RepeatCheck::None),
            _ => {}
        }
        let mut search = Search::new(&request);
        search.never_improves = misconception == Misconception::NeverImproves;
        search.reverses = misconception == Misconception::ReversesSuccessors;
        search.forgets_g = misconception == Misconception::LastCostAsG;
        search.begin_pass();
        Self { search, found: None, has_taken_goal: false }
    }

    /// In order, without the nodes that only wait to be discarded.
    pub fn open(&self) -> Vec<Node> {
        let open = self.search.open.iter().filter(|it| self.search.closed_meanwhile(it).is_none());
        open.map(|entry| self.search.node(entry)).collect()
    }

    /// The nodes of the lowest f, whatever rule the strategy names. Without an f, the first.
    fn lowest(&self) -> Vec<Node> {
        if self.has_taken_goal || self.found.is_some() {
            return Vec::from_iter(self.found.clone());
        }
        let mut open = self.open().into_iter();
        let Some(first) = open.next() else { return Vec::new() };
        let f = first.f;
        [first].into_iter().chain(open.take_while(|node| f.is_some() && node.f == f)).collect()
    }

    /// The nodes that may be taken next.
    pub fn choices(&self) -> Vec<Node> {
        let has_rule = self.search.strategy.tie_break() != TieBreak::Unspecified;
        self.lowest().into_iter().take(if has_rule { 1 } else { usize::MAX }).collect()
    }

    /// Without an f, siblings count as tied.
    fn ties(&self) -> Vec<Node> {
        match self.lowest().as_slice() {
            [Node { f: None, parent, parent_id, .. }] => {
                let is_sibling = |it: &Node| (&it.parent, &it.parent_id) == (parent, parent_id);
                self.open().into_iter().filter(is_sibling).collect()
            }
            lowest => lowest.to_vec(),
        }
    }

    fn may_stop(&self) -> bool {
        let choices = self.choices();
        choices.is_empty() || choices.iter().any(|node| self.search.domain.is_goal(&node.state))
    }

    pub fn closed(&self) -> Vec<Node> {
        self.search.closed.iter().map(|entry| self.search.node(entry)).collect()
    }

    /// The states of the path, once the goal has been taken.
    pub fn returned(&self) -> Option<Vec<String>> {
        let goal = self.search.closed.last().filter(|_| self.has_taken_goal)?;
        Some(self.search.path(goal).steps.into_iter().map(|step| step.state).collect())
    }

    /// Whether some choice among ties makes the search return this path.
    pub fn can_return(self, path: &[&str]) -> bool {
        let mut stack = vec![self];
        while let Some(student) = stack.pop() {
            if student.returned().is_some_and(|it| it == path) {
                return true;
            }
            let mut choices = student.choices();
            choices.sort_by_key(|node| path.windows(2).any(|it| it == [&node.parent, &node.state]));
            choices.iter().for_each(|node| stack.push_mut(student.clone()).take(node));
        }
        false
    }

    pub fn events(&self) -> &[Event] {
        &self.search.events
    }

    pub fn take(&mut self, node: &Node) {
        let search = &mut self.search;
        let place = search.open.iter().position(|it| search.node(it) == *node).unwrap();
        if search.domain.is_goal(&node.state) {
            search.take(place, EventKind::GoalReached);
            (self.found, self.has_taken_goal) = (None, true);
        } else if let Some(goal) = search.expand(place) {
            self.found = Some(search.node(&search.open[goal]));
        } else {
            search.find_next();
        }
    }

    /// What is wrong with a step that fits none of the choices.
    fn mistake(&self, step: &TraceStep) -> MistakeKind {
        let is_among = |nodes: Vec<Node>| nodes.iter().any(|node| names(step, node));
        if is_among(self.choices()) {
            MistakeKind::WrongValue
        } else if self.has_taken_goal || self.found.is_some() {
            MistakeKind::WentPastGoal
        } else if is_among(self.ties()) {
            MistakeKind::WrongTie
        } else if is_among(self.open()) {
            MistakeKind::NotLowestF
        } else if self.open().iter().any(|node| node.state == step.state) {
            MistakeKind::NotGenerated
        } else if self.search.in_closed(&step.state).is_some() {
            MistakeKind::AlreadyClosed
        } else {
            MistakeKind::NotGenerated
        }
    }

    /// Follows a trace by every choice of nodes that fits it. `None` if one makes it right.
    pub fn follow(self, steps: &[TraceStep]) -> Option<Slip> {
        let mut slip = Slip { step: 0, readings: Vec::new() };
        let mut stack = vec![(self, 1)];
        while let Some((student, number)) = stack.pop() {
            let choices = student.choices();
            let kind = match steps.get(number as usize - 1) {
                None if student.may_stop() => return None,
                None => MistakeKind::StoppedEarly,
                Some(step) if !choices.iter().any(|node| fits(step, node)) => student.mistake(step),
                Some(step) => {
                    for node in choices.iter().filter(|node| fits(step, node)) {
                        stack.push_mut((student.clone(), number + 1)).0.take(node);
                    }
                    continue;
                }
            };
            if number > slip.step {
                slip = Slip { step: number, readings: Vec::new() };
            }
            if number == slip.step {
                slip.readings.push((kind, choices));
            }
        }
        Some(slip)
    }
}

/// The first step that no choice of nodes makes right.
#[derive(Debug)]
pub struct Slip {
    /// Counted from 1.
    pub step: i32,
    /// For each choice that gets this far: what is wrong, and the nodes that would be right.
    pub readings: Vec<(MistakeKind, Vec<Node>)>,
}

fn names(step: &TraceStep, node: &Node) -> bool {
    step.state == node.state && [0, node.id].contains(&step.id)
}

fn fits(step: &TraceStep, node: &Node) -> bool {
    let values = [(step.g, node.g), (step.h, node.h), (step.f, node.f)];
    names(step, node) && values.iter().all(|(given, right)| given.is_none() || given == right)
}
