//! One step as it is typed: `A`, `A 1 4 5` or `A g=1 f=5`.

use super::states::States;
use crate::client::number;
use crate::client::output::text::excerpt;
use crate::proto::TraceStep;

pub fn step(line: &str, states: &States) -> Result<TraceStep, String> {
    if states.is_name(line) {
        return Ok(TraceStep { state: line.into(), ..TraceStep::default() });
    }
    let step = labelled(line)?;
    if states.could_be(&step.state) {
        return Ok(step);
    }
    let (mut rest, mut values) = (line, Vec::new());
    while let Some((before, value)) = last_number(rest).filter(|_| values.len() < 3) {
        rest = before;
        values.push(value);
        if let ([f, h, g], true) = (values.as_slice(), states.could_be(bare(rest))) {
            return Ok(TraceStep {
                state: bare(rest).into(),
                g: Some(*g),
                h: Some(*h),
                f: Some(*f),
            });
        }
        if states.is_name(bare(rest)) {
            return Err(format!(
                "{} needs all three of g h f, or names for its numbers, as in f=5",
                excerpt(line.trim())
            ));
        }
    }
    // The server says what is wrong with the state, and need not quote its numbers.
    let is_whole = values.len() == 3 && matches!(states, States::Names { .. });
    Ok(if is_whole { TraceStep { state: bare(rest).into(), ..step } } else { step })
}

/// Takes values such as `g=1` or `(h: 2)` off the end.
pub fn labelled(line: &str) -> Result<TraceStep, String> {
    let (mut step, mut rest) = (TraceStep::default(), line);
    while let Some((before, value)) = rest.rsplit_once(['=', ':']) {
        let is_gap = |character| is_separator(character) || "()".contains(character);
        let Some((state, label)) = before.trim_end().rsplit_once(is_gap) else { break };
        let field = match label.to_lowercase().as_str() {
            "g" => &mut step.g,
            "h" => &mut step.h,
            "f" => &mut step.f,
            _ => break,
        };
        let value = number::amount(value.trim_matches(is_gap));
        if field.replace(value.map_err(|cause| format!("{label} {cause}"))?).is_some() {
            return Err(format!("{label} is given twice"));
        }
        rest = state;
    }
    Ok(TraceStep { state: bare(rest).into(), ..step })
}

fn last_number(text: &str) -> Option<(&str, f64)> {
    let (before, last) = text.trim_end_matches(is_separator).rsplit_once(is_separator)?;
    Some((before, number::amount(last.trim_matches('"')).ok()?))
}

/// Without the separators and quotes around it.
fn bare(state: &str) -> &str {
    let state = state.trim_matches(is_separator);
    state.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(state)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;|，；".contains(character)
}
