//! Facts about the 15-puzzle.

use super::board::Shape;

pub(crate) const SHAPE: Shape = Shape { width: 4, height: 4 };

/// No board is further from a goal whose blank is in a corner (Brüngger and others 1999).
const MAX_CORNER_DISTANCE: usize = 80;

/// An upper bound on any board's distance from a goal whose blank is in this cell. Moving that
/// blank to the nearest corner gives a goal that every board reaches in 80 moves, and the blank can
/// then move back.
pub(crate) const fn max_distance(blank: usize) -> usize {
    // Rows and columns 1 and 2 are one move from the rim.
    MAX_CORNER_DISTANCE + [0, 1, 1, 0][SHAPE.row(blank)] + [0, 1, 1, 0][SHAPE.column(blank)]
}
