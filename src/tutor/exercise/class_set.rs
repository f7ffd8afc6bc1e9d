//! The problems of a class set from index 1 on: distinct peers of the first problem that meet the
//! conditions.
//!
//! They are found in rounds. Each round allows searches whose length differs more from the first
//! problem's, and begins when the previous round has run out of problems or become too slow.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard};

use super::trial::{self, Requirements};
use super::{AnswerKey, Conditions, Mismatch, Peers};
use super::{FIRST_CUTOFF, MAX_ATTEMPTS, MAX_WORK};
use crate::solve::host::Host;
use crate::solve::job::{Report, SolveError};
use crate::text::message;

/// For each round: how long the longer of a problem's search and the first problem's may be, as a
/// percentage of the shorter. One more round may follow that allows nearly any length.
const MAX_RATIO_PERCENT: [u64; 4] = [110, 125, 150, 200];

/// The work that a round earns for each new problem of the right length that it draws. A round that
/// runs out of credit is too slow, and ends.
const CREDIT_PER_PROBLEM: u64 = 20_000;
/// The most credit that a round can hold.
const MAX_CREDIT: u64 = 50 * CREDIT_PER_PROBLEM;

/// How many rejected problems are remembered, so that later rounds need not search them again.
const MAX_REJECTED: usize = 20_000;

pub(crate) struct ClassSet<P> {
    peers: P,
    first_expansions: u64,
    /// Whether the first problem's search finds no path. All the others must match it.
    lacks_path: bool,
    found: Mutex<Found>,
}

/// The problems found so far. Each follows from those before it, so it does not matter which call
/// finds it.
#[derive(Default)]
struct Found {
    /// The draw for each index from 1.
    draws: Vec<Draw>,
    /// The fingerprints of those problems, and of the first.
    fingerprints: HashSet<u64>,
    /// The fingerprints of problems that no round can accept.
    rejected: HashSet<u64>,
    /// True once the last round has ended.
    is_complete: bool,
}

impl Found {
    fn is_known(&self, fingerprint: u64) -> bool {
        self.fingerprints.contains(&fingerprint) || self.rejected.contains(&fingerprint)
    }
}

/// A position in the sequence of peers, with the round's remaining credit at that point.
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
    pub(crate) fn new(peers: P, first: &P::Domain, report: &Report) -> Self {
        let fingerprints = HashSet::from([P::fingerprint(first)]);
        Self {
            peers,
            first_expansions: report.statistics.expanded,
            lacks_path: report.path.is_none(),
            found: Mutex::new(Found { fingerprints, ..Found::default() }),
        }
    }

    pub(crate) fn exercise(
        &self,
        conditions: &Conditions,
        host: &mut dyn Host,
    ) -> Result<(P::Domain, AnswerKey), SolveError> {
        let Draw { round, number, .. } = self.draw_for_index(conditions, host)?;
        let problem = self.peers.draw(round, number, host)?.expect("the problem was drawn before");
        let expansions = self.expansion_range(round, conditions).expect("the round has been run");
        // The misconceptions are slow to check, and were checked when the problem was found.
        let conditions = &Conditions { must_expose: Vec::new(), ..conditions.clone() };
        let requirements = Requirements { conditions, expansions, may_lack_path: self.lacks_path };
        let key = trial::run(&problem, &requirements, host)?.key;
        Ok((problem, key.ok().expect("the problem met the conditions before")))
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
            // A call for a late index must find all earlier problems, so each one earns more time.
            host.control().extend_time();
            let from =
                last.map_or(Draw::first_of(0), |last| Draw { number: last.number + 1, ..last });
            let mut rejected = HashSet::new();
            let next = self.find(from, conditions, &mut rejected, host)?;
            let mut found = self.found();
            match next {
                // Another call found the next problem first, so this result may have skipped it.
                _ if found.draws.len() > count => {}
                Some((draw, fingerprint)) => {
                    found.draws.push(draw);
                    found.fingerprints.insert(fingerprint);
                    if found.rejected.len() + rejected.len() <= MAX_REJECTED {
                        found.rejected.extend(rejected);
                    }
                }
                None => found.is_complete = true,
            }
        }
    }

    /// Finds the first new problem from `draw` on that meets the conditions, and returns it with
    /// its fingerprint.
    fn find(
        &self,
        mut draw: Draw,
        conditions: &Conditions,
        rejected: &mut HashSet<u64>,
        host: &mut dyn Host,
    ) -> Result<Option<(Draw, u64)>, SolveError> {
        while let Some(expansions) = self.expansion_range(draw.round, conditions) {
            let requirements =
                Requirements { conditions, expansions, may_lack_path: self.lacks_path };
            let is_last = self.expansion_range(draw.round + 1, conditions).is_none();
            let mut attempts = 0;
            let mut work = 0;
            while attempts < MAX_ATTEMPTS
                && work < MAX_WORK
                && (draw.credit > 0 || is_last)
                && let Some(problem) = self.peers.draw(draw.round, draw.number, host)?
            {
                host.poll()?;
                let fingerprint = P::fingerprint(&problem);
                let mut spent = self.peers.work();
                let is_new =
                    !rejected.contains(&fingerprint) && !self.found().is_known(fingerprint);
                let mut is_met = false;
                if is_new {
                    let trial = trial::run(&problem, &requirements, host)?;
                    spent += trial.work;
                    if !matches!(trial.key, Err(Mismatch::TooShort | Mismatch::TooLong)) {
                        draw.credit = MAX_CREDIT.min(draw.credit + CREDIT_PER_PROBLEM);
                    }
                    if self.peers.are_enumerated()
                        && matches!(trial.key, Err(Mismatch::MissingFeature))
                    {
                        rejected.insert(fingerprint);
                    }
                    is_met =
                        trial.key.is_ok_and(|key| key.report.path.is_none() == self.lacks_path);
                }
                draw.credit = draw.credit.saturating_sub(spent);
                if is_met {
                    return Ok(Some((draw, fingerprint)));
                }
                attempts += 1;
                work += spent;
                draw.number += 1;
            }
            draw = Draw::first_of(draw.round + 1);
        }
        Ok(None)
    }

    /// The numbers of expansions that a round allows, if there is such a round.
    fn expansion_range(
        &self,
        round: usize,
        conditions: &Conditions,
    ) -> Option<RangeInclusive<u64>> {
        let Conditions { min_expansions, max_expansions, .. } = *conditions;
        let first = self.first_expansions;
        let is_bounded = self.peers.have_fixed_size() || max_expansions.is_some();
        let (min, max) = match MAX_RATIO_PERCENT.get(round) {
            Some(&percentage) => ((first * 100).div_ceil(percentage), first * percentage / 100),
            None if round == MAX_RATIO_PERCENT.len() && is_bounded => {
                (0, FIRST_CUTOFF.max(10 * first))
            }
            None => return None,
        };
        Some(min.max(min_expansions)..=max.min(conditions.expansion_limit()))
    }

    /// The lock must not be held across a call to the host, which may pause the job.
    fn found(&self) -> MutexGuard<'_, Found> {
        self.found.lock().expect("no code panics while holding the lock")
    }
}
