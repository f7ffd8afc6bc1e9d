//! The name that a misspelt one was meant to be.

use super::{Excerpt, Message, fold, message};

/// Shorter names are all within a letter of each other.
const MIN_MISSPELT_LETTERS: usize = 4;

/// The end of a message: `did you mean "Sibiu"?`
pub(crate) fn did_you_mean<'a>(
    name: &str,
    mut known: impl Iterator<Item = &'a str>,
) -> Option<Message> {
    let letters = |name: &str| Vec::from_iter(fold(name).chars());
    let written = letters(name);
    let meant = known.find(|known| is_typo(&written, &letters(known)))?;
    Some(message!("did-you-mean", name = Excerpt::of(meant)))
}

/// Whether the names differ by at most one letter, or by two that changed places.
fn is_typo(first: &[char], second: &[char]) -> bool {
    let head = first.iter().zip(second).take_while(|(one, other)| one == other).count();
    let ends = first[head..].iter().rev().zip(second[head..].iter().rev());
    let tail = ends.take_while(|(one, other)| one == other).count();
    let is_long = first.len().max(second.len()) >= MIN_MISSPELT_LETTERS;
    let (one, other) = (&first[head..first.len() - tail], &second[head..second.len() - tail]);
    // "room1" and "room2" are two names.
    let has_digit = || one.iter().chain(other).any(|it| it.is_numeric());
    match (one, other) {
        ([], []) => true,
        ([] | [_], [] | [_]) => is_long && !has_digit(),
        (&[left, right], swapped) => is_long && swapped == [right, left] && !has_digit(),
        _ => false,
    }
}
