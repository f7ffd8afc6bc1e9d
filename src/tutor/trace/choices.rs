//! Where a step fits several nodes on OPEN, tries each of them, by backtracking over whole replays.

use std::collections::HashSet;

#[derive(Default)]
pub struct Choices {
    /// For each such step of the present replay: which node is taken, and of how many that were seen.
    picks: Vec<(usize, usize)>,
    /// How many of them the present replay has met.
    met: usize,
    /// The points of the search, by hash, at which a choice has been made.
    seen: HashSet<u64>,
}

impl Choices {
    /// The same picks, for a replay that is watched.
    pub fn again(&self) -> Self {
        Self { picks: self.picks.clone(), ..Self::default() }
    }

    /// How many of a step's nodes `pick` must see, to take one and know whether there is another.
    pub fn look_ahead(&self) -> usize {
        self.picks.get(self.met).map_or(0, |&(index, _)| index) + 2
    }

    /// Which of `count` nodes to take. `None` if an earlier replay has tried all that can follow.
    pub fn pick(&mut self, count: usize, taken_hash: u64) -> Option<usize> {
        if count == 1 {
            return Some(0);
        }
        if self.met == self.picks.len() {
            self.seen.insert(taken_hash).then(|| self.picks.push((0, count)))?;
        }
        self.picks[self.met].1 = count;
        self.met += 1;
        Some(self.picks[self.met - 1].0.min(count - 1))
    }

    /// Prepares the next replay. Returns false when all have been made.
    pub fn advance(&mut self) -> bool {
        self.met = 0;
        backtrack(&mut self.picks)
    }
}

/// Moves to the next sequence of picks, each an index and a count. Returns false after the last.
pub fn backtrack(picks: &mut Vec<(usize, usize)>) -> bool {
    while picks.pop_if(|(index, count)| *index + 1 == *count).is_some() {}
    picks.last_mut().map(|(index, _)| *index += 1).is_some()
}
