//! A state with the marks that a list gives it: `1. S`, `S(2)` or `C*(3)`.

use super::line;
use super::states::States;
use crate::client::number;
use crate::proto::TraceStep;

/// `None` where the text is anything but one state of the problem.
pub fn step(text: &str, states: &States) -> Option<TraceStep> {
    if states.is_name(text) {
        return Some(TraceStep { state: text.into(), ..TraceStep::default() });
    }
    let step = line::labelled(after_ordinal(text).unwrap_or(text)).ok()?;
    if states.is_name(&step.state) {
        return Some(step);
    }
    let (state, f) = without_marks(&step.state);
    let is_clear = states.could_be(state) && f.zip(step.f).is_none_or(|(one, other)| one == other);
    is_clear.then(|| TraceStep { state: state.into(), f: f.or(step.f), ..step.clone() })
}

/// Takes off what `--tables` adds: f in brackets, and the star of a reopened node.
pub fn without_marks(text: &str) -> (&str, Option<f64>) {
    let bracket = || {
        let (state, f) = text.strip_suffix(')')?.rsplit_once('(')?;
        // A board may have each of its rows in brackets.
        let state = Some(state.trim_end()).filter(|it| !it.is_empty() && !it.ends_with(')'))?;
        Some((state, Some(number::amount(f.trim()).ok()?)))
    };
    let (state, f) = bracket().unwrap_or((text, None));
    // A star that stands apart, or on a board with no other blank, is the blank.
    let is_marked = |state: &&str| {
        !state.ends_with([' ', ',', '/'])
            && (f.is_some() || state.contains(|it: char| it.is_alphabetic() || "0_".contains(it)))
    };
    (state.strip_suffix('*').filter(is_marked).unwrap_or(state), f)
}

/// What follows `1.`, `1)`, `(1)` or `Step 1:`.
pub fn after_ordinal(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let word = text.split_at_checked(4).filter(|(word, _)| word.eq_ignore_ascii_case("step"));
    let text = word.map_or(text, |(_, rest)| rest).trim_start_matches([' ', '(']);
    let rest = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let rest = rest.strip_prefix(['.', ')', ':']).filter(|_| rest.len() < text.len())?;
    // "1.5" is a number.
    rest.starts_with(|it: char| !it.is_numeric()).then(|| rest.trim_start())
}
