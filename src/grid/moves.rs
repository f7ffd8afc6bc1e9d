//! Reads moves as people write them: letters, compass points, words, arrows, counts, or the cells
//! along a path.

use super::cell::{Axes, Cell, Direction, MAX_SIDE};
use crate::solve::notation::MAX_MOVES;
use crate::text::{Excerpt, Message, message, plain, without_numbering};

/// In the order of [`Direction::ALL`].
const ARROWS: [&str; 8] = ["↑⬆^", "↓⬇", "←⬅<", "→➡>", "↖", "↗", "↙", "↘"];
const WORDS: [[&str; 6]; 4] = [
    ["up", "north", "u", "n", "上", "北"],
    ["down", "south", "d", "s", "下", "南"],
    ["left", "west", "l", "w", "左", "西"],
    ["right", "east", "r", "e", "右", "东"],
];
const SEPARATORS: [&str; 7] = ["-->", "->", "=>", "⇒", "⟶", "向", "移"];
const PUNCTUATION: &str = ",;.:-–—|/()[]{}\"'“”、。\u{fe0f}";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Written {
    Move(Direction),
    Cell(Cell),
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Word(Direction),
    Arrow(Direction),
    Cell(Cell),
}

/// Reads a student's path, which is all moves or all cells. Leaves out the start if that is written
/// first.
pub(crate) fn read(
    text: &str,
    axes: Axes,
    start: Cell,
    has_diagonals: bool,
) -> Result<Vec<Written>, Message> {
    let text = without_numbering(&plain(text), |text| text.contains(char::is_numeric));
    let mut tokens = tokenize(&text, axes, has_diagonals)?;
    // Among other marks, a right arrow only separates.
    let right = Token::Arrow(Direction::ALL[3]);
    let is_arrow = |token: &Token| matches!(token, Token::Arrow(_));
    if tokens.split(|&token| token == right).all(|run| !run.is_empty() && !run.iter().any(is_arrow))
    {
        tokens.retain(|&token| token != right);
    }
    let rest = tokens.strip_prefix(&[Token::Cell(start)]).unwrap_or(&tokens);
    let written = Vec::from_iter(rest.iter().map(|&token| match token {
        Token::Word(direction) | Token::Arrow(direction) => Written::Move(direction),
        Token::Cell(cell) => Written::Cell(cell),
    }));
    let cells = written.iter().filter(|step| matches!(step, Written::Cell(_))).count();
    if cells == 0 || cells == written.len() {
        Ok(written)
    } else {
        Err(message!("cells-and-moves"))
    }
}

/// Reads a move order. The diagonal moves may be left out, and then come last.
pub(crate) fn read_order(text: &str) -> Result<[Direction; 8], Message> {
    let text = plain(text);
    let words = text
        .split(|mark: char| mark.is_whitespace() || ",;、".contains(mark))
        .filter(|word| !word.is_empty());
    let (is_one_word, mut order) = (words.clone().count() == 1, Vec::new());
    for word in words {
        let arrows: Option<Vec<_>> = word.chars().map(arrow).collect();
        order.extend(arrows.map_or_else(|| read_word(word, !is_one_word), Ok)?);
    }
    let straights = Direction::ALL.into_iter().filter(|direction| !direction.is_diagonal());
    order.extend(straights.filter(|_| text.trim().is_empty()));
    if !order.iter().any(|direction| direction.is_diagonal()) {
        order.extend(Direction::ALL.into_iter().filter(|direction| direction.is_diagonal()));
    }
    let all = order
        .try_into()
        .ok()
        .filter(|order: &[_; 8]| Direction::ALL.iter().all(|one| order.contains(one)));
    all.ok_or_else(|| message!("grid-move-order"))
}

fn arrow(mark: char) -> Option<Direction> {
    Direction::ALL.into_iter().find(|direction| ARROWS[direction.index()].contains(mark))
}

fn tokenize(mut rest: &str, axes: Axes, has_diagonals: bool) -> Result<Vec<Token>, Message> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next().filter(|_| tokens.len() <= 2 * MAX_MOVES) {
        let before = tokens.len();
        if let Some(after) = SEPARATORS.iter().find_map(|separator| rest.strip_prefix(separator)) {
            rest = after;
        } else if let Some((one, after)) = read_number(rest) {
            let other = after
                .trim_start_matches(' ')
                .strip_prefix(',')
                .and_then(|after| read_number(after.trim_start()));
            let (other, after) =
                other.ok_or_else(|| message!("no-cell", text = Excerpt::of(rest)))?;
            tokens.push(Token::Cell(axes.cell([one, other])?));
            rest = after;
        } else if rest.starts_with("(-") || rest.starts_with("[-") {
            return Err(message!("no-cell", text = Excerpt::of(rest)));
        } else if first.is_alphabetic() {
            let is_in_word = |mark: char| {
                mark.is_alphabetic() && !"向移xX".contains(mark) || "-_".contains(mark)
            };
            let length =
                rest.find(|mark| !is_in_word(mark)).unwrap_or(rest.len()).max(first.len_utf8());
            let word = rest[..length].trim_end_matches(['-', '_']);
            tokens.extend(read_word(word, has_diagonals)?.into_iter().map(Token::Word));
            rest = &rest[word.len()..];
        } else if arrow(first).is_some() || first.is_whitespace() || PUNCTUATION.contains(first) {
            tokens.extend(arrow(first).map(Token::Arrow));
            rest = &rest[first.len_utf8()..];
        } else {
            return Err(message!("no-grid-move", word = Excerpt::of(&first.to_string())));
        }
        if let Some(&last @ (Token::Word(_) | Token::Arrow(_))) = tokens[before..].last()
            && let Some((count, after)) = read_count(rest)
        {
            tokens.extend(std::iter::repeat_n(last, count - 1));
            rest = after;
        }
    }
    Ok(tokens)
}

fn read_number(text: &str) -> Option<(i64, &str)> {
    let rest = text.trim_start_matches(|mark: char| mark.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// Reads a repeat count, and returns it with the rest of the text. A count touches its move or
/// follows a sign, as in `R2` or `R x2`, and is not the first number of a cell.
fn read_count(text: &str) -> Option<(usize, &str)> {
    let signed =
        text.trim_start_matches(' ').strip_prefix(['x', 'X', '×', '*']).map(str::trim_start);
    let (count, rest) = read_number(signed.unwrap_or(text))?;
    let is_cell =
        rest.strip_prefix(',').is_some_and(|after| read_number(after.trim_start()).is_some());
    Some((count as usize, rest)).filter(|(count, _)| !is_cell && (1..MAX_SIDE).contains(count))
}

/// A word is a diagonal move, such as `UR`, `north-east` or `左上`, or straight ones run together.
fn read_word(word: &str, has_diagonals: bool) -> Result<Vec<Direction>, Message> {
    let (lower, mut parts) = (word.to_lowercase(), Vec::new());
    let mut rest = &*lower;
    while !rest.is_empty() {
        let named = Direction::ALL
            .into_iter()
            .zip(WORDS)
            .flat_map(|(direction, words)| words.map(|word| (direction, word)));
        let found =
            named.filter(|(_, name)| rest.starts_with(name)).max_by_key(|(_, name)| name.len());
        let (direction, name) =
            found.ok_or_else(|| message!("no-grid-move", word = Excerpt::of(word)))?;
        parts.push(direction);
        rest = rest[name.len()..].trim_start_matches(['-', '_']);
    }
    let joined =
        |one: Direction, other: Direction| Direction::named(&[one.name(), other.name()].concat());
    // Chinese names the horizontal part first, as "right-down" does. "RD" is two moves.
    let may_be_reversed = !word.is_ascii() || parts.len() == 2 && word.len() > 3;
    let diagonal =
        |one, other| joined(one, other).or(joined(other, one).filter(|_| may_be_reversed));
    let has_diagonal = parts.windows(2).any(|pair| diagonal(pair[0], pair[1]).is_some());
    match parts[..] {
        _ if !has_diagonals || !has_diagonal => Ok(parts),
        [one, other] => Ok(Vec::from_iter(diagonal(one, other))),
        _ => Err(message!("diagonal-or-two-moves", word = Excerpt::of(word))),
    }
}
