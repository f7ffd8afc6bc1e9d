//! Grades IDA*. It leaves a student no choice, so an observer compares each node that it takes.

use super::explain::{Error, Fault, Moment};
use super::marks::Marks;
use super::order::{Order, Repair};
use super::task::Task;
use super::values::{self, Carry};
use crate::search::ida_star;
use crate::search::observer::{Event, EventKind, Observer, Snapshot, Stop};
use crate::search::priority::Score;
use crate::search::problem::{Cost, Linked, Problem};
use crate::solve::host::Host;
use crate::solve::job::Watch;
use crate::solve::reporter::Reporter;
use crate::tutor::answer::Values;

/// Where a search stands, as it is about to take a node.
pub struct Position<P: Problem> {
    /// To the node taken last, and the bound of its pass.
    path: Vec<Linked<P>>,
    bound: Score,
    /// Of the next node.
    depth: usize,
}

/// It may end the search with `Stop::Superseded`.
type OnTake<'a, P> = &'a mut dyn FnMut(&Linked<P>, &Position<P>) -> Result<(), Stop>;

/// The path, which is empty if there is none and `None` if the search was cut short; and how many
/// successors were looked at.
type Walked<P> = (Option<Vec<Linked<P>>>, u64);

pub fn walk<P: Problem, S>(
    task: &Task<'_, P, S>,
    watch: Watch,
    host: &mut dyn Host,
    on_take: OnTake<'_, P>,
) -> Result<Walked<P>, Stop> {
    host.poll()?;
    let settings = task.method.strategy.ida_star(task.is_consistent);
    let reporter = Reporter::new(task.problem, host, watch, settings.formula);
    let position = Position { path: Vec::new(), bound: Score::default(), depth: 0 };
    let mut walker = Walker { reporter, on_take, position, bound: Score::default() };
    let (ending, snapshot) = ida_star::search(task.problem, settings, u64::MAX, None, &mut walker);
    let path = match ending {
        Ok(moves) => Some(moves.map(|_| walker.position.path).unwrap_or_default()),
        Err(Stop::Superseded) => None,
        Err(stop) => return Err(stop),
    };
    Ok((path, snapshot.statistics.generated + snapshot.statistics.pruned))
}

pub fn follow<P: Problem, S>(
    task: &Task<'_, P, S>,
    marks: &mut Marks,
    watch: Watch,
    host: &mut dyn Host,
) -> Result<Walked<P>, Stop> {
    let order = Order::new(task.answer.steps.len());
    let mut follower = Follower { task, marks, order, errors: Vec::new(), returned: None };
    let (path, work) =
        walk(task, watch, host, &mut |next, position| follower.take(next, position))?;
    if let Some((path, index)) = path.as_ref().zip(follower.order.next()) {
        let name = task.name(&task.answer.steps[index].node.state);
        let error =
            if path.is_empty() { Error::NotGenerated(name) } else { Error::WentPastGoal(name) };
        _ = follower.fail((index, 1.0), error, None);
    }
    Ok((path.or(follower.returned), work))
}

struct Follower<'a, P: Problem, S> {
    task: &'a Task<'a, P, S>,
    marks: &'a mut Marks,
    order: Order,
    /// For each node of the path: by how much the student's g is above the right one.
    errors: Vec<f64>,
    /// The path to a goal that was left off.
    returned: Option<Vec<Linked<P>>>,
}

impl<P: Problem, S> Follower<'_, P, S> {
    fn take(&mut self, next: &Linked<P>, position: &Position<P>) -> Result<(), Stop> {
        self.errors.truncate(position.depth);
        self.errors.push(self.errors.last().copied().unwrap_or(0.0));
        loop {
            let Some(index) = self.order.next() else { return self.stop(next, position) };
            let state = self.task.state(index).expect("it is a step");
            if self.order.is_omitting(state == next.node.state) {
                self.marks.omitted += 1;
                return Ok(());
            }
            if state == next.node.state {
                self.check_entry(index, next, position)?;
                break;
            }
            self.fail((index, 0.0), self.why_not(&state, next, position), Some(next))?;
            match self.order.repair(false, false, self.marks) {
                Repair::Misnamed => break,
                Repair::Omitted => {
                    self.marks.omitted += 1;
                    return Ok(());
                }
                _ => {}
            }
        }
        self.order.advance(self.marks);
        Ok(())
    }

    fn stop(&mut self, next: &Linked<P>, position: &Position<P>) -> Result<(), Stop> {
        if self.task.problem.is_goal(&next.node.state) {
            self.marks.is_goal_left_off = true;
            self.returned =
                Some(position.path[..position.depth].iter().chain([next]).map(copy).collect());
        } else {
            self.marks.has_stopped_early = true;
            self.fail((self.task.answer.steps.len(), 0.0), Error::StoppedEarly, Some(next))?;
        }
        Err(Stop::Superseded)
    }

    fn check_entry(
        &mut self,
        index: usize,
        next: &Linked<P>,
        position: &Position<P>,
    ) -> Result<(), Stop> {
        let (method, entry) = (&self.task.method, &self.task.answer.steps[index].node);
        let (g, error) = (next.node.g.decimal().to_f64(), self.errors[position.depth]);
        let carried = Values { g: (error != 0.0).then_some(g + error), ..Values::default() };
        let wrong = values::wrong::<P>(method, (entry.values, carried), &next.node, index + 1);
        if !wrong.is_empty() {
            let (own, _) = values::carried(method, entry.values, &next.node, Carry::G);
            self.errors[position.depth] = own.decimal().to_f64() - g;
        }
        let ancestors = position.path[..position.depth].iter().map(|it| it.node.state.clone());
        let has_wrong_path = !entry.ancestors.is_empty()
            && !entry.ancestors.iter().map(self.task.state_of).eq(ancestors);
        for fault in
            wrong.into_iter().map(Fault::Value).chain(has_wrong_path.then_some(Fault::Ancestors))
        {
            let error = Error::Faulty(self.task.text(next).into(), fault);
            self.fail((index, self.task.share(index)), error, Some(next))?;
        }
        Ok(())
    }

    fn why_not(&self, state: &P::State, next: &Linked<P>, position: &Position<P>) -> Error {
        let Task { problem, method, .. } = self.task;
        if let Some(ancestor) = position.path.iter().rfind(|it| it.node.state == *state)
            && next.parent.is_some()
        {
            return Error::AlreadyClosed(self.task.text(ancestor).into());
        }
        let successor = position.path.iter().rev().find_map(|Linked { node: parent, .. }| {
            let named = problem.successors(parent).filter(|it| it.state == *state);
            Some(Linked::<P>::new(named.min_by_key(|it| it.g)?, Some(parent.state.clone())))
        });
        let Some(named) = successor else { return Error::NotGenerated(problem.text(state)) };
        let text = self.task.text(&named).into();
        if method.formula().f(named.node.g, named.node.h) > position.bound {
            Error::AboveBound(text, position.bound)
        } else {
            Error::OutOfPass(text)
        }
    }

    fn fail(
        &mut self,
        (index, share): (usize, f64),
        error: Error,
        next: Option<&Linked<P>>,
    ) -> Result<(), Stop> {
        let task = self.task;
        self.marks.record(index, share, || {
            let moment =
                Moment { step: index + 1, repeat_check: None, depth_limit: None, has_passes: true };
            let given = task.answer.steps.get(index).map(|step| task.given(&step.node));
            error.explain(moment, given, next.iter().map(|next| task.text(next)).collect())
        })
    }
}

fn copy<P: Problem>(node: &Linked<P>) -> Linked<P> {
    Linked::new(node.node.clone(), node.parent.clone())
}

struct Walker<'a, 'b, P: Problem> {
    reporter: Reporter<'a, P>,
    on_take: OnTake<'b, P>,
    position: Position<P>,
    bound: Score,
}

impl<P: Problem> Observer<P> for Walker<'_, '_, P> {
    fn event(&mut self, event: &Event<'_, P>) -> Result<(), Stop> {
        self.bound = event.bound.unwrap_or(self.bound);
        // A node that is generated is taken at once.
        if event.kind == EventKind::Generated {
            self.position.depth = event.closed_size as usize;
            (self.on_take)(event.node, &self.position)?;
            self.position.path.truncate(self.position.depth);
            self.position.path.push(copy(event.node));
            self.position.bound = self.bound;
        }
        if self.reporter.wants(event.kind) { self.reporter.event(event) } else { Ok(()) }
    }

    fn wants(&self, kind: EventKind) -> bool {
        matches!(kind, EventKind::Generated | EventKind::BoundRaised) || self.reporter.wants(kind)
    }

    fn checkpoint(&mut self, snapshot: &Snapshot) -> Result<(), Stop> {
        // The copy of the path takes less than the search does.
        self.reporter.checkpoint(&Snapshot { bytes: 2 * snapshot.bytes, ..*snapshot })
    }

    fn open_rows(&self) -> usize {
        0
    }

    fn wants_positions(&self) -> bool {
        false
    }
}
