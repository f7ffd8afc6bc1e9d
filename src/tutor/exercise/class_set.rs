//! The problems for the indexes from 1: the first's peers that meet the conditions, without repeats.
//!
//! They are looked for in rounds. Each allows a search whose length is further from the first's,
//! and begins when the one before has run out, or has become too slow.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard};

use super::{AnswerKey, Conditions, Mismatch, Peers, trial};
use super::{FIRST_CUTOFF, MAX_ATTEMPTS, MAX_EXPANSIONS, MAX_WORK};
use crate::solve::host::Host;
use crate::solve::job::{Report, SolveError};
use crate::text::message;

/// By round: the longer of two searches, as a percentage of the shorter. A last round takes any.
const PERCENTAGES: [u64; 4] = [110, 125, 150, 200];

/// A round may spend this much work for each new problem of the right length that it draws,
const ALLOWANCE: u64 = 20_000;
/// and may save up this much.
const MAX_CREDIT: u64 = 50 * ALLOWANCE;

/// Each round draws listed problems again, so up to this many that none can take are noted.
const MAX_UNFIT: usize = 20_000;

pub struct ClassSet<P> {
    peers: P,
    first_expansions: u64,
    lacks_path: bool,
    found: Mutex<Found>,
}

/// Calls add to it in turn. Each entry follows from those before it, whichever call finds it.
#[derive(Default)]
struct Found {
    /// From index 1, each with the state of the search just after it.
    draws: Vec<Draw>,
    /// Of those, and of the first.
    fingerprints: HashSet<u64>,
    /// Of problems that no round can take.
    unfit: HashSet<u64>,
    is_complete: bool,
}

impl Found {
    fn has(&self, fingerprint: u64) -> bool {
        self.fingerprints.contains(&fingerprint) || self.unfit.contains(&fingerprint)
    }
}

#[derive(Clone, Copy)]
struct Draw {
    round: usize,
    number: u64,
    credit: u64,
}

impl Draw {
    fn first_of(round: usize) -> Self {
        Self { round, number: 0, credit: MAX_CREDIT }
    }
}

impl<P: Peers> ClassSet<P> {
    pub fn new(peers: P, first: &P::Domain, report: &Report) -> Self {
        let fingerprints = HashSet::from([P::fingerprint(first)]);
        Self {
            peers,
            first_expansions: report.statistics.expanded,
            lacks_path: report.path.is_none(),
            found: Mutex::new(Found { fingerprints, ..Found::default() }),
        }
    }

    pub fn exercise(
        &self,
        conditions: &Conditions,
        host: &mut dyn Host,
    ) -> Result<(P::Domain, AnswerKey), SolveError> {
        let Draw { round, number, .. } = self.draw_for_index(conditions, host)?;
        let problem = self.peers.draw(round, number, host)?.expect("it was drawn before");
        let sizes = self.sizes(round, conditions).expect("the round has been run");
        // What is slow to check has been checked.
        let conditions = &Conditions { must_expose: Vec::new(), ..conditions.clone() };
        let key = trial::run(&problem, conditions, &sizes, self.lacks_path, host)?.key;
        Ok((problem, key.ok().expect("it met the conditions before")))
    }

    fn draw_for_index(
        &self,
        conditions: &Conditions,
        host: &mut dyn Host,
    ) -> Result<Draw, SolveError> {
        loop {
            let (count, last) = {
                let found = self.found();
                if let Some(&draw) = found.draws.get(conditions.index - 1) {
                    return Ok(draw);
                }
                if found.is_complete {
                    let count = found.fingerprints.len();
                    return Err(SolveError::OutOfReach(message!("exercise-no-more", count)));
                }
                (found.draws.len(), found.draws.last().copied())
            };
            // A call for a late index finds all before it, which can take longer than one does.
            host.control().extend_time();
            let from = last.map_or(Draw::first_of(0), |it| Draw { number: it.number + 1, ..it });
            let mut unfit = HashSet::new();
            let next = self.find(from, conditions, &mut unfit, host)?;
            let mut found = self.found();
            match next {
                // Another call got there first, and this one has passed over its problem.
                _ if found.draws.len() > count => {}
                Some((draw, fingerprint)) => {
                    found.draws.push(draw);
                    found.fingerprints.insert(fingerprint);
                    if found.unfit.len() + unfit.len() <= MAX_UNFIT {
                        found.unfit.extend(unfit);
                    }
                }
                None => found.is_complete = true,
            }
        }
    }

    /// The first new problem from `draw` on that meets the conditions.
    fn find(
        &self,
        mut draw: Draw,
        conditions: &Conditions,
        unfit: &mut HashSet<u64>,
        host: &mut dyn Host,
    ) -> Result<Option<(Draw, u64)>, SolveError> {
        while let Some(sizes) = self.sizes(draw.round, conditions) {
            let is_last = self.sizes(draw.round + 1, conditions).is_none();
            let (mut attempts, mut work) = (0, 0);
            while attempts < MAX_ATTEMPTS
                && work < MAX_WORK
                && (draw.credit > 0 || is_last)
                && let Some(problem) = self.peers.draw(draw.round, draw.number, host)?
            {
                host.poll()?;
                let (fingerprint, mut spent) = (P::fingerprint(&problem), self.peers.work());
                let is_new = !unfit.contains(&fingerprint) && !self.found().has(fingerprint);
                let mut is_met = false;
                if is_new {
                    let trial = trial::run(&problem, conditions, &sizes, self.lacks_path, host)?;
                    spent += trial.work;
                    if !matches!(trial.key, Err(Mismatch::TooShort | Mismatch::TooLong)) {
                        draw.credit = MAX_CREDIT.min(draw.credit + ALLOWANCE);
                    }
                    if self.peers.are_listed() && matches!(trial.key, Err(Mismatch::TooPlain)) {
                        unfit.insert(fingerprint);
                    }
                    is_met = trial.key.is_ok_and(|it| it.report.path.is_none() == self.lacks_path);
                }
                draw.credit = draw.credit.saturating_sub(spent);
                if is_met {
                    return Ok(Some((draw, fingerprint)));
                }
                (attempts, work, draw.number) = (attempts + 1, work + spent, draw.number + 1);
            }
            draw = Draw::first_of(draw.round + 1);
        }
        Ok(None)
    }

    /// The numbers of expansions that a round allows, if there is such a round.
    fn sizes(&self, round: usize, conditions: &Conditions) -> Option<RangeInclusive<u64>> {
        let Conditions { min_expansions, max_expansions, .. } = *conditions;
        let first = self.first_expansions;
        let is_bounded = self.peers.have_fixed_size() || max_expansions.is_some();
        let (min, max) = match PERCENTAGES.get(round) {
            Some(&percentage) => ((first * 100).div_ceil(percentage), first * percentage / 100),
            None if round == PERCENTAGES.len() && is_bounded => (0, FIRST_CUTOFF.max(10 * first)),
            None => return None,
        };
        let limit = max_expansions.unwrap_or(MAX_EXPANSIONS).min(MAX_EXPANSIONS);
        Some(min.max(min_expansions)..=max.min(limit))
    }

    /// Never held over a call to the host, which may pause the job.
    fn found(&self) -> MutexGuard<'_, Found> {
        self.found.lock().expect("nothing panics with it")
    }
}
