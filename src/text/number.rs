//! Numbers as people write them: `2.5`, `2,5`, `２．５`, `1 234` and `5 km`.

use std::borrow::Cow;

use super::fields::is_comma;
use super::{Excerpt, Message, message, narrow};

pub(crate) const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '￥'];

/// Reads a number of either sign. The error quotes the text and says what is wrong with it.
///
/// `has_decimal_commas` says that another number of the same text [has one](has_decimal_comma).
pub(crate) fn read(text: &str, has_decimal_commas: bool) -> Result<f64, Message> {
    read_plain(&normalise(text.trim(), has_decimal_commas)?)
}

/// Reads a number as programs write it, for formats in which a comma is never part of one.
pub(crate) fn read_plain(text: &str) -> Result<f64, Message> {
    match text.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ if is_attempted(text) && text.contains(',') => {
            Err(message!("number-comma", text = Excerpt::of(text)))
        }
        _ => Err(message!("not-a-number", text = Excerpt::of(text))),
    }
}

/// Like [`read_plain`], but refuses a negative number.
pub(crate) fn amount(text: &str) -> Result<f64, Message> {
    match read_plain(text)? {
        ..0.0 => Err(message!("number-negative", text = Excerpt::of(text))),
        number => Ok(number),
    }
}

/// Whether the text is meant as a number, well written or not.
pub(crate) fn is_attempted(text: &str) -> bool {
    let is_figure = |character: char| {
        character.is_numeric() || matches!(narrow(character), '.' | ',' | '+' | '-' | '−')
    };
    text.contains(char::is_numeric) && (text.chars().all(is_figure) || text.parse::<f64>().is_ok())
}

/// Whether the text is meant as a number, perhaps with a unit.
pub(crate) fn is_quantity(text: &str) -> bool {
    is_attempted(split_unit(text).0)
}

pub(crate) fn is_infinity(text: &str) -> bool {
    matches!(text, "∞" | "+∞")
        || !text.contains(char::is_numeric) && text.parse() == Ok(f64::INFINITY)
}

/// The number and the unit of `5 km` or `$5`. Any other text is all number.
pub(crate) fn split_unit(text: &str) -> (&str, &str) {
    let after_sign = text.trim_start_matches(CURRENCIES);
    if after_sign.len() < text.len() {
        return (after_sign, &text[..text.len() - after_sign.len()]);
    }
    let before_unit = text.trim_end_matches(char::is_alphabetic).trim_end_matches(CURRENCIES);
    match before_unit.trim_end() {
        figure if figure.ends_with(char::is_numeric) => (figure, &text[before_unit.len()..]),
        _ => (text, ""),
    }
}

/// Whether two words are a number and its unit.
pub(crate) fn is_unit_of(figure: &str, unit: &str) -> bool {
    is_attempted(figure) && split_unit(&format!("{figure} {unit}")) == (figure, unit)
}

/// Whether the text can only be read with a decimal comma.
pub(crate) fn has_decimal_comma(text: &str) -> bool {
    let (figure, _) = split_unit(text);
    let has_fraction = |plain: Cow<str>| plain.contains('.') && plain.parse::<f64>().is_ok();
    figure.rfind(is_comma) > figure.rfind('.') && normalise(figure, false).is_ok_and(has_fraction)
}

/// Writes a number in ASCII, with a decimal point and no thousands separators. Other text stays as
/// it is. `1,250` is refused unless the rest of the text settles it.
pub(crate) fn normalise(text: &str, has_decimal_commas: bool) -> Result<Cow<'_, str>, Message> {
    if text.bytes().all(|byte| byte.is_ascii_digit() || (byte == b'.' && !has_decimal_commas)) {
        return Ok(text.into());
    }
    let ascii = String::from_iter(text.chars().map(|character| match character {
        '−' => '-',
        '\'' | '’' => ' ',
        _ => narrow(character),
    }));
    // A mark that is repeated separates thousands.
    let mark = ascii.rmatches(['.', ',']).next().filter(|mark| ascii.matches(mark).count() == 1);
    let (whole, fraction) = mark.and_then(|mark| ascii.split_once(mark)).unwrap_or((&ascii, ""));
    let is_group =
        |group: &str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = whole.trim_start_matches(['-', '+']).split(['.', ',', ' ']);
    let can_lead =
        groups.next().is_some_and(|first| matches!(first.len(), 1..=3) && !first.starts_with('0'));
    let is_grouped = groups.clone().next().is_some();
    if !is_grouped && can_lead && is_group(fraction) && (mark == Some(",")) != has_decimal_commas {
        let text = Excerpt::of(text);
        return Err(message!("number-mark-in-doubt", text, whole, fraction));
    }
    let point = if mark.is_some() { "." } else { "" };
    let plain = whole.replace(['.', ',', ' '], "") + point + fraction;
    let is_number =
        (!is_grouped || can_lead && groups.all(is_group)) && plain.parse::<f64>().is_ok();
    Ok(if is_number { plain.into() } else { text.into() })
}
