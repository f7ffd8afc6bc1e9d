//! Decides when a series of searches is worth preparing for.

/// The searches of a series so far, in all attempts.
#[derive(Default)]
pub(super) struct Workload {
    search_count: u64,
    expanded: u64,
    needs_preparing: bool,
}

impl Workload {
    /// So many searches show what the others are like.
    const SAMPLE_SIZE: u64 = 8;

    pub(super) fn add(&mut self, expanded: u64) {
        self.search_count += 1;
        self.expanded += expanded;
    }

    /// Whether the searches that are left would take twice the `work` of preparing for them. This
    /// follows from the request alone, and so do the counts in the results.
    pub(super) fn calls_for(&mut self, work: u64, query_count: usize) -> bool {
        let Self { search_count, expanded, .. } = *self;
        let mean = if search_count >= Self::SAMPLE_SIZE { expanded / search_count } else { 0 };
        let expected = mean.saturating_mul(query_count as u64 - search_count);
        self.needs_preparing |= expected >= 2 * work;
        self.needs_preparing
    }
}
