//! Tells a comment from cells, since `#` and `%` begin comments and are also walls.

use super::legend::{LETTERS, Meanings};

/// Whether text that begins with a comment sign is cells. A comment goes on with a space or a
/// letter, and has more words than it has walls and dots.
pub(super) fn are_cells(text: &str, own: &Meanings) -> bool {
    let rest = text.trim_start_matches(['#', '/', '%']);
    // A run of terrain, such as `www`, is no word, and nor is a run of letters that have meanings.
    let is_word = |word: &&str| {
        let is_unknown = |letter: &char| !LETTERS.contains(*letter) && !own.contains_key(letter);
        let mut unknown = word.chars().filter(is_unknown);
        word.len() >= 3 && unknown.next().is_some_and(|first| unknown.any(|other| other != first))
    };
    let words = || rest.split(|mark: char| !mark.is_alphabetic()).filter(is_word).count();
    !rest.starts_with(|next: char| next == ' ' || next.is_alphabetic())
        || words() <= rest.bytes().filter(|byte| b"#%.".contains(byte)).count()
}
