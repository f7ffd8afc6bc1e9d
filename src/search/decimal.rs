//! Exact decimal numbers, so that 0.1 + 0.2 ties with 0.3.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

pub(super) const BILLION: u128 = 1_000_000_000;
const PLACES: i32 = 9;

/// A non-negative number, in billionths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decimal(pub(crate) u128);

/// What to do with digits past the ninth place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Up,
    Down,
}

impl Decimal {
    pub(crate) const ZERO: Self = Self(0);
    pub const ONE: Self = Self(BILLION);
    /// Only an estimate is ever infinite.
    pub(crate) const INFINITY: Self = Self(u128::MAX);
    /// The largest cost, estimate or weight. A weight times an estimate then fits in 128 bits with
    /// 18 decimal places.
    pub(crate) const LARGEST_INPUT: f64 = 1e9;

    pub const fn whole(number: u32) -> Self {
        Self(number as u128 * BILLION)
    }

    /// The integer part.
    pub(crate) const fn to_whole(self) -> u32 {
        (self.0 / BILLION) as u32
    }

    /// The decimal that `value` was most likely written as, or `None` outside 0 to
    /// [`Self::LARGEST_INPUT`].
    pub fn from_f64(value: f64, rounding: Rounding) -> Option<Self> {
        if !(0.0..=Self::LARGEST_INPUT).contains(&value) {
            return None;
        }
        // Two decimals of up to 15 digits never round to the same float.
        let billionths = (value * 1e9).round();
        if billionths < 1e15 && billionths / 1e9 == value {
            return Some(Self(billionths as u128));
        }
        let (mut digits, mut exponent) = split_scientific(&format!("{value:e}"));
        if exponent < -PLACES {
            // Digits past the fifteenth are rounding noise, as in 0.30000000000000004.
            (digits, exponent) = split_scientific(&format!("{value:.14e}"));
        }
        let shift = exponent + PLACES;
        let power = 10u128.saturating_pow(shift.unsigned_abs());
        Some(Self(match rounding {
            _ if shift >= 0 => digits * power,
            Rounding::Up => digits.div_ceil(power),
            Rounding::Down => digits / power,
        }))
    }

    /// The nearest float.
    #[inline]
    pub fn to_f64(self) -> f64 {
        if self.0 < 1 << f64::MANTISSA_DIGITS {
            self.0 as u64 as f64 / 1e9
        } else if self == Self::INFINITY {
            f64::INFINITY
        } else {
            nearest_float(self.0, PLACES)
        }
    }
}

/// The float nearest to `digits` / 10^`places`. It is parsed from text, since converting and then
/// dividing would round twice.
pub(super) fn nearest_float(digits: u128, places: i32) -> f64 {
    format!("{digits}e-{places}").parse().expect("digits and an exponent are a float")
}

/// Splits scientific notation into digits and a power of ten: "1.25e-3" gives (125, -5).
fn split_scientific(scientific: &str) -> (u128, i32) {
    let (mantissa, exponent) = scientific.split_once('e').expect("the format has an exponent");
    let digits = mantissa.replace('.', "");
    let exponent: i32 = exponent.parse().expect("the format's exponent is a number");
    (digits.parse().expect("the value has no sign"), exponent + 1 - digits.len() as i32)
}

impl Add for Decimal {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Decimal {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Sum for Decimal {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::INFINITY {
            return formatter.write_str("inf");
        }
        let text = format!("{}.{:09}", self.0 / BILLION, self.0 % BILLION);
        formatter.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::{Decimal, Rounding};

    fn rounded_down_and_up(value: f64) -> [String; 2] {
        [Rounding::Down, Rounding::Up]
            .map(|rounding| Decimal::from_f64(value, rounding).unwrap().to_string())
    }

    #[test]
    fn nine_places_are_exact() {
        for text in ["0", "10", "0.1", "0.000000001", "1234567.123456789", "1000000000"] {
            let value: f64 = text.parse().unwrap();
            assert_eq!(rounded_down_and_up(value), [text, text]);
            assert_eq!(Decimal::from_f64(value, Rounding::Up).unwrap().to_f64(), value);
        }
        assert_eq!(rounded_down_and_up(-0.0), ["0", "0"]);
    }

    #[test]
    fn float_noise_is_dropped_before_rounding() {
        assert_eq!(rounded_down_and_up(0.1 + 0.2), ["0.3", "0.3"]);
        assert_eq!(rounded_down_and_up(0.1 + 0.7), ["0.8", "0.8"]);
    }

    #[test]
    fn further_places_round_in_the_given_direction() {
        assert_eq!(rounded_down_and_up(2f64.sqrt()), ["1.414213562", "1.414213563"]);
        assert_eq!(rounded_down_and_up(1e-300), ["0", "0.000000001"]);
    }

    #[test]
    fn numbers_out_of_range_are_refused() {
        for value in [-1e-9, 1e9 + 1.0, f64::NAN, f64::INFINITY] {
            assert_eq!(Decimal::from_f64(value, Rounding::Up), None);
        }
    }
}
