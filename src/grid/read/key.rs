//! From a map's characters to its kinds of cell.

use super::legend::{Meaning, OPEN};
use crate::grid::map::{Kind, WALL};
use crate::search::decimal::Decimal;
use crate::text::{Message, message};

/// This limit keeps g below 2^60 billionths.
const MAX_TOTAL_COST: Decimal = Decimal::whole(500_000_000);

#[derive(Default)]
pub(super) struct Key {
    /// The kind of each character, indexed by its code point.
    pub kinds: Vec<Kind>,
    /// The meaning of each kind, from kind 1: open at some cost, or water.
    pub grounds: Vec<Meaning>,
    pub starts: Vec<char>,
    pub goals: Vec<char>,
    total_cost: Decimal,
}

impl Key {
    /// Adds a mark that `count` cells have.
    pub(super) fn add(
        &mut self,
        mark: char,
        count: usize,
        meaning: Meaning,
    ) -> Result<(), Message> {
        self.kinds.resize(self.kinds.len().max(mark as usize + 1), WALL);
        match meaning {
            Meaning::Wall => return Ok(()),
            Meaning::Start => self.starts.push(mark),
            Meaning::Goal => self.goals.push(mark),
            Meaning::Open(_) | Meaning::Water => {}
        }
        self.total_cost.0 += meaning.cost().0 * count as u128;
        if self.total_cost > MAX_TOTAL_COST {
            return Err(message!("map-total-cost", limit = MAX_TOTAL_COST));
        }
        let ground = if matches!(meaning, Meaning::Start | Meaning::Goal) { OPEN } else { meaning };
        if !self.grounds.contains(&ground) {
            self.grounds.push(ground);
        }
        let too_many = || message!("map-too-many-costs", limit = Kind::MAX);
        self.kinds[mark as usize] = self.kind_of(ground).ok_or_else(too_many)?;
        Ok(())
    }

    pub(super) fn kind_of(&self, ground: Meaning) -> Option<Kind> {
        Kind::try_from(self.grounds.iter().position(|&known| known == ground)? + 1).ok()
    }
}
