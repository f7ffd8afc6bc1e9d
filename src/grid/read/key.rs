//! From a map's characters to its kinds of cell.

use super::legend::Meaning;
use crate::grid::map::{Kind, WALL};
use crate::search::decimal::Decimal;
use crate::text::{Message, message};

/// It keeps g below 2^60 billionths.
const MAX_TOTAL_COST: Decimal = Decimal::whole(500_000_000);

#[derive(Default)]
pub(super) struct Key {
    /// The kind of each character, indexed by its code point.
    kinds: Vec<Kind>,
    /// The cost of each kind, from kind 1.
    pub costs: Vec<Decimal>,
    pub water: Option<Kind>,
    pub start_marks: Vec<char>,
    pub goal_marks: Vec<char>,
    pub goal_count: usize,
    total_cost: Decimal,
}

impl Key {
    /// Adds a character that `count` cells have.
    pub(super) fn add(
        &mut self,
        mark: char,
        meaning: Meaning,
        count: usize,
    ) -> Result<(), Message> {
        let kind = match meaning {
            Meaning::Wall => WALL,
            Meaning::Open(cost) => self.kind(cost, false, count)?,
            _ => self.kind(Decimal::ONE, meaning == Meaning::Water, count)?,
        };
        match meaning {
            Meaning::Water => self.water = Some(kind),
            Meaning::Start => self.start_marks.push(mark),
            Meaning::Goal => {
                self.goal_marks.push(mark);
                self.goal_count += count;
            }
            Meaning::Wall | Meaning::Open(_) => {}
        }
        self.kinds.resize(self.kinds.len().max(mark as usize + 1), WALL);
        self.kinds[mark as usize] = kind;
        Ok(())
    }

    /// Finds or adds the kind for `count` more cells of land or water with this cost.
    fn kind(&mut self, cost: Decimal, is_water: bool, count: usize) -> Result<Kind, Message> {
        self.total_cost.0 += cost.0 * count as u128;
        if self.total_cost > MAX_TOTAL_COST {
            return Err(message!("map-total-cost", limit = MAX_TOTAL_COST));
        }
        let mut known = self.costs.iter().zip(1..=Kind::MAX);
        match known.find(|&(&other, kind)| other == cost && (Some(kind) == self.water) == is_water)
        {
            Some((_, kind)) => Ok(kind),
            None => {
                self.costs.push(cost);
                let kind = Kind::try_from(self.costs.len());
                kind.map_err(|_| message!("map-too-many-costs", limit = Kind::MAX))
            }
        }
    }

    /// Writes the kinds of a row's cells. A short row goes on in spaces.
    pub(super) fn fill(&self, row: &mut [Kind], cells: &str) {
        row.fill(self.kinds.get(usize::from(b' ')).copied().unwrap_or(WALL));
        for (kind, character) in row.iter_mut().zip(cells.chars()) {
            *kind = self.kinds[character as usize];
        }
    }
}
