//! The searches that have an OPEN, which is a list that is sorted again and again.

use std::iter::{once, successors as chain};
use std::rc::Rc;

use startrace::proto::{
    Algorithm, Event, EventKind, Limit, Node, Path, RepeatCheck, SolveRequest, Strategy, TieBreak,
};

use super::{
    Domain, End, Entry, Exact, Move, ONE, domain, exact, float, path_of, repeat_check, successors,
};

#[derive(Clone)]
pub(super) struct Search {
    pub domain: Rc<dyn Domain>,
    pub strategy: Strategy,
    /// A student's mistake: the first path to a state is kept.
    pub never_improves: bool,
    /// Another: the last successor is looked at first.
    pub reverses: bool,
    /// Another: g is only the last move's cost.
    pub forgets_g: bool,
    open_rows: usize,
    open_positions: bool,
    pub open: Vec<Entry>,
    /// Of this pass.
    pub closed: Vec<Entry>,
    depth_limit: Option<i32>,
    /// A node of this pass was at the depth limit.
    was_cut_off: bool,
    generated: i32,
    pub step: i32,
    pub events: Vec<Event>,
}

impl Search {
    pub fn new(request: &SolveRequest) -> Self {
        let strategy = request.strategy.unwrap_or_default();
        Self {
            domain: domain(request),
            strategy,
            never_improves: false,
            reverses: false,
            forgets_g: false,
            open_rows: request.open_rows as usize,
            open_positions: request.open_positions,
            open: Vec::new(),
            closed: Vec::new(),
            depth_limit: strategy.depth_limit,
            was_cut_off: false,
            generated: 0,
            step: 0,
            events: Vec::new(),
        }
    }

    pub fn run(&mut self, max_expansions: Option<i64>) -> End {
        self.begin_pass();
        loop {
            self.find_next();
            let Some(best) = self.open.first() else {
                return if self.was_cut_off { End::Limit(Limit::Depth) } else { End::NoPath };
            };
            let goal = if self.domain.is_goal(best.state()) {
                Some(0)
            } else if max_expansions == Some(self.step.into()) {
                return End::Limit(Limit::Expansions);
            } else {
                self.expand(0)
            };
            if let Some(place) = goal {
                let goal = self.take(place, EventKind::GoalReached);
                return End::Path(self.path(&goal));
            }
        }
    }

    pub fn begin_pass(&mut self) {
        (self.closed, self.was_cut_off) = (Vec::new(), false);
        if self.deepens() {
            self.depth_limit = Some(self.depth_limit.map_or(0, |limit| limit + 1));
            let mut event = self.event(EventKind::BoundRaised, &self.start());
            event.node.as_mut().unwrap().f = self.depth_limit.map(f64::from);
            self.events.push(event);
        }
        self.visit(self.start());
    }

    /// Leaves first on OPEN the node to take next, if there is one in this pass or the next.
    pub fn find_next(&mut self) {
        self.sort_open();
        while let Some(closed) = self.open.first().and_then(|first| self.closed_meanwhile(first)) {
            let previous = Some(self.node(closed));
            let entry = self.open.remove(0);
            self.events.push(Event { previous, ..self.event(EventKind::Discarded, &entry) });
        }
        if self.open.is_empty() && self.was_cut_off && self.deepens() {
            self.begin_pass();
        }
    }

    /// For a node on OPEN, the node in CLOSED for whose sake it will be discarded.
    pub fn closed_meanwhile(&self, entry: &Entry) -> Option<&Entry> {
        self.in_closed(entry.state()).filter(|_| self.check() == RepeatCheck::Closed)
    }

    /// Returns the place on OPEN of a goal that the early test finds.
    pub fn expand(&mut self, place: usize) -> Option<usize> {
        let parent = Rc::new(self.take(place, EventKind::Expanded));
        if self.depth_limit == Some(parent.ancestors().count() as i32) {
            self.was_cut_off = true;
            return None;
        }
        let mut arrivals = successors(&*self.domain, &self.strategy, parent.state());
        if self.reverses {
            arrivals.reverse();
        }
        for arrival in arrivals {
            let entry = self.successor(&parent, arrival);
            let (time, is_goal) = (entry.time, self.domain.is_goal(entry.state()));
            self.visit(entry);
            if self.strategy.early_goal_test && is_goal {
                self.sort_open();
                return self.open.iter().position(|it| it.time == time);
            }
        }
        None
    }

    pub fn take(&mut self, place: usize, kind: EventKind) -> Entry {
        let entry = self.open.remove(place);
        let rows = once(&entry).chain(&self.open).take(self.open_rows);
        let open = rows.map(|row| self.node(row)).collect();
        self.closed.push(entry.clone());
        self.step += 1;
        self.events.push(Event { open, ..self.event(kind, &entry) });
        entry
    }

    pub fn start(&self) -> Entry {
        self.entry(None, Move { target: self.domain.start(), ..Move::default() }, 0)
    }

    pub fn successor(&self, parent: &Rc<Entry>, arrival: Move) -> Entry {
        let before = if self.forgets_g { 0 } else { parent.g };
        let g = before + if self.strategy.depth_as_cost { ONE } else { arrival.cost };
        self.entry(Some(parent.clone()), arrival, g)
    }

    fn entry(&self, parent: Option<Rc<Entry>>, arrival: Move, g: Exact) -> Entry {
        let h = match self.strategy.algorithm() {
            Algorithm::UniformCost => 0,
            _ => self.domain.estimate(&arrival.target),
        };
        Entry { parent, arrival, g, h, id: 0, step: self.step, time: self.events.len() as Exact }
    }

    fn visit(&mut self, mut entry: Entry) {
        let state = &entry.state().to_owned();
        let known = match self.check() {
            RepeatCheck::OpenAndClosed => self.on_open(state).or(self.in_closed(state)),
            RepeatCheck::Closed => self.in_closed(state),
            RepeatCheck::Path => entry.ancestors().find(|it| it.state() == state),
            _ => None,
        };
        let may_improve = !self.has_ids() && !self.never_improves && self.f(&entry).is_some();
        let kind = match known {
            None => EventKind::Generated,
            Some(known) if known.g <= entry.g || !may_improve => EventKind::Discarded,
            Some(_) if self.on_open(state).is_some() => EventKind::Improved,
            Some(_) if self.strategy.skip_reopening => EventKind::Discarded,
            Some(_) => EventKind::Reopened,
        };
        let previous = known.map(|known| self.node(known));
        if matches!(kind, EventKind::Improved | EventKind::Reopened) {
            self.open.retain(|it| it.state() != state);
            self.closed.retain(|it| it.state() != state);
        }
        if kind == EventKind::Generated && self.has_ids() {
            self.generated += 1;
            entry.id = self.generated;
        }
        let mut open_position = 0;
        if kind != EventKind::Discarded {
            self.open.push(entry.clone());
            if self.open_positions {
                self.sort_open();
                let place = self.open.iter().position(|it| it.time == entry.time);
                open_position = place.unwrap() as i32 + 1;
            }
        }
        self.events.push(Event { previous, open_position, ..self.event(kind, &entry) });
    }

    fn check(&self) -> RepeatCheck {
        repeat_check(&self.strategy)
    }

    fn has_ids(&self) -> bool {
        self.check() != RepeatCheck::OpenAndClosed
    }

    fn deepens(&self) -> bool {
        self.strategy.algorithm() == Algorithm::IterativeDeepening
    }

    fn on_open(&self, state: &str) -> Option<&Entry> {
        self.open.iter().find(|entry| entry.state() == state)
    }

    pub fn in_closed(&self, state: &str) -> Option<&Entry> {
        self.closed.iter().find(|entry| entry.state() == state)
    }

    pub fn f(&self, entry: &Entry) -> Option<Exact> {
        match self.strategy.algorithm() {
            Algorithm::BreadthFirst | Algorithm::DepthFirst | Algorithm::IterativeDeepening => None,
            Algorithm::Greedy => Some(entry.h),
            _ => Some(entry.g + exact(self.strategy.weight.unwrap_or(1.0)) * entry.h / ONE),
        }
    }

    fn sort_open(&mut self) {
        let mut open = std::mem::take(&mut self.open);
        open.sort_by_cached_key(|entry| {
            let tie = match (self.strategy.algorithm(), self.strategy.tie_break()) {
                (Algorithm::DepthFirst | Algorithm::IterativeDeepening, _) => {
                    (-Exact::from(entry.step), entry.time)
                }
                (_, TieBreak::LowestH)
                | (Algorithm::AStar | Algorithm::Unspecified, TieBreak::Unspecified) => {
                    (entry.h, -entry.time)
                }
                (_, TieBreak::Oldest | TieBreak::Unspecified) => (0, entry.time),
                (_, TieBreak::Newest) => (0, -entry.time),
                (_, TieBreak::Alphabetical) => (0, 0),
            };
            (self.f(entry), tie, entry.state().to_owned(), entry.time)
        });
        self.open = open;
    }

    pub fn path(&self, goal: &Entry) -> Path {
        if self.has_ids() {
            return path_of(once(goal).chain(goal.ancestors()));
        }
        // An ancestor may have had a cheaper path since it was expanded.
        path_of(chain(Some(goal), |entry| {
            let state = entry.parent.as_ref()?.state();
            self.on_open(state).or(self.in_closed(state))
        }))
    }

    pub fn node(&self, entry: &Entry) -> Node {
        let (f, parent) = (self.f(entry).map(float), entry.parent.as_deref());
        Node {
            state: entry.state().to_owned(),
            parent: parent.map_or("", Entry::state).to_owned(),
            r#move: entry.arrival.name.clone(),
            g: Some(float(entry.g)),
            h: f.and(Some(float(entry.h))),
            f,
            id: entry.id,
            parent_id: parent.map_or(0, |parent| parent.id),
        }
    }

    pub fn event(&self, kind: EventKind, entry: &Entry) -> Event {
        Event {
            kind: kind.into(),
            step: Some(self.step),
            node: Some(self.node(entry)),
            open_size: Some(self.open.len() as i32),
            closed_size: Some(self.closed.len() as i32),
            ..Event::default()
        }
    }
}
