//! Whether a student wrote each list before its step, or after it.

use std::collections::HashSet;
use std::hash::Hash;

use crate::tutor::answer::{Answer, List, Step};

/// Each is true for after. Many a table has OPEN before the step, and CLOSED after it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Timing {
    open: bool,
    closed: bool,
}

impl Timing {
    /// The likeliest comes first.
    pub fn possible<S: Eq + Hash>(answer: &Answer<S>) -> Vec<Self> {
        let [open, closed] = [List::Open, List::Closed].map(|list| {
            let (steps, mut taken) = (&answer.steps, HashSet::new());
            let has_any = steps.iter().any(|step| step.listings().any(|it| it.0 == list));
            // A step moves its own node from OPEN to CLOSED, but a state can be there twice.
            let votes = Vec::from_iter(steps.iter().enumerate().filter_map(|(index, step)| {
                let (_, listing) = step.listings().find(|it| it.0 == list)?;
                let has =
                    |step: &Step<S>| listing.entries.iter().any(|it| it.state == step.node.state);
                match list {
                    List::Open if has(step) && steps.get(index + 1).is_none_or(has) => None,
                    List::Open => Some(!has(step)),
                    List::Closed => taken.insert(&step.node.state).then(|| has(step)),
                }
            }));
            let is_after = 2 * votes.iter().filter(|&&it| it).count() > votes.len();
            Vec::from_iter([is_after, !is_after].into_iter().take(1 + usize::from(has_any)))
        });
        open.iter()
            .flat_map(|&open| closed.iter().map(move |&closed| Self { open, closed }))
            .collect()
    }

    pub fn is_after(self, list: List) -> bool {
        if list == List::Open { self.open } else { self.closed }
    }
}
