//! What each character of a map means.

use std::collections::BTreeMap;

use super::rows::{MINUS_ONE, NUMBERS, Rows};
use crate::grid::map::WATER_SYMBOL;
use crate::search::decimal::Decimal;
use crate::text::{LineError, Message, message};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Wall,
    Open(Decimal),
    Water,
    Start,
    Goal,
}

impl Meaning {
    /// The cost of entering a cell that is no wall.
    pub(super) fn cost(self) -> Decimal {
        if let Self::Open(cost) = self { cost } else { Decimal::ONE }
    }
}

pub(super) const OPEN: Meaning = Meaning::Open(Decimal::ONE);
const WALLS: [char; 6] = ['#', '@', 'X', '█', '■', MINUS_ONE];
/// The letters that can have a meaning in a drawn map or a Pacman layout.
const LETTERS: &str = "SGEABXP";

/// The meanings that a request gives, which go before those of a style.
pub type Meanings = BTreeMap<char, Meaning>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Drawn,
    Pacman,
    /// Only 0 and 1, of which this one is open.
    Binary(char),
    MovingAi,
}

pub(super) struct Legend<'a> {
    pub style: Style,
    own: &'a Meanings,
    /// The map's characters that have no meaning in `own`.
    others: String,
    /// The digits that mark the start and the goals, and are no costs.
    end_marks: String,
}

impl<'a> Legend<'a> {
    /// `all` has each of the map's characters once.
    pub(super) fn new(all: &str, own: &'a Meanings, is_moving_ai: bool) -> Self {
        let others = all.replace(|character| own.contains_key(&character), "");
        let has_percent_walls = all.contains('%') && !others.contains('#');
        let is_pacman = match own.get(&'%') {
            None => others.contains('P') || !others.contains(['S', 'G', 'E']),
            Some(&meaning) => others.contains('P') && meaning == Meaning::Wall,
        };
        let names_a_digit = own.contains_key(&'0') || own.contains_key(&'1');
        let style = if is_moving_ai {
            Style::MovingAi
        } else if has_percent_walls && is_pacman {
            Style::Pacman
        } else if matches!(all, "01" | "10") && !names_a_digit {
            Style::Binary('0')
        } else {
            Style::Drawn
        };
        Self { style, own, others, end_marks: String::new() }
    }

    /// In a map of 0 and 1, opens the digit that the start and the goals are on, which `at_ends` has.
    pub(super) fn choose_open_digit(
        &mut self,
        at_ends: &str,
        rows: &Rows,
    ) -> Result<(), LineError> {
        let Style::Binary(open) = &mut self.style else { return Ok(()) };
        let cause = match (at_ends.contains('0'), at_ends.contains('1')) {
            (_, false) => return Ok(()),
            (false, true) if !rows.is_framed_by('1') => {
                *open = '1';
                return Ok(());
            }
            (false, true) => message!("map-ends-on-frame"),
            (true, true) => message!("map-ends-on-both-digits"),
        };
        Err(rows.rows[0].error(cause))
    }

    /// In a maze of 0 and 1, other digits often mark the start and the goal. They are taken so if 1
    /// is named as the wall, and they stand only on the cells that the request names.
    /// Returns whether the map has digits that could be.
    pub(super) fn find_end_marks(&mut self, marks_only_ends: impl Fn(char) -> bool) -> bool {
        let digits = String::from_iter(self.others.matches(|mark| matches!(mark, '2'..='9')));
        let is_open = self.others.contains('0') || self.own.get(&'0') == Some(&OPEN);
        let could_be = is_open && self.own.get(&'1') == Some(&Meaning::Wall) && !digits.is_empty();
        if could_be && digits.chars().all(marks_only_ends) {
            self.others.retain(|mark| !digits.contains(mark));
            self.end_marks = digits;
        }
        could_be
    }

    /// The costs that the request gives, with their characters.
    pub(super) fn terrain(&self) -> Vec<(Decimal, char)> {
        let open = self.own.iter().filter(|&(_, &meaning)| meaning != Meaning::Wall);
        open.map(|(&character, meaning)| (meaning.cost(), character)).collect()
    }

    /// `None` if the character has no meaning, and an error if it may have two.
    pub(super) fn meaning(&self, character: char) -> Option<Result<Meaning, Message>> {
        if let Some(&meaning) = self.own.get(&character) {
            return Some(Ok(meaning));
        }
        let has = |marks: &str| self.others.contains(|other| marks.contains(other));
        let has_costs = has("23456789") || self.others.contains(|other| NUMBERS.contains(&other));
        let is_named_wall = |mark| self.own.get(&mark) == Some(&Meaning::Wall);
        let doubt = |cause| Some(Err(cause));
        Some(Ok(match (self.style, character) {
            (_, WATER_SYMBOL) | (Style::MovingAi, 'W') => Meaning::Water,
            (Style::MovingAi, '@' | 'O' | 'T') | (Style::Pacman, '%') => Meaning::Wall,
            (Style::MovingAi, '.' | 'G' | 'S') => OPEN,
            (Style::Pacman, 'P') => Meaning::Start,
            (Style::Pacman, '.') => Meaning::Goal,
            (Style::MovingAi, _) | (Style::Pacman, 'S' | 'E') => return None,
            (Style::Pacman, _) => OPEN,
            (Style::Binary(open), _) if character == open => OPEN,
            (Style::Binary(_), _) => Meaning::Wall,
            _ if WALLS.contains(&character) || character == '%' && !has("#") => Meaning::Wall,
            (_, '_' | '-') if is_named_wall('|') || is_named_wall('+') => {
                return doubt(message!("map-wall-or-open", character));
            }
            (_, '-') if has(". ") => return doubt(message!("map-wall-or-open", character)),
            (_, '1')
                if has(" ._-")
                    && !(has_costs || has("%") || self.others.contains(WALLS))
                    && self.own.is_empty() =>
            {
                return doubt(message!("map-wall-or-open", character));
            }
            _ if self.end_marks.contains(character) => OPEN,
            (_, '0') if has_costs && is_named_wall('1') => {
                return doubt(message!("map-digits-in-doubt"));
            }
            (_, '0') if has_costs || has("1._-") => return doubt(message!("map-zero-in-doubt")),
            (_, '.' | ' ' | '_' | '-' | '□' | '0') => OPEN,
            (_, '1'..='9') => Meaning::Open(Decimal::whole(character.to_digit(10)?)),
            (_, 'S') => Meaning::Start,
            (_, 'G' | 'E') => Meaning::Goal,
            (_, 'A') if !has("S") => Meaning::Start,
            (_, 'B') if !has("S") => Meaning::Goal,
            _ => return None,
        }))
    }
}

/// Whether text that begins with a comment sign is cells. A comment goes on with a space or a
/// letter, and has more words than it has walls and dots.
pub(super) fn are_cells(text: &str, own: &Meanings) -> bool {
    let rest = text.trim_start_matches(['#', '/', '%']);
    // A run of terrain, such as `www`, is no word, and nor is a run of letters that have meanings.
    let is_word = |word: &&str| {
        let is_unknown = |letter: &char| !LETTERS.contains(*letter) && !own.contains_key(letter);
        let mut unknown = word.chars().filter(is_unknown);
        word.len() >= 3 && unknown.next().is_some_and(|first| unknown.any(|other| other != first))
    };
    let words = || rest.split(|mark: char| !mark.is_alphabetic()).filter(is_word).count();
    !rest.starts_with(|next: char| next == ' ' || next.is_alphabetic())
        || words() <= rest.bytes().filter(|byte| b"#%.".contains(byte)).count()
}
