//! The problem for index 0, which sets the difficulty of a class set.

use super::{AnswerKey, Candidates, Conditions, Mismatch, trial};
use super::{FIRST_CUTOFF, MAX_ATTEMPTS, MAX_EXPANSIONS, MAX_WORK};
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::text::message;

/// After this many, a search that ends at its depth limit will do.
const CUT_OFF_ATTEMPTS: usize = 200;

/// Where the size is left open, one that can be worked by hand is best.
const FIRST_CUTOFF_BY_HAND: u64 = 40;

/// Of this many, the one with the median search is taken, since few problems match an unusual one.
const SAMPLE_SIZE: usize = 5;
/// A sample ends early after this much work.
const SAMPLE_WORK: u64 = 100_000;

pub fn find<C: Candidates>(
    conditions: &Conditions,
    candidates: &mut C,
    host: &mut dyn Host,
) -> Result<(C::Domain, AnswerKey), SolveError> {
    let max = conditions.max_expansions.unwrap_or(MAX_EXPANSIONS).min(MAX_EXPANSIONS);
    // Small candidates are cheap, so many are tried before the cutoff has grown much.
    let (first_cutoff, growth_divisor) =
        if candidates.can_shrink() { (FIRST_CUTOFF_BY_HAND, 40) } else { (FIRST_CUTOFF, 2) };
    let mut cutoff = first_cutoff.max(2 * conditions.min_expansions);
    // Those that shrink come from a few short ones, of which the median would leave little variety.
    let sample_size =
        if candidates.are_costly() || candidates.can_shrink() { 1 } else { SAMPLE_SIZE };
    let (mut attempts, mut work, mut last, mut sample) = (0, 0, None, Vec::new());

    while sample.len() < sample_size
        && attempts < MAX_ATTEMPTS
        && work < if sample.is_empty() { MAX_WORK } else { SAMPLE_WORK }
    {
        let candidate = match candidates.next(last, host) {
            Err(SolveError::OutOfReach(_)) if !sample.is_empty() => break,
            candidate => candidate?,
        };
        let lacks_path = |(_, key): &(_, AnswerKey)| key.report.path.is_none();
        let may_lack_path = attempts >= CUT_OFF_ATTEMPTS && sample.iter().all(lacks_path);
        let sizes = conditions.min_expansions..=cutoff.min(max);
        let trial = trial::run(&candidate, conditions, &sizes, may_lack_path, host)?;
        (attempts, work) = (attempts + 1, work + candidates.work() + trial.work);
        last = trial.key.map(|key| sample.push((candidate, key))).err();
        if last == Some(Mismatch::TooLong) && cutoff < max && sample.is_empty() {
            cutoff += cutoff / growth_divisor;
            candidates.keep_last();
        } else if last == Some(Mismatch::CutOff) {
            candidates.keep_last();
        }
    }
    let size = |(_, key): &(_, AnswerKey)| key.report.statistics.expanded;
    let mut sizes = Vec::from_iter(sample.iter().map(size));
    sizes.sort_unstable();
    let median = sample.into_iter().find(|it| size(it) == sizes[sizes.len() / 2]);
    median.ok_or_else(|| SolveError::OutOfReach(message!("exercise-not-found", attempts)))
}
