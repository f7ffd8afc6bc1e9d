//! Draws the boards for the rest of a class, at the same depth as the first student's. If the
//! request gave no depth, each round also allows depths two moves further from that one.

use fastrand::Rng;
use xxhash_rust::xxh3::xxh3_64;

use super::exact_depth;
use crate::puzzle::distances::{self, DistanceTable};
use crate::puzzle::wide::PuzzleDomain;
use crate::puzzle::{Puzzle, oracle, packed};
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::tutor::exercise::{Peers, peer_seed};

/// How far a board's depth may be from the first board's, if the request gave no depth.
const MAX_SPREAD: usize = 8;

pub(crate) struct PeerBoards {
    first: Puzzle,
    seed: u64,
    /// The allowed depths: the first board's, then the others, nearest to it first.
    depths: Vec<usize>,
    /// If the puzzle is small enough to list: the boards at each of `depths`, in seeded order.
    layers: Option<Vec<Vec<u64>>>,
    walk_count: usize,
}

impl PeerBoards {
    pub(crate) fn new(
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
        depths.sort_by_key(|other| other.abs_diff(depth));
        let layers = (goal.shape.cells() <= distances::MAX_CELLS).then(|| {
            let mut all =
                Vec::from_iter(DistanceTable::to(goal).layers(goal).take(depth + spread + 1));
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

    /// An order begins with the start, which is the whole problem.
    const CAN_SHARE_ORDERS: bool = false;

    fn bytes(&self) -> usize {
        self.layers.iter().flatten().map(|layer| layer.capacity() * size_of::<u64>()).sum()
    }

    fn draw(
        &self,
        round: usize,
        number: u64,
        host: &mut dyn Host,
    ) -> Result<Option<PuzzleDomain>, SolveError> {
        let Self { first: Puzzle { goal, heuristic, .. }, depths, .. } = self;
        let depth_count = depths.partition_point(|depth| depth.abs_diff(depths[0]) <= 2 * round);
        let board = match &self.layers {
            Some(layers) => {
                let board = layers[..depth_count].iter().flatten().nth(number as usize);
                board.map(|&state| packed::unpack(state, goal.shape))
            }
            None => {
                let random = &mut Rng::with_seed(peer_seed(self.seed, round, number));
                let depth = depths[number as usize % depth_count];
                Some(exact_depth::at_depth(goal, depth, self.walk_count, random, host)?)
            }
        };
        Ok(board.map(|board| PuzzleDomain::new(Puzzle::new(board, goal.clone(), *heuristic))))
    }

    fn work(&self) -> u64 {
        // A walk's depth is proven by a search.
        let walks = if self.layers.is_some() { 0 } else { (self.walk_count + 10) * self.depths[0] };
        (4 * self.first.goal.shape.cells() + walks) as u64
    }

    fn fingerprint(problem: &PuzzleDomain) -> u64 {
        xxh3_64(problem.puzzle.start.text().as_bytes())
    }

    fn are_enumerated(&self) -> bool {
        self.layers.is_some()
    }

    fn have_fixed_size(&self) -> bool {
        self.depths.len() == 1
    }
}
