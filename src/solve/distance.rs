//! The estimates that two positions give, in any domain that has them.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Distance {
    Manhattan,
    Euclidean,
    Octile,
    Chebyshev,
}
