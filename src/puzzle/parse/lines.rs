//! Sets the board's own lines apart from comments, titles, a label, borders and a closing line.

use super::ParseError;
use super::tokens::{self, Token, is_blank_word};
use crate::text::{Excerpt, message};

/// The board's tokens, and any comment that may as well be a row with `#` as its blank.
pub(crate) fn read(text: &str) -> Result<(Vec<Token<'_>>, Option<Excerpt>), ParseError> {
    // Common Lisp prints a matrix as #2A((1 2) (3 0)).
    let text = text.strip_prefix("#2A").unwrap_or(text);
    let line_count = text.trim_end_matches(|it: char| !it.is_alphanumeric()).lines().count();
    let (mut tokens, mut possible_row, mut has_begun) = (Vec::new(), None, false);
    for (number, line) in (1..).zip(text.lines()) {
        let at_line = |error: ParseError| match line_count {
            ..=1 => error,
            _ => ParseError(message!("at-line", line = number, cause = error.0)),
        };
        let mut line = without_comment(line, &mut possible_row).map_err(at_line)?;
        if let Some((label, rest)) = split_label(line) {
            if has_begun {
                return Err(at_line(ParseError(message!(
                    "board-late-label",
                    label = Excerpt::of(label.trim())
                ))));
            }
            line = rest.trim_start_matches(' ');
        }
        if is_border(line) || number == line_count && line == "END" {
            continue;
        }
        let found = tokens::split(line);
        // A row has a number, since only one of its cells is the blank.
        let may_be_title = !has_begun && number < line_count && !line.contains(char::is_numeric);
        if may_be_title && !found.as_ref().is_ok_and(|it| tokens::cells(it).count() < 2) {
            continue;
        }
        let found = found.map_err(at_line)?;
        has_begun |= tokens::cells(&found).next().is_some();
        tokens.extend(found);
        tokens.push(Token::LineEnd);
    }
    Ok((tokens, possible_row))
}

fn without_comment<'a>(
    line: &'a str,
    possible_row: &mut Option<Excerpt>,
) -> Result<&'a str, ParseError> {
    let line = ["//", "%"].into_iter().fold(line, |line, sign| match line.split_once(sign) {
        Some((before, after)) if has_word(after) => before.trim_end_matches(' '),
        _ => line,
    });
    let Some(first) = line.find('#') else { return Ok(line) };
    let Some(letter) = line[first..].find(char::is_alphabetic) else { return Ok(line) };
    // An earlier `#` is the blank, as in "7 # 5 # last row".
    let (before, comment) = line.split_at(line[..first + letter].rfind('#').unwrap_or(first));
    // A spreadsheet's error, such as #REF!, #NAME? or #N/A.
    let code = comment.split([' ', '\t', ',', ';', '"']).next().unwrap_or(comment);
    if code.contains(['!', '?', '/']) && !code.contains(char::is_lowercase) && code.is_ascii() {
        return Err(ParseError(message!("board-word", text = Excerpt::of(code))));
    }
    if comment.split_once(char::is_numeric).is_some_and(|(start, _)| !has_word(start)) {
        *possible_row = Some(Excerpt::of(comment));
    }
    Ok(before.trim_end_matches('#').trim_end_matches(' '))
}

fn has_word(text: &str) -> bool {
    text.split(|it: char| !it.is_alphabetic()).any(|word| word.len() > 1 && !is_blank_word(word))
}

/// "Start:" or "int board[3][3] =". It has fewer numbers than the smallest board.
fn split_label(line: &str) -> Option<(&str, &str)> {
    let (label, rest) =
        line.split_once('=').or_else(|| line.split_once(':').filter(|it| !it.1.contains(':')))?;
    let first = label.chars().find(|it| it.is_alphanumeric())?;
    let numbers = label.split(|it: char| !it.is_numeric()).filter(|it| !it.is_empty()).count();
    (first.is_alphabetic() && numbers < 3 && !label.ends_with("dtype")).then_some((label, rest))
}

/// A line such as "+---+---+". A shorter one may be the blank, in a list of one cell a line.
fn is_border(line: &str) -> bool {
    let is_stroke = |mark| "-=+|:_*#.~ \t".contains(mark) || ('─'..='▟').contains(&mark);
    let line = line.trim();
    line == "#" || line.chars().all(is_stroke) && line.chars().count() > 2
}
