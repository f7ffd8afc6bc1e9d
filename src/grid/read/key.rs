//! From a map's characters to its kinds of cell.

use super::legend::Meaning;
use crate::grid::map::{Kind, WALL};
use crate::search::decimal::Decimal;
use crate::text::{Message, message};

/// It keeps g below 2^60 billionths.
const MAX_TOTAL_COST: Decimal = Decimal::whole(500_000_000);

#[derive(Clone, Copy, Default)]
pub(crate) enum Mark {
    #[default]
    None,
    Start,
    Goal,
}

#[derive(Default)]
pub(crate) struct Key {
    /// By code point, for ASCII.
    ascii: Vec<(Kind, Mark)>,
    others: foldhash::HashMap<char, (Kind, Mark)>,
    pub costs: Vec<Decimal>,
    total_cost: Decimal,
    pub goal_count: usize,
}

impl Key {
    pub(crate) fn add(
        &mut self,
        character: char,
        meaning: Meaning,
        count: usize,
    ) -> Result<(), Message> {
        let (cost, mark) = match meaning {
            Meaning::Wall => (None, Mark::None),
            Meaning::Open(cost) => (Some(cost), Mark::None),
            Meaning::Start => (Some(Decimal::ONE), Mark::Start),
            Meaning::Goal => (Some(Decimal::ONE), Mark::Goal),
        };
        self.costs.extend(cost.filter(|it| !self.costs.contains(it)));
        self.total_cost.0 += cost.unwrap_or_default().0 * count as u128;
        self.goal_count += if meaning == Meaning::Goal { count } else { 0 };
        let place = self.costs.iter().position(|&it| Some(it) == cost);
        let kind = place.map_or(Ok(WALL), |place| Kind::try_from(place + 1));
        let kind = kind.map_err(|_| message!("map-too-many-costs", limit = Kind::MAX))?;
        if self.total_cost > MAX_TOTAL_COST {
            return Err(message!("map-total-cost", limit = MAX_TOTAL_COST));
        }
        self.ascii.resize(128, Default::default());
        match self.ascii.get_mut(character as usize) {
            Some(entry) => *entry = (kind, mark),
            None => _ = self.others.insert(character, (kind, mark)),
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn get(&self, character: char) -> (Kind, Mark) {
        self.ascii.get(character as usize).copied().unwrap_or_else(|| self.others[&character])
    }
}
