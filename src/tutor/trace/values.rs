//! Checks the g, h and f that a student gave, and works out what a wrong one implies.

use super::method::Method;
use crate::search::decimal::{Decimal, Rounding};
use crate::search::priority::Formula;
use crate::search::problem::{Cost, Node, NodeOf, Problem};
use crate::tutor::answer::Values;

/// A value with a root may be rounded to one place, or summed from 1.4s, but not be a move's slip off.
const ROOT_SHARE: f64 = 0.0102;
const MAX_ROOT_ERROR: f64 = 0.3;

#[derive(Clone, Copy)]
pub struct WrongValue {
    pub name: &'static str,
    pub given: f64,
    pub right: f64,
}

/// Those that count: a search with no f has only a g.
pub fn graded(method: &Method, given: Values) -> Values {
    if method.formula() == Formula::NONE { Values { h: None, f: None, ..given } } else { given }
}

/// Not those that repeat `earlier` slips, nor an f that follows from a wrong g or h. `terms` is
/// the most that g can be a sum of.
pub fn wrong<P: Problem>(
    method: &Method,
    (given, earlier): (Values, Values),
    node: &NodeOf<P>,
    terms: usize,
) -> Vec<WrongValue> {
    let given = graded(method, given);
    if given == Values::default() {
        return Vec::new();
    }
    let (g, h) = (node.g.decimal(), node.h.decimal());
    let [f, asked_f] = [method.formula(), method.asked_formula].map(|it| it.f(g, h).to_f64());
    let own = |value: Option<f64>, right| value.and_then(decimal).unwrap_or(right);
    let own_f = || method.formula().f(own(given.g.or(earlier.g), g), own(given.h.or(earlier.h), h));
    let is_new_f = |&given: &f64| {
        !agrees::<P>(given, asked_f, terms) && !agrees::<P>(given, own_f().to_f64(), terms)
    };
    let values = [
        ("g", given.g, earlier.g, g.to_f64()),
        ("h", given.h, earlier.h, h.to_f64()),
        ("f", given.f.filter(is_new_f), earlier.f, f),
    ];
    Vec::from_iter(values.into_iter().filter_map(|(name, given, earlier, right)| {
        let given = given.filter(|&it| !agrees::<P>(it, right, terms) && Some(it) != earlier)?;
        Some(WrongValue { name, given, right })
    }))
}

/// What becomes of a wrong value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Carry {
    /// It was only written wrongly.
    Nothing,
    /// The student goes on from it. These two say which is to blame for a wrong f.
    G,
    H,
}

/// The g and h that the student has for a node.
pub fn carried<S, C: Cost>(
    method: &Method,
    given: Values,
    node: &Node<S, C>,
    carry: Carry,
) -> (C, C) {
    let Values { mut g, mut h, f } = graded(method, given);
    let Formula { g_weight, h_weight } = method.formula();
    let [g_weight, h_weight] = [g_weight, h_weight].map(Decimal::to_f64);
    let [right_g, right_h] = [node.g, node.h].map(|it| it.decimal().to_f64());
    match (carry, f) {
        (Carry::Nothing, _) => return (node.g, node.h),
        (Carry::G, Some(f)) => g = g.or(Some((f - h_weight * h.unwrap_or(right_h)) / g_weight)),
        (Carry::H, Some(f)) => h = h.or(Some((f - g_weight * g.unwrap_or(right_g)) / h_weight)),
        (_, None) => {}
    }
    let cost = |value: Option<f64>| {
        Decimal::from_f64((value? * 1e9).round() / 1e9, Rounding::Down).map(C::from_decimal)
    };
    (cost(g).unwrap_or(node.g), cost(h).unwrap_or(node.h))
}

fn decimal(value: f64) -> Option<Decimal> {
    if value == f64::INFINITY {
        Some(Decimal::INFINITY)
    } else {
        Decimal::from_f64(value, Rounding::Down)
    }
}

/// Allows for the noise in a student's own floats and, in a value of more than nine places, for
/// our rounding of each of its terms.
pub fn agrees<P: Problem>(given: f64, right: f64, terms: usize) -> bool {
    if given == right || given.is_infinite() || right.is_infinite() {
        return given == right;
    }
    let has_root = P::HAS_ROOTS && ((right * 1e4).round() - right * 1e4).abs() > 1e-6;
    if has_root && (given - right).abs() <= (ROOT_SHARE * right).clamp(0.05, MAX_ROOT_ERROR) {
        return true;
    }
    let [down, up] = [Rounding::Down, Rounding::Up].map(|way| Decimal::from_f64(given, way));
    let rounding = if down == up { 0.0 } else { 1e-9 * terms as f64 };
    (given - right).abs() <= (1e-7 * right).min(1e-6) + 4.0 * f64::EPSILON * right + rounding
}
