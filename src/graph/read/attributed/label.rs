//! Finds a value that is written in a label, as in `S h=5` or `ferry (cost: 2)`.

use super::Attribute;
use crate::graph::read::source::Fault;
use crate::search::decimal::Decimal;
use crate::text::{Excerpt, Message, message, number};

const SIGNS: [char; 2] = ['=', ':'];

pub(super) struct Stated {
    pub amount: Decimal,
    /// What else the label says.
    pub rest: String,
}

/// The value that the label gives to one of `names`.
pub(super) fn stated(
    label: Attribute<'_>,
    names: &[&str],
    read: fn(&str) -> Result<Decimal, Message>,
) -> Result<Option<Stated>, Fault> {
    let text = label.text;
    let fault = |cause: Message| label.fault(message!("in-label", text = Excerpt::of(text), cause));
    let mut found = None;
    // A name is sought only since the previous sign, so that a label is read in linear time.
    let mut after_previous_sign = 0;
    for (at, sign) in text.match_indices(SIGNS) {
        let start = std::mem::replace(&mut after_previous_sign, at + 1);
        let (before, name) = split_last_name(&text[start..at]);
        let before = &text[..start + before.len()];
        if !names.iter().any(|known| known.eq_ignore_ascii_case(name)) {
            continue;
        }
        // "H: Hospital" gives no value.
        let (word, _) = split_first_figure(text[at + 1..].split(SIGNS).next().unwrap_or_default());
        if sign == ":" && !word.contains(char::is_numeric) && !number::is_infinity(word) {
            continue;
        }
        let (figure, after) = split_first_figure(&text[at + 1..]);
        let amount = read(figure).map_err(|cause| fault(message!("value-unread", name, cause)))?;
        let rest = format!("{} {}", before.trim_end_matches(is_gap), after.trim_matches(is_gap));
        if found.replace(Stated { amount, rest: rest.trim().into() }).is_some() {
            return Err(fault(message!("value-twice", name)));
        }
    }
    Ok(found)
}

/// Splits off the last word, without an argument such as that of `h(n)`.
fn split_last_name(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    let call = text.strip_suffix(')').and_then(|call| call.rsplit_once('('));
    let text = call.map_or(text, |(function, _)| function);
    let (before, name) = text.rsplit_once(is_gap).unwrap_or(("", text));
    // "f = g + h = 7" does not give h.
    if before.trim_end().ends_with('+') { (text, "") } else { (before, name) }
}

/// Splits off the first word. That is all of `1,5`, `1 000` or `2 + 3`, so that these are refused
/// and not read in part.
fn split_first_figure(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let continues = |next: char| next.is_numeric() || "+*/".contains(next);
    let ends = |&(at, character): &(usize, char)| match character {
        ',' | ' ' => !text[at + 1..].starts_with(continues) && !text[..at].ends_with('+'),
        other => is_gap(other),
    };
    text.split_at(text.char_indices().find(ends).map_or(text.len(), |(at, _)| at))
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || ",;|()[]{}".contains(character)
}
