//! The one interface through which a kind of problem is searched, graded, hinted and audited.
//! docs/architecture.md says how to add a domain.

use super::adjusted::Adjusted;
use super::bound::Bound;
use super::host::Host;
use super::job::{Report, SolveError};
use super::notation::Notation;
use super::strategy::Measures;
use crate::search::decimal::Decimal;
use crate::search::ida_star::SubtreeCounter;
use crate::search::observer::Stop;
use crate::search::priority::Priority;
use crate::search::problem::{Problem, State};
use crate::search::tables::{PackedProblem, Tables};

/// A validated problem of one kind, which is its own most general [`Problem`]. The items that have
/// defaults only make it faster.
pub trait Domain: Notation {
    /// Every move costs 1, so breadth-first search proves its path.
    const HAS_UNIT_COSTS: bool = false;

    /// All its states fit in memory, so a result that proves too little is followed by a search that does.
    const IS_SMALL: bool = true;

    /// The true costs to a goal.
    fn distances<'a>(
        &'a self,
        host: &mut dyn Host,
    ) -> Result<impl Distances<Self::State> + use<'a, Self>, Stop>;

    /// Hands `auditor` the states that an audit checks, nearest to a goal first and dead ends
    /// last. Returns whether they are all there are, and not a sample.
    fn audit(&self, auditor: &mut impl Auditor, host: &mut dyn Host) -> Result<bool, SolveError>;

    /// Hands `visitor` the tightest [`Problem`] type that fits, so that it is chosen once and inlined.
    fn visit<V: Visitor<Self::State>>(
        &self,
        measures: Measures,
        host: &mut dyn Host,
        visitor: V,
    ) -> Result<V::Output, SolveError> {
        Ok(visitor.visit(&Adjusted(self, measures), &Self::State::clone, host))
    }

    /// Whether it is known with no search that there is no path. There are then no events.
    fn is_plainly_unsolvable(&self) -> bool {
        false
    }

    /// What is known before a search. By default that is nothing, and h is not trusted.
    fn bound(&self) -> Bound {
        Bound::UNKNOWN
    }

    /// A shortest path by the domain's own quickest means, or the best found within the limits.
    /// `None` leaves it to uniform-cost search.
    fn fastest(&self, _max_expansions: u64, _host: &mut dyn Host) -> Option<Result<Report, Stop>> {
        None
    }

    /// Whether [`Self::fastest`] takes only microseconds, and calls nothing on its host.
    fn is_instant(&self) -> bool {
        false
    }

    /// The same problem with h counted in the wrong way that is usual among its students.
    fn miscounted(&self) -> Option<Self> {
        None
    }
}

/// Work on a problem of any type. `convert` turns the domain's states, `S`, into that type's.
pub trait Visitor<S>: Sized {
    type Output;

    fn visit<P: Problem>(
        self,
        problem: &P,
        convert: &dyn Fn(&S) -> P::State,
        host: &mut dyn Host,
    ) -> Self::Output;

    /// For a problem that has tables of its own for graph search.
    fn visit_with_tables<P: Problem, T: Tables<P>>(
        self,
        problem: &P,
        convert: &dyn Fn(&S) -> P::State,
        _tables: impl FnOnce(Priority) -> T,
        host: &mut dyn Host,
    ) -> Self::Output {
        self.visit(problem, convert, host)
    }

    /// For a problem that suits the tuned tables, and may have a tuned way through IDA*.
    fn visit_packed<P: PackedProblem>(
        self,
        problem: &P,
        convert: &dyn Fn(&S) -> P::State,
        _counter: &dyn Fn() -> Option<Box<dyn SubtreeCounter<P>>>,
        host: &mut dyn Host,
    ) -> Self::Output {
        self.visit(problem, convert, host)
    }
}

pub trait Distances<S: State> {
    /// The cost of a shortest path from `state` to a goal; `None` where there is none.
    fn of(&self, state: &S, host: &mut dyn Host) -> Result<Option<Decimal>, SolveError>;

    /// Whether `state` is `cost` from a goal, given that it is no nearer.
    fn is_within(&self, state: &S, cost: Decimal, host: &mut dyn Host) -> Result<bool, SolveError> {
        Ok(self.of(state, host)? == Some(cost))
    }

    /// As [`Self::of`], for a successor of a state whose distance is `before`.
    fn after_move(
        &self,
        state: &S,
        _before: Option<Decimal>,
        host: &mut dyn Host,
    ) -> Result<Option<Decimal>, SolveError> {
        self.of(state, host)
    }

    /// Where moves can cost nothing: a number that falls along some shortest path from each state.
    fn rank(&self, _state: &S) -> u32 {
        0
    }
}

pub trait Auditor {
    /// `problem` is of any type that has the domain's states, moves and h.
    fn check<P: Problem>(&mut self, problem: &P, state: P::State, distance: Option<Decimal>);
}
