//! How far each cell is from the next jump point or wall in each direction, as in JPS+.

use super::pruning::Pruning;
use crate::grid::cell::Direction;
use crate::grid::map::{Map, offset};
use crate::search::observer::Stop;

/// An entry's top bit says that its ray ends at a jump point, and the other bits hold the ray's
/// length. This length means that the ray is at least so long, and is read on from a later cell.
const MAX_LENGTH: u8 = 127;
const HAS_JUMP_POINT: u8 = 128;

const CELLS_PER_CHECKPOINT: usize = 65_536;

/// The rays from every cell. A ray that has side rays also ends at a cell from which one of those
/// reaches a jump point.
pub(crate) struct JumpTable {
    entries: Vec<[u8; 8]>,
    offsets: [isize; 8],
}

impl JumpTable {
    pub(crate) fn bytes(map: &Map) -> usize {
        map.kinds.len() * size_of::<[u8; 8]>()
    }

    pub(crate) fn new(
        map: &Map,
        pruning: &Pruning,
        checkpoint: &mut dyn FnMut() -> Result<(), Stop>,
    ) -> Result<Self, Stop> {
        let offsets = Direction::ALL.map(|direction| offset(map.stride, direction));
        let mut entries = vec![[0_u8; 8]; map.kinds.len()];
        let mut directions = Vec::from_iter(Direction::among(map.legal[usize::from(u8::MAX)]));
        // Side rays are filled in first, since the other rays depend on them.
        directions.sort_by_key(|&direction| pruning.sides(direction) != 0);
        let (first, last) = (map.stride + 1, map.kinds.len() - map.stride - 2);
        for direction in directions {
            let (ahead, side_flags) = (offsets[direction.index()], side_flags(pruning, direction));
            // These two are indexed by a cell's set of open neighbours.
            let legal_masks =
                map.legal.map(|legal| if legal & direction.bit() != 0 { u8::MAX } else { 0 });
            let are_jump_points: [bool; 256] =
                std::array::from_fn(|set| pruning.is_jump_point(direction, set as u8));
            // Sweeps against the direction, so that the cell ahead is already done.
            for start in (0..=last - first).step_by(CELLS_PER_CHECKPOINT) {
                checkpoint()?;
                for done in start..(start + CELLS_PER_CHECKPOINT).min(last - first + 1) {
                    let index = if ahead < 0 { first + done } else { last - done };
                    let next = index.wrapping_add_signed(ahead);
                    let entry = entries[next][direction.index()];
                    let side_has_jump_point =
                        side_flags != 0 && u64::from_le_bytes(entries[next]) & side_flags != 0;
                    let ends =
                        are_jump_points[usize::from(map.neighbours[next])] | side_has_jump_point;
                    let longer = entry + u8::from(entry & MAX_LENGTH != MAX_LENGTH);
                    let entry = if ends { HAS_JUMP_POINT | 1 } else { longer };
                    entries[index][direction.index()] =
                        entry & legal_masks[usize::from(map.neighbours[index])];
                }
            }
        }
        Ok(Self { entries, offsets })
    }

    /// The steps from the cell at `index` to the end of a ray, and whether that is a jump point.
    #[inline(always)]
    pub(crate) fn ray(&self, mut index: usize, direction: Direction) -> (u32, bool) {
        let mut steps = 0;
        loop {
            let entry = self.entries[index][direction.index()];
            if entry & MAX_LENGTH != MAX_LENGTH {
                return (steps + u32::from(entry & MAX_LENGTH), entry & HAS_JUMP_POINT != 0);
            }
            steps += u32::from(MAX_LENGTH - 1);
            index = index
                .wrapping_add_signed(self.offsets[direction.index()] * isize::from(MAX_LENGTH - 1));
        }
    }
}

/// A mask, over a cell's eight entries, of the jump-point bits of the side rays of `direction`.
fn side_flags(pruning: &Pruning, direction: Direction) -> u64 {
    let sides = Direction::among(pruning.sides(direction));
    sides.map(|side| u64::from(HAS_JUMP_POINT) << (8 * side.index())).sum()
}
