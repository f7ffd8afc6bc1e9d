//! A student's path: letters, words, arrows, counts, the tiles that slide, or the boards along it.

use unicode_normalization::UnicodeNormalization;

use super::board::{Board, Direction, SIDES, Tile};
use super::{Puzzle, parse};
use crate::solve::notation::{MAX_MOVES, UnreadablePath};
use crate::text::{Excerpt, Message, message, without_numbering};

/// In the order of [`Direction::ALL`].
const ARROWS: [&str; 4] = ["↑⬆⇧▲^", "↓⬇⇩▼v", "←⬅⇦◀<", "→➡⇨▶>"];
const CHINESE: [char; 4] = ['上', '下', '左', '右'];
const SEPARATORS: [&str; 8] = ["-->", "->", "=>", "⇒", "⟶", "➔", "向", "移"];
const PUNCTUATION: &str = ",;.:-–—+_*|/\\()[]{}\"'`“”‘’、。\u{feff}\u{fe0f}";
/// Every second one may be an arrow that only separates.
const MAX_TOKENS: usize = 2 * MAX_MOVES;
const BLANKS: &str = "_*#xX□";

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    Blank(Direction),
    Tile(Tile),
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Word(Direction),
    Arrow(Direction),
    /// A tile, or 0 for a blank.
    Cell(Tile),
}

const RIGHT_ARROW: Token = Token::Arrow(Direction::Right);

/// The moves, and then any board that no move leads to.
pub fn read(
    puzzle: &Puzzle,
    entries: &[String],
) -> Result<(Vec<Move>, Option<Board>), UnreadablePath> {
    let cells = puzzle.start.shape.cells();
    let text = without_numbering(&String::from_iter(entries.join("\n").nfkc()), |_| false);
    let tokens = tokens(&text, cells).map_err(|word| UnreadablePath {
        entry: entries.iter().position(|entry| entry.contains(word)),
        cause: message!("no-move", word = Excerpt::of(word)),
    })?;
    if tokens.len() > MAX_TOKENS {
        return Err(UnreadablePath { entry: None, cause: message!("too-many", limit = MAX_MOVES) });
    }
    // Only a board has a blank.
    let read =
        match tokens.iter().any(|&it| it == Token::Cell(0) || it == Token::Cell(cells as Tile)) {
            true if tokens.iter().filter(|it| matches!(it, Token::Cell(_))).count() >= cells => {
                between_boards(puzzle, &tokens)
            }
            _ => without_separators(puzzle, &tokens)
                .and_then(|moves| check_mixed(puzzle, &moves).map(|()| (moves, None))),
        };
    read.map_err(|cause| UnreadablePath { entry: None, cause })
}

/// The board at the end of `moves`, if they are legal.
pub fn follow(start: &Board, moves: impl IntoIterator<Item = Move>) -> Option<Board> {
    let (mut board, mut blank) = (start.clone(), start.blank());
    for written in moves {
        let mut ways = Direction::ALL
            .into_iter()
            .filter_map(|it| Some((it, start.shape.neighbour(blank, it)?)));
        let (_, cell) = ways.find(|&(way, cell)| {
            [Move::Blank(way), Move::Tile(board.tiles[cell])].contains(&written)
        })?;
        board.tiles.swap(std::mem::replace(&mut blank, cell), cell);
    }
    Some(board)
}

fn solves(puzzle: &Puzzle, moves: &[Move]) -> bool {
    follow(&puzzle.start, moves.iter().copied()).as_ref() == Some(&puzzle.goal)
}

/// Only reaching the goal shows that a number among directions is a move of its own.
fn check_mixed(puzzle: &Puzzle, moves: &[Move]) -> Result<(), Message> {
    let tiles = moves.iter().filter(|it| matches!(it, Move::Tile(_))).count();
    if tiles == 0 || tiles == moves.len() || solves(puzzle, moves) {
        return Ok(());
    }
    Err(message!("number-among-directions"))
}

/// The error is the word or the mark that means nothing.
fn tokens(mut rest: &str, cells: usize) -> Result<Vec<Token>, &str> {
    let (mut tokens, may_have_boards) = (Vec::new(), rest.contains(|it: char| it.is_ascii_digit()));
    while let Some(first) = rest.chars().next().filter(|_| tokens.len() <= MAX_TOKENS) {
        let is_alike =
            |it: char| it.is_ascii_alphanumeric() && it.is_ascii_digit() == first.is_ascii_digit();
        let run = rest.len() - rest.trim_start_matches(is_alike).len();
        let separator = SEPARATORS.into_iter().find(|it| rest.starts_with(it));
        let length = separator
            .map_or(if first.is_ascii_alphanumeric() { run } else { first.len_utf8() }, str::len);
        let (word, before) = (&rest[..length], tokens.len());
        rest = &rest[length..];

        let find = |is_it: &dyn Fn(usize) -> bool| {
            Direction::ALL.into_iter().find(|&it| is_it(it as usize))
        };
        if first.is_ascii_digit() && cells <= 10 {
            tokens.extend(word.bytes().map(|digit| Token::Cell((digit - b'0').into())));
        } else if first.is_ascii_digit() {
            tokens.push(Token::Cell(word.parse().map_err(|_| word)?));
        } else if may_have_boards && word.chars().all(|it| BLANKS.contains(it)) {
            rest = rest.trim_start_matches(first);
            tokens.push(Token::Cell(0));
        } else if let Some(direction) = find(&|it| CHINESE[it] == first) {
            tokens.push(Token::Word(direction));
        } else if let Some(direction) =
            find(&|it| word.chars().all(|mark| ARROWS[it].contains(mark)))
        {
            tokens.extend(word.chars().map(|_| Token::Arrow(direction)));
        } else if separator.is_none()
            && !first.is_whitespace()
            && !PUNCTUATION.contains(first)
            && !is_border(first)
        {
            tokens.extend(
                Direction::read_word(word)
                    .map(|it| it.map(Token::Word))
                    .collect::<Option<Vec<_>>>()
                    .ok_or(word)?,
            );
        }
        // A count touches its move, or follows a sign: "R2", "R x2", "→×2".
        if let Some(&last @ (Token::Word(_) | Token::Arrow(_))) = tokens[before..].last()
            && let Some((digits, after)) = count(rest, last != RIGHT_ARROW)
        {
            let count = digits.parse().ok().filter(|count| (1..*SIDES.end()).contains(count));
            tokens.extend(std::iter::repeat_n(last, count.ok_or(digits)? - 1));
            rest = after;
        }
    }
    Ok(tokens)
}

fn is_border(mark: char) -> bool {
    ('─'..='╿').contains(&mark)
}

/// In "6→8" the arrow has no count, so a count that touches needs `may_touch`.
fn count(text: &str, may_touch: bool) -> Option<(&str, &str)> {
    let after_sign = text
        .trim_start_matches(' ')
        .strip_prefix(['x', '×', '*'])
        .map(|it| it.trim_start_matches(' '));
    let digits = after_sign.or(may_touch.then_some(text))?;
    let after = digits.trim_start_matches(|it: char| it.is_ascii_digit());
    Some(digits.split_at(digits.len() - after.len())).filter(|it| !it.0.is_empty())
}

/// A right arrow between letters or tiles may be a move, or may only separate them.
fn without_separators(puzzle: &Puzzle, tokens: &[Token]) -> Result<Vec<Move>, Message> {
    let as_move = |token: &Token| match *token {
        Token::Word(direction) | Token::Arrow(direction) => Move::Blank(direction),
        Token::Cell(tile) => Move::Tile(tile),
    };
    let all = Vec::from_iter(tokens.iter().map(as_move));
    let runs = Vec::from_iter(tokens.split(|&token| token == RIGHT_ARROW));
    let has_no_arrow = |run: &[Token]| !run.iter().any(|it| matches!(it, Token::Arrow(_)));
    if runs.len() == 1 || !runs.iter().all(|run| !run.is_empty() && has_no_arrow(run)) {
        return Ok(all);
    }
    let others = Vec::from_iter(runs.iter().copied().flatten().map(as_move));
    let is_in_every_gap = runs.iter().all(|run| run.iter().all(|&token| token == run[0]));
    match (solves(puzzle, &others), solves(puzzle, &all)) {
        (false, true) => Ok(all),
        (true, false) => Ok(others),
        _ if is_in_every_gap && (runs.len() > 2 || matches!(all[0], Move::Tile(_))) => Ok(others),
        _ => Err(message!("arrow-or-move")),
    }
}

fn between_boards(
    puzzle: &Puzzle,
    tokens: &[Token],
) -> Result<(Vec<Move>, Option<Board>), Message> {
    let cells =
        Vec::from_iter(tokens.iter().filter_map(|it| {
            if let Token::Cell(tile) = it { Some(tile.to_string()) } else { None }
        }));
    let (mut board, mut moves) = (puzzle.start.clone(), Vec::new());
    for (number, cells) in (1..).zip(cells.chunks(board.shape.cells())) {
        let next = parse::board_of_shape(&cells.join(" "), board.shape)
            .map_err(|error| message!("at-board", number, cause = error.0))?;
        match Direction::ALL
            .map(Move::Blank)
            .into_iter()
            .find(|&it| follow(&board, [it]).as_ref() == Some(&next))
        {
            Some(found) => moves.push(found),
            None if number == 1 && next == board => {}
            None => return Ok((moves, Some(next))),
        }
        board = next;
    }
    // An arrow only leads from one board to the next.
    let named = tokens
        .iter()
        .filter_map(|it| if let Token::Word(way) = *it { Some(Move::Blank(way)) } else { None });
    if named.clone().next().is_some() && !named.eq(moves.iter().copied()) {
        return Err(message!("moves-between-boards"));
    }
    Ok((moves, None))
}
