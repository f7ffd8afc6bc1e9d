//! The distance metrics that serve as heuristics in domains whose states have coordinates.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Distance {
    Manhattan,
    Euclidean,
    Octile,
    Chebyshev,
}
