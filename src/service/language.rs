//! The language in which a call is answered.

use http::HeaderMap;
use http::header::ACCEPT_LANGUAGE;

use crate::text::Language;

pub fn of(headers: &HeaderMap) -> Language {
    let header = headers.get(ACCEPT_LANGUAGE).and_then(|it| it.to_str().ok());
    header.map(Language::accepted).unwrap_or_default()
}
