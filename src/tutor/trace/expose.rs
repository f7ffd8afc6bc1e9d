//! Whether a problem shows up a misconception: no order of nodes that it allows is a right one.

use super::choices::backtrack;
use super::driver::{self, Driver};
use super::method::{Method, Misconception};
use super::replay::FirstWrongStep;
use super::search::Search;
use super::task::{self, Question, Task};
use super::{ida_star, misconceived};
use crate::search::observer::Stop;
use crate::search::problem::Problem;
use crate::solve::domain::Domain;
use crate::solve::host::Host;
use crate::solve::job::{SolveError, Watch};
use crate::solve::strategy::Strategy;
use crate::tutor::answer::{Answer, Entry, Step};

/// A problem whose ties give more right orders than this to try is taken not to.
const MAX_ORDERS: usize = 200;

/// The problem's search must be short enough to run many times. Those runs are added to `searches`.
pub fn exposes<D: Domain>(
    domain: &D,
    strategy: &Strategy,
    misconception: Misconception,
    searches: &mut u64,
    host: &mut dyn Host,
) -> Result<bool, SolveError> {
    let (right, miscounted) = (Method::accepted(strategy), domain.miscounted());
    let mut forms = misconceived((domain, miscounted.as_ref()), &right);
    forms.retain(|it| it.0 == misconception);
    if forms.is_empty() && misconception != Misconception::GivesPath {
        return Ok(false);
    }
    for &method in &right {
        let mut picks = Vec::new();
        for tried in 0.. {
            *searches += 1 + forms.len() as u64;
            host.poll()?;
            let names = task::ask(
                domain,
                (method, &Answer::new(Vec::new())),
                RightOrder(&mut picks),
                host,
            )?;
            let states =
                Vec::from_iter(names.iter().filter_map(|name| domain.read_state(name).ok()));
            // The furthest that the misconception gets with this order.
            let mut furthest = match misconception {
                Misconception::GivesPath => first_jump(domain, &states),
                _ => Some(0),
            };
            let answer =
                Answer::new(states.into_iter().map(|it| Step::of(Entry::bare(it))).collect());
            for &(_, domain, method) in &forms {
                let step =
                    task::ask(domain, (method, &answer), FirstWrongStep(Watch::default()), host)?;
                furthest = furthest.zip(step).map(|(one, other)| one.max(other));
            }
            let Some(step) = furthest.filter(|_| tried < MAX_ORDERS) else { return Ok(false) };
            // Every order that begins in the same way fails at the same step.
            picks.truncate(step);
            if !backtrack(&mut picks) {
                break;
            }
        }
    }
    Ok(true)
}

/// The first step, from 1, whose state no move leads to from the one before.
fn first_jump<P: Problem>(problem: &P, states: &[P::State]) -> Option<usize> {
    let is_move = |pair: &[P::State]| {
        problem.successors(&problem.root(pair[0].clone())).any(|next| next.state == pair[1])
    };
    states.windows(2).position(|pair| !is_move(pair)).map(|index| index + 2)
}

/// The states of one right order, without the goal: that is the easier to match. It is given, for
/// each step, which of how many right nodes to take, and adds the steps after those.
struct RightOrder<'a>(&'a mut Vec<(usize, usize)>);

impl Question for RightOrder<'_> {
    type Output = Vec<String>;

    fn ask<P: Problem, S>(
        self,
        task: &Task<'_, P, S>,
        host: &mut dyn Host,
    ) -> Result<Vec<String>, SolveError> {
        let mut picker = Picker { picks: self.0, states: Vec::new() };
        if task.is_ida_star() {
            ida_star::walk(task, Watch::default(), host, &mut |next, _| {
                picker.states.push(next.node.state.clone());
                Ok(())
            })?;
        } else {
            driver::run(task, &mut picker, Watch::default(), host)?;
        }
        picker.states.pop_if(|state| task.problem.is_goal(state));
        Ok(picker.states.iter().map(|state| task.problem.text(state)).collect())
    }
}

struct Picker<'a, P: Problem> {
    picks: &'a mut Vec<(usize, usize)>,
    states: Vec<P::State>,
}

impl<P: Problem> Driver<P> for Picker<'_, P> {
    fn choose(&mut self, search: &mut Search<'_, P>) -> Result<Option<u32>, Stop> {
        let nodes = search.right_nodes();
        if nodes.is_empty() {
            return Ok(None);
        }
        if self.picks.len() == self.states.len() {
            self.picks.push((0, nodes.len()));
        }
        let number = nodes[self.picks[self.states.len()].0];
        self.states.push(search.tables.node(number).state);
        Ok(Some(number))
    }
}
