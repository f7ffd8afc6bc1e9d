//! Compares the heuristics of one problem state by state, on the states that an audit checks.

use super::domain::{Auditor, Domain};
use super::host::{Host, with_extra_bytes};
use super::job::SolveError;
use crate::search::decimal::Decimal;
use crate::search::problem::{Cost, Problem};
use crate::text::Strings;

pub(crate) struct Comparison {
    /// Whether all states were checked, and not a sample.
    pub is_exhaustive: bool,
    pub checked_count: usize,
    /// One for each heuristic.
    pub summaries: Vec<Summary>,
    pub pairs: Vec<Pair>,
}

pub(crate) struct Summary {
    pub mean_h: f64,
    pub overestimate_count: usize,
}

/// The comparison of two heuristics.
pub(crate) struct Pair {
    /// Their indexes among the problems. If one dominates the other, it is first.
    pub heuristics: [usize; 2],
    /// For each of the two, the states at which it is higher than the other.
    pub leads: [Lead; 2],
}

/// The states at which one heuristic is higher than another.
#[derive(Default)]
pub(crate) struct Lead {
    pub count: usize,
    /// The one of them that is nearest to a goal.
    pub example: String,
}

impl Pair {
    /// Whether the first heuristic is sometimes higher than the second, and never lower.
    pub(crate) fn dominates(&self) -> bool {
        self.leads[0].count > 0 && self.leads[1].count == 0
    }
}

/// `problems` must differ only in h, so that their audits visit the same states in the same order.
pub(crate) fn compare(
    problems: &[impl Domain],
    host: &mut dyn Host,
) -> Result<Comparison, SolveError> {
    let mut states = Strings::default();
    let mut is_exhaustive = true;
    let mut columns = Vec::new();
    let mut summaries = Vec::new();
    for problem in problems {
        // This includes room for the next column.
        let bytes =
            states.text_bytes() + (columns.len() + 2) * states.count() * size_of::<Decimal>();
        let states = columns.is_empty().then_some(&mut states);
        let mut column = Column { values: Vec::new(), overestimate_count: 0, states };
        is_exhaustive &= problem.audit(&mut column, &mut with_extra_bytes(host, bytes))?;
        let Column { values, overestimate_count, .. } = column;
        let mean_h = values.iter().copied().sum::<Decimal>().to_f64() / values.len() as f64;
        summaries.push(Summary { mean_h, overestimate_count });
        columns.push(values);
    }
    let lead = |high: usize, low: usize| {
        let values = columns[high].iter().zip(&columns[low]);
        let mut indexes = (0..).zip(values).filter(|(_, (high, low))| high > low).peekable();
        let example = indexes.peek().map_or("", |&(index, _)| states.get(index)).to_owned();
        Lead { count: indexes.count(), example }
    };
    let mut pairs = Vec::new();
    for second in 0..problems.len() {
        for first in 0..second {
            let leads = [lead(first, second), lead(second, first)];
            let mut pair = Pair { heuristics: [first, second], leads };
            if pair.leads[0].count == 0 && pair.leads[1].count > 0 {
                pair.heuristics.reverse();
                pair.leads.reverse();
            }
            pairs.push(pair);
        }
    }
    Ok(Comparison { is_exhaustive, checked_count: states.count(), summaries, pairs })
}

/// Collects the values of one heuristic.
struct Column<'a> {
    values: Vec<Decimal>,
    overestimate_count: usize,
    /// The first column also records the texts of the states.
    states: Option<&'a mut Strings>,
}

impl Auditor for Column<'_> {
    fn check<P: Problem>(&mut self, problem: &P, state: P::State, distance: Option<Decimal>) {
        let h = problem.estimate(&state).decimal();
        self.values.push(h);
        self.overestimate_count += usize::from(distance.is_some_and(|distance| h > distance));
        if let Some(states) = &mut self.states {
            states.push(&problem.text(&state));
        }
    }
}
