//! An answer, with the problem and the method by which it is judged.

use super::method::Method;
use super::values;
use crate::search::decimal::Decimal;
use crate::search::problem::{Linked, Move, Problem};
use crate::solve::domain::{Domain, Visitor};
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::solve::strategy::Algorithm;
use crate::solve::text::TextNode;
use crate::tutor::answer::{Answer, Entry, Values};

/// `S` is the domain's own type of state, in which the answer is.
pub struct Task<'a, P: Problem, S> {
    pub problem: &'a P,
    pub method: Method,
    pub answer: &'a Answer<S>,
    pub state_of: &'a dyn Fn(&S) -> P::State,
    /// What moves really cost, whatever g counts.
    pub cost_of: &'a dyn Fn(&[Move]) -> Decimal,
    /// Of h. It is known only for IDA*, which needs it.
    pub is_consistent: bool,
}

impl<P: Problem, S> Task<'_, P, S> {
    pub fn is_ida_star(&self) -> bool {
        self.method.strategy.algorithm == Algorithm::IdaStar
    }

    pub fn text(&self, node: &Linked<P>) -> TextNode {
        TextNode::new(self.problem, self.method.formula(), node)
    }

    /// That of the step at `index`, if the answer is so long.
    pub fn state(&self, index: usize) -> Option<P::State> {
        Some((self.state_of)(&self.answer.steps.get(index)?.node.state))
    }

    /// Empty where the answer gives none.
    pub fn claimed_path(&self) -> Vec<P::State> {
        let states = self.answer.path.iter().flat_map(|claim| &claim.states).flatten();
        states.map(self.state_of).collect()
    }

    /// What each part of the step at `index` is worth: its node, values, ancestors and lists.
    pub fn share(&self, index: usize) -> f64 {
        let parts = self.answer.steps.get(index).map_or(0, |step| {
            let Values { g, h, f } = values::graded(&self.method, step.node.values);
            let has_ancestors = !step.node.ancestors.is_empty();
            [g, h, f].iter().flatten().count()
                + usize::from(has_ancestors)
                + step.listings().count()
        });
        // A list that stands alone, before the first step or after the last, counts with that step.
        1.0 / (1 + parts.max(1)) as f64
    }

    pub fn name(&self, state: &S) -> String {
        self.problem.text(&(self.state_of)(state))
    }

    pub fn given(&self, entry: &Entry<S>) -> Entry<String> {
        Entry { values: entry.values, ..Entry::bare(self.name(&entry.state)) }
    }
}

/// Something to find out about a task, of whichever type of problem.
pub trait Question {
    type Output;

    fn ask<P: Problem, S>(
        self,
        task: &Task<'_, P, S>,
        host: &mut dyn Host,
    ) -> Result<Self::Output, SolveError>;
}

pub fn ask<D: Domain, Q: Question>(
    domain: &D,
    (method, answer): (Method, &Answer<D::State>),
    question: Q,
    host: &mut dyn Host,
) -> Result<Q::Output, SolveError> {
    domain.visit(method.measures, host, Visit { domain, method, answer, question })?
}

struct Visit<'a, D: Domain, Q> {
    domain: &'a D,
    method: Method,
    answer: &'a Answer<D::State>,
    question: Q,
}

impl<D: Domain, Q: Question> Visitor<D::State> for Visit<'_, D, Q> {
    type Output = Result<Q::Output, SolveError>;

    fn visit<P: Problem>(
        self,
        problem: &P,
        state_of: &dyn Fn(&D::State) -> P::State,
        host: &mut dyn Host,
    ) -> Self::Output {
        let Self { domain, method, answer, question } = self;
        let is_consistent =
            method.strategy.algorithm == Algorithm::IdaStar && domain.bound().is_consistent;
        let cost_of = &|moves: &[Move]| domain.path(moves).cost;
        question.ask(&Task { problem, method, answer, state_of, cost_of, is_consistent }, host)
    }
}
