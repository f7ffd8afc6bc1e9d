//! Makes problems that meet given conditions: draws seeded candidates, and searches each to see.
//!
//! The attempts are bounded by counts and not by time, so a request gives one problem on any server.

mod cache;
mod class_set;
mod feasibility;
mod first;
mod trial;

use crate::search::rules::Depth;
use crate::solve::domain::Domain;
use crate::solve::host::Host;
use crate::solve::job::{Report, SolveError};
use crate::solve::strategy::Strategy;
use crate::solve::text::TextNode;
use crate::text::{Message, message};
use crate::tutor::trace::Misconception;

/// For one problem.
const MAX_ATTEMPTS: usize = 30_000;
/// Over those attempts.
const MAX_WORK: u64 = 6_000_000;

/// An attempt is first cut off here, so that a small search is preferred to a large one.
const FIRST_CUTOFF: u64 = 20_000;
pub const MAX_EXPANSIONS: u64 = 2_000_000;

#[derive(Clone)]
pub struct Conditions {
    pub seed: u64,
    pub strategy: Strategy,
    pub min_expansions: u64,
    pub max_expansions: Option<u64>,
    pub require_reopening: bool,
    pub forbid_ties: bool,
    pub must_expose: Vec<Misconception>,
    pub index: usize,
    /// A hash of the whole request but its index.
    pub class_set: u128,
}

impl Conditions {
    /// Refuses a misconception that must be exposed, if it leaves the order of nodes as it is.
    pub fn check_exposable(
        &self,
        is_hidden: impl Fn(Misconception) -> bool,
        cause: Message,
    ) -> Result<(), Message> {
        let Some(misconception) = self.must_expose.iter().find(|&&it| is_hidden(it)) else {
            return Ok(());
        };
        // As the API names it.
        let letters = Vec::from_iter(format!("{misconception:?}").chars());
        let words = letters.chunk_by(|_, next| next.is_lowercase()).map(String::from_iter);
        let name = Vec::from_iter(words).join("_").to_uppercase();
        Err(message!("exercise-cannot-expose", name, cause))
    }

    /// Whether the search can expand a state twice without reopening it.
    pub fn can_repeat_states(&self) -> bool {
        let rules = self.strategy.rules();
        rules.repeat_check.tries_every_path() || rules.depth == Depth::Rising
    }

    /// Whether only a search that reopens a node can meet them.
    pub fn needs_reopening(&self) -> bool {
        self.require_reopening || self.must_expose.contains(&Misconception::NeverReopens)
    }
}

/// For conditions that no problem can meet.
pub fn impossible(cause: Message) -> SolveError {
    SolveError::OutOfReach(message!("exercise-impossible", cause))
}

/// How a candidate fails the conditions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mismatch {
    TooShort,
    TooLong,
    /// The depth limit hides the goal.
    CutOff,
    /// It has no reopening, or does not expose a misconception.
    TooPlain,
    Tie,
}

/// A domain's seeded random problems. It is apart from [`Domain`], which is one problem.
pub trait Candidates {
    type Domain: Domain;
    type Peers: Peers<Domain = Self::Domain>;

    /// `last` is how the one before failed.
    fn next(
        &mut self,
        last: Option<Mismatch>,
        host: &mut dyn Host,
    ) -> Result<Self::Domain, SolveError>;
    /// What drawing a candidate and setting it up costs, counted as expansions.
    fn work(&self) -> u64;
    /// The candidates for the rest of a class, given the problem for index 0.
    fn peers(self, first: &Self::Domain, host: &mut dyn Host) -> Result<Self::Peers, SolveError>;

    /// Whether candidates get smaller after [`Mismatch::TooLong`].
    fn can_shrink(&self) -> bool {
        false
    }

    /// Whether drawing one takes so long that the first to meet the conditions must do.
    fn are_costly(&self) -> bool {
        false
    }

    /// The last one was cut off, and may do later, so it may come again.
    fn keep_last(&mut self) {}
}

/// Seeded problems that are as large as a given one. They may repeat.
pub trait Peers: Send + Sync + 'static {
    type Domain: Domain;

    /// Depends on its arguments alone. `None` past the last. A later round may stray further from
    /// a size that the request left open.
    fn draw(
        &self,
        round: usize,
        number: u64,
        host: &mut dyn Host,
    ) -> Result<Option<Self::Domain>, SolveError>;
    /// As [`Candidates::work`].
    fn work(&self) -> u64;
    /// The same for problems that a student would call the same.
    fn fingerprint(problem: &Self::Domain) -> u64;

    /// Whether each round goes through one list from its beginning.
    fn are_listed(&self) -> bool {
        false
    }

    /// Whether their size alone keeps their searches comparable.
    fn have_fixed_size(&self) -> bool {
        true
    }
}

pub struct AnswerKey {
    pub report: Report,
    /// The nodes expanded, in order; `None` where they are too many for a message.
    pub expansions: Option<Vec<TextNode>>,
}

pub fn generate<C: Candidates>(
    conditions: &Conditions,
    candidates: impl FnOnce(&Conditions) -> Result<C, SolveError>,
    host: &mut dyn Host,
) -> Result<(C::Domain, AnswerKey), SolveError> {
    feasibility::check(conditions).map_err(impossible)?;
    if conditions.index == 0 {
        return first::find(conditions, &mut candidates(conditions)?, host);
    }
    let set = cache::get_or_make(conditions.class_set, || {
        let mut candidates = candidates(conditions)?;
        let (first, key) = first::find(conditions, &mut candidates, host)?;
        Ok(class_set::ClassSet::new(candidates.peers(&first, host)?, &first, &key.report))
    })?;
    set.exercise(conditions, host)
}

/// The seed of a peer, so that it does not depend on those before it.
pub fn peer_seed(seed: u64, round: usize, number: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&(number << 8 | round as u64).to_le_bytes(), seed)
}
