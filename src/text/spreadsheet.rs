//! Undoes the guards that `solve --csv` puts on a name, so that a spreadsheet leaves it as text.

/// The names that a cell may stand for: with escapes such as `\u001b` undone, and with them kept,
/// since the export does not escape a backslash.
pub(crate) fn unguarded(cell: &str) -> [String; 2] {
    let fields = cell.split(';').map(|field| field.strip_prefix('\'').unwrap_or(field));
    let name = Vec::from_iter(fields).join(";");
    let (mut unescaped, mut rest) = (String::new(), name.as_str());
    while let Some((before, after)) = rest.split_once("\\u")
        && let Some((digits, after)) = after.split_at_checked(4)
        && let Some(character) = u32::from_str_radix(digits, 16).ok().and_then(char::from_u32)
    {
        unescaped.extend(before.chars().chain([character]));
        rest = after;
    }
    [unescaped + rest, name]
}
