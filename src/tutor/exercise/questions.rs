//! Sets the other questions of an exercise. Their answers are spread evenly over a class, and none gives
//! another away.
//!
//! An h that is not admissible is not consistent either, so two questions about one h would answer each
//! other. Only the first is therefore about the problem's own h, and each later one has other values.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::{AnswerKey, Conditions, peer_seed};
use crate::search::decimal::Decimal;
use crate::search::problem::Cost;
use crate::search::rules::RepeatCheck;
use crate::solve::domain::Domain;
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::solve::strategy::{Algorithm, Strategy};
use crate::text::{Message, message};
use crate::tutor::audit::{self, Assumptions};
use crate::tutor::question::{self, ALGORITHMS, Kind, Property, Question};
use crate::tutor::trace;

/// How many states, or orders of nodes, are tried for one question.
const MAX_TRIES: usize = 8;
/// The most that a student is asked to work through by hand.
const MAX_COSTS: usize = 100;
const MAX_ORDER_LENGTH: usize = 30;
const MAX_PATHS: usize = 4;
const MAX_WORK_FOR_PATHS: u64 = 20_000;

/// Rejects the questions that no problem of the domain can have.
pub(super) fn check<D: Domain>(kinds: &[Kind]) -> Result<(), Message> {
    if !D::IS_SMALL && !kinds.iter().all(|kind| matches!(kind, Kind::Holds(_) | Kind::Range(_))) {
        Err(message!("question-needs-few-states"))
    } else if kinds.iter().filter(|&&kind| kind == Kind::TrueCosts).count() > 1 {
        Err(message!("question-costs-twice"))
    } else {
        Ok(())
    }
}

/// Changes one h of the problem, so that the question about its own h gets the answer that is due.
pub(super) fn adjust_heuristic<D: Domain>(
    problem: D,
    conditions: &Conditions,
    index: usize,
    host: &mut dyn Host,
) -> Result<D, SolveError> {
    let Some(position) = position_about_own_heuristic(&problem, conditions) else {
        return Ok(problem);
    };
    let Kind::Holds(property) = conditions.questions[position] else { return Ok(problem) };
    let mut setter = Setter::new(&problem, conditions, (index, position), host);
    let states = setter.states_with_a_cost()?;
    let change = setter.deciding_value(property, &BTreeMap::new(), states)?;
    let changed =
        change.and_then(|(state, h)| problem.with_estimate(&problem.read_state(&state).ok()?, h));
    Ok(changed.unwrap_or(problem))
}

/// The questions for the problem at this index of a class set, or `None` if it does not suit one of
/// them. Adds the cost of finding that out to `work`.
pub(super) fn set(
    problem: &impl Domain,
    key: &AnswerKey,
    (conditions, index): (&Conditions, usize),
    work: &mut u64,
    host: &mut dyn Host,
) -> Result<Option<Vec<Question>>, SolveError> {
    let own_position = position_about_own_heuristic(problem, conditions);
    let mut questions = Vec::new();
    // The paths and the orders that the sheet shows or asks for. None may be used twice.
    let mut used = Vec::new();
    for (position, &kind) in conditions.questions.iter().enumerate() {
        let mut setter = Setter::new(problem, conditions, (index, position), host);
        let is_own = own_position == Some(position);
        let question = match kind {
            Kind::Holds(property) if is_own => setter.about_own_heuristic(property)?,
            Kind::Holds(property) => setter.holds(property, key)?,
            Kind::Range(property) => setter.range(property, is_own, key)?,
            Kind::TrueCosts => setter.true_costs()?,
            Kind::WhichAlgorithms => setter.which_algorithms(&mut used)?,
            Kind::PossiblePaths => setter.possible_paths(key, &mut used)?,
        };
        match question.filter(|question| !questions.contains(question)) {
            Some(question) => questions.push(question),
            None => {
                *work += setter.work;
                return Ok(None);
            }
        }
    }
    Ok(Some(questions))
}

/// Whether h is a table of values, and not a formula.
fn has_table(problem: &impl Domain) -> bool {
    problem.with_estimate(&problem.start(), Decimal::ZERO).is_some()
}

/// Which question is about the problem's own h, if that is a table. Where the other conditions call
/// for an h that is not consistent, it cannot be a question on that.
fn position_about_own_heuristic(problem: &impl Domain, conditions: &Conditions) -> Option<usize> {
    let position = conditions.questions.iter().position(|kind| match kind {
        Kind::Holds(property) | Kind::Range(property) => {
            *property == Property::Admissible
                || !conditions.needs_reopening() && !conditions.compares_algorithms()
        }
        _ => false,
    });
    position.filter(|_| has_table(problem))
}

/// Sets one question.
struct Setter<'a, D> {
    problem: &'a D,
    /// The search that the sheet asks for.
    traced: Strategy,
    index: usize,
    /// Differs between the questions of a sheet, and not between students.
    seed: u64,
    random: Rng,
    /// In expansions.
    work: u64,
    host: &'a mut dyn Host,
}

impl<'a, D: Domain> Setter<'a, D> {
    fn new(
        problem: &'a D,
        conditions: &Conditions,
        (index, position): (usize, usize),
        host: &'a mut dyn Host,
    ) -> Self {
        let seed = peer_seed(!conditions.seed, position, 0);
        let random = Rng::with_seed(peer_seed(seed, 0, index as u64));
        Self { problem, traced: conditions.strategy, index, seed, random, work: 0, host }
    }

    /// The choice that is due at this index. Each run of as many indexes as there are choices has them
    /// all, in a random order, so that a neighbour's answer says little.
    fn due<T>(&self, mut choices: Vec<T>) -> T {
        let run = self.index / choices.len();
        Rng::with_seed(peer_seed(self.seed, 1, run as u64)).shuffle(&mut choices);
        choices.swap_remove(self.index % choices.len())
    }

    fn is_yes_due(&self) -> bool {
        self.due(vec![true, true, false, false])
    }

    fn about_own_heuristic(&mut self, property: Property) -> Result<Option<Question>, SolveError> {
        let audit = audit::audit(self.problem, self.host)?;
        self.work += audit.checked_count as u64;
        let verdict = match property {
            Property::Admissible => audit.is_admissible(),
            Property::Consistent => audit.is_consistent(),
        };
        let question = Question::Heuristic(property, Assumptions::default());
        Ok(Some(question).filter(|_| verdict == Some(self.is_yes_due())))
    }

    fn holds(
        &mut self,
        property: Property,
        key: &AnswerKey,
    ) -> Result<Option<Question>, SolveError> {
        let (mut estimates, states) = (self.other_table()?, self.states_to_ask_about(key)?);
        let Some(change) = self.deciding_value(property, &estimates, states)? else {
            return Ok(None);
        };
        estimates.extend([change]);
        Ok(Some(Question::Heuristic(property, Assumptions { estimates, open_state: None })))
    }

    fn range(
        &mut self,
        property: Property,
        is_own: bool,
        key: &AnswerKey,
    ) -> Result<Option<Question>, SolveError> {
        let table = if is_own { BTreeMap::new() } else { self.other_table()? };
        for state in self.states_to_ask_about(key)? {
            let Some([low, high]) = self.range_of(property, &table, &state)? else { continue };
            let is_shown = self.own_estimate(&state) == Some(high);
            let has_no_lower_end = property == Property::Consistent && low == Decimal::ZERO;
            if !is_shown && !has_no_lower_end && high != Decimal::INFINITY {
                let mut estimates = table;
                estimates.remove(&state);
                let assumptions = Assumptions { estimates, open_state: Some(state) };
                return Ok(Some(Question::Heuristic(property, assumptions)));
            }
        }
        Ok(None)
    }

    /// One of the states, and a whole h for it that is just inside its range or just outside, as is due.
    fn deciding_value(
        &mut self,
        property: Property,
        table: &BTreeMap<String, Decimal>,
        states: Vec<String>,
    ) -> Result<Option<(String, Decimal)>, SolveError> {
        for state in states {
            let range = self.range_of(property, table, &state)?;
            let Some([low, high]) = range.filter(|&[_, high]| high != Decimal::INFINITY) else {
                continue;
            };
            let (bottom, top) = (low.to_whole(), high.to_whole());
            let near = [bottom.saturating_sub(1), top.saturating_sub(1), top, top + 1, top + 2];
            let near = near[usize::from(low == Decimal::ZERO)..].iter().map(|&h| Decimal::whole(h));
            // A formula's own value would need no checking.
            let own = self.own_estimate(&state).filter(|_| !has_table(self.problem));
            let is_due =
                |h: &Decimal| (low..=high).contains(h) == self.is_yes_due() && Some(*h) != own;
            let values = Vec::from_iter(near.filter(is_due));
            if let Some(h) = self.random.choice(values) {
                return Ok(Some((state, h)));
            }
        }
        Ok(None)
    }

    fn own_estimate(&self, state: &str) -> Option<Decimal> {
        Some(self.problem.estimate(&self.problem.read_state(state).ok()?).decimal())
    }

    fn range_of(
        &mut self,
        property: Property,
        table: &BTreeMap<String, Decimal>,
        state: &str,
    ) -> Result<Option<[Decimal; 2]>, SolveError> {
        let assumptions = Assumptions { estimates: table.clone(), open_state: Some(state.into()) };
        let audit = audit::audit_assuming(self.problem, &assumptions, self.host)?;
        self.work += audit.checked_count as u64;
        match audit.is_exhaustive {
            true => Ok(question::range(&audit, property)),
            false => Err(SolveError::OutOfReach(message!("question-only-sampled"))),
        }
    }

    /// A consistent h that owes nothing to the problem's own. It is empty where h is a formula, which
    /// the question then changes for one state.
    fn other_table(&mut self) -> Result<BTreeMap<String, Decimal>, SolveError> {
        if !has_table(self.problem) {
            return Ok(BTreeMap::new());
        }
        let states = question::true_costs(self.problem, self.host)?.unwrap_or_default();
        let costs = states.iter().map(|state| state.cost);
        let highest = costs.filter(|&cost| cost != Decimal::INFINITY).max().unwrap_or_default();
        // With whole costs, a fraction of the true costs stays consistent when it is rounded down.
        let percent = self.random.u32(55..=85);
        let estimate = |cost: Decimal| Decimal::whole(cost.min(highest).to_whole() * percent / 100);
        Ok(states.into_iter().map(|state| (state.state, estimate(state.cost))).collect())
    }

    /// A few states whose true costs a student can work out.
    fn states_to_ask_about(&mut self, key: &AnswerKey) -> Result<Vec<String>, SolveError> {
        match has_table(self.problem) {
            true => self.states_with_a_cost(),
            false => Ok(self.a_few(key.states().map(String::from).collect())),
        }
    }

    fn states_with_a_cost(&mut self) -> Result<Vec<String>, SolveError> {
        let states = question::true_costs(self.problem, self.host)?.into_iter().flatten();
        let states = states.filter(|state| !state.is_goal && state.cost != Decimal::INFINITY);
        Ok(self.a_few(states.map(|state| state.state).collect()))
    }

    fn a_few<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        self.random.shuffle(&mut items);
        items.truncate(MAX_TRIES);
        items
    }

    /// Neither copying h nor calling every state a dead end may earn much.
    fn true_costs(&mut self) -> Result<Option<Question>, SolveError> {
        let states = question::true_costs(self.problem, self.host)?.unwrap_or_default();
        self.work += states.len() as u64;
        if states.is_empty() || states.len() > MAX_COSTS {
            let cause = message!("question-too-many-states", limit = MAX_COSTS);
            return Err(SolveError::OutOfReach(cause));
        }
        let asked = || states.iter().filter(|state| !state.is_goal);
        let shown = asked().filter(|state| state.h == state.cost).count();
        let dead_ends = asked().filter(|state| state.cost == Decimal::INFINITY).count();
        // A distance is exact wherever nothing is in the way, so it is allowed more.
        let max_count = asked().count() / if has_table(self.problem) { 4 } else { 2 };
        Ok((shown.max(dead_ends) <= max_count).then_some(Question::TrueCosts))
    }

    /// The algorithms other than the sheet's own, whose order or path would give its search away.
    fn other_algorithms(&self) -> Vec<Algorithm> {
        ALGORITHMS.into_iter().filter(|&algorithm| algorithm != self.traced.algorithm).collect()
    }

    /// The answers that a class gets in turn. No algorithm is in much more than a quarter of them.
    fn algorithm_answers(&self) -> Vec<Vec<Algorithm>> {
        use Algorithm::{BreadthFirst, DepthFirst, Greedy, UniformCost};
        let others = self.other_algorithms();
        let mut answers = Vec::from_iter(others.iter().map(|&algorithm| vec![algorithm]));
        if has_table(self.problem) {
            answers.extend_from_within(..);
        } else {
            // Where all moves cost the same, uniform cost can follow any breadth-first order.
            answers.retain(|answer| *answer != [BreadthFirst]);
            answers.push(vec![BreadthFirst, UniformCost]);
        }
        answers.push(vec![Greedy, DepthFirst]);
        answers.retain(|answer| answer.iter().all(|algorithm| others.contains(algorithm)));
        answers
    }

    fn which_algorithms(
        &mut self,
        used: &mut Vec<Vec<String>>,
    ) -> Result<Option<Question>, SolveError> {
        let answer = self.due(self.algorithm_answers());
        let source = Strategy::plain(answer[0]);
        let orders = trace::correct_orders(self.problem, &source, MAX_TRIES, self.host)?;
        let goal = self.problem.text(&self.problem.goal_states()[0]);
        for mut order in self.a_few(orders) {
            order.push(goal.clone());
            self.work += 10 * order.len() as u64;
            if order.len() <= MAX_ORDER_LENGTH
                && !used.contains(&order)
                && self.fits_only(&answer, &order)?
            {
                used.push(order.clone());
                return Ok(Some(Question::WhichAlgorithms(
                    order,
                    ALGORITHMS.map(with_free_ties).into(),
                )));
            }
        }
        Ok(None)
    }

    /// Whether just these algorithms can take the order, under either usual repeat check.
    fn fits_only(&mut self, answer: &[Algorithm], order: &[String]) -> Result<bool, SolveError> {
        let mut can_take = |strategy: Strategy| {
            question::can_take(self.problem, &strategy, order, self.host).map(|taken| taken.is_ok())
        };
        for algorithm in ALGORITHMS {
            for check in [RepeatCheck::OpenAndClosed, RepeatCheck::Closed] {
                let strategy = Strategy { repeat_check: Some(check), ..with_free_ties(algorithm) };
                if can_take(strategy)? != answer.contains(&algorithm) {
                    return Ok(false);
                }
            }
        }
        Ok(!can_take(self.traced)?)
    }

    /// Depth-first search is not asked about, since it can return nearly any path. Where all moves cost
    /// the same, a search with no h can return every shortest path, and so the sheet's own.
    fn possible_paths(
        &mut self,
        key: &AnswerKey,
        used: &mut Vec<Vec<String>>,
    ) -> Result<Option<Question>, SolveError> {
        let moves = key.report.path.as_deref().unwrap_or_default();
        used.push(self.problem.path(moves).states());
        let has_table = has_table(self.problem);
        let algorithms = self.other_algorithms().into_iter().filter(|algorithm| {
            !algorithm.is_depth_first() && (has_table || algorithm.uses_estimates())
        });
        for strategy in self.a_few(algorithms.map(with_free_ties).collect()) {
            let mut work_left = MAX_WORK_FOR_PATHS;
            let paths = trace::possible_paths(
                self.problem,
                &strategy,
                MAX_PATHS,
                &mut work_left,
                self.host,
            )?;
            self.work += (MAX_WORK_FOR_PATHS - work_left) / 10;
            let paths = paths.unwrap_or_default();
            if paths.len() > 1 && !used.iter().any(|path| paths.contains(path)) {
                used.extend(paths);
                return Ok(Some(Question::PossiblePaths(strategy)));
            }
        }
        Ok(None)
    }
}

fn with_free_ties(algorithm: Algorithm) -> Strategy {
    Strategy {
        has_tied_siblings: algorithm.follows_successor_order(),
        ..Strategy::plain(algorithm)
    }
}
