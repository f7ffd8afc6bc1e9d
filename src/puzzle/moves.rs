//! Reads a student's path, written as letters, words, arrows, counts, the tiles that slide, or the
//! boards along it.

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
/// Twice the limit on moves, since every second token may be an arrow that only separates.
const MAX_TOKENS: usize = 2 * MAX_MOVES;
const BLANKS: &str = "_*#xX□";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WrittenMove {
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

/// Returns the moves. If the path lists boards, and one of them is not a move away from the one
/// before, also returns that board.
pub(crate) fn read(
    puzzle: &Puzzle,
    entries: &[String],
) -> Result<(Vec<WrittenMove>, Option<Board>), UnreadablePath> {
    let cells = puzzle.start.shape.cells();
    let text = without_numbering(&String::from_iter(entries.join("\n").nfkc()), |_| false);
    let tokens = tokenize(&text, cells).map_err(|word| UnreadablePath {
        entry: entries.iter().position(|entry| entry.contains(word)),
        cause: message!("no-move", word = Excerpt::of(word)),
    })?;
    if tokens.len() > MAX_TOKENS {
        return Err(UnreadablePath { entry: None, cause: message!("too-many", limit = MAX_MOVES) });
    }
    // A blank, written as 0 or as the highest number, appears only in a whole board.
    let has_blank =
        tokens.contains(&Token::Cell(0)) || tokens.contains(&Token::Cell(cells as Tile));
    let cell_count = tokens.iter().filter(|token| matches!(token, Token::Cell(_))).count();
    let read = if has_blank && cell_count >= cells {
        moves_between_boards(puzzle, &tokens)
    } else {
        without_separators(puzzle, &tokens)
            .and_then(|moves| check_mixed(puzzle, &moves).map(|()| (moves, None)))
    };
    read.map_err(|cause| UnreadablePath { entry: None, cause })
}

/// The board at the end of `moves`, if they are legal.
pub(crate) fn follow(start: &Board, moves: impl IntoIterator<Item = WrittenMove>) -> Option<Board> {
    let (mut board, mut blank) = (start.clone(), start.blank());
    for written in moves {
        let mut neighbours = Direction::ALL
            .into_iter()
            .filter_map(|direction| Some((direction, start.shape.neighbour(blank, direction)?)));
        let (_, cell) = neighbours.find(|&(direction, cell)| {
            [WrittenMove::Blank(direction), WrittenMove::Tile(board.tiles[cell])].contains(&written)
        })?;
        board.tiles.swap(blank, cell);
        blank = cell;
    }
    Some(board)
}

fn solves(puzzle: &Puzzle, moves: &[WrittenMove]) -> bool {
    follow(&puzzle.start, moves.iter().copied()).as_ref() == Some(&puzzle.goal)
}

/// A path that mixes numbers and directions is accepted only if it reaches the goal, since nothing
/// else shows that each number is a tile to move.
fn check_mixed(puzzle: &Puzzle, moves: &[WrittenMove]) -> Result<(), Message> {
    let tiles = moves.iter().filter(|written| matches!(written, WrittenMove::Tile(_))).count();
    if tiles == 0 || tiles == moves.len() || solves(puzzle, moves) {
        return Ok(());
    }
    Err(message!("number-among-directions"))
}

/// Splits a path into tokens. The error is the first word or mark that has no meaning.
fn tokenize(mut rest: &str, cells: usize) -> Result<Vec<Token>, &str> {
    let mut tokens = Vec::new();
    let may_have_boards = rest.contains(|mark: char| mark.is_ascii_digit());
    while let Some(first) = rest.chars().next().filter(|_| tokens.len() <= MAX_TOKENS) {
        let is_alike = |mark: char| {
            mark.is_ascii_alphanumeric() && mark.is_ascii_digit() == first.is_ascii_digit()
        };
        let run = rest.len() - rest.trim_start_matches(is_alike).len();
        let separator = SEPARATORS.into_iter().find(|separator| rest.starts_with(separator));
        let length = separator
            .map_or(if first.is_ascii_alphanumeric() { run } else { first.len_utf8() }, str::len);
        let (word, before) = (&rest[..length], tokens.len());
        rest = &rest[length..];

        let find = |has_number: &dyn Fn(usize) -> bool| {
            Direction::ALL.into_iter().find(|&direction| has_number(direction as usize))
        };
        if first.is_ascii_digit() && cells <= 10 {
            tokens.extend(word.bytes().map(|digit| Token::Cell((digit - b'0').into())));
        } else if first.is_ascii_digit() {
            tokens.push(Token::Cell(word.parse().map_err(|_| word)?));
        } else if may_have_boards && word.chars().all(|mark| BLANKS.contains(mark)) {
            rest = rest.trim_start_matches(first);
            tokens.push(Token::Cell(0));
        } else if let Some(direction) = find(&|number| CHINESE[number] == first) {
            tokens.push(Token::Word(direction));
        } else if let Some(direction) =
            find(&|number| word.chars().all(|mark| ARROWS[number].contains(mark)))
        {
            tokens.extend(word.chars().map(|_| Token::Arrow(direction)));
        } else if separator.is_none()
            && !first.is_whitespace()
            && !PUNCTUATION.contains(first)
            && !is_border(first)
        {
            tokens.extend(
                Direction::read_word(word)
                    .map(|direction| direction.map(Token::Word))
                    .collect::<Option<Vec<_>>>()
                    .ok_or(word)?,
            );
        }
        // A count touches its move, or follows a sign: "R2", "R x2", "→×2".
        if let Some(&last @ (Token::Word(_) | Token::Arrow(_))) = tokens[before..].last()
            && let Some((digits, after)) = read_count(rest, last != RIGHT_ARROW)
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

/// Reads a repeat count, and returns its digits and the rest of the text. Digits with no sign
/// before them count only if `may_touch`, since in "6→8" the 8 is a tile.
fn read_count(text: &str, may_touch: bool) -> Option<(&str, &str)> {
    let after_sign = text
        .trim_start_matches(' ')
        .strip_prefix(['x', '×', '*'])
        .map(|rest| rest.trim_start_matches(' '));
    let digits = after_sign.or(may_touch.then_some(text))?;
    let after = digits.trim_start_matches(|mark: char| mark.is_ascii_digit());
    Some(digits.split_at(digits.len() - after.len())).filter(|(digits, _)| !digits.is_empty())
}

/// Turns tokens into moves, and decides whether the right arrows between letters or tiles are moves
/// or only separators.
fn without_separators(puzzle: &Puzzle, tokens: &[Token]) -> Result<Vec<WrittenMove>, Message> {
    let as_move = |token: &Token| match *token {
        Token::Word(direction) | Token::Arrow(direction) => WrittenMove::Blank(direction),
        Token::Cell(tile) => WrittenMove::Tile(tile),
    };
    let all = Vec::from_iter(tokens.iter().map(as_move));
    let runs = Vec::from_iter(tokens.split(|&token| token == RIGHT_ARROW));
    let has_no_arrow = |run: &[Token]| !run.iter().any(|token| matches!(token, Token::Arrow(_)));
    if runs.len() == 1 || !runs.iter().all(|run| !run.is_empty() && has_no_arrow(run)) {
        return Ok(all);
    }
    let others = Vec::from_iter(runs.iter().copied().flatten().map(as_move));
    let is_in_every_gap = runs.iter().all(|run| run.iter().all(|&token| token == run[0]));
    match (solves(puzzle, &others), solves(puzzle, &all)) {
        (false, true) => Ok(all),
        (true, false) => Ok(others),
        _ if is_in_every_gap && (runs.len() > 2 || matches!(all[0], WrittenMove::Tile(_))) => {
            Ok(others)
        }
        _ => Err(message!("arrow-or-move")),
    }
}

fn moves_between_boards(
    puzzle: &Puzzle,
    tokens: &[Token],
) -> Result<(Vec<WrittenMove>, Option<Board>), Message> {
    let cells = Vec::from_iter(tokens.iter().filter_map(|token| {
        if let Token::Cell(tile) = token { Some(tile.to_string()) } else { None }
    }));
    let (mut board, mut moves) = (puzzle.start.clone(), Vec::new());
    for (number, cells) in (1..).zip(cells.chunks(board.shape.cells())) {
        let next = parse::board_of_shape(&cells.join(" "), board.shape)
            .map_err(|error| message!("at-board", number, cause = error.0))?;
        match Direction::ALL
            .map(WrittenMove::Blank)
            .into_iter()
            .find(|&written| follow(&board, [written]).as_ref() == Some(&next))
        {
            Some(found) => moves.push(found),
            None if number == 1 && next == board => {}
            None => return Ok((moves, Some(next))),
        }
        board = next;
    }
    // Any moves named in words must match the boards. Arrows between boards are only separators.
    let named = tokens.iter().filter_map(|token| {
        if let Token::Word(direction) = *token { Some(WrittenMove::Blank(direction)) } else { None }
    });
    if named.clone().next().is_some() && !named.eq(moves.iter().copied()) {
        return Err(message!("moves-between-boards"));
    }
    Ok((moves, None))
}
