//! Exact distances between the positions of nodes.

use crate::search::decimal::Decimal;
use crate::solve::distance::Distance;

/// What a diagonal move costs beyond a straight one, in billionths. It is rounded up, as a cost is.
const DIAGONAL_EXTRA: u128 = 414_213_563;

/// A position in whole billionths, which keeps 0.3 - 0.1 equal to 0.2.
pub(super) type Point = [i64; 2];

pub(super) fn to_point(position: [f64; 2]) -> Point {
    position.map(|coordinate| (coordinate * 1e9).round() as i64)
}

impl Distance {
    /// An exact integer that grows with the distance between two points, such as its square.
    pub(super) fn measure(self, [x, y]: Point, [other_x, other_y]: Point) -> u128 {
        let [across, down] = [x.abs_diff(other_x), y.abs_diff(other_y)].map(u128::from);
        match self {
            Self::Manhattan => across + down,
            Self::Euclidean => across * across + down * down,
            Self::Octile => across.max(down) * Decimal::ONE.0 + across.min(down) * DIAGONAL_EXTRA,
            Self::Chebyshev => across.max(down),
        }
    }

    /// The measure of a straight line of this length, in billionths.
    pub(super) fn measure_of_length(self, length: u64) -> u128 {
        self.measure([0, 0], [length as i64, 0])
    }

    /// The distance to the nearest of `goals`, in billionths and rounded down.
    #[inline]
    pub(super) fn to_nearest(self, point: Point, goals: &[Point]) -> u64 {
        let measures = goals.iter().map(|&goal| self.measure(point, goal));
        let nearest = measures.min().unwrap_or(0);
        let distance = match self {
            Self::Euclidean => square_root(nearest).into(),
            Self::Octile => nearest / Decimal::ONE.0,
            Self::Manhattan | Self::Chebyshev => nearest,
        };
        distance.min(Decimal::whole(Decimal::LARGEST_INPUT as u32).0) as u64
    }
}

/// Whether two points are no further apart than `cost`, in billionths.
pub(super) fn fits(distance: Distance, [one, other]: [Point; 2], cost: u64) -> bool {
    distance.measure(one, other) <= distance.measure_of_length(cost)
}

/// As `isqrt`, which takes longer than the rest of an expansion. Below 2^104, a float's root is off
/// by at most 1.
#[inline]
fn square_root(square: u128) -> u64 {
    if square >> 104 != 0 {
        return square.isqrt() as u64;
    }
    let (high, low) = ((square >> 52) as i64, (square % (1 << 52)) as i64);
    let guess = (high as f64 * (1u64 << 52) as f64 + low as f64).sqrt() as i64 as u64;
    let is_within = |root: u64| u128::from(root) * u128::from(root) <= square;
    guess + u64::from(is_within(guess + 1)) - u64::from(!is_within(guess))
}

#[cfg(test)]
mod tests {
    #[test]
    fn square_roots_are_exact_beside_every_square() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let root = u128::from(random.u64(..) >> random.u32(2..64));
            for square in [(root * root).saturating_sub(1), root * root, root * (root + 1)] {
                assert_eq!(u128::from(super::square_root(square)), square.isqrt());
            }
        }
    }
}
