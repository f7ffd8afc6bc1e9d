//! Lists the boards at given depths (distances from a goal): all of them, or a seeded sample.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::board::Board;
use super::distances::{self, DistanceTable};
use super::{exercise, packed};
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::text::message;

/// Sampling a depth of a large board ends once this many draws in a row were repeats.
const MAX_REPEATS: usize = 200;

/// The depths in the textbook's table that compares heuristics.
const USUAL_DEPTHS: [usize; 12] = [2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24];

/// Which boards to list.
pub(crate) struct Selection {
    /// If this is empty, a full listing has every depth, and a sample has [`USUAL_DEPTHS`].
    pub depths: BTreeSet<usize>,
    /// The most boards of each depth. `None` lists them all, and needs a goal of up to 9 cells.
    pub count: Option<usize>,
    pub seed: u64,
}

impl Selection {
    /// The most boards in the sample, or `None` for a full listing.
    pub(crate) fn sample_size(&self) -> Option<usize> {
        self.count.map(|count| count * self.sampled_depths().len())
    }

    fn sampled_depths(&self) -> BTreeSet<usize> {
        if self.depths.is_empty() { USUAL_DEPTHS.into() } else { self.depths.clone() }
    }

    fn random(&self, depth: usize) -> Rng {
        Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ depth as u64)
    }
}

/// Each depth with the texts of its boards.
pub(crate) fn list(
    goal: &Board,
    selection: &Selection,
    host: &mut dyn Host,
) -> Result<Vec<(usize, Vec<String>)>, SolveError> {
    match selection.count.filter(|_| goal.shape.cells() > distances::MAX_CELLS) {
        None => from_table(goal, selection, host),
        Some(count) => {
            let layer =
                |depth| Ok((depth, from_walks(goal, depth, count, selection.random(depth), host)?));
            selection.sampled_depths().into_iter().map(layer).collect()
        }
    }
}

fn from_table(
    goal: &Board,
    selection: &Selection,
    host: &mut dyn Host,
) -> Result<Vec<(usize, Vec<String>)>, SolveError> {
    let is_all = selection.count.is_none() && selection.depths.is_empty();
    let (depths, mut layers, mut deepest) = (selection.sampled_depths(), Vec::new(), 0);
    for (depth, mut states) in DistanceTable::to(goal).layers(goal).enumerate() {
        host.poll()?;
        deepest = depth;
        if is_all || depths.contains(&depth) {
            if let Some(count) = selection.count {
                selection.random(depth).shuffle(&mut states);
                states.truncate(count);
            }
            let text = |state| packed::unpack(state, goal.shape).text();
            layers.push((depth, states.into_iter().map(text).collect()));
        }
    }
    if selection.depths.last().is_some_and(|&depth| depth > deepest) {
        return Err(SolveError::OutOfReach(message!("no-board-so-deep", count = deepest)));
    }
    Ok(layers)
}

fn from_walks(
    goal: &Board,
    depth: usize,
    count: usize,
    mut random: Rng,
    host: &mut dyn Host,
) -> Result<Vec<String>, SolveError> {
    let (mut boards, mut repeats) = (BTreeSet::new(), 0);
    while boards.len() < count && repeats < MAX_REPEATS {
        let board = exercise::at_depth(goal, depth, 1, &mut random, host)?;
        repeats = if boards.insert(board.text()) { 0 } else { repeats + 1 };
    }
    Ok(boards.into_iter().collect())
}
