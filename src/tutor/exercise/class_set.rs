//! The problems of a class set from index 1 on: distinct peers of the first problem that meet the
//! conditions.
//!
//! They are found in rounds. Each round allows searches whose length differs more from the first
//! problem's, and begins when the previous round has run out of problems or become too slow.
//!
//! Within a round, a problem is passed over if it lacks a feature that the earlier ones have, or if
//! more of them share its order than need to. That standard is lowered when it cannot be met.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard};

use super::preferences::{missing_features, right_orders};
use super::trial::{self, Requirements};
use super::{AnswerKey, Conditions, Mismatch, Peers, questions};
use super::{FIRST_CUTOFF, MAX_ATTEMPTS, MAX_WORK, PREFERENCE_WORK};
use crate::solve::host::Host;
use crate::solve::job::SolveError;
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

/// An order may be used once more when this many problems in a row, and one more for each order in
/// the set, were passed over for theirs.
const MIN_REPEATS: usize = 4;

/// About the memory of a set that has found nothing yet.
const FIXED_BYTES: usize = 8 << 10;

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
    /// For the hash of each right order, the number of problems that have it.
    order_uses: HashMap<u64, u16>,
    /// The most that any of the problems falls short by, which the next one may too.
    allowed: Shortfall,
    /// True once the last round has ended.
    is_complete: bool,
}

impl Found {
    fn is_known(&self, fingerprint: u64) -> bool {
        self.fingerprints.contains(&fingerprint) || self.rejected.contains(&fingerprint)
    }

    fn add(&mut self, Rated { fingerprint, orders, shortfall }: Rated) {
        self.fingerprints.insert(fingerprint);
        for order in orders {
            *self.order_uses.entry(order).or_default() += 1;
        }
        self.allowed.missing_features =
            self.allowed.missing_features.max(shortfall.missing_features);
        self.allowed.order_uses = self.allowed.order_uses.max(shortfall.order_uses);
    }
}

/// How far a problem that meets the conditions is from the ideal. The first field matters more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    missing_features: u8,
    /// The most earlier problems that share any one of its right orders.
    order_uses: u16,
}

/// A problem that meets the conditions, as the set remembers it.
struct Rated {
    fingerprint: u64,
    orders: Vec<u64>,
    shortfall: Shortfall,
}

/// Chooses the next problem among those of one round that meet the conditions.
struct Choice {
    allowed: Shortfall,
    /// How many more problems may be passed over for their orders alone.
    repeats_left: usize,
    best: Option<(Draw, Rated)>,
}

impl Choice {
    /// Whether a problem that lacks these features could be chosen, and so is worth rating.
    fn wants(&self, missing_features: u8) -> bool {
        missing_features <= self.allowed.missing_features
            || self.shortfall().is_none_or(|best| missing_features < best.missing_features)
    }

    fn offer(&mut self, draw: Draw, mut rated: Rated) {
        if rated.shortfall.missing_features <= self.allowed.missing_features {
            // Only the orders tell such problems apart.
            rated.shortfall.missing_features = self.allowed.missing_features;
            self.repeats_left -= 1;
        }
        if self.shortfall().is_none_or(|best| rated.shortfall < best) {
            self.best = Some((draw, rated));
        }
    }

    fn is_made(&self) -> bool {
        self.repeats_left == 0 || self.shortfall().is_some_and(|best| best <= self.allowed)
    }

    fn shortfall(&self) -> Option<Shortfall> {
        self.best.as_ref().map(|(_, rated)| rated.shortfall)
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
    pub(crate) fn new(
        peers: P,
        first: &P::Domain,
        key: &AnswerKey,
        conditions: &Conditions,
        host: &mut dyn Host,
    ) -> Result<Self, SolveError> {
        let set = Self {
            peers,
            first_expansions: key.report.statistics.expanded,
            lacks_path: key.report.path.is_none(),
            found: Mutex::default(),
        };
        let first = set.rate(first, key, conditions, host)?;
        set.found().add(first);
        Ok(set)
    }

    /// The memory that the set holds. It grows as problems are found.
    pub(crate) fn bytes(&self) -> usize {
        let Found { draws, fingerprints, rejected, order_uses, .. } = &*self.found();
        let entries = draws.capacity()
            + fingerprints.capacity()
            + rejected.capacity()
            + order_uses.capacity();
        FIXED_BYTES + self.peers.bytes() + entries * size_of::<Draw>()
    }

    pub(crate) fn exercise(
        &self,
        conditions: &Conditions,
        host: &mut dyn Host,
    ) -> Result<(P::Domain, AnswerKey), SolveError> {
        let Draw { round, number, .. } = self.draw_for_index(conditions, host)?;
        let problem = self.peers.draw(round, number, host)?.expect("the problem was drawn before");
        let index = conditions.index;
        let problem = questions::adjust_heuristic(problem, conditions, index, host)?;
        let expansions = self.expansion_range(round, conditions).expect("the round has been run");
        // The misconceptions are slow to check, and were checked when the problem was found.
        let conditions = &Conditions {
            must_expose: Vec::new(),
            require_reopening: conditions.needs_reopening(),
            ..conditions.clone()
        };
        let requirements =
            Requirements { conditions, expansions, may_lack_path: self.lacks_path, index };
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
            let next = self.find((from, count + 1), conditions, &mut rejected, host)?;
            let mut found = self.found();
            match next {
                // Another call found the next problem first, so this result may have skipped it.
                _ if found.draws.len() > count => {}
                Some((draw, rated)) => {
                    found.draws.push(draw);
                    found.add(rated);
                    if found.rejected.len() + rejected.len() <= MAX_REJECTED {
                        found.rejected.extend(rejected);
                    }
                }
                None => found.is_complete = true,
            }
        }
    }

    /// Finds the next new problem from `draw` on that meets the conditions at this index.
    fn find(
        &self,
        (mut draw, index): (Draw, usize),
        conditions: &Conditions,
        rejected: &mut HashSet<u64>,
        host: &mut dyn Host,
    ) -> Result<Option<(Draw, Rated)>, SolveError> {
        let allowed = self.found().allowed;
        let max_repeats = MIN_REPEATS + self.found().order_uses.len();
        while let Some(expansions) = self.expansion_range(draw.round, conditions) {
            let requirements =
                Requirements { conditions, expansions, may_lack_path: self.lacks_path, index };
            let is_last = self.expansion_range(draw.round + 1, conditions).is_none();
            let mut attempts = 0;
            let mut work = 0;
            let mut choice = Choice { allowed, repeats_left: max_repeats, best: None };
            while attempts < MAX_ATTEMPTS
                && work < MAX_WORK
                && (draw.credit > 0 || is_last)
                && let Some(problem) = self.peers.draw(draw.round, draw.number, host)?
            {
                host.poll()?;
                let problem = questions::adjust_heuristic(problem, conditions, index, host)?;
                let fingerprint = P::fingerprint(&problem);
                let mut spent = self.peers.work();
                let is_new =
                    !rejected.contains(&fingerprint) && !self.found().is_known(fingerprint);
                let mut met = None;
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
                    met = trial.key.ok().filter(|key| key.report.path.is_none() == self.lacks_path);
                }
                draw.credit = draw.credit.saturating_sub(spent);
                if let Some(key) = met
                    && choice.wants(missing_features::<P>(&problem, &key, &conditions.strategy))
                {
                    choice.offer(draw, self.rate(&problem, &key, conditions, host)?);
                }
                // The last round passes over nothing, since no other would come back to it.
                if choice.best.is_some() && (choice.is_made() || is_last || work >= PREFERENCE_WORK)
                {
                    return Ok(choice.best);
                }
                attempts += 1;
                work += spent;
                draw.number += 1;
            }
            draw = Draw::first_of(draw.round + 1);
        }
        Ok(None)
    }

    fn rate(
        &self,
        problem: &P::Domain,
        key: &AnswerKey,
        Conditions { strategy, .. }: &Conditions,
        host: &mut dyn Host,
    ) -> Result<Rated, SolveError> {
        let orders = if P::CAN_SHARE_ORDERS {
            right_orders(problem, key, strategy, host)?
        } else {
            Vec::new()
        };
        let found = self.found();
        let uses = orders.iter().filter_map(|order| found.order_uses.get(order));
        let shortfall = Shortfall {
            missing_features: missing_features::<P>(problem, key, strategy),
            order_uses: uses.copied().max().unwrap_or(0),
        };
        Ok(Rated { fingerprint: P::fingerprint(problem), orders, shortfall })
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
