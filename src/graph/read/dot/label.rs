//! Labels as the picture shows them, and the values written in them: `S\nh=5`, `cost: 2`.

use super::Fault;
use super::attributes::{Attributes, Key, Value};
use super::lexer::replace_escapes;
use crate::search::decimal::Decimal;
use crate::text::{Excerpt, Message, message, number};

pub(crate) const KEYS: [Key; 4] = [Key::Label, Key::XLabel, Key::HeadLabel, Key::TailLabel];
const SIGNS: [char; 2] = ['=', ':'];

/// Each on one line. `name` gives what an escape such as `\N` stands for.
pub(crate) fn shown(
    attributes: Attributes<'_>,
    name: impl Fn(char) -> Option<String>,
) -> impl Iterator<Item = Value<'_>> {
    KEYS.into_iter().filter_map(move |key| {
        let mut label = attributes.get(key)?;
        if label.text.contains(['\\', '&', '\n']) || label.text.trim() != label.text {
            // In Graphviz's order, so that a name is drawn as if it stood in the label.
            let named =
                replace_escapes(&label.text, |it| name(it).unwrap_or_else(|| format!("\\{it}")));
            let text = replace_escapes(&html_escape::decode_html_entities(&named), |it| match it {
                'n' | 'l' | 'r' => ' '.into(),
                other => other.into(),
            });
            label.text = text.trim().replace('\n', " ").into();
        }
        Some(label)
    })
}

/// The text of an HTML-like label. A line break or the end of a table's cell separates words.
pub(crate) fn without_tags(html: &str) -> String {
    let mut parts = html.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for (tag, after) in parts.map(|part| part.split_once('>').unwrap_or_default()) {
        let tag = tag.to_ascii_lowercase();
        text.extend([
            if tag.starts_with("br") || tag.starts_with("/td") { " " } else { "" },
            after,
        ]);
    }
    text
}

pub(crate) struct Stated {
    pub amount: Decimal,
    /// What else the label says.
    pub rest: String,
}

/// The value that the label gives to one of `names`.
pub(crate) fn stated(
    label: &Value,
    names: &[&str],
    read: fn(&str) -> Result<Decimal, Message>,
) -> Result<Option<Stated>, Fault> {
    let text = &*label.text;
    let fault =
        |cause: Message| label.fault(message!("dot-in-label", text = Excerpt::of(text), cause));
    let mut found = None;
    // Each sign is judged by the text up to its neighbours, so that a label is read in linear time.
    let mut start = 0;
    for (at, sign) in text.match_indices(SIGNS) {
        let start = std::mem::replace(&mut start, at + 1);
        let (before, name) = last_name(&text[start..at]);
        let before = &text[..start + before.len()];
        if !names.iter().any(|known| known.eq_ignore_ascii_case(name)) {
            continue;
        }
        // "H: Hospital" is a caption.
        let (word, _) = first_figure(text[at + 1..].split(SIGNS).next().unwrap_or_default());
        if sign == ":" && !word.contains(char::is_numeric) && !number::is_infinity(word) {
            continue;
        }
        let (figure, after) = first_figure(&text[at + 1..]);
        let amount = read(figure).map_err(|cause| fault(message!("value-unread", name, cause)))?;
        let rest = format!("{} {}", before.trim_end_matches(is_gap), after.trim_matches(is_gap));
        if found.replace(Stated { amount, rest: rest.trim().into() }).is_some() {
            return Err(fault(message!("value-twice", name)));
        }
    }
    Ok(found)
}

/// Splits off the last word, without an argument such as that of `h(n)`.
fn last_name(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    let call = text.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let text = call.map_or(text, |(function, _)| function);
    let (before, name) = text.rsplit_once(is_gap).unwrap_or(("", text));
    // The h of "f = g + h = 7" is not what is given.
    if before.trim_end().ends_with('+') { (text, "") } else { (before, name) }
}

/// All of `1,5`, `1 000` or `2 + 3`, so that these are refused and not read in part.
fn first_figure(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let continues = |it: char| it.is_numeric() || "+*/".contains(it);
    let ends = |&(at, character): &(usize, char)| match character {
        ',' | ' ' => !text[at + 1..].starts_with(continues) && !text[..at].ends_with('+'),
        other => is_gap(other),
    };
    text.split_at(text.char_indices().find(ends).map_or(text.len(), |(at, _)| at))
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || ",;|()[]{}".contains(character)
}
