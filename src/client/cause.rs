//! What the server's description of a refused field says, in whichever language it came.

use crate::text::{Language, message};

/// The description's language, if it says that the field is absent.
pub fn missing(description: &str) -> Option<Language> {
    let opening = message!("opening-missing");
    Language::ALL.into_iter().find(|&it| description.starts_with(&opening.text(it)))
}

/// The description's language, the line with which it begins, and the rest of it.
pub fn at_line(description: &str) -> Option<(Language, &str, &str)> {
    let line = description.split(|it: char| !it.is_ascii_digit()).find(|it| !it.is_empty())?;
    let opening = message!("at-line", line, cause = "");
    let rest = |language| description.strip_prefix(&opening.text(language));
    Language::ALL.into_iter().find_map(|language| Some((language, line, rest(language)?)))
}
