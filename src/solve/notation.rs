//! How students write a domain's states and moves, and the domain's own wording in replies.

use std::borrow::Cow;

use super::text::{StepVisitor, TextPath, TextStep};
use crate::search::decimal::Decimal;
use crate::search::observer::Stop;
use crate::search::problem::{Cost, Move, NodeOf, Problem};
use crate::text::{LineError, Message, Phrase, message};

/// The most moves that a student's path may have.
pub(crate) const MAX_MOVES: usize = 1_000_000;

/// How a domain's states are written, so that they can be found in a student's text.
pub enum Spelling<'a> {
    /// Each is one of these names, which may be any text.
    Names(Vec<&'a str>),
    /// Two whole numbers.
    Pair,
    /// Rows of numbered tiles.
    Matrix { width: usize, height: usize },
    /// Letters and digits, with no space.
    Word,
}

/// Why reading a text failed.
#[derive(Debug)]
pub enum ReadError {
    Invalid(Phrase),
    Stopped(Stop),
}

impl From<LineError> for ReadError {
    fn from(error: LineError) -> Self {
        Self::Invalid(error.into())
    }
}

impl From<Stop> for ReadError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Why a student's path cannot be read.
pub struct UnreadablePath {
    /// The index of the entry at fault, if a single entry is.
    pub(crate) entry: Option<usize>,
    pub cause: Message,
}

/// Upper bounds on the lengths of a problem's texts.
pub struct TextSizes {
    pub(crate) state_bytes: usize,
    pub(crate) move_bytes: usize,
}

/// Reads and words a problem's states and moves. Only `read_state` is required.
pub trait Notation: Problem {
    /// Parses a state as a student writes it.
    fn read_state(&self, text: &str) -> Result<Self::State, Phrase>;

    fn spelling(&self) -> Spelling<'_> {
        Spelling::Word
    }

    /// The number of digits that follow a slash in each state's text, or 0. The [`Spelling`] is that
    /// of the part before them.
    fn suffix_digits(&self) -> usize {
        0
    }

    /// Parses the state that follows `previous` on a path. It needs no suffix, since the path
    /// implies that.
    fn read_state_after(&self, _previous: &Self::State, text: &str) -> Result<Self::State, Phrase> {
        self.read_state(text)
    }

    /// Parses the states of a path, with or without the start. An error has the index of its text.
    fn read_path(&self, texts: &[String]) -> Result<Vec<Self::State>, (usize, Phrase)> {
        let mut state = self.start();
        let read = |(index, text): (usize, &String)| {
            state = self.read_state_after(&state, text).map_err(|cause| (index, cause))?;
            Ok(state.clone())
        };
        texts.iter().enumerate().map(read).collect()
    }

    /// Splits a student's path into one name for each move: the move's own name, or its
    /// [`Self::alias`]. Reading may end once there are more than [`MAX_MOVES`].
    fn read_moves(&self, entries: &[String]) -> Result<Vec<String>, UnreadablePath> {
        Ok(entries.iter().flat_map(|entry| entry.split_whitespace()).map(String::from).collect())
    }

    /// The other name by which a student may mean the move that led to `next`.
    fn alias(&self, next: &NodeOf<Self>) -> Cow<'_, str> {
        self.text(&next.state).into()
    }

    fn text_sizes(&self) -> TextSizes {
        let bytes = self.text(&self.start()).len();
        TextSizes { state_bytes: bytes, move_bytes: bytes }
    }

    /// Makes a legal move. Returns its cost, and the number of the piece that moved or else 0.
    fn apply(&self, state: &mut Self::State, via: Move) -> (Decimal, u32) {
        let before = self.root(state.clone());
        let next =
            self.successors(&before).find(|next| next.via == Some(via)).expect("the move is legal");
        *state = next.state;
        (next.g.decimal(), 0)
    }

    /// The path that `moves` make from the start.
    fn path<'a>(&'a self, moves: &'a [Move]) -> TextPath<'a> {
        let visit_steps = move |visit: &mut StepVisitor<'_>| {
            let (mut state, mut g) = (self.start(), Decimal::ZERO);
            let mut text = self.text(&state);
            let mut is_wanted = visit(&TextStep { state: &text, via: "", piece: 0, g });
            let mut moves = moves.iter();
            while is_wanted && let Some(&via) = moves.next() {
                let (cost, piece) = self.apply(&mut state, via);
                g = g + cost;
                text.clear();
                self.write_state(&state, &mut text);
                is_wanted = visit(&TextStep { state: &text, via: self.move_name(via), piece, g });
            }
        };
        let mut end = self.start();
        let applied = moves.iter().map(|&via| self.apply(&mut end, via));
        TextPath {
            cost: applied.map(|(cost, _)| cost).sum(),
            moves: Box::new(moves.iter().map(|&via| self.move_name(via))),
            visit_steps: Box::new(visit_steps),
        }
    }

    fn why_no_path(&self) -> Message {
        message!("no-path")
    }

    /// Why the move called `name` cannot be made from `state`. It follows "Move 3 is illegal:".
    fn why_illegal(&self, state: &Self::State, name: &str) -> Message {
        message!("no-such-move", state = self.text(state), name)
    }

    /// Words a name from [`Self::read_moves`] for a student.
    fn describe_move(&self, name: &str) -> Phrase {
        name.into()
    }

    /// An extra remark on a student's moves that do not reach a goal.
    fn remark_on_path(&self, _names: &[String]) -> Option<Message> {
        None
    }

    /// The text of a hint. `best` holds the first few successors of the start that are on a
    /// shortest path.
    fn advice(&self, distance: Decimal, best: &[NodeOf<Self>]) -> Message {
        let Some(next) = best.first().filter(|_| !self.is_goal(&self.start())) else {
            return message!("hint-at-goal");
        };
        match (self.text(&next.state), next.via.map_or("", |via| self.move_name(via))) {
            (state, name) if state == name => message!("hint-go", distance, state),
            (state, name) => message!("hint-go-by", distance, state, name),
        }
    }
}
