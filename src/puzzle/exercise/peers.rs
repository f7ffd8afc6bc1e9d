//! The boards for the rest of a class: those at the first's depth. Where the request left the depth
//! open, each round reaches two moves further from it.

use fastrand::Rng;
use xxhash_rust::xxh3::xxh3_64;

use super::exact;
use crate::puzzle::distances::{self, Distances};
use crate::puzzle::wide::PuzzleDomain;
use crate::puzzle::{Puzzle, oracle, packed};
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::tutor::exercise::{Peers, peer_seed};

/// How far an open depth may stray.
const MAX_SPREAD: usize = 8;

pub struct PeerBoards {
    first: Puzzle,
    seed: u64,
    /// The first's, and then the others by their distance from it.
    depths: Vec<usize>,
    /// For boards that are few enough to list: those of each of `depths`, in seeded order.
    layers: Option<Vec<Vec<u64>>>,
    walk_count: usize,
}

impl PeerBoards {
    pub fn new(
        first: Puzzle,
        seed: u64,
        is_depth_open: bool,
        walk_count: usize,
        host: &mut dyn Host,
    ) -> Result<Self, SolveError> {
        let goal = &first.goal;
        let depth = oracle::distance(&first.start, goal, host)? as usize;
        let spread = if is_depth_open { MAX_SPREAD } else { 0 };
        let mut depths = Vec::from_iter(depth.saturating_sub(spread)..=depth + spread);
        depths.sort_by_key(|it| it.abs_diff(depth));
        let layers = (goal.shape.cells() <= distances::MAX_CELLS).then(|| {
            let mut all = Vec::from_iter(Distances::to(goal).layers(goal).take(depth + spread + 1));
            let mut random = Rng::with_seed(seed);
            Vec::from_iter(depths.iter().map(|&depth| {
                let mut layer = all.get_mut(depth).map(std::mem::take).unwrap_or_default();
                random.shuffle(&mut layer);
                layer
            }))
        });
        Ok(Self { first, seed, depths, layers, walk_count })
    }
}

impl Peers for PeerBoards {
    type Domain = PuzzleDomain;

    fn draw(
        &self,
        round: usize,
        number: u64,
        host: &mut dyn Host,
    ) -> Result<Option<PuzzleDomain>, SolveError> {
        let Self { first: Puzzle { goal, heuristic, .. }, depths, .. } = self;
        let depth_count = depths.partition_point(|it| it.abs_diff(depths[0]) <= 2 * round);
        let board = match &self.layers {
            Some(layers) => {
                let board = layers[..depth_count].iter().flatten().nth(number as usize);
                board.map(|&it| packed::unpack(it, goal.shape))
            }
            None => {
                let random = &mut Rng::with_seed(peer_seed(self.seed, round, number));
                let depth = depths[number as usize % depth_count];
                Some(exact::at_depth(goal, depth, self.walk_count, random, host)?)
            }
        };
        Ok(board.map(|it| PuzzleDomain::new(Puzzle::new(it, goal.clone(), *heuristic))))
    }

    fn work(&self) -> u64 {
        // A walk's depth is proven by a search.
        let walks = if self.layers.is_some() { 0 } else { (self.walk_count + 10) * self.depths[0] };
        (4 * self.first.goal.shape.cells() + walks) as u64
    }

    fn fingerprint(problem: &PuzzleDomain) -> u64 {
        xxh3_64(problem.puzzle.start.text().as_bytes())
    }

    fn are_listed(&self) -> bool {
        self.layers.is_some()
    }

    fn have_fixed_size(&self) -> bool {
        self.depths.len() == 1
    }
}
