//! The one interface through which a kind of problem is searched, graded, hinted and audited.
//! docs/architecture.md says how to add a domain.

use super::adjusted::Adjusted;
use super::bound::LowerBound;
use super::host::Host;
use super::job::{Report, SolveError};
use super::notation::Notation;
use super::strategy::Measures;
use crate::search::decimal::Decimal;
use crate::search::ida_star::SubtreeCounter;
use crate::search::observer::Stop;
use crate::search::priority::Priority;
use crate::search::problem::{Problem, State};
use crate::search::rules::RepeatCheck;
use crate::search::tables::{PackedProblem, Tables};
use crate::text::{Message, message};

/// A validated problem of one kind. It implements [`Problem`] in the most general way, and
/// [`Self::visit`] can supply faster types. The items that have defaults are optional.
pub trait Domain: Notation {
    /// Whether every move costs 1, so that breadth-first search finds a shortest path.
    const HAS_UNIT_COSTS: bool = false;

    /// Whether all states fit in memory. If so, a search that leaves the optimal cost unproven is
    /// followed by one that proves it.
    const IS_SMALL: bool = true;

    /// Every goal that a path can reach before any other, each once. Bidirectional search begins at them.
    fn goal_states(&self) -> Vec<Self::State>;

    /// The true costs to a goal.
    fn distances<'a>(
        &'a self,
        host: &mut dyn Host,
    ) -> Result<impl Distances<Self::State> + use<'a, Self>, Stop>;

    /// Calls `auditor` for each state that an audit checks, nearest to a goal first and dead ends
    /// last. Returns true if those are all the states, and false if they are a sample.
    fn audit(&self, auditor: &mut impl Auditor, host: &mut dyn Host) -> Result<bool, SolveError>;

    /// Calls `visitor` with the most specialised [`Problem`] type that fits. The type is chosen
    /// once, so the search is compiled for it.
    fn visit<V: Visitor<Self::State>>(
        &self,
        measures: Measures,
        host: &mut dyn Host,
        visitor: V,
    ) -> Result<V::Output, SolveError> {
        Ok(visitor.visit(&Adjusted { problem: self, measures }, &Self::State::clone, host))
    }

    /// Whether it is known without searching that there is no path. A job then has no events.
    fn is_trivially_unsolvable(&self) -> bool {
        false
    }

    /// The lower bound that is known before a search. By default there is none, and h is not
    /// assumed to be consistent.
    fn bound(&self) -> LowerBound {
        LowerBound::UNKNOWN
    }

    /// Finds a shortest path by the domain's fastest method, or the best path within the limits. If
    /// this returns `None`, uniform-cost search is used.
    fn fastest(&self, _max_expansions: u64, _host: &mut dyn Host) -> Option<Result<Report, Stop>> {
        None
    }

    /// Whether [`Self::fastest`] takes only microseconds, and calls nothing on its host.
    fn is_instant(&self) -> bool {
        false
    }

    /// The same problem with h miscounted as students commonly do, if there is such a mistake.
    fn with_miscounted_heuristic(&self) -> Option<Self> {
        None
    }

    /// The same problem with another h for one state, in a domain whose h is a table of values.
    fn with_estimate(&self, _state: &Self::State, _h: Decimal) -> Option<Self> {
        None
    }

    /// The same problem under each convention that another course may have. Making them must be
    /// cheap, since every wrong answer is tried under them.
    fn other_conventions(&self) -> Vec<Convention<Self>> {
        Vec::new()
    }
}

/// A problem as another course would pose it.
pub struct Convention<D> {
    pub(crate) kind: ConventionKind,
    /// Completes "The whole answer would be right with".
    pub(crate) description: Message,
    pub(crate) domain: D,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ConventionKind {
    /// The states are the same, but have other names.
    Naming,
    Heuristic,
}

impl<D> Convention<D> {
    pub(crate) fn naming(description: Message, domain: D) -> Self {
        Self { kind: ConventionKind::Naming, description, domain }
    }

    pub(crate) fn heuristic(name: Message, domain: D) -> Self {
        let description = message!("convention-heuristic", name);
        Self { kind: ConventionKind::Heuristic, description, domain }
    }
}

/// An operation that is generic over the [`Problem`] type. `convert` turns a state of the domain,
/// `S`, into a state of that type.
pub trait Visitor<S>: Sized {
    type Output;

    fn visit<P: Problem>(
        self,
        problem: &P,
        convert: &dyn Fn(&S) -> P::State,
        host: &mut dyn Host,
    ) -> Self::Output;

    /// Visits a problem that has its own tables for one repeat check, under some orders of OPEN. Gives
    /// the visitor back if it cannot use them.
    fn visit_with_tables<P: Problem, T: Tables<P>>(
        self,
        _problem: &P,
        _check: RepeatCheck,
        _tables: impl FnOnce(Priority) -> Option<T>,
        _host: &mut dyn Host,
    ) -> Result<Self::Output, Self> {
        Err(self)
    }

    /// Visits a problem that suits the bucket tables, and may have a [`SubtreeCounter`] for IDA*.
    fn visit_packed<P: PackedProblem>(
        self,
        problem: &P,
        convert: &dyn Fn(&S) -> P::State,
        _make_counter: &dyn Fn() -> Option<Box<dyn SubtreeCounter<P>>>,
        host: &mut dyn Host,
    ) -> Self::Output {
        self.visit(problem, convert, host)
    }
}

/// The true cost from each state to its nearest goal.
pub trait Distances<S: State> {
    /// The cost of a shortest path from `state` to a goal; `None` where there is none.
    fn of(&self, state: &S, host: &mut dyn Host) -> Result<Option<Decimal>, SolveError>;

    /// Whether the distance of `state` is `cost`, given that it is at least `cost`.
    fn is_within(&self, state: &S, cost: Decimal, host: &mut dyn Host) -> Result<bool, SolveError> {
        Ok(self.of(state, host)? == Some(cost))
    }

    /// Like [`Self::of`], for a successor of a state whose distance is `before`.
    fn after_move(
        &self,
        state: &S,
        _before: Option<Decimal>,
        host: &mut dyn Host,
    ) -> Result<Option<Decimal>, SolveError> {
        self.of(state, host)
    }

    /// A number that decreases along some shortest path from each state. Hints use it to avoid
    /// cycles of moves that cost nothing.
    fn rank(&self, _state: &S) -> u32 {
        0
    }
}

/// Receives the states of [`Domain::audit`], each with its true distance.
pub trait Auditor {
    /// `problem` may be of any type that has the domain's states, moves and h.
    fn check<P: Problem>(&mut self, problem: &P, state: P::State, distance: Option<Decimal>);
}
