//! Compares the heuristics of one problem state by state, on the states that an audit checks.

use super::domain::{Auditor, Domain};
use super::host::{Host, holding};
use super::job::SolveError;
use crate::search::decimal::Decimal;
use crate::search::problem::{Cost, Problem};
use crate::text::Strings;

pub struct Comparison {
    pub is_exhaustive: bool,
    pub checked_count: usize,
    pub summaries: Vec<Summary>,
    pub pairs: Vec<Pair>,
}

pub struct Summary {
    pub mean_h: f64,
    pub overestimate_count: usize,
}

pub struct Pair {
    /// By their places among the problems. One that dominates is first.
    pub heuristics: [usize; 2],
    /// Where each is above the other.
    pub leads: [Lead; 2],
}

#[derive(Default)]
pub struct Lead {
    pub count: usize,
    /// The state nearest to a goal.
    pub example: String,
}

impl Pair {
    pub fn dominates(&self) -> bool {
        self.leads[0].count > 0 && self.leads[1].count == 0
    }
}

/// `problems` must differ only in h, so that their audits meet the same states in the same order.
pub fn compare(problems: &[impl Domain], host: &mut dyn Host) -> Result<Comparison, SolveError> {
    let (mut states, mut is_exhaustive) = (Strings::default(), true);
    let (mut columns, mut summaries) = (Vec::new(), Vec::new());
    for problem in problems {
        // With room for the column that is about to be made.
        let bytes =
            states.text_bytes() + (columns.len() + 2) * states.count() * size_of::<Decimal>();
        let states = columns.is_empty().then_some(&mut states);
        let mut column = Column { values: Vec::new(), overestimate_count: 0, states };
        is_exhaustive &= problem.audit(&mut column, &mut holding(host, bytes))?;
        let Column { values, overestimate_count, .. } = column;
        let mean_h = values.iter().copied().sum::<Decimal>().to_f64() / values.len() as f64;
        summaries.push(Summary { mean_h, overestimate_count });
        columns.push(values);
    }
    let lead = |high: usize, low: usize| {
        let values = columns[high].iter().zip(&columns[low]);
        let mut places = (0..).zip(values).filter(|(_, (high, low))| high > low).peekable();
        let example = places.peek().map_or("", |&(place, _)| states.get(place)).to_owned();
        Lead { count: places.count(), example }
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

/// One heuristic's values.
struct Column<'a> {
    values: Vec<Decimal>,
    overestimate_count: usize,
    /// The first column also writes the states down.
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
