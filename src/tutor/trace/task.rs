//! What one replay works on: an answer, with its problem and the method by which it is graded.

use super::method::Method;
use super::values;
use crate::search::decimal::Decimal;
use crate::search::problem::{LinkedNode, Move, Problem};
use crate::solve::domain::{Domain, Visitor};
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::solve::strategy::Algorithm;
use crate::solve::text::TextNode;
use crate::tutor::answer::{Answer, Entry, Values};

/// `S` is the domain's own state type, which the answer uses. `P` may use another.
pub(crate) struct Task<'a, P: Problem, S> {
    pub problem: &'a P,
    pub method: Method,
    pub answer: &'a Answer<S>,
    pub convert_state: &'a dyn Fn(&S) -> P::State,
    /// The real cost of a path, even if g counts only its moves.
    pub cost_of: &'a dyn Fn(&[Move]) -> Decimal,
    /// Whether h is consistent. It is computed only for IDA*, and is otherwise false.
    pub is_consistent: bool,
}

impl<P: Problem, S> Task<'_, P, S> {
    pub(crate) fn is_ida_star(&self) -> bool {
        self.method.strategy.algorithm == Algorithm::IdaStar
    }

    pub(crate) fn node_text(&self, node: &LinkedNode<P>) -> TextNode {
        TextNode::new(self.problem, self.method.formula(), node)
    }

    /// The state of the step at `index`, or `None` past the last step.
    pub(crate) fn step_state(&self, index: usize) -> Option<P::State> {
        Some((self.convert_state)(&self.answer.steps.get(index)?.node.state))
    }

    /// The states of the path that the answer gives, or nothing if it gives none.
    pub(crate) fn claimed_path(&self) -> Vec<P::State> {
        let states = self.answer.path.iter().flat_map(|claim| &claim.states).flatten();
        states.map(self.convert_state).collect()
    }

    /// The fraction of the step at `index` that each of its parts is worth. The parts are its node,
    /// each value, its ancestors and each list.
    pub(crate) fn part_weight(&self, index: usize) -> f64 {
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

    pub(crate) fn state_text(&self, state: &S) -> String {
        self.problem.text(&(self.convert_state)(state))
    }

    /// An entry with its state as text, for `Mistake::given`.
    pub(crate) fn entry_text(&self, entry: &Entry<S>) -> Entry<String> {
        Entry { values: entry.values, ..Entry::bare(self.state_text(&entry.state)) }
    }
}

/// A computation on a [`Task`] that is generic over its problem type.
pub(crate) trait Analysis {
    type Output;

    fn run<P: Problem, S>(
        self,
        task: &Task<'_, P, S>,
        host: &mut dyn Host,
    ) -> Result<Self::Output, SolveError>;
}

/// Runs `analysis` on the problem type that the domain chooses.
pub(crate) fn analyze<D: Domain, A: Analysis>(
    domain: &D,
    method: Method,
    answer: &Answer<D::State>,
    analysis: A,
    host: &mut dyn Host,
) -> Result<A::Output, SolveError> {
    domain.visit(method.measures, host, AnalysisVisitor { domain, method, answer, analysis })?
}

struct AnalysisVisitor<'a, D: Domain, A> {
    domain: &'a D,
    method: Method,
    answer: &'a Answer<D::State>,
    analysis: A,
}

impl<D: Domain, A: Analysis> Visitor<D::State> for AnalysisVisitor<'_, D, A> {
    type Output = Result<A::Output, SolveError>;

    fn visit<P: Problem>(
        self,
        problem: &P,
        convert_state: &dyn Fn(&D::State) -> P::State,
        host: &mut dyn Host,
    ) -> Self::Output {
        let Self { domain, method, answer, analysis } = self;
        let is_consistent =
            method.strategy.algorithm == Algorithm::IdaStar && domain.bound().is_consistent;
        let cost_of = &|moves: &[Move]| domain.path(moves).cost;
        analysis.run(&Task { problem, method, answer, convert_state, cost_of, is_consistent }, host)
    }
}
