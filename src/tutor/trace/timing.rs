//! Whether a student wrote each list before its step, or after it.

use crate::tutor::answer::{Answer, List};

/// Each is true for after. Many a table has OPEN before the step, and CLOSED after it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Timing {
    open: bool,
    closed: bool,
}

impl Timing {
    /// The likeliest comes first.
    pub fn possible<S: PartialEq>(answer: &Answer<S>) -> Vec<Self> {
        let [open, closed] = [List::Open, List::Closed].map(|list| {
            // A step moves its own node from OPEN to CLOSED.
            let votes = Vec::from_iter(answer.steps.iter().filter_map(|step| {
                let (_, listing) = step.listings().find(|it| it.0 == list)?;
                let has_node = listing.entries.iter().any(|it| it.state == step.node.state);
                Some(has_node == (list == List::Closed))
            }));
            let is_after = 2 * votes.iter().filter(|&&it| it).count() > votes.len();
            Vec::from_iter(
                [is_after, !is_after].into_iter().take(1 + usize::from(!votes.is_empty())),
            )
        });
        open.iter()
            .flat_map(|&open| closed.iter().map(move |&closed| Self { open, closed }))
            .collect()
    }

    pub fn is_after(self, list: List) -> bool {
        if list == List::Open { self.open } else { self.closed }
    }
}
