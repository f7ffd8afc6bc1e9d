//! A shortest length as a scenario gives it: rounded, and from another square root of 2.

use crate::text::{Message, number};

/// C's `%g`, which wrote most scenarios, keeps this many digits and drops final zeros.
const SIGNIFICANT_DIGITS: i32 = 6;
/// No scenario is rounded to fewer, so "6" is 6.00 and does not agree with 6.41.
const MIN_DECIMALS: i32 = 2;
/// For each unit of length: many scenarios have their square root of 2 in single precision.
const DRIFT: f64 = 1e-7;

pub struct Length {
    pub value: f64,
    tolerance: f64,
}

impl Length {
    pub fn read(text: &str) -> Result<Self, Message> {
        let value = number::amount(text)?;
        let (figure, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let written = figure.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
        let written = written.saturating_sub(exponent.parse().unwrap_or(0));
        let whole_digits = value.max(1.0).log10() as i32 + 1;
        let decimals = written.max(MIN_DECIMALS.min(SIGNIFICANT_DIGITS - whole_digits));
        Ok(Self { value, tolerance: 0.5 * 0.1f64.powi(decimals) + DRIFT * value })
    }

    pub fn agrees_with(&self, cost: f64) -> bool {
        (cost - self.value).abs() <= self.tolerance
    }
}
