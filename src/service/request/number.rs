//! Numbers and enums, refused where they are out of range.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::search::decimal::{Decimal, Rounding};
use crate::service::refusal::Refusal;

/// The longest `google.protobuf.Duration`: 10,000 years.
const MAX_SECONDS: i64 = 315_576_000_000;

pub fn count<T: TryFrom<i64>>(field: &str, value: impl Into<i64>) -> Result<T, Refusal> {
    let value = value.into();
    T::try_from(value).map_err(|_| Refusal::new(field, format!("{value} is negative")))
}

pub fn within(field: &str, value: i32, range: RangeInclusive<usize>) -> Result<usize, Refusal> {
    usize::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        Refusal::new(field, format!("{value} is not between {} and {}", range.start(), range.end()))
    })
}

pub fn decimal(field: impl Display, value: f64, rounding: Rounding) -> Result<Decimal, Refusal> {
    Decimal::from_f64(value, rounding).ok_or_else(|| {
        let cause = match value {
            _ if !value.is_finite() => "not a finite number",
            ..0.0 => "negative",
            _ => "too large; the limit is 1000000000",
        };
        Refusal::new(field, format!("{value:?} is {cause}"))
    })
}

/// Rounded down, so that an admissible h stays so.
pub fn estimate(field: impl Display, h: f64) -> Result<Decimal, Refusal> {
    if h == f64::INFINITY { Ok(Decimal::INFINITY) } else { decimal(field, h, Rounding::Down) }
}

pub fn duration(field: &str, value: pbjson_types::Duration) -> Result<Duration, Refusal> {
    match (value.seconds, value.nanos) {
        (..0, _) | (_, ..0) => Err(Refusal::new(field, "the duration is negative")),
        (seconds @ ..=MAX_SECONDS, nanos @ ..1_000_000_000) => {
            Ok(Duration::new(seconds as u64, nanos as u32))
        }
        _ => Err(Refusal::new(field, "too large for a duration")),
    }
}

pub fn variant<E: TryFrom<i32>>(field: &str, number: i32) -> Result<E, Refusal> {
    E::try_from(number).map_err(|_| Refusal::new(field, format!("{number} is not a known value")))
}

/// `None` for the unspecified value.
pub fn meaning<Named: PartialEq, T: Copy>(table: &[(Named, T)], named: Named) -> Option<T> {
    table.iter().find(|it| it.0 == named).map(|it| it.1)
}

pub fn number_of<Named: Copy + Into<i32>, T: Copy + PartialEq>(
    table: &[(Named, T)],
    value: Option<T>,
) -> i32 {
    table.iter().find(|it| Some(it.1) == value).map_or(0, |it| it.0.into())
}
