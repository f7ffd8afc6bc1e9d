//! Generates problems that meet given conditions, by drawing seeded candidates and searching each.
//!
//! The attempts are limited by counts, not by time, so a request gives the same problem on any
//! server.

mod class_set;
mod feasibility;
mod first;
mod preferences;
mod questions;
mod ties;
mod trial;

use class_set::ClassSet;

use crate::solve::cache::Key;
use crate::solve::domain::Domain;
use crate::solve::host::Host;
use crate::solve::job::{Report, SolveError};
use crate::solve::strategy::{Algorithm, Strategy};
use crate::solve::text::TextNode;
use crate::text::{Message, message};
use crate::tutor::question::{Kind, Question};
use crate::tutor::trace::Misconception;

/// The most candidates that are tried for one problem.
const MAX_ATTEMPTS: usize = 30_000;
/// The most work, in expansions, that those attempts may take in total.
const MAX_WORK: u64 = 6_000_000;
/// After this much work, the best candidate that meets the conditions is used, even if a better one
/// may exist.
const PREFERENCE_WORK: u64 = 100_000;

/// The initial limit on a candidate's expansions, so that small searches are preferred to large
/// ones.
const FIRST_CUTOFF: u64 = 20_000;
/// No exercise has a longer search than this.
pub(crate) const MAX_EXPANSIONS: u64 = 2_000_000;

/// What a generated problem must satisfy.
#[derive(Clone)]
pub struct Conditions {
    pub seed: u64,
    pub strategy: Strategy,
    pub min_expansions: u64,
    pub max_expansions: Option<u64>,
    pub require_reopening: bool,
    pub forbid_ties: bool,
    /// A student who has any of these misconceptions must get a wrong order of nodes.
    pub must_expose: Vec<Misconception>,
    /// The other questions to set on the problem.
    pub questions: Vec<Kind>,
    /// Which problem of the class set is wanted, from 0.
    pub index: usize,
    /// Identifies the class set: the whole request except for its index.
    pub class_set: Vec<u8>,
}

impl Conditions {
    /// Fails with `cause` if `is_hidden` holds for a misconception that must be exposed.
    pub(crate) fn check_exposable(
        &self,
        is_hidden: impl Fn(Misconception) -> bool,
        cause: Message,
    ) -> Result<(), Message> {
        let Some(misconception) = self.must_expose.iter().find(|&&required| is_hidden(required))
        else {
            return Ok(());
        };
        // The API's name is the variant's name in upper snake case.
        let letters = Vec::from_iter(format!("{misconception:?}").chars());
        let words = letters.chunk_by(|_, next| next.is_lowercase()).map(String::from_iter);
        let name = Vec::from_iter(words).join("_").to_uppercase();
        Err(message!("exercise-cannot-expose", name, cause))
    }

    /// The most expansions that the problem's search may have.
    fn expansion_limit(&self) -> u64 {
        self.max_expansions.unwrap_or(MAX_EXPANSIONS).min(MAX_EXPANSIONS)
    }

    /// Whether the search can expand a state twice without reopening it.
    pub(crate) fn can_repeat_states(&self) -> bool {
        let Strategy { algorithm, .. } = self.strategy;
        self.strategy.can_circle()
            || self.strategy.rules().add_cheaper
            || algorithm == Algorithm::Bidirectional
    }

    /// Whether a question is about how the algorithms differ. They seldom do under a consistent h.
    pub(crate) fn compares_algorithms(&self) -> bool {
        self.questions
            .iter()
            .any(|kind| matches!(kind, Kind::WhichAlgorithms | Kind::PossiblePaths))
    }

    /// Whether only a search that reopens a node can meet the conditions.
    pub(crate) fn needs_reopening(&self) -> bool {
        self.require_reopening || self.must_expose.contains(&Misconception::NeverReopens)
    }
}

/// The error for conditions that no problem can meet.
pub(crate) fn impossible(cause: Message) -> SolveError {
    SolveError::OutOfReach(message!("exercise-impossible", cause))
}

/// How a candidate fails the conditions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mismatch {
    /// The search has too few expansions.
    TooShort,
    /// The search has too many expansions, or its path too many moves.
    TooLong,
    /// The depth limit or the beam's width hides the goal.
    CutOff,
    /// The search lacks a required reopening, or does not expose a required misconception.
    MissingFeature,
    /// Ties are forbidden, and the search has one.
    Tie,
    /// A question that is asked for would be trivial or too long, or would not have the answer that is due.
    UnsuitedToQuestion,
}

/// A domain's generator of seeded random problems.
pub trait Candidates {
    type Domain: Domain;
    type Peers: Peers<Domain = Self::Domain>;

    /// Draws the next candidate. `last` is why the previous one was rejected, if it was.
    fn next(
        &mut self,
        last: Option<Mismatch>,
        host: &mut dyn Host,
    ) -> Result<Self::Domain, SolveError>;
    /// The cost of drawing a candidate and setting it up, measured in expansions.
    fn work(&self) -> u64;
    /// The generator for the rest of a class set, given the problem for index 0.
    fn peers(self, first: &Self::Domain, host: &mut dyn Host) -> Result<Self::Peers, SolveError>;

    /// Whether candidates get smaller after [`Mismatch::TooLong`].
    fn can_shrink(&self) -> bool {
        false
    }

    /// Whether drawing a candidate is so slow that the first one to meet the conditions is used.
    fn are_costly(&self) -> bool {
        false
    }

    /// Says that the last candidate was only cut off by a limit, so it may be offered again.
    fn offer_last_again(&mut self) {}
}

/// A generator of seeded problems that are as large as a given one. It may repeat a problem.
pub trait Peers: Send + Sync + 'static {
    type Domain: Domain;

    /// Whether two different problems can have the same right order of states.
    const CAN_SHARE_ORDERS: bool = true;

    /// The problem with this `number` in this `round`, or `None` past the last. It must depend only
    /// on its arguments. If the request left the size open, later rounds may differ more in size.
    fn draw(
        &self,
        round: usize,
        number: u64,
        host: &mut dyn Host,
    ) -> Result<Option<Self::Domain>, SolveError>;
    /// The cost of drawing a problem and setting it up, measured in expansions.
    fn work(&self) -> u64;
    /// A hash that is equal for problems that a student would consider the same.
    fn fingerprint(problem: &Self::Domain) -> u64;

    /// The memory that the generator holds.
    fn bytes(&self) -> usize {
        0
    }

    /// Whether the moves of such a problem may differ in cost.
    fn costs_vary(_problem: &Self::Domain) -> bool {
        !Self::Domain::HAS_UNIT_COSTS
    }

    /// Whether every round enumerates the same list of problems from its beginning.
    fn are_enumerated(&self) -> bool {
        false
    }

    /// Whether all the problems have one size, which alone keeps their searches comparable.
    fn have_fixed_size(&self) -> bool {
        true
    }
}

pub struct AnswerKey {
    pub report: Report,
    /// The nodes expanded, in order; `None` where they are too many for a message.
    pub(crate) expansions: Option<Vec<TextNode>>,
    pub(crate) questions: Vec<Question>,
}

impl AnswerKey {
    fn states(&self) -> impl Iterator<Item = &str> {
        self.expansions.iter().flatten().map(|node| node.state.as_str())
    }
}

/// Generates the problem for `conditions.index`, with its answer key.
pub fn generate<C: Candidates>(
    conditions: &Conditions,
    candidates: impl FnOnce(&Conditions) -> Result<C, SolveError>,
    host: &mut dyn Host,
) -> Result<(C::Domain, AnswerKey), SolveError> {
    feasibility::check(conditions).map_err(impossible)?;
    questions::check::<C::Domain>(&conditions.questions).map_err(impossible)?;
    if conditions.index == 0 {
        return first::find(conditions, &mut candidates(conditions)?, host);
    }
    // The set is cached, so that the call for an index need not find all the earlier problems again.
    let (cache, content) = (host.tables().cache(), [&conditions.class_set[..]]);
    let cache_key = Key::of_content(&content);
    let set = cache.get_or_make(&cache_key, || {
        let mut candidates = candidates(conditions)?;
        let (first, key) = first::find(conditions, &mut candidates, host)?;
        let peers = candidates.peers(&first, host)?;
        let set = ClassSet::new(peers, &first, &key, conditions, host)?;
        let bytes = set.bytes();
        Ok::<_, SolveError>((set, bytes))
    })?;
    let exercise = set.exercise(conditions, host);
    cache.insert(&cache_key, set.clone(), set.bytes());
    exercise
}

/// The seed for one call of [`Peers::draw`], independent of earlier calls.
pub(crate) fn peer_seed(seed: u64, round: usize, number: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&(number << 8 | round as u64).to_le_bytes(), seed)
}
