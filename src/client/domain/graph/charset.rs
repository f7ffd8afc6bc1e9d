//! The encoding that a DOT or GraphML file declares. The API takes UTF-8, so only the client can
//! act on it.

use encoding_rs::{BIG5, Encoding, UTF_8, WINDOWS_1252};

/// The file's encoding, if it declares one other than UTF-8 or UTF-16.
pub(crate) fn declared(file: &[u8]) -> Option<&'static Encoding> {
    if file.starts_with(b"<?xml") { declared_in_xml(file) } else { declared_in_dot(file) }
}

/// The `encoding` of an XML declaration.
fn declared_in_xml(xml: &[u8]) -> Option<&'static Encoding> {
    let declaration = xml.split(|&byte| byte == b'>').next()?;
    let label = after(declaration, b"encoding")?.split(|byte| b"\"'".contains(byte)).nth(1)?;
    Encoding::for_label(label).filter(|encoding| encoding.output_encoding() != UTF_8)
}

/// Latin-1 or Big5, if `charset` names one outside comments and strings. Graphviz knows no others
/// but UTF-8.
fn declared_in_dot(mut dot: &[u8]) -> Option<&'static Encoding> {
    let mut is_quoted = false;
    let value = loop {
        dot = match (dot, is_quoted) {
            ([], _) => return None,
            ([b'"', rest @ ..], _) => {
                is_quoted = !is_quoted;
                rest
            }
            ([b'\\', _, rest @ ..], true) => rest,
            ([b'#', ..] | [b'/', b'/', ..], false) => after(dot, b"\n")?,
            ([b'/', b'*', rest @ ..], false) => after(rest, b"*/")?,
            ([b'c', b'h', b'a', b'r', b's', b'e', b't', rest @ ..], false) => {
                match rest.trim_ascii_start() {
                    [b'=', value @ ..] => break value.trim_ascii_start(),
                    _ => rest,
                }
            }
            ([_, rest @ ..], _) => rest,
        };
    };
    let name =
        value.strip_prefix(b"\"").unwrap_or(value).iter().filter(|byte| !b"-_".contains(byte));
    let name = name.take_while(|byte| byte.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase);
    match &Vec::from_iter(name)[..] {
        b"latin1" | b"l1" | b"iso88591" | b"isoir100" => Some(WINDOWS_1252),
        b"big5" => Some(BIG5),
        _ => None,
    }
}

/// What follows the first occurrence of `end`.
fn after<'a>(text: &'a [u8], end: &[u8]) -> Option<&'a [u8]> {
    text.windows(end.len()).position(|window| window == end).map(|at| &text[at + end.len()..])
}

#[cfg(test)]
mod tests {
    use super::declared;

    #[test]
    fn only_an_xml_declaration_names_the_encoding_of_xml() {
        let name = |file: &str| declared(file.as_bytes()).map(|encoding| encoding.name());
        assert_eq!(name("<?xml version='1.0' encoding = 'GB2312'?><graphml/>"), Some("GBK"));
        assert_eq!(name("<?xml version='1.0' encoding='UTF-16'?><graphml/>"), None);
        assert_eq!(name("<?xml version='1.0'?><graphml encoding='latin1' charset=big5/>"), None);
    }
}
