//! Several items in one piece of text: `S, B, C`, `S -> B -> C` or `S B C`.

use std::ops::Range;

use super::{Excerpt, Message, message};

pub(crate) const ARROWS: [&str; 7] = ["-->", "->", "=>", "→", "⇒", "⟶", "➔"];
const PUNCTUATION: &str = ",;|，；、\r\n";
const MAX_BYTES: usize = 1 << 20;
/// In an item that no separator sets off. It keeps the work linear.
const MAX_WORDS: usize = 12;

pub(crate) fn has_arrow(text: &str) -> bool {
    ARROWS.iter().any(|arrow| text.contains(arrow))
}

/// The text with a comma for each arrow that is not in quotes.
pub(crate) fn arrows_to_commas(text: &str) -> String {
    let replace =
        |part: &str| ARROWS.iter().fold(part.to_owned(), |part, arrow| part.replace(arrow, ","));
    let parts = text.split('"').enumerate();
    let parts =
        parts.map(|(index, part)| if index % 2 == 0 { replace(part) } else { part.to_owned() });
    Vec::from_iter(parts).join("\"")
}

/// What stands between arrows, commas and the like.
pub(crate) fn pieces(text: &str) -> Vec<&str> {
    split(text, PUNCTUATION)
}

/// The one way to read all of the text as items, which may have spaces or commas of their own.
pub(crate) fn items(
    text: &str,
    is_item: impl Fn(&str) -> bool,
) -> Result<Option<Vec<&str>>, Message> {
    if text.len() > MAX_BYTES {
        return Err(message!("too-long", limit = "1 MiB"));
    }
    let split_at = |separators| {
        Some(split(text, separators)).filter(|pieces| pieces.iter().all(|piece| is_item(piece)))
    };
    match ["", ";；", ",，", PUNCTUATION].into_iter().find_map(split_at) {
        Some(items) => Ok(Some(items)),
        None => Ok(group_words(text, &is_item)?.or_else(|| split_at(" "))),
    }
}

/// At every arrow, and at each of `separators`.
fn split<'a>(text: &'a str, separators: &str) -> Vec<&'a str> {
    let pieces = ARROWS.iter().fold(vec![text], |pieces, arrow| {
        pieces.iter().flat_map(|piece| piece.split(arrow)).collect()
    });
    let pieces = pieces.into_iter().flat_map(|piece| piece.split(|it| separators.contains(it)));
    pieces.map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// Word segmentation, by dynamic programming.
fn group_words(text: &str, is_item: impl Fn(&str) -> bool) -> Result<Option<Vec<&str>>, Message> {
    let words = words(text);
    let span = |first: usize, end: usize| &text[words[first].start..words[end - 1].end];
    // For the first n words: in how many ways they can be read, and where the last item begins.
    let mut readings = vec![(0_u8, 0); words.len() + 1];
    readings[0].0 = 1;
    for first in 0..words.len() {
        let (count, _) = readings[first];
        for (end, reading) in readings.iter_mut().enumerate().skip(first + 1).take(MAX_WORDS) {
            if count > 0 && is_item(span(first, end)) {
                *reading = (reading.0.saturating_add(count), first);
            }
        }
    }
    let (mut items, mut end) = (Vec::new(), words.len());
    match readings[end].0 {
        0 => return Ok(None),
        1 => {}
        _ => return Err(message!("several-splits", text = Excerpt::of(text))),
    }
    while end > 0 {
        let (_, first) = readings[end];
        items.push(span(first, end));
        end = first;
    }
    items.reverse();
    Ok(Some(items))
}

fn words(text: &str) -> Vec<Range<usize>> {
    let is_gap =
        |it: char| it.is_whitespace() || PUNCTUATION.contains(it) || "->–—→⇒⟶➔".contains(it);
    let mut words: Vec<Range<usize>> = Vec::new();
    for (start, character) in text.char_indices().filter(|(_, it)| !is_gap(*it)) {
        let end = start + character.len_utf8();
        match words.last_mut() {
            Some(word) if word.end == start => word.end = end,
            _ => words.push(start..end),
        }
    }
    words
}
