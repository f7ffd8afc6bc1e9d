//! Numbers and enums, refused where they are out of range.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::search::decimal::{Decimal, Rounding};
use crate::service::failure::Failure;
use crate::text::message;

/// The longest `google.protobuf.Duration`: 10,000 years.
const MAX_SECONDS: i64 = 315_576_000_000;

pub(crate) fn count<T: TryFrom<i64>>(field: &str, value: impl Into<i64>) -> Result<T, Failure> {
    let value = value.into();
    T::try_from(value)
        .map_err(|_| Failure::invalid(field, message!("number-negative", text = value)))
}

pub(crate) fn within(
    field: &str,
    value: i32,
    range: RangeInclusive<usize>,
) -> Result<usize, Failure> {
    usize::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        Failure::invalid(
            field,
            message!("not-between", value, min = range.start(), max = range.end()),
        )
    })
}

pub(crate) fn decimal(
    field: impl Display,
    value: f64,
    rounding: Rounding,
) -> Result<Decimal, Failure> {
    Decimal::from_f64(value, rounding).ok_or_else(|| {
        let text = format!("{value:?}");
        let cause = match value {
            _ if !value.is_finite() => message!("not-finite", text),
            ..0.0 => message!("number-negative", text),
            _ => message!("number-too-large", text, limit = Decimal::LARGEST_INPUT),
        };
        Failure::invalid(field, cause)
    })
}

/// An h. It is rounded down, so that an admissible h stays so.
pub(crate) fn estimate(field: impl Display, h: f64) -> Result<Decimal, Failure> {
    if h == f64::INFINITY { Ok(Decimal::INFINITY) } else { decimal(field, h, Rounding::Down) }
}

pub(crate) fn duration(field: &str, value: pbjson_types::Duration) -> Result<Duration, Failure> {
    match (value.seconds, value.nanos) {
        (..0, _) | (_, ..0) => Err(Failure::invalid(field, message!("duration-negative"))),
        (seconds @ ..=MAX_SECONDS, nanos @ ..1_000_000_000) => {
            Ok(Duration::new(seconds as u64, nanos as u32))
        }
        _ => Err(Failure::invalid(field, message!("duration-too-large"))),
    }
}

pub(crate) fn variant<E: TryFrom<i32>>(field: &str, number: i32) -> Result<E, Failure> {
    E::try_from(number).map_err(|_| Failure::invalid(field, message!("unknown-value", number)))
}

/// What an enum's number means by `table`, or `None` for the unspecified value.
pub(crate) fn enumerated<Named: TryFrom<i32> + PartialEq, T: Copy>(
    field: &str,
    number: i32,
    table: &[(Named, T)],
) -> Result<Option<T>, Failure> {
    variant(field, number).map(|named| meaning(table, named))
}

pub(crate) fn meaning<Named: PartialEq, T: Copy>(table: &[(Named, T)], named: Named) -> Option<T> {
    table.iter().find(|(name, _)| *name == named).map(|&(_, meaning)| meaning)
}

/// The enum's number for `value`, or that of the unspecified value.
pub(crate) fn number_of<Named: Copy + Into<i32>, T: Copy + PartialEq>(
    table: &[(Named, T)],
    value: Option<T>,
) -> i32 {
    table.iter().find(|&&(_, meaning)| Some(meaning) == value).map_or(0, |&(name, _)| name.into())
}
