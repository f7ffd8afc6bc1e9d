//! The beam's evaluation function: how far a board looks from its goal, as a weighted sum of
//! features. Lower is better, and it is not a lower bound. A tile's home is its cell in the goal.
//!
//! The weights are those of a conditional logit model, times 100. Beams were run on seeded random
//! boards of several shapes and goals, and the model was fitted to tell the board that led to the
//! goal from others of its layer. This was repeated with the new weights until they settled.

use crate::puzzle::board::{Direction, Shape};

/// Rows down, then columns right.
pub(crate) type Offset = [i32; 2];

/// The properties of a cell that the score depends on.
#[derive(Clone, Copy)]
pub(crate) struct CellFeatures {
    pub position: Offset,
    /// Whether the cell's row, and its column, is on the board's edge.
    pub edges: [bool; 2],
    /// How far the cell is from the centre: 0 there, and 2 in a corner.
    outwardness: f32,
    /// The cell's distance from the blank's home.
    remoteness: f32,
    /// `remoteness`, scaled to run from -1 to 1.
    scaled_remoteness: f32,
}

impl CellFeatures {
    pub(crate) fn new(shape: Shape, cell: usize, blank_home: usize) -> Self {
        let position = [shape.row(cell), shape.column(cell)];
        let last = [shape.height - 1, shape.width - 1];
        let outwardness =
            |axis: usize| (2.0 * position[axis] as f32 / last[axis] as f32 - 1.0).powi(2);
        let remoteness = shape.distance(cell, blank_home) as f32;
        Self {
            position: position.map(|coordinate| coordinate as i32),
            edges: [0, 1].map(|axis| position[axis] == 0 || position[axis] == last[axis]),
            outwardness: outwardness(0) + outwardness(1),
            remoteness,
            scaled_remoteness: 2.0 * remoteness / (last[0] + last[1]) as f32 - 1.0,
        }
    }

    pub(crate) fn offset_to(&self, other: &Self) -> Offset {
        [other.position[0] - self.position[0], other.position[1] - self.position[1]]
    }

    fn edge_count(&self) -> f32 {
        indicator(self.edges[0]) + indicator(self.edges[1])
    }

    fn corner(&self) -> f32 {
        indicator(self.edges == [true; 2])
    }
}

/// The directions that take a tile nearer home, as a bit set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct HomeDirections(pub u8);

impl HomeDirections {
    pub(crate) const HOME: Self = Self(0);
    /// Marks the blank. No tile has both of two opposite directions.
    pub(crate) const NO_TILE: Self = Self(15);

    pub(crate) fn towards([rows, columns]: Offset) -> Self {
        let bits = [rows < 0, rows > 0, columns < 0, columns > 0].map(u8::from);
        Self(bits[0] | bits[1] << 1 | bits[2] << 2 | bits[3] << 3)
    }

    /// The bits of `direction` and its opposite.
    #[inline(always)]
    pub(crate) fn along(direction: Direction) -> u8 {
        3 << (direction as u8 & 2)
    }

    #[inline(always)]
    pub(crate) fn has(self, direction: Direction) -> bool {
        self.0 & Self::along(direction) == 1 << direction as u8
    }

    /// The sign of the offset to the tile's home, on each axis.
    fn heading(self) -> Offset {
        [self.0, self.0 >> 2].map(|bits| i32::from(bits >> 1 & 1) - i32::from(bits & 1))
    }
}

fn indicator(condition: bool) -> f32 {
    condition.into()
}

/// The term for a tile on `cell` that belongs on `home`. Squared distances make the beam move far
/// tiles early, while that is still cheap. The edges weigh more because the blank has less room
/// there.
pub(crate) fn tile(cell: &CellFeatures, home: &CellFeatures) -> i16 {
    let [rows, columns] = cell.offset_to(home).map(|steps| steps.abs() as f32);
    if rows + columns == 0.0 {
        return 0;
    }
    let misplaced = 46.0 * home.corner() + 61.0 * cell.corner() - 103.0 * cell.edge_count();
    let per_step =
        -49.0 + 52.0 * home.outwardness + 12.0 * home.edge_count() + 25.0 * cell.edge_count();
    let per_square = 12.0 + 4.9 * home.scaled_remoteness;
    let axis = |steps: f32| 65.0 * indicator(steps > 0.0) + steps * (per_step + per_square * steps);
    (misplaced + axis(rows) + axis(columns) - 3.6 * rows * columns) as i16
}

/// The term for the blank on `cell`, where `next_to_solve` is the most remote cell that lacks its
/// tile. Remote cells are best solved first, or the blank must come back through solved ones.
pub(crate) fn blank(cell: &CellFeatures, next_to_solve: &CellFeatures) -> i16 {
    let [rows, columns] = cell.offset_to(next_to_solve);
    let distance = (rows.abs() + columns.abs()) as f32;
    (42.0 * next_to_solve.remoteness + 7.6 * distance + 12.0 * cell.edge_count()) as i16
}

/// The term for the number of the blank's next moves that would take a tile nearer home.
#[inline(always)]
pub(crate) fn mobility(homeward_moves: usize) -> i32 {
    [164, 0, -52, -114][homeward_moves % 4]
}

/// The term for a linear conflict: two tiles that are in their home line, in the wrong order.
#[inline(always)]
pub(crate) fn conflict(is_on_edge: bool) -> i32 {
    if is_on_edge { 253 } else { 71 }
}

/// The term for two tiles that are each on the other's home.
#[inline(always)]
pub(crate) fn swap() -> i32 {
    46
}

/// All that [`pair`] needs to know of two cells: their offset, where 2 stands for any more, and
/// whether they are neighbours along an edge.
pub(crate) fn relation(cell: &CellFeatures, other: &CellFeatures) -> (Offset, bool) {
    let offset = cell.offset_to(other).map(|steps| steps.clamp(-2, 2));
    let is_along_edge =
        |axis: usize| offset[axis] == 0 && offset[1 - axis].abs() == 1 && cell.edges[axis];
    (offset, is_along_edge(0) || is_along_edge(1))
}

/// The term for two tiles, from the [`relation`] of their cells and the offset between their homes.
/// Tiles in the wrong order must pass each other, and neighbours that belong together can travel
/// together.
pub(crate) fn pair((cells, is_along_edge): (Offset, bool), homes_offset: Offset) -> i16 {
    let is_inverted = [0, 1].map(|axis| cells[axis] * homes_offset[axis] < 0);
    let mut sum = 18.0 * indicator(is_inverted == [true; 2]);
    for (along, across) in [(0, 1), (1, 0)] {
        let (gap, drift) =
            (homes_offset[along] * cells[along].signum(), homes_offset[across].abs());
        if is_inverted[along] {
            sum += 12.0 + 27.0 * indicator(drift == 0);
        }
        if cells[across] != 0 || cells[along] == 0 {
            continue;
        }
        sum += 18.0 * indicator(gap < 0 && drift == 1) + 4.3 * indicator(gap == 0);
        if cells[along].abs() == 1 && (gap, drift) != (1, 0) {
            sum += 37.0 * indicator(is_along_edge)
                + 15.0 * (gap - 1).abs() as f32
                + 2.7 * drift as f32;
        }
    }
    if cells.map(i32::abs) == [1, 1] {
        let mismatch = (homes_offset[0] - cells[0]).abs() + (homes_offset[1] - cells[1]).abs();
        sum += 3.6 * mismatch as f32;
    }
    sum as i16
}

/// The term for two nearby tiles that are `offset` apart, from the directions in which they need to
/// go. The blank takes tiles home with no wasted move only if each needs the cell that the one
/// before it has left.
pub(crate) fn interference(first: HomeDirections, offset: Offset, second: HomeDirections) -> i16 {
    let (first_heading, second_heading) = (first.heading(), second.heading());
    // For each of the two tiles: 1 if it needs to go towards the other, and -1 if away.
    let approach = |axis: usize| {
        [first_heading[axis], -second_heading[axis]].map(|heading| heading * offset[axis].signum())
    };
    let (along, across) = if offset[0] == 0 { (1, 0) } else { (0, 1) };
    let [first_along, second_along] = approach(along);
    let [first_across, second_across] = approach(across);
    let at_home = [first, second].map(|directions| directions == HomeDirections::HOME);
    let sum = match [offset[along].abs(), offset[across].abs()] {
        // Side by side: one needs the cell of the other, which is at home or would step aside.
        [1, 0] => {
            let wanted = |is_home: bool, aside: i32| {
                47.0 * indicator(is_home) - 29.0 * indicator(aside != 0)
            };
            indicator(first_along > 0) * wanted(at_home[1], second_heading[across])
                + indicator(second_along > 0) * wanted(at_home[0], first_heading[across])
        }
        // Both need the cell between them.
        [2, 0] => 17.0 * indicator(first_along + second_along == 2),
        // Diagonal neighbours: one follows the other round a corner.
        [1, 1] => {
            -9.0 * (indicator(first_along * second_across < 0)
                + indicator(second_along * first_across < 0))
                - 7.9 * indicator(at_home[0] != at_home[1])
        }
        _ => 0.0,
    };
    sum as i16
}
