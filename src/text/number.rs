//! Costs and estimates as people write them in files.

use std::borrow::Cow;

use super::{Excerpt, Message, message, narrow};

pub(crate) const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '￥'];

/// Whether the text is meant as a number, well written or not.
pub(crate) fn is_attempted(text: &str) -> bool {
    let is_figure = |character: char| character.is_numeric() || ".,+-−．，－".contains(character);
    text.contains(char::is_numeric) && (text.chars().all(is_figure) || text.parse::<f64>().is_ok())
}

pub(crate) fn is_infinity(text: &str) -> bool {
    matches!(text, "∞" | "+∞")
        || text.parse() == Ok(f64::INFINITY) && !text.contains(char::is_numeric)
}

/// The error quotes the text and says what is wrong with it.
pub(crate) fn amount(text: &str) -> Result<f64, Message> {
    let quoted = || Excerpt::of(text);
    Err(match text.parse::<f64>() {
        Ok(..0.0) => message!("number-negative", text = quoted()),
        Ok(number) if number.is_finite() => return Ok(number),
        _ if is_attempted(text) && text.contains(',') => message!("number-comma", text = quoted()),
        _ => message!("not-a-number", text = quoted()),
    })
}

/// The number and the unit of `5 km` or `$5`. Any other text is all number.
pub(crate) fn split_unit(text: &str) -> (&str, &str) {
    let before_unit = text.trim_end_matches(char::is_alphabetic);
    let after_sign = text.trim_start_matches(CURRENCIES);
    let before_sign = before_unit.trim_end_matches(['$', '€', '£']);
    match before_sign.trim_end() {
        _ if after_sign.len() < text.len() => (after_sign, &text[..text.len() - after_sign.len()]),
        figure if figure.ends_with(char::is_numeric) => (figure, &text[before_sign.len()..]),
        _ => (text, ""),
    }
}

pub(crate) fn is_quantity(text: &str) -> bool {
    is_attempted(split_unit(text).0)
}

/// Whether it can only be read with a decimal comma.
pub(crate) fn has_decimal_comma(text: &str) -> bool {
    let figure = split_unit(text).0;
    let has_fraction = |plain: Cow<str>| plain.contains('.') && plain.parse::<f64>().is_ok();
    figure.rfind(',') > figure.rfind('.') && normalise(figure, false).is_ok_and(has_fraction)
}

/// In ASCII, with a decimal point and no thousands separators. What is no number stays as it is.
pub(crate) fn normalise(text: &str, has_decimal_commas: bool) -> Result<Cow<'_, str>, Message> {
    if text.bytes().all(|it| it.is_ascii_digit() || (it == b'.' && !has_decimal_commas)) {
        return Ok(text.into());
    }
    let ascii = String::from_iter(text.chars().map(|character| match character {
        '−' => '-',
        '\'' | '’' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => narrow(character),
    }));
    // A mark that is repeated separates thousands.
    let mark = ascii.rmatches(['.', ',']).next().filter(|mark| ascii.matches(mark).count() == 1);
    let (whole, fraction) = mark.and_then(|mark| ascii.split_once(mark)).unwrap_or((&ascii, ""));
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|it| it.is_ascii_digit());
    let mut groups = whole.trim_start_matches(['-', '+']).split(['.', ',', ' ']);
    let can_lead =
        groups.next().is_some_and(|it| matches!(it.len(), 1..=3) && !it.starts_with('0'));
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
