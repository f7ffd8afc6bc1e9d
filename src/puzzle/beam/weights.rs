//! How far a board looks from its goal, as a weighted sum of features. It is no lower bound.
//!
//! The weights are a conditional logit model's, times 100. Beams were run on seeded random boards
//! of several shapes and goals, and the model was fitted to tell the board that led to the goal
//! from others of its layer. This was repeated with the new weights until they settled.

use crate::puzzle::board::{Direction, Shape};

/// Rows down, then columns right.
pub type Offset = [i32; 2];

/// A cell, as the features see it.
#[derive(Clone, Copy)]
pub struct Site {
    pub place: Offset,
    /// Whether its row, and its column, is an outer one.
    pub edges: [bool; 2],
    /// 0 in the centre and 2 in a corner.
    outwardness: f32,
    /// Its distance from the blank's home.
    remoteness: f32,
    /// The same from -1 to 1.
    earliness: f32,
}

impl Site {
    pub fn new(shape: Shape, cell: usize, blank_home: usize) -> Self {
        let place = [shape.row(cell), shape.column(cell)];
        let last = [shape.height - 1, shape.width - 1];
        let outwardness =
            |axis: usize| (2.0 * place[axis] as f32 / last[axis] as f32 - 1.0).powi(2);
        let remoteness = shape.distance(cell, blank_home) as f32;
        Self {
            place: place.map(|it| it as i32),
            edges: [0, 1].map(|axis| place[axis] == 0 || place[axis] == last[axis]),
            outwardness: outwardness(0) + outwardness(1),
            remoteness,
            earliness: 2.0 * remoteness / (last[0] + last[1]) as f32 - 1.0,
        }
    }

    pub fn to(&self, other: &Self) -> Offset {
        [other.place[0] - self.place[0], other.place[1] - self.place[1]]
    }

    fn edge_count(&self) -> f32 {
        one(self.edges[0]) + one(self.edges[1])
    }

    fn corner(&self) -> f32 {
        one(self.edges == [true; 2])
    }
}

/// The directions that take a tile nearer home, a bit for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Wishes(pub u8);

impl Wishes {
    pub const HOME: Self = Self(0);
    /// No tile wishes to go both ways.
    pub const NO_TILE: Self = Self(15);

    pub fn towards([rows, columns]: Offset) -> Self {
        let bits = [rows < 0, rows > 0, columns < 0, columns > 0].map(u8::from);
        Self(bits[0] | bits[1] << 1 | bits[2] << 2 | bits[3] << 3)
    }

    /// The bits of `direction` and its opposite.
    #[inline(always)]
    pub fn along(direction: Direction) -> u8 {
        3 << (direction as u8 & 2)
    }

    #[inline(always)]
    pub fn has(self, direction: Direction) -> bool {
        self.0 & Self::along(direction) == 1 << direction as u8
    }

    /// -1, 0 or 1 on each axis.
    fn heading(self) -> Offset {
        [self.0, self.0 >> 2].map(|bits| i32::from(bits >> 1 & 1) - i32::from(bits & 1))
    }
}

fn one(condition: bool) -> f32 {
    condition.into()
}

/// A tile on `cell`. The squares have far tiles moved early, while that is still cheap, and the rim
/// counts for more because the blank has less room there.
pub fn tile(cell: &Site, home: &Site) -> i16 {
    let [rows, columns] = cell.to(home).map(|it| it.abs() as f32);
    if rows + columns == 0.0 {
        return 0;
    }
    let misplaced = 46.0 * home.corner() + 61.0 * cell.corner() - 103.0 * cell.edge_count();
    let per_step =
        -49.0 + 52.0 * home.outwardness + 12.0 * home.edge_count() + 25.0 * cell.edge_count();
    let per_square = 12.0 + 4.9 * home.earliness;
    let axis = |steps: f32| 65.0 * one(steps > 0.0) + steps * (per_step + per_square * steps);
    (misplaced + axis(rows) + axis(columns) - 3.6 * rows * columns) as i16
}

/// The blank on `cell`, where `front` is the most remote cell that lacks its tile. Remote cells are
/// best finished first, or the blank must come back through finished ones.
pub fn blank(cell: &Site, front: &Site) -> i16 {
    let [rows, columns] = cell.to(front);
    let distance = (rows.abs() + columns.abs()) as f32;
    (42.0 * front.remoteness + 7.6 * distance + 12.0 * cell.edge_count()) as i16
}

/// By how many of the blank's next moves would take a tile nearer home.
#[inline(always)]
pub fn outlook(welcome_moves: usize) -> i32 {
    [164, 0, -52, -114][welcome_moves % 4]
}

/// Two tiles that are in their home line, in the wrong order.
#[inline(always)]
pub fn conflict(is_on_edge: bool) -> i32 {
    if is_on_edge { 253 } else { 71 }
}

/// Two tiles that are each on the other's home.
#[inline(always)]
pub fn swap() -> i32 {
    46
}

/// All that [`pair`] needs to know of two cells: their offset, where 2 stands for any more, and
/// whether they are neighbours along an edge.
pub fn relation(cell: &Site, other: &Site) -> (Offset, bool) {
    let offset = cell.to(other).map(|it| it.clamp(-2, 2));
    let is_along_edge =
        |axis: usize| offset[axis] == 0 && offset[1 - axis].abs() == 1 && cell.edges[axis];
    (offset, is_along_edge(0) || is_along_edge(1))
}

/// Two tiles, by the offset between their cells and that between their homes. Tiles in the wrong
/// order must pass each other, and neighbours that belong together can travel together.
pub fn pair((cells, is_along_edge): (Offset, bool), homes: Offset) -> i16 {
    let is_inverted = [0, 1].map(|axis| cells[axis] * homes[axis] < 0);
    let mut sum = 18.0 * one(is_inverted == [true; 2]);
    for (along, across) in [(0, 1), (1, 0)] {
        let (gap, drift) = (homes[along] * cells[along].signum(), homes[across].abs());
        if is_inverted[along] {
            sum += 12.0 + 27.0 * one(drift == 0);
        }
        if cells[across] != 0 || cells[along] == 0 {
            continue;
        }
        sum += 18.0 * one(gap < 0 && drift == 1) + 4.3 * one(gap == 0);
        if cells[along].abs() == 1 && (gap, drift) != (1, 0) {
            sum += 37.0 * one(is_along_edge) + 15.0 * (gap - 1).abs() as f32 + 2.7 * drift as f32;
        }
    }
    if cells.map(i32::abs) == [1, 1] {
        let strain = (homes[0] - cells[0]).abs() + (homes[1] - cells[1]).abs();
        sum += 3.6 * strain as f32;
    }
    sum as i16
}

/// Two tiles that are `offset` apart, by where they wish to go. The blank takes tiles home at no
/// loss only where each wishes for the cell that the one before it has left.
pub fn traffic(wishes: Wishes, offset: Offset, others: Wishes) -> i16 {
    let (mine, theirs) = (wishes.heading(), others.heading());
    // For each of the two: 1 if it wishes to go towards the other, and -1 if away.
    let approach = |axis: usize| [mine[axis], -theirs[axis]].map(|it| it * offset[axis].signum());
    let (along, across) = if offset[0] == 0 { (1, 0) } else { (0, 1) };
    let ([a, b], [c, d]) = (approach(along), approach(across));
    let homes = [wishes, others].map(|it| it == Wishes::HOME);
    let sum = match [offset[along].abs(), offset[across].abs()] {
        // Side by side: one wishes for the cell of the other, which is at home or would step aside.
        [1, 0] => {
            let wanted = |is_home: bool, aside: i32| 47.0 * one(is_home) - 29.0 * one(aside != 0);
            one(a > 0) * wanted(homes[1], theirs[across])
                + one(b > 0) * wanted(homes[0], mine[across])
        }
        // Both wish for the cell between them.
        [2, 0] => 17.0 * one(a + b == 2),
        // Round a corner: one follows the other.
        [1, 1] => -9.0 * (one(a * d < 0) + one(b * c < 0)) - 7.9 * one(homes[0] != homes[1]),
        _ => 0.0,
    };
    sum as i16
}
