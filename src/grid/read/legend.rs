//! What each character of a map means.

use std::collections::BTreeMap;

use super::rows::FIRST_NUMBER;
use crate::search::decimal::Decimal;
use crate::text::{Excerpt, Message, message};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Wall,
    Open(Decimal),
    Start,
    Goal,
}

const WALLS: &str = "#@X█■";
const OPEN: Meaning = Meaning::Open(Decimal::ONE);

/// The request's own, which go before a style's.
pub type Meanings = BTreeMap<char, Meaning>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Drawn,
    Pacman,
    /// Only 0 and 1, of which the start is on the open one.
    Binary,
    MovingAi,
}

pub(crate) struct Legend<'a> {
    pub style: Style,
    own: &'a Meanings,
    /// The map's characters that have no meaning in `own`.
    others: String,
}

impl<'a> Legend<'a> {
    pub(crate) fn new(characters: &[char], own: &'a Meanings, is_moving_ai: bool) -> Self {
        let others = String::from_iter(characters.iter().filter(|it| !own.contains_key(it)));
        let has_percent_walls = others.contains('%')
            || own.get(&'%') == Some(&Meaning::Wall)
                && characters.contains(&'%')
                && others.contains('P');
        let names_a_digit = own.contains_key(&'0') || own.contains_key(&'1');
        let style = match () {
            () if is_moving_ai => Style::MovingAi,
            () if has_percent_walls && !others.contains('#') => Style::Pacman,
            () if !names_a_digit && characters.iter().all(|&it| "01".contains(it)) => Style::Binary,
            () => Style::Drawn,
        };
        Self { style, own, others }
    }

    /// The costs that the request gives, with their characters.
    pub(crate) fn terrain(&self) -> Vec<(Decimal, char)> {
        let cost = |(&character, &meaning)| match meaning {
            Meaning::Open(cost) => Some((cost, character)),
            _ => None,
        };
        self.own.iter().filter_map(cost).collect()
    }

    /// `at_start` is the character at the request's start, if it names one.
    pub(crate) fn meaning(
        &self,
        character: char,
        at_start: Option<char>,
    ) -> Result<Meaning, Message> {
        if let Some(&meaning) = self.own.get(&character) {
            return Ok(meaning);
        }
        let has = |marks: &str| self.others.contains(|it| marks.contains(it));
        let has_costs = has("23456789") || self.others.contains(|it| u32::from(it) >= FIRST_NUMBER);
        let is_named_wall = |mark| self.own.get(&mark) == Some(&Meaning::Wall);
        let has_walls = has(WALLS) || self.own.values().any(|&it| it == Meaning::Wall);
        Ok(match (self.style, character) {
            (Style::MovingAi, '@' | 'O' | 'T' | 'W') | (Style::Pacman, '%') => Meaning::Wall,
            (Style::MovingAi, '.' | 'G' | 'S') => OPEN,
            (Style::Pacman, 'P') => Meaning::Start,
            (Style::Pacman, '.') => Meaning::Goal,
            (Style::Pacman, _) => OPEN,
            (Style::Binary, _) if at_start.is_none_or(|it| it == character) => OPEN,
            (Style::Binary, _) => Meaning::Wall,
            (Style::Drawn, _) if WALLS.contains(character) => Meaning::Wall,
            (Style::Drawn, '_' | '-') if is_named_wall('|') || is_named_wall('+') => {
                return Err(message!("map-wall-or-open", character));
            }
            (Style::Drawn, '-') if has(".") => return Err(message!("map-wall-or-open", character)),
            (Style::Drawn, '1')
                if has(" ._-") && !has_costs && !has_walls && self.own.is_empty() =>
            {
                return Err(message!("map-wall-or-open", character));
            }
            (Style::Drawn, '.' | ' ' | '_' | '-' | '□') => OPEN,
            (Style::Drawn, '1'..='9') => {
                Meaning::Open(Decimal::whole(u32::from(character) - u32::from('0')))
            }
            (Style::Drawn, '0') if !has_costs && !has("1._-") => OPEN,
            (Style::Drawn, '0') => return Err(message!("map-zero-in-doubt")),
            (Style::Drawn, 'S') => Meaning::Start,
            (Style::Drawn, 'G' | 'E') => Meaning::Goal,
            (Style::Drawn, 'A') if !has("S") => Meaning::Start,
            (Style::Drawn, 'B') if !has("S") => Meaning::Goal,
            _ => {
                let character = Excerpt::of(&character.to_string());
                return Err(message!("map-unknown-character", character));
            }
        })
    }
}
