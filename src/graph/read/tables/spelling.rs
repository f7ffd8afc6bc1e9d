//! Refuses two names that are probably one, such as `ULM` and `Ulm`.

use std::borrow::Cow;
use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};

use crate::graph::read::Draft;
use crate::solve::notation::ReadError;
use crate::text::table::Table;
use crate::text::{Excerpt, LineError, message, narrow};

/// Shorter names, such as `a` and `A`, often differ only in case on purpose.
const MIN_CHARACTERS: usize = 3;

/// Checks the nodes from `first_new` on, which the table has added. Quotes around either name show
/// that the difference is meant.
pub(super) fn check(
    table: &Table<'_>,
    first_new: usize,
    draft: &mut Draft<'_>,
) -> Result<(), ReadError> {
    if first_new == draft.builder.names().count() {
        return Ok(());
    }
    let quoted = LazyCell::new(|| {
        let lines = table.lines.clone().map(|line| line.text);
        HashSet::from_iter(lines.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2)))
    });
    // Most large graphs have numbers as names, which are their own keys and need no entry.
    let mut spellings = HashMap::default();
    let mut key_bytes = 0;
    for node in 0..draft.builder.names().count() as u32 {
        let names = draft.builder.names();
        let name = names.get(node);
        let Cow::Owned(key) = key(name) else { continue };
        key_bytes += key.len();
        let twin =
            names.find(&key).filter(|&twin| twin != node).or_else(|| spellings.insert(key, node));
        if let Some(twin) = twin {
            let [first, second] = [twin.min(node), twin.max(node)].map(|node| names.get(node));
            if twin.max(node) as usize >= first_new
                && !quoted.contains(first)
                && !quoted.contains(second)
            {
                return Err(refusal(table, [first, second]).into());
            }
        }
        draft.checkpoint(key_bytes + 64 * spellings.len())?;
    }
    Ok(())
}

/// The name in lower case, narrow and without spaces. A space between digits stays, since `1 11`
/// and `11 1` are two states.
fn key(name: &str) -> Cow<'_, str> {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !byte.is_ascii_uppercase();
    if name.bytes().all(is_plain) || name.chars().nth(MIN_CHARACTERS - 1).is_none() {
        return name.into();
    }
    let mut key = String::with_capacity(name.len());
    for word in name.split_whitespace() {
        if key.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            key.push(' ');
        }
        key.extend(word.chars().map(narrow).flat_map(char::to_lowercase));
    }
    key.into()
}

fn refusal(table: &Table<'_>, [first, second]: [&str; 2]) -> LineError {
    let has_name = |text: &str| {
        text.match_indices(second).any(|(at, _)| {
            !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + second.len()..].starts_with(char::is_alphanumeric)
        })
    };
    let line = table.lines.clone().find(|line| has_name(line.text)).map_or(1, |line| line.number);
    let [first, second] = [first, second].map(Excerpt::of);
    LineError { line, cause: message!("names-differ-slightly", first, second) }
}
