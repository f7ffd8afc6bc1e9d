//! Removes what surrounds a board: comments, a table's rules and heading, and an assignment.

use std::borrow::Cow;

use super::tokens::is_blank_word;

/// How to read a `#` that no word follows.
#[derive(Clone, Copy, PartialEq)]
pub enum BareHash {
    Comment,
    Kept,
}

pub fn strip(text: &str, bare_hash: BareHash) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b',' | b'/' | b'[' | b']')) {
        return Cow::Borrowed(text);
    }
    // Common Lisp prints a matrix as #2A((1 2) (3 0)).
    let text = text.trim_start().strip_prefix("#2A").unwrap_or(text);

    let mut kept = String::with_capacity(text.len());
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let is_heading = kept.is_empty()
            && !line.contains(|character: char| character.is_ascii_digit())
            && lines.peek().is_some_and(|next| is_rule(next));
        let line = without_comment(line, bare_hash);
        if !is_heading && !is_rule(line) {
            kept.push_str(line);
            kept.push('\n');
        }
    }
    // NumPy's element type, and LaTeX's matrix.
    for (opening, closing) in [("dtype=", ')'), ("\\begin{", '}'), ("\\end{", '}')] {
        if let Some(start) = kept.find(opening) {
            let end = kept[start..].find(closing).map_or(kept.len(), |length| start + length + 1);
            kept.replace_range(start..end, "");
        }
    }
    kept.drain(..label_length(&kept));
    Cow::Owned(kept)
}

fn without_comment(line: &str, bare_hash: BareHash) -> &str {
    let line = ["//", "%"].into_iter().fold(line, |line, sign| match line.split_once(sign) {
        Some((before, after)) if first_word(after).is_some() => before,
        _ => line,
    });
    let Some(hash) = line.find('#') else { return line };
    match (bare_hash, first_word(&line[hash..])) {
        (BareHash::Comment, _) => &line[..hash],
        (BareHash::Kept, None) => line,
        (BareHash::Kept, Some(word)) => {
            let comment = line[..hash + word].rfind('#').unwrap_or(hash);
            line[..comment].trim_end_matches('#')
        }
    }
}

/// Where the first word begins, unless that word is a blank.
fn first_word(text: &str) -> Option<usize> {
    let start = text.find(char::is_alphabetic)?;
    let word = text[start..].split(|letter: char| !letter.is_alphabetic()).next()?;
    (!is_blank_word(word)).then_some(start)
}

/// A line such as "+---+---+" or a code fence. One mark alone may be the blank.
fn is_rule(line: &str) -> bool {
    let is_stroke = |mark| "-=+|:_*#.~ \t".contains(mark) || ('─'..='▟').contains(&mark);
    let line = line.trim();
    line.starts_with("```") && !line.contains(|character: char| character.is_ascii_digit())
        || line.chars().count() > 2 && line.chars().all(is_stroke)
}

/// The length of "int board[3][3] =" or "Start:", if the text begins with the like.
fn label_length(text: &str) -> usize {
    let ends_label = |sign| {
        let (label, rest) = text.split_once(sign)?;
        let first = label.chars().find(|character| character.is_alphanumeric())?;
        let is_label = first.is_alphabetic() && !label.trim().contains('\n');
        (is_label && !rest.contains(sign)).then_some(label.len() + 1)
    };
    ends_label('=').or_else(|| ends_label(':')).unwrap_or(0)
}
