//! Tells a file that is not text from text in another encoding, and names its format.

use infer::MatcherType;

use crate::text::{Message, message};

/// Refuses the formats that can pass for text in some encoding.
pub(crate) fn check_signature(bytes: &[u8]) -> Result<(), Message> {
    match bytes {
        _ if bytes.starts_with(b"%PDF-") => Err(message!("file-is-document", format = "PDF")),
        _ if bytes.starts_with(br"{\rtf") => Err(message!("file-is-document", format = "RTF")),
        _ if bytes.starts_with(b"\x93NUMPY") => Err(message!("file-is-numpy")),
        // The protocol's version comes first, and the STOP instruction last.
        [0x80, 2..=5, .., b'.'] => Err(message!("file-is-pickle")),
        _ => Ok(()),
    }
}

/// Refuses bytes that are text in no encoding. That is tested first, since a signature such as a
/// bitmap's "BM" can also begin a text.
pub(crate) fn check_is_text(bytes: &[u8]) -> Result<(), Message> {
    let is_narrow_text = !bytes.iter().any(|&byte| is_binary(byte.into()));
    if is_narrow_text
        || is_utf_16(bytes, u16::from_le_bytes)
        || is_utf_16(bytes, u16::from_be_bytes)
    {
        return Ok(());
    }
    let Some(kind) = infer::get(bytes) else { return Err(message!("file-is-binary")) };
    let format = kind.mime_type().trim_start_matches("image/").to_uppercase();
    let has = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    Err(match (kind.matcher_type(), kind.extension()) {
        (_, "png" | "jpg" | "gif" | "bmp" | "tif" | "webp" | "heif") => {
            message!("file-is-image", format)
        }
        (_, "ods") => message!("file-is-workbook"),
        // These are zip archives, whose parts come in any order.
        (_, "xlsx" | "zip") if has(b"xl/workbook") => message!("file-is-workbook"),
        (_, "docx" | "zip") if has(b"word/document") => {
            message!("file-is-document", format = "Word")
        }
        // The older formats of Excel and Word have one signature.
        (MatcherType::Doc, _) => message!("file-is-office"),
        (_, "gz") => message!("file-is-archive", format = "gzip"),
        (_, format @ ("zip" | "tar" | "rar" | "7z" | "bz2" | "xz" | "zst")) => {
            message!("file-is-archive", format)
        }
        _ => message!("file-is-binary"),
    })
}

/// A control character other than white space, DOS's end of file and a terminal's escape.
fn is_binary(character: char) -> bool {
    character < ' ' && !character.is_whitespace() && !matches!(character, '\x1a' | '\x1b')
}

fn is_utf_16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> bool {
    let (pairs, rest) = bytes.as_chunks();
    let mut characters = char::decode_utf16(pairs.iter().copied().map(unit));
    rest.is_empty()
        && characters.all(|decoded| decoded.is_ok_and(|character| !is_binary(character)))
}
