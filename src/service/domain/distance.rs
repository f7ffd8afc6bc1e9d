//! `Distance`, which graphs and grids share.

use crate::proto;
use crate::service::failure::Failure;
use crate::service::request::number;
use crate::solve::distance::Distance;

const DISTANCES: [(proto::Distance, Distance); 4] = [
    (proto::Distance::Manhattan, Distance::Manhattan),
    (proto::Distance::Euclidean, Distance::Euclidean),
    (proto::Distance::Octile, Distance::Octile),
    (proto::Distance::Chebyshev, Distance::Chebyshev),
];

pub(crate) fn read(field: &str, value: i32) -> Result<Option<Distance>, Failure> {
    number::enumerated(field, value, &DISTANCES)
}

pub(crate) fn write(distance: Option<Distance>) -> i32 {
    number::number_of(&DISTANCES, distance)
}
